#pragma once

#include "sim/cluster/simulate.h"

#include <functional>

namespace shardlab {

struct JobOptions {
    unsigned threads = 0; ///< 0 for one a core.
    std::stop_token stop;
    /// Told the share done, about every 50 ms, on the calling thread.
    std::function<void(double)> progress;
};

/// Runs jobs on a few threads, starting them in the order of their numbers. Each is given a token to heed and a place
/// for its own progress. The first failure stops the rest, and is thrown.
void runInParallel(std::size_t count, const JobOptions& options,
                   const std::function<void(std::size_t, const RunControl&)>& job);

} // namespace shardlab
