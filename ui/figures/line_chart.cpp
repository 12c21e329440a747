#include "ui/figures/charts.h"
#include "ui/figures/frame.h"
#include "ui/figures/plot.h"
#include "ui/figures/scale.h"

#include <algorithm>
#include <cmath>

namespace shardlab::ui {
namespace {

/// Neighbours of one name, such as a line and the dots that measure it, share an entry.
std::vector<Label> legendOf(const LineChart& chart)
{
    std::vector<Label> labels = labelsOf(chart.lines);
    labels.erase(std::ranges::unique(labels, {}, &Label::text).begin(), labels.end());
    return labels;
}

double headroom(const LineChart& chart)
{
    return chart.markers.empty() ? 6 : 16;
}

std::optional<Reading> readAt(const LineChart& chart, const QRectF& plot, QPointF pointer)
{
    if (!plot.contains(pointer))
        return std::nullopt;
    const auto distance = [&](double x) {
        return x < chart.x.low || x > chart.x.high ? plot.width() : std::abs(xOf(plot, chart.x, x) - pointer.x());
    };
    std::vector<std::pair<const Line*, QPointF>> nearest;
    for (const Line& line : chart.lines) {
        if (!line.points.empty())
            nearest.emplace_back(&line,
                                 std::ranges::min(line.points, {}, [&](QPointF at) { return distance(at.x()); }));
    }
    if (nearest.empty())
        return std::nullopt;
    const double x =
        std::ranges::min(nearest, {}, [&](const auto& found) { return distance(found.second.x()); }).second.x();
    QString text = formatIn(chart.x.unit, x);
    if (!chart.x.title.isEmpty())
        text.prepend(chart.x.title + ": ");
    for (const auto& [line, point] : nearest) {
        // Lines over time may have different steps, and each has a value at any time.
        if (!std::isnan(point.y()) && (chart.x.unit == Unit::Seconds || distance(point.x()) <= distance(x) + 2))
            text += QString("\n%1: %2").arg(line->label.text, formatIn(chart.y.unit, point.y()));
    }
    const double reach = (chart.x.high - chart.x.low) * 4 / plot.width();
    text += describeMarkers(chart.markers, x - reach, x + reach);
    return Reading{{xOf(plot, chart.x, x), plot.top(), 0, plot.height()}, text};
}

void drawDots(Canvas& canvas, const QRectF& plot, const LineChart& chart)
{
    for (const Line& line : chart.lines) {
        for (const QPointF point : line.points) {
            if (line.marked && !std::isnan(point.y()) && point.x() >= chart.x.low && point.x() <= chart.x.high) {
                drawDot(canvas, {xOf(plot, chart.x, point.x()), yOf(plot, chart.y, point.y())}, line.emphasized ? 4 : 3,
                        colorOf(line.label.ink, canvas.theme()));
            }
        }
    }
}

} // namespace

Drawing drawChart(Canvas& canvas, QRectF area, const LineChart& whole, const Zoom& zoom)
{
    LineChart chart = whole;
    chart.x = zoom.applyTo(whole.x);
    area = drawLegend(canvas, area, legendOf(chart));
    const QRectF plot = drawAxes(canvas, area, chart.x, chart.y, headroom(chart));
    drawMarkers(canvas, plot, chart.x, chart.markers);
    plotLines(canvas, plot, chart);
    drawDots(canvas, plot, chart);
    if (chart.limit)
        drawLimit(canvas, plot, chart.y, *chart.limit);
    if (chart.limit && chart.limit->at && *chart.limit->at <= chart.x.high) {
        drawDot(canvas, {xOf(plot, chart.x, *chart.limit->at), yOf(plot, chart.y, chart.limit->value)}, 4.5,
                canvas.theme().bad, true);
    }
    Drawing drawing{[chart, plot](QPointF pointer) { return readAt(chart, plot, pointer); }};
    if (whole.x.unit == Unit::Seconds)
        drawing.plots.push_back({plot, whole.x});
    return drawing;
}

double chartHeight(const LineChart& chart, double width)
{
    return legendHeight(legendOf(chart), width) + headroom(chart) + 104 + axisHeight + titlesHeight(chart.x, chart.y);
}

} // namespace shardlab::ui
