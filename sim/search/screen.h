#pragma once

#include "sim/cluster/history.h"
#include "sim/metrics/results.h"

/// What the estimate can say of a design without wronging it.
namespace shardlab {

/// Why a design will not do, in the order in which that is looked for.
enum class Shortfall : std::uint8_t { None, Invalid, Rule, Cost, Storage, Overload, Utilization, Latency, Errors };

struct Forecast {
    double cost = 0;
    double utilization = 0; ///< Of the busiest node. It may pass 1.
    std::optional<double> storage;
    /// Without the load of moves and retries, and with no node past 90%, so it errs on the fast side.
    std::optional<double> leastP99;
    bool strained = false; ///< Some node is at times past 90%, so that `leastP99` is only a bound.

    /// The first goal that it misses by these figures, if any, and a phrase with the evidence.
    Shortfall shortfall = Shortfall::None;
    std::string reason;
    /// Whether it misses by more than the estimate's error and a run's noise. If not, only a simulation can tell.
    bool certain = false;
    /// The largest of its figures, each over its limit. Of designs that will not do, the lowest comes closest.
    double strain = 0;

    /// What the model must take for the load, in workers, and for the data.
    double busyWorkers = 0;
    Bytes bytes;
};

[[nodiscard]] Forecast forecast(const History& history);

/// What a simulation holds against a design, with the evidence.
[[nodiscard]] std::pair<Shortfall, std::string> shortfallOf(const DesignResult& design);

} // namespace shardlab
