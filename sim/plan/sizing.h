#pragma once

#include "sim/plan/sizes.h"

namespace shardlab {

/// The fewest nodes, from `least` up, with which a design holds under a demand and a loss.
[[nodiscard]] Sizing findFewest(const DesignSizes& sizes, Demand demand, Loss loss, std::size_t least,
                                const RunControl& control);

/// The same today, for a design that is first given the copies and the failover that it takes to survive the loss.
[[nodiscard]] Sizing findFewestToSurvive(const DesignSizes& sizes, Loss loss, const RunControl& control);

} // namespace shardlab
