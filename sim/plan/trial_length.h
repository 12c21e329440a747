#pragma once

#include "models/scenario/scenario.h"
#include "sim/study/effort.h"

/// How long the runs of a plan are.
namespace shardlab {

/// Whether all of a run after its warm-up is alike, so that the estimate applies and a shorter run tells the same.
[[nodiscard]] bool isSteady(const Scenario& scenario, const Design& design);

/// The run for a design of `trial`, which is the scenario `own` under some demand. Nothing if that would take too many
/// requests.
[[nodiscard]] std::optional<RunSettings> trialRunOf(const Scenario& own, const Scenario& trial, const Design& design);

/// About what a plan of these designs does, or of all if that is empty.
[[nodiscard]] std::vector<Repeats> repeatsOfPlan(const Scenario& scenario, std::span<const std::size_t> designs);

} // namespace shardlab
