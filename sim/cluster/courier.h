#pragma once

#include "sim/cluster/world.h"

namespace shardlab {

/// Sees through the operations that are more than one visit to a node: those that are replicated, hedged, held up by a
/// move, sent a few at a time, part of a transaction, or sent to a coordinator or directory.
class Courier {
public:
    explicit Courier(World& world) : m_world(world) {}

    /// Both set the request's `pending`.
    void send(RequestId id, std::span<const Target> targets);
    void sendToTier(RequestId id, NodeRole role, Duration work);

    /// Returns the request whose leg this ends, if any.
    [[nodiscard]] std::optional<RequestId> handle(const Happening& happening);

    /// The shards that this attempt has written to.
    [[nodiscard]] std::span<const Target> participants(RequestId id);
    /// Tell it these, for a request that it tracks.
    void endLeg(RequestId id);
    void endAttempt(RequestId id, Duration when);
    /// Leaves a request's operations behind, while another slot carries on with it.
    void handOver(RequestId from, RequestId to);

    /// Whether a Deadline is still that of the request's attempt.
    [[nodiscard]] bool isCurrent(const Happening& deadline) const
    {
        return m_attempts[deadline.owner].number == deadline.detail;
    }
    void prefetch(std::span<const Happening> soon);
    /// Operations that have no event: those not yet sent, and the writes that a commit will follow up.
    [[nodiscard]] std::size_t listed() const { return m_listed; }
    /// The most operations that it has seen through at once.
    [[nodiscard]] std::size_t mostErrands() const { return m_errands.size(); }
    [[nodiscard]] bool idle() const { return m_errands.allClosed(); }

private:
    enum class ErrandId : std::uint32_t {};

    /// One operation. Its replication or its hedge may go on after it has been answered.
    struct alignas(64) Errand {
        RequestId request{};
        Job job;
        Dice dice;
        Duration sent{};
        Duration applied{};     ///< At the first node.
        Duration reply = never; ///< The earliest known.
        Duration lastArrival{}; ///< Of it and its hedge, once that is sent.
        TimeSpent spent;
        double scan = 0;
        std::uint8_t awaited = 0;  ///< Acknowledgements still needed.
        std::uint8_t possible = 0; ///< And those that may yet come.
        std::uint8_t events = 0;
        std::uint8_t racing = 0;                ///< Of a hedged read and its hedge, how many have yet to arrive.
        Outcome outcome = Outcome::Unavailable; ///< Of `reply`, in such a race.
        bool answered = false;
    };

    struct Attempt {
        std::uint64_t number = 0;
        std::vector<Target> unsent; ///< Last first.
        std::vector<Target> written;
        std::optional<NodeId> coordinator;
        Duration firstReply = never; ///< Of this leg.
        Duration firstWrite = never;
    };

    Attempt& track(RequestId id);
    void forget(std::vector<Target>& targets);
    void noteOutages(const Errand& errand, NodeId node);
    ErrandId open(RequestId id, Duration work);
    void launch(RequestId id, const Target& target);
    void later(Happening::Kind kind, Duration time, ErrandId id, std::uint64_t detail = 0, NodeId node = {});
    void depart(ErrandId id);
    void travel(ErrandId id, NodeId node, Duration leaving);
    void arrive(ErrandId id);
    void replicate(ErrandId id);
    void reachReplica(ErrandId id, NodeId node);
    void acknowledge(ErrandId id, NodeId replica, Outcome outcome);
    [[nodiscard]] Duration hedgeTimeOf(const Errand& errand) const;
    void planHedge(ErrandId id);
    void hedge(ErrandId id);
    void arriveHedged(ErrandId id, NodeId node, Duration work);
    void race(Errand& errand, const Served& served, Duration out, Duration back, Duration waited);
    void answerIfDecided(Errand& errand);
    void replyFrom(ErrandId id, Duration leaving, Outcome outcome);
    void answer(Errand& errand, Outcome outcome);
    void sendNext(RequestId id);

    World& m_world;
    Pool<ErrandId, Errand> m_errands;
    std::vector<Attempt> m_attempts; ///< By request.
    std::uint64_t m_lastAttempt = 0;
    std::size_t m_listed = 0;
    std::optional<RequestId> m_ended;
};

} // namespace shardlab
