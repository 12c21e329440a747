#pragma once

#include "sim/estimate/node_loads.h"

namespace shardlab {

/// The estimate of one design as it starts, with some queries' work multiplied, under any rates of those queries.
class ServiceModel {
public:
    /// There is a factor for each query. Some client group must send each of them.
    ServiceModel(const Scenario& scenario, std::size_t design, std::span<const QueryId> queries,
                 std::span<const double> factors);

    struct Load {
        double mean = 0; ///< The utilization of the data nodes.
        double peak = 0; ///< That of the busiest node or link.
    };
    [[nodiscard]] Load loadUnder(std::span<const double> rates) const;
    /// The mean of each query, in milliseconds. No node may be overloaded.
    [[nodiscard]] std::vector<double> latenciesUnder(std::span<const double> rates) const;

private:
    [[nodiscard]] std::vector<double> flowRates(std::span<const double> rates) const;

    Scenario m_scenario;
    Workload m_workload;
    History m_history;
    Flows m_flows;
    ClusterState m_state;
    NodeLoads m_cluster;
    /// For each flow, which of the queries it is of, and its share of that one's requests.
    std::vector<std::pair<std::size_t, double>> m_shares;
};

} // namespace shardlab
