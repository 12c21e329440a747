#include "ui/figures/charts.h"
#include "ui/figures/frame.h"
#include "ui/figures/scale.h"

#include <QLineF>

#include <algorithm>

namespace shardlab::ui {
namespace {

constexpr double reach = 14; ///< How near the pointer must come.

double radiusOf(const Point& point)
{
    return point.emphasized ? 6 : 4;
}

QRectF boxAround(QPointF middle, double radius)
{
    return {middle - QPointF(radius, radius), middle + QPointF(radius, radius)};
}

void drawFront(Canvas& canvas, const QRectF& plot, const ScatterChart& chart)
{
    QPolygonF steps;
    for (const QPointF point : chart.front) {
        const double x = xOf(plot, chart.x, point.x());
        if (!steps.empty())
            steps.append({x, steps.back().y()});
        steps.append({x, yOf(plot, chart.y, point.y())});
    }
    canvas.painter().setPen(QPen(canvas.theme().muted, 1.2));
    canvas.painter().drawPolyline(steps);
}

/// Each goes to the first of the places around its point that is clear, or is left out.
void drawNames(Canvas& canvas, const QRectF& plot, const ScatterChart& chart, const std::vector<QPointF>& places)
{
    std::vector<QRectF> taken;
    for (std::size_t index = 0; index < places.size(); ++index) {
        if (!chart.points[index].label.text.isEmpty())
            taken.push_back(boxAround(places[index], radiusOf(chart.points[index])));
    }
    for (std::size_t index = 0; index < places.size(); ++index) {
        const QString& name = chart.points[index].label.text;
        if (name.isEmpty())
            continue;
        const QSizeF size(std::min(canvas.widthOf(name), plot.width() / 2), canvas.lineHeight());
        const double left = -size.width() - 8;
        const double above = -size.height() - 3;
        for (const QPointF offset : {QPointF(8, above), QPointF(8, -size.height() / 2), QPointF(8, 3),
                                     QPointF(left, above), QPointF(left, 3)}) {
            const QRectF box(places[index] + offset, size);
            if (!plot.adjusted(0, -6, 0, 0).contains(box) ||
                std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(box); }))
                continue;
            canvas.text(box, name, canvas.theme().text);
            taken.push_back(box);
            break;
        }
    }
}

QString describe(const Axis& axis, double value)
{
    return axis.title.isEmpty() ? formatIn(axis.unit, value) : axis.title + ": " + formatIn(axis.unit, value);
}

std::optional<Reading> readAt(const ScatterChart& chart, const std::vector<QPointF>& places, QPointF pointer)
{
    const auto distance = [pointer](QPointF place) { return QLineF(place, pointer).length(); };
    const auto nearest = std::ranges::min_element(places, {}, distance);
    if (nearest == places.end() || distance(*nearest) > reach)
        return std::nullopt;
    const auto index = static_cast<std::size_t>(nearest - places.begin());
    const Point& point = chart.points[index];
    QStringList lines{point.label.text, describe(chart.x, point.at.x()), describe(chart.y, point.at.y()),
                      point.details};
    lines.removeAll(QString());
    return Reading{boxAround(*nearest, radiusOf(point) + 3), lines.join('\n'), Pick{0, index, index + 1}};
}

} // namespace

Drawing drawChart(Canvas& canvas, QRectF area, const ScatterChart& chart)
{
    area = drawLegend(canvas, area, chart.legend);
    const QRectF plot = drawAxes(canvas, area.adjusted(0, 0, -6, 0), chart.x, chart.y, 6);
    drawFront(canvas, plot, chart);
    if (chart.limit)
        drawLimit(canvas, plot, chart.y, *chart.limit);
    std::vector<QPointF> places;
    places.reserve(chart.points.size());
    for (const Point& point : chart.points)
        places.emplace_back(xOf(plot, chart.x, point.at.x()), yOf(plot, chart.y, point.at.y()));
    for (std::size_t index = places.size(); index-- > 0;) {
        const Point& point = chart.points[index];
        drawDot(canvas, places[index], radiusOf(point), colorOf(point.label.ink, canvas.theme()), point.hollow);
    }
    drawNames(canvas, plot, chart, places);
    return {[&chart, places](QPointF pointer) { return readAt(chart, places, pointer); }, places};
}

double chartHeight(const ScatterChart& chart, double width)
{
    return legendHeight(chart.legend, width) + 160 + axisHeight + titlesHeight(chart.x, chart.y);
}

} // namespace shardlab::ui
