#include "sim/study/evidence.h"

namespace shardlab {

Evidence::Evidence(const History& ownHistory, const DesignResult& ownResult)
    : history(ownHistory),
      result(ownResult),
      routes(*history.cutoverAt(result.timeline.end).routes),
      scenario(routes.layout().workload().scenario()),
      design(history.firstRoutes().layout().design()),
      remedies(history.firstRoutes().layout())
{
    for (std::size_t node = 0; node < result.nodes.size(); ++node) {
        if (!history.nodes[node].holdsCommonShardsAt(result.timeline.end))
            continue;
        const bool first = nodes++ == 0;
        busiest = first || result.nodes[node].offeredLoad > result.nodes[busiest].offeredLoad ? node : busiest;
        fullest = first || result.nodes[node].bytes > result.nodes[fullest].bytes ? node : fullest;
    }
}

bool Evidence::unevenLoad() const
{
    const double each = static_cast<double>(result.overall.requests.offered) * result.overall.operationsPerRequest /
                        static_cast<double>(result.nodes.size());
    // Standbys are meant to do less than primaries.
    const auto hosts = static_cast<double>(std::ranges::count_if(history.nodes, [&](const NodeLife& life) {
        return life.holdsCommonShardsAt(result.timeline.end) &&
               design.replication.primaryRegion.value_or(life.node.region) == life.node.region;
    }));
    const double allowed = static_cast<double>(nodes) / std::max(hosts, 1.0);
    return routes.layout().design().commonShards.size() > 1 &&
           result.loadImbalance / allowed > notableImbalance + 8 / std::sqrt(each) + 12 / each;
}

bool Evidence::unevenData() const
{
    return result.dataImbalance >= notableImbalance && result.rebalance.finished;
}

double Evidence::shareOfRequests(const GroupResult& group) const
{
    return static_cast<double>(group.requests.offered) / static_cast<double>(result.overall.requests.offered);
}

bool Evidence::misses(Metric metric) const
{
    return std::ranges::any_of(result.goals,
                               [&](const GoalResult& goal) { return !goal.met && goal.goal.metric == metric; });
}

Severity Evidence::loadSeverity() const
{
    using enum Metric;
    const bool missed = std::ranges::any_of(std::array{Mean, P50, P95, P99, P999, Utilization},
                                            [&](Metric metric) { return misses(metric); });
    const RequestCounts& requests = result.overall.requests;
    return result.overloaded || missed || requests.throttled * 100 > requests.offered ? Severity::Critical
                                                                                      : Severity::Warning;
}

Severity Evidence::dataSeverity() const
{
    return misses(Metric::Storage) || result.nodes[fullest].storageUsed > 1 ? Severity::Critical : Severity::Warning;
}

} // namespace shardlab
