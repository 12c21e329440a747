#include "sim/search/calibration.h"

#include "models/core/format.h"
#include "models/scenario/mistakes.h"
#include "sim/search/inputs.h"
#include "sim/search/service_fit.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace shardlab {
namespace {

/// A time is settled if its 95% interval reaches no further than this share of it either way.
constexpr double widestInterval = 0.25;
/// Measurements are taken to be off by at least this much, so that tidy ones do not make a chance fit look certain;
/// and by the second where there are too few of them to tell.
constexpr double leastNoise = 0.005;
constexpr double unknownNoise = 0.05;
/// An unknown whose variance others inflate this many times is entangled with them.
constexpr double entangled = 300;
constexpr double poorFit = 0.1;

void checkSent(const Scenario& scenario, const Measurements& data, const std::filesystem::path& file)
{
    for (const QueryId query : data.queries) {
        const auto sends = [query](const Clients& clients) {
            return std::ranges::count(clients.mix, query, &MixEntry::query) > 0;
        };
        if (std::ranges::none_of(scenario.clients, sends)) {
            throw InputError({file.string(), 0, scenario.queries[indexOf(query)].name},
                             "no client group of the scenario sends this query",
                             "Add it to a mix, or remove the column");
        }
    }
}

double statedWork(const Query& query)
{
    Duration work{};
    for (const Statement& step : query.steps) {
        work += step.service.mean + step.scan;
        for (const Join& join : step.joins)
            work += join.service;
    }
    return toMilliseconds(work);
}

std::vector<FitSeries> seriesOf(const ServiceFit& fit, const Measurements& data, const Scenario& scenario)
{
    std::map<std::optional<std::size_t>, FitSeries> columns;
    for (const FitObservation& each : fit.observations)
        columns[each.latency].points.push_back({data.rows[each.row].line, each.measured, each.fitted});
    std::vector<FitSeries> all;
    for (auto& [column, series] : columns) {
        series.metric = column ? Metric::Mean : Metric::Utilization;
        series.name = !column ? "utilization"
                      : *column == data.queries.size()
                          ? "latency"
                          : scenario.queries[indexOf(data.queries[*column])].name + " latency";
        double squares = 0;
        double sum = 0;
        for (const FitPoint& point : series.points) {
            squares += std::pow(point.measured - point.fitted, 2);
            sum += point.measured;
        }
        series.error = sum > 0 ? std::sqrt(squares * static_cast<double>(series.points.size())) / sum : 0;
        all.push_back(std::move(series));
    }
    return all;
}

/// Says what the fit settles, and why not the rest.
class Interpreter {
public:
    Interpreter(const ServiceFit& fit, Calibration& result) : m_fit(fit), m_squares(fit.squares), m_result(result)
    {
        const double spare =
            static_cast<double>(fit.observations.size()) - static_cast<double>(m_squares.solution.size());
        // The second term is close to what Student's t adds for few observations.
        m_reach = spare < 2 ? 2 * unknownNoise
                            : (1.96 + 5 / spare) * std::max(std::sqrt(m_squares.squaredError / spare), leastNoise);
    }

    void interpret()
    {
        std::vector<bool> told(m_squares.solution.size());
        for (std::size_t index = 0; index < m_result.queries.size(); ++index) {
            FittedQuery& query = m_result.queries[index];
            const double factor = m_squares.solution[index];
            const double reach = m_reach * std::sqrt(m_squares.covariance[index][index]);
            query.fitted = {query.stated * factor, query.stated * std::max(factor - reach, 0.0),
                            query.stated * (factor + reach)};
            if (reach <= widestInterval * factor && query.fitted.value >= 1e-3)
                continue;
            const std::vector<std::size_t> group = entangledWith(index);
            query.doubt = m_fit.shares[index] <= 0 ? "it never ran"
                          : group.size() < 2       ? "too small a part of the load to measure"
                          : group.size() == 2 && group.back() == m_result.queries.size() ? "its rate hardly changes"
                                                                                         : "its rate moves with others";
            if (group.size() > 1 && !told[index])
                m_result.notes.push_back(describe(group));
            for (const std::size_t member : group)
                told[member] = true;
        }
    }

private:
    /// Ascending, and with the unknown itself.
    [[nodiscard]] std::vector<std::size_t> entangledWith(std::size_t index) const
    {
        const auto& covariance = m_squares.covariance;
        std::vector<std::size_t> group;
        for (std::size_t other = 0; other < covariance.size() && m_squares.inflation[index] > entangled; ++other) {
            const double correlation =
                covariance[index][other] / std::sqrt(covariance[index][index] * covariance[other][other]);
            if (m_squares.inflation[other] > entangled &&
                std::abs(correlation) > 1.0 / static_cast<double>(2 * covariance.size()))
                group.push_back(other);
        }
        return group;
    }

    [[nodiscard]] std::string describe(std::span<const std::size_t> group) const
    {
        const bool background = group.back() == m_result.queries.size();
        std::vector<std::string> names;
        double stated = 0;
        double fitted = 0;
        for (const std::size_t member : group.first(group.size() - (background ? 1 : 0))) {
            names.push_back(m_result.queries[member].name);
            stated += m_fit.shares[member];
            fitted += m_fit.shares[member] * m_squares.solution[member];
        }
        const char* remedy = "Add rows from times with another mix, or a latency column for each.";
        if (background) {
            return fmt::format(
                "The measurements cannot tell {} from the background load, since the rates vary too little apart. {}",
                fmt::join(names, " or "), remedy);
        }
        return fmt::format("The measurements cannot tell {} from {}, since their rates rise and fall together. Between "
                           "them they do {:.3g} times "
                           "the work that the scenario says. {}",
                           names.front(), fmt::join(names.begin() + 1, names.end(), " or "), fitted / stated, remedy);
    }

    const ServiceFit& m_fit;
    const LeastSquares& m_squares;
    Calibration& m_result;
    double m_reach = 0; ///< Of a 95% interval, for each unit of an unknown's deviation.
};

void noteLimits(const ServiceFit& fit, const Measurements& data, const Scenario& scenario, Calibration& result)
{
    for (const FitSeries& series : result.series) {
        if (series.error > poorFit) {
            result.notes.push_back(fmt::format("The fit misses {} by {}. Check that {} is the design that was "
                                               "measured, and that every busy query has a column.",
                                               series.name, formatShare(series.error), result.design));
        }
    }
    std::vector<std::string> unmeasured = namesOf(scenario.queries, &Query::name);
    for (const FittedQuery& query : result.queries)
        std::erase(unmeasured, query.name);
    if (!unmeasured.empty())
        result.notes.push_back(
            fmt::format("With no column of rates, {} can only count as background.", showSome(unmeasured)));
    if (fit.saturatedRows > 0)
        result.notes.push_back(fmt::format("The latency of {} was not used, since a node was all but saturated.",
                                           counted(fit.saturatedRows, "row")));
    result.notes.insert(result.notes.end(), data.notes.begin(), data.notes.end());
}

} // namespace

std::size_t Calibration::settledCount() const
{
    return static_cast<std::size_t>(std::ranges::count(queries, "", &FittedQuery::doubt));
}

std::optional<Calibration> calibrate(const ScenarioSource& source, std::size_t design,
                                     const std::filesystem::path& measurements, const JobOptions& options)
{
    const Scenario scenario = readVariant(source);
    const Measurements data = readMeasurements(measurements, scenario);
    checkSent(scenario, data, measurements);
    const auto fit = fitServices(scenario, design, data, options);
    if (!fit)
        return std::nullopt;

    Calibration result{.design = scenario.designs[design].name,
                       .source = counted(data.rows.size(), "row") + " of " + measurements.filename().string(),
                       .background = fit->squares.solution.back(),
                       .series = seriesOf(*fit, data, scenario)};
    for (const QueryId query : data.queries)
        result.queries.push_back({scenario.queries[indexOf(query)].name, statedWork(scenario.queries[indexOf(query)])});
    Interpreter{*fit, result}.interpret();
    noteLimits(*fit, data, scenario, result);

    const Item root = treeOf(source);
    for (FittedQuery& query : result.queries) {
        for (const Item& time :
             query.doubt.empty() ? workOf(*root.find("query")->find(query.name)) : std::vector<Item>{})
            query.settings.emplace_back(parseKeyPath(time.path),
                                        tomlString(scaledText(time, query.fitted.value / query.stated, 3)));
    }
    return result;
}

std::string withCalibration(std::string text, const Calibration& calibration)
{
    // Values first, since changing one takes the mark off its line.
    for (const bool marking : {false, true}) {
        for (const FittedQuery& query : calibration.queries) {
            for (const auto& [path, value] : query.settings)
                text = marking ? withComment(text, path, "measured: fitted to " + calibration.source)
                               : withValue(text, path, value);
        }
    }
    return text;
}

} // namespace shardlab
