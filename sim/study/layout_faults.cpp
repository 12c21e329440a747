#include "models/core/format.h"
#include "models/scenario/edit.h"
#include "models/scenario/layout.h"
#include "sim/study/evidence.h"
#include "sim/study/heir.h"

#include <fmt/format.h>

#include <numeric>

namespace shardlab {
namespace {

using MaybeFinding = std::optional<Finding>;

/// So many for each node that a shard more or less on one hardly shows.
constexpr std::size_t shardsForEachNode = 8;

/// After all moves, also those that end past the run.
std::vector<std::size_t> finalNodes(const History& history)
{
    std::vector<std::size_t> nodes;
    for (std::size_t node = 0; node < history.nodes.size(); ++node) {
        if (history.nodes[node].holdsCommonShardsAt(never - Duration{1}))
            nodes.push_back(node);
    }
    return nodes;
}

/// A count that divides evenly among the nodes at the start and at the end, if that is not too many.
Remedies::Offer moreVirtualShards(const Evidence& evidence)
{
    const std::size_t first = countCommonNodes(evidence.design);
    const std::size_t last = std::max<std::size_t>(finalNodes(evidence.history).size(), 1);
    const std::size_t least =
        std::max(shardsForEachNode * std::max(first, last), evidence.design.commonShards.size() + 1);
    const std::size_t unit = std::lcm(first, last) <= 4 * least ? std::lcm(first, last) : last;
    const std::size_t shards = (least + unit - 1) / unit * unit;
    const bool capped = evidence.design.tables.front().spreading.placement == HashPlacement::Rendezvous;
    return shards <= (capped ? 1024 : 1'000'000) ? evidence.remedies.withShards(shards) : std::nullopt;
}

MaybeFinding fewShards(const Evidence& evidence)
{
    const Cutover& last = evidence.history.cutovers.back();
    const Design& design = last.routes->layout().design();
    const std::vector<std::size_t> nodes = finalNodes(evidence.history);
    const std::size_t copies = design.commonShards.size() * design.replication.copies;
    if (design.shardPerNode || nodes.empty() || copies % nodes.size() == 0)
        return std::nullopt;
    const std::size_t most = copies / nodes.size() + 1;
    const double excess = static_cast<double>(most * nodes.size()) / static_cast<double>(copies);
    // A directory or boundaries may make up for the counts.
    const bool shows = evidence.unevenLoad() || evidence.result.dataImbalance >= notableImbalance;
    if (excess < notableImbalance || !shows)
        return std::nullopt;
    const std::string counts =
        fmt::format("{}{} cannot be spread evenly over {}", counted(design.commonShards.size(), "shard"),
                    design.replication.copies > 1 ? fmt::format(" of {} copies", design.replication.copies) : "",
                    counted(nodes.size(), "node"));
    return Finding{FindingKind::FewShards, evidence.unevenLoad() ? evidence.loadSeverity() : evidence.dataSeverity(),
                   "Too few shards to balance",
                   most == 1
                       ? fmt::format("{}: {} nothing.", counts,
                                     nodes.size() - copies == 1 ? "one node holds"
                                                                : counted(nodes.size() - copies, "node") + " hold")
                       : fmt::format("{}: some hold {} and others {}, so the fullest has {:.1f} times the average.",
                                     counts, most, most - 1, excess),
                   remediesOf({moreVirtualShards(evidence)})};
}

MaybeFinding excessMovement(const Evidence& evidence)
{
    const RebalanceResult& moves = evidence.result.rebalance;
    if (moves.shareMoved < 1.5 * moves.leastShare || moves.shareMoved - moves.leastShare < 0.05)
        return std::nullopt;
    const Design& design = evidence.design;
    const Spreading& spreading = design.tables.front().spreading;
    const bool modulo = design.shardPerNode && design.strategy == StrategyKind::Hash &&
                        spreading.placement == HashPlacement::Modulo && !spreading.ownLayout;
    const char* why = modulo ? " A hash modulo the number of nodes gives most keys a new node."
                      : design.shardPerNode && design.strategy == StrategyKind::Range
                          ? " With one range a node, every boundary shifts."
                          : "";
    const Remedy jump{"Use a consistent hash", "jump", {{{"placement"}, tomlString("jump")}}};
    return Finding{FindingKind::ExcessMovement, Severity::Warning, "The rebalance moves far more than it must",
                   fmt::format("It moves {} of the data, {}, where {} would do.{}", formatShare(moves.shareMoved),
                               formatBytes(moves.bytesMoved), formatShare(moves.leastShare), why),
                   remediesOf({design.shardPerNode ? moreVirtualShards(evidence) : std::nullopt,
                               modulo ? std::optional{jump} : std::nullopt})};
}

MaybeFinding loneTier(const Evidence& evidence, NodeRole role)
{
    const Design& design = evidence.design;
    if (std::ranges::count(design.nodes, role, &Node::role) != 1)
        return std::nullopt;
    const Node& node = *std::ranges::find(design.nodes, role, &Node::role);
    const std::array counts{RegionCount{node.region, 2}};
    const Spreading& lookup = design.tables.front().spreading;
    const bool coordinator = role == NodeRole::Coordinator;
    // An heir's table replaces the whole of its parent's, so the rest is repeated.
    const std::string table = fmt::format(
        R"({{ {}, node_type = {}, service = "{}ms"{} }})", formatSetting(nodesSetting(evidence.scenario, counts)),
        tomlString(evidence.scenario.nodeTypes[indexOf(node.type)].name),
        toMilliseconds(coordinator ? design.coordinatorService : lookup.missService),
        coordinator ? "" : fmt::format(R"(, cache_hit = "{:.10g}%")", 100 * lookup.cacheHit));
    const bool struck = std::ranges::any_of(design.outages, [&](const Outage& outage) {
        return !outage.slowdown && std::ranges::count(outage.nodes, idAt<NodeId>(&node - design.nodes.data())) > 0;
    });
    const char* name = coordinator ? "coordinator" : "directory node";
    return Finding{
        FindingKind::SinglePointOfFailure,
        struck && !evidence.result.goalsMet ? Severity::Critical : Severity::Warning,
        fmt::format("The {} is a single point of failure", name),
        fmt::format("There is one {}, and {} while it is down.", name,
                    coordinator ? "every request fails" : "every look-up that misses the cache fails"),
        {{fmt::format("Add a second {}", name), "spare", {{{coordinator ? "coordinator" : "lookup"}, table}}}}};
}

/// One copy is a choice, and only a fault where the scenario shows that being up matters: by a goal or by a failure.
MaybeFinding unprotectedData(const Evidence& evidence)
{
    const Design& design = evidence.design;
    const Replication& replication = design.replication;
    const auto worst = std::ranges::max_element(evidence.result.outages, {}, &OutageResult::keysLost);
    const bool struck = worst != evidence.result.outages.end() && worst->keysLost > 0;
    const std::size_t copies =
        std::max<std::size_t>(replication.copies, replication.write == WritePolicy::Majority ? 3 : 2);
    if ((replication.copies == copies && replication.failover) ||
        (!struck && std::ranges::count(evidence.scenario.goals, Metric::Errors, &Goal::metric) == 0))
        return std::nullopt;

    Remedy remedy{replication.copies == copies ? "Let a replica take over after 5 s"
                                               : fmt::format("Keep {} copies, with failover", copies),
                  "replicated"};
    std::vector<RegionCount> counts = commonNodesByRegion(design);
    if (replication.copies < copies)
        remedy.settings.push_back({{"replicas"}, std::to_string(copies)});
    if (!replication.failover)
        remedy.settings.push_back({{"failover"}, tomlString("5s")});
    appendPresent(remedy.settings, {replicasAcrossZones(evidence.scenario, design)});
    if (counts.size() == 1 && counts.front().nodes < copies) {
        counts.front().nodes = copies;
        remedy.settings.push_back(nodesSetting(evidence.scenario, counts));
    }
    const char* lack = replication.copies == 1       ? "Each shard has one copy"
                       : replication.copies < copies ? "A majority of two copies is both"
                                                     : "No replica takes over from a primary";
    double bytes = 0;
    for (const NodeResult& node : evidence.result.nodes)
        bytes += node.bytes.count;
    return Finding{
        FindingKind::SinglePointOfFailure,
        struck ? (evidence.result.goalsMet ? Severity::Warning : Severity::Critical) : Severity::Note,
        "Every node is a single point of failure",
        struck ? fmt::format("{}, so when {}, {} of the data is down with it.", lack, worst->label,
                             formatShare(worst->keysLost))
               : fmt::format("{}, so a node that fails takes up to {} of the data down with it.", lack,
                             formatShare(evidence.result.nodes[evidence.fullest].bytes.count / std::max(bytes, 1.0))),
        {std::move(remedy)}};
}

} // namespace

void findLayoutFaults(const Evidence& evidence, std::vector<Finding>& findings)
{
    appendPresent(findings, {fewShards(evidence), excessMovement(evidence), loneTier(evidence, NodeRole::Coordinator),
                             loneTier(evidence, NodeRole::Directory), unprotectedData(evidence)});
}

} // namespace shardlab
