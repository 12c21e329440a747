#pragma once

#include "sim/cluster/history.h"
#include "sim/cluster/jitter.h"
#include "sim/metrics/holdings.h"

namespace shardlab {

/// How many of a design's outages get their requests measured apart.
inline constexpr std::size_t measuredOutages = 29;

/// What senders know at each moment: how far each node is, which node serves a shard, and which are known to be down.
class Topology {
public:
    Topology(const Scenario& scenario, const History& history, const Holdings& holdings);

    [[nodiscard]] RegionId regionOf(NodeId node) const { return m_sites[indexOf(node)].region; }
    /// A bit for each measured outage that concerns the node.
    [[nodiscard]] std::uint32_t outagesOf(NodeId node) const { return m_sites[indexOf(node)].outages; }

    [[nodiscard]] Duration meanDelay(RegionId from, RegionId to) const
    {
        return m_delays[indexOf(from) * m_regions + indexOf(to)];
    }
    /// One way, this time.
    [[nodiscard]] Duration delay(RegionId from, RegionId to, Dice& dice) const
    {
        return m_jitter.vary(meanDelay(from, to), dice);
    }

    [[nodiscard]] bool knownDown(NodeId node) const { return m_down[indexOf(node)] > 0; }
    /// Outages may overlap, so each is noticed and forgotten by itself.
    void notice(const Outage& outage, bool down);
    void forgetNearShards() { m_nearShards.clear(); }

    /// The first copy that is not known to be down.
    [[nodiscard]] NodeId leaderOf(ShardId shard) const;
    [[nodiscard]] NodeId readerOf(ShardId shard, RegionId from, Dice& dice) const;
    /// Another copy than `tried`, if there is one.
    [[nodiscard]] NodeId secondChoice(ShardId shard, NodeId tried, RegionId from, Dice& dice) const;
    [[nodiscard]] NodeId tierNode(NodeRole role, RegionId from, Dice& dice);
    /// One of the nearest of these shards.
    [[nodiscard]] ShardId nearShard(std::span<const ShardId> shards, RegionId from, Dice& dice);

private:
    struct Site {
        RegionId region{};
        std::uint32_t outages = 0;
    };

    /// Lower is better: a node that is up, and then a near one.
    [[nodiscard]] Duration remoteness(NodeId node, RegionId from) const
    {
        return knownDown(node) ? never : meanDelay(from, regionOf(node));
    }

    const Holdings& m_holdings;
    ReadPolicy m_read;
    std::size_t m_regions;
    std::vector<Duration> m_delays;
    Jitter m_jitter;
    std::vector<Site> m_sites;
    std::vector<int> m_down;
    std::map<NodeRole, std::vector<NodeId>> m_tiers;
    std::map<std::pair<NodeRole, RegionId>, std::vector<NodeId>> m_nearTierNodes;
    std::map<std::pair<const ShardId*, RegionId>, std::vector<ShardId>> m_nearShards;
};

} // namespace shardlab
