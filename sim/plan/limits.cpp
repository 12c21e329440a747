#include "sim/plan/limits.h"

#include "sim/metrics/goals.h"
#include "sim/plan/edge.h"
#include "sim/study/heir.h"

namespace shardlab {
namespace {

constexpr std::array resources{Resource::Compute, Resource::Storage, Resource::Memory, Resource::Bandwidth};

std::optional<double> shareUsed(const NodeEstimate& node, const NodeType& type, Resource resource)
{
    const auto shareOf = [](auto amount, auto limit) {
        return limit ? std::optional{amount.count / limit->count} : std::nullopt;
    };
    switch (resource) {
    case Resource::Compute: return node.utilization;
    case Resource::Storage: return shareOf(node.bytes, type.storage);
    case Resource::Memory: return shareOf(node.workingSet, type.memory);
    case Resource::Bandwidth: break;
    }
    return shareOf(node.traffic, type.bandwidth);
}

/// Nothing if no node has a limit on it.
std::optional<ResourceLimit> nearestToLimit(const Specimen& specimen, Resource resource, Demand demand,
                                            const RunControl& control)
{
    const ClusterEstimate& cluster = specimen.cluster(demand, control);
    std::optional<ResourceLimit> nearest;
    for (std::size_t node = 0; node < cluster.nodes.size(); ++node) {
        const NodeType& type = specimen.scenario().nodeTypes[indexOf(specimen.nodes()[node].node.type)];
        const std::optional<double> used = shareUsed(cluster.nodes[node], type, resource);
        if (used && (!nearest || *used > nearest->used * (1 + 1e-9))) // Among equals the first, whatever the rounding.
            nearest = {resource, idAt<NodeId>(node), *used};
    }
    return nearest;
}

} // namespace

std::optional<double> firstFailingMonth(const Scenario& scenario, double from,
                                        const std::function<bool(Demand)>& passes)
{
    const auto passesAt = [&](std::int64_t tenths) { return passes({static_cast<double>(tenths) / 10}); };
    const std::int64_t first = std::lround(from * 10);
    const std::int64_t last = std::lround(scenario.growth.value_or(Growth{}).months * 10);
    if (!passesAt(first))
        return from;
    if (passesAt(last))
        return std::nullopt;
    return static_cast<double>(1 + lastPassing(first, last, (first + last) / 2, passesAt)) / 10;
}

std::vector<ResourceLimit> findLimits(const Specimen& specimen, const RunControl& control)
{
    std::vector<ResourceLimit> limits;
    for (const Resource resource : resources) {
        std::optional<ResourceLimit> limit = nearestToLimit(specimen, resource, {}, control);
        if (!limit)
            continue;
        limit->ceiling = ceilingOf(specimen.scenario(), resource);
        if (specimen.scenario().growth) {
            limit->month = firstFailingMonth(specimen.scenario(), 0, [&](Demand demand) {
                return nearestToLimit(specimen, resource, demand, control)->used <= limit->ceiling;
            });
        }
        limits.push_back(*limit);
    }
    std::ranges::stable_sort(limits, {}, [](const ResourceLimit& limit) {
        return std::pair{limit.month.value_or(std::numeric_limits<double>::max()),
                         -limit.used / std::max(limit.ceiling, 1e-9)};
    });
    return limits;
}

std::vector<GoalLimit> findGoalLimits(const Specimen& specimen, const RunControl& control)
{
    const Scenario& scenario = specimen.scenario();
    std::vector<GoalLimit> limits;
    for (std::size_t index = 0; index < scenario.goals.size(); ++index) {
        const Goal& goal = scenario.goals[index];
        const auto met = [&](Demand demand) {
            const ClusterEstimate& cluster = specimen.cluster(demand, control);
            return !cluster.overloaded && cluster.goals[index] && *cluster.goals[index] <= goal.limit + 1e-7;
        };
        if (goal.metric <= Metric::Errors)
            limits.push_back({labelOf(goal, scenario), firstFailingMonth(scenario, 0, met)});
    }
    return limits;
}

MonthPoint monthOf(const Specimen& specimen, double month, const RunControl& control)
{
    MonthPoint point{month, countCommonNodes(specimen.design()), specimen.cluster({month}, control).cost};
    for (const Resource resource : resources) {
        if (const std::optional<ResourceLimit> limit = nearestToLimit(specimen, resource, {month}, control))
            point.used.at(indexOf(resource)) = limit->used;
    }
    return point;
}

} // namespace shardlab
