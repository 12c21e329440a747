#include "sim/cluster/replay.h"

namespace shardlab {

Replay::Replay(const Clients& clients, Pace pace, std::uint32_t firstStream, std::uint64_t seed, Duration end)
    : m_trace(*clients.trace),
      m_pace(std::move(pace)),
      m_nanoseconds(1e9 * m_trace.rate() / clients.rate),
      m_firstStream(firstStream),
      m_dice(seed),
      m_end(end)
{
    advance();
}

void Replay::advance()
{
    const std::uint64_t lap = m_played / m_trace.requests.size();
    const Trace::Request& request = m_trace.requests[m_played++ % m_trace.requests.size()];
    const Duration due =
        std::max(m_due, toDuration((static_cast<double>(lap) * m_trace.length + request.at) * m_nanoseconds));
    const Duration time = m_pace.finish(m_next.time, due - std::exchange(m_due, due));
    m_next = {time < m_end ? time : never, Stream::tracedSeed(request.key, m_dice()), m_firstStream + request.entry};
}

} // namespace shardlab
