#include "sim/study/not_modelled.h"

#include "models/core/format.h"
#include "models/scenario/trace.h"

#include <algorithm>

namespace shardlab {

std::vector<std::string> listNotModelled(const Scenario& scenario)
{
    const auto anyDesign = [&](auto test) { return std::ranges::any_of(scenario.designs, test); };
    const auto anyStatement = [&](auto test) {
        return std::ranges::any_of(scenario.queries,
                                   [&](const Query& query) { return std::ranges::any_of(query.steps, test); });
    };
    const auto lacks = [&](auto NodeType::* limit) {
        return anyDesign([&](const Design& design) {
            return std::ranges::any_of(design.nodes, [&](const Node& node) {
                return node.role == NodeRole::Data && !(scenario.nodeTypes[indexOf(node.type)].*limit);
            });
        });
    };
    const bool moves =
        anyDesign([](const Design& design) { return !design.reshapes.empty() || design.rebalancing.every; });
    const bool writes = anyStatement(
        [](const Statement& step) { return step.kind == StatementKind::Update || step.kind == StatementKind::Delete; });
    const bool commits = std::ranges::any_of(scenario.queries, &Query::transaction);

    std::vector<std::string> missing;
    const auto note = [&](bool applies, std::string what) {
        if (applies)
            missing.push_back(std::move(what));
    };
    note(lacks(&NodeType::storage), "storage");
    note(lacks(&NodeType::memory), "memory");
    note(lacks(&NodeType::bandwidth), "bandwidth");
    note(writes && !anyStatement([](const Statement& step) { return step.locks; }), "lock waits");
    note(commits, "locks held through a commit");
    note(commits && anyDesign([](const Design& design) {
             return design.commit == CommitProtocol::TwoPhase && design.commitService == Duration{};
         }),
         "the work of committing");
    note(!moves, "splits and moves");
    note(moves && lacks(&NodeType::copyRate), "CPU for copying");
    note(anyDesign([](const Design& design) {
             return design.replication.copies > 1 && !design.replication.failover && !design.outages.empty();
         }),
         "failover");
    note(scenario.network.jitter == 0, "network jitter");
    note(!anyStatement([](const Statement& step) { return step.merge > Duration{}; }), "merging replies");
    note(anyDesign([](const Design& design) {
             return std::ranges::any_of(design.tables, [](const Sharding& table) {
                 return table.spreading.kind == StrategyKind::Lookup && table.spreading.cacheHit == 1;
             });
         }),
         "directory cache misses");
    // With fewer than a thousand rows to a shard, chance alone sets the shards 3% apart.
    for (const Table& table : scenario.tables) {
        note(table.sample && table.rows > table.sample->rows && anyDesign([&](const Design& design) {
                 return std::ssize(design.shardNodes) * 1000 > table.sample->rows;
             }),
             "values of " + table.name + " that its sample lacks");
    }
    for (const Clients& clients : scenario.clients) {
        if (const auto& trace = clients.trace; trace && trace->file->rows > std::ssize(trace->requests)) {
            missing.push_back("the " + counted(trace->file->rows - trace->requests.size(), "request") + " of " +
                              trace->fileName + " outside the run");
        }
    }
    return missing;
}

} // namespace shardlab
