#pragma once

#include "sim/search/sweep.h"
#include "sim/study/effort.h"

/// About how much work each study is. All throw InputError as the study would.
namespace shardlab {

[[nodiscard]] Effort effortOfSearch(const Scenario& scenario);
[[nodiscard]] Effort effortOfLuck(const Scenario& scenario, std::span<const std::size_t> designs, unsigned deals);
[[nodiscard]] Effort effortOfSensitivity(const ScenarioSource& source, const Scenario& scenario,
                                         std::span<const std::size_t> designs);
/// Of all the points of its part, also those that a journal has already.
[[nodiscard]] Effort effortOfSweep(const ScenarioSource& source, const SweepRequest& request);

} // namespace shardlab
