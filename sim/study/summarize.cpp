#include "sim/study/summarize.h"

#include "models/core/format.h"
#include "models/scenario/engine.h"
#include "sim/cluster/schedule.h"
#include "sim/estimate/estimate.h"
#include "sim/metrics/goals.h"
#include "sim/metrics/load_summary.h"
#include "sim/metrics/request_summary.h"
#include "sim/rebalance/plan.h"
#include "sim/study/blast_radius.h"
#include "sim/study/engine_limits.h"
#include "sim/study/events.h"
#include "sim/study/findings.h"
#include "sim/study/operations.h"
#include "sim/study/rules.h"
#include "sim/study/summarize_detail.h"

#include <fmt/format.h>

#include <numeric>

namespace shardlab {
namespace {

/// What else sets it apart from a design with the same key and counts, each after a comma.
std::string describeExtras(const Scenario& scenario, const Design& design)
{
    std::string text;
    for (std::size_t index = 0; index < design.tables.size(); ++index) {
        const Sharding& table = design.tables[index];
        if (table.copied) {
            text += fmt::format(", {} copied", scenario.tables[index].name);
        } else if (!table.zoneKey && !table.key.empty() && !design.keyText.empty() &&
                   !table.key.front().text.ends_with(design.keyText.front())) {
            text += fmt::format(", {} by {}", scenario.tables[index].name, table.key.front().text);
        }
    }
    const Spreading& spreading = design.tables.front().spreading;
    if (const auto pins = std::ranges::count(spreading.directory, true, &DirectoryEntry::exclusive); pins > 0)
        text += fmt::format(", {} pinned", counted(static_cast<std::size_t>(pins), "key"));
    if (spreading.salt.ways > 1)
        text += fmt::format(", salted {} ways", spreading.salt.ways);
    if (design.commit == CommitProtocol::Eventual)
        text += ", eventual commits";
    return design.cache ? text + ", cached" : text;
}

std::string describe(const Scenario& scenario, const Design& design)
{
    constexpr std::array strategies{"lookup", "range", "hash", "geo"};
    constexpr std::array placements{"hash", "ring hash", "jump hash", "rendezvous hash"};
    const std::size_t shards = design.shardNodes.size();
    const bool hashed = design.strategy == StrategyKind::Hash;
    const char* strategy = hashed ? placements.at(indexOf(design.tables.front().spreading.placement))
                                  : strategies.at(indexOf(design.strategy));
    std::string text = shards == 1 ? "not sharded, "
                                   : fmt::format("{}{}{}, {} ", strategy, design.keyText.empty() ? "" : " by ",
                                                 fmt::join(design.keyText, ", "), counted(shards, "shard"));
    text += "on " +
            counted(static_cast<std::size_t>(std::ranges::count(design.nodes, NodeRole::Data, &Node::role)), "node");
    const NodeTypeId type = design.nodes.front().type;
    const auto alike = [&](const Node& node) { return node.role != NodeRole::Data || node.type == type; };
    if (scenario.nodeTypes.size() > 1 && std::ranges::all_of(design.nodes, alike))
        text += fmt::format(" ({})", scenario.nodeTypes[indexOf(type)].name);
    if (design.replication.copies > 1)
        text += fmt::format(", {} copies", design.replication.copies);
    if (const auto coordinators = std::ranges::count(design.nodes, NodeRole::Coordinator, &Node::role);
        coordinators > 0)
        text += ", " + counted(static_cast<std::size_t>(coordinators), "coordinator");
    return (design.engine ? design.engine->title + ", " : "") + text + describeExtras(scenario, design);
}

void summarizeWindows(const History& history, const Tally& tally, DesignResult& result)
{
    std::span windows = tally.requests.windows();
    if (history.movingFrom != never) {
        const std::span three = windows.last(3);
        result.rebalance.before = periodOf(three[0].requests);
        result.rebalance.during = periodOf(three[1].requests);
        result.rebalance.after = periodOf(three[2].requests);
        windows = windows.first(windows.size() - 3);
    }
    result.outages = findBlastRadii(history);
    for (std::size_t index = 0; index < windows.size(); ++index) {
        const auto& outcomes = windows[index].requests.sums.outcomes;
        result.outages[index].during = periodOf(windows[index].requests);
        if (const std::uint64_t offered = std::reduce(outcomes.begin(), outcomes.end()); offered > 0)
            result.outages[index].requestsHit = static_cast<double>(windows[index].hit) / static_cast<double>(offered);
    }
}

} // namespace

DesignResult summarize(const History& history, const Tally& tally, RebalanceResult rebalance)
{
    const Layout& layout = history.firstRoutes().layout();
    const Scenario& scenario = layout.workload().scenario();
    const Design& design = layout.design();
    DesignResult result{design.name, describe(scenario, design)};
    result.events = listEvents(scenario, design);
    const bool traced =
        std::ranges::any_of(layout.workload().streams(), [](const Stream& each) { return !each.traced.empty(); });
    result.intervalsHold = (result.events.empty() && !traced) || tally.runs >= replicationsForIntervals;
    summarizeRequests(scenario, tally, result);
    summarizeLoad(scenario, design, tally, history.nodes, nodePaces(design), result);
    result.rebalance = std::move(rebalance);
    summarizeWindows(history, tally, result);
    completePeriods(history, result.rebalance);
    result.hotKeys = tally.hotKeys.hottest(layout.workload().data());
    result.staleness = tally.staleness.results(layout);
    judgeGoals(scenario, tally, result);
    result.rules = judgeRules(history);
    result.goalsMet = result.goalsMet && std::ranges::all_of(result.rules, &RuleResult::met);
    result.operations = describeOperations(history, result);
    result.horizon = estimateHorizon(history);
    result.findings = listFindings(history, result);
    if (tally.detail)
        result.detail = summarizeDetail(history, tally, result.timeline);
    judgeEngine(history, result);
    return result;
}

} // namespace shardlab
