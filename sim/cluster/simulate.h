#pragma once

#include "sim/cluster/history.h"
#include "sim/metrics/tally.h"

#include <atomic>
#include <stop_token>

namespace shardlab {

struct RunControl {
    std::stop_token stop;
    std::atomic<double>* progress = nullptr; ///< Is told the share of the run's time that has passed.
    /// Sends every operation through the event queue, even where that cannot change the order. The results must agree.
    bool queueEverything = false;
    bool detail = false;
};

/// Runs one replication of one design. Nothing if it was stopped. Throws InputError if too much is in flight at once.
/// The tally has a window for each measured outage and then, if anything moves, for before, during and after that.
[[nodiscard]] std::unique_ptr<Tally> simulate(const History& history, std::uint32_t replication,
                                              const RunControl& control = {});

} // namespace shardlab
