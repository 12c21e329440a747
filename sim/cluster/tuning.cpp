#include "sim/cluster/tuning.h"

#include <set>

namespace shardlab {
namespace {

double operationsOf(const Route& route)
{
    const bool everywhere = route.aim == Aim::ByKey && route.known.fixed.none() && route.bounded.none();
    return everywhere ? static_cast<double>(route.store->shards.size()) : route.step->statement->keys;
}

/// The factor on each client group's nominal rate. A closed loop is held back by its answers' time, or by the workers.
std::vector<double> attainableShares(const Scenario& scenario, const History& history,
                                     std::span<const StreamPlan> plans)
{
    double workers = 0;
    for (const NodeLife& life : history.nodes)
        workers += life.node.role == NodeRole::Data ? scenario.nodeTypes[indexOf(life.node.type)].workers : 0;
    std::vector<double> busyUsers(scenario.clients.size());
    std::vector<double> busyWorkers(scenario.clients.size());
    for (const StreamPlan& plan : plans) {
        const Stream& stream = *plan.stream;
        const double roundTrip =
            toSeconds(scenario.network.roundTrip(plan.clients->region, history.nodes.front().node.region));
        busyUsers[indexOf(stream.clients)] += stream.rate * toSeconds(plan.clients->think);
        for (const Leg& leg : plan.legs) {
            const Route& route = *leg.route;
            if (!route.primary)
                continue;
            const double service = route.step->service.meanSeconds();
            const double scan = toSeconds(route.step->statement->scan);
            busyUsers[indexOf(stream.clients)] += stream.rate * (roundTrip + service + scan / operationsOf(route));
            busyWorkers[indexOf(stream.clients)] += stream.rate * (service * operationsOf(route) + scan);
        }
    }
    std::vector<double> shares;
    for (const Clients& clients : scenario.clients) {
        const std::size_t index = shares.size();
        shares.push_back(clients.users == 0 ? 1
                                            : std::min(clients.users / busyUsers[index], workers / busyWorkers[index]));
    }
    return shares;
}

} // namespace

Tuning tune(const History& history, std::span<const StreamPlan> plans, const Arrivals& arrivals)
{
    const Scenario& scenario = history.firstRoutes().layout().workload().scenario();
    const auto involved = [](const StreamPlan& plan) {
        return std::ranges::any_of(plan.legs, [](const Leg& leg) { return leg.involved || leg.moving; });
    };
    Tuning tuning{scenario.network.jitter == 0 && history.copies.empty() && std::ranges::none_of(plans, involved)};

    std::set<RegionId> nodeRegions;
    for (const NodeLife& life : history.nodes)
        nodeRegions.insert(life.node.region);
    double nearest = 1e18;
    double farthest = 0;
    for (const Clients& clients : scenario.clients) {
        for (const RegionId region : nodeRegions) {
            const Duration roundTrip = scenario.network.roundTrip(clients.region, region);
            if (roundTrip != scenario.network.roundTrip(scenario.clients.front().region, region))
                tuning.arriveInOrderSent = false;
            nearest = std::min(nearest, toSeconds(roundTrip) / 2);
            farthest = std::max(farthest, toSeconds(roundTrip + 4 * clients.think));
        }
    }

    const std::vector<double> attainable = attainableShares(scenario, history, plans);
    double requests = 1e-9;
    double events = 1e-9;
    // How far ahead nearly all events are made. Without those of operations, that is after an answer, or a pause.
    double notice = tuning.arriveInOrderSent ? 1e18 : 0.6 * nearest;
    for (const StreamPlan& plan : plans) {
        const double rate = arrivals.expectedRate(*plan.stream) * attainable[indexOf(plan.stream->clients)];
        requests += rate;
        if (plan.legs.size() > 1 || plan.clients->users > 0)
            notice = std::min(notice, 2 * nearest + (plan.legs.size() > 1 ? 0 : toSeconds(plan.clients->think) / 16));
        for (const Leg& leg : plan.legs) {
            const Route& route = *leg.route;
            events += rate * (tuning.arriveInOrderSent ? 1 : operationsOf(route));
            if (plan.legs.size() > 1 || leg.involved)
                farthest = std::max(farthest, 20 * route.step->service.meanSeconds());
            if (leg.involved && plan.timeout != never)
                farthest = std::max(farthest, toSeconds(plan.timeout));
        }
    }
    // Few operations should land in the bucket that they were sent from, and few buckets should be empty. Nor should
    // they be crowded, unless millions of them would lie between an event and its cause.
    tuning.bucketWidth = toDuration(1e9 * std::clamp(notice, 1 / events, std::max(512 / events, farthest / 1e6)));
    tuning.horizon = toDuration(1e9 * 2 * farthest);

    constexpr double requestsWorthCounting = 250'000;
    const double measured =
        requests * toSeconds(scenario.run.duration - scenario.run.warmup) * scenario.run.replications;
    tuning.keySampling =
        static_cast<std::uint32_t>(std::ceil(65'536 * std::min(requestsWorthCounting / measured, 1.0)));
    return tuning;
}

} // namespace shardlab
