#include "models/core/format.h"
#include "models/scenario/edit.h"
#include "sim/study/evidence.h"
#include "sim/study/heir.h"

#include <fmt/core.h>

namespace shardlab {
namespace {

using MaybeFinding = std::optional<Finding>;

/// What a remedy that adds nodes aims to leave them at, where no goal says.
constexpr double comfortable = 0.7;

double goalOr(const Scenario& scenario, Metric metric, double otherwise)
{
    const auto goal = std::ranges::find(scenario.goals, metric, &Goal::metric);
    return goal != scenario.goals.end() && goal->limit > 0 ? goal->limit : otherwise;
}

/// Nothing where the node is not among those that would be added to, or where evening out the rest would do.
Remedies::Offer moreNodesFor(const Evidence& evidence, std::size_t node, double used, double imbalance, double aim)
{
    const bool common = evidence.history.nodes[node].holdsCommonShardsAt(evidence.result.timeline.end);
    return common && used / imbalance > aim ? evidence.remedies.moreNodes(used / aim * 1.05) : std::nullopt;
}

/// The table whose keys decide most where the data lies.
TableId largestTable(const Evidence& evidence)
{
    const std::vector<Table>& tables = evidence.scenario.tables;
    const auto largest = std::ranges::max_element(tables, {}, [&](const Table& table) {
        return evidence.design.tables[&table - tables.data()].copied
                   ? 0
                   : static_cast<double>(table.rows) * table.rowSize.count;
    });
    return idAt<TableId>(largest - tables.begin());
}

MaybeFinding overload(const Evidence& evidence)
{
    const auto& nodes = evidence.result.nodes;
    const auto count = std::ranges::count(nodes, true, &NodeResult::overloaded);
    const auto demand = [](const NodeResult& node) {
        return std::max(node.offeredLoad, node.bandwidthUsed.value_or(0));
    };
    const auto worst = std::ranges::max_element(
        nodes, {}, [&](const NodeResult& node) { return std::pair{node.overloaded, demand(node)}; });
    const auto number = static_cast<std::size_t>(worst - nodes.begin());
    const double aim = goalOr(evidence.scenario, Metric::Utilization, comfortable);
    const std::vector<Remedy> remedies =
        remediesOf({moreNodesFor(evidence, number, demand(*worst), evidence.result.loadImbalance, aim)});
    if (count == 0 && evidence.misses(Metric::Utilization) && !remedies.empty()) {
        return Finding{FindingKind::Overload, Severity::Critical, "There are too few nodes",
                       fmt::format("The nodes are {} busy on average, over the goal of {}.",
                                   formatShare(worst->offeredLoad / evidence.result.loadImbalance), formatShare(aim)),
                       remedies};
    }
    if (count == 0)
        return std::nullopt;
    constexpr std::array roles{"", ", a coordinator,", ", a directory,"};
    const std::string name = fmt::format("{}{}", number, roles.at(indexOf(worst->role)));
    std::string text =
        count == 1 ? fmt::format("Node {} is overloaded: it", name)
                   : fmt::format("{} of {} nodes are overloaded: node {}", formatCount(static_cast<double>(count)),
                                 formatCount(static_cast<double>(nodes.size())), name);
    text += demand(*worst) <= 1 ? " is offered more work than it can do for part of the run."
                                : fmt::format(" is offered {} of the {}.", formatShare(demand(*worst)),
                                              demand(*worst) > worst->offeredLoad ? "bytes that its network can carry"
                                                                                  : "work it can do");
    return Finding{FindingKind::Overload, Severity::Critical,
                   count == 1 ? "A node cannot keep up" : "Nodes cannot keep up", text, remedies};
}

MaybeFinding overfull(const Evidence& evidence)
{
    const auto& nodes = evidence.result.nodes;
    const auto fullest = std::ranges::max_element(nodes, {}, &NodeResult::storageUsed);
    const auto number = static_cast<std::size_t>(fullest - nodes.begin());
    const double used = fullest->storageUsed.value_or(0);
    const double aim = goalOr(evidence.scenario, Metric::Storage, comfortable);
    if (used <= 1 && !evidence.misses(Metric::Storage))
        return std::nullopt;
    return Finding{
        FindingKind::Overfull, Severity::Critical, used > 1 ? "The data does not fit" : "A node is too full",
        used > 1 ? fmt::format("The data does not fit: node {} needs {} of its storage.", number, formatShare(used))
                 : fmt::format("Node {} uses {} of its storage, over the goal of {}.", number, formatShare(used),
                               formatShare(aim)),
        remediesOf({moreNodesFor(evidence, number, used, evidence.result.dataImbalance, aim)})};
}

MaybeFinding failures(const Evidence& evidence)
{
    const RequestCounts& requests = evidence.result.overall.requests;
    if (requests.failed == 0)
        return std::nullopt;
    using Cause = std::pair<std::uint64_t, const char*>;
    const auto [most, cause] =
        std::ranges::max({Cause{requests.unavailable, "their data is down"}, Cause{requests.timedOut, "they time out"},
                          Cause{requests.rejected, "a node has no room for them to wait"},
                          Cause{requests.throttled, "a shard is over its quota"},
                          Cause{requests.storageFull, "a node's storage is full"}},
                         {}, &Cause::first);
    const double share = static_cast<double>(requests.failed) / static_cast<double>(requests.offered);
    const Severity severity = evidence.misses(Metric::Errors) || (share > 0.01 && !evidence.result.goalsMet)
                                  ? Severity::Critical
                              : share > 1e-4 ? Severity::Warning
                                             : Severity::Note;
    const auto shards = static_cast<double>(evidence.design.commonShards.size());
    const bool moreQuota = most == requests.throttled && !evidence.unevenLoad() && share < 0.99;
    return Finding{
        FindingKind::Failures, severity, "Requests fail",
        fmt::format("{} of requests fail, {}because {}.", formatShare(share), most < requests.failed ? "mostly " : "",
                    cause),
        remediesOf({moreQuota ? evidence.remedies.withShards(evidence.nodes * static_cast<std::size_t>(std::ceil(
                                                                                  shards / (1 - share) / comfortable /
                                                                                  static_cast<double>(evidence.nodes))))
                              : std::nullopt})};
}

MaybeFinding outOfConnections(const Evidence& evidence)
{
    const OperationsResult& operations = evidence.result.operations;
    if (operations.connectionsUsed.value_or(0) <= 1)
        return std::nullopt;
    Finding finding{FindingKind::Connections, Severity::Warning, "Too many connections",
                    fmt::format("The pools need up to {} connections to one node, {} of what a node allows.",
                                formatCount(operations.connections.value_or(0)),
                                formatShare(*operations.connectionsUsed))};
    if (const auto size = static_cast<std::size_t>(evidence.design.poolSize / *operations.connectionsUsed); size > 0)
        finding.remedies.push_back({"Keep " + counted(size, "connection") + " in each pool",
                                    "pooled",
                                    {{{"pool_size"}, std::to_string(size)}}});
    return finding;
}

MaybeFinding outOfMemory(const Evidence& evidence)
{
    const auto& nodes = evidence.result.nodes;
    const auto worst = std::ranges::max_element(nodes, {}, &NodeResult::memoryNeeded);
    const auto number = static_cast<std::size_t>(worst - nodes.begin());
    const double needed = worst->memoryNeeded.value_or(0);
    if (needed <= 1.02)
        return std::nullopt;
    return Finding{FindingKind::Memory, Severity::Warning, "The working set does not fit in memory",
                   fmt::format("The working set of node {} is {} of its memory, so {} of its operations go to disk.",
                               number, formatShare(needed), formatShare(1 - 1 / needed)),
                   remediesOf({moreNodesFor(evidence, number, needed, evidence.result.dataImbalance, 1)})};
}

/// A copy in each region that has clients, which their reads go to.
Remedies::Offer readNearby(const Evidence& evidence)
{
    const Scenario& scenario = evidence.scenario;
    const Design& design = evidence.design;
    std::vector<RegionCount> counts = commonNodesByRegion(design);
    const std::size_t each = std::ranges::max(counts, {}, &RegionCount::nodes).nodes;
    const std::size_t before = counts.size();
    for (const Clients& clients : scenario.clients) {
        if (std::ranges::count(counts, clients.region, &RegionCount::region) == 0)
            counts.push_back({clients.region, each});
    }
    if (design.strategy == StrategyKind::Geo || !scenario.residencies.empty() || !design.replication.regions.empty() ||
        counts.size() > 9 || !evidence.remedies.dealsInTurn() ||
        (design.replication.read == ReadPolicy::Nearest && design.replication.copies >= counts.size()))
        return std::nullopt;
    Remedy remedy{"Read from a copy in each region",
                  "nearby",
                  {{{"replicas"}, std::to_string(std::max<std::size_t>(counts.size(), design.replication.copies))},
                   {{"read"}, tomlString("nearest")}}};
    if (counts.size() > before)
        remedy.settings.push_back(nodesSetting(scenario, counts));
    if (before == 1)
        remedy.settings.push_back(
            {{"primary_region"}, tomlString(scenario.network.regions[indexOf(counts.front().region)])});
    return remedy;
}

MaybeFinding distance(const Evidence& evidence)
{
    const auto network = [](const GroupResult& group) { return group.latency ? group.latency->parts.network : 0; };
    // A group with few of the requests, such as a dashboard that asks every region, does not speak for the design.
    const GroupResult& farthest = *std::ranges::max_element(evidence.result.clients, {}, [&](const GroupResult& group) {
        return evidence.shareOfRequests(group) >= 0.01 ? network(group) : 0;
    });
    if (evidence.scenario.network.regions.size() == 1 || !farthest.latency)
        return std::nullopt;
    const double share = network(farthest) / (*farthest.latency)[Metric::Mean];
    if (share < 0.7 || network(farthest) < 10)
        return std::nullopt;
    return Finding{FindingKind::Distance, evidence.loadSeverity(), "The data is far from its users",
                   fmt::format("The data is far from {}: its requests spend {} on the network, {} of their time.",
                               farthest.name, formatMilliseconds(network(farthest)), formatShare(share)),
                   remediesOf({readNearby(evidence)})};
}

MaybeFinding unevenLoad(const Evidence& evidence)
{
    if (!evidence.unevenLoad())
        return std::nullopt;
    const TableId table = largestTable(evidence);
    const Sharding& sharding = evidence.design.tables[indexOf(table)];
    std::vector<std::string> key(sharding.key.size());
    std::ranges::transform(sharding.key, key.begin(), &Expression::text);
    const bool ranged = sharding.spreading.kind == StrategyKind::Range;
    return Finding{FindingKind::UnevenLoad, evidence.loadSeverity(), "The load is uneven",
                   fmt::format("Node {} takes {:.1f} times its share of the load{}.", evidence.busiest,
                               evidence.result.loadImbalance,
                               ranged ? ": busy keys are neighbours, and share a range" : ""),
                   remediesOf({evidence.remedies.placeBy(table, Balance::Load),
                               ranged ? evidence.remedies.rekey(table, key, StrategyKind::Hash) : std::nullopt})};
}

MaybeFinding unevenData(const Evidence& evidence)
{
    const Spreading& spreading = evidence.design.tables[indexOf(largestTable(evidence))].spreading;
    // Keys that are placed by their load, or pinned, are not meant to even out the bytes.
    const bool meant =
        spreading.kind == StrategyKind::Lookup &&
        (spreading.balance == Balance::Load || std::ranges::any_of(spreading.directory, &DirectoryEntry::exclusive));
    if (!evidence.unevenData() || (meant && evidence.dataSeverity() != Severity::Critical))
        return std::nullopt;
    return Finding{FindingKind::UnevenData, evidence.dataSeverity(), "The data is uneven",
                   fmt::format("Node {} holds {}, {:.1f} times the average.", evidence.fullest,
                               formatBytes(evidence.result.nodes[evidence.fullest].bytes),
                               evidence.result.dataImbalance),
                   remediesOf({evidence.remedies.placeBy(largestTable(evidence), Balance::Bytes)})};
}

MaybeFinding emptyShards(const Evidence& evidence)
{
    std::vector<ShardId> empty = evidence.routes.layout().design().commonShards;
    const std::size_t all = empty.size();
    std::erase_if(empty, [&](ShardId shard) { return evidence.result.shards[indexOf(shard)].bytes.count > 0; });
    if (empty.empty() || empty.size() == all)
        return std::nullopt;
    return Finding{
        FindingKind::EmptyShards, Severity::Note, empty.size() == 1 ? "A shard is empty" : "Shards are empty",
        empty.size() == 1 ? fmt::format("Shard {} holds no data.", indexOf(empty.front()))
                          : fmt::format("{} of {} shards hold no data.", formatCount(static_cast<double>(empty.size())),
                                        formatCount(static_cast<double>(all))),
        remediesOf({evidence.remedies.compound(largestTable(evidence), StrategyKind::Range)})};
}

} // namespace

void findSymptoms(const Evidence& evidence, std::vector<Finding>& findings)
{
    using enum FindingKind;
    const auto explainedBy = [&](std::initializer_list<FindingKind> causes) {
        return std::ranges::any_of(findings, [&](const Finding& finding) {
            return finding.severity != Severity::Note && std::ranges::count(causes, finding.kind) > 0;
        });
    };
    const bool loadExplained = explainedBy({HotKey, RisingKey, EmptyKey, FewValues, FewShards});
    const bool dataExplained = explainedBy({RisingKey, EmptyKey, FewValues, FewShards, ShardCeiling});
    appendPresent(findings,
                  {overload(evidence), overfull(evidence), failures(evidence), outOfConnections(evidence),
                   outOfMemory(evidence), distance(evidence), loadExplained ? std::nullopt : unevenLoad(evidence),
                   dataExplained ? std::nullopt : unevenData(evidence), emptyShards(evidence)});
}

} // namespace shardlab
