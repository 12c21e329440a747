#pragma once

#include "sim/cluster/topology.h"

namespace shardlab {

/// How many keep a copy of the shard map, and connections of their own: the coordinators, or else the client instances.
[[nodiscard]] std::uint32_t sendersOf(const Scenario& scenario, const Design& design);

/// Plays a history, and the noticing of outages, into a run's holdings and topology.
class Playback {
public:
    Playback(const Scenario& scenario, const History& history, Holdings& holdings, Topology& topology);

    /// When the next change within the run is due, and the next cutover; else `never`.
    [[nodiscard]] Duration nextChange() const { return m_next < m_changes.size() ? m_changes[m_next].at : never; }
    [[nodiscard]] Duration nextCutover() const;
    /// Makes the next change. Returns the new routes, if it brings any.
    const Routes* advance();

    /// What a move does to an operation that is about to be sent.
    struct Hindrance {
        bool refused = false;
        Duration heldUntil{};
        std::optional<NodeId> detour; ///< The sender's map is out of date, so it asks this node first.
    };
    [[nodiscard]] Hindrance hindranceTo(ShardId shard, bool writes, Duration now, Dice& dice);
    /// False if it would do nothing to any of them.
    [[nodiscard]] bool mayHinder(std::span<const Target> targets) const;

    /// What a run starts with.
    [[nodiscard]] static Holdings firstHoldings(const Scenario& scenario, const History& history);

private:
    struct Change {
        enum class Kind : std::uint8_t { PauseEnds, Cutover, Switch, PauseBegins, OutageNoticed, OutageOver };
        Duration at;
        Kind kind;
        std::size_t index;
    };
    struct ShardState {
        std::vector<const Pause*> pauses;
        std::uint32_t staleSenders = 0;
        NodeId formerNode{};
    };

    void cutOver(const Cutover& cutover);
    [[nodiscard]] ShardState& stateOf(std::optional<ShardId> shard)
    {
        return shard ? m_shards[indexOf(*shard)] : m_everyShard;
    }

    const History& m_history;
    Holdings& m_holdings;
    Topology& m_topology;
    std::uint32_t m_senders = 0; ///< That each keep a copy of the shard map.
    std::vector<Change> m_changes;
    std::size_t m_next = 0;
    std::size_t m_cutovers = 1;
    std::vector<ShardState> m_shards; ///< Empty if nothing moves.
    ShardState m_everyShard;
};

} // namespace shardlab
