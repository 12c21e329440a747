#pragma once

#include "sim/metrics/tally.h"

namespace shardlab {

/// "p99", or "p99 of order_by_id".
[[nodiscard]] std::string labelOf(const Goal& goal, const Scenario& scenario);

/// Fills in the goals of a result that is otherwise complete.
void judgeGoals(const Scenario& scenario, const Tally& tally, DesignResult& result);

} // namespace shardlab
