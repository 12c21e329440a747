#pragma once

#include "sim/metrics/hot_keys.h"
#include "sim/metrics/load_tally.h"
#include "sim/metrics/request_tally.h"
#include "sim/metrics/staleness.h"

namespace shardlab {

class DetailTally;

/// A part of the measurements that is nearly independent of the others. Their spread gives the 95% intervals.
struct Batch {
    RequestBatch requests;
    std::vector<double> busySeconds; ///< For each node.
    double seconds = 0;

    Batch& operator+=(const Batch& other);
};

/// Whole replications are truly independent, but fewer give too rough a spread; stretches of time serve then.
inline constexpr std::uint32_t replicationsForIntervals = 5;

/// All that one run counts. Those of replications add up.
struct Tally {
    Tally(const Workload& workload, Holdings holdings, std::vector<Window> windows);

    /// Before anything is counted.
    void gatherDetail(const Workload& workload);
    /// Ends the counting of the given replication.
    void finish(std::uint32_t replication, std::uint32_t replications);
    Tally& operator+=(const Tally& other);

    TimeSteps steps;
    RequestTally requests;
    LoadTally load;
    HotKeys hotKeys;
    Staleness staleness;
    std::shared_ptr<DetailTally> detail; ///< Null unless it is gathered.
    std::vector<Batch> batches;
    std::uint32_t runs = 1;
};

} // namespace shardlab
