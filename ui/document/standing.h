#pragma once

#include "models/core/quantities.h"

#include <map>
#include <optional>
#include <string>

namespace shardlab::ui {

/// A design's headline figures by the analytic model, which come before any simulation of it.
struct Glance {
    bool overloaded = false;
    std::optional<double> p99; ///< Milliseconds.
    double utilization = 0;    ///< Of the busiest node; at most 1.
};

/// How far a design's results answer for the scenario as it now reads.
struct Standing {
    enum class Basis : std::uint8_t {
        Stale,   ///< They are those of an earlier text, or there are none.
        Partial, ///< Only the start of the run has been simulated, so its timeline ends before that of the others.
        Final,   ///< They are what `shardlab run` gives.
    };

    Basis basis = Basis::Stale;
    Duration covered{};           ///< How much of the run a Partial result has simulated.
    std::optional<Glance> glance; ///< Only while Stale: an estimate for the present text.
};

using Standings = std::map<std::string, Standing>; ///< By the design's name.

} // namespace shardlab::ui
