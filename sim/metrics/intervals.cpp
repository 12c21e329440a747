#include "sim/metrics/intervals.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace shardlab {
namespace {

/// Student's t at 97.5%, by the Cornish-Fisher series: within 0.2% from four degrees of freedom up.
double student(double freedom)
{
    return 1.959964 + (2.372271 + (2.822499 + (2.555850 + 1.589534 / freedom) / freedom) / freedom) / freedom;
}

} // namespace

Estimate estimateRatio(std::span<const Ratio> batches)
{
    Ratio all;
    for (const Ratio& batch : batches)
        all = {all.amount + batch.amount, all.per + batch.per};
    if (all.per == 0)
        return {};
    const double ratio = all.amount / all.per;
    double squares = 0;
    double cubes = 0;
    double products = 0;
    double previous = 0;
    for (const Ratio& batch : batches) {
        const double deviation = batch.amount - ratio * batch.per;
        squares += deviation * deviation;
        cubes += deviation * deviation * deviation;
        products += deviation * std::exchange(previous, deviation);
    }
    if (squares == 0)
        return {ratio, ratio, ratio};
    const auto count = static_cast<double>(batches.size());
    const bool enough = count > 10; // To tell their shape.
    // The correlation of neighbours is underestimated by (1 + 3r) / n (Kendall, 1954).
    const double found = products / squares;
    const double likeness = enough && found > 0 ? std::min(found + (1 + 3 * found) / count, 0.7) : 0;
    const double error = std::sqrt(squares * count / (count - 1) * (1 + likeness) / (1 - likeness)) / all.per;
    const double t = student(std::max((count - 1) * (1 - likeness) / (1 + likeness), 4.0));
    const double lean = enough ? cubes / std::pow(squares, 1.5) * (2 * t * t + 1) / 6 : 0;
    return {ratio, std::max(ratio - error * (t + std::max(-lean, 0.0)), 0.0),
            ratio + error * (t + std::max(lean, 0.0))};
}

double clumping(std::span<const Ratio> batches)
{
    double total = 0;
    double squares = 0;
    for (const Ratio& batch : batches) {
        total += batch.amount;
        squares += batch.amount * batch.amount;
    }
    if (total == 0)
        return 0;
    // Each is one over the effective number of batches (Kish, 1965).
    const auto count = static_cast<double>(batches.size());
    const double found = squares / (total * total);
    const double byChance = 1 / count + 1 / total;
    return 0.7 * found > byChance ? student(count - 1) * std::sqrt(found - byChance) : 0;
}

} // namespace shardlab
