#pragma once

#include "sim/cluster/replay.h"

namespace shardlab {

/// When requests arrive, and of which stream. Nothing here depends on a design, so all meet the same requests.
class Arrivals {
public:
    Arrivals(const Workload& workload, std::uint64_t seed);

    /// The next request of the open loops and the traces. Its time is `never` once the run is over.
    [[nodiscard]] Arrival nextOpen() { return m_replays.empty() ? nextRandom() : nextMerged(); }

    /// The seed that a closed loop's user starts from.
    [[nodiscard]] std::uint64_t userSeed(ClientId clients, std::uint32_t user) const;
    /// When a user who was answered at `now` sends again, and the seed of that request; `never` if after the run.
    [[nodiscard]] Arrival afterThinking(ClientId clients, std::uint64_t lastSeed, Duration now) const;

    /// Roughly how many requests a second arrive, on average over the run.
    [[nodiscard]] double expectedRate(const Stream& stream) const;

private:
    struct Group {
        Pace pace;
        std::uint32_t firstStream = 0;
        WeightedChoice mix;
    };

    /// The open loops' next request, as one merged Poisson process.
    [[nodiscard]] Arrival nextRandom()
    {
        const double gaps = drawExponential(m_dice);
        Duration next = m_clock + toDuration(m_meanGap * gaps);
        if (next < m_steadyUntil) [[likely]]
            m_clock = next;
        else
            crossChanges(gaps);
        const std::uint64_t seed = m_dice();
        return {m_clock, seed, m_open(seed)};
    }

    [[nodiscard]] Arrival nextMerged();
    void crossChanges(double gaps);
    void takeRates();

    const Scenario& m_scenario;
    std::span<const Stream> m_streams;
    std::uint64_t m_seed;
    Dice m_dice;
    std::vector<Group> m_groups;
    std::vector<Replay> m_replays;
    Arrival m_waiting; ///< With replays, the next request of the open loops.
    WeightedChoice m_open;
    double m_rate = 0; ///< A nanosecond.
    double m_meanGap = 0;
    Duration m_clock{};
    Duration m_steadyUntil{};
};

} // namespace shardlab
