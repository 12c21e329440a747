#pragma once

#include "sim/estimate/estimate.h"
#include "sim/estimate/flows.h"
#include "sim/estimate/queue.h"

namespace shardlab {

/// A leg's footprint with an entry for each node.
struct NodeFootprint {
    std::vector<double> visits;
    std::vector<double> scan;
    std::vector<double> scanSquares;
    double width = 0;
};

struct NodeLoad {
    QueueLoad workers;
    QueueLoad link;
    double traffic = 0; ///< Bytes a second.
};

/// What holds for a node whatever the traffic is.
struct NodeCondition {
    double bytes = 0;
    double workingSet = 0;
    double diskChance = 0; ///< That an operation does not find its rows in memory.
    double slowdown = 1;
    bool down = false;
    bool avoided = false; ///< It is down, and clients know.
};

/// The chance that a request takes a leg.
[[nodiscard]] inline double chanceOf(const FlowLeg& leg, double cacheHit)
{
    return leg.chance * (leg.cached ? 1 - cacheHit : 1);
}

/// What flows at these rates, in requests a second, ask of each shard.
[[nodiscard]] std::vector<ShardDemand> shardDemand(const Flows& flows, std::span<const double> rates, double cacheHit);

/// The routing matrix carried through a shard map to the nodes. It refers to both of its arguments.
class NodeLoads {
public:
    NodeLoads(const Flows& flows, const ClusterState& state);

    [[nodiscard]] const Flows& flows() const { return m_flows; }
    [[nodiscard]] const ClusterState& state() const { return m_state; }
    [[nodiscard]] const NodeType& typeOf(std::size_t node) const;
    [[nodiscard]] std::span<const NodeCondition> conditions() const { return m_conditions; }
    [[nodiscard]] double cacheHit() const { return m_cacheHit; }
    /// The nodes that a leg is sent to, replicas aside. Nothing if it goes to none.
    [[nodiscard]] const NodeFootprint* targetsOf(const FlowLeg& leg) const;
    /// Under flows at these rates, and the copies.
    [[nodiscard]] std::vector<NodeLoad> under(std::span<const double> rates) const;

private:
    struct Reach {
        const NodeFootprint* first = nullptr;
        const NodeFootprint* replicas = nullptr;
    };
    class Projector;

    void assessNodes();

    const Flows& m_flows;
    const ClusterState& m_state;
    double m_cacheHit;
    std::vector<NodeCondition> m_conditions;
    std::deque<NodeFootprint> m_footprints;
    std::map<const FlowLeg*, Reach> m_reaches;
};

/// From when requests go round the nodes of an outage; at least `never` if they do not.
[[nodiscard]] Duration noticedAt(const Outage& outage, const Design& design);

/// The service time of a leg's operations, scans aside.
[[nodiscard]] ServiceTime serviceOf(const FlowLeg& leg);

} // namespace shardlab
