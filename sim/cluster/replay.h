#pragma once

#include "models/scenario/trace.h"
#include "models/workload/workload.h"
#include "sim/engine/pace.h"

namespace shardlab {

/// A request before any design has seen it. All that it will draw follows from its seed.
struct Arrival {
    Duration time{};
    std::uint64_t seed = 0;
    std::uint32_t stream = 0; ///< Its index in the workload.
};

/// Plays a client group's trace. Its times and keys are the same under any seed.
class Replay {
public:
    /// Events and cycles that change the group's traffic play it faster or slower.
    Replay(const Clients& clients, Pace pace, std::uint32_t firstStream, std::uint64_t seed, Duration end);

    /// Its time is `never` once the run is over.
    [[nodiscard]] const Arrival& next() const { return m_next; }
    void advance();

private:
    const Trace& m_trace;
    Pace m_pace;
    double m_nanoseconds; ///< That a second of the trace takes at the normal pace.
    std::uint32_t m_firstStream;
    Dice m_dice;
    Duration m_end;
    std::uint64_t m_played = 0;
    Duration m_due{}; ///< When the next request would arrive at the normal pace.
    Arrival m_next;
};

} // namespace shardlab
