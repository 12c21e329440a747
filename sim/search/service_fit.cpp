#include "sim/search/service_fit.h"

#include "sim/search/service_model.h"

#include <numeric>

namespace shardlab {
namespace {

constexpr int mostRounds = 8;
constexpr double settledChange = 1e-3;
/// Each costs a solution of every queue, and more of them add little.
constexpr std::size_t mostLatencyRows = 400;
constexpr double saturated = 0.9;
constexpr double leastFactor = 0.01;
constexpr double nudge = 1.25;
/// Requests a second at which nothing waits for another.
constexpr double trickle = 1e-6;

/// What one query costs on an idle cluster, as a straight line in its factor.
struct Slope {
    double fixed = 0;
    double perFactor = 0;

    static Slope through(double factor, double value, double nudged)
    {
        const double perFactor = (nudged - value) / (factor * (nudge - 1));
        return {value - perFactor * factor, perFactor};
    }
};

struct Linearized {
    LinearEquation equation;
    FitObservation about;
    double scale = 1; ///< Of the residual: a measurement is taken to be off by a share of itself.
};

class Round {
public:
    Round(const Scenario& scenario, std::size_t design, const Measurements& data, std::vector<double> factors)
        : m_data(data), m_factors(std::move(factors)), m_model(scenario, design, data.queries, m_factors)
    {
        std::vector<double> larger = m_factors;
        for (double& factor : larger)
            factor *= nudge;
        const ServiceModel nudged{scenario, design, data.queries, larger};
        const std::vector<double> idle(count(), trickle);
        m_idleLatencies = m_model.latenciesUnder(idle);
        const std::vector<double> slower = nudged.latenciesUnder(idle);
        for (std::size_t query = 0; query < count(); ++query) {
            std::vector<double> alone(count());
            alone[query] = 1;
            m_work.push_back(
                Slope::through(m_factors[query], m_model.loadUnder(alone).mean, nudged.loadUnder(alone).mean));
            m_latency.push_back(Slope::through(m_factors[query], m_idleLatencies[query], slower[query]));
        }
        for (const MeasuredRow& row : data.rows)
            m_meanUtilization += *row.utilization / static_cast<double>(data.rows.size());
    }

    [[nodiscard]] std::size_t count() const { return m_data.queries.size(); }

    [[nodiscard]] Linearized utilizationOf(std::size_t index) const
    {
        const MeasuredRow& row = m_data.rows[index];
        Linearized line{{{}, *row.utilization}, {index, {}, *row.utilization}, std::max(m_meanUtilization, 1e-3)};
        for (std::size_t query = 0; query < count(); ++query) {
            line.equation.coefficients.push_back(row.rates[query] * m_work[query].perFactor);
            line.equation.target -= row.rates[query] * m_work[query].fixed;
        }
        line.equation.coefficients.push_back(1);
        return line;
    }

    /// Waits are those of the measured utilization, whatever the factors make it. So they grow only in proportion to
    /// the work, and a poor first guess cannot overload the model. Nothing if the row is saturated.
    [[nodiscard]] std::optional<std::vector<Linearized>> latenciesOf(std::size_t index) const
    {
        const MeasuredRow& row = m_data.rows[index];
        const ServiceModel::Load load = m_model.loadUnder(row.rates);
        if (load.mean <= 0)
            return std::vector<Linearized>{};
        const double scale = *row.utilization / load.mean;
        if (load.peak * scale > saturated)
            return std::nullopt;
        std::vector<double> rates = row.rates;
        for (double& rate : rates)
            rate = std::max(rate * scale, trickle);
        const std::vector<double> loaded = m_model.latenciesUnder(rates);

        std::vector<Linearized> lines;
        for (std::size_t column = 0; column <= count(); ++column) {
            std::vector<double> weights(count());
            for (std::size_t query = 0; query < count(); ++query)
                weights[query] = column == count() || column == query ? row.rates[query] : 0;
            if (row.latencies[column] && std::ranges::max(weights) > 0)
                lines.push_back(latencyLine({index, column, *row.latencies[column]}, weights, loaded));
        }
        return lines;
    }

private:
    /// For the mean over the queries with these weights.
    [[nodiscard]] Linearized latencyLine(FitObservation about, std::span<const double> weights,
                                         std::span<const double> loaded) const
    {
        const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
        const std::vector<double> causes = utilizationOf(about.row).equation.coefficients;
        const double caused = std::inner_product(m_factors.begin(), m_factors.end(), causes.begin(), 1e-300);
        Linearized line{{std::vector<double>(count() + 1), about.measured}, about, about.measured};
        double wait = 0;
        for (std::size_t query = 0; query < count(); ++query) {
            const double share = weights[query] / total;
            line.equation.coefficients[query] = share * m_latency[query].perFactor;
            line.equation.target -= share * m_latency[query].fixed;
            wait += share * (loaded[query] - m_idleLatencies[query]);
        }
        for (std::size_t query = 0; query < count(); ++query)
            line.equation.coefficients[query] += wait * causes[query] / caused;
        return line;
    }

    const Measurements& m_data;
    std::vector<double> m_factors;
    ServiceModel m_model;
    std::vector<double> m_idleLatencies;
    std::vector<Slope> m_work;
    std::vector<Slope> m_latency;
    double m_meanUtilization = 0;
};

std::vector<std::size_t> latencyRows(const Measurements& data)
{
    std::vector<std::size_t> all;
    for (std::size_t row = 0; row < data.rows.size(); ++row) {
        if (std::ranges::max(data.rows[row].latencies))
            all.push_back(row);
    }
    return evenlySpaced(all, mostLatencyRows);
}

ServiceFit solve(std::vector<Linearized> lines, std::size_t rows)
{
    const std::size_t unknowns = lines.front().equation.coefficients.size();
    ServiceFit fit{.shares = std::vector<double>(unknowns - 1)};
    std::vector<LinearEquation> equations;
    for (const Linearized& line : lines) {
        LinearEquation& scaled = equations.emplace_back(line.equation);
        scaled.target /= line.scale;
        for (double& coefficient : scaled.coefficients)
            coefficient /= line.scale;
        for (std::size_t query = 0; query < fit.shares.size() && !line.about.latency; ++query)
            fit.shares[query] += line.equation.coefficients[query] / static_cast<double>(rows);
    }
    std::vector<double> guess(unknowns, 1);
    guess.back() = 0;
    fit.squares = solveNonNegative(equations, guess);
    for (auto& [equation, about, scale] : lines) {
        about.fitted = std::inner_product(equation.coefficients.begin(), equation.coefficients.end(),
                                          fit.squares.solution.begin(), about.measured - equation.target);
        fit.observations.push_back(about);
    }
    return fit;
}

} // namespace

std::optional<ServiceFit> fitServices(const Scenario& scenario, std::size_t design, const Measurements& data,
                                      const JobOptions& options)
{
    const std::vector<std::size_t> timed = latencyRows(data);
    std::vector<double> factors(data.queries.size(), 1);
    for (int number = 1;; ++number) {
        const Round round{scenario, design, data, factors};
        std::vector<std::optional<std::vector<Linearized>>> latencies(timed.size());
        if (!runStage(
                timed.size(), stageOf(options, (number - 1.0) / mostRounds, 1.0 * number / mostRounds),
                [&](std::size_t index, const std::stop_token&) { latencies[index] = round.latenciesOf(timed[index]); }))
            return std::nullopt;
        std::vector<Linearized> lines;
        lines.reserve(data.rows.size());
        for (std::size_t row = 0; row < data.rows.size(); ++row)
            lines.push_back(round.utilizationOf(row));
        for (const auto& more : latencies)
            std::ranges::copy(more.value_or(std::vector<Linearized>{}), std::back_inserter(lines));

        ServiceFit fit = solve(std::move(lines), data.rows.size());
        fit.saturatedRows = static_cast<std::size_t>(
            std::ranges::count(latencies, false, [](const auto& row) { return row.has_value(); }));
        double change = 0;
        for (std::size_t query = 0; query < factors.size(); ++query) {
            const double next = std::clamp(fit.squares.solution[query], leastFactor, 1 / leastFactor / leastFactor);
            change = std::max(change, std::abs(next / std::exchange(factors[query], next) - 1));
        }
        if (change < settledChange || number == mostRounds)
            return fit;
    }
}

} // namespace shardlab
