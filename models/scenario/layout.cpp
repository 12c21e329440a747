#include "models/scenario/layout.h"

#include "models/core/format.h"
#include "models/scenario/engine_preset.h"

#include <fmt/core.h>

#include <algorithm>

namespace shardlab {
namespace {

std::vector<Node> placeNodes(const Fields& design, RegionId home, Draft& draft)
{
    const Item* item = design.item("nodes");
    if (item == nullptr || !item->isTable())
        return std::vector<Node>(design.count("nodes"), {.region = home});

    std::vector<Node> nodes;
    bool sound = true;
    for (const Item& entry : item->items) {
        draft.placements.try_emplace(draft.region(entry.key), &entry);
        if (design.checkEntry("nodes", entry))
            nodes.insert(nodes.end(), integerOf(entry), {.region = draft.region(entry.key)});
        else
            sound = false;
    }
    return checkTotal("nodes", nodes.size(), *item, draft.mistakes) && sound ? nodes : std::vector<Node>{};
}

NodeTypeId findType(const Item& name, Draft& draft)
{
    if (!checkValue(name, {}, SettingType::Text, draft.mistakes))
        return {};
    return idAt<NodeTypeId>(draft.nodeTypes.find(name.text, name, draft.mistakes).value_or(0));
}

void assignByRegion(const Fields& design, std::vector<Node>& nodes, Draft& draft)
{
    const auto& regions = draft.scenario.network.regions;
    std::vector<std::optional<NodeTypeId>> types(regions.size());
    for (const Item& entry : design.entries("node_type"))
        types[indexOf(draft.region(entry.key))] = findType(entry, draft);
    for (Node& node : nodes) {
        auto& type = types[indexOf(node.region)];
        if (!type) {
            draft.mistakes.add(design.blame({"node_type", "nodes"}),
                               fmt::format("the nodes in {} have no type", quote(regions[indexOf(node.region)])),
                               "Add that region to node_type");
            type = NodeTypeId{};
        }
        node.type = *type;
    }
}

void assignTypes(const Fields& design, std::vector<Node>& nodes, Draft& draft)
{
    const Item* item = design.item("node_type");
    if (item == nullptr) {
        if (!design.has("node_type") && draft.nodeTypes.all().size() > 1 && design.sound("nodes")) {
            draft.mistakes.add(design.blame({"nodes"}), "these nodes have no type",
                               "Add node_type, one of " + showSome(draft.nodeTypes.all()));
        }
        return;
    }
    if (item->isTable()) {
        assignByRegion(design, nodes, draft);
        return;
    }

    std::vector<NodeTypeId> types;
    for (const Item& name : item->asList())
        types.push_back(findType(name, draft));
    if (item->isList() && !nodes.empty() && types.size() != nodes.size()) {
        draft.mistakes.add(design.blame({"node_type", "nodes"}),
                           fmt::format("the nodes number {}, and their types {}", nodes.size(), types.size()),
                           "List one for each node, or give one name for all");
        return;
    }
    for (std::size_t index = 0; index < nodes.size(); ++index)
        nodes[index].type = types[item->isList() ? index : 0];
}

std::size_t countShards(const Fields& design, std::size_t usual)
{
    if (design.has("shards"))
        return design.count("shards");
    if (design.has("boundaries"))
        return design.sound("boundaries") ? design.entries("boundaries").size() + 1 : 0;
    return design.has("shard_nodes") ? design.entries("shard_nodes").size() : usual;
}

bool ownsNode(const Item& pin)
{
    return pin.text == "node";
}

/// The nodes that may hold primaries: those in that region if there are any, else all.
std::vector<NodeId> hostsAmong(std::span<const Node> nodes, std::optional<RegionId> region)
{
    std::vector<NodeId> hosts;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        if (!region || nodes[index].region == *region)
            hosts.push_back(idAt<NodeId>(index));
    }
    return hosts.empty() && region ? hostsAmong(nodes, std::nullopt) : hosts;
}

std::vector<NodeId> dealShards(const Fields& design, std::size_t shards, std::span<const NodeId> hosts,
                               Mistakes& mistakes)
{
    const std::size_t nodes = hosts.size();
    const auto pins = design.entries("pin");
    const auto reserved = static_cast<std::size_t>(std::ranges::count_if(pins, ownsNode));
    if (reserved >= nodes) {
        mistakes.add(design.blame({"pin", "nodes"}), "the pins leave no node for the other keys",
                     fmt::format("Give at least {} nodes, or pin to shards", reserved + 1));
        return {};
    }
    const std::size_t shared = nodes - reserved;
    const std::size_t firstPinned = shards - pins.size();
    std::vector<NodeId> shardNodes;
    std::size_t dealt = 0;
    std::size_t nextReserved = shared;
    for (std::size_t shard = 0; shard < shards; ++shard) {
        const bool alone = shard >= firstPinned && ownsNode(pins[shard - firstPinned]);
        shardNodes.push_back(hosts[alone ? nextReserved++ : dealt++ % shared]);
    }
    return shardNodes;
}

void checkPinnedNodes(const Fields& design, const std::vector<NodeId>& shardNodes, Mistakes& mistakes)
{
    std::size_t shard = shardNodes.size() - design.entries("pin").size();
    for (const Item& pin : design.entries("pin")) {
        if (ownsNode(pin) && std::ranges::count(shardNodes, shardNodes[shard]) > 1) {
            mistakes.add(design.blame({"shard_nodes", "pin"}),
                         fmt::format("{} is pinned to a node, but its shard, {}, shares node {}", quote(pin.key), shard,
                                     indexOf(shardNodes[shard])),
                         "Give that shard a node of its own, or remove shard_nodes");
        }
        ++shard;
    }
}

std::vector<NodeId> listedShards(const Fields& design, std::size_t shards, std::size_t nodes, Mistakes& mistakes)
{
    const auto entries = design.entries("shard_nodes");
    std::vector<NodeId> shardNodes;
    for (const Item& entry : entries) {
        if (!design.checkEntry("shard_nodes", entry))
            continue;
        const auto node = static_cast<std::size_t>(integerOf(entry));
        if (node < nodes) {
            shardNodes.push_back(idAt<NodeId>(node));
        } else if (nodes > 0) {
            const Item& culprit = design.blame({"shard_nodes", "nodes"});
            mistakes.add(&culprit == design.item("shard_nodes") ? entry : culprit,
                         fmt::format("shard_nodes names node {}, and the last is {}", node, nodes - 1),
                         "Nodes are numbered from 0; use a lower one, or add nodes");
        }
    }
    if (shards > 0 && design.sound("shard_nodes") && entries.size() != shards) {
        mistakes.add(design.blame({"shard_nodes", "shards", "boundaries"}),
                     fmt::format("the shards number {}, and shard_nodes lists {}", shards, entries.size()),
                     "List one node for each shard");
        return {};
    }
    return shardNodes.size() == shards ? shardNodes : std::vector<NodeId>{};
}

/// With pins applied: in the file's order, they have the last shards. Empty if a mistake leaves them unknown.
std::vector<NodeId> readShardNodes(const Fields& design, std::span<const Node> pool, std::optional<RegionId> primaries,
                                   std::size_t usualCount, Mistakes& mistakes)
{
    const std::size_t nodes = pool.size();
    std::size_t shards = countShards(design, usualCount);
    const std::size_t pins = design.entries("pin").size();
    if (shards > 0 && pins >= shards) {
        mistakes.add(design.blame({"pin", "shards", "nodes"}), "the pins leave no shard for the other keys",
                     fmt::format("Give at least {} shards", pins + 1));
        shards = 0;
    }
    if (!design.has("shard_nodes"))
        return shards > 0 && nodes > 0 ? dealShards(design, shards, hostsAmong(pool, primaries), mistakes)
                                       : std::vector<NodeId>{};
    std::vector<NodeId> shardNodes = listedShards(design, shards, nodes, mistakes);
    if (!shardNodes.empty())
        checkPinnedNodes(design, shardNodes, mistakes);
    return shardNodes;
}

/// Nodes besides the common ones. Empty if a mistake leaves either unknown.
std::vector<Node> readFurtherNodes(const Fields& owner, const Design& design, Draft& draft)
{
    const RegionId first = design.nodes.empty() ? RegionId{} : design.nodes.front().region;
    std::vector<Node> nodes = placeNodes(owner, design.replication.primaryRegion.value_or(first), draft);
    if (owner.has("node_type"))
        assignTypes(owner, nodes, draft);
    if (design.shardNodes.empty() ||
        !checkTotal("nodes", design.nodes.size() + nodes.size(), owner.blame({"nodes"}), draft.mistakes))
        return {};
    std::map<RegionId, NodeTypeId> usual;
    for (Node& node : owner.has("node_type") ? std::span<Node>{} : nodes) {
        if (!usual.contains(node.region))
            usual[node.region] = usualType(design, node.region);
        node.type = usual[node.region];
    }
    return nodes;
}

} // namespace

bool isCommon(const Node& node)
{
    return node.role == NodeRole::Data && node.pool == 0;
}

NodeTypeId usualType(const Design& design, RegionId region)
{
    const Node* last = nullptr;
    for (const Node& node : design.nodes) {
        if (isCommon(node) && (last == nullptr || node.region == region || last->region != region))
            last = &node;
    }
    return last != nullptr ? last->type : NodeTypeId{};
}

bool checkTotal(std::string_view key, std::size_t total, const Item& place, Mistakes& mistakes)
{
    const double most = findSetting(Section::Design, key)->maximum();
    if (static_cast<double>(total) > most) {
        mistakes.add(place, fmt::format("comes to {} {}", formatCount(static_cast<double>(total)), key),
                     fmt::format("Give at most {} in all", formatCount(most)));
    }
    return static_cast<double>(total) <= most;
}

void readCommonPool(const Fields& fields, Design& design, Draft& draft)
{
    design.nodes = placeNodes(fields, {}, draft);
    assignTypes(fields, design.nodes, draft);
    const std::size_t usual = engineShards(fields, design.nodes.size(), draft).value_or(design.nodes.size());
    design.shardNodes = readShardNodes(fields, design.nodes, design.replication.primaryRegion, usual, draft.mistakes);
    for (std::size_t shard = 0; shard < design.shardNodes.size(); ++shard)
        design.commonShards.push_back(idAt<ShardId>(shard));
    draft.linksAreComplete = draft.linksAreComplete && fields.sound("nodes");
}

std::vector<ShardId> addPool(const Fields& owner, Design& design, Draft& draft)
{
    const std::vector<Node> nodes = readFurtherNodes(owner, design, draft);
    const std::vector<NodeId> hosts =
        readShardNodes(owner, nodes, design.replication.primaryRegion, nodes.size(), draft.mistakes);
    if (hosts.empty() || !checkTotal("shards", design.shardNodes.size() + hosts.size(),
                                     owner.blame({"shards", "nodes"}), draft.mistakes))
        return {};

    std::vector<ShardId> shards;
    for (const NodeId host : hosts) {
        shards.push_back(idAt<ShardId>(design.shardNodes.size()));
        design.shardNodes.push_back(idAt<NodeId>(design.nodes.size() + indexOf(host)));
    }
    const std::uint32_t pool = design.nodes.back().pool + 1;
    for (const Node& node : nodes)
        design.nodes.push_back({node.region, node.type, NodeRole::Data, pool});
    return shards;
}

void addTier(const Fields& owner, NodeRole role, Design& design, Draft& draft)
{
    if (owner.item("nodes") == nullptr)
        return;
    for (const Node& node : readFurtherNodes(owner, design, draft))
        design.nodes.push_back({node.region, node.type, role});
}

} // namespace shardlab
