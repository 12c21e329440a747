#include "sim/search/nnls.h"

#include <Eigen/Cholesky>

namespace shardlab {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// The pull towards the guess, against columns of length 1: it decides only what the equations leave open.
constexpr double ridge = 1e-10;

/// The least squares over the free unknowns, with the others at zero.
VectorXd solveFree(MatrixXd gram, VectorXd moments, const std::vector<bool>& free)
{
    for (Index index = 0; index < moments.size(); ++index) {
        if (free[index])
            continue;
        gram.row(index).setZero();
        gram.col(index).setZero();
        gram(index, index) = 1;
        moments[index] = 0;
    }
    return gram.ldlt().solve(moments);
}

/// Moves towards the free unknowns' best, and fixes at zero each that would cross it.
void descend(const MatrixXd& gram, const VectorXd& moments, VectorXd& point, std::vector<bool>& free)
{
    for (;;) {
        const VectorXd best = solveFree(gram, moments, free);
        double step = 1;
        Index blocking = -1;
        for (Index index = 0; index < point.size(); ++index) {
            if (free[index] && best[index] < 0 && point[index] / (point[index] - best[index]) < step) {
                step = point[index] / (point[index] - best[index]);
                blocking = index;
            }
        }
        point = (point + step * (best - point)).cwiseMax(0);
        if (blocking < 0)
            return;
        point[blocking] = 0;
        free[blocking] = false;
    }
}

/// It starts with every unknown free at the guess, since most of them end up positive.
VectorXd minimize(const MatrixXd& gram, const VectorXd& moments, VectorXd point)
{
    std::vector<bool> free(point.size(), true);
    for (Index round = 0; round <= 3 * point.size(); ++round) {
        descend(gram, moments, point, free);
        VectorXd slope = moments - gram * point;
        for (Index index = 0; index < point.size(); ++index)
            slope[index] = free[index] ? 0 : slope[index];
        Index steepest = 0;
        if (slope.maxCoeff(&steepest) <= 1e-12 * moments.norm())
            break;
        free[steepest] = true;
    }
    return point;
}

} // namespace

LeastSquares solveNonNegative(const std::vector<LinearEquation>& equations, const std::vector<double>& guess)
{
    const Index count = std::ssize(guess);
    const auto view = [count](const std::vector<double>& values) {
        return Eigen::Map<const VectorXd>{values.data(), count};
    };
    MatrixXd gram = MatrixXd::Zero(count, count);
    VectorXd moments = VectorXd::Zero(count);
    for (const LinearEquation& equation : equations) {
        gram.noalias() += view(equation.coefficients) * view(equation.coefficients).transpose();
        moments += equation.target * view(equation.coefficients);
    }
    const VectorXd lengths =
        gram.diagonal().cwiseSqrt().unaryExpr([](double length) { return length > 0 ? length : 1; });
    const VectorXd start = view(guess).cwiseProduct(lengths);
    gram = gram.cwiseQuotient(lengths * lengths.transpose()) + ridge * MatrixXd::Identity(count, count);
    const VectorXd solution =
        minimize(gram, moments.cwiseQuotient(lengths) + ridge * start, start).cwiseQuotient(lengths);

    LeastSquares result{{solution.begin(), solution.end()}};
    for (const LinearEquation& equation : equations)
        result.squaredError += std::pow(view(equation.coefficients).dot(solution) - equation.target, 2);
    const auto factors = gram.ldlt();
    for (Index index = 0; index < count; ++index) {
        const VectorXd inverse = factors.solve(VectorXd{VectorXd::Unit(count, index)});
        const VectorXd column = inverse.cwiseQuotient(lengths) / lengths[index];
        result.inflation.push_back(inverse[index]);
        result.covariance.emplace_back(column.begin(), column.end());
    }
    return result;
}

} // namespace shardlab
