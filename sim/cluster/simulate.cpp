#include "sim/cluster/simulate.h"

#include "models/core/check.h"
#include "sim/cluster/copy_piece.h"
#include "sim/cluster/lifecycle.h"
#include "sim/cluster/stream_plans.h"

namespace shardlab {
namespace {

using Kind = Happening::Kind;

constexpr std::size_t mostRequestsInFlight = 5'000'000;
constexpr std::size_t mostErrands = 5'000'000;
constexpr std::size_t mostOperationsInFlight = 20'000'000;
/// Queues take at most twice the room that they need, so over 30,000,000 have waited when they take this much.
constexpr std::size_t mostQueueRoom = 64'000'000;
constexpr auto lessInFlight = "Lower the rate, the number of users or the shards that a query touches";

/// The loop of one run: arrivals, events and changes to the cluster, in the order of time.
class Simulation {
public:
    Simulation(const History& history, std::uint32_t replication, const RunControl& control, Tally& tally);

    /// False if it was stopped.
    [[nodiscard]] bool run();
    [[nodiscard]] std::size_t operationsInFlight() const
    {
        return m_world.queue.size() + m_lifecycle.courier().listed();
    }

private:
    /// An arrival, and its first shard if that could be found ahead.
    struct Incoming {
        Duration time{};
        std::uint64_t seed = 0;
        std::uint32_t stream = 0;
        bool aimed = false;
        Target target;
    };

    void scheduleStart();
    [[nodiscard]] std::span<const Incoming> nextArrivals();
    [[nodiscard]] bool runUntil(Duration limit);
    [[nodiscard]] bool advanceTo(Duration now);
    [[nodiscard]] bool checkIn();
    void keepWithinLimits();
    void change();
    void copyPiece(std::uint32_t index);

    const History& m_history;
    const RunControl& m_control;
    Arrivals m_arrivals;
    /// For each arrangement so far, since a request keeps to the one that it began under.
    std::deque<std::vector<StreamPlan>> m_arrangements;
    std::span<const StreamPlan> m_plans;
    Tuning m_tuning;
    World m_world;
    RequestRouter m_router;
    Lifecycle m_lifecycle;
    std::array<Incoming, 128> m_incoming;
    std::uint64_t m_happenings = 0;
    std::uint64_t m_nextCheckIn = 0;
    std::uint64_t m_checkIns = 0;
};

Simulation::Simulation(const History& history, std::uint32_t replication, const RunControl& control, Tally& tally)
    : m_history(history),
      m_control(control),
      m_arrivals(history.firstRoutes().layout().workload(),
                 mix(history.firstRoutes().layout().workload().scenario().run.seed, replication)),
      m_plans(m_arrangements.emplace_back(planStreams(history, history.firstRoutes(), control.detail))),
      m_tuning(tune(history, m_plans, m_arrivals)),
      m_world(history, m_tuning, tally),
      m_router(m_world.scenario, tally, m_tuning.keySampling),
      m_lifecycle(m_world, m_arrivals, m_router, m_tuning.arriveInOrderSent && !control.queueEverything)
{
}

void Simulation::scheduleStart()
{
    if (const Duration first = m_world.playback.nextChange(); first != never)
        m_world.schedule(Kind::Change, first, 0);
    for (std::size_t index = 0; index < m_history.copies.size(); ++index) {
        const Copy& copy = m_history.copies[index];
        const bool felt = m_world.nodes.feelsCopying(copy.source) || m_world.nodes.feelsCopying(copy.target);
        if (felt && copy.from < m_world.scenario.run.duration && copy.rate.count > 0)
            m_world.schedule(Kind::CopyPiece, copy.from, index);
    }
    for (std::size_t index = 0; index < m_world.scenario.clients.size(); ++index) {
        const auto clients = idAt<ClientId>(index);
        for (std::uint32_t user = 0;
             user < m_world.scenario.clients[index].users && m_world.queue.size() <= mostOperationsInFlight; ++user)
            m_lifecycle.scheduleUser(clients, m_arrivals.userSeed(clients, user), {});
    }
}

/// Drawing a row and placing it is a long chain in which each link waits for the last. Done for many requests in a
/// row, the processor overlaps the chains.
[[gnu::flatten, gnu::noinline]] std::span<const Simulation::Incoming> Simulation::nextArrivals()
{
    std::size_t count = 0;
    for (; count < m_incoming.size(); ++count) {
        Arrival arrival = m_arrivals.nextOpen();
        if (arrival.time == never)
            break;
        m_incoming[count].time = arrival.time;
        m_incoming[count].seed = arrival.seed;
        m_incoming[count].stream = arrival.stream;
    }
    const Duration cutover = m_world.playback.nextCutover();
    const std::span batch = std::span{m_incoming}.first(count);
    for (Incoming& incoming : batch) {
        const StreamPlan& plan = m_plans[incoming.stream];
        incoming.aimed = plan.aimedAhead && incoming.time < cutover;
        if (incoming.aimed) {
            incoming.target =
                m_router.aimAhead(*plan.stream, plan.legs[plan.aimedAhead.value_or(0)], incoming.seed, incoming.time);
            m_world.tally.load.prefetch(incoming.target.shard);
            __builtin_prefetch(m_world.tally.load.holdings().map().copiesOf(incoming.target.shard).data());
        }
    }
    return batch;
}

bool Simulation::run()
{
    scheduleStart();
    for (std::span batch = nextArrivals(); !batch.empty(); batch = nextArrivals()) {
        for (const Incoming& incoming : batch) {
            if ((m_world.queue.size() > 0 && !runUntil(incoming.time)) || !advanceTo(incoming.time))
                return false;
            m_lifecycle.start(m_plans[incoming.stream], incoming.seed, incoming.aimed ? &incoming.target : nullptr);
        }
    }
    const bool finished = runUntil(Duration::max());
    SIM_CHECK(!finished || m_lifecycle.idle());
    return finished;
}

[[gnu::flatten, gnu::noinline]] bool Simulation::runUntil(Duration limit)
{
    while (const Happening* const next = m_world.queue.due(limit)) {
        if (const std::span soon = m_world.queue.approaching(); !soon.empty())
            m_lifecycle.prefetch(soon);
        Happening happening = *next;
        m_world.queue.pop();
        if (!advanceTo(happening.time))
            return false;
        switch (happening.kind) {
        case Kind::UserDue: m_lifecycle.start(m_plans[happening.owner], happening.detail, nullptr); break;
        case Kind::Change: change(); break;
        case Kind::CopyPiece: copyPiece(happening.owner); break;
        default: m_lifecycle.handle(happening); break;
        }
    }
    return true;
}

/// False if the run is to stop.
inline bool Simulation::advanceTo(Duration now)
{
    m_world.now = now;
    m_world.tally.load.advanceTo(now);
    return ++m_happenings + m_lifecycle.operationsSent() < m_nextCheckIn || checkIn();
}

[[gnu::noinline]] bool Simulation::checkIn()
{
    m_nextCheckIn = m_happenings + m_lifecycle.operationsSent() + 40'000;
    keepWithinLimits();
    if (m_control.progress != nullptr)
        m_control.progress->store(std::min(toSeconds(m_world.now) / toSeconds(m_world.scenario.run.duration), 1.0));
    return !m_control.stop.stop_requested();
}

void Simulation::keepWithinLimits()
{
    if (m_world.requests.size() > mostRequestsInFlight || m_world.nodes.locks() > mostRequestsInFlight ||
        operationsInFlight() > mostOperationsInFlight) {
        throw InputError(m_world.design.origin,
                         "more than 5,000,000 requests or 20,000,000 operations would be in flight at once",
                         lessInFlight);
    }
    if (m_lifecycle.courier().mostErrands() > mostErrands) {
        throw InputError(m_world.design.origin,
                         "more than 5,000,000 operations that are replicated, hedged, locked, held up or part of a "
                         "transaction would be in flight at once",
                         lessInFlight);
    }
    if (++m_checkIns % 16 == 0 && m_world.nodes.queueRoom() > mostQueueRoom) {
        throw InputError(m_world.design.origin, "more than 30,000,000 operations would wait in its nodes' queues",
                         "Lower the rate or the queue_limit, or add nodes");
    }
}

[[gnu::noinline]] void Simulation::change()
{
    while (m_world.playback.nextChange() <= m_world.now) {
        if (const Routes* routes = m_world.playback.advance())
            m_plans = m_arrangements.emplace_back(planStreams(m_history, *routes, m_control.detail));
    }
    if (const Duration next = m_world.playback.nextChange(); next != never)
        m_world.schedule(Kind::Change, next, 0);
}

[[gnu::noinline]] void Simulation::copyPiece(std::uint32_t index)
{
    const Copy& copy = m_history.copies[index];
    const Duration end = std::min(copy.until, m_world.scenario.run.duration);
    const Duration length = std::min(copyPieceAt(copy.rate), end - m_world.now);
    for (const NodeId node : {copy.source, copy.target})
        m_world.nodes.copy(node, m_world.now, {copy.rate.count * toSeconds(length)});
    if (m_world.now + length < end)
        m_world.schedule(Kind::CopyPiece, m_world.now + length, index);
}

std::vector<Window> windowsOf(const History& history)
{
    std::vector<Window> windows;
    for (const Outage& outage : history.firstRoutes().layout().design().outages) {
        if (windows.size() < measuredOutages)
            windows.push_back({outage.at, outage.until});
    }
    if (history.movingFrom != never)
        windows.insert(
            windows.end(),
            {{{}, history.movingFrom}, {history.movingFrom, history.movingUntil}, {history.movingUntil, never}});
    return windows;
}

} // namespace

std::unique_ptr<Tally> simulate(const History& history, std::uint32_t replication, const RunControl& control)
{
    const Workload& workload = history.firstRoutes().layout().workload();
    auto tally =
        std::make_unique<Tally>(workload, Playback::firstHoldings(workload.scenario(), history), windowsOf(history));
    if (control.detail)
        tally->gatherDetail(workload);
    auto simulation = std::make_unique<Simulation>(history, replication, control, *tally);
    try {
        if (!simulation->run())
            return nullptr;
    } catch (const std::bad_alloc&) {
        // With this many in flight it is the scenario that needs changing, more than the machine.
        if (simulation->operationsInFlight() < 1'000'000)
            throw;
        simulation.reset();
        throw InputError(history.firstRoutes().layout().design().origin,
                         "the memory ran out with more than 1,000,000 operations in flight", lessInFlight);
    }
    simulation.reset();
    tally->finish(replication, workload.scenario().run.replications);
    return tally;
}

} // namespace shardlab
