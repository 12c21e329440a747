#include "ui/text/capacity_text.h"
#include "ui/text/json_parts.h"

namespace shardlab::text {
namespace {

const char* basisName(Basis basis)
{
    return basis == Basis::Simulated ? "simulated" : "estimated";
}

Json sizingJson(const Sizing& sizing)
{
    return {{"nodes", sizing.nodes ? Json(*sizing.nodes) : Json()},
            {"cost", sizing.nodes ? Json(sizing.cost) : Json()},
            {"settings", settingsJson(sizing.settings)},
            {"basis", basisName(sizing.basis)},
            {"given", textOrNull(sizing.proviso)},
            {"obstacle", textOrNull(sizing.obstacle)}};
}

Json pointJson(const LoadPoint& point)
{
    return {{"factor", point.factor},           {"p50_ms", orNull(point.p50)}, {"p99_ms", orNull(point.p99)},
            {"utilization", point.utilization}, {"holds", point.holds},        {"basis", basisName(point.basis)}};
}

Json limitJson(const ResourceLimit& limit)
{
    return {{"resource", nameOf(limit.resource)},
            {"node", indexOf(limit.node)},
            {"used", limit.used},
            {"ceiling", limit.ceiling},
            {"month", orNull(limit.month)}};
}

Json expansionJson(const Expansion& expansion)
{
    return {{"due_month", expansion.due},
            {"start_month", expansion.start},
            {"from", expansion.from},
            {"to", expansion.to},
            {"reason", expansion.reason},
            {"bytes_moved", wholeBytes(expansion.bytesMoved.count)},
            {"share_moved", expansion.shareMoved},
            {"seconds", orNull(expansion.seconds)},
            {"cost", expansion.cost},
            {"basis", basisName(expansion.basis)}};
}

Json monthJson(const MonthPoint& point)
{
    Json json{{"month", point.month}, {"nodes", point.nodes}, {"cost", point.cost}};
    for (std::size_t resource = 0; resource < resourceCount; ++resource)
        json[std::string{nameOf(idAt<Resource>(resource))}] = orNull(point.used.at(resource));
    return json;
}

Json growthJson(const GrowthPlan& growth)
{
    const auto goalJson = [](const GoalLimit& goal) {
        return Json{{"label", goal.label}, {"month", orNull(goal.month)}};
    };
    return {{"horizon_months", growth.horizon},
            {"runway_basis", basisName(growth.basis)},
            {"runway_limit", textOrNull(growth.limit)},
            {"goals", listOf(growth.goals, goalJson)},
            {"expansions", listOf(growth.expansions, expansionJson)},
            {"dead_end_month", orNull(growth.deadEnd)},
            {"obstacle", textOrNull(growth.obstacle)},
            {"total_cost", growth.totalCost},
            {"unchanged", listOf(growth.unchanged, monthJson)},
            {"expanded", listOf(growth.expanded, monthJson)}};
}

Json designJson(const DesignCapacity& design)
{
    return {{"name", design.name},
            {"summary", design.summary},
            {"holds", design.holds},
            {"nodes", design.nodes},
            {"cost", design.cost},
            {"headroom", design.headroom.factor},
            {"nodes_needed", design.fewest.nodes ? Json(*design.fewest.nodes) : Json()},
            {"runway_months", design.growth ? orNull(design.growth->runway) : Json()},
            {"headroom_basis", basisName(design.headroom.basis)},
            {"headroom_limit", textOrNull(design.headroom.limit)},
            {"curve", listOf(design.curve, pointJson)},
            {"limits", listOf(design.limits, limitJson)},
            {"fewest", sizingJson(design.fewest)},
            {"with_node_down", sizingJson(design.withNodeDown)},
            {"with_region_down", design.withRegionDown ? sizingJson(*design.withRegionDown) : Json()},
            {"growth", design.growth ? growthJson(*design.growth) : Json()}};
}

Json unshardedJson(const Unsharded& unsharded)
{
    constexpr std::array kinds{"one_server", "read_replicas", "cache"};
    return {{"kind", kinds.at(indexOf(unsharded.kind))},
            {"text", unsharded.text},
            {"settings", settingsJson(unsharded.settings)},
            {"cost", unsharded.cost},
            {"headroom", unsharded.headroom},
            {"runway_months", orNull(unsharded.runway)},
            {"basis", basisName(unsharded.basis)},
            {"ask_for", listOf(unsharded.openLimits, [](const OpenLimit& limit) { return limit.setting; })}};
}

} // namespace

std::string toJson(const CapacityPlan& plan)
{
    return asLine({{"format", 1},
                   {"title", plan.title},
                   {"unsharded", plan.unsharded ? unshardedJson(*plan.unsharded) : Json()},
                   {"not_modelled", plan.notModelled},
                   {"designs", listOf(plan.designs, designJson)}});
}

} // namespace shardlab::text
