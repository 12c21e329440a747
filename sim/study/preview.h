#pragma once

#include "models/core/quantities.h"

#include <optional>

/// Answers that come before a full simulation does.
namespace shardlab {

struct Design;
struct Scenario;
class Workload;

/// A design's headline figures by the analytic model, for its cluster as it is before anything moves.
struct Glance {
    bool overloaded = false;
    std::optional<double> p99; ///< Milliseconds.
    double utilization = 0;    ///< Of the busiest node; at most 1.
    double operations = 0;     ///< About how many a full simulation has to carry out.
};

[[nodiscard]] Glance glanceAt(const Workload& workload, const Design& design);

/// The scenario with only the first `share` of its run, and one replication. The warm-up shrinks alike.
[[nodiscard]] Scenario shortened(Scenario scenario, double share);

} // namespace shardlab
