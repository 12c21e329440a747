#pragma once

#include <vector>

namespace shardlab {

/// One equation: the sum of `coefficients` times the unknowns should be `target`.
struct LinearEquation {
    std::vector<double> coefficients;
    double target = 0;
};

struct LeastSquares {
    std::vector<double> solution;
    double squaredError = 0;
    /// The unknowns' covariance, were each equation off with a variance of 1. Vast for those that it cannot separate.
    std::vector<std::vector<double>> covariance;
    /// How many times larger each one's variance is than if it were the only unknown.
    std::vector<double> inflation;
};

/// The least squares with no unknown below zero (Lawson and Hanson, 1974). Of solutions that fit alike, it takes the
/// nearest to `guess`.
[[nodiscard]] LeastSquares solveNonNegative(const std::vector<LinearEquation>& equations,
                                            const std::vector<double>& guess);

} // namespace shardlab
