#pragma once

#include "models/placement/routes.h"
#include "sim/metrics/request_tally.h"

namespace shardlab {

/// A route, as a run takes it.
struct Leg {
    const Route* route = nullptr;
    /// Its operations are more than one visit to one node, and so are the Courier's.
    bool involved = false;
    bool moving = false; ///< They may become so, while their shards are being moved.
    bool costly = false; ///< Its key is one value that rows share, under a real hash: worth remembering.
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

[[nodiscard]] inline double nanosecondsOf(Duration duration)
{
    return static_cast<double>(duration.count());
}

} // namespace shardlab
