#include "sim/metrics/histogram.h"

#include <cmath>
#include <functional>
#include <numeric>

namespace shardlab {

double Histogram::startOf(std::size_t bin)
{
    return std::bit_cast<double>((static_cast<std::int64_t>(bin) + firstBin) << shift) / 1e6;
}

Histogram& Histogram::operator+=(const Histogram& other)
{
    std::ranges::transform(m_counts, other.m_counts, m_counts.begin(), std::plus{});
    return *this;
}

std::uint64_t Histogram::count() const
{
    return std::reduce(m_counts.begin(), m_counts.end());
}

double Histogram::millisecondsAtRank(double rank, std::span<const std::uint64_t> counts, std::size_t first,
                                     std::size_t width)
{
    double reached = 0;
    for (std::size_t bin = 0; bin < counts.size(); ++bin) {
        if (counts[bin] == 0)
            continue;
        const auto inBin = static_cast<double>(counts[bin]);
        reached = std::lerp(startOf((first + bin) * width), startOf((first + bin + 1) * width),
                            std::clamp(rank / inBin, 0.0, 1.0));
        if (rank <= inBin)
            break;
        rank -= inBin;
    }
    return reached;
}

double Histogram::rankOf(double milliseconds) const
{
    const std::size_t bin = indexOf(binOf(Duration{std::llround(milliseconds * 1e6)}));
    const double inside = std::clamp((milliseconds - startOf(bin)) / (startOf(bin + 1) - startOf(bin)), 0.0, 1.0);
    return static_cast<double>(std::reduce(m_counts.data(), m_counts.data() + bin)) +
           inside * static_cast<double>(m_counts[bin]);
}

} // namespace shardlab
