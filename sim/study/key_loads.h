#pragma once

#include "sim/cluster/history.h"
#include "sim/metrics/results.h"

namespace shardlab {

/// What the statements that fix one whole key ask of its shard. Work is in busy workers.
struct KeyLoad {
    const StoreLayout* store = nullptr; ///< One of the tables that have the key.
    Key key{};
    double work = 0;
    double reads = 0;    ///< The part of `work` that only reads.
    double rowByRow = 0; ///< The part that knows its row, and so would still go to one shard if the key were split.
    double operations = 0;
};

struct KeyLoads {
    std::vector<KeyLoad> heaviest; ///< First. Keys that are salted, or new in every insert, are left out.
    double work = 0;               ///< Of all statements, at one shard each unless they ask them all.
};

/// From the data and the rates that a run measured, at the height of any `heat_key`. Keys with less than
/// `resolution` of the work may be missed.
[[nodiscard]] KeyLoads weighKeys(const Routes& routes, const DesignResult& result, double resolution);

} // namespace shardlab
