#pragma once

#include "sim/metrics/results.h"

#include <functional>
#include <stop_token>

namespace shardlab {

struct CompareOptions {
    std::vector<std::size_t> designs; ///< Which to run; empty for all. Results keep the file's order.
    unsigned threads = 0;             ///< 0 for one a core.
    std::stop_token stop;
    /// Told the share done, about every 50 ms, on the calling thread.
    std::function<void(double)> progress;
    bool detail = false; ///< Also gathers what only charts need, which takes longer and changes no other figure.
    /// Told each design's place in the scenario and its result as soon as that is known, on the thread that ran it.
    std::function<void(std::size_t, const DesignResult&)> finished;
};

/// Simulates designs on the same requests. Nothing if it was stopped. Throws InputError for what only the data shows,
/// such as an `only` that no row satisfies.
[[nodiscard]] std::optional<Results> compare(const Scenario& scenario, const CompareOptions& options = {});

/// Adds to the results of single designs what concerns them all.
[[nodiscard]] Results gather(const Scenario& scenario, std::vector<DesignResult> designs);

} // namespace shardlab
