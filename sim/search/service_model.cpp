#include "sim/search/service_model.h"

#include "sim/estimate/equilibrium.h"

namespace shardlab {
namespace {

/// Without what the scenario says of traffic over time, which the measurements replace.
Scenario steadyWithFactors(Scenario scenario, std::span<const QueryId> queries, std::span<const double> factors)
{
    scenario.events.clear();
    for (Clients& clients : scenario.clients)
        clients.cycle.reset();
    for (std::size_t index = 0; index < queries.size(); ++index) {
        const auto scale = [&](Duration& time) { time = std::chrono::ceil<Duration>(time * factors[index]); };
        for (Statement& step : scenario.queries[indexOf(queries[index])].steps) {
            scale(step.service.mean);
            scale(step.scan);
            for (Join& join : step.joins)
                scale(join.service);
        }
    }
    return scenario;
}

ClusterState firstState(const History& history)
{
    const Cutover& start = history.cutovers.front();
    return {start.routes.get(), &start.map, history.nodes, start.bytes};
}

} // namespace

ServiceModel::ServiceModel(const Scenario& scenario, std::size_t design, std::span<const QueryId> queries,
                           std::span<const double> factors)
    : m_scenario(steadyWithFactors(scenario, queries, factors)),
      m_workload(m_scenario),
      m_history(History::steady(m_workload, m_scenario.designs[design])),
      m_flows(m_history.firstRoutes()),
      m_state(firstState(m_history)),
      m_cluster(m_flows, m_state)
{
    const std::vector<double> offered = offeredRates(m_flows, {});
    std::vector<double> totals(queries.size() + 1);
    for (std::size_t flow = 0; flow < offered.size(); ++flow) {
        const auto query =
            static_cast<std::size_t>(std::ranges::find(queries, m_flows.all()[flow].stream->query) - queries.begin());
        m_shares.emplace_back(query, offered[flow]);
        totals[query] += offered[flow];
    }
    for (auto& [query, share] : m_shares)
        share /= totals[query];
}

std::vector<double> ServiceModel::flowRates(std::span<const double> rates) const
{
    std::vector<double> flows;
    flows.reserve(m_shares.size());
    for (const auto& [query, share] : m_shares)
        flows.push_back(query < rates.size() ? share * rates[query] : 0);
    return flows;
}

ServiceModel::Load ServiceModel::loadUnder(std::span<const double> rates) const
{
    const std::vector<NodeLoad> loads = m_cluster.under(flowRates(rates));
    const std::vector<Node>& nodes = m_flows.routes().layout().design().nodes;
    Load load;
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        const double busy = loads[node].workers.work / m_cluster.typeOf(node).workers;
        load.mean += nodes[node].role == NodeRole::Data ? busy : 0;
        load.peak = std::max({load.peak, busy, loads[node].link.work});
    }
    load.mean /= static_cast<double>(std::ranges::count(nodes, NodeRole::Data, &Node::role));
    return load;
}

std::vector<double> ServiceModel::latenciesUnder(std::span<const double> rates) const
{
    const std::vector<double> flows = flowRates(rates);
    const std::vector<Fate> fates = attemptOutcomes(m_cluster, m_cluster.under(flows), flows);
    std::vector<double> latencies(rates.size());
    for (std::size_t flow = 0; flow < fates.size(); ++flow) {
        if (const auto& [query, share] = m_shares[flow]; query < rates.size())
            latencies[query] += 1e3 * share * fates[flow].delay.mean();
    }
    return latencies;
}

} // namespace shardlab
