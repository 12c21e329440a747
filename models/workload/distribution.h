#pragma once

#include "models/scenario/tables.h"
#include "models/workload/shuffle.h"
#include "models/workload/weighted_choice.h"

#include <algorithm>
#include <utility>

namespace shardlab {

struct WeightedValue {
    std::int64_t value = 0;
    double share = 0;
};

/// The values from `low` to `high`.
struct Run {
    std::int64_t low = 0;
    std::int64_t high = 0;

    [[nodiscard]] double size() const { return static_cast<double>(high) - static_cast<double>(low) + 1; }
    [[nodiscard]] bool holds(std::int64_t value) const { return low <= value && value <= high; }
};

/// Shares over the values 1..count, in memory that grows with the logarithm of the count.
///
/// Named values and the first 256 ranks of a Zipf law are exact. Later ranks are grouped in segments under 1% wide,
/// each with its exact total shared out evenly.
class Distribution {
public:
    /// The values that are not named share what the named ones leave.
    static Distribution zipf(std::int64_t count, double skew, Order largest, std::vector<WeightedValue> named = {},
                             std::uint64_t luck = 0);
    /// The same, but the named values stand for the law's first ranks, and it has `ranks` in all. Values past those are
    /// never drawn, and ranks past the values fall on them all alike.
    static Distribution popularity(std::int64_t count, double skew, Order hottest, std::vector<WeightedValue> named,
                                   std::int64_t ranks, std::uint64_t luck);
    /// Only these values occur. They are ascending, and their shares are scaled to sum to 1.
    static Distribution listed(std::int64_t count, const std::vector<WeightedValue>& values);

    [[nodiscard]] std::int64_t count() const { return m_count; }
    [[nodiscard]] bool even() const { return m_named == 0 && m_segments.size() == 1; }
    [[nodiscard]] double shareOf(std::int64_t value) const;
    /// Scattered values are taken at their average, unless there is only one.
    [[nodiscard]] double shareWithin(Run values) const;

    [[nodiscard]] std::int64_t draw(Dice& dice) const
    {
        const std::uint32_t index = m_choice(dice());
        return valueOf(index, dice.below(m_segments[index].size));
    }

    /// Lays all values side by side on [0, 1), each as wide as its share; these two go between the views.
    [[nodiscard]] std::int64_t valueAt(double position) const;
    [[nodiscard]] std::pair<double, double> positionsOf(std::int64_t value) const;

    /// Calls `visit(run, share)` for runs that cover `clip`. A run either holds values of one share that is at least
    /// `heavy`, or only lighter ones; neighbours of that kind are merged until they have a share of `grain`.
    template <class Visit>
    void forEachRun(Run clip, double heavy, double grain, Visit visit) const;

private:
    /// The first m_named segments each hold the value `first`. The others hold `size` ranks from `first`.
    struct Segment {
        std::int64_t first;
        std::int64_t size;
    };

    Distribution(std::int64_t count, Order largest, std::uint64_t luck = 0);
    /// Its rank 1 is the law's `skipped` + 1, and the law ends at its rank `last`.
    void shareOut(double skew, std::vector<WeightedValue> named, std::int64_t skipped, std::int64_t last);
    void finish(std::vector<double> shares);
    [[nodiscard]] std::int64_t rankOf(std::int64_t value) const;
    [[nodiscard]] std::optional<std::pair<std::size_t, std::int64_t>> locate(std::int64_t value) const;
    /// The first of those segments, and the one past the last.
    [[nodiscard]] std::pair<std::size_t, std::size_t> namedWithin(Run values) const;
    [[nodiscard]] double shareOfSegments(std::size_t from, std::size_t to) const
    {
        return m_starts[to] - m_starts[from];
    }

    [[nodiscard]] std::int64_t valueOf(std::size_t segment, std::int64_t offset) const
    {
        const std::int64_t rank = m_segments[segment].first + offset;
        if (m_largest == Order::Lowest || segment < m_named)
            return rank;
        return m_largest == Order::Highest ? m_count + 1 - rank : m_scatter.forward(rank - 1) + 1;
    }

    std::int64_t m_count;
    Order m_largest;
    Shuffle m_scatter;
    std::size_t m_named = 0;
    std::vector<Segment> m_segments;
    std::vector<double> m_starts;       ///< Where each segment starts on [0, 1), and then 1.
    std::vector<std::uint32_t> m_guide; ///< The segment at each equal step of [0, 1).
    WeightedChoice m_choice;
};

template <class Visit>
void Distribution::forEachRun(Run clip, double heavy, double grain, Visit visit) const
{
    const auto visitClipped = [&](std::int64_t one, std::int64_t other, double share) {
        const Run whole{std::min(one, other), std::max(one, other)};
        const Run part{std::max(whole.low, clip.low), std::min(whole.high, clip.high)};
        if (part.low <= part.high && share > 0)
            visit(part, share * part.size() / whole.size());
    };
    const std::size_t end = m_segments.size();
    const auto [firstNamed, pastNamed] = namedWithin(clip);
    for (std::size_t index = firstNamed; index < pastNamed; ++index)
        visitClipped(m_segments[index].first, m_segments[index].first, shareOfSegments(index, index + 1));
    for (std::size_t from = m_named, to = from + 1; from < end; from = to++) {
        const double each = shareOfSegments(from, to) / static_cast<double>(m_segments[from].size);
        if (m_largest == Order::Scattered) {
            if (each < heavy)
                return visitClipped(1, m_count, shareOfSegments(from, end));
            for (std::int64_t offset = 0; offset < m_segments[from].size; ++offset)
                visitClipped(valueOf(from, offset), valueOf(from, offset), each);
            continue;
        }
        if (each < heavy) {
            const auto starts = m_starts.begin();
            to = static_cast<std::size_t>(
                std::lower_bound(starts + static_cast<std::ptrdiff_t>(to), m_starts.end() - 1, m_starts[from] + grain) -
                starts);
        }
        visitClipped(valueOf(from, 0), valueOf(to - 1, m_segments[to - 1].size - 1), shareOfSegments(from, to));
    }
}

} // namespace shardlab
