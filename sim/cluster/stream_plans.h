#pragma once

#include "sim/cluster/history.h"
#include "sim/cluster/request.h"

namespace shardlab {

/// One for each of the workload's streams, under routes of a history. With `detail`, every request has an aftermath.
[[nodiscard]] std::vector<StreamPlan> planStreams(const History& history, const Routes& routes, bool detail);

} // namespace shardlab
