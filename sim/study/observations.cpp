#include "sim/study/observations.h"

#include "models/core/format.h"

#include <fmt/core.h>

namespace shardlab {
namespace {

using Sentence = std::optional<std::string>;

/// Below this, the busiest or fullest node is not worth a sentence.
constexpr double notableImbalance = 1.15;

/// Among the nodes that share the common shards at the end.
std::size_t mostOf(const History& history, const DesignResult& result, auto NodeResult::* figure)
{
    const auto rank = [&](const NodeResult& node) {
        return std::pair{history.nodes[&node - result.nodes.data()].holdsCommonShardsAt(result.timeline.end),
                         node.*figure};
    };
    return static_cast<std::size_t>(std::ranges::max_element(result.nodes, {}, rank) - result.nodes.begin());
}

struct Evidence {
    const History& history;
    const Routes& routes; ///< As at the end.
    const Scenario& scenario;
    const DesignResult& result;
    std::size_t busiest;

    /// Whether the load is uneven by more than chance would make it in a run this long.
    [[nodiscard]] bool uneven() const
    {
        const double each = static_cast<double>(result.overall.requests.offered) * result.overall.operationsPerRequest /
                            static_cast<double>(result.nodes.size());
        return result.loadImbalance > notableImbalance + 8 / std::sqrt(each) + 12 / each;
    }
    [[nodiscard]] double shareOfRequests(const GroupResult& group) const
    {
        return static_cast<double>(group.requests.offered) / static_cast<double>(result.overall.requests.offered);
    }
};

Sentence overload(const Evidence& evidence)
{
    const auto& nodes = evidence.result.nodes;
    const auto count = std::ranges::count(nodes, true, &NodeResult::overloaded);
    if (count == 0)
        return std::nullopt;
    const auto demand = [](const NodeResult& node) {
        return std::max(node.offeredLoad, node.bandwidthUsed.value_or(0));
    };
    const auto worst = std::ranges::max_element(
        nodes, {}, [&](const NodeResult& node) { return std::pair{node.overloaded, demand(node)}; });
    constexpr std::array roles{"", ", a coordinator,", ", a directory,"};
    const std::string name = fmt::format("{}{}", worst - nodes.begin(), roles.at(indexOf(worst->role)));
    const std::string who =
        count == 1 ? fmt::format("Node {} is overloaded: it", name)
                   : fmt::format("{} of {} nodes are overloaded: node {}", formatCount(static_cast<double>(count)),
                                 formatCount(static_cast<double>(nodes.size())), name);
    if (demand(*worst) <= 1)
        return who + " is offered more work than it can do for part of the run.";
    return fmt::format("{} is offered {} of the {}.", who, formatShare(demand(*worst)),
                       demand(*worst) > worst->offeredLoad ? "bytes that its network can carry" : "work it can do");
}

Sentence failures(const Evidence& evidence)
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
    return fmt::format("{} of requests fail, {}because {}.",
                       formatShare(static_cast<double>(requests.failed) / static_cast<double>(requests.offered)),
                       most < requests.failed ? "mostly " : "", cause);
}

Sentence outOfConnections(const Evidence& evidence)
{
    const OperationsResult& operations = evidence.result.operations;
    if (operations.connectionsUsed.value_or(0) <= 1)
        return std::nullopt;
    return fmt::format("The pools need up to {} connections to one node, {} of what a node allows.",
                       formatCount(operations.connections.value_or(0)), formatShare(*operations.connectionsUsed));
}

Sentence outOfMemory(const Evidence& evidence)
{
    const auto& nodes = evidence.result.nodes;
    const auto worst = std::ranges::max_element(nodes, {}, &NodeResult::memoryNeeded);
    const double needed = worst->memoryNeeded.value_or(0);
    if (needed <= 1.02)
        return std::nullopt;
    return fmt::format("The working set of node {} is {} of its memory, so {} of its operations go to disk.",
                       worst - nodes.begin(), formatShare(needed), formatShare(1 - 1 / needed));
}

Sentence crossShardCommits(const Evidence& evidence)
{
    const GroupResult& query = *std::ranges::max_element(evidence.result.queries, {}, [&](const GroupResult& each) {
        return each.crossShardCommits * evidence.shareOfRequests(each);
    });
    if (query.crossShardCommits < 0.05)
        return std::nullopt;
    const bool twoPhase = evidence.routes.layout().design().commit == CommitProtocol::TwoPhase;
    return fmt::format("{} of the requests of {} commit on several shards, {}.", formatShare(query.crossShardCommits),
                       query.name, twoPhase ? "which takes two more round trips" : "and others can see them half done");
}

Sentence overfull(const Evidence& evidence)
{
    const auto& nodes = evidence.result.nodes;
    const auto fullest = std::ranges::max_element(nodes, {}, &NodeResult::storageUsed);
    const double used = fullest->storageUsed.value_or(0);
    if (used <= 1)
        return std::nullopt;
    return fmt::format("The data does not fit: node {} needs {} of its storage.", fullest - nodes.begin(),
                       formatShare(used));
}

Sentence risingKey(const Evidence& evidence)
{
    for (std::size_t query = 0; query < evidence.scenario.queries.size(); ++query) {
        for (const Route& route : evidence.routes.planOf(idAt<QueryId>(query)).routes) {
            if (!route.primary || !route.oneShard || route.store->side != nullptr)
                continue;
            const TableId table = route.step->statement->table;
            const Field& first = *route.store->key.parts.front();
            if (route.step->statement->kind != StatementKind::Insert || first.rising == nullptr ||
                first.owner->depth > 0 || evidence.result.queries[query].requests.offered == 0 ||
                route.store->shards.size() == 1)
                continue;
            // Asking where new rows go covers every strategy, and a hash of the month as well as a range.
            Dice dice{1};
            const auto insert = [&](std::int64_t count) {
                const Field& rowNumber = *first.chain.front();
                return route.ownerOf({&rowNumber, 1 + dice.below(rowNumber.values.high), 0, count, 0, count * 1000});
            };
            const ShardId shard = insert(1);
            bool same = true;
            for (std::int64_t count = 2; count < 40; ++count)
                same = same && insert(count) == shard;
            if (same) {
                return fmt::format("{} only rises, so every insert into {} lands on shard {}, on node {}.",
                                   route.store->parts.front().text, evidence.scenario.tables[indexOf(table)].name,
                                   indexOf(shard), indexOf(evidence.result.shards[indexOf(shard)].node));
            }
        }
    }
    return std::nullopt;
}

Sentence unevenLoad(const Evidence& evidence)
{
    const DesignResult& result = evidence.result;
    if (!evidence.uneven())
        return std::nullopt;
    std::string text =
        fmt::format("Node {} takes {:.1f} times its share of the load.", evidence.busiest, result.loadImbalance);
    std::vector<HotKey> held;
    double share = 0;
    for (const HotKey& key : result.hotKeys) {
        const bool standsOut = result.hotKeys.size() < 3 || key.share > 1.25 * result.hotKeys.back().share;
        if (standsOut && key.shardCount == 1 && indexOf(result.shards[indexOf(key.shard)].node) == evidence.busiest)
            share += held.emplace_back(key).share;
    }
    if (share * static_cast<double>(result.nodes.size()) < (result.loadImbalance - 1) / 3)
        return text;
    if (held.size() == 1)
        return text +
               fmt::format(" It holds {}, which alone gets {} of the statements.", held[0].key, formatShare(share));
    return text + fmt::format(" It holds {} of the hottest keys, led by {}, which together get {} of the statements.",
                              held.size(), held[0].key, formatShare(share));
}

Sentence fanOut(const Evidence& evidence)
{
    const DesignResult& result = evidence.result;
    const auto extra = [&](std::size_t query) {
        const QueryPlan& plan = evidence.routes.planOf(idAt<QueryId>(query));
        auto steps = static_cast<double>(plan.background.size());
        for (const Route& route : plan.routes) // A commit's operations have a sentence of their own.
            steps += (route.store != nullptr ? 1 : 0) +
                     (route.aim == Aim::Participants ? 2 * result.queries[query].crossShardCommits : 0);
        return evidence.shareOfRequests(result.queries[query]) * (result.queries[query].operationsPerRequest - steps);
    };
    std::size_t widest = 0;
    for (std::size_t query = 1; query < result.queries.size(); ++query)
        widest = extra(query) > extra(widest) ? query : widest;
    if (extra(widest) < 0.2 * result.overall.operationsPerRequest)
        return std::nullopt;
    const GroupResult& query = result.queries[widest];
    const double share = evidence.shareOfRequests(query);
    return fmt::format(
        "{} touches {} shards each time, so its {} of the requests make {} of the operations.", query.name,
        query.operationsPerRequest < 10 ? fmt::format("{:.2g}", query.operationsPerRequest)
                                        : formatCount(query.operationsPerRequest),
        formatShare(share), formatShare(share * query.operationsPerRequest / result.overall.operationsPerRequest));
}

Sentence distance(const Evidence& evidence)
{
    const auto network = [](const GroupResult& group) { return group.latency ? group.latency->parts.network : 0; };
    const GroupResult& farthest = *std::ranges::max_element(evidence.result.clients, {}, network);
    if (evidence.scenario.network.regions.size() == 1 || !farthest.latency)
        return std::nullopt;
    const double share = network(farthest) / (*farthest.latency)[Metric::Mean];
    if (share < 0.7 || network(farthest) < 10)
        return std::nullopt;
    return fmt::format("The data is far from {}: its requests spend {} on the network, {} of their time.",
                       farthest.name, formatMilliseconds(network(farthest)), formatShare(share));
}

Sentence unevenData(const Evidence& evidence)
{
    const DesignResult& result = evidence.result;
    if (result.dataImbalance < notableImbalance || !result.rebalance.finished)
        return std::nullopt;
    const auto fullest =
        result.nodes.begin() + static_cast<std::ptrdiff_t>(mostOf(evidence.history, result, &NodeResult::bytes));
    return fmt::format("Node {} holds {}, {:.1f} times the average.", fullest - result.nodes.begin(),
                       formatBytes(fullest->bytes), result.dataImbalance);
}

Sentence emptyShards(const Evidence& evidence)
{
    std::vector<ShardId> empty = evidence.routes.layout().design().commonShards;
    const std::size_t all = empty.size();
    std::erase_if(empty, [&](ShardId shard) { return evidence.result.shards[indexOf(shard)].bytes.count > 0; });
    if (empty.empty() || empty.size() == all)
        return std::nullopt;
    if (empty.size() == 1)
        return fmt::format("Shard {} holds no data.", indexOf(empty.front()));
    return fmt::format("{} of {} shards hold no data.", formatCount(static_cast<double>(empty.size())),
                       formatCount(static_cast<double>(all)));
}

} // namespace

std::vector<Finding> observe(const History& history, const DesignResult& result)
{
    if (result.overall.requests.offered == 0)
        return {{FindingKind::NoRequests, Severity::Warning, "Nothing was measured",
                 "No request arrived in the measured time. Raise the rate or the duration."}};
    const Routes& routes = *history.cutoverAt(result.timeline.end).routes;
    const Evidence evidence{history, routes, routes.layout().workload().scenario(), result,
                            mostOf(history, result, &NodeResult::offeredLoad)};
    std::vector<Finding> findings;
    const auto add = [&](FindingKind kind, const char* title, Sentence sentence) {
        if (sentence)
            findings.push_back({kind, result.goalsMet ? Severity::Warning : Severity::Critical, title, *sentence});
    };
    using enum FindingKind;
    add(Overload, "A node is overloaded", overload(evidence));
    add(Overfull, "The data does not fit", overfull(evidence));
    add(Failures, "Requests fail", failures(evidence));
    add(Connections, "Too many connections", outOfConnections(evidence));
    add(Memory, "The working set does not fit in memory", outOfMemory(evidence));
    add(RisingKey, "All inserts reach one shard", risingKey(evidence));
    add(UnevenLoad, "The load is uneven", unevenLoad(evidence));
    add(FanOut, "A query fans out", fanOut(evidence));
    add(CrossShardTransactions, "Transactions cross shards", crossShardCommits(evidence));
    add(Distance, "The data is far away", distance(evidence));
    add(UnevenData, "The data is uneven", unevenData(evidence));
    add(EmptyShards, "Shards are empty", emptyShards(evidence));
    return findings;
}

} // namespace shardlab
