#pragma once

#include "sim/cluster/simulate.h"
#include "sim/plan/memo.h"
#include "sim/plan/reading.h"
#include "sim/rebalance/plan.h"

namespace shardlab {

/// Unwinds a plan whose stop token has been set.
struct PlanStopped {};

/// What a design must do without, all through the run and in place of the scenario's outages: whichever node, or
/// region, it would miss most.
enum class Loss : std::uint8_t { None, Node, Region };

/// What a run found.
struct Trial : Reading {
    std::string summary;
    std::vector<Finding> findings;
    std::vector<OpenLimit> unchecked;
};

/// The scenario under a demand, with this design as its last. Grown rows are stood in for by nodes with that much
/// less storage and memory, so that the same keys stay hot and stay where they are.
[[nodiscard]] Scenario scenarioUnder(const Scenario& scenario, const Design& design, Demand demand);

/// The goal for the used share of a resource, or else 1.
[[nodiscard]] double ceilingOf(const Scenario& scenario, Resource resource);

/// One design at one size, to be tried under several demands. Each answer is worked out once, and it may be shared
/// among threads. It refers to the workload. Its functions throw PlanStopped.
class Specimen {
public:
    Specimen(const Workload& workload, Design design, const RunControl& control);

    [[nodiscard]] const Scenario& scenario() const { return m_workload.scenario(); }
    [[nodiscard]] const Design& design() const { return m_design; }
    [[nodiscard]] std::span<const NodeLife> nodes() const { return m_plan.history.nodes; }

    [[nodiscard]] const ClusterEstimate& cluster(Demand demand, const RunControl& control) const;
    [[nodiscard]] Reading estimate(Demand demand, Loss loss, const RunControl& control) const;
    /// Simulates it, unless that would take too many requests; its basis says which.
    [[nodiscard]] const Trial& simulate(Demand demand, Loss loss, const RunControl& control) const;
    /// The same, unless the estimate rules it out: by a load or by bytes that pass their limit `margin` times.
    [[nodiscard]] Reading confirm(Demand demand, Loss loss, const RunControl& control, double margin = 1) const;

private:
    struct WorstLoss {
        std::vector<NodeId> nodes;
        Reading reading;
    };

    [[nodiscard]] std::vector<std::vector<NodeId>> possibleLosses(Demand demand, Loss loss,
                                                                  const RunControl& control) const;
    [[nodiscard]] const WorstLoss& worstLoss(Demand demand, Loss loss, const RunControl& control) const;
    /// Nothing if it would take too many requests.
    [[nodiscard]] std::optional<DesignResult> run(Demand demand, Loss loss, const RunControl& control) const;

    const Workload& m_workload;
    Design m_design;
    RebalancePlan m_plan;
    RunEstimator m_estimator;
    mutable Memo<Demand, ClusterEstimate> m_clusters;
    mutable Memo<std::pair<Demand, Loss>, WorstLoss> m_losses;
    mutable Memo<std::pair<Demand, Loss>, Trial> m_trials;
};

} // namespace shardlab
