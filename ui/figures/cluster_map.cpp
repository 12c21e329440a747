#include "ui/controls/wording.h"
#include "ui/figures/charts.h"
#include "ui/figures/frame.h"
#include "ui/figures/panel_grid.h"
#include "ui/figures/scale.h"

#include <QLineF>

#include <algorithm>
#include <cmath>
#include <set>

namespace shardlab::ui {
namespace {

constexpr double leastPanel = 170;
constexpr double keysWidth = 108;
constexpr double regionTitle = 16;
constexpr double leastTile = 4;
constexpr double largestTile = 26;

/// A node as it is drawn: a strip for its own heat over a tile for each shard, or if it is small only the strip.
struct NodeBox {
    const MapNode* node = nullptr;
    const MapRegion* region = nullptr;
    QRectF box;

    [[nodiscard]] QRectF strip() const
    {
        const bool tiled = box.width() >= 16 && box.height() >= 16;
        const bool named = box.width() >= 22 && box.height() >= 28;
        return {box.topLeft(), QSizeF(box.width(), named ? 14 : tiled ? 5 : box.height())};
    }
    [[nodiscard]] QRectF room() const { return box.adjusted(2, strip().height() + 2, -1, -1); }
};

/// The tiles of a panel are all of one size, at which its fullest node's just fit, if any does.
struct Tiles {
    QRectF room;
    double size;
    std::size_t across;
    Bands bands;

    Tiles(const NodeBox& box, double side)
        : room(box.room()),
          size(side),
          across(static_cast<std::size_t>(std::max(room.width() / size, 1.0))),
          bands(room.height() < size ? 0 : box.node->shards.size(),
                static_cast<double>(across) * std::floor(room.height() / size))
    {
    }

    [[nodiscard]] QRect boxOf(std::size_t band) const
    {
        const std::size_t row = band / across;
        return QRectF(room.left() + (size * static_cast<double>(band % across)),
                      room.top() + (size * static_cast<double>(row)), size - 1, size - 1)
            .toRect();
    }
    [[nodiscard]] const MapShard& hottest(const MapNode& node, std::size_t band) const
    {
        return node.shards[bands.largestIn(band, [&](std::size_t shard) { return node.shards[shard].heat; })];
    }
};

struct MapLayout {
    std::vector<QRectF> regions;
    std::vector<NodeBox> nodes;
    double tile = largestTile;
    Bands shown; ///< The nodes in view.
};

/// The number of nodes across that makes them largest, with their size. Regions lie one under another.
std::pair<std::size_t, QSizeF> bestColumns(const MapPanel& panel, QSizeF room, const Bands& shown)
{
    std::vector<std::size_t> counts;
    counts.reserve(panel.regions.size());
    for (const MapRegion& region : panel.regions)
        counts.push_back(
            std::ranges::count_if(region.nodes, [&](const MapNode& node) { return shown.holds(node.node); }));
    const auto worth = [](QSizeF size) { return std::min(size.width() / 1.2, size.height()); };
    std::pair<std::size_t, QSizeF> best{1, {0, 0}};
    for (std::size_t columns = 1; columns <= std::ranges::max(counts); ++columns) {
        std::size_t rows = 0;
        for (const std::size_t count : counts)
            rows += (count + columns - 1) / columns;
        const QSizeF size(room.width() / static_cast<double>(columns), room.height() / static_cast<double>(rows));
        if (worth(size) > worth(best.second))
            best = {columns, size};
    }
    return {best.first, best.second.boundedTo({190, 110})};
}

std::size_t nodesOf(const MapPanel& panel)
{
    std::size_t nodes = 0;
    for (const MapRegion& region : panel.regions)
        nodes += region.nodes.size();
    return nodes;
}

MapLayout layOut(const MapPanel& panel, const QRectF& plot, const Zoom& zoom)
{
    const Bands shown(nodesOf(panel), 1, zoom.of(Item::Node));
    const double title = panel.regions.front().name.isEmpty() ? 0 : regionTitle;
    const double inset = title > 0 ? 3 : 0;
    const double overhead = (title + (2 * inset)) * static_cast<double>(panel.regions.size());
    const auto [columns, size] =
        bestColumns(panel, {plot.width() - (2 * inset), std::max(plot.height() - overhead, 8.0)}, shown);
    const double gap = size.width() > 24 ? 2 : size.width() > 5 ? 0.5 : 0;

    MapLayout layout{.shown = shown};
    double top = plot.top();
    for (const MapRegion& region : panel.regions) {
        std::size_t place = 0;
        double bottom = top + title;
        for (const MapNode& node : region.nodes) {
            if (!shown.holds(node.node))
                continue;
            // Neighbours get their common edge from the same sum, or rounding would leave a gap between them.
            const auto cornerAt = [&, size = size](std::size_t column, std::size_t row) {
                return QPointF(plot.left() + inset + (size.width() * static_cast<double>(column)),
                               top + title + (size.height() * static_cast<double>(row)));
            };
            const QPointF from = cornerAt(place % columns, place / columns);
            const QPointF to = cornerAt((place % columns) + 1, (place / columns) + 1);
            const QPointF margin(gap, gap);
            layout.nodes.push_back(
                {&node, &region, {QPointF((from + margin).toPoint()), QPointF((to - margin).toPoint())}});
            bottom = to.y();
            ++place;
        }
        layout.regions.emplace_back(plot.left(), top, plot.width(), bottom + inset - top);
        top = bottom + (2 * inset);
    }
    for (const NodeBox& box : layout.nodes) {
        while (layout.tile > leastTile && Tiles(box, layout.tile).bands.count() < box.node->shards.size())
            --layout.tile;
    }
    return layout;
}

void drawTiles(Canvas& canvas, const NodeBox& box, double size, const Axis& heat)
{
    const Tiles tiles(box, size);
    for (std::size_t band = 0; band < tiles.bands.count(); ++band) {
        const MapShard& shard = tiles.hottest(*box.node, band);
        const QColor color = heatRgb(fractionOf(heat, shard.heat));
        // A replica is hollow, or where there is no room for that, smaller.
        if (!shard.replica || tiles.bands.count() < tiles.bands.items())
            canvas.painter().fillRect(tiles.boxOf(band), color);
        else if (size >= 7)
            canvas.rounded(tiles.boxOf(band), 1, Qt::transparent, QPen(color, size >= 12 ? 2 : 1.3));
        else
            canvas.painter().fillRect(tiles.boxOf(band).adjusted(0, 0, -1, -1), color);
    }
}

void drawNode(Canvas& canvas, const NodeBox& box, double tile, const ClusterMap& chart)
{
    const Theme& theme = canvas.theme();
    const MapNode& node = *box.node;
    const QRectF strip = box.strip();
    const bool absent = std::isnan(node.heat);
    const double heat = absent ? 0 : fractionOf(chart.nodeHeat, node.heat);
    if (strip != box.box) {
        // Lighter than the card, since the coolest tiles would be lost in the dark theme.
        const QColor ground = theme.card.lightness() < 128 ? QColor(0x41, 0x48, 0x58) : theme.card;
        canvas.rounded(box.box, 2,
                       absent      ? Qt::transparent
                       : node.down ? theme.badWash
                                   : ground,
                       QPen(absent ? theme.muted : theme.border, 1, absent ? Qt::DotLine : Qt::SolidLine));
        drawTiles(canvas, box, tile, chart.shardHeat);
    }
    if (!absent || strip == box.box)
        canvas.painter().fillRect(strip, absent ? theme.grid : node.down ? theme.badWash : QColor(heatRgb(heat)));
    if (node.down) {
        const QRectF crossed = strip == box.box ? strip : box.room();
        canvas.painter().setPen(QPen(theme.bad, 1.5));
        canvas.painter().drawLines(
            {QLineF(crossed.topLeft(), crossed.bottomRight()), QLineF(crossed.bottomLeft(), crossed.topRight())});
    }
    if (strip.height() < 14 || strip == box.box)
        return;
    const QColor ink = absent ? theme.muted : node.down ? theme.bad : inkOnHeat(heat);
    const QString name = node.tag.letter.isEmpty() ? QString::number(node.node) : node.tag.letter;
    const QString value = node.down ? Ui::tr("down") : formatIn(chart.nodeHeat.unit, node.heat);
    const QRectF line = strip.adjusted(3, 0, -2, 0);
    if (canvas.widthOf(name) <= line.width())
        canvas.text(line, name, ink);
    // Room for a usual pair at least, so that neighbours do not differ by a pixel in whether they have a value.
    if (!absent && std::max(canvas.widthOf(name + value), canvas.widthOf("0000%")) + 4 <= line.width())
        canvas.text(line, value, ink, Qt::AlignRight);
}

/// An arrow for each pair of nodes, with a dot as far along it as the copy has got.
void drawMoves(Canvas& canvas, const MapPanel& panel, const MapLayout& layout)
{
    // Where a node is a speck, more would hide the map. Zooming in brings the rest.
    const std::size_t mostArrows = !layout.nodes.empty() && layout.nodes.front().box.width() < 10 ? 3 : 48;
    std::map<std::size_t, QRectF> boxes;
    for (const NodeBox& box : panel.moves.empty() ? std::span<const NodeBox>{} : layout.nodes)
        boxes[box.node->node] = box.box;
    std::set<std::pair<std::size_t, std::size_t>> drawn;
    for (const MapMove& move : panel.moves) {
        if (drawn.size() == mostArrows || move.from == move.to || !boxes.contains(move.from) ||
            !boxes.contains(move.to) || !drawn.emplace(move.from, move.to).second)
            continue;
        const auto anchorOf = [&](std::size_t node) {
            return boxes[node].center() + QPointF(0, boxes[node].height() / 5);
        };
        const QLineF path(anchorOf(move.from), anchorOf(move.to));
        const auto barb = [&](double angle) {
            return QLineF::fromPolar(7, path.angle() + angle).translated(path.p2());
        };
        for (const auto& [color, width] : {std::pair{canvas.theme().card, 4.0}, {canvas.theme().text, 1.4}}) {
            canvas.painter().setPen(QPen(color, width, Qt::SolidLine, Qt::RoundCap));
            canvas.painter().drawLines({path, barb(150), barb(-150)});
        }
        drawDot(canvas, path.pointAt(move.progress), 5, canvas.theme().card);
        drawDot(canvas, path.pointAt(move.progress), 3.6, colorOf(panel.label.ink, canvas.theme()));
    }
}

QString describe(const ClusterMap& chart, const MapPanel& panel, const NodeBox& box)
{
    const MapNode& node = *box.node;
    QString name = Ui::tr("Node %1").arg(node.node);
    if (!box.region->name.isEmpty())
        name = Ui::tr("%1 in %2").arg(name, box.region->name);
    if (!node.tag.text.isEmpty())
        name += " (" + node.tag.text + ")";
    QStringList lines{panel.label.text,
                      name + ": " + (node.down ? Ui::tr("down") : formatIn(chart.nodeHeat.unit, node.heat))};
    for (const MapMove& move : panel.moves) {
        if ((move.from == node.node || move.to == node.node) && lines.size() < 8)
            lines.append("▸ " + move.text);
    }
    return lines.join('\n');
}

std::optional<Reading> readAt(const ClusterMap& chart, const MapPanel& panel, const MapLayout& layout, QPointF pointer)
{
    const auto box =
        std::ranges::find_if(layout.nodes, [&](const NodeBox& node) { return node.box.contains(pointer); });
    if (box == layout.nodes.end())
        return std::nullopt;
    Reading reading{box->box, describe(chart, panel, *box)};
    reading.along = (static_cast<double>(box->node->node - layout.shown.begin(0)) + 0.5) /
                    static_cast<double>(layout.shown.items());
    const auto add = [&](const QString& pattern, const MapShard& shard) {
        reading.text += '\n' + pattern.arg(shard.shard).arg(formatIn(chart.shardHeat.unit, shard.heat));
    };
    const Tiles tiles(*box, layout.tile);
    for (std::size_t band = 0; band < tiles.bands.count(); ++band) {
        if (!QRectF(tiles.boxOf(band)).adjusted(0, 0, 1, 1).contains(pointer))
            continue;
        const MapShard& shard = tiles.hottest(*box->node, band);
        add(shard.replica ? Ui::tr("Replica of shard %1: %2 over all its copies") : Ui::tr("Shard %1: %2"), shard);
        reading.mark = tiles.boxOf(band);
        return reading;
    }
    if (const std::vector<MapShard>& shards = box->node->shards; !shards.empty())
        add(Ui::tr("Highest is shard %1: %2"), std::ranges::max(shards, {}, &MapShard::heat));
    if (tiles.bands.count() < box->node->shards.size())
        reading.text += '\n' + Ui::tr("Ctrl+wheel or + zooms in to its shards");
    return reading;
}

/// One bar of colours, with the nodes' scale on its left and the shards' on its right.
void drawKeys(Canvas& canvas, const QRectF& bar, const ClusterMap& chart)
{
    drawHeatKey(canvas, bar, chart.shardHeat);
    drawSideAxis(canvas, bar, chart.nodeHeat);
    const QRectF title(bar.left() - 56, bar.top() - 24, 50, 16);
    canvas.text(title, Ui::tr("node"), canvas.theme().text, Qt::AlignRight);
    canvas.text(title.translated(56 + bar.width() + 6, 0), Ui::tr("shard"), canvas.theme().text);
}

} // namespace

Drawing drawChart(Canvas& canvas, QRectF area, const ClusterMap& chart, const Zoom& zoom)
{
    const PanelGrid grid(chart.panels.size(), area.width() + keyWidth - keysWidth, leastPanel);
    area.adjust(0, 0, -keysWidth - 8, axisHeight - 4);
    const std::vector<QRectF> plots = grid.layOut(canvas, area, labelsOf(chart.panels), 12);
    drawKeys(canvas, {area.right() + 58, plots.front().top() + 4, 8, plots.front().height() - 12}, chart);
    Drawing drawing;
    std::vector<MapLayout> layouts;
    for (std::size_t index = 0; index < plots.size(); ++index) {
        const MapPanel& panel = chart.panels[index];
        const MapLayout& layout = layouts.emplace_back(layOut(panel, plots[index], zoom));
        drawing.plots.push_back({plots[index], {}, Item::Node, nodesOf(panel), true});
        canvas.painter().setOpacity(opacityOf(panel.label.ink));
        canvas.setFont(0.78);
        for (std::size_t region = 0; region < panel.regions.size() && !panel.regions[region].name.isEmpty(); ++region) {
            const QRectF& box = layout.regions[region];
            canvas.rounded(box, 4, canvas.theme().window);
            canvas.text({box.left() + 5, box.top() + 1, box.width() - 10, regionTitle}, panel.regions[region].name,
                        canvas.theme().muted);
        }
        for (const NodeBox& box : layout.nodes)
            drawNode(canvas, box, layout.tile, chart);
        drawMoves(canvas, panel, layout);
    }
    drawing.probe = probeOf(plots, [&chart, layouts = std::move(layouts)](std::size_t panel, QPointF pointer) {
        return readAt(chart, chart.panels[panel], layouts[panel], pointer);
    });
    return drawing;
}

double chartHeight(const ClusterMap& chart, double width)
{
    std::size_t regions = 0;
    for (const MapPanel& panel : chart.panels)
        regions = std::max(regions, panel.regions.size());
    return PanelGrid(chart.panels.size(), width + keyWidth - keysWidth, leastPanel)
               .heightFor(std::max(150.0, 62.0 * static_cast<double>(regions))) -
           axisHeight + 4;
}

} // namespace shardlab::ui
