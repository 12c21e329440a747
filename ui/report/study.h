#pragma once

#include "sim/plan/capacity.h"

namespace shardlab::ui::report {

/// All that a report is written from.
struct Study {
    ScenarioSource source;
    Scenario scenario;
    std::vector<std::size_t> designs; ///< Of the scenario; one for each of the results.
    Results results;
    std::optional<CapacityPlan> plan;
};

/// Simulates the designs, and plans their capacity if asked to. Nothing if it was stopped. Throws InputError.
/// `beforePlan` is shown the study as it stands before that longer part.
[[nodiscard]] std::optional<Study> study(ScenarioSource source, const PlanOptions& options, bool withPlan,
                                         const std::function<void(const Study&)>& beforePlan = {});

} // namespace shardlab::ui::report
