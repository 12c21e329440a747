#pragma once

#include "sim/metrics/results.h"

#include <span>

namespace shardlab {

struct Ratio {
    double amount = 0;
    double per = 0;
};

/// The ratio of the sums over some batches, with a 95% interval from their spread (batch means; Schmeiser, 1982).
/// It is wider where neighbours are alike, and on the side to which the batches are skewed (Johnson, 1978).
[[nodiscard]] Estimate estimateRatio(std::span<const Ratio> batches);

/// If the amounts, which are counts, crowd into few batches: the 95% margin that this puts on the logarithm of their
/// sum. Otherwise 0.
[[nodiscard]] double clumping(std::span<const Ratio> batches);

} // namespace shardlab
