#include "sim/search/luck.h"

#include "models/core/format.h"
#include "sim/rebalance/plan.h"
#include "sim/search/screen.h"
#include "sim/study/chosen_designs.h"
#include "sim/study/compare.h"

#include <fmt/format.h>

#include <numeric>

namespace shardlab {
namespace {

constexpr double unluckyShare = 0.95;
/// A spread below this share of the median is not worth a word.
constexpr double negligible = 0.02;
constexpr double estimatedShare = 0.6;

struct EstimatedDeal {
    double utilization = 0;
    std::uint64_t luck = 0;
    bool holds = false;
};

std::size_t placeOf(double share, std::size_t count)
{
    return static_cast<std::size_t>(std::lround(share * static_cast<double>(count - 1)));
}

Scenario dealt(Scenario scenario, std::uint64_t luck)
{
    scenario.run.luck = luck;
    return scenario;
}

void simulate(const Scenario& scenario, std::size_t design, SimulatedDeal& deal, const std::stop_token& stop)
{
    const auto results = compare(dealt(scenario, deal.luck), {{design}, 1, stop});
    if (!results)
        return;
    const DesignResult& run = results->designs.front();
    const auto busiest = std::ranges::max_element(run.nodes, {}, &NodeResult::offeredLoad);
    deal.utilization = busiest->offeredLoad;
    if (run[Metric::P99] && !run.overloaded)
        deal.p99 = run[Metric::P99]->value;
    deal.shortfall = shortfallOf(run).second;
    for (const HotKey& key : run.hotKeys) {
        if (key.shardCount == 1 && run.shards[indexOf(key.shard)].node == idAt<NodeId>(busiest - run.nodes.begin()))
            deal.neighbours.push_back(fmt::format("{} ({})", key.key, formatShare(key.share)));
    }
}

std::string summaryOf(const DesignLuck& design, const Scenario& scenario)
{
    const double low = design.quantile(1 - unluckyShare);
    const double high = design.quantile(unluckyShare);
    if (high - low <= negligible * design.quantile(0.5)) {
        const bool sampled =
            std::ranges::all_of(scenario.tables, [](const Table& table) { return table.sample != nullptr; });
        return sampled ? "Its key values come from a sample, so none is invented."
                       : fmt::format("Luck hardly matters: its busiest node stays near {}.",
                                     formatShare(design.quantile(0.5)));
    }
    std::string text =
        fmt::format("In nine deals of ten its busiest node is between {} and {}; the scenario's own gives {}.",
                    formatShare(low), formatShare(high), formatShare(design.own.utilization));
    if (const auto& keys = design.unlucky.neighbours; keys.size() > 1)
        text += fmt::format(" With run.luck = {}, these share a node: {}.", design.unlucky.luck,
                            fmt::join(std::span{keys}.first(std::min<std::size_t>(keys.size(), 3)), "; "));
    return text;
}

DesignLuck summarize(const Design& design, std::vector<EstimatedDeal> deals, std::uint64_t own)
{
    std::ranges::stable_sort(deals, {}, &EstimatedDeal::utilization);
    DesignLuck result{.name = design.name,
                      .holding = static_cast<double>(std::ranges::count(deals, true, &EstimatedDeal::holds)) /
                                 static_cast<double>(deals.size()),
                      .own = {own},
                      .typical = {deals[placeOf(0.5, deals.size())].luck},
                      .unlucky = {deals[placeOf(unluckyShare, deals.size())].luck}};
    std::ranges::transform(deals, std::back_inserter(result.utilizations), &EstimatedDeal::utilization);
    return result;
}

} // namespace

double DesignLuck::quantile(double share) const
{
    return utilizations[placeOf(share, utilizations.size())];
}

std::optional<Luck> studyLuck(const Scenario& scenario, const std::vector<std::size_t>& designs, unsigned deals,
                              const JobOptions& options)
{
    const std::vector<std::size_t> chosen = chosenOrAll(scenario, designs);
    std::vector<std::vector<EstimatedDeal>> estimates(chosen.size(), std::vector<EstimatedDeal>(deals));
    const auto estimateDeal = [&](std::size_t deal, const std::stop_token& stop) {
        const Scenario variant = dealt(scenario, deal + 1);
        const Workload workload{variant};
        for (std::size_t index = 0; index < chosen.size(); ++index) {
            const RebalancePlan plan = planRebalancing(workload, variant.designs[chosen[index]], stop);
            if (stop.stop_requested())
                return;
            const Forecast figures = forecast(plan.history);
            estimates[index][deal] = {figures.utilization, variant.run.luck, figures.shortfall == Shortfall::None};
        }
    };
    if (!runStage(deals, stageOf(options, 0, estimatedShare), estimateDeal))
        return std::nullopt;

    Luck result{scenario.title};
    if (const auto goal = std::ranges::find(scenario.goals, Metric::Utilization, &Goal::metric);
        goal != scenario.goals.end())
        result.utilizationGoal = goal->limit;
    for (std::size_t index = 0; index < chosen.size(); ++index)
        result.designs.push_back(
            summarize(scenario.designs[chosen[index]], std::move(estimates[index]), scenario.run.luck));
    constexpr std::array shown{&DesignLuck::own, &DesignLuck::typical, &DesignLuck::unlucky};
    const auto simulateDeal = [&](std::size_t job, const std::stop_token& stop) {
        const std::size_t index = job / shown.size();
        simulate(scenario, chosen[index], result.designs[index].*shown.at(job % shown.size()), stop);
    };
    if (!runStage(shown.size() * chosen.size(), stageOf(options, estimatedShare, 1), simulateDeal))
        return std::nullopt;
    for (DesignLuck& design : result.designs)
        design.summary = summaryOf(design, scenario);
    return result;
}

} // namespace shardlab
