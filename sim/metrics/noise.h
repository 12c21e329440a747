#pragma once

#include "sim/metrics/results.h"

#include <cmath>

namespace shardlab {

/// Whether chance could explain the difference between two figures: its own 95% interval, made from the halves of
/// theirs that face each other (Zou and Donner, 2008), holds zero. Designs run on the same requests, so their errors
/// tend the same way, and the rule errs towards calling a difference noise. Exact figures differ if they differ at all.
[[nodiscard]] inline bool withinNoise(const Estimate& one, const Estimate& other)
{
    const Estimate& lower = one.value < other.value ? one : other;
    const Estimate& higher = one.value < other.value ? other : one;
    const double rounding = 1e-9 * std::abs(higher.value);
    return higher.value - lower.value <= std::hypot(lower.high - lower.value, higher.value - higher.low) + rounding;
}

} // namespace shardlab
