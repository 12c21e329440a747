#include "models/data/key_order.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace shardlab {

KeyOrder::KeyOrder(const Sample& sample, ColumnList key)
    : m_sample(&sample), m_key(std::move(key)), m_ranks(sample.columns[m_key.front()].cells)
{
    for (std::size_t part = 1; part < m_key.size(); ++part)
        refine(sample.columns[m_key[part]]);
    m_sizes.resize(m_ranks.empty() ? 0 : std::ranges::max(m_ranks) + 1);
    m_examples.resize(m_sizes.size());
    for (std::uint32_t row = 0; row < m_ranks.size(); ++row) {
        ++m_sizes[m_ranks[row]];
        m_examples[m_ranks[row]] = row;
    }
}

void KeyOrder::refine(const SampleColumn& column)
{
    std::vector<std::pair<std::uint64_t, std::uint32_t>> rows(m_ranks.size());
    for (std::uint32_t row = 0; row < rows.size(); ++row)
        rows[row] = {std::uint64_t{m_ranks[row]} << 32 | column.cells[row], row};
    std::ranges::sort(rows, {}, &decltype(rows)::value_type::first);
    std::uint32_t rank = 0;
    for (std::size_t place = 0; place < rows.size(); ++place) {
        rank += place > 0 && rows[place].first != rows[place - 1].first ? 1 : 0;
        m_ranks[rows[place].second] = rank;
    }
}

std::vector<Value> KeyOrder::valueAt(std::size_t rank) const
{
    std::vector<Value> parts;
    for (const std::size_t index : m_key) {
        const SampleColumn& column = m_sample->columns[index];
        parts.push_back(column.values[column.cells[m_examples[rank]]]);
    }
    return parts;
}

bool KeyOrder::startsEmpty() const
{
    return !m_sizes.empty() && std::ranges::all_of(valueAt(0), isEmpty);
}

ValueCounts KeyOrder::counts() const
{
    const std::size_t first = startsEmpty() ? 1 : 0;
    std::vector<std::uint32_t> ranks(m_sizes.size() - first);
    std::iota(ranks.begin(), ranks.end(), first);
    ValueCounts counts{.distinct = std::ssize(ranks), .empty = first > 0 ? m_sizes.front() : 0};
    const auto listed = static_cast<std::ptrdiff_t>(std::min(ranks.size(), commonValuesKept));
    std::ranges::partial_sort(ranks, ranks.begin() + listed, {},
                              [this](std::uint32_t rank) { return std::pair{~m_sizes[rank], rank}; });
    for (const std::uint32_t rank : ranks | std::views::take(listed))
        counts.commonest.push_back({valueAt(rank), m_sizes[rank]});
    return counts;
}

double KeyOrder::monotonicity(std::span<const std::uint32_t> order) const
{
    const std::size_t first = startsEmpty() ? 1 : 0;
    const auto rows = static_cast<double>(m_ranks.size() - (first > 0 ? m_sizes.front() : 0));
    // Both ranks are measured from their mean.
    std::vector<double> keyRanks(m_sizes.size());
    double below = -rows / 2;
    for (std::size_t rank = first; rank < m_sizes.size(); below += m_sizes[rank++])
        keyRanks[rank] = below + m_sizes[rank] / 2.0;
    double rowRank = (1 - rows) / 2;
    double products = 0;
    double keySquares = 0;
    double rowSquares = 0;
    for (std::size_t row = 0; row < m_ranks.size(); ++row) {
        const std::uint32_t rank = m_ranks[order.empty() ? row : order[row]];
        if (rank < first)
            continue;
        products += keyRanks[rank] * rowRank;
        keySquares += keyRanks[rank] * keyRanks[rank];
        rowSquares += rowRank * rowRank;
        ++rowRank;
    }
    return keySquares > 0 ? std::clamp(products / std::sqrt(keySquares * rowSquares), -1.0, 1.0) : 0;
}

std::vector<std::vector<Value>> KeyOrder::evenBoundaries(std::size_t ranges) const
{
    std::vector<std::vector<Value>> boundaries;
    std::size_t below = 0;
    for (std::size_t rank = 0; rank < m_sizes.size(); below += m_sizes[rank++]) {
        // A value goes to the range in which its middle row would lie.
        while (boundaries.size() < (2 * below + m_sizes[rank]) * ranges / (2 * m_ranks.size()))
            boundaries.push_back(valueAt(rank));
    }
    return boundaries;
}

std::vector<std::uint32_t> KeyOrder::rangesUnder(const std::vector<std::vector<Value>>& boundaries) const
{
    std::vector<std::uint32_t> ranges;
    const auto ranks = std::views::iota(std::size_t{0}, m_sizes.size());
    for (std::uint32_t range = 0; range < boundaries.size(); ++range) {
        const auto end =
            std::ranges::partition_point(ranks, [&](std::size_t rank) { return valueAt(rank) < boundaries[range]; });
        ranges.resize(static_cast<std::size_t>(end - ranks.begin()), range);
    }
    ranges.resize(m_sizes.size(), static_cast<std::uint32_t>(boundaries.size()));
    return ranges;
}

} // namespace shardlab
