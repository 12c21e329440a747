#include "sim/plan/capacity.h"

#include "sim/plan/growth.h"
#include "sim/plan/headroom.h"
#include "sim/plan/limits.h"
#include "sim/plan/sizing.h"
#include "sim/plan/unsharded.h"
#include "sim/study/jobs.h"
#include "sim/study/not_modelled.h"

namespace shardlab {
namespace {

using Question = std::function<void(const RunControl&)>;

void describeToday(const Family& family, DesignCapacity& capacity, const RunControl& control)
{
    const Specimen& own = family.own(control);
    const Trial& today = own.simulate({}, Loss::None, control);
    capacity.name = family.design().name;
    capacity.summary = today.summary;
    capacity.nodes = family.ownSize();
    capacity.cost = today.cost;
    capacity.holds = today.holds();
    capacity.headroom = findHeadroom(own, control);
    capacity.curve = traceLoadCurve(own, capacity.headroom, control);
    capacity.limits = findLimits(own, control);
}

/// Each fills in a part of `capacity` that no other touches.
void addQuestions(std::vector<Question>& questions, const Family& family, DesignCapacity& capacity)
{
    if (family.scenario().growth)
        questions.emplace_back([&](const RunControl& control) { capacity.growth = planGrowth(family, control); });
    questions.emplace_back([&](const RunControl& control) { describeToday(family, capacity, control); });
    questions.emplace_back(
        [&](const RunControl& control) { capacity.withNodeDown = findFewestToSurvive(family, Loss::Node, control); });
    questions.emplace_back(
        [&](const RunControl& control) { capacity.fewest = findFewest(family, {}, Loss::None, 1, control); });
    if (family.scenario().network.regions.size() > 1) {
        questions.emplace_back([&](const RunControl& control) {
            capacity.withRegionDown = findFewestToSurvive(family, Loss::Region, control);
        });
    }
}

} // namespace

std::optional<CapacityPlan> planCapacity(const ScenarioSource& source, const PlanOptions& options)
{
    const Bench bench{source};
    const Scenario& scenario = bench.scenario();
    std::deque<Family> families;
    for (std::size_t index = 0; index < scenario.designs.size(); ++index) {
        if (options.designs.empty() || std::ranges::count(options.designs, index) > 0)
            families.emplace_back(bench, scenario.designs[index]);
    }
    CapacityPlan plan{
        scenario.title, scenario.goals, std::vector<DesignCapacity>(families.size()), {}, listNotModelled(scenario)};
    std::vector<Question> questions{[&](const RunControl& control) { plan.unsharded = findUnsharded(bench, control); }};
    for (std::size_t index = 0; index < families.size(); ++index)
        addQuestions(questions, families[index], plan.designs[index]);

    runJobs(questions.size(), {options.threads, options.stop, options.progress},
            [&](std::size_t index, const RunControl& control) {
                try {
                    questions[index](control);
                } catch (const PlanStopped&) {
                    return; // Whatever stopped it is reported in its place.
                }
            });
    return options.stop.stop_requested() ? std::nullopt : std::optional{std::move(plan)};
}

std::optional<Sizing> fewestNodes(const ScenarioSource& source, std::size_t design, const std::stop_token& stop)
{
    const Bench bench{source};
    try {
        return findFewest({bench, bench.scenario().designs.at(design)}, {}, Loss::None, 1, {stop});
    } catch (const PlanStopped&) {
        return std::nullopt;
    }
}

} // namespace shardlab
