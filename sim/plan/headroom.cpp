#include "sim/plan/headroom.h"

#include "models/workload/pace.h"
#include "sim/plan/edge.h"
#include "sim/plan/trial_length.h"

namespace shardlab {
namespace {

/// Factors are powers of this, from about a hundredth to about a thousand.
constexpr double notch = 1.02;
constexpr std::int64_t lowestNotch = -232;
constexpr std::int64_t highestNotch = 349;

constexpr int estimatedPoints = 30;

Demand atNotch(std::int64_t power)
{
    return {.traffic = std::pow(notch, static_cast<double>(power))};
}

LoadPoint pointOf(double factor, const Reading& reading)
{
    return {factor, reading.p50, reading.p99, reading.utilization, reading.holds(), reading.basis};
}

/// The busiest node of a run is busier than the estimate's, by chance. This is the factor to expect under a demand:
/// today's, lessened by the root of how many more requests the run has.
double expectedExcess(const Specimen& specimen, Demand demand, const RunControl& control)
{
    const Scenario& own = specimen.scenario();
    const double estimated = specimen.estimate({}, Loss::None, control).utilization;
    if (!isSteady(own, specimen.design()) || !isOpen(own) || estimated <= 0)
        return 1;
    const auto requestsUnder = [&](Demand each) {
        const Scenario trial = scenarioUnder(own, specimen.design(), each);
        const RunSettings run = trialRunOf(own, trial, specimen.design()).value_or(own.run);
        return each.traffic * toSeconds(run.duration - run.warmup);
    };
    const double today = specimen.simulate({}, Loss::None, control).utilization / estimated;
    return 1 + std::max(today - 1, 0.0) * std::sqrt(requestsUnder({}) / requestsUnder(demand));
}

/// The last factor that holds in a run, given the last by the estimate. Both are in notches.
std::int64_t edgeByRuns(const Specimen& specimen, std::int64_t low, std::int64_t high, std::int64_t guess,
                        const RunControl& control)
{
    const auto confirm = [&](std::int64_t power) { return specimen.confirm(atNotch(power), Loss::None, control); };
    const double ceiling = ceilingOf(specimen.scenario(), Resource::Compute);
    const auto notchesOver = [&](double utilization) {
        return static_cast<std::int64_t>(std::ceil(std::log(std::max(utilization / ceiling, 1.0)) / std::log(notch)));
    };
    if (guess >= low) {
        const double estimated = specimen.estimate(atNotch(guess), Loss::None, control).utilization;
        guess = std::max(guess - notchesOver(estimated * expectedExcess(specimen, atNotch(guess), control)), low);
        if (const Reading first = confirm(guess); !first.holds()) {
            high = guess - 1;
            guess -= notchesOver(first.utilization);
        }
    }
    return lastPassing(low, high, guess, [&](std::int64_t power) { return confirm(power).holds(); });
}

} // namespace

Headroom findHeadroom(const Specimen& specimen, const RunControl& control)
{
    // Today's run decides which side of 1 it is on, so that a plan never contradicts a run.
    const Trial& today = specimen.simulate({}, Loss::None, control);
    const std::int64_t low = today.holds() ? 1 : lowestNotch;
    const std::int64_t high = today.holds() ? highestNotch : -1;
    const std::int64_t guess = lastPassing(low, high, 0, [&](std::int64_t power) {
        return specimen.estimate(atNotch(power), Loss::None, control).holds();
    });
    const auto confirm = [&](std::int64_t power) { return specimen.confirm(atNotch(power), Loss::None, control); };
    // What fails under no traffic at all, such as a rule, need not be tried at every factor on the way there.
    const bool hopeless =
        !today.holds() && !confirm(lowestNotch).holds() && !confirm(std::max(guess, lowestNotch)).holds();
    const std::int64_t last = hopeless ? lowestNotch - 1 : edgeByRuns(specimen, low, high, guess, control);

    if (last < lowestNotch)
        return {0, false, confirm(lowestNotch).basis, confirm(lowestNotch).complaint()};
    const bool unbounded = last == highestNotch;
    return {atNotch(last).traffic, unbounded, confirm(last).basis, unbounded ? "" : confirm(last + 1).complaint()};
}

std::vector<LoadPoint> traceLoadCurve(const Specimen& specimen, const Headroom& headroom, const RunControl& control)
{
    // The line goes on to where the busiest node is full, if that is not far.
    const double reach = std::max(headroom.factor, 1.0);
    const double full = 1 / std::max(specimen.estimate({}, Loss::None, control).utilization, 1e-9);
    const double end = std::clamp(full, 1.1 * reach, 2 * reach);
    std::vector<LoadPoint> curve;
    for (int point = 1; point <= estimatedPoints; ++point) {
        const double factor = end * point / estimatedPoints;
        curve.push_back(pointOf(factor, specimen.estimate({.traffic = factor}, Loss::None, control)));
    }
    std::vector<double> factors{1};
    if (headroom.factor > 0)
        factors.push_back(std::min(headroom.factor, 1.0) / 2);
    if (headroom.factor > 0 && headroom.factor != 1)
        factors.push_back(headroom.factor);
    for (const double factor : factors)
        curve.push_back(pointOf(factor, specimen.simulate({.traffic = factor}, Loss::None, control)));
    std::ranges::stable_sort(curve, {}, &LoadPoint::factor);
    return curve;
}

} // namespace shardlab
