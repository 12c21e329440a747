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
    const auto distance = [&](QPointF point) { return std::abs(xOf(plot, chart.x, point.x()) - pointer.x()); };
    std::optional<QPointF> nearest;
    for (const Line& line : chart.lines) {
        for (const QPointF point : line.points) {
            if (!nearest || distance(point) < distance(*nearest))
                nearest = point;
        }
    }
    if (!nearest || !plot.contains(pointer))
        return std::nullopt;
    QString text = formatIn(chart.x.unit, nearest->x());
    for (const Line& line : chart.lines) {
        const auto point = std::ranges::find(line.points, nearest->x(), &QPointF::x);
        if (point != line.points.end() && !std::isnan(point->y()))
            text += QString("\n%1: %2").arg(line.label.text, formatIn(chart.y.unit, point->y()));
    }
    const double reach = (chart.x.high - chart.x.low) * 4 / plot.width();
    text += describeMarkers(chart.markers, nearest->x() - reach, nearest->x() + reach);
    return Reading{{xOf(plot, chart.x, nearest->x()), plot.top(), 0, plot.height()}, text};
}

void drawDots(Canvas& canvas, const QRectF& plot, const LineChart& chart)
{
    for (const Line& line : chart.lines) {
        for (const QPointF point : line.points) {
            if (line.marked && !std::isnan(point.y())) {
                drawDot(canvas, {xOf(plot, chart.x, point.x()), yOf(plot, chart.y, point.y())}, line.emphasized ? 4 : 3,
                        colorOf(line.label.ink, canvas.theme()));
            }
        }
    }
}

} // namespace

Drawing drawChart(Canvas& canvas, QRectF area, const LineChart& chart)
{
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
    return {[&chart, plot](QPointF pointer) { return readAt(chart, plot, pointer); }};
}

double chartHeight(const LineChart& chart, double width)
{
    return legendHeight(legendOf(chart), width) + headroom(chart) + 94 + axisHeight + titlesHeight(chart.x, chart.y);
}

} // namespace shardlab::ui
