#include "ui/figures/latency_figures.h"

#include "models/scenario/metric.h"
#include "sim/metrics/detail.h"
#include "ui/controls/wording.h"
#include "ui/figures/over_time.h"
#include "ui/figures/scale.h"

#include <algorithm>
#include <cmath>

namespace shardlab::ui {
namespace {

const GroupResult& groupOf(const DesignResult& design, Subject subject)
{
    switch (subject.scope) {
    case Scope::Query: return design.queries.at(subject.index);
    case Scope::Clients: return design.clients.at(subject.index);
    case Scope::Tenant: return design.tenants.at(subject.index);
    case Scope::Overall: break;
    }
    return design.overall;
}

const GroupDetail& detailOf(const DesignResult& design, Subject subject)
{
    switch (subject.scope) {
    case Scope::Query: return design.detail->byQuery.at(subject.index);
    case Scope::Clients: return design.detail->byClients.at(subject.index);
    case Scope::Tenant: return design.detail->byTenant.at(subject.index);
    case Scope::Overall: break;
    }
    return design.detail->overall;
}

/// An overloaded design has none worth showing: its latency depends on how long the run was.
const Latency* latencyOf(const DesignResult& design, Subject subject)
{
    const std::optional<Latency>& latency = groupOf(design, subject).latency;
    return latency && !design.overloaded ? &*latency : nullptr;
}

/// Latencies are of the requests that succeed, so the name has to say when many do not.
QString nameOf(const DesignResult& design, Subject subject = {})
{
    if (design.overloaded)
        return Ui::tr("%1 (overloaded)").arg(qt(design.name));
    const RequestCounts& requests = groupOf(design, subject).requests;
    if (requests.failed == 0)
        return qt(design.name);
    const double share = static_cast<double>(requests.failed) / static_cast<double>(requests.offered);
    return Ui::tr("%1 (%2 fail)").arg(qt(design.name), formatIn(Unit::Share, share));
}

Notice nothingToShow(const Lineup& lineup)
{
    if (std::ranges::all_of(lineup, [](const Lineup::Entry& entry) { return entry.design.overloaded; }))
        return {Ui::tr("Overloaded: queues keep growing, so there is no steady latency to show.")};
    return {Ui::tr("Too few of these requests succeeded to show their latency.")};
}

/// Gives the chart a latency axis that holds its lines and its goal.
Figure withLatencyAxis(Figure figure, LineChart chart)
{
    std::vector<double> latencies;
    for (const Line& line : chart.lines) {
        for (const QPointF point : line.points) {
            if (point.y() > 0)
                latencies.push_back(point.y());
        }
    }
    if (latencies.empty())
        return figure;
    if (chart.limit && chart.limit->value > 0)
        latencies.push_back(chart.limit->value);
    const auto [lowest, highest] = std::ranges::minmax(latencies);
    chart.y = logarithmicAxis(Unit::Milliseconds, lowest, highest * 1.05);
    figure.chart = std::move(chart);
    return figure;
}

} // namespace

std::vector<NamedSubject> subjectsOf(const Results& results)
{
    std::vector<NamedSubject> subjects{{Ui::tr("All requests"), {}}};
    const auto add = [&](Scope scope, const std::vector<GroupResult>& groups, const QString& pattern) {
        for (std::size_t index = 0; index < groups.size(); ++index)
            subjects.push_back({pattern.arg(qt(groups[index].name)), {scope, index}});
    };
    const DesignResult& design = results.designs.front();
    add(Scope::Query, design.queries, Ui::tr("Query %1"));
    add(Scope::Clients, design.clients, Ui::tr("Clients %1"));
    add(Scope::Tenant, design.tenants, Ui::tr("Tenant %1"));
    return subjects;
}

Figure percentileFigure(const Lineup& lineup, Subject subject, std::optional<std::size_t> emphasized)
{
    LineChart chart{{Unit::Percentile, ninesOf(0.5), ninesOf(0.99)}};
    for (const auto& [design, label, index] : lineup) {
        Line line{{nameOf(design, subject), label.ink}, {}, index == emphasized};
        if (const Latency* latency = latencyOf(design, subject)) {
            for (const CurvePoint& point : latency->curve) {
                line.points.emplace_back(ninesOf(point.quantile), point.latency);
                chart.x.high = std::max(chart.x.high, line.points.back().x());
            }
        }
        chart.lines.push_back(std::move(line));
    }
    for (const Metric metric : {Metric::P99, Metric::P999, Metric::P95, Metric::P50}) {
        chart.limit = limitFor(lineup.results(), metric, subject);
        if (chart.limit) {
            chart.limit->at = ninesOf(infoOf(metric).quantile);
            break;
        }
    }
    return withLatencyAxis({Ui::tr("Latency by percentile"), Ui::tr("of requests that succeed"), nothingToShow(lineup)},
                           std::move(chart));
}

Figure latencyOverTimeFigure(const Lineup& lineup, std::optional<std::size_t> emphasized, Subject subject,
                             Metric metric)
{
    const double tail = 1 - infoOf(metric).quantile;
    Figure figure{Ui::tr("Latency over time"),
                  Ui::tr("%1; none where over %2 fail").arg(qt(infoOf(metric).label), formatIn(Unit::Share, tail)),
                  noDetail()};
    if (subject.scope != Scope::Overall && !lineup.hasDetail())
        return figure;
    const auto trafficOf = [subject](const DesignResult& design) -> std::span<const TrafficStep> {
        return subject.scope == Scope::Overall ? design.timeline.traffic : detailOf(design, subject).traffic;
    };
    LineChart chart = trafficChart(lineup, emphasized, trafficOf, [=](const TrafficStep& traffic) {
        // With more failing there is no such percentile, and that of the survivors would flatter.
        const bool finite = traffic.failedPerSecond <= traffic.offeredPerSecond * tail;
        return finite ? (metric == Metric::P50 ? traffic.p50 : traffic.p99).value_or(qQNaN()) : qQNaN();
    });
    chart.limit = limitFor(lineup.results(), metric, subject);
    for (std::size_t index = 0; index < chart.lines.size(); ++index) {
        chart.lines[index].label.text = nameOf(lineup[index].design, subject);
        chart.lines[index].dashed = lineup[index].design.overloaded;
    }
    figure.chart = nothingToShow(lineup);
    return withLatencyAxis(std::move(figure), std::move(chart));
}

Figure latencyByFanOutFigure(const Lineup& lineup, std::optional<std::size_t> emphasized, Subject subject,
                             Metric metric)
{
    Figure figure{Ui::tr("Latency by shards touched"), qt(infoOf(metric).label), noDetail()};
    if (!lineup.hasDetail())
        return figure;
    // With fewer, a percentile is only the slowest of a few.
    const std::uint64_t leastRequests = metric == Metric::P50 ? 10 : 100;
    LineChart chart;
    double most = 8;
    for (const auto& [design, label, index] : lineup) {
        Line line{.label = {nameOf(design, subject), label.ink}, .emphasized = index == emphasized, .marked = true};
        for (const FanOutLatency& fanOut : detailOf(design, subject).fanOuts) {
            if (design.overloaded || fanOut.requests < leastRequests || fanOut.shards < 1)
                continue;
            line.points.emplace_back(fanOut.shards, metric == Metric::P50 ? fanOut.p50 : fanOut.p99);
            most = std::max(most, fanOut.shards);
        }
        chart.lines.push_back(std::move(line));
    }
    chart.x = {Unit::Count, 0.85, most * 1.3, true, Ui::tr("shards touched")};
    chart.limit = limitFor(lineup.results(), metric, subject);
    figure.chart = nothingToShow(lineup);
    return withLatencyAxis(std::move(figure), std::move(chart));
}

Figure clientLatencyFigure(const Lineup& lineup)
{
    BarChart chart{Unit::Milliseconds};
    for (const GroupResult& clients : lineup[0].design.clients)
        chart.categories.push_back(qt(clients.name));
    for (const auto& [design, label, index] : lineup) {
        Bars& bars = chart.sets.emplace_back(Bars{{nameOf(design), label.ink}});
        for (std::size_t clients = 0; clients < design.clients.size(); ++clients) {
            const Latency* latency = latencyOf(design, {Scope::Clients, clients});
            bars.values.push_back(latency != nullptr ? (*latency)[Metric::P99] : qQNaN());
        }
    }
    return {Ui::tr("What each group of clients feels"), Ui::tr("p99 of requests that succeed"), std::move(chart)};
}

Figure latencyPartsFigure(const Lineup& lineup, Subject subject)
{
    const std::array<std::pair<QString, double LatencyParts::*>, 5> parts{{
        {Ui::tr("network"), &LatencyParts::network},
        {Ui::tr("queue"), &LatencyParts::queue},
        {Ui::tr("service"), &LatencyParts::service},
        {Ui::tr("slowest shard"), &LatencyParts::slowestShard},
        {Ui::tr("retries"), &LatencyParts::retries},
    }};
    BarChart chart{.unit = Unit::Milliseconds, .stacked = true};
    for (const Lineup::Entry& entry : lineup)
        chart.categories.push_back(nameOf(entry.design, subject));
    for (std::size_t part = 0; part < parts.size(); ++part) {
        Bars bars{{parts.at(part).first, {part, Ink::Kind::Part}}};
        for (const Lineup::Entry& entry : lineup) {
            const Latency* latency = latencyOf(entry.design, subject);
            bars.values.push_back(latency != nullptr ? latency->parts.*parts.at(part).second : qQNaN());
        }
        if (std::ranges::any_of(bars.values, [](double value) { return value > 0; }))
            chart.sets.push_back(std::move(bars));
    }
    Figure figure{Ui::tr("Where the time goes"), Ui::tr("mean latency"), nothingToShow(lineup)};
    if (!chart.sets.empty())
        figure.chart = std::move(chart);
    return figure;
}

} // namespace shardlab::ui
