#pragma once

#include "models/import/scenario_text.h"
#include "models/scenario/scenario.h"

/// Sizes a cluster and its load from a draft of the scenario, which knows the node type and the engine's layout.
namespace shardlab::importing {

inline constexpr double leastNodes = 4;

/// The rate that the options give or imply, if any. Throws InputError.
[[nodiscard]] std::optional<Marked> givenRate(const Blueprint& blueprint, const ImportOptions& options);

/// Enough for the data to fill half of their storage, and for a known rate to keep the first design half busy.
[[nodiscard]] Marked nodesFor(const Blueprint& blueprint, const Scenario& draft, double rate);

/// A rate that no design is overloaded by: even if every statement asked every shard, and one node did all the scans.
[[nodiscard]] Marked safeRate(const Blueprint& blueprint, const Scenario& draft);

/// Long enough to compare designs, and short enough to take seconds.
[[nodiscard]] double secondsFor(const Blueprint& blueprint, const Scenario& draft);

} // namespace shardlab::importing
