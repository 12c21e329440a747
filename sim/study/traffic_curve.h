#pragma once

#include "models/scenario/scenario.h"

namespace shardlab {

/// The requests a second that all clients offer, on average over each of so many equal steps of the run, with their
/// cycles and the events. A closed loop counts as if it were answered at once.
[[nodiscard]] std::vector<double> trafficCurve(const Scenario& scenario, int steps);

} // namespace shardlab
