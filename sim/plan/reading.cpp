#include "sim/plan/reading.h"

#include "models/core/format.h"
#include "models/scenario/metric.h"
#include "sim/metrics/goals.h"

#include <fmt/core.h>

namespace shardlab {
namespace {

/// A quota or a short queue sheds load instead of overloading a node. Where no goal says how much may be shed, this is.
constexpr double mostShed = 0.01;
/// The estimate's tails never quite end, so it never finds exactly no errors.
constexpr double negligibleErrors = 1e-7;
/// A run calls a design overloaded only if it is for this share of the time.
constexpr double longOverload = 0.1;
constexpr double saturated = 0.99;
/// The strain of a figure that does not exist, and of a broken rule.
constexpr double hopeless = 100;

/// What both models tell of a cluster.
struct Figures {
    std::optional<std::size_t> overloadedNode;
    double storage = 0;
    double shed = 0;
    double unavailable = 0;
    std::vector<std::optional<double>> goals;
    std::string brokenRule;
};

/// The labels of the scenario's own rules hold values from the data, which a plan names only where it can mask them.
std::string nameOfRule(const Scenario& scenario, const DesignResult& result, const RuleResult& rule)
{
    const auto index = static_cast<std::size_t>(&rule - result.rules.data());
    if (index >= scenario.residencies.size() + scenario.isolations.size())
        return rule.label;
    return index < scenario.residencies.size() ? "residency" : "isolation";
}

std::string describeMiss(const Scenario& scenario, const Goal& goal, std::optional<double> actual)
{
    const std::string label = labelOf(goal, scenario);
    if (!actual)
        return fmt::format("too few requests succeed to meet the goal for {}", label);
    const std::string_view verb = goal.metric == Metric::Errors                                          ? "are"
                                  : goal.metric == Metric::Utilization || goal.metric == Metric::Storage ? "is at"
                                                                                                         : "is";
    const std::string figure = formatMetric(goal.metric, *actual);
    const std::string limit = formatMetric(goal.metric, goal.limit);
    const char* article = goal.metric > Metric::Errors ? "the " : "";
    return figure == limit
               ? fmt::format("{}{} {} just over the goal of {}", article, label, verb.substr(0, verb.find(' ')), limit)
               : fmt::format("{}{} {} {}, over the goal of {}", article, label, verb, figure, limit);
}

Reading judged(Reading reading, const Scenario& scenario, const Figures& figures)
{
    double worst = 0;
    const auto miss = [&](double strain, std::string text) {
        if (strain > worst)
            reading.shortfall = std::move(text);
        worst = std::max(worst, strain);
    };
    reading.strain = std::max(reading.overloaded ? reading.utilization : 0, figures.storage);
    bool errorsHaveGoal = false;
    for (std::size_t index = 0; index < scenario.goals.size(); ++index) {
        const Goal& goal = scenario.goals[index];
        const std::optional<double> actual = figures.goals[index];
        const bool missed = !actual || *actual > goal.limit;
        errorsHaveGoal |= goal.metric == Metric::Errors && goal.scope == Scope::Overall;
        if (goal.metric == Metric::Cost) {
            reading.overBudget = missed ? describeMiss(scenario, goal, actual) : "";
            continue;
        }
        const double strain = actual ? std::min(*actual / std::max(goal.limit, 1e-9), hopeless) : hopeless;
        reading.strain = std::max(reading.strain, strain);
        if (missed)
            miss(std::max(strain, 1.0), describeMiss(scenario, goal, actual));
    }
    if (!errorsHaveGoal && figures.shed > mostShed)
        miss(1, fmt::format("{} of the requests fail", formatShare(figures.shed)));

    // Users who wait for their answers never overload a node, so without goals nothing else would stop them.
    if (scenario.goals.empty() && reading.utilization > saturated)
        miss(1, "the busiest node is never idle");

    // These explain the rest, so they come first.
    if (figures.storage > 1)
        miss(hopeless + 1, fmt::format("the fullest node needs {} of its storage", formatShare(figures.storage)));
    if (figures.overloadedNode)
        miss(hopeless + 2, fmt::format("node {} is overloaded", *figures.overloadedNode));
    if (figures.unavailable > 0)
        miss(hopeless + 3, fmt::format("{} of the requests fail", formatShare(figures.unavailable)));
    if (!figures.brokenRule.empty())
        miss(hopeless + 4, fmt::format("it breaks the rule on {}", figures.brokenRule));

    if (reading.overloaded) {
        reading.p50 = reading.p99 = std::nullopt;
        reading.strain = hopeless * std::max(reading.utilization, 1.0);
    }
    if (!reading.copes())
        reading.strain = std::max(reading.strain, 1 + figures.shed + figures.unavailable);
    return reading;
}

} // namespace

Reading readingOf(const Scenario& scenario, const ClusterEstimate& estimate, bool nodesLost)
{
    const auto busiest = std::ranges::max_element(estimate.nodes, {}, &NodeEstimate::utilization);
    const double errors = estimate.felt.errors;
    // It cannot tell what an outage fails from what is shed.
    const bool outages =
        std::ranges::any_of(scenario.designs, [](const Design& each) { return !each.outages.empty(); });
    Figures figures{.storage = estimate.storage.value_or(0),
                    .shed = outages && !nodesLost ? 0 : errors,
                    .unavailable = nodesLost && errors > mostShed ? errors : 0,
                    .goals = estimate.goals};
    const bool overloaded = estimate.overloadedShare >= longOverload;
    if (overloaded)
        figures.overloadedNode = busiest - estimate.nodes.begin();
    for (std::size_t index = 0; index < scenario.goals.size(); ++index) {
        if (scenario.goals[index].metric == Metric::Errors && figures.goals[index] < negligibleErrors)
            figures.goals[index] = 0;
    }
    return judged(
        {Basis::Estimated, overloaded, estimate.felt.p50, estimate.felt.p99, busiest->utilization, estimate.cost},
        scenario, figures);
}

Reading readingOf(const Scenario& scenario, const DesignResult& result, bool nodesLost)
{
    const auto busiest = std::ranges::max_element(
        result.nodes, {}, [](const NodeResult& node) { return std::pair{node.overloaded, node.offeredLoad}; });
    const RequestCounts& requests = result.overall.requests;
    const auto shareOf = [&](std::uint64_t count) {
        return static_cast<double>(count) / std::max(static_cast<double>(requests.offered), 1.0);
    };
    Figures figures{.storage = result[Metric::Storage].value_or(Estimate{}).value,
                    .shed = shareOf(requests.failed - requests.unavailable),
                    .unavailable = nodesLost ? shareOf(requests.unavailable) : 0};
    if (result.overloaded)
        figures.overloadedNode = busiest - result.nodes.begin();
    for (const GoalResult& goal : result.goals)
        figures.goals.push_back(goal.actual);
    if (const auto broken = std::ranges::find(result.rules, false, &RuleResult::met); broken != result.rules.end())
        figures.brokenRule = nameOfRule(scenario, result, *broken);

    Reading reading{.basis = Basis::Simulated,
                    .overloaded = result.overloaded,
                    .utilization = busiest->offeredLoad,
                    .cost = result[Metric::Cost].value_or(Estimate{}).value};
    if (const std::optional<Latency>& latency = result.overall.latency) {
        reading.p50 = (*latency)[Metric::P50];
        reading.p99 = (*latency)[Metric::P99];
    }
    return judged(reading, scenario, figures);
}

} // namespace shardlab
