#include "sim/cluster/playback.h"

#include <numeric>

namespace shardlab {

std::uint32_t sendersOf(const Scenario& scenario, const Design& design)
{
    const auto coordinators = std::ranges::count(design.nodes, NodeRole::Coordinator, &Node::role);
    std::uint32_t instances = 0;
    for (const Clients& clients : scenario.clients)
        instances += clients.instances;
    return coordinators > 0 ? static_cast<std::uint32_t>(coordinators) : instances;
}

Holdings Playback::firstHoldings(const Scenario& scenario, const History& history)
{
    const Cutover& start = history.cutovers.front();
    Holdings holdings{history.cutoverAt(scenario.run.duration).map.size(), history.nodes.size()};
    holdings.arrange(start.map, start.bytes, 1, start.routes->workingShares());
    return holdings;
}

Playback::Playback(const Scenario& scenario, const History& history, Holdings& holdings, Topology& topology)
    : m_history(history), m_holdings(holdings), m_topology(topology)
{
    const auto add = [&](Duration at, Change::Kind kind, std::size_t index) {
        if (at <= scenario.run.duration)
            m_changes.push_back({at, kind, index});
    };
    for (std::size_t index = 1; index < history.cutovers.size(); ++index)
        add(history.cutovers[index].at, Change::Kind::Cutover, index);
    for (std::size_t index = 0; index < history.switches.size(); ++index)
        add(history.switches[index].at, Change::Kind::Switch, index);
    for (std::size_t index = 0; index < history.pauses.size(); ++index) {
        const Pause& pause = history.pauses[index];
        if (pause.from < pause.until && (!pause.shard || indexOf(*pause.shard) < holdings.shardBytes().size())) {
            add(pause.from, Change::Kind::PauseBegins, index);
            add(pause.until, Change::Kind::PauseEnds, index);
        }
    }
    if (!m_changes.empty())
        m_shards.resize(holdings.shardBytes().size());

    const Design& design = history.firstRoutes().layout().design();
    for (std::size_t index = 0; index < design.outages.size(); ++index) {
        const Outage& outage = design.outages[index];
        const Duration noticed =
            outage.at + (outage.planned ? Duration{} : design.replication.failover.value_or(never));
        if (!outage.slowdown && noticed < outage.until) {
            add(noticed, Change::Kind::OutageNoticed, index);
            add(outage.until, Change::Kind::OutageOver, index);
        }
    }
    std::ranges::stable_sort(m_changes, {}, [](const Change& change) { return std::pair{change.at, change.kind}; });

    m_senders = sendersOf(scenario, design);
}

Duration Playback::nextCutover() const
{
    return m_cutovers < m_history.cutovers.size() ? m_history.cutovers[m_cutovers].at : never;
}

const Routes* Playback::advance()
{
    const auto [at, kind, index] = m_changes[m_next++];
    switch (kind) {
    case Change::Kind::Cutover: cutOver(m_history.cutovers[index]); return m_history.cutovers[index].routes.get();
    case Change::Kind::Switch: {
        const Switch& move = m_history.switches[index];
        m_holdings.move(move.shard, move.from, move.to);
        m_topology.forgetNearShards();
        stateOf(move.shard).staleSenders = m_senders;
        stateOf(move.shard).formerNode = move.from;
        break;
    }
    case Change::Kind::PauseBegins:
        stateOf(m_history.pauses[index].shard).pauses.push_back(&m_history.pauses[index]);
        break;
    case Change::Kind::PauseEnds:
        std::erase(stateOf(m_history.pauses[index].shard).pauses, &m_history.pauses[index]);
        break;
    case Change::Kind::OutageNoticed:
    case Change::Kind::OutageOver:
        m_topology.notice(m_history.firstRoutes().layout().design().outages[index],
                          kind == Change::Kind::OutageNoticed);
        break;
    }
    return nullptr;
}

void Playback::cutOver(const Cutover& cutover)
{
    ++m_cutovers;
    // The run's own inserts and deletes differ a little from those expected. Copied tables make the total change too.
    const std::span held = m_holdings.shardBytes();
    const auto sum = [](std::span<const Bytes> bytes) {
        return std::accumulate(bytes.begin(), bytes.end(), 0.0,
                               [](double total, Bytes more) { return total + more.count; });
    };
    const double gained =
        sum(cutover.routes->shardBytes()) - sum(m_history.cutovers[m_cutovers - 2].routes->shardBytes());
    const double total = std::accumulate(held.begin(), held.end(), gained);
    const double expected = sum(cutover.bytes);
    m_holdings.arrange(cutover.map, cutover.bytes, expected > 0 ? std::max(total, 0.0) / expected : 1,
                       cutover.routes->workingShares());
    m_topology.forgetNearShards();
    for (const ShardId shard : cutover.redirected) {
        // Their keys came from many nodes. One in the same region stands for them.
        stateOf(shard).staleSenders = m_senders;
        stateOf(shard).formerNode = cutover.map.primaryOf(shard);
    }
}

bool Playback::mayHinder(std::span<const Target> targets) const
{
    const auto hinders = [](const ShardState& state) { return !state.pauses.empty() || state.staleSenders > 0; };
    return !m_shards.empty() && (hinders(m_everyShard) || std::ranges::any_of(targets, [&](const Target& target) {
                                     return hinders(m_shards[indexOf(target.shard)]);
                                 }));
}

Playback::Hindrance Playback::hindranceTo(ShardId shard, bool writes, Duration now, Dice& dice)
{
    Hindrance hindrance;
    if (m_shards.empty())
        return hindrance;
    ShardState& own = stateOf(shard);
    for (const ShardState* state : {&m_everyShard, &own}) {
        double turn = state->pauses.empty() ? 0 : dice.fraction();
        for (const Pause* pause : state->pauses) {
            turn -= now < pause->until && (pause->fails || writes) ? pause->share : 0;
            if (turn >= 0)
                continue;
            hindrance.refused = pause->fails;
            hindrance.heldUntil = pause->fails ? Duration{} : pause->until;
            return hindrance;
        }
    }
    // Each sender learns the new map from its first mistake.
    if (own.staleSenders > 0 && dice.below(m_senders) < own.staleSenders) {
        --own.staleSenders;
        hindrance.detour = own.formerNode;
    }
    return hindrance;
}

} // namespace shardlab
