#include "sim/cluster/courier.h"

#include "sim/metrics/detail_tally.h"

namespace shardlab {

using Kind = Happening::Kind;

Courier::Attempt& Courier::track(RequestId id)
{
    m_attempts.resize(std::max(m_attempts.size(), m_world.requests.size()));
    Attempt& attempt = m_attempts[indexOf(id)];
    Request& request = m_world.requests[id];
    if (!std::exchange(request.tracked, true)) {
        attempt.number = ++m_lastAttempt;
        forget(attempt.written);
        attempt.coordinator.reset();
        attempt.firstWrite = never;
        // Unlike a plain operation's, the fate of these may stay open past the deadline.
        if (request.deadline < never)
            m_world.schedule(Kind::Deadline, request.deadline, id, attempt.number);
    }
    attempt.firstReply = never;
    return attempt;
}

void Courier::forget(std::vector<Target>& targets)
{
    m_listed -= targets.size();
    targets.clear();
    // Otherwise every request's slot would in time keep room for the widest fan-out.
    if (targets.capacity() > 256) [[unlikely]]
        targets.shrink_to_fit();
}

/// The request is seldom in the cache, so it is left alone unless there is something to note.
void Courier::noteOutages(const Errand& errand, NodeId node)
{
    if (const std::uint32_t outages = m_world.topology.outagesOf(node); outages != 0)
        m_world.requests[errand.request].outagesMet |= outages;
}

[[gnu::flatten]] void Courier::send(RequestId id, std::span<const Target> targets)
{
    Attempt& attempt = track(id);
    Request& request = m_world.requests[id];
    request.pending = static_cast<std::uint32_t>(targets.size());
    if (request.plan->transaction && request.route().writes && request.route().aim != Aim::Participants) {
        m_listed -= attempt.written.size();
        for (const Target& target : targets)
            attempt.written.emplace_back().shard = target.shard;
        std::ranges::sort(attempt.written, {}, &Target::shard);
        attempt.written.erase(std::ranges::unique(attempt.written, {}, &Target::shard).begin(), attempt.written.end());
        m_listed += attempt.written.size();
    }
    const std::size_t cap = m_world.design.parallelism;
    const std::size_t atOnce = cap == 0 ? targets.size() : std::min(cap, targets.size());
    if (atOnce < targets.size()) {
        attempt.unsent.assign(targets.rbegin(), targets.rend() - static_cast<std::ptrdiff_t>(atOnce));
        m_listed += attempt.unsent.size();
    }
    for (const Target& target : targets.first(atOnce))
        launch(id, target);
}

void Courier::sendToTier(RequestId id, NodeRole role, Duration work)
{
    track(id);
    m_world.requests[id].pending = 1;
    const ErrandId errand = open(id, work);
    travel(errand, m_world.topology.tierNode(role, m_errands[errand].job.from, m_errands[errand].dice), m_world.now);
}

Courier::ErrandId Courier::open(RequestId id, Duration work)
{
    Request& request = m_world.requests[id];
    const ErrandId errand = m_errands.open();
    Errand& opened = *std::construct_at(&m_errands[errand]);
    opened.request = id;
    opened.job.work = work;
    opened.job.measured = m_world.measures(request);
    opened.job.route = &request.route();
    opened.job.share = request.weight;
    opened.job.from = request.from;
    opened.dice = Dice{request.dice()};
    opened.sent = m_world.now;
    return errand;
}

void Courier::launch(RequestId id, const Target& target)
{
    Request& request = m_world.requests[id];
    const ErrandId errand = open(id, request.route().step->service.draw(request.dice, target.scan));
    Job& job = m_errands[errand].job;
    job.shard = target.shard;
    job.rowsAdded = target.rowsAdded;
    job.lockedRow = target.lockedRow;
    m_errands[errand].scan = target.scan;
    depart(errand);
}

void Courier::later(Kind kind, Duration time, ErrandId id, std::uint64_t detail, NodeId node)
{
    ++m_errands[id].events;
    m_world.schedule(kind, time, id, detail, node);
}

void Courier::depart(ErrandId id)
{
    Errand& errand = m_errands[id];
    const ShardId shard = errand.job.shard.value_or(ShardId{});
    const bool writes = errand.job.route->writes;
    Playback::Hindrance hindrance = m_world.playback.hindranceTo(shard, writes, m_world.now, errand.dice);
    if (hindrance.heldUntil > m_world.now) {
        errand.spent.queue += nanosecondsOf(hindrance.heldUntil - m_world.now);
        return later(Kind::Departure, hindrance.heldUntil, id);
    }
    const Topology& topology = m_world.topology;
    const NodeId node = writes ? topology.leaderOf(shard) : topology.readerOf(shard, errand.job.from, errand.dice);
    if (hindrance.refused) {
        errand.job.node = node;
        errand.possible = 1;
        errand.awaited = 1;
        errand.applied = m_world.now;
        Duration out = topology.delay(errand.job.from, topology.regionOf(node), errand.dice);
        return later(Kind::Acknowledgement, m_world.now + out, id, indexOf(Outcome::Unavailable), node);
    }
    if (errand.job.measured)
        m_world.tally.load.countOperation(shard, errand.job.work);
    const Duration detour = hindrance.detour
                                ? 2 * topology.delay(errand.job.from, topology.regionOf(*hindrance.detour), errand.dice)
                                : Duration{};
    errand.spent.network += nanosecondsOf(detour);
    travel(id, node, m_world.now + detour);
    if (errand.job.arrival > hedgeTimeOf(errand))
        planHedge(id);
}

void Courier::travel(ErrandId id, NodeId node, Duration leaving)
{
    Errand& errand = m_errands[id];
    Duration out = m_world.topology.delay(errand.job.from, m_world.topology.regionOf(node), errand.dice);
    errand.job.node = node;
    errand.job.arrival = leaving + out;
    errand.spent.network += nanosecondsOf(out);
    if (errand.job.measured)
        m_world.tally.load.countOperation(node, errand.job.work);
    noteOutages(errand, node);
    later(Kind::Arrival, errand.job.arrival, id);
}

void Courier::arrive(ErrandId id)
{
    Errand& errand = m_errands[id];
    const Job& job = errand.job;
    if (Request& request = m_world.requests[errand.request]; job.route->aim == Aim::Coordinator && !request.abandoned) {
        if (!m_world.nodes.connect(job.node, m_world.now))
            return replyFrom(id, m_world.now, Outcome::Rejected);
        m_attempts[indexOf(errand.request)].coordinator = job.node;
        request.from = m_world.topology.regionOf(job.node);
    }
    Served served = m_world.nodes.serve(job, errand.dice);
    Duration back = m_world.topology.delay(m_world.topology.regionOf(job.node), errand.job.from, errand.dice);
    if (served.finish + back > hedgeTimeOf(errand)) {
        if (errand.racing == 0)
            planHedge(id);
        return race(errand, served, job.arrival - errand.sent, back, {});
    }

    errand.spent += served.spent;
    errand.applied = served.finish;
    if (served.outcome == Outcome::Succeeded && job.shard && job.route->writes)
        replicate(id);
    if (errand.awaited > 0)
        return;
    errand.reply = served.finish + back;
    errand.spent.network += nanosecondsOf(back);
    answer(errand, served.outcome);
}

void Courier::replicate(ErrandId id)
{
    Errand& errand = m_errands[id];
    const Topology& topology = m_world.topology;
    const std::span copies = m_world.tally.load.holdings().map().copiesOf(errand.job.shard.value_or(ShardId{}));
    for (const NodeId replica : copies) {
        if (replica == errand.job.node || topology.knownDown(replica))
            continue;
        ++errand.possible;
        const Duration delay =
            topology.delay(topology.regionOf(errand.job.node), topology.regionOf(replica), errand.dice);
        later(Kind::Replication, errand.applied + delay, id, 0, replica);
    }
    // A copy that is known to be down is dropped from "all", but a majority is always of the full number.
    const WritePolicy policy = m_world.design.replication.write;
    if (policy != WritePolicy::Primary)
        errand.awaited = policy == WritePolicy::All ? errand.possible : static_cast<std::uint8_t>(copies.size() / 2);
    if (errand.awaited > errand.possible) {
        ++errand.possible;
        later(Kind::Acknowledgement, errand.applied, id, indexOf(Outcome::Unavailable), errand.job.node);
    }
}

void Courier::reachReplica(ErrandId id, NodeId node)
{
    Errand& errand = m_errands[id];
    const Job& first = errand.job;
    const Topology& topology = m_world.topology;
    Job job{m_world.now,
            node,
            topology.regionOf(first.node),
            first.route->step->service.draw(errand.dice, 0),
            first.measured,
            first.route,
            first.share};
    if (job.measured)
        m_world.tally.load.countOperation(node, job.work);
    Served served = m_world.nodes.serve(job, errand.dice);
    if (job.measured && served.outcome == Outcome::Succeeded)
        m_world.tally.staleness.add({}, served.finish - errand.applied);
    if (job.measured && m_world.tally.detail) {
        m_world.tally.detail->countReplication(first.shard.value_or(ShardId{}), node, job.from, topology.regionOf(node),
                                               served.spent.service);
    }
    if (errand.answered)
        return;
    noteOutages(errand, node);
    Duration back = topology.delay(topology.regionOf(node), topology.regionOf(first.node), errand.dice);
    later(Kind::Acknowledgement, served.finish + back, id, indexOf(served.outcome), node);
}

void Courier::acknowledge(ErrandId id, NodeId replica, Outcome outcome)
{
    Errand& errand = m_errands[id];
    if (errand.answered)
        return;
    --errand.possible;
    if (outcome == Outcome::Succeeded)
        --errand.awaited;
    if (errand.awaited > 0 && errand.awaited <= errand.possible)
        return;
    const Topology& topology = m_world.topology;
    const Duration waited = m_world.now - errand.applied;
    const Duration travelling =
        std::min(waited, 2 * topology.meanDelay(topology.regionOf(errand.job.node), topology.regionOf(replica)));
    errand.spent += {nanosecondsOf(travelling), 0, nanosecondsOf(waited - travelling)};
    replyFrom(id, m_world.now, errand.awaited == 0 ? Outcome::Succeeded : std::max(outcome, Outcome::Rejected));
}

Duration Courier::hedgeTimeOf(const Errand& errand) const
{
    const auto& patience = m_world.design.hedge;
    return patience && errand.job.shard && !errand.job.route->writes ? errand.sent + *patience : Duration::max();
}

void Courier::planHedge(ErrandId id)
{
    m_errands[id].racing = 2;
    later(Kind::Hedge, hedgeTimeOf(m_errands[id]), id);
}

void Courier::hedge(ErrandId id)
{
    Errand& errand = m_errands[id];
    if (m_world.requests[errand.request].abandoned) {
        --errand.racing;
        return answerIfDecided(errand);
    }
    const Topology& topology = m_world.topology;
    const ShardId shard = errand.job.shard.value_or(ShardId{});
    Duration work = errand.job.route->step->service.draw(errand.dice, errand.scan);
    const NodeId node = topology.secondChoice(shard, errand.job.node, errand.job.from, errand.dice);
    if (errand.job.measured) {
        m_world.tally.load.countOperation(shard, work);
        m_world.tally.load.countOperation(node, work);
    }
    noteOutages(errand, node);
    const Duration arrival = m_world.now + topology.delay(errand.job.from, topology.regionOf(node), errand.dice);
    errand.lastArrival = std::max(arrival, errand.job.arrival);
    later(Kind::HedgeArrival, arrival, id, static_cast<std::uint64_t>(work.count()), node);
    answerIfDecided(errand);
}

void Courier::arriveHedged(ErrandId id, NodeId node, Duration work)
{
    Errand& errand = m_errands[id];
    Job job = errand.job;
    job.arrival = m_world.now;
    job.node = node;
    job.work = work;
    Served served = m_world.nodes.serve(job, errand.dice);
    Duration back = m_world.topology.delay(m_world.topology.regionOf(node), errand.job.from, errand.dice);
    const Duration sent = hedgeTimeOf(errand);
    race(errand, served, job.arrival - sent, back, sent - errand.sent);
}

/// Takes in the reply to a hedged read or to its hedge. The first success counts, or else the last failure.
void Courier::race(Errand& errand, const Served& served, Duration out, Duration back, Duration waited)
{
    const Duration reply = served.finish + back;
    const bool succeeds = served.outcome == Outcome::Succeeded;
    const bool counts = errand.outcome == Outcome::Succeeded
                            ? succeeds && reply < errand.reply
                            : succeeds || errand.reply == never || reply > errand.reply;
    if (counts) {
        errand.reply = reply;
        errand.outcome = served.outcome;
        errand.spent = served.spent;
        errand.spent += {nanosecondsOf(out + back), 0, 0, nanosecondsOf(waited)};
    }
    --errand.racing;
    answerIfDecided(errand);
}

/// A success need not wait for a rival that will not even have arrived by then.
void Courier::answerIfDecided(Errand& errand)
{
    if (errand.racing == 0 || (errand.outcome == Outcome::Succeeded && errand.reply <= errand.lastArrival))
        answer(errand, errand.outcome);
}

void Courier::replyFrom(ErrandId id, Duration leaving, Outcome outcome)
{
    Errand& errand = m_errands[id];
    Duration back = m_world.topology.delay(m_world.topology.regionOf(errand.job.node), errand.job.from, errand.dice);
    errand.reply = leaving + back;
    errand.spent.network += nanosecondsOf(back);
    answer(errand, outcome);
}

void Courier::answer(Errand& errand, Outcome outcome)
{
    if (std::exchange(errand.answered, true))
        return;
    Request& request = m_world.requests[errand.request];
    Attempt& attempt = m_attempts[indexOf(errand.request)];
    request.answer(errand.reply, outcome, errand.spent);
    request.spent.retries += request.weight * errand.spent.retries;
    attempt.firstReply = std::min(attempt.firstReply, errand.reply);
    if (!attempt.unsent.empty()) {
        ++request.pending;
        m_world.schedule(Kind::NextTarget, errand.reply, errand.request);
    }
    if (--request.pending == 0)
        m_ended = errand.request;
}

void Courier::sendNext(RequestId id)
{
    Request& request = m_world.requests[id];
    std::vector<Target>& unsent = m_attempts[indexOf(id)].unsent;
    if (request.abandoned) {
        request.pending -= static_cast<std::uint32_t>(unsent.size());
        forget(unsent);
    } else if (!unsent.empty()) {
        launch(id, unsent.back());
        unsent.pop_back();
        --m_listed;
        if (unsent.empty())
            forget(unsent);
    }
    if (--request.pending == 0)
        m_ended = id;
}

[[gnu::flatten]] std::optional<RequestId> Courier::handle(const Happening& happening)
{
    if (happening.kind == Kind::NextTarget) {
        sendNext(idAt<RequestId>(happening.owner));
        return std::exchange(m_ended, std::nullopt);
    }
    const auto id = idAt<ErrandId>(happening.owner);
    switch (happening.kind) {
    case Kind::Departure: depart(id); break;
    case Kind::Arrival: arrive(id); break;
    case Kind::Replication: reachReplica(id, happening.node); break;
    case Kind::Acknowledgement: acknowledge(id, happening.node, idAt<Outcome>(happening.detail)); break;
    case Kind::Hedge: hedge(id); break;
    default: arriveHedged(id, happening.node, Duration{happening.detail}); break;
    }
    if (--m_errands[id].events == 0)
        m_errands.close(id);
    return std::exchange(m_ended, std::nullopt);
}

void Courier::prefetch(std::span<const Happening> soon)
{
    for (const Happening& happening : soon) {
        if (happening.ofErrand())
            m_errands.prefetch(idAt<ErrandId>(happening.owner));
    }
    for (const Happening& happening : soon) {
        std::size_t request = m_attempts.size();
        if (happening.kind == Kind::Arrival || happening.kind == Kind::Acknowledgement)
            request = indexOf(m_errands[idAt<ErrandId>(happening.owner)].request);
        else if (happening.kind == Kind::LegDue)
            request = happening.owner;
        if (request < m_attempts.size()) {
            m_world.requests.prefetch(idAt<RequestId>(request));
            __builtin_prefetch(&m_attempts[request].firstWrite);
            __builtin_prefetch(m_attempts[request].written.data());
        }
    }
}

std::span<const Target> Courier::participants(RequestId id)
{
    return m_world.requests[id].tracked ? m_attempts[indexOf(id)].written : std::span<const Target>{};
}

void Courier::endLeg(RequestId id)
{
    Request& request = m_world.requests[id];
    Attempt& attempt = m_attempts[indexOf(id)];
    const Route& route = request.route();
    if (route.writes && route.store != nullptr) {
        attempt.firstWrite = std::min(attempt.firstWrite, attempt.firstReply);
        if (route.store->sharding->copied && m_world.measures(request))
            m_world.tally.staleness.add(storeOf(route.store->table), request.legEnd - attempt.firstReply);
    }
    if (route.endsStatement && attempt.coordinator) {
        m_world.nodes.disconnect(*std::exchange(attempt.coordinator, std::nullopt), request.legEnd);
        request.from = request.plan->clients->region;
    }
}

void Courier::endAttempt(RequestId id, Duration when)
{
    Request& request = m_world.requests[id];
    Attempt& attempt = m_attempts[indexOf(id)];
    if (attempt.coordinator)
        m_world.nodes.disconnect(*attempt.coordinator, when);
    if (attempt.written.size() > 1 && request.outcome == Outcome::Succeeded && m_world.measures(request)) {
        m_world.tally.requests.countCrossShardCommit(request.plan->index);
        if (m_world.design.commit == CommitProtocol::Eventual)
            m_world.tally.staleness.add(request.plan->stream->query, when - attempt.firstWrite);
    }
    forget(attempt.written);
    attempt.number = 0;
    request.tracked = false;
}

void Courier::handOver(RequestId from, RequestId to)
{
    m_attempts.resize(m_world.requests.size());
    forget(m_attempts[indexOf(to)].written);
    m_attempts[indexOf(to)] = {.coordinator = std::exchange(m_attempts[indexOf(from)].coordinator, std::nullopt)};
    m_attempts[indexOf(from)].number = 0;
}

} // namespace shardlab
