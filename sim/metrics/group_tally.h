#pragma once

#include "sim/metrics/detail.h"
#include "sim/metrics/request_tally.h"

namespace shardlab {

/// The requests of one query, client group or tenant, by when they arrived and by the shards that they touched.
class GroupTally {
public:
    explicit GroupTally(std::size_t steps) : m_steps(steps) {}

    void add(std::size_t step, const FinishedRequest& request);
    GroupTally& operator+=(const GroupTally& other);

    /// `seconds` is the measured time of all the runs.
    [[nodiscard]] GroupDetail result(double seconds) const;

private:
    /// There are thousands of these, so they have coarser bins than a Histogram, and only those between their extremes.
    struct Cell {
        std::size_t firstBin = 0;
        std::vector<std::uint64_t> counts;
        std::uint64_t succeeded = 0;
        std::uint64_t failed = 0;
        std::uint64_t operations = 0;
        Duration fastest = Duration::max();
        Duration slowest{};

        void add(const FinishedRequest& request);
        Cell& operator+=(const Cell& other);
        [[nodiscard]] std::uint64_t& countIn(std::size_t bin);
        [[nodiscard]] double percentile(double quantile) const;
    };

    [[nodiscard]] std::vector<TrafficStep> traffic(double seconds) const;

    std::vector<Cell> m_steps;
    std::vector<Cell> m_fanOuts;
};

} // namespace shardlab
