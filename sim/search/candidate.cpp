#include "sim/search/candidate.h"

#include "models/core/format.h"

#include <cmath>

namespace shardlab {

std::string Candidate::size() const
{
    return counted(shardCount, "shard") + " on " + counted(nodes, "node") + (typeIsChoice ? " (" + typeName + ')' : "");
}

std::optional<double> Candidate::p99() const
{
    if (!run)
        return shortfall == Shortfall::Overload ? std::nullopt : forecast.leastP99;
    const auto& figure = (*run)[Metric::P99];
    return figure && !run->overloaded ? std::optional{figure->value} : std::nullopt;
}

double Candidate::utilization() const
{
    return run ? (*run)[Metric::Utilization].value_or(Estimate{}).value : forecast.utilization;
}

std::tuple<double, std::uint32_t, double> Candidate::rank(double hope) const
{
    constexpr double upkeep = 0.05;
    double latency = (run ? p99() : forecast.leastP99).value_or(HUGE_VAL) * (run ? 1 : hope);
    // A p99 leaves out what fails, so it cannot speak for a design that fails more than one request in a hundred.
    if (const double errors = run ? (*run)[Metric::Errors].value_or(Estimate{}).value : 0; errors > 0.01)
        latency += 1e12 * errors;
    return {forecast.cost, forecast.cost > 0 ? 0 : nodes, latency * (1 + upkeep * static_cast<double>(extras))};
}

} // namespace shardlab
