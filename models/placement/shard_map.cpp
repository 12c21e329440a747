#include "models/placement/shard_map.h"

#include "models/core/check.h"

#include <algorithm>
#include <map>
#include <set>

namespace shardlab {
namespace {

/// Which of a node's primaries a shard is, and which of its region's nodes that is.
struct Turn {
    std::size_t round = 0;
    std::size_t seat = 0;
};

/// The data nodes of one pool, by region. Each region hands out the one with the fewest copies.
class Pool {
public:
    /// In the order of their numbers. Returns its seat.
    std::size_t add(NodeId id, const Node& node, std::size_t primaries)
    {
        Region& region = m_regions[node.region];
        region.holders.emplace(primaries, id);
        region.seats.push_back(id);
        return region.seats.size() - 1;
    }

    /// A node that is not yet among `taken`, in the first region by `rank` that has one.
    template <class Rank>
    std::optional<NodeId> take(std::span<const NodeId> taken, Turn turn, Rank rank)
    {
        Holders* best = nullptr;
        Holders::iterator chosen;
        int bestRank = 0;
        for (auto& [id, region] : m_regions) {
            const auto free = region.emptiest(taken, turn);
            if (free != region.holders.end() &&
                (best == nullptr || std::pair{rank(id), free->first} < std::pair{bestRank, chosen->first})) {
                best = &region.holders;
                chosen = free;
                bestRank = rank(id);
            }
        }
        if (best == nullptr)
            return std::nullopt;
        const auto [copies, node] = *chosen;
        best->erase(chosen);
        best->emplace(copies + 1, node);
        return node;
    }

private:
    using Holders = std::set<std::pair<std::size_t, NodeId>>;

    struct Region {
        Holders holders;
        std::vector<NodeId> seats;

        /// Among equals, each of a node's shards looks one seat further along. Then no node is left over for its own
        /// shard, and the work of one that fails falls on many.
        Holders::iterator emptiest(std::span<const NodeId> taken, Turn turn)
        {
            const auto isFree = [&](const auto& holder) { return std::ranges::count(taken, holder.second) == 0; };
            const auto first = std::ranges::find_if(holders, isFree);
            if (first == holders.end())
                return first;
            const std::size_t step = 1 + turn.round % std::max<std::size_t>(seats.size() - 1, 1);
            const NodeId wanted = seats[(turn.seat + step) % seats.size()];
            const auto next = std::find_if(holders.lower_bound({first->first, wanted}), holders.end(), isFree);
            return next != holders.end() && next->first == first->first ? next : first;
        }
    };

    std::map<RegionId, Region> m_regions;
};

} // namespace

ShardMap::ShardMap(const Design& design) : m_stride(design.replication.copies)
{
    std::map<std::uint32_t, Pool> pools;
    std::vector<std::size_t> primaries(design.nodes.size());
    for (const NodeId node : design.shardNodes)
        ++primaries[indexOf(node)];
    std::vector<Turn> turns(design.nodes.size());
    for (std::size_t index = 0; m_stride > 1 && index < design.nodes.size(); ++index) {
        if (design.nodes[index].role == NodeRole::Data)
            turns[index].seat =
                pools[design.nodes[index].pool].add(idAt<NodeId>(index), design.nodes[index], primaries[index]);
    }
    const std::vector<RegionId>& allowed = design.replication.regions;
    std::vector<NodeId> copies;
    for (std::size_t shard = 0; shard < design.shardNodes.size(); ++shard) {
        copies.assign(1, design.shardNodes[shard]);
        const Node& primary = design.nodes[indexOf(copies.front())];
        const auto rank = [&](RegionId region) {
            const bool zoned = allowed.empty() && design.strategy == StrategyKind::Geo;
            const bool welcome =
                zoned ? region == primary.region : allowed.empty() || std::ranges::count(allowed, region) > 0;
            const auto there =
                std::ranges::count(copies, region, [&](NodeId node) { return design.nodes[indexOf(node)].region; });
            return static_cast<int>(there) + (welcome ? 0 : 100);
        };
        while (copies.size() < m_stride) {
            const auto next = pools[primary.pool].take(copies, turns[indexOf(copies.front())], rank);
            if (!next)
                break;
            copies.push_back(*next);
        }
        ++turns[indexOf(copies.front())].round;
        assign(idAt<ShardId>(shard), copies);
    }
}

void ShardMap::assign(ShardId shard, std::span<const NodeId> nodes)
{
    SIM_CHECK(!nodes.empty() && nodes.size() <= m_stride);
    if (indexOf(shard) >= size()) {
        m_counts.resize(indexOf(shard) + 1, 1);
        m_nodes.resize(size() * m_stride);
    }
    std::ranges::copy(nodes, &m_nodes[indexOf(shard) * m_stride]);
    m_counts[indexOf(shard)] = static_cast<std::uint8_t>(nodes.size());
}

void ShardMap::move(ShardId shard, NodeId from, NodeId to)
{
    const std::span nodes{&m_nodes[indexOf(shard) * m_stride], m_counts[indexOf(shard)]};
    const auto moved = std::ranges::find(nodes, from);
    SIM_CHECK(moved != nodes.end());
    std::ranges::replace(nodes, to, from);
    *moved = to;
}

} // namespace shardlab
