#include "models/data/key_skew.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <queue>
#include <ranges>
#include <utility>

namespace shardlab {
namespace {

constexpr std::size_t leadersKept = 6;

/// The mean of the largest of so many standard normal draws, to within 0.05.
double expectedMaximum(double draws)
{
    const double log = std::log(std::max(draws, 2.0));
    return std::sqrt(2 * log - std::log(4 * std::numbers::pi * log) + 2 * std::numbers::egamma);
}

std::size_t longestRun(std::vector<std::uint32_t>& numbers)
{
    std::ranges::sort(numbers);
    std::size_t longest = 0;
    for (std::size_t index = 0; index < numbers.size(); ++index)
        longest += numbers[index] == numbers[index - longest] ? 1 : 0;
    return longest;
}

double median(std::vector<double> numbers)
{
    const auto middle = numbers.begin() + std::ssize(numbers) / 2;
    std::ranges::nth_element(numbers, middle);
    return *middle;
}

} // namespace

ValueShares::ValueShares(const ValueCounts& counts, std::int64_t rows)
{
    for (const CommonValue& value : counts.commonest)
        m_leaders.emplace_back(value.parts, static_cast<double>(value.count) / static_cast<double>(rows));
    if (counts.empty > 0)
        m_leaders.emplace_back(std::vector<Value>(), static_cast<double>(counts.empty) / static_cast<double>(rows));
    std::ranges::transform(m_leaders, std::back_inserter(m_shares), &Leader::second);
    std::ranges::stable_sort(m_leaders, std::greater(), &Leader::second);
    m_leaders.resize(std::min(m_leaders.size(), leadersKept));
    setTail(static_cast<double>(counts.distinct - std::ssize(counts.commonest)));
}

ValueShares::ValueShares(const KeyOrder& order, const std::vector<double>& weights) : m_shares(order.sizes().size())
{
    const double total = std::reduce(weights.begin(), weights.end());
    for (std::size_t row = 0; row < weights.size(); ++row)
        m_shares[order.ranks()[row]] += weights[row] / total;
    std::vector<std::size_t> ranks(std::min(m_shares.size(), leadersKept));
    const auto largestFirst = [this](std::size_t rank) { return std::pair{-m_shares[rank], rank}; };
    std::ranges::partial_sort_copy(std::views::iota(std::size_t{0}, m_shares.size()), ranks, {}, largestFirst,
                                   largestFirst);
    for (const std::size_t rank : ranks)
        m_leaders.emplace_back(order.valueAt(rank), m_shares[rank]);
    std::erase(m_shares, 0.0);
    const std::size_t listed = std::min(m_shares.size(), 10 * commonValuesKept);
    std::ranges::nth_element(m_shares, m_shares.begin() + static_cast<std::ptrdiff_t>(listed), std::greater());
    const auto rest = static_cast<double>(m_shares.size() - listed);
    m_shares.resize(listed);
    setTail(rest);
}

void ValueShares::setTail(double values)
{
    m_tailValues = values;
    m_tailShare = values > 0 ? std::max(0.0, 1 - top(m_shares.size())) / values : 0;
    std::ranges::sort(m_shares, std::greater());
    // A sketch's counts can fall short even of the mean.
    m_shares.front() = std::max(m_shares.front(), m_tailShare);
}

double ValueShares::top(std::size_t count) const
{
    const auto end = m_shares.begin() + static_cast<std::ptrdiff_t>(std::min(count, m_shares.size()));
    return std::min(1.0, std::accumulate(m_shares.begin(), end, 0.0));
}

double ValueShares::fullestHashed(std::int64_t shards) const
{
    const auto count = static_cast<double>(shards);
    double squares = m_tailValues * m_tailShare * m_tailShare;
    double cubes = squares * m_tailShare;
    for (const double share : m_shares) {
        squares += share * share;
        cubes += share * share * share;
    }
    // A shard's load leans to the right (Cornish and Fisher's first term), but not by a whole further value.
    const double deviations = expectedMaximum(count);
    const double lean = std::clamp((deviations * deviations - 1) / 6, 0.0, 0.8) * cubes / squares;
    const double byChance = (1 + deviations * std::sqrt(squares * (count - 1))) / count + lean;
    return std::min(1.0, std::max(byChance, top(1) + (1 - top(1)) / count));
}

double ValueShares::fullestPacked(std::int64_t shards) const
{
    const auto count = static_cast<double>(shards);
    std::priority_queue<double, std::vector<double>, std::greater<>> loads;
    double fullest = 0;
    for (double share : m_shares) {
        if (std::ssize(loads) == shards) {
            share += loads.top();
            loads.pop();
        }
        loads.push(share);
        fullest = std::max(fullest, share);
    }
    // The tail fills the gaps, but its values are not divisible either.
    const double pieces = m_tailShare > 0 ? std::ceil(m_tailValues / count) * m_tailShare : 0;
    return std::max({fullest, 1 / count, pieces});
}

std::int64_t ValueShares::evenShardsPacked() const
{
    const double most = std::min(static_cast<double>(m_shares.size()) + m_tailValues, evenTolerance / top(1) + 1e-9);
    auto shards = std::max<std::int64_t>(1, static_cast<std::int64_t>(most));
    // Fewer shards are not always more even: eleven equal values fill eleven, but not ten.
    while (shards > 1 && fullestPacked(shards) * static_cast<double>(shards) > evenTolerance + 1e-9)
        shards -= 1 + shards / 100;
    return shards;
}

std::int64_t ValueShares::evenShardsHashed() const
{
    const auto counts = std::views::iota(std::int64_t{2}, evenShardsPacked() + 1);
    const auto isEven = [this](std::int64_t shards) {
        return fullestHashed(shards) * static_cast<double>(shards) <= evenTolerance;
    };
    return 1 + static_cast<std::int64_t>(std::ranges::partition_point(counts, isEven) - counts.begin());
}

MomentSkew momentSkew(const std::vector<std::uint32_t>& ranks, const std::vector<std::uint32_t>& ranges)
{
    constexpr std::size_t mostMoments = 64;
    const std::size_t length = std::min<std::size_t>(runRows, ranks.size());
    const std::size_t moments = ranks.size() / length;
    std::vector<double> valueShares;
    std::vector<double> rangeShares;
    for (std::size_t moment = 0; moment < moments; moment += 1 + moments / mostMoments) {
        const auto start = ranks.begin() + static_cast<std::ptrdiff_t>(moment * length);
        std::vector<std::uint32_t> written(start, start + static_cast<std::ptrdiff_t>(length));
        valueShares.push_back(static_cast<double>(longestRun(written)) / static_cast<double>(length));
        for (std::uint32_t& rank : written)
            rank = ranges[rank];
        rangeShares.push_back(static_cast<double>(longestRun(written)) / static_cast<double>(length));
    }
    return {median(valueShares), median(rangeShares)};
}

double beyondChance(double share, double usual, std::int64_t rows)
{
    const auto length = static_cast<double>(std::min(rows, runRows));
    const double byChance = usual + (expectedMaximum(1 / usual) + 1) * std::sqrt(usual / length) + 1 / length;
    return share > byChance ? share : usual;
}

} // namespace shardlab
