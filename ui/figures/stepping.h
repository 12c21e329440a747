#pragma once

#include "ui/figures/draw.h"

namespace shardlab::ui {

/// Where an arrow key takes a pointer: to the next reading within `area` in a direction of one pixel, or from no
/// reading to the first. Nothing if there is none.
[[nodiscard]] std::optional<QPointF> stepFrom(const Drawing& drawing, const QRectF& area,
                                              std::optional<QPointF> pointer, QPointF direction);

} // namespace shardlab::ui
