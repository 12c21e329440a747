#include "sim/metrics/request_summary.h"

#include "models/scenario/metric.h"
#include "sim/metrics/intervals.h"

#include <numeric>

namespace shardlab {
namespace {

constexpr std::array percentiles{Metric::P50, Metric::P95, Metric::P99, Metric::P999};

RequestCounts countsOf(const RequestSums& sums)
{
    const auto with = [&](Outcome outcome) { return sums.outcomes.at(indexOf(outcome)); };
    const std::uint64_t offered = std::reduce(sums.outcomes.begin(), sums.outcomes.end());
    return {offered,
            with(Outcome::Succeeded),
            offered - with(Outcome::Succeeded),
            with(Outcome::Rejected),
            with(Outcome::TimedOut),
            with(Outcome::Unavailable),
            with(Outcome::Throttled),
            with(Outcome::StorageFull)};
}

double succeeded(const RequestGroup& group)
{
    return static_cast<double>(group.sums.outcomes[indexOf(Outcome::Succeeded)]);
}

/// The extremes are known exactly, which makes a constant latency exact too.
double atRank(const RequestGroup& group, double rank)
{
    return std::clamp(group.latencies.millisecondsAtRank(rank), toMilliseconds(group.sums.fastest),
                      toMilliseconds(group.sums.slowest));
}

Latency latencyOf(const RequestGroup& group)
{
    const double count = succeeded(group);
    const auto mean = [&](double nanoseconds) { return nanoseconds / count / 1e6; };
    const TimeSpent& spent = group.sums.spent;
    const double rest = group.sums.latency - spent.network - spent.queue - spent.service - spent.retries;

    Latency latency;
    latency.figures[indexOf(Metric::Mean)] = mean(group.sums.latency);
    for (const Metric metric : percentiles)
        latency.figures.at(indexOf(metric)) = atRank(group, count * infoOf(metric).quantile);
    latency.parts = {mean(spent.network), mean(spent.queue), mean(spent.service),
                     rest > group.sums.latency * 1e-9 ? mean(rest) : 0, mean(spent.retries)};
    latency.curve.push_back({0.5, latency[Metric::P50]});
    for (int tenths = 4; tenths <= 40; ++tenths) {
        const double tail = std::pow(10, -tenths / 10.0);
        if (count * tail >= 10)
            latency.curve.push_back({1 - tail, atRank(group, count * (1 - tail))});
    }
    return latency;
}

GroupResult resultOf(std::string name, const RequestGroup& group)
{
    GroupResult result{std::move(name), countsOf(group.sums)};
    if (result.requests.succeeded > 0)
        result.latency = latencyOf(group);
    if (const auto offered = static_cast<double>(result.requests.offered); offered > 0) {
        result.operationsPerRequest = static_cast<double>(group.sums.operations) / offered;
        result.crossShardCommits = static_cast<double>(group.sums.crossShardCommits) / offered;
    }
    return result;
}

template <class Id, class Named>
std::vector<GroupResult> resultsOf(const std::vector<Named>& named, const RequestTally& tally)
{
    std::vector<GroupResult> results;
    results.reserve(named.size());
    for (std::size_t index = 0; index < named.size(); ++index)
        results.push_back(resultOf(named[index].name, tally.of(idAt<Id>(index))));
    return results;
}

template <class Measure>
std::vector<Ratio> byBatch(const Tally& tally, Measure measure)
{
    std::vector<Ratio> ratios;
    ratios.reserve(tally.batches.size());
    for (const Batch& batch : tally.batches)
        ratios.push_back(measure(batch.requests, static_cast<double>(batch.requests.latencies.count())));
    return ratios;
}

template <class Measure>
Estimate overBatches(const Tally& tally, Measure measure)
{
    return estimateRatio(byBatch(tally, measure));
}

/// Bounds the share of requests below the percentile, and reads those bounds back as latencies (Woodruff, 1952). Unlike
/// a percentile of each batch, that needs no batch to reach into the tail.
Estimate estimatePercentile(const Tally& tally, const RequestGroup& all, double quantile, bool steady)
{
    const auto at = [&](double share) { return atRank(all, succeeded(all) * share); };
    const double value = at(quantile);
    const std::vector<Ratio> slower = byBatch(tally, [&](const RequestBatch& batch, double count) {
        return Ratio{count - batch.latencies.rankOf(value), count};
    });
    const Estimate share = estimateRatio(slower);
    const double above = share.high - share.value;
    Estimate estimate{value, at(quantile - (share.low > 0 ? share.value - share.low : above)), at(quantile + above)};
    if (!steady || quantile <= 0.5)
        return estimate;
    // Near saturation the tail comes from a few long queues, and the run may have missed the longest. So the bounds
    // follow an exponential tail past what was seen. The factor is fitted to M/M/1 queues at up to 95% load.
    const double margin = clumping(slower) * (value - at(0.5)) / std::log(0.5 / (1 - quantile));
    estimate.low = std::min(estimate.low, std::max(value - margin, at(0.5)));
    estimate.high = std::max(estimate.high, value + 2.5 * margin);
    return estimate;
}

std::vector<TrafficStep> trafficOf(const Tally& tally)
{
    std::vector<TrafficStep> traffic;
    const double seconds = tally.steps.stepSeconds() * tally.runs;
    for (const RequestBatch& batch : tally.requests.byStep()) {
        const auto count = static_cast<double>(batch.latencies.count());
        const auto failed = static_cast<double>(batch.failed);
        TrafficStep& step = traffic.emplace_back(TrafficStep{(count + failed) / seconds, failed / seconds});
        if (count > 0) {
            step.p50 = batch.latencies.millisecondsAtRank(count * 0.5);
            step.p99 = batch.latencies.millisecondsAtRank(count * 0.99);
        }
    }
    return traffic;
}

} // namespace

void summarizeRequests(const Scenario& scenario, const Tally& tally, DesignResult& result)
{
    const RequestGroup all = tally.requests.overall();
    result.overall = resultOf("all", all);
    result.queries = resultsOf<QueryId>(scenario.queries, tally.requests);
    result.clients = resultsOf<ClientId>(scenario.clients, tally.requests);
    result.tenants = resultsOf<TenantId>(scenario.tenants, tally.requests);
    result.timeline.traffic = trafficOf(tally);

    Estimate errors = overBatches(tally, [](const RequestBatch& batch, double count) {
        return Ratio{static_cast<double>(batch.failed), count + static_cast<double>(batch.failed)};
    });
    errors.high = std::min(errors.high, 1.0);
    result.headline[indexOf(Metric::Errors)] = errors;
    if (!result.overall.latency)
        return;
    result.headline[indexOf(Metric::Mean)] =
        overBatches(tally, [](const RequestBatch& batch, double count) { return Ratio{batch.latency / 1e6, count}; });
    const bool oneSteadyRun = result.intervalsHold && tally.runs < replicationsForIntervals;
    for (const Metric metric : percentiles)
        result.headline.at(indexOf(metric)) = estimatePercentile(tally, all, infoOf(metric).quantile, oneSteadyRun);
}

std::optional<PeriodResult> periodOf(const RequestGroup& group)
{
    const std::optional<double> errors = strictFigure(group, Metric::Errors);
    if (!errors)
        return std::nullopt;
    PeriodResult period{.errors = *errors};
    if (succeeded(group) > 0) {
        period.p50 = atRank(group, succeeded(group) * 0.5);
        period.p99 = atRank(group, succeeded(group) * 0.99);
    }
    return period;
}

std::optional<double> strictFigure(const RequestGroup& group, Metric metric)
{
    const RequestCounts counts = countsOf(group.sums);
    const auto offered = static_cast<double>(counts.offered);
    if (metric == Metric::Errors)
        return counts.offered > 0 ? std::optional{static_cast<double>(counts.failed) / offered} : std::nullopt;
    const double rank = offered * infoOf(metric).quantile;
    if (counts.succeeded == 0 || rank > succeeded(group))
        return std::nullopt;
    return metric == Metric::Mean ? group.sums.latency / succeeded(group) / 1e6 : atRank(group, rank);
}

} // namespace shardlab
