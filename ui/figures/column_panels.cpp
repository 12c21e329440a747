#include "ui/controls/wording.h"
#include "ui/figures/charts.h"
#include "ui/figures/frame.h"
#include "ui/figures/panel_grid.h"
#include "ui/figures/scale.h"

#include <algorithm>
#include <cmath>

namespace shardlab::ui {
namespace {

constexpr double leastPiece = 3.5; ///< Pixels, across and up.

/// The columns of one panel that are in view.
struct Columns {
    const Bars* panel;
    QRectF plot;
    Bands bands;

    [[nodiscard]] std::size_t itemOf(std::size_t band) const
    {
        return bands.largestIn(band, [this](std::size_t item) { return panel->values[item]; });
    }

    [[nodiscard]] QRectF slotOf(std::size_t band) const
    {
        const double pitch = plot.width() / static_cast<double>(bands.count());
        return {plot.left() + (pitch * static_cast<double>(band)), plot.top(), pitch, plot.height()};
    }
};

/// A part of a column as it is drawn: one shard, all those too thin to tell apart, or the work that is no shard's.
struct Layer {
    double from = 0;
    double to = 0;
    std::span<const Piece> pieces;
};

std::vector<Layer> layersOf(const Columns& columns, std::size_t item, const Axis& axis)
{
    std::vector<Layer> layers;
    const Bars& panel = *columns.panel;
    if (panel.stacks.empty() || panel.stacks[item].empty() || columns.slotOf(0).width() < leastPiece)
        return layers;
    const double least = leastPiece * axis.high / columns.plot.height();
    double top = 0;
    for (std::span rest = std::span(panel.stacks[item]); !rest.empty();) {
        Layer& layer = layers.emplace_back(Layer{top, top, rest.front().value < least ? rest : rest.first(1)});
        for (const Piece& piece : layer.pieces)
            layer.to += piece.value;
        top = layer.to;
        rest = rest.subspan(layer.pieces.size());
    }
    if (panel.values[item] - top > least / leastPiece)
        layers.push_back({top, panel.values[item], {}});
    return layers;
}

void drawColumn(Canvas& canvas, const Columns& columns, std::size_t band, const Axis& axis)
{
    const std::size_t item = columns.itemOf(band);
    const double value = columns.panel->values[item];
    if (!(value > 0))
        return;
    const QRectF slot = columns.slotOf(band);
    const double margin = slot.width() < 4 ? 0 : std::max(slot.width() * 0.11, (slot.width() - 44) / 2);
    const int left = qRound(slot.left() + margin);
    const int width = qRound(slot.right() - margin) - left;
    const auto fill = [&](double from, double to, int gap, const QColor& color) {
        const int bottom = qRound(yOf(slot, axis, from)) - gap;
        // A sliver at least, so that little does not look like none.
        const int top = std::min(qRound(yOf(slot, axis, to)), bottom - 1);
        canvas.painter().fillRect(QRect(left, top, width, bottom - top), color);
    };
    const QColor ink = colorOf(columns.panel->label.ink, canvas.theme());
    const std::vector<Layer> layers = layersOf(columns, item, axis);
    if (layers.empty())
        fill(0, value, 0, ink);
    for (const Layer& layer : layers) {
        QColor color = layer.pieces.empty() ? canvas.theme().muted : ink;
        color.setAlphaF(ink.alphaF() * (layer.pieces.size() == 1 ? 1 : layer.pieces.empty() ? 0.4F : 0.6F));
        fill(layer.from, layer.to, layer.from > 0 ? 1 : 0, color);
    }
}

QString nameOf(const Layer& layer)
{
    if (layer.pieces.empty())
        return Ui::tr("Moves and waits for locks");
    return layer.pieces.size() == 1 ? Ui::tr("Shard %1").arg(layer.pieces.front().shard)
                                    : Ui::tr("%1 shards, each too small to draw").arg(layer.pieces.size());
}

Reading readAt(const ColumnPanels& chart, const Columns& columns, QPointF pointer)
{
    const Bars& panel = *columns.panel;
    const std::size_t band = columns.bands.at((pointer.x() - columns.plot.left()) / columns.plot.width());
    const std::size_t item = columns.itemOf(band);
    Reading reading{columns.slotOf(band),
                    QString("%1\n%2: %3")
                        .arg(panel.label.text, columns.bands.describe(chart.item, band, item, panel.tags),
                             formatIn(chart.y.unit, panel.values[item]))};
    for (const Layer& layer : layersOf(columns, item, chart.y)) {
        const double top = yOf(columns.plot, chart.y, layer.to);
        const double bottom = yOf(columns.plot, chart.y, layer.from);
        if (top <= pointer.y() && pointer.y() < bottom) {
            reading.mark = {reading.mark.left(), top, reading.mark.width(), bottom - top};
            reading.text += QString("\n%1: %2").arg(nameOf(layer), formatIn(chart.y.unit, layer.to - layer.from));
        }
    }
    return reading;
}

} // namespace

Drawing drawChart(Canvas& canvas, QRectF area, const ColumnPanels& chart, const Zoom& zoom)
{
    const PanelGrid grid(chart.panels.size(), area.width());
    area.adjust(std::max(sideWidth, labelWidth(canvas, chart.y)), 0, -keyWidth, 0);
    const std::vector<QRectF> plots = grid.layOut(canvas, area, labelsOf(chart.panels), 14);
    Drawing drawing;
    std::vector<Columns> all;
    for (std::size_t index = 0; index < plots.size(); ++index) {
        const QRectF& plot = plots[index];
        const Bars& panel = chart.panels[index];
        const Columns& columns = all.emplace_back(
            Columns{&panel, plot, {panel.values.size(), plot.width() / bandPixels, zoom.of(chart.item)}});
        drawing.plots.push_back({plot, {}, chart.item, panel.values.size()});
        drawGrid(canvas, plot, chart.y);
        if (index % grid.columns == 0)
            drawSideAxis(canvas, plot, chart.y);
        drawItemAxis(canvas, plot, columns.bands, panel.tags, Qt::BottomEdge);
        for (std::size_t band = 0; band < columns.bands.count(); ++band)
            drawColumn(canvas, columns, band, chart.y);
        if (!chart.limit)
            continue;
        drawLimit(canvas, plot, chart.y, {chart.limit->value, {}});
        if ((index + 1) % grid.columns == 0 || index + 1 == plots.size()) {
            const QRectF box(plot.right() + 6, yOf(plot, chart.y, chart.limit->value) - 8, keyWidth, 16);
            canvas.text(box, chart.limit->label, canvas.theme().bad);
        }
    }
    nameItems(canvas, {area.left(), plots.back().bottom() + 5}, chart.item);
    drawing.probe = probeOf(
        plots, [&chart, all](std::size_t panel, QPointF pointer) { return readAt(chart, all[panel], pointer); });
    return drawing;
}

double chartHeight(const ColumnPanels& chart, double width)
{
    return PanelGrid(chart.panels.size(), width).heightFor(84);
}

} // namespace shardlab::ui
