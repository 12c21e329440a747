#include "sim/cluster/stream_plans.h"

namespace shardlab {
namespace {

bool isInvolved(const Route& route, const QueryPlan& plan, const Design& design)
{
    if (route.aim == Aim::Cache)
        return false;
    if (route.aim == Aim::Directory)
        return std::ranges::count(design.nodes, NodeRole::Directory, &Node::role) > 0;
    const bool capped = design.parallelism > 0 && !(route.oneShard && route.step->statement->keys == 1);
    return route.aim == Aim::Coordinator || capped || route.locks ||
           (route.writes ? design.replication.copies > 1 || plan.transaction || route.store->sharding->copied
                         : design.hedge.has_value());
}

bool isCostly(const Route& route)
{
    const auto repeats = [](const Field* part) { return part->basis().depth > 0; };
    return route.oneShard && route.store->key.parts.size() == 1 && repeats(route.store->key.parts.front()) &&
           route.store->sharding->spreading.hash != HashKind::Builtin;
}

std::optional<std::uint16_t> legToAimAhead(const std::vector<Leg>& legs)
{
    const std::uint16_t index = legs.front().route->aim == Aim::Directory ? 1 : 0;
    const Route& route = *legs[index].route;
    const Statement& statement = *route.step->statement;
    const bool simple = route.primary && route.oneShard && statement.keys == 1 && !statement.range &&
                        statement.kind != StatementKind::Insert;
    return simple ? std::optional{index} : std::nullopt;
}

} // namespace

std::vector<StreamPlan> planStreams(const History& history, const Routes& routes, bool detail)
{
    const Layout& layout = routes.layout();
    const Design& design = history.firstRoutes().layout().design();
    const bool moving = history.cutovers.size() > 1 || !history.switches.empty() || !history.pauses.empty();
    std::vector<StreamPlan> plans;
    for (const Stream& stream : layout.workload().streams()) {
        const QueryPlan& query = routes.planOf(stream.query);
        const Clients& clients = layout.workload().scenario().clients[indexOf(stream.clients)];
        StreamPlan plan{&stream, static_cast<std::uint32_t>(plans.size()), &clients, &layout};
        for (const std::vector<Route>* list : {&query.routes, &query.background}) {
            for (const Route& route : *list)
                plan.legs.push_back({&route, isInvolved(route, query, design), moving, isCostly(route)});
        }
        plan.foreground = static_cast<std::uint16_t>(query.routes.size());
        plan.transaction = query.transaction;
        plan.timeout = clients.timeout.value_or(never);
        plan.aimedAhead = legToAimAhead(plan.legs);
        plan.aftermath = detail || clients.users > 0 || !stream.tenants.empty() || !query.background.empty() ||
                         !design.outages.empty() || history.movingFrom != never;
        plans.push_back(std::move(plan));
    }
    return plans;
}

} // namespace shardlab
