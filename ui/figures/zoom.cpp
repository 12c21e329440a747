#include "ui/figures/zoom.h"

#include <algorithm>
#include <cmath>

namespace shardlab::ui {
namespace {

/// The stretch between two shares of `shown`, made at least `least` long and moved to lie within `whole`.
Stretch partOf(Stretch shown, double fromShare, double toShare, Stretch whole, double least)
{
    const double length = std::max(shown.length() * (toShare - fromShare), least);
    if (length >= whole.length() * 0.999)
        return whole;
    const double middle = std::lerp(shown.from, shown.to, (fromShare + toShare) / 2);
    const double from = std::clamp(middle - (length / 2), whole.from, whole.to - length);
    return {from, from + length};
}

} // namespace

Axis Zoom::applyTo(Axis axis) const
{
    if (axis.unit == Unit::Seconds && time && time->from < axis.high && time->to > axis.low) {
        axis.low = std::max(axis.low, time->from);
        axis.high = std::min(axis.high, time->to);
    }
    return axis;
}

Zoom zoomedTo(const QRectF& box, const Plot& plot, Zoom zoom)
{
    const double left = (box.left() - plot.box.left()) / plot.box.width();
    const double right = (box.right() - plot.box.left()) / plot.box.width();
    if (plot.time) {
        const Axis shown = zoom.applyTo(*plot.time);
        const Stretch whole{plot.time->low, plot.time->high};
        const Stretch part = partOf({shown.low, shown.high}, left, right, whole, whole.length() / 100);
        zoom.time = part == whole ? std::nullopt : std::optional{part};
    }
    if (plot.item) {
        const double top = (box.top() - plot.box.top()) / plot.box.height();
        const double bottom = (box.bottom() - plot.box.top()) / plot.box.height();
        Stretch& shown = zoom.items.at(indexOf(*plot.item));
        shown = partOf(shown, plot.time ? top : left, plot.time ? bottom : right, {},
                       2 / static_cast<double>(std::max<std::size_t>(plot.items, 1)));
    }
    return zoom;
}

} // namespace shardlab::ui
