#pragma once

#include "models/placement/routes.h"
#include "sim/metrics/request_tally.h"

namespace shardlab {

/// A route, as a run takes it.
struct Leg {
    const Route* route = nullptr;
    /// Its operations are more than one visit to one node, and so are the Courier's.
    bool involved = false;
};

/// What a request needs from its stream under one arrangement of the shards, side by side.
struct StreamPlan {
    const Stream* stream = nullptr;
    std::uint32_t index = 0; ///< Of the stream.
    const Clients* clients = nullptr;
    const Layout* layout = nullptr;
    std::vector<Leg> legs;        ///< The routes, and then those in the background.
    std::uint16_t foreground = 0; ///< How many are not.
    bool transaction = false;
    Duration timeout = never;
    /// The first leg that goes to a shard, if the request's seed alone decides which.
    std::optional<std::uint16_t> aimedAhead;
    bool aftermath = false; ///< There is more to do when a request ends than to count it.
};

/// A request in flight: a sequence of legs, each a set of operations sent at once.
struct alignas(64) Request {
    const StreamPlan* plan = nullptr;
    std::uint64_t seed = 0;
    Dice dice; ///< For service times, delays and cache misses. Rows have dice of their own.
    Duration arrival{};
    Duration deadline{};       ///< Of this attempt.
    RegionId from{};           ///< Its clients' region, or its coordinator's.
    std::uint32_t pending = 0; ///< Operations whose reply is not yet known.
    Duration legEnd{};         ///< The last reply so far.
    TimeSpent spent;
    double weight = 1;               ///< One over the number of this leg's operations.
    std::int64_t firstInserted = 0;  ///< The first statement's row, if it is a new one.
    std::int64_t insertedBefore = 0; ///< How many rows the table had gained before the present statement's.
    std::uint32_t operations = 0;
    std::uint32_t outagesMet = 0; ///< A bit for each measured outage to whose nodes it went.
    std::uint16_t leg = 0;
    std::uint8_t attempt = 0;
    Outcome outcome = Outcome::Succeeded;
    bool abandoned = false; ///< Its client has given up, and it lives on only for its operations.
    bool counted = false;   ///< Its first key was counted when it was aimed ahead.
    bool tracked = false;   ///< The Courier keeps more of this attempt.

    [[nodiscard]] const Route& route() const { return *plan->legs[leg].route; }

    /// Takes in the reply to one of this leg's operations.
    void answer(Duration time, Outcome how, const TimeSpent& its)
    {
        legEnd = std::max(legEnd, time);
        if (how != Outcome::Succeeded) [[unlikely]]
            outcome = how;
        spent.network += weight * its.network;
        spent.queue += weight * its.queue;
        spent.service += weight * its.service;
    }
};

enum class RequestId : std::uint32_t {};

/// Reuses the slots of finished things, the last freed first, so that they stay in the cache.
template <class Id, class Thing>
class Pool {
public:
    [[nodiscard]] std::size_t size() const { return m_slots.size(); }
    [[nodiscard]] Thing& operator[](Id id) { return m_slots[indexOf(id)]; }

    /// GCC drops a call to a function that does nothing else.
    [[gnu::always_inline]] void prefetch(Id id) const
    {
        const auto* const bytes = reinterpret_cast<const char*>(&m_slots[indexOf(id)]);
        for (std::size_t offset = 0; offset < sizeof(Thing); offset += 64)
            __builtin_prefetch(bytes + offset);
    }

    /// May move the others.
    [[nodiscard]] Id open()
    {
        if (m_free.empty()) [[unlikely]]
            grow();
        const Id id = m_free.back();
        m_free.pop_back();
        return id;
    }

    void close(Id id) { m_free.push_back(id); }
    [[nodiscard]] bool allClosed() const { return m_free.size() == m_slots.size(); }

private:
    [[gnu::noinline]] void grow()
    {
        // Doubling millions of slots would ask for gigabytes.
        if (m_slots.size() == m_slots.capacity() && m_slots.size() > 1'000'000)
            m_slots.reserve(m_slots.size() + m_slots.size() / 4);
        m_free.push_back(idAt<Id>(m_slots.size()));
        m_slots.emplace_back();
    }

    std::vector<Thing> m_slots;
    std::vector<Id> m_free;
};

[[nodiscard]] inline double nanosecondsOf(Duration duration)
{
    return static_cast<double>(duration.count());
}

} // namespace shardlab
