#pragma once

#include "sim/rebalance/scheme.h"

/// How real systems hand ranges to shards that come, and take them from shards that go.
namespace shardlab {

/// Changes a division with ranges to `shards`. Chunks are evened out by the slices, or by their width if there are
/// none. One that mostly holds keys heavier than `jumbo` moves only from a shard that goes.
void regrow(Division& division, Regrowth regrowth, std::span<const ShardId> shards, std::span<const Slice> slices,
            std::optional<double> jumbo);

} // namespace shardlab
