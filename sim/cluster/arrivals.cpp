#include "sim/cluster/arrivals.h"

#include "sim/cluster/schedule.h"

namespace shardlab {

Arrivals::Arrivals(const Workload& workload, std::uint64_t seed)
    : m_scenario(workload.scenario()),
      m_streams(workload.streams()),
      m_seed(seed),
      m_dice(mix(seed, 0)),
      m_open(std::array{1.0})
{
    std::uint32_t first = 0;
    for (const Clients& clients : m_scenario.clients) {
        std::vector<double> shares;
        shares.reserve(clients.mix.size());
        for (const MixEntry& entry : clients.mix)
            shares.push_back(entry.share);
        m_groups.push_back({clientPace(m_scenario, idAt<ClientId>(m_groups.size())), first, WeightedChoice{shares}});
        if (clients.trace)
            m_replays.emplace_back(clients, m_groups.back().pace, first, mix(~seed, m_groups.size()),
                                   m_scenario.run.duration);
        first += static_cast<std::uint32_t>(shares.size());
    }
    takeRates();
    if (!m_replays.empty())
        m_waiting = nextRandom();
}

Arrival Arrivals::nextMerged()
{
    Replay& first = *std::ranges::min_element(m_replays, {}, [](const Replay& replay) { return replay.next().time; });
    if (m_waiting.time <= first.next().time)
        return std::exchange(m_waiting, nextRandom());
    const Arrival arrival = first.next();
    first.advance();
    return arrival;
}

void Arrivals::takeRates()
{
    m_rate = 0;
    m_steadyUntil = m_scenario.run.duration;
    std::vector<double> rates;
    for (const Stream& stream : m_streams) {
        const Pace& pace = m_groups[indexOf(stream.clients)].pace;
        const Clients& clients = m_scenario.clients[indexOf(stream.clients)];
        rates.push_back(clients.users == 0 && !clients.trace ? stream.rate * pace.at(m_clock) : 0);
        m_rate += rates.back() / 1e9;
        m_steadyUntil = std::min(m_steadyUntil, pace.steadyUntil(m_clock));
    }
    m_meanGap = 1 / std::max(m_rate, 1e-100);
    if (m_rate > 0)
        m_open = WeightedChoice{rates};
}

/// Moves the clock on by this many mean gaps, at whatever rates hold on the way.
void Arrivals::crossChanges(double gaps)
{
    while (m_clock != never) {
        const double room = m_rate * static_cast<double>((m_steadyUntil - m_clock).count());
        if (gaps < room) {
            m_clock = std::min(m_clock + toDuration(m_meanGap * gaps), m_steadyUntil - Duration{1});
            return;
        }
        gaps -= room;
        m_clock = m_steadyUntil < m_scenario.run.duration ? m_steadyUntil : never;
        takeRates();
    }
}

std::uint64_t Arrivals::userSeed(ClientId clients, std::uint32_t user) const
{
    return mix(mix(m_seed, 1 + indexOf(clients)), user);
}

Arrival Arrivals::afterThinking(ClientId clients, std::uint64_t lastSeed, Duration now) const
{
    const Group& group = m_groups[indexOf(clients)];
    Dice dice{mix(lastSeed, 0)};
    const auto mean = static_cast<double>(m_scenario.clients[indexOf(clients)].think.count());
    // Users who neither think nor wait would stop the clock.
    const Duration think = std::max<Duration>(toDuration(mean * drawExponential(dice)), std::chrono::microseconds{1});
    const Duration time = std::max(group.pace.finish(now, think), now + Duration{1});
    const std::uint64_t seed = dice();
    return {time < m_scenario.run.duration ? time : never, seed, group.firstStream + group.mix(seed)};
}

double Arrivals::expectedRate(const Stream& stream) const
{
    const Duration duration = m_scenario.run.duration;
    return stream.rate * m_groups[indexOf(stream.clients)].pace.progress({}, duration) / toSeconds(duration);
}

} // namespace shardlab
