#include "sim/cluster/topology.h"

namespace shardlab {
namespace {

/// One of the nodes with the lowest score, each as likely.
template <class Score>
NodeId chooseBest(std::span<const NodeId> nodes, Dice& dice, Score score)
{
    Duration best = Duration::max();
    std::int64_t ties = 0;
    for (const NodeId node : nodes) {
        const Duration own = score(node);
        ties = own < best ? 1 : ties + (own == best ? 1 : 0);
        best = std::min(best, own);
    }
    std::int64_t skipped = ties > 1 ? dice.below(ties) : 0;
    return *std::ranges::find_if(nodes, [&](NodeId node) { return score(node) == best && skipped-- == 0; });
}

template <class Id, class Distance>
std::vector<Id> nearestOf(std::span<const Id> all, Distance distance)
{
    const Duration least = distance(std::ranges::min(all, {}, distance));
    std::vector<Id> nearest;
    std::ranges::copy_if(all, std::back_inserter(nearest), [&](Id id) { return distance(id) == least; });
    return nearest;
}

} // namespace

Topology::Topology(const Scenario& scenario, const History& history, const Holdings& holdings)
    : m_holdings(holdings),
      m_read(history.firstRoutes().layout().design().replication.read),
      m_regions(scenario.network.regions.size()),
      m_jitter(scenario.network.jitter),
      m_down(history.nodes.size())
{
    for (const Duration roundTrip : scenario.network.roundTrips)
        m_delays.push_back(roundTrip / 2);
    for (const NodeLife& life : history.nodes) {
        if (life.node.role != NodeRole::Data)
            m_tiers[life.node.role].push_back(idAt<NodeId>(m_sites.size()));
        m_sites.push_back({life.node.region});
    }
    const std::vector<Outage>& outages = history.firstRoutes().layout().design().outages;
    for (std::size_t index = 0; index < std::min(outages.size(), measuredOutages); ++index) {
        for (const NodeId node : outages[index].nodes)
            m_sites[indexOf(node)].outages |= 1U << index;
    }
}

void Topology::notice(const Outage& outage, bool down)
{
    for (const NodeId node : outage.nodes)
        m_down[indexOf(node)] += down ? 1 : -1;
    forgetNearShards();
    m_nearTierNodes.clear();
}

NodeId Topology::leaderOf(ShardId shard) const
{
    const std::span copies = m_holdings.map().copiesOf(shard);
    const auto leader = std::ranges::find_if(copies, [this](NodeId node) { return !knownDown(node); });
    return leader == copies.end() ? copies.front() : *leader;
}

NodeId Topology::readerOf(ShardId shard, RegionId from, Dice& dice) const
{
    if (m_read == ReadPolicy::Primary)
        return leaderOf(shard);
    return chooseBest(m_holdings.map().copiesOf(shard), dice, [&](NodeId node) {
        return m_read == ReadPolicy::Nearest || knownDown(node) ? remoteness(node, from) : Duration{};
    });
}

NodeId Topology::secondChoice(ShardId shard, NodeId tried, RegionId from, Dice& dice) const
{
    return chooseBest(m_holdings.map().copiesOf(shard), dice,
                      [&](NodeId node) { return node == tried ? never - Duration{1} : remoteness(node, from); });
}

NodeId Topology::tierNode(NodeRole role, RegionId from, Dice& dice)
{
    std::vector<NodeId>& nearest = m_nearTierNodes[{role, from}];
    if (nearest.empty())
        nearest = nearestOf<NodeId>(m_tiers.at(role), [&](NodeId node) { return remoteness(node, from); });
    return nearest[nearest.size() > 1 ? dice.below(std::ssize(nearest)) : 0];
}

ShardId Topology::nearShard(std::span<const ShardId> shards, RegionId from, Dice& dice)
{
    std::vector<ShardId>& nearest = m_nearShards[{shards.data(), from}];
    if (nearest.empty())
        nearest = nearestOf(shards, [&](ShardId shard) { return remoteness(leaderOf(shard), from); });
    return nearest[dice.below(std::ssize(nearest))];
}

} // namespace shardlab
