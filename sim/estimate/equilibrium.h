#pragma once

#include "sim/estimate/latency.h"

namespace shardlab {

/// The traffic that a cluster settles at. Each list but `loads` has an entry for each flow.
struct Equilibrium {
    std::vector<double> requests; ///< A second.
    std::vector<double> attempts; ///< The same, with retries.
    std::vector<NodeLoad> loads;
    std::vector<Fate> outcomes; ///< Of a request, through all its attempts.
};

/// Requests a second of each flow, if closed loops were answered at once.
[[nodiscard]] std::vector<double> offeredRates(const Flows& flows, Duration at);

/// Users who wait send less, and those who retry send more, so rates and latencies are solved for together.
[[nodiscard]] Equilibrium settle(const NodeLoads& cluster);

} // namespace shardlab
