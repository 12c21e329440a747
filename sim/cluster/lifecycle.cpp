#include "sim/cluster/lifecycle.h"

#include "sim/cluster/schedule.h"
#include "sim/metrics/detail_tally.h"

#include <fmt/core.h>

// The entry points are flattened, and whatever is rare is kept out of line, so that the common path is one function.
// On that path small structures are not const, since GCC 12 then keeps them out of registers.
namespace shardlab {

using Kind = Happening::Kind;

Lifecycle::Lifecycle(World& world, const Arrivals& arrivals, RequestRouter& router, bool arriveInOrderSent)
    : m_world(world),
      m_arrivals(arrivals),
      m_router(router),
      m_courier(world),
      m_arriveInOrderSent(arriveInOrderSent),
      m_replicated(world.design.replication.copies > 1),
      m_failures(world.scenario.clients.size())
{
    std::ranges::copy_if(world.scenario.events, std::back_inserter(m_coldCaches),
                         [](const Event& event) { return event.action == Action::ColdCache; });
}

[[gnu::flatten]] void Lifecycle::start(const StreamPlan& plan, std::uint64_t seed, const Target* aimed)
{
    const RequestId id = m_world.requests.open();
    Request& request = *std::construct_at(&m_world.requests[id], &plan, seed, Dice{~seed}, m_world.now,
                                          m_world.now + plan.timeout, plan.clients->region);
    if (aimed == nullptr)
        return beginLeg(id);
    request.counted = true;
    if (plan.aimedAhead == 1) {
        if (request.dice.fraction() < request.route().chance)
            return askNearby(id, request);
        request.leg = 1;
    }
    send(id, request, {aimed, 1});
}

[[gnu::flatten]] void Lifecycle::handle(const Happening& happening)
{
    auto id = idAt<RequestId>(happening.owner);
    if (happening.kind == Kind::Operation) [[likely]] {
        Request& request = m_world.requests[id];
        reachNode(request, happening);
        if (--request.pending > 0)
            return;
    } else if (happening.kind == Kind::LegDue) {
        return beginLeg(id);
    } else if (happening.kind == Kind::Deadline) {
        if (m_courier.isCurrent(happening) && m_world.requests[id].pending > 0 && !m_world.requests[id].abandoned)
            abandon(id);
        return;
    } else {
        std::optional<RequestId> ended = m_courier.handle(happening);
        if (!ended)
            return;
        id = *ended;
    }
    endLeg(id, m_world.requests[id]);
}

void Lifecycle::prefetch(std::span<const Happening> soon)
{
    bool errands = false;
    for (const Happening& happening : soon) {
        if (happening.kind == Kind::Operation || happening.kind == Kind::LegDue)
            m_world.requests.prefetch(idAt<RequestId>(happening.owner));
        errands = errands || happening.kind != Kind::Operation;
    }
    if (errands)
        m_courier.prefetch(soon);
}

[[gnu::noinline]] void Lifecycle::scheduleUser(ClientId clients, std::uint64_t lastSeed, Duration now)
{
    if (Arrival next = m_arrivals.afterThinking(clients, lastSeed, now); next.time != never)
        m_world.schedule(Kind::UserDue, next.time, next.stream, next.seed);
}

[[gnu::flatten, gnu::noinline]] void Lifecycle::beginLeg(RequestId id)
{
    Request& request = m_world.requests[id];
    for (; !takeLeg(id, request); ++request.leg) {
        if (request.leg + 1 == request.plan->foreground)
            return finish(id, request, m_world.now);
    }
}

/// False if this request has no need of its present leg.
bool Lifecycle::takeLeg(RequestId id, Request& request)
{
    const Route& route = request.route();
    Target one;
    std::span<const Target> targets{&one, 1};
    switch (route.aim) {
    case Aim::ByKey:
    case Aim::NewOwner:
        m_operationsSent += route.step->statement->keys - 1;
        targets = m_router.aim(request, m_world.now);
        break;
    case Aim::AnyShard:
        one = {m_world.topology.nearShard(route.store->shards, request.from, request.dice), 0,
               RequestRouter::scanWork(request)};
        break;
    case Aim::Participants:
        targets = m_courier.participants(id);
        if (targets.size() < 2)
            return false;
        break;
    case Aim::Directory:
        if (request.dice.fraction() >= route.chance)
            return false;
        [[fallthrough]];
    case Aim::Cache:
    case Aim::Coordinator: askNearby(id, request); return true;
    }
    send(id, request, targets);
    return true;
}

/// A leg to something that is not a shard: a coordinator, a directory or a cache.
[[gnu::noinline]] void Lifecycle::askNearby(RequestId id, Request& request)
{
    const Route& route = request.route();
    Duration work = route.step->service.draw(request.dice, 0);
    request.legEnd = m_world.now;
    request.weight = 1;
    if (route.merge > Duration{}) {
        if (const auto replies = static_cast<std::int64_t>(m_router.countTargets(request)); replies > 1)
            work += replies * route.merge;
    }
    if (request.plan->legs[request.leg].involved)
        return m_courier.sendToTier(id, route.aim == Aim::Coordinator ? NodeRole::Coordinator : NodeRole::Directory,
                                    work);

    Duration out = m_world.topology.delay(request.from, request.from, request.dice);
    const Duration network = out + m_world.topology.delay(request.from, request.from, request.dice);
    request.answer(m_world.now + network + work, Outcome::Succeeded, {nanosecondsOf(network), 0, nanosecondsOf(work)});
    if (route.aim == Aim::Cache && request.dice.fraction() < route.chance * cacheWarmth(m_coldCaches, m_world.now)) {
        while (!request.route().endsStatement)
            ++request.leg;
    }
    endLeg(id, request);
}

void Lifecycle::send(RequestId id, Request& request, std::span<const Target> targets)
{
    const Leg& leg = request.plan->legs[request.leg];
    request.legEnd = m_world.now;
    request.weight = 1 / static_cast<double>(std::ssize(targets));
    request.operations += request.attempt == 0 ? static_cast<std::uint32_t>(targets.size()) : 0;
    m_operationsSent += targets.size();
    if (leg.involved || (leg.moving && m_world.playback.mayHinder(targets))) [[unlikely]]
        return m_courier.send(id, targets);

    LoadTally& load = m_world.tally.load;
    const ServiceSampler& service = leg.route->step->service;
    const Duration now = m_world.now;
    const bool measured = m_world.measures(request);
    Duration longest{};
    for (const Target& target : targets) {
        const NodeId node = m_replicated ? m_world.topology.readerOf(target.shard, request.from, request.dice)
                                         : load.holdings().map().primaryOf(target.shard);
        Duration work = service.draw(request.dice, target.scan);
        Duration out = m_world.topology.delay(request.from, m_world.topology.regionOf(node), request.dice);
        longest = std::max(longest, out);
        request.spent.network += request.weight * nanosecondsOf(out);
        request.outagesMet |= m_world.topology.outagesOf(node);
        if (measured) {
            load.countOperation(target.shard, work);
            load.countOperation(node, work);
        }
        const auto operation = [&] {
            return Happening{
                now + out, static_cast<std::uint64_t>(work.count()),   static_cast<std::uint32_t>(id), target.shard,
                node,      static_cast<std::int16_t>(target.rowsAdded)};
        };
        if (m_arriveInOrderSent)
            reachNode(request, operation());
        else
            m_world.queue.add(now + out, [&](Happening& added) { added = operation(); });
    }
    if (m_arriveInOrderSent)
        return endLeg(id, request);
    request.pending = static_cast<std::uint32_t>(targets.size());
    if (now + longest > request.deadline) [[unlikely]]
        abandon(id);
}

void Lifecycle::reachNode(Request& request, const Happening& operation)
{
    Served served = m_world.nodes.serve({operation.time, operation.node, request.from, Duration{operation.detail},
                                         m_world.measures(request), &request.route(), request.weight, operation.shard,
                                         operation.rowsAdded},
                                        request.dice);
    Duration back = m_world.topology.delay(request.from, m_world.topology.regionOf(operation.node), request.dice);
    served.spent.network += nanosecondsOf(back);
    request.answer(served.finish + back, served.outcome, served.spent);
}

/// The client gives up while operations are still on their way. A time-out withdraws nothing from the nodes, which
/// cannot tell that it has gone; that wasted work is what lets a retry storm outlast its cause. So the request stays
/// for them, and a copy carries on.
[[gnu::noinline]] void Lifecycle::abandon(RequestId id)
{
    const RequestId successor = m_world.requests.open();
    Request& request = m_world.requests[successor] = m_world.requests[id];
    m_world.requests[id].abandoned = true;
    if (request.tracked)
        m_courier.handOver(id, successor);
    request.pending = 0;
    request.outcome = Outcome::TimedOut;
    fail(successor, request, request.deadline);
}

void Lifecycle::endLeg(RequestId id, Request& request)
{
    if (request.abandoned) [[unlikely]]
        return m_world.requests.close(id);
    if (request.weight < 1 && request.outcome == Outcome::Succeeded) {
        const Duration merging = toDuration(nanosecondsOf(request.route().merge) / request.weight);
        request.legEnd += merging;
        request.spent.service += nanosecondsOf(merging);
    }
    if (request.legEnd > request.deadline) [[unlikely]]
        request.outcome = Outcome::TimedOut;
    if (request.outcome != Outcome::Succeeded) [[unlikely]]
        return fail(id, request, std::min(request.legEnd, request.deadline));
    if (request.tracked) [[unlikely]]
        m_courier.endLeg(id);
    if (request.leg + 1 == request.plan->foreground) [[likely]]
        return finish(id, request, request.legEnd);
    goOn(id, request);
}

[[gnu::noinline]] void Lifecycle::goOn(RequestId id, Request& request)
{
    if (++request.leg < request.plan->foreground)
        return m_world.schedule(Kind::LegDue, request.legEnd, id);

    // A write in the background has arrived. Its `arrival` plus `spent.retries` is when the client was answered.
    const StoreLayout& store = *request.plan->legs[request.leg - 1].route->store;
    if (m_world.measures(request)) {
        const auto subject = idAt<StoreId>(static_cast<std::size_t>(&store - request.plan->layout->stores().data()));
        m_world.tally.staleness.add(subject, request.legEnd - request.arrival - toDuration(request.spent.retries));
    }
    m_world.requests.close(id);
}

[[gnu::noinline]] void Lifecycle::fail(RequestId id, Request& request, Duration now)
{
    const Clients& clients = *request.plan->clients;
    if (request.leg >= request.plan->foreground)
        return m_world.requests.close(id);
    if (clients.users > 0)
        countFailure(request.plan->stream->clients);
    if (request.attempt == clients.retries || now >= never)
        return finish(id, request, now);
    if (request.tracked)
        m_courier.endAttempt(id, now);

    const double full =
        nanosecondsOf(clients.backoff) * std::min(std::pow(clients.backoffFactor, request.attempt), 1e18);
    const Duration again = now + toDuration(full * (1 - clients.backoffJitter * request.dice.fraction()));
    ++request.attempt;
    request.leg = 0;
    request.from = clients.region;
    request.outcome = Outcome::Succeeded;
    request.deadline = again + request.plan->timeout;
    request.spent = {0, 0, 0, nanosecondsOf(again - request.arrival)};
    m_world.schedule(Kind::LegDue, again, id);
}

/// Users who fail at once and ask again at once all but stop the clock, and the figures then say nothing.
void Lifecycle::countFailure(ClientId id)
{
    const Clients& clients = m_world.scenario.clients[indexOf(id)];
    Failures& failures = m_failures[indexOf(id)];
    if (++failures.count < 5'000'000 + 2 * clients.users) // They may well all fail together.
        return;
    if (failures.count > std::min(1e5 * clients.users, 1e8) * toSeconds(m_world.now - failures.since)) {
        throw InputError(clients.origin,
                         fmt::format("under design {}, its users would fail more than 100,000 times a second each, or "
                                     "100,000,000 in all",
                                     m_world.design.name),
                         "Give them time to think, or a backoff");
    }
    failures = {0, m_world.now};
}

void Lifecycle::finish(RequestId id, Request& request, Duration now)
{
    const StreamPlan& plan = *request.plan;
    if (request.tracked) [[unlikely]]
        m_courier.endAttempt(id, now);
    const std::uint64_t background = request.outcome == Outcome::Succeeded ? plan.legs.size() - plan.foreground : 0;
    FinishedRequest finished{request.arrival, now - request.arrival, request.outcome, request.operations + background,
                             &request.spent};
    if (m_world.measures(request))
        m_world.tally.requests.add(plan.index, finished);
    if (plan.aftermath)
        followUp(id, finished);
    m_world.requests.close(id);
}

[[gnu::noinline]] void Lifecycle::followUp(RequestId id, FinishedRequest finished)
{
    const Request& request = m_world.requests[id];
    const StreamPlan& plan = *request.plan;
    const Duration now = finished.arrival + finished.latency;
    if (m_world.measures(request)) {
        DetailTally* const detail = m_world.tally.detail.get();
        if (detail != nullptr)
            detail->countRequest(*plan.stream, finished);
        m_world.tally.requests.addToWindows(finished, request.outagesMet);
        const Row row = plan.stream->tenants.empty() ? Row{} : RequestRouter::firstRow(request);
        for (const auto& [field, whales] : plan.stream->tenants) {
            const auto whale = std::ranges::find(whales, row.read(*field), &Whale::value);
            if (whale == whales.end())
                continue;
            m_world.tally.requests.addToTenant(whale->tenant, finished);
            if (detail != nullptr)
                detail->countRequest(whale->tenant, finished);
        }
    }
    if (plan.clients->users > 0)
        scheduleUser(plan.stream->clients, request.seed, now);
    for (auto leg = plan.foreground; request.outcome == Outcome::Succeeded && leg < plan.legs.size(); ++leg) {
        const RequestId detached = m_world.requests.open();
        Request& write = m_world.requests[detached] = request;
        write.leg = leg;
        write.dice = Dice{mix(request.seed, 1000U + leg)};
        write.deadline = Duration::max();
        write.spent.retries = nanosecondsOf(finished.latency);
        m_world.schedule(Kind::LegDue, now, detached);
    }
}

} // namespace shardlab
