#pragma once

#include "sim/cluster/history.h"
#include "sim/metrics/tally.h"

namespace shardlab {

/// What the tally has counted in detail, and where the shards, ranges and large keys were meanwhile.
[[nodiscard]] std::shared_ptr<const Detail> summarizeDetail(const History& history, const Tally& tally,
                                                            const Timeline& timeline);

} // namespace shardlab
