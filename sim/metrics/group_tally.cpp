#include "sim/metrics/group_tally.h"

namespace shardlab {
namespace {

/// Of a Histogram's bins make one. That leaves 16 to each doubling, so a percentile is within 6%, and mostly 1%.
constexpr std::size_t binsJoined = 8;

/// One for each number up to 7, and then four for each doubling.
std::size_t classOf(std::uint64_t operations)
{
    const std::size_t dropped = std::max<std::size_t>(std::bit_width(operations), 3) - 3;
    return (4 * dropped) + (operations >> dropped);
}

} // namespace

std::uint64_t& GroupTally::Cell::countIn(std::size_t bin)
{
    if (counts.empty())
        firstBin = bin;
    if (bin < firstBin)
        counts.insert(counts.begin(), std::exchange(firstBin, bin) - bin, 0);
    if (bin - firstBin >= counts.size())
        counts.resize(bin - firstBin + 1);
    return counts[bin - firstBin];
}

void GroupTally::Cell::add(const FinishedRequest& request)
{
    if (request.outcome != Outcome::Succeeded) {
        ++failed;
        return;
    }
    ++succeeded;
    ++countIn(indexOf(Histogram::binOf(request.latency)) / binsJoined);
    operations += request.operations;
    fastest = std::min(fastest, request.latency);
    slowest = std::max(slowest, request.latency);
}

GroupTally::Cell& GroupTally::Cell::operator+=(const Cell& other)
{
    for (std::size_t index = 0; index < other.counts.size(); ++index)
        countIn(other.firstBin + index) += other.counts[index];
    succeeded += other.succeeded;
    failed += other.failed;
    operations += other.operations;
    fastest = std::min(fastest, other.fastest);
    slowest = std::max(slowest, other.slowest);
    return *this;
}

double GroupTally::Cell::percentile(double quantile) const
{
    const double rank = static_cast<double>(succeeded) * quantile;
    return std::clamp(Histogram::millisecondsAtRank(rank, counts, firstBin, binsJoined), toMilliseconds(fastest),
                      toMilliseconds(slowest));
}

void GroupTally::add(std::size_t step, const FinishedRequest& request)
{
    m_steps[step].add(request);
    const std::size_t fanOut = classOf(request.operations);
    if (fanOut >= m_fanOuts.size())
        m_fanOuts.resize(fanOut + 1);
    m_fanOuts[fanOut].add(request);
}

GroupTally& GroupTally::operator+=(const GroupTally& other)
{
    addEach(m_steps, other.m_steps);
    m_fanOuts.resize(std::max(m_fanOuts.size(), other.m_fanOuts.size()));
    for (std::size_t index = 0; index < other.m_fanOuts.size(); ++index)
        m_fanOuts[index] += other.m_fanOuts[index];
    return *this;
}

/// Steps are joined until they average 200 requests, below which a p99 is little more than the slowest of them.
std::vector<TrafficStep> GroupTally::traffic(double seconds) const
{
    constexpr std::size_t fewestSteps = 5;
    std::uint64_t requests = 0;
    for (const Cell& cell : m_steps)
        requests += cell.succeeded + cell.failed;
    const std::size_t count = divisorWithin(m_steps.size(), std::max<std::size_t>(requests / 200, fewestSteps));
    std::vector<Cell> joined(count);
    for (std::size_t step = 0; step < m_steps.size(); ++step)
        joined[step * count / m_steps.size()] += m_steps[step];

    const double length = seconds / static_cast<double>(count);
    std::vector<TrafficStep> steps;
    for (const Cell& cell : joined) {
        TrafficStep& step = steps.emplace_back(TrafficStep{static_cast<double>(cell.succeeded + cell.failed) / length,
                                                           static_cast<double>(cell.failed) / length});
        if (cell.succeeded > 0) {
            step.p50 = cell.percentile(0.5);
            step.p99 = cell.percentile(0.99);
        }
    }
    return steps;
}

GroupDetail GroupTally::result(double seconds) const
{
    GroupDetail detail{traffic(seconds)};
    for (const Cell& cell : m_fanOuts) {
        if (cell.succeeded > 0) {
            detail.fanOuts.push_back({static_cast<double>(cell.operations) / static_cast<double>(cell.succeeded),
                                      cell.succeeded, cell.percentile(0.5), cell.percentile(0.99)});
        }
    }
    return detail;
}

} // namespace shardlab
