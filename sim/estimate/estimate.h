#pragma once

#include "sim/cluster/history.h"
#include "sim/metrics/results.h"

/// The analytic model: rates times routing times demand, and then queueing formulas.
namespace shardlab {

/// What the traffic asks of one shard each second, replication aside. Work is in seconds of one worker.
struct ShardDemand {
    double reads = 0;
    double writes = 0;
    double readWork = 0;
    double writeWork = 0;
    BytesPerSecond written; ///< What a move must catch up with.
    BytesPerSecond growth;  ///< Inserted less deleted.
};

struct ClusterState {
    const Routes* routes = nullptr;
    const ShardMap* map = nullptr;
    std::span<const NodeLife> nodes;
    std::span<const Bytes> shardBytes;
    std::span<const Copy> copies; ///< Those under way.
    Duration at{};
    double months = 0;            ///< Of the scenario's growth, on rows and traffic.
    bool outages = false;         ///< Whether the design's outages at that time count.
    double traffic = 1;           ///< A further factor on all traffic.
    std::span<const NodeId> lost; ///< Nodes that are down, and that clients know to avoid.
};

struct NodeEstimate {
    double utilization = 0; ///< Work sent to it, as a share of what it can do when well. It may pass 1.
    Bytes bytes;
    BytesPerSecond traffic;
    Bytes workingSet;
};

struct ClusterEstimate {
    std::vector<NodeEstimate> nodes;
    bool overloaded = false;
    double overloadedShare = 0; ///< Of the time.
    std::optional<double> mean; ///< Milliseconds; nothing if overloaded.
    PeriodResult felt;
    double cost = 0;               ///< A month, of the nodes that are there at the end of the run.
    std::optional<double> storage; ///< The used share of the fullest node's.
    /// The figure that each of the scenario's goals is about, as GoalResult::actual has it, except that utilization
    /// may pass 1 and that a tenant is taken to fare as all requests do.
    std::vector<std::optional<double>> goals;
};

/// What is asked of a cluster, against what the scenario asks today.
struct Demand {
    double months = 0;  ///< Of the scenario's growth, on rows and traffic.
    double traffic = 1; ///< A further factor on all traffic.
    friend auto operator<=>(const Demand&, const Demand&) = default;
};

[[nodiscard]] ClusterEstimate estimate(const ClusterState& state);

/// The average over the measured time, through events, outages and moves. Bytes are those of its last stretch.
[[nodiscard]] ClusterEstimate estimateRun(const History& history);

/// The cluster after all its moves, under the traffic of the run's end, both grown. Nothing if there is no `growth`.
[[nodiscard]] std::optional<HorizonResult> estimateHorizon(const History& history);

class Flows;

/// Answers as estimateRun does under one demand after another, with the routing matrices worked out once. It refers to
/// the history, and may be shared among threads.
class RunEstimator {
public:
    explicit RunEstimator(const History& history);

    /// Nodes that are `lost` are down throughout, in place of the design's outages.
    [[nodiscard]] ClusterEstimate under(Demand demand, std::span<const NodeId> lost = {}) const;

    /// Is given each of the steady states that `under` averages, with its share of the measured time.
    using Visitor = std::function<void(const Flows&, const ClusterState&, double)>;
    void forEachStretch(Demand demand, std::span<const NodeId> lost, const Visitor& visit) const;

private:
    struct Stretch {
        Duration middle{};
        double share = 0;
        std::shared_ptr<const Flows> flows;
    };

    const History& m_history;
    std::vector<Stretch> m_stretches;
};

/// Keeps the routing matrix, which is most of the work, so that further questions about the same routes are cheap.
/// It refers to the routes, and may be shared among threads.
class Estimator {
public:
    explicit Estimator(const Routes& routes);

    /// By shard, under the traffic of a moment of the run. Past the run's end, it stays as it was at the end.
    [[nodiscard]] std::vector<ShardDemand> demand(Duration at) const;
    /// The state's routes must be its own.
    [[nodiscard]] ClusterEstimate estimate(const ClusterState& state) const;

private:
    std::shared_ptr<const Flows> m_flows;
};

} // namespace shardlab
