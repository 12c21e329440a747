#pragma once

#include "sim/rebalance/scheme.h"

/// How real systems hand ranges to shards that come, and take them from shards that go.
namespace shardlab {

/// Changes a division with ranges to `shards`. Chunks are evened out by the slices, or by their width if there are
/// none, until the shards are within `tolerance` of their mean.
void regrow(Division& division, Regrowth regrowth, std::span<const ShardId> shards, std::span<const Slice> slices,
            double tolerance);

} // namespace shardlab
