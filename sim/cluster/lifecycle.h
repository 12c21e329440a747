#pragma once

#include "sim/cluster/courier.h"
#include "sim/cluster/router.h"

namespace shardlab {

/// Takes requests from their arrival, leg by leg and attempt by attempt, to their end.
class Lifecycle {
public:
    Lifecycle(World& world, const Arrivals& arrivals, RequestRouter& router, bool arriveInOrderSent);

    /// `aimed` is the target of the leg that the plan aims ahead, if it has been found.
    void start(const StreamPlan& plan, std::uint64_t seed, const Target* aimed);
    /// For the kinds that concern a request or an errand.
    void handle(const Happening& happening);
    void scheduleUser(ClientId clients, std::uint64_t lastSeed, Duration now);

    /// A hint that these will soon be handled.
    void prefetch(std::span<const Happening> soon);

    [[nodiscard]] const Courier& courier() const { return m_courier; }
    /// A measure of the work done so far.
    [[nodiscard]] std::uint64_t operationsSent() const { return m_operationsSent; }
    [[nodiscard]] bool idle() const { return m_world.requests.allClosed() && m_courier.idle(); }

private:
    /// A closed loop's latest failures.
    struct Failures {
        std::uint32_t count = 0;
        Duration since{};
    };

    void countFailure(ClientId id);
    void beginLeg(RequestId id);
    [[nodiscard]] bool takeLeg(RequestId id, Request& request);
    void askNearby(RequestId id, Request& request);
    void send(RequestId id, Request& request, std::span<const Target> targets);
    void reachNode(Request& request, const Happening& operation);
    void abandon(RequestId id);
    void endLeg(RequestId id, Request& request);
    void goOn(RequestId id, Request& request);
    void fail(RequestId id, Request& request, Duration now);
    void finish(RequestId id, Request& request, Duration now);
    void followUp(RequestId id, FinishedRequest finished);

    World& m_world;
    const Arrivals& m_arrivals;
    RequestRouter& m_router;
    Courier m_courier;
    bool m_arriveInOrderSent;
    bool m_replicated;
    std::uint64_t m_operationsSent = 0;
    std::vector<Event> m_coldCaches;
    std::vector<Failures> m_failures; ///< By client group.
};

} // namespace shardlab
