#pragma once

#include "sim/cluster/nodes.h"
#include "sim/cluster/playback.h"
#include "sim/cluster/pool.h"
#include "sim/cluster/tuning.h"
#include "sim/engine/event_queue.h"
#include "sim/metrics/tally.h"

namespace shardlab {

/// Replies are not events: a node knows when it will answer as soon as an operation reaches it, so a leg's end is known
/// once its last operation has arrived.
struct Happening {
    enum class Kind : std::uint8_t {
        Operation, ///< Of a request, at a node.
        LegDue,
        UserDue,
        Deadline,
        NextTarget, ///< A capped fan-out may send one more.
        Departure,  ///< From here to HedgeArrival, the owner is one of the Courier's errands.
        Arrival,
        Replication,
        Acknowledgement,
        Hedge,
        HedgeArrival,
        Change,
        CopyPiece,
    };

    Duration time{};
    std::uint64_t detail = 0; ///< Nanoseconds of work; a user's seed; an attempt's number; an outcome.
    std::uint32_t owner = 0;  ///< A request, an errand, a user's stream or a copy.
    ShardId shard{};
    NodeId node{};
    std::int16_t rowsAdded = 0;
    Kind kind = Kind::Operation;

    [[nodiscard]] bool ofErrand() const { return kind >= Kind::Departure && kind <= Kind::HedgeArrival; }
};

/// What the parts of one run share.
struct World {
    World(const History& history, const Tuning& tuning, Tally& counts)
        : scenario(history.firstRoutes().layout().workload().scenario()),
          design(history.firstRoutes().layout().design()),
          warmup(scenario.run.warmup),
          tally(counts),
          topology(scenario, history, counts.load.holdings()),
          playback(scenario, history, counts.load.holdings(), topology),
          nodes(scenario, history, counts),
          queue(tuning.bucketWidth, tuning.horizon)
    {
    }

    template <class Id>
    [[gnu::noinline]] void schedule(Happening::Kind kind, Duration time, Id owner, std::uint64_t detail = 0,
                                    NodeId node = {})
    {
        time = std::max(time, now);
        queue.add(time, [&](Happening& added) {
            added = {time, detail, static_cast<std::uint32_t>(owner), {}, node, 0, kind};
        });
    }

    [[nodiscard]] bool measures(const Request& request) const { return request.arrival >= warmup; }

    const Scenario& scenario;
    const Design& design;
    Duration warmup;
    Duration now{};
    Tally& tally;
    Topology topology;
    Playback playback;
    Nodes nodes;
    Pool<RequestId, Request> requests;
    EventQueue<Happening> queue;
};

} // namespace shardlab
