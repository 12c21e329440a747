#include "ui/figures/stepping.h"

#include <cmath>

namespace shardlab::ui {
namespace {

std::optional<QPointF> firstReading(const Drawing& drawing, const QRectF& area)
{
    constexpr int stride = 4;
    if (!drawing.stops.empty())
        return drawing.stops.front();
    // The top of a plot is often empty, and its bottom is where columns stand.
    if (!drawing.plots.empty() && !drawing.plots.front().time && !drawing.plots.front().wrapped)
        return drawing.plots.front().box.bottomLeft() + QPointF(0.5, -0.5);
    for (int y = 0; y < area.height(); y += stride) {
        for (int x = 0; x < area.width(); x += stride) {
            if (const std::optional<Reading> reading = drawing.probe(area.topLeft() + QPointF(x, y)))
                return reading->mark.center();
        }
    }
    return std::nullopt;
}

/// The nearest that lies ahead, where a step aside counts double.
std::optional<QPointF> nextStop(const std::vector<QPointF>& stops, QPointF from, QPointF direction)
{
    std::optional<QPointF> best;
    double least = std::numeric_limits<double>::infinity();
    for (const QPointF stop : stops) {
        const double ahead = QPointF::dotProduct(stop - from, direction);
        const double cost = ahead + (2 * std::abs(QPointF::dotProduct(stop - from, direction.transposed())));
        if (ahead > 0 && cost < least) {
            least = cost;
            best = stop;
        }
    }
    return best;
}

} // namespace

std::optional<QPointF> stepFrom(const Drawing& drawing, const QRectF& area, std::optional<QPointF> pointer,
                                QPointF direction)
{
    const std::optional<Reading> current = pointer ? drawing.probe(*pointer) : std::nullopt;
    if (!current)
        return firstReading(drawing, area);
    if (!drawing.stops.empty())
        return nextStop(drawing.stops, *pointer, direction);
    for (QPointF point = *pointer + direction; area.contains(point); point += direction) {
        const std::optional<Reading> reading = drawing.probe(point);
        if (!reading || reading->mark == current->mark)
            continue;
        // The middle of a mark may belong to a smaller one within it.
        const QPointF middle = reading->mark.center();
        const QPointF centred = direction.x() != 0 ? QPointF(middle.x(), point.y()) : QPointF(point.x(), middle.y());
        const std::optional<Reading> there = drawing.probe(centred);
        return there && there->mark == reading->mark && QPointF::dotProduct(centred - *pointer, direction) > 0 ? centred
                                                                                                               : point;
    }
    return std::nullopt;
}

} // namespace shardlab::ui
