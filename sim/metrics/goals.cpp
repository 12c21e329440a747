#include "sim/metrics/goals.h"

#include "models/scenario/metric.h"
#include "sim/metrics/request_summary.h"

namespace shardlab {
namespace {

RequestGroup subjectOf(const Goal& goal, const RequestTally& tally)
{
    switch (goal.scope) {
    case Scope::Query: return tally.of(idAt<QueryId>(goal.subject));
    case Scope::Clients: return tally.of(idAt<ClientId>(goal.subject));
    case Scope::Tenant: return tally.of(idAt<TenantId>(goal.subject));
    case Scope::Overall: break;
    }
    return tally.overall();
}

/// Whether an overloaded node is still saturated in the last twentieth of the run, so that a longer run would be worse.
bool neverRecovers(const DesignResult& result)
{
    const Series& utilization = result.timeline.nodes.utilization;
    for (std::size_t node = 0; node < result.nodes.size(); ++node) {
        const std::size_t steps = utilization.steps / 20;
        double busy = 0;
        for (std::size_t step = utilization.steps - steps; step < utilization.steps; ++step)
            busy += utilization.at(node, step);
        if (result.nodes[node].overloaded && busy > 0.95 * static_cast<double>(steps))
            return true;
    }
    return false;
}

} // namespace

std::string labelOf(const Goal& goal, const Scenario& scenario)
{
    std::string label{infoOf(goal.metric).label};
    switch (goal.scope) {
    case Scope::Query: return label + " of " + scenario.queries[goal.subject].name;
    case Scope::Clients: return label + " of " + scenario.clients[goal.subject].name;
    case Scope::Tenant: return label + " of tenant " + scenario.tenants[goal.subject].name;
    case Scope::Overall: break;
    }
    return label;
}

void judgeGoals(const Scenario& scenario, const Tally& tally, DesignResult& result)
{
    const bool unbounded = neverRecovers(result);
    for (const Goal& goal : scenario.goals) {
        const MetricInfo& info = infoOf(goal.metric);
        const RequestGroup group = subjectOf(goal, tally.requests);
        GoalResult judged{goal, labelOf(goal, scenario)};
        if (goal.metric > Metric::Errors) {
            if (const auto& figure = result[goal.metric])
                judged.actual = figure->value;
        } else if (info.unit != MetricUnit::Milliseconds || goal.scope != Scope::Overall || !unbounded) {
            judged.actual = strictFigure(group, goal.metric);
        }
        // A goal that no request put to the test is not known to be met.
        judged.met = judged.actual && *judged.actual <= goal.limit;
        result.goalsMet = result.goalsMet && judged.met;
        result.goals.push_back(std::move(judged));
    }
}

} // namespace shardlab
