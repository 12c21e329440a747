#include "ui/controls/wording.h"
#include "ui/figures/charts.h"
#include "ui/figures/frame.h"
#include "ui/figures/panel_grid.h"
#include "ui/figures/plot.h"
#include "ui/figures/scale.h"

#include <QImage>

#include <algorithm>
#include <cmath>
#include <set>

// Charts that give each design a panel. They share a grid, so that one lines up under another.
namespace shardlab::ui {
namespace {

constexpr double sideWidth = 38; ///< The least room for labels on the left of the first panel.
constexpr double bandPixels = 2;
constexpr double eventsHeight = 16;

/// Says what the numbers on an axis of nodes or shards are, in the corner left of `corner`.
void nameItems(Canvas& canvas, QPointF corner, Item item)
{
    canvas.text({corner.x() - sideWidth - 6, corner.y(), sideWidth, canvas.lineHeight()},
                item == Item::Node ? Ui::tr("node") : Ui::tr("shard"), canvas.theme().muted, Qt::AlignRight);
}

/// One of `count` equal slices of a length.
std::pair<double, double> sliceOf(double start, double length, std::size_t index, std::size_t count)
{
    const double size = length / static_cast<double>(count);
    return {start + (size * static_cast<double>(index)), size};
}

template <class Chart, class Read>
Probe probeOf(const Chart& chart, std::vector<QRectF> plots, Read read)
{
    return [&chart, plots = std::move(plots), read](QPointF pointer) -> std::optional<Reading> {
        for (std::size_t panel = 0; panel < plots.size(); ++panel) {
            if (plots[panel].contains(pointer))
                return read(chart, chart.panels[panel], plots[panel], pointer);
        }
        return std::nullopt;
    };
}

Bars banded(const Bars& columns, const Bands& bands)
{
    const auto valueOf = [&](std::size_t item) { return columns.values[item]; };
    Bars largest{columns.label};
    for (std::size_t band = 0; band < bands.count(); ++band)
        largest.values.push_back(valueOf(bands.largestIn(band, valueOf)));
    return largest;
}

Reading readColumn(const ColumnPanels& chart, const Bars& panel, const QRectF& plot, QPointF pointer)
{
    const Bands bands(panel.values.size(), plot.width() / bandPixels);
    const std::size_t band = bands.at((pointer.x() - plot.left()) / plot.width());
    const std::size_t item = bands.largestIn(band, [&](std::size_t index) { return panel.values[index]; });
    const auto [left, width] = sliceOf(plot.left(), plot.width(), band, bands.count());
    return {{left, plot.top(), width, plot.height()},
            QString("%1\n%2: %3")
                .arg(panel.label.text, bands.describe(chart.item, band, item, panel.tags),
                     formatIn(chart.y.unit, panel.values[item]))};
}

struct HeatCells {
    const Series* series;
    Bands rows;
    Bands steps;

    HeatCells(const Series& source, const QRectF& plot)
        : series(&source), rows(source.rows, plot.height() / bandPixels), steps(source.steps, plot.width())
    {
    }

    /// The row and the value of the hottest entry that a cell covers; NaN if all are.
    [[nodiscard]] std::pair<std::size_t, float> hottest(std::size_t band, std::size_t column) const
    {
        const std::size_t first = steps.begin(column);
        const std::size_t last = steps.end(column);
        std::pair<std::size_t, float> best{rows.begin(band), std::numeric_limits<float>::quiet_NaN()};
        for (std::size_t row = best.first, end = rows.end(band); row < end; ++row) {
            for (std::size_t step = first; step < last; ++step) {
                if (series->at(row, step) > best.second || std::isnan(best.second))
                    best = {row, series->at(row, step)};
            }
        }
        return best;
    }
};

void drawHeat(Canvas& canvas, const QRectF& plot, const Series& series, const Axis& heat)
{
    const HeatCells cells(series, plot);
    QImage image(static_cast<int>(cells.steps.count()), static_cast<int>(cells.rows.count()), QImage::Format_RGB32);
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const float value = cells.hottest(y, x).second;
            image.setPixel(x, y, (std::isnan(value) ? canvas.theme().grid : heatColor(fractionOf(heat, value))).rgb());
        }
    }
    // Enlarged here, since viewers of SVG and PDF would blur a small image.
    canvas.painter().drawImage(plot,
                               image.scaled((plot.size() * canvas.painter().device()->devicePixelRatio()).toSize()));
}

Reading readHeat(const HeatMap& chart, const HeatPanel& panel, const QRectF& plot, QPointF pointer)
{
    const HeatCells cells(panel.series, plot);
    const std::size_t band = cells.rows.at((pointer.y() - plot.top()) / plot.height());
    const std::size_t column = cells.steps.at((pointer.x() - plot.left()) / plot.width());
    const auto [row, value] = cells.hottest(band, column);
    const auto [left, width] = sliceOf(plot.left(), plot.width(), column, cells.steps.count());
    const auto [top, height] = sliceOf(plot.top(), plot.height(), band, cells.rows.count());
    const auto [time, step] = sliceOf(chart.time.low, chart.time.high - chart.time.low, column, cells.steps.count());
    return {{left, top, width, height},
            Ui::tr("%1, at %2\n%3: %4")
                    .arg(panel.label.text, formatIn(Unit::Seconds, time),
                         cells.rows.describe(chart.item, band, row, panel.tags), formatIn(chart.heat.unit, value)) +
                describeMarkers(panel.markers, time - step, time + step)};
}

void drawPointer(Canvas& canvas, QPointF tip)
{
    canvas.painter().setPen(Qt::NoPen);
    canvas.painter().setBrush(canvas.theme().text);
    canvas.painter().drawPolygon(QPolygonF({tip, tip + QPointF(-3.5, -5), tip + QPointF(3.5, -5)}));
}

/// "add 2 nodes at 20 s · node 1 fails at 40 s": the panels have no room for names.
QString eventsOf(const HeatMap& chart)
{
    std::set<std::pair<double, QString>> events;
    for (const HeatPanel& panel : chart.panels) {
        for (const Marker& marker : panel.markers)
            events.emplace(marker.from, marker.label);
    }
    QStringList names;
    for (const auto& [time, label] : events)
        names.append(Ui::tr("%1 at %2").arg(label, formatIn(Unit::Seconds, time)));
    return names.join(" · ");
}

/// Draws at the bottom of `area`, and returns the rest of it.
QRectF drawEvents(Canvas& canvas, const QRectF& area, const HeatMap& chart)
{
    const QString events = eventsOf(chart);
    if (events.isEmpty())
        return area;
    const QRectF line(area.left() + 12, area.bottom() - eventsHeight, area.width() - 12, eventsHeight);
    drawPointer(canvas, {area.left() + 4, line.center().y() + 3});
    canvas.text(line, events, canvas.theme().muted);
    return area.adjusted(0, 0, 0, -eventsHeight);
}

} // namespace

Drawing drawChart(Canvas& canvas, QRectF area, const ColumnPanels& chart)
{
    const PanelGrid grid(chart.panels.size(), area.width());
    area.adjust(std::max(sideWidth, labelWidth(canvas, chart.y)), 0, -keyWidth, 0);
    const std::vector<QRectF> plots = grid.layOut(canvas, area, labelsOf(chart.panels), 14);
    for (std::size_t index = 0; index < plots.size(); ++index) {
        const QRectF& plot = plots[index];
        const Bars& panel = chart.panels[index];
        drawGrid(canvas, plot, chart.y);
        if (index % grid.columns == 0)
            drawSideAxis(canvas, plot, chart.y);
        drawItemAxis(canvas, plot, panel.values.size(), panel.tags, Qt::BottomEdge);
        plotColumns(canvas, plot, banded(panel, {panel.values.size(), plot.width() / bandPixels}), chart.y);
        if (!chart.limit)
            continue;
        drawLimit(canvas, plot, chart.y, {chart.limit->value, {}});
        if ((index + 1) % grid.columns == 0 || index + 1 == plots.size()) {
            const QRectF box(plot.right() + 6, yOf(plot, chart.y, chart.limit->value) - 8, keyWidth, 16);
            canvas.text(box, chart.limit->label, canvas.theme().bad);
        }
    }
    nameItems(canvas, {area.left(), plots.back().bottom() + 5}, chart.item);
    return {probeOf(chart, plots, readColumn)};
}

Drawing drawChart(Canvas& canvas, QRectF area, const HeatMap& chart)
{
    const auto [fewest, most] =
        std::ranges::minmax_element(chart.panels, {}, [](const HeatPanel& panel) { return panel.series.rows; });
    const auto lettered = [](const HeatPanel& panel) {
        return std::ranges::any_of(panel.tags, [](const auto& tag) { return !tag.second.letter.isEmpty(); });
    };
    const bool alike = fewest->series.rows == most->series.rows && std::ranges::none_of(chart.panels, lettered);
    const double numbers = canvas.widthOf(QString::number(most->series.rows)) + 6;
    const PanelGrid grid(chart.panels.size(), area.width());
    area.adjust(std::max(sideWidth, numbers), 0, -std::max(keyWidth, labelWidth(canvas, chart.heat) + 20), 0);
    area = drawEvents(canvas, area, chart);
    const std::vector<QRectF> plots = grid.layOut(canvas, area, labelsOf(chart.panels), alike ? 14 : numbers + 8);
    for (std::size_t index = 0; index < plots.size(); ++index) {
        const HeatPanel& panel = chart.panels[index];
        drawHeat(canvas, plots[index], panel.series, chart.heat);
        for (const Marker& marker : panel.markers) {
            if (marker.from >= chart.time.low && marker.from <= chart.time.high)
                drawPointer(canvas, {xOf(plots[index], chart.time, marker.from), plots[index].top()});
        }
        if (!alike || index % grid.columns == 0)
            drawItemAxis(canvas, plots[index], panel.series.rows, panel.tags, Qt::LeftEdge);
        drawBottomAxis(canvas, plots[index], chart.time);
    }
    drawHeatKey(canvas, {area.right() + 12, plots.front().top(), 8, plots.front().height()}, chart.heat);
    nameItems(canvas, area.topLeft() + QPointF(0, 1), chart.item);
    return {probeOf(chart, plots, readHeat)};
}

double chartHeight(const ColumnPanels& chart, double width)
{
    return PanelGrid(chart.panels.size(), width).heightFor(48);
}

double chartHeight(const HeatMap& chart, double width)
{
    return PanelGrid(chart.panels.size(), width).heightFor(chart.item == Item::Node ? 64 : 130) +
           (eventsOf(chart).isEmpty() ? 0 : eventsHeight);
}

} // namespace shardlab::ui
