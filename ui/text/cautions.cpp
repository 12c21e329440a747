#include "ui/text/cautions.h"

#include "models/core/format.h"
#include "models/scenario/metric.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace shardlab::text {
namespace {

/// A percentile needs this many requests beyond it.
constexpr double leastBeyond = 10;

const GroupResult& groupOf(const DesignResult& design, const Goal& goal)
{
    switch (goal.scope) {
    case Scope::Query: return design.queries.at(goal.subject);
    case Scope::Clients: return design.clients.at(goal.subject);
    case Scope::Tenant: return design.tenants.at(goal.subject);
    case Scope::Overall: break;
    }
    return design.overall;
}

std::string tooShort(const DesignResult& design, const GoalResult& asked)
{
    const Metric metric = asked.goal.metric;
    const std::uint64_t requests = groupOf(design, asked.goal).requests.offered;
    const double needed = std::round(leastBeyond / (1 - infoOf(metric).quantile));
    if (static_cast<double>(requests) < needed) {
        return fmt::format("The run is too short for {}, which needs {} requests and has {}. Lengthen run.duration.",
                           asked.label, formatCount(needed), formatCount(static_cast<double>(requests)));
    }
    const std::optional<Estimate>& figure = design[metric];
    if (asked.goal.scope != Scope::Overall || !figure || !design.intervalsHold || design.overloaded ||
        figure->high < 2 * figure->low)
        return {};
    return fmt::format("The run is too short to settle {}, which may be anything from {} to {}. Lengthen run.duration.",
                       asked.label, formatMilliseconds(figure->low), formatMilliseconds(figure->high));
}

double meanOf(std::span<const double> values)
{
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

/// Holds the first tenth of the measured time against the second half, by the spread of that half's steps.
std::string warmingUp(const DesignResult& design)
{
    if (!design.events.empty() || design.rebalance.moveCount > 0)
        return {};
    std::vector<double> medians;
    std::vector<double> rates;
    for (const TrafficStep& step : design.timeline.traffic) {
        if (!step.p50)
            return {};
        medians.push_back(*step.p50);
        rates.push_back(step.offeredPerSecond);
    }
    if (medians.size() < 20)
        return {};
    const auto early = [](std::span<const double> steps) { return steps.first(steps.size() / 10); };
    const auto late = [](std::span<const double> steps) { return steps.last(steps.size() / 2); };
    const double first = meanOf(early(medians));
    const double last = meanOf(late(medians));
    double squares = 0;
    for (const double median : late(medians))
        squares += (median - last) * (median - last);
    const double spread = std::sqrt(squares / static_cast<double>(late(medians).size()));
    // Latency that rises with the traffic is the scenario's own doing. Overload passes only if clients slow down.
    const double traffic = meanOf(late(rates)) / meanOf(early(rates));
    if (last - first < std::max(3 * spread, 0.1 * last) || traffic > (design.overloaded ? 0.95 : 1.05))
        return {};
    return fmt::format(
        "The run is still warming up: p50 is {} at first, and {} in its second half. Lengthen run.warmup.",
        formatMilliseconds(first), formatMilliseconds(last));
}

} // namespace

std::vector<std::string> cautionsOf(const DesignResult& design)
{
    std::vector<GoalResult> asked = design.goals;
    std::erase_if(asked, [](const GoalResult& result) { return infoOf(result.goal.metric).quantile == 0; });
    if (asked.empty())
        asked.push_back({{Metric::P99}, "p99"});
    std::vector<std::string> cautions{warmingUp(design)};
    for (const GoalResult& percentile : asked)
        cautions.push_back(tooShort(design, percentile));
    std::erase(cautions, std::string{});
    return cautions;
}

std::vector<std::string> cautionsOf(Designs designs)
{
    std::vector<std::string> cautions;
    std::vector<std::vector<std::string>> names;
    for (const DesignResult& design : designs) {
        for (const std::string& caution : cautionsOf(design)) {
            const std::size_t index = std::ranges::find(cautions, caution) - cautions.begin();
            if (index == cautions.size()) {
                cautions.push_back(caution);
                names.emplace_back();
            }
            names[index].push_back(design.name);
        }
    }
    for (std::size_t index = 0; index < cautions.size(); ++index) {
        if (names[index].size() < designs.size())
            cautions[index] = fmt::format("{}: {}", fmt::join(names[index], ", "), cautions[index]);
    }
    return cautions;
}

} // namespace shardlab::text
