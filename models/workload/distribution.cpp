#include "models/workload/distribution.h"

#include "models/core/zipf.h"

#include <numeric>

namespace shardlab {

// One seed for every column and query, so that the same values are big and hot throughout a scenario.
Distribution::Distribution(std::int64_t count, Order largest, std::uint64_t luck)
    : m_count(count), m_largest(largest), m_scatter(count, 1 + luck)
{
}

Distribution Distribution::zipf(std::int64_t count, double skew, Order largest, std::vector<WeightedValue> named,
                                std::uint64_t luck)
{
    Distribution result{count, skew == 0 ? Order::Lowest : largest, luck};
    result.shareOut(skew, std::move(named), 0, count);
    return result;
}

Distribution Distribution::popularity(std::int64_t count, double skew, Order hottest, std::vector<WeightedValue> named,
                                      std::int64_t ranks, std::uint64_t luck)
{
    Distribution result{count, skew == 0 && ranks >= count ? Order::Lowest : hottest, luck};
    const std::int64_t skipped = std::ssize(named);
    // The named values leave gaps among its own ranks, which the others must reach past.
    std::vector<std::int64_t> gaps;
    gaps.reserve(named.size());
    for (const WeightedValue& each : named)
        gaps.push_back(result.rankOf(each.value));
    std::ranges::sort(gaps);
    std::int64_t last = std::max<std::int64_t>(ranks - skipped, 1);
    for (const std::int64_t gap : gaps)
        last += gap <= last ? 1 : 0;
    result.shareOut(skew, std::move(named), skipped, last);
    return result;
}

void Distribution::shareOut(double skew, std::vector<WeightedValue> named, std::int64_t skipped, std::int64_t last)
{
    std::ranges::sort(named, {}, &WeightedValue::value);
    std::vector<double> shares;
    std::vector<std::int64_t> takenRanks{m_count + 1};
    double left = 1;
    for (const auto& [value, share] : named) {
        m_segments.push_back({value, 1});
        shares.push_back(share);
        takenRanks.push_back(rankOf(value));
        left -= share;
    }
    m_named = named.size();
    std::ranges::sort(takenRanks);

    const double folded = last > m_count ? zipfSum(m_count + 1, last, skew) / static_cast<double>(m_count) : 0;
    std::vector<double> sums;
    std::int64_t rank = 1;
    for (const std::int64_t taken : takenRanks) {
        while (rank < taken) {
            const bool drawn = rank <= last;
            const std::int64_t widest = skew == 0 || !drawn ? m_count : std::max<std::int64_t>(1, rank / 128);
            const std::int64_t size = std::min(widest, (drawn ? std::min(taken, last + 1) : taken) - rank);
            m_segments.push_back({rank, size});
            sums.push_back(drawn ? zipfSum(skipped + rank, skipped + rank + size - 1, skew) +
                                       folded * static_cast<double>(size)
                                 : 0);
            rank += size;
        }
        ++rank;
        skipped -= skipped > 0 ? 1 : 0;
    }
    const double total = std::accumulate(sums.begin(), sums.end(), 0.0);
    for (const double sum : sums)
        shares.push_back(sum / total * std::max(left, 0.0));
    finish(std::move(shares));
}

Distribution Distribution::listed(std::int64_t count, const std::vector<WeightedValue>& values)
{
    Distribution result{count, Order::Lowest};
    std::vector<double> shares;
    for (const auto& [value, share] : values) {
        result.m_segments.push_back({value, 1});
        shares.push_back(share);
    }
    result.m_named = values.size();
    result.finish(std::move(shares));
    return result;
}

void Distribution::finish(std::vector<double> shares)
{
    m_choice = WeightedChoice{shares};
    m_starts.assign(shares.size() + 1, 0);
    std::partial_sum(shares.begin(), shares.end(), m_starts.begin() + 1);
    const double total = m_starts.back();
    for (double& start : m_starts)
        start /= total;

    m_guide.resize(std::bit_ceil(std::max<std::size_t>(2 * shares.size(), 256)));
    std::uint32_t segment = 0;
    for (std::size_t step = 0; step < m_guide.size(); ++step) {
        while (m_starts[segment + 1] <= static_cast<double>(step) / static_cast<double>(m_guide.size()))
            ++segment;
        m_guide[step] = segment;
    }
}

std::int64_t Distribution::rankOf(std::int64_t value) const
{
    if (m_largest == Order::Lowest)
        return value;
    return m_largest == Order::Highest ? m_count + 1 - value : m_scatter.backward(value - 1) + 1;
}

std::optional<std::pair<std::size_t, std::int64_t>> Distribution::locate(std::int64_t value) const
{
    if (value < 1 || value > m_count)
        return std::nullopt;
    const auto ranked = m_segments.begin() + static_cast<std::ptrdiff_t>(m_named);
    const auto named = std::ranges::lower_bound(m_segments.begin(), ranked, value, {}, &Segment::first);
    if (named != ranked && named->first == value)
        return std::pair{named - m_segments.begin(), 0};
    if (ranked == m_segments.end())
        return std::nullopt;
    const std::int64_t rank = rankOf(value);
    const auto found = std::ranges::upper_bound(ranked, m_segments.end(), rank, {}, &Segment::first) - 1;
    return std::pair{found - m_segments.begin(), rank - found->first};
}

double Distribution::shareOf(std::int64_t value) const
{
    const auto place = locate(value);
    return place ? shareOfSegments(place->first, place->first + 1) / static_cast<double>(m_segments[place->first].size)
                 : 0;
}

std::pair<std::size_t, std::size_t> Distribution::namedWithin(Run values) const
{
    const std::span named{m_segments.data(), m_named};
    return {std::ranges::lower_bound(named, values.low, {}, &Segment::first) - named.begin(),
            std::ranges::upper_bound(named, values.high, {}, &Segment::first) - named.begin()};
}

double Distribution::shareWithin(Run values) const
{
    if (values.low == values.high)
        return shareOf(values.low);
    if (m_named == m_segments.size()) {
        const auto [first, past] = namedWithin(values);
        return shareOfSegments(first, past);
    }
    double total = 0;
    forEachRun(values, 1, 1.0 / 64, [&](Run, double share) { total += share; });
    return total;
}

std::int64_t Distribution::valueAt(double position) const
{
    std::size_t index = m_guide[static_cast<std::size_t>(
        static_cast<std::int64_t>(position * static_cast<double>(static_cast<std::int64_t>(m_guide.size()))))];
    // One step is often needed, and a second seldom, so the first is taken without a branch.
    index += static_cast<std::size_t>(m_starts[index + 1] <= position);
    while (m_starts[index + 1] <= position)
        ++index;
    if (m_named == static_cast<std::size_t>(m_count)) // As in a category, every value is named, in order.
        return static_cast<std::int64_t>(index) + 1;
    const std::int64_t size = m_segments[index].size;
    const double within = (position - m_starts[index]) / shareOfSegments(index, index + 1);
    return valueOf(index, std::min(static_cast<std::int64_t>(within * static_cast<double>(size)), size - 1));
}

std::pair<double, double> Distribution::positionsOf(std::int64_t value) const
{
    const auto place = locate(value);
    if (!place)
        return {0, 0};
    const auto [index, offset] = *place;
    const double each = shareOfSegments(index, index + 1) / static_cast<double>(m_segments[index].size);
    const double start = m_starts[index] + each * static_cast<double>(offset);
    return {start, start + each};
}

} // namespace shardlab
