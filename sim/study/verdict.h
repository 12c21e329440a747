#pragma once

#include "sim/metrics/results.h"

#include <span>

namespace shardlab {

/// Names the cheapest design that meets the goals and, among those of one cost or with no goals, the lowest p99.
/// It names none while a limit that the scenario leaves out could reverse the choice.
[[nodiscard]] Verdict judge(const Scenario& scenario, std::span<const DesignResult> designs);

} // namespace shardlab
