#include "sim/estimate/delay.h"

#include "models/workload/service_sampler.h"

#include <algorithm>
#include <numbers>
#include <numeric>

namespace shardlab {
namespace {

/// Zero, and then from a microsecond to over an hour in steps of 6%.
constexpr std::size_t gridSize = 386;
constexpr std::size_t stepsADoubling = 12;
constexpr double negligible = 1e-10;

const std::array<double, gridSize> grid = []() noexcept {
    std::array<double, gridSize> points{};
    for (std::size_t index = 1; index < gridSize; ++index)
        points[index] = 1e-6 * std::exp2(static_cast<double>(index - 1) / stepsADoubling);
    return points;
}();

/// A point this many steps below another adds less than one step to it.
constexpr std::size_t farSteps = 49;

/// Where the sum of two points lies above the higher. On a geometric grid that depends only on the steps between them.
struct Landing {
    std::size_t steps = 0;
    double upper = 0; ///< The share of the mass for the point after that.
};

const std::array<Landing, farSteps> landings = []() noexcept {
    std::array<Landing, farSteps> all{};
    constexpr std::size_t higher = 2 * farSteps;
    for (std::size_t gap = 0; gap < farSteps; ++gap) {
        const double sum = grid[higher] + grid[higher - gap];
        const auto below = static_cast<std::size_t>(std::ranges::upper_bound(grid, sum) - grid.begin()) - 1;
        all[gap] = {below - higher, (sum - grid[below]) / (grid[below + 1] - grid[below])};
    }
    return all;
}();

/// The masses of the sum of two times.
std::vector<double> convolve(std::vector<double> one, std::vector<double> other)
{
    const std::size_t size = std::max(one.size(), other.size());
    one.resize(size);
    other.resize(size);
    std::vector<double> sum(gridSize + stepsADoubling + 1);
    for (std::size_t gap = 0; gap < farSteps; ++gap) {
        const auto [steps, upper] = landings[gap];
        const double once = gap == 0 ? 0.5 : 1;
        for (std::size_t high = gap + 1; high < size; ++high) {
            const double mass = once * (one[high] * other[high - gap] + other[high] * one[high - gap]);
            sum[high + steps] += mass * (1 - upper);
            sum[high + steps + 1] += mass * upper;
        }
    }
    // Zero and all the points far below a high one act together, through their mass and their mean.
    sum[0] += one[0] * other[0];
    for (const auto& [highs, lows] : {std::tie(one, other), std::tie(other, one)}) {
        double mass = lows[0];
        double moment = 0;
        for (std::size_t high = 1; high < size; ++high) {
            if (high > farSteps) {
                mass += lows[high - farSteps];
                moment += lows[high - farSteps] * grid[high - farSteps];
            }
            const double upper = high + 1 < gridSize ? moment / (grid[high + 1] - grid[high]) : 0;
            sum[high] += highs[high] * (mass - upper);
            sum[high + 1] += highs[high] * upper;
        }
    }
    sum[gridSize - 1] = std::accumulate(sum.begin() + gridSize - 1, sum.end(), 0.0);
    sum.resize(gridSize);
    return sum;
}

double normalBelow(double deviations)
{
    return std::erfc(-deviations / std::numbers::sqrt2) / 2;
}

Delay pareto(double mean, double index)
{
    const double least = mean * (1 - 1 / index);
    return Delay{least} +
           Delay::withExcess([&](double time) { return least * std::pow(1 + time / least, 1 - index) / (index - 1); });
}

} // namespace

// The slope of the excess between two points is the chance of passing the first, once masses have been split.
Delay Delay::withExcess(const std::function<double(double)>& excess)
{
    Delay delay;
    double here = excess(0);
    for (std::size_t index = 1; index < gridSize && delay.m_masses.back() > negligible; ++index) {
        const double next = excess(grid[index]);
        const double passing = std::clamp((here - next) / (grid[index] - grid[index - 1]), 0.0, delay.m_masses.back());
        delay.m_masses.back() -= passing;
        delay.m_masses.push_back(passing);
        here = next;
    }
    return delay;
}

Delay Delay::exponential(double mean, double chance)
{
    if (mean <= 0 || chance < negligible)
        return Delay{};
    return withExcess([&](double time) { return chance * mean * std::exp(-time / mean); });
}

Delay Delay::lognormal(double mean, double variation)
{
    if (mean <= 0 || variation <= 0)
        return Delay{mean};
    const double sigma = lognormalSigma(variation);
    const double floor = mean * std::exp(-sigma * (5 + sigma / 2)); // So that the grid is finer than a narrow peak.
    return Delay{floor} + withExcess([&](double above) {
               const double time = floor + above;
               const double upper = std::log(mean / time) / sigma + sigma / 2;
               return mean * normalBelow(upper) - time * normalBelow(upper - sigma);
           });
}

Delay Delay::ofService(const ServiceTime& service, double scan)
{
    const double mean = toSeconds(service.mean) + scan;
    Delay usual{mean};
    if (service.shape == ServiceShape::Exponential)
        usual = exponential(mean);
    else if (service.shape == ServiceShape::Lognormal)
        usual = lognormal(mean, service.variation);
    else if (service.shape == ServiceShape::Pareto && mean > 0)
        usual = pareto(mean, service.tailIndex);
    return mixture({{1 - service.slowShare, usual}, {service.slowShare, Delay{toSeconds(service.slow) + scan}}});
}

/// `from` is a point at or below the time, and is left at the last such. The masses must span the grid.
void Delay::add(double time, double mass, std::size_t& from)
{
    while (from + 2 < gridSize && grid[from + 1] <= time)
        ++from;
    const double upper = std::min((time - grid[from]) / (grid[from + 1] - grid[from]), 1.0);
    m_masses[from] += mass * (1 - upper);
    m_masses[from + 1] += mass * upper;
}

void Delay::trim()
{
    while (m_masses.size() > 1 && m_masses.back() < negligible * negligible)
        m_masses.pop_back();
}

Delay operator+(const Delay& one, const Delay& other)
{
    Delay sum = one.m_masses.size() == 1 ? other : one;
    sum.m_floor = one.m_floor + other.m_floor;
    if (one.m_masses.size() == 1 || other.m_masses.size() == 1)
        return sum;
    sum.m_masses = convolve(one.m_masses, other.m_masses);
    sum.trim();
    return sum;
}

std::vector<double> Delay::cumulativeAbove(double floor) const
{
    Delay moved;
    moved.m_masses.assign(gridSize, 0);
    std::size_t from = 0;
    for (std::size_t index = 0; index < m_masses.size(); ++index)
        moved.add(std::max(m_floor - floor + grid[index], 0.0), m_masses[index], from);
    std::partial_sum(moved.m_masses.begin(), moved.m_masses.end(), moved.m_masses.begin());
    const double total = moved.m_masses.back();
    for (double& below : moved.m_masses)
        below /= total;
    return std::move(moved.m_masses);
}

Delay Delay::fromCumulative(double floor, std::vector<double> cumulative)
{
    Delay delay{floor};
    std::adjacent_difference(cumulative.begin(), cumulative.end(), cumulative.begin());
    delay.m_masses = std::move(cumulative);
    delay.trim();
    return delay;
}

Delay Delay::mixture(const Weighted& parts)
{
    double total = 0;
    double floor = std::numeric_limits<double>::max();
    for (const auto& [weight, delay] : parts) {
        total += weight;
        floor = weight > 0 ? std::min(floor, delay.m_floor) : floor;
    }
    if (total <= 0)
        return Delay{};
    std::vector<double> cumulative(gridSize);
    for (const auto& [weight, delay] : parts) {
        if (weight == total)
            return delay;
        const std::vector<double> own = delay.cumulativeAbove(floor);
        for (std::size_t index = 0; index < gridSize; ++index)
            cumulative[index] += own[index] * weight / total;
    }
    return fromCumulative(floor, std::move(cumulative));
}

Delay Delay::slowest(const Weighted& parts)
{
    double floor = 0;
    for (const auto& [count, delay] : parts)
        floor = count >= 1 ? std::max(floor, delay.m_floor) : floor;
    std::vector<double> cumulative(gridSize, 1);
    for (const auto& [count, delay] : parts) {
        const std::vector<double> own = delay.cumulativeAbove(floor);
        const double whole = std::floor(count);
        for (std::size_t index = 0; index < gridSize && own[index] < 1; ++index)
            cumulative[index] *= std::pow(own[index], whole) * std::lerp(1.0, own[index], count - whole);
    }
    return fromCumulative(floor, std::move(cumulative));
}

Delay Delay::quorum(std::span<const Delay> parts, std::size_t count)
{
    std::vector<double> floors;
    for (const Delay& part : parts)
        floors.push_back(part.m_floor);
    std::ranges::sort(floors);
    // The chance that at least so many of the parts so far have ended, by each point.
    std::vector<std::vector<double>> ended(count + 1, std::vector<double>(gridSize));
    ended.front().assign(gridSize, 1);
    for (const Delay& part : parts) {
        const std::vector<double> own = part.cumulativeAbove(floors[count - 1]);
        for (std::size_t least = count; least > 0; --least) {
            for (std::size_t index = 0; index < gridSize; ++index)
                ended[least][index] = std::lerp(ended[least][index], ended[least - 1][index], own[index]);
        }
    }
    return fromCumulative(floors[count - 1], std::move(ended.back()));
}

Delay Delay::within(double limit) const
{
    const double kept = 1 - chanceOver(limit);
    if (kept < negligible)
        return Delay{limit};
    std::vector<double> cumulative = cumulativeAbove(m_floor);
    for (double& below : cumulative)
        below = std::min(below / kept, 1.0);
    return fromCumulative(m_floor, std::move(cumulative));
}

double Delay::mean() const
{
    return std::inner_product(m_masses.begin(), m_masses.end(), grid.begin(), m_floor);
}

namespace {

/// A point's mass stands for the times from half way to the one before it, to half way to the next.
double edgeBelow(std::size_t index)
{
    return index <= 1 ? 0 : (grid[index - 1] + grid[std::min(index, gridSize - 1)]) / 2;
}

} // namespace

double Delay::quantile(double share) const
{
    std::size_t index = 0;
    for (; index + 1 < m_masses.size() && share > m_masses[index]; ++index)
        share -= m_masses[index];
    return m_floor + std::lerp(edgeBelow(index), edgeBelow(index + 1), std::min(share / m_masses[index], 1.0));
}

double Delay::chanceOver(double time) const
{
    if (time < m_floor)
        return 1;
    double chance = 0;
    for (std::size_t index = 1; index < m_masses.size(); ++index) {
        const double high = edgeBelow(index + 1) + 1e-12;
        chance += m_masses[index] * std::clamp((high - (time - m_floor)) / (high - edgeBelow(index)), 0.0, 1.0);
    }
    return std::clamp(chance, 0.0, 1.0);
}

} // namespace shardlab
