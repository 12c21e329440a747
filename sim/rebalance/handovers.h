#pragma once

#include "sim/rebalance/contents.h"

namespace shardlab {

/// The keys that one shard holds before a cutover and another, or the same, after it.
struct Handover {
    ShardId from{};
    ShardId to{};
    Bytes bytes;
    double operations = 0; ///< As shares of those on `from`. Only if the design's moves pause any.
    double writes = 0;
};

/// Whether the later scheme was made from the earlier one's divisions, or anew.
enum class Descent : std::uint8_t { Revised, Unrelated };

/// Of the common shards, copied tables aside, in the order of `from` and `to`.
[[nodiscard]] std::vector<Handover> handoversBetween(const Scheme& before, const Scheme& after, Descent descent,
                                                     Contents& contents, Duration at);

} // namespace shardlab
