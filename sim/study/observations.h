#pragma once

#include "sim/cluster/history.h"
#include "sim/metrics/results.h"

namespace shardlab {

/// Says in plain sentences what shapes a design's figures, worst first. A sound design gets none.
[[nodiscard]] std::vector<Finding> observe(const History& history, const DesignResult& result);

} // namespace shardlab
