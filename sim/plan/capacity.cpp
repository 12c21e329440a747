#include "sim/plan/capacity.h"

#include "sim/plan/growth.h"
#include "sim/plan/headroom.h"
#include "sim/plan/limits.h"
#include "sim/plan/sizing.h"
#include "sim/plan/unsharded.h"
#include "sim/study/chosen_designs.h"
#include "sim/study/jobs.h"
#include "sim/study/not_modelled.h"

#include <fmt/core.h>

namespace shardlab {
namespace {

using Question = std::function<void(const RunControl&)>;

void describeToday(const DesignSizes& sizes, DesignCapacity& capacity, const RunControl& control)
{
    const Specimen& own = sizes.own(control);
    const Trial& today = own.simulate({}, Loss::None, control);
    capacity.name = sizes.design().name;
    capacity.summary = today.summary;
    capacity.nodes = sizes.ownSize();
    capacity.cost = today.cost;
    capacity.holds = today.holds();
    capacity.headroom = findHeadroom(own, control);
    capacity.curve = traceLoadCurve(own, capacity.headroom, control);
    capacity.limits = findLimits(own, control);
}

void countNodes(const DesignSizes& sizes, DesignCapacity& capacity, const RunControl& control)
{
    capacity.fewest = findFewest(sizes, {}, Loss::None, 1, control);
    // Losing a node cannot mend a dead end, unless that comes from the outages whose place the loss takes.
    const bool hopeless = !capacity.fewest.nodes && sizes.design().outages.empty();
    const auto surviving = [&](Loss loss) {
        return hopeless ? capacity.fewest : findFewestToSurvive(sizes, loss, control);
    };
    capacity.withNodeDown = surviving(Loss::Node);
    if (sizes.scenario().network.regions.size() > 1)
        capacity.withRegionDown = surviving(Loss::Region);
}

/// Each fills in a part of `capacity` that no other touches.
void addQuestions(std::vector<Question>& questions, const DesignSizes& sizes, DesignCapacity& capacity)
{
    questions.emplace_back([&](const RunControl& control) { countNodes(sizes, capacity, control); });
    questions.emplace_back([&](const RunControl& control) { describeToday(sizes, capacity, control); });
    if (sizes.scenario().growth)
        questions.emplace_back([&](const RunControl& control) { capacity.growth = planGrowth(sizes, control); });
}

} // namespace

std::optional<CapacityPlan> planCapacity(const ScenarioSource& source, const PlanOptions& options)
{
    const Bench bench{source};
    const Scenario& scenario = bench.scenario();
    std::deque<DesignSizes> designs;
    for (const std::size_t index : chosenOrAll(scenario, options.designs))
        designs.emplace_back(bench, scenario.designs[index]);
    CapacityPlan plan{
        scenario.title, scenario.goals, std::vector<DesignCapacity>(designs.size()), {}, listNotModelled(scenario)};
    std::vector<Question> questions{[&](const RunControl& control) { plan.unsharded = findUnsharded(bench, control); }};
    for (std::size_t index = 0; index < designs.size(); ++index)
        addQuestions(questions, designs[index], plan.designs[index]);

    runInParallel(questions.size(), {options.threads, options.stop, options.progress},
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

std::string formatHeadroom(double factor)
{
    const int decimals = factor < 10 ? 2 : factor < 100 ? 1 : 0;
    const double scale = std::pow(10.0, decimals);
    return fmt::format("{:.{}f}×", std::floor(factor * scale) / scale, decimals);
}

} // namespace shardlab
