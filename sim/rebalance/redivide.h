#pragma once

#include "sim/rebalance/live_cluster.h"

/// Changes that send keys to other shards. Each copies what it must and cuts over, or says why it does not.
namespace shardlab {

/// For a design with a shard for each node.
class ShardPerNode {
public:
    explicit ShardPerNode(LiveCluster& cluster) : m_cluster(cluster) { pairUp(); }

    /// Takes each common shard to belong to the node of its primary or, if that has one, to a node without.
    void pairUp();
    /// Adds or retires the shards of the request's nodes, and lets each strategy divide its keys again.
    void resize(const Reshape& request);

    /// Whether the balancer moves parts of shards by their weight, as MongoDB's does.
    [[nodiscard]] bool movesChunks() const;
    /// One of its looks.
    void evenChunks();

private:
    LiveCluster& m_cluster;
    std::map<NodeId, ShardId> m_shards;
    /// Looks that find nothing to move are costly, so they become ever rarer.
    std::size_t m_failedLooks = 0;
    std::size_t m_looksToSkip = 0;
};

/// The copies as a design would start with them, on the nodes that are there and are staying.
[[nodiscard]] ShardMap freshMap(const LiveCluster& cluster, Design design);

void reshard(LiveCluster& cluster, const Reshape& request);

} // namespace shardlab
