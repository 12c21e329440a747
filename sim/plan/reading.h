#pragma once

#include "sim/estimate/estimate.h"
#include "sim/plan/capacity.h"

namespace shardlab {

/// How a design fares under one demand, by either model.
struct Reading {
    Basis basis = Basis::Estimated;
    bool overloaded = false;
    std::optional<double> p50; ///< Nothing if it is overloaded.
    std::optional<double> p99;
    double utilization = 0; ///< The busiest node's offered load.
    double cost = 0;
    /// The largest of its figures as a share of its limit, cost aside: it copes up to 1. It ranks those that do not.
    double strain = 0;
    std::string shortfall;  ///< The worst that it misses, cost aside: "p99 is 21.3 ms, over its goal of 20 ms".
    std::string overBudget; ///< The same for the goal on cost, which is the one that more nodes make worse.

    [[nodiscard]] bool copes() const { return shortfall.empty(); }
    [[nodiscard]] bool holds() const { return copes() && overBudget.empty(); }
    [[nodiscard]] const std::string& complaint() const { return copes() ? overBudget : shortfall; }
};

/// With `nodesLost`, requests must not fail for want of those nodes, whatever the goals allow.
[[nodiscard]] Reading readingOf(const Scenario& scenario, const ClusterEstimate& estimate, bool nodesLost);
[[nodiscard]] Reading readingOf(const Scenario& scenario, const DesignResult& result, bool nodesLost);

} // namespace shardlab
