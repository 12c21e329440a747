#include "ui/report/study.h"

#include "models/scenario/read.h"
#include "sim/study/compare.h"

#include <cmath>
#include <numeric>

namespace shardlab::ui::report {

std::optional<Study> study(ScenarioSource source, const PlanOptions& options, bool withPlan,
                           const std::function<void(const Study&)>& beforePlan)
{
    Scenario scenario = readScenario(source.text, source.file, source.overrides);
    Study made{std::move(source), std::move(scenario), options.designs};
    if (made.designs.empty()) {
        made.designs.resize(made.scenario.designs.size());
        std::iota(made.designs.begin(), made.designs.end(), 0);
    }
    const double firstPart = withPlan ? 0.15 : 1;
    const auto between = [&](double from, double to) {
        return [&options, from, to](double share) {
            if (options.progress)
                options.progress(std::lerp(from, to, share));
        };
    };
    auto results = compare(made.scenario, {made.designs, options.threads, options.stop, between(0, firstPart), true});
    if (!results)
        return std::nullopt;
    made.results = *std::move(results);
    if (beforePlan)
        beforePlan(made);
    if (withPlan)
        made.plan = planCapacity(made.source, {made.designs, options.threads, options.stop, between(firstPart, 1)});
    return options.stop.stop_requested() ? std::nullopt : std::optional{std::move(made)};
}

} // namespace shardlab::ui::report
