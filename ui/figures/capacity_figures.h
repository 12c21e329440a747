#pragma once

#include "sim/plan/capacity.h"
#include "ui/figures/figure.h"

/// The pictures of a capacity plan. Designs are numbered as the plan has them.
namespace shardlab::ui {

/// p99 against multiples of today's traffic: lines by the estimate, and dots by runs.
[[nodiscard]] Figure loadCurveFigure(const CapacityPlan& plan, std::optional<std::size_t> selected = {});
/// How much of each resource the node nearest to its limit uses today.
[[nodiscard]] Figure resourcesFigure(const CapacityPlan& plan);

/// These two are nothing without growth.
[[nodiscard]] std::optional<Figure> capacityOverTimeFigure(const CapacityPlan& plan, std::size_t design);
[[nodiscard]] std::optional<Figure> costOverTimeFigure(const CapacityPlan& plan,
                                                       std::optional<std::size_t> selected = {});

/// For text::capacitySheet and text::scheduleSheet. Nothing if the sheet is empty.
[[nodiscard]] std::optional<Figure> sheetFigure(const CapacityPlan& plan, const text::Sheet& sheet);

} // namespace shardlab::ui
