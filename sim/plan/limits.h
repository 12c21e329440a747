#pragma once

#include "sim/plan/specimen.h"

/// What runs out, and when, by the estimate.
namespace shardlab {

/// The one that gives out first leads: by month where growth reaches them, and else by how near they are today.
[[nodiscard]] std::vector<ResourceLimit> findLimits(const Specimen& specimen, const RunControl& control);

/// Of the goals on latency and errors. The others are resources' ceilings.
[[nodiscard]] std::vector<GoalLimit> findGoalLimits(const Specimen& specimen, const RunControl& control);

[[nodiscard]] MonthPoint monthOf(const Specimen& specimen, double month, const RunControl& control);

/// The first month from `from` on, to a tenth, that fails a test; nothing if none up to the horizon does.
[[nodiscard]] std::optional<double> firstFailingMonth(const Scenario& scenario, double from,
                                                      const std::function<bool(Demand)>& passes);

} // namespace shardlab
