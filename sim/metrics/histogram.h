#pragma once

#include "models/core/quantities.h"

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

namespace shardlab {

/// Counts durations in 128 bins to each doubling, from 64 ns to 13 days, so a percentile is within 0.8%.
class Histogram {
public:
    enum class Bin : std::uint32_t {};

    /// A double's exponent and leading bits are just such a scale.
    [[nodiscard]] static Bin binOf(Duration duration)
    {
        const std::int64_t bin =
            (std::bit_cast<std::int64_t>(static_cast<double>(duration.count())) >> shift) - firstBin;
        return static_cast<Bin>(std::min(std::max<std::int64_t>(bin, 0), binCount - 1));
    }

    void add(Bin bin) { ++m_counts[indexOf(bin)]; }
    Histogram& operator+=(const Histogram& other);

    [[nodiscard]] std::uint64_t count() const;
    /// The milliseconds that this many of the durations are below, taking each bin to be filled evenly.
    [[nodiscard]] double millisecondsAtRank(double rank) const { return millisecondsAtRank(rank, m_counts, 0, 1); }
    /// The same for counts in bins that are `width` times as wide, from the one numbered `first`.
    [[nodiscard]] static double millisecondsAtRank(double rank, std::span<const std::uint64_t> counts,
                                                   std::size_t first, std::size_t width);
    /// The reverse.
    [[nodiscard]] double rankOf(double milliseconds) const;

private:
    static constexpr int shift = 52 - 7;
    static constexpr std::int64_t firstBin = std::int64_t{1023 + 6} << 7;
    static constexpr std::int64_t binCount = 44 << 7;

    [[nodiscard]] static double startOf(std::size_t bin);

    std::vector<std::uint64_t> m_counts = std::vector<std::uint64_t>(binCount);
};

} // namespace shardlab
