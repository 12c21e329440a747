#include "ui/figures/key_figures.h"

#include "sim/metrics/detail.h"
#include "ui/controls/wording.h"
#include "ui/figures/over_time.h"
#include "ui/figures/scale.h"

#include <algorithm>

namespace shardlab::ui {
namespace {

constexpr std::size_t mostBars = 6;
constexpr double leastShare = 0.01; ///< Of its shard, for a key to be named.

using Amounts = std::vector<std::pair<QString, double>>;

/// The mean of the period that holds the time, or of all.
Use useAt(std::span<const Use> periods, const Axis& run, std::optional<double> time)
{
    if (time)
        return periods[stepAt(run, periods.size(), *time)];
    Use sum;
    for (const Use& use : periods)
        sum += use;
    const auto count = static_cast<float>(periods.size());
    return {sum.reads / count, sum.writes / count, sum.busyWorkers / count, sum.counted};
}

double amountOf(const Use& use, Measure measure, const DesignResult& design, ShardId shard)
{
    switch (measure) {
    case Measure::Reads: return use.reads;
    case Measure::Writes: return use.writes;
    case Measure::Operations: return use.reads + use.writes;
    default:
        return static_cast<double>(use.busyWorkers) / design.nodes[indexOf(design.shards[indexOf(shard)].node)].workers;
    }
}

/// The mean of a shard's cells in the steps that touch this time.
double meanOf(const Series& series, ShardId shard, const Axis& run, Stretch time)
{
    const Bands steps(series.steps, 1, {fractionOf(run, time.from), fractionOf(run, time.to)});
    double sum = 0;
    for (std::size_t step = steps.begin(0); step < steps.end(0); ++step)
        sum += series.at(indexOf(shard), step);
    return sum / static_cast<double>(steps.items());
}

Stretch periodOf(const Axis& run, std::size_t periods, std::optional<double> time)
{
    return time ? stretchOf(run, periods, stepAt(run, periods, *time)) : Stretch{run.low, run.high};
}

QString describeTime(const Axis& run, Stretch time)
{
    return time == Stretch{run.low, run.high}
               ? Ui::tr("whole run")
               : Ui::tr("%1 to %2").arg(formatIn(Unit::Seconds, time.from), formatIn(Unit::Seconds, time.to));
}

/// The largest amounts, and a last bar for what they leave of the total.
BarChart barsOf(Amounts amounts, double total, const Label& label, Measure measure, const QString& rest)
{
    std::ranges::stable_sort(amounts, std::greater{}, &Amounts::value_type::second);
    amounts.resize(std::min(amounts.size(), mostBars));
    BarChart chart{unitOf(measure), {}, {Bars{label}}};
    double left = total;
    for (const auto& [name, amount] : amounts) {
        chart.categories.push_back(name);
        chart.sets.front().values.push_back(amount);
        left -= amount;
    }
    if (left > total * leastShare) {
        chart.categories.push_back(rest);
        chart.sets.front().values.push_back(left);
    }
    return chart;
}

Amounts keysOf(const DesignResult& design, const Spot& spot, Measure measure, const Axis& run)
{
    const Detail& detail = *design.detail;
    Amounts amounts;
    if (measure == Measure::Bytes) {
        const std::size_t step = stepAt(run, detail.arrangements.size(), spot.time.value_or(run.high));
        for (const LargeKey& key : detail.arrangements[step]->largeKeys) {
            if (key.shard == spot.shard)
                amounts.emplace_back(qt(key.key), key.bytes.count);
        }
        return amounts;
    }
    for (const KeyUse& key : std::ranges::equal_range(detail.keys, spot.shard, {}, &KeyUse::shard)) {
        if (const Use use = useAt(key.uses, run, spot.time); use.counted >= KeyUse::leastCounted)
            amounts.emplace_back(qt(key.key), amountOf(use, measure, design, spot.shard));
    }
    return amounts;
}

/// "It holds created_at from 2025-12 to …", if it holds a range.
QString describeHeld(const Detail& detail, const Spot& spot, const Axis& run)
{
    const std::vector<ShardId>& shards =
        detail.arrangements[stepAt(run, detail.arrangements.size(), spot.time.value_or(run.high))]->rangeShards;
    const auto first = std::ranges::find(shards, spot.shard);
    if (first == shards.end())
        return {};
    const auto end = std::find_if(first, shards.end(), [&](ShardId shard) { return shard != spot.shard; });
    return Ui::tr(" It holds %1.").arg(describeRange(detail.ranges, first - shards.begin(), end - shards.begin()));
}

} // namespace

Figure hotKeysFigure(const Lineup& lineup, std::size_t design)
{
    const auto& [result, label, index] = lineup.orFirst(design);
    Figure figure{Ui::tr("Hottest keys of %1").arg(label.text), Ui::tr("share of all statements"),
                  Notice{Ui::tr("No key stands out from chance.")}};
    BarChart chart{Unit::Share, {}, {Bars{label}}};
    for (const HotKey& key : result.hotKeys) {
        chart.categories.push_back(Ui::tr("%1 · shard %2").arg(qt(key.key), QString::number(indexOf(key.shard))));
        chart.sets.front().values.push_back(key.share);
    }
    if (!chart.categories.empty())
        figure.chart = chart;
    return figure;
}

Spot hottestSpot(const Lineup::Entry& entry, Measure measure)
{
    if (!entry.design.detail)
        return {entry.index};
    const Series& series = shardSeriesOf(entry.design, measure);
    std::vector<float> sums(series.rows);
    for (std::size_t step = 0; step < series.steps; ++step)
        std::ranges::transform(sums, std::span(series.cells).subspan(step * series.rows), sums.begin(), std::plus{});
    return {entry.index, idAt<ShardId>(std::ranges::max_element(sums) - sums.begin())};
}

std::optional<Spot> spotAt(const Lineup& lineup, const Lineup::Entry& entry, HeatRows rows, std::size_t row,
                           double time)
{
    const DesignResult& design = entry.design;
    if (rows == HeatRows::Shards || !hasKeyRanges(design))
        return row < design.shards.size() ? std::optional{Spot{entry.index, idAt<ShardId>(row), time}} : std::nullopt;
    const auto& arrangements = design.detail->arrangements;
    const std::vector<ShardId>& shards = arrangements[stepAt(timeAxis(lineup), arrangements.size(), time)]->rangeShards;
    return row < shards.size() ? std::optional{Spot{entry.index, shards[row], time}} : std::nullopt;
}

Stretch keyTimeOf(const Lineup& lineup, const Spot& spot)
{
    return periodOf(timeAxis(lineup), KeyUse::periods, spot.time);
}

Figure keysBehindFigure(const Lineup& lineup, const Spot& spot, Measure measure)
{
    const auto& [design, label, index] = lineup.orFirst(spot.design);
    const Axis run = timeAxis(lineup);
    const Stretch time = keyTimeOf(lineup, spot);
    Figure figure{Ui::tr("Keys behind shard %1").arg(indexOf(spot.shard)), label.text + " · " + describeTime(run, time),
                  noDetail()};
    if (!design.detail)
        return figure;
    const double total = meanOf(shardSeriesOf(design, measure), spot.shard, run, time);
    Amounts amounts = keysOf(design, spot, measure, run);
    std::erase_if(amounts, [total](const auto& amount) { return amount.second <= total * leastShare; });
    if (total == 0)
        figure.chart = Notice{Ui::tr("The shard has none of this then.")};
    else if (amounts.empty())
        figure.chart = Notice{Ui::tr("No single key stands out.") + describeHeld(*design.detail, spot, run)};
    else
        figure.chart = barsOf(std::move(amounts), total, label, measure, Ui::tr("all the rest"));
    return figure;
}

Figure queriesBehindFigure(const Lineup& lineup, const Spot& spot, Measure measure)
{
    const auto& [design, label, index] = lineup.orFirst(spot.design);
    Figure figure{Ui::tr("Queries behind shard %1").arg(indexOf(spot.shard)), {}, noDetail()};
    if (!design.detail)
        return figure;
    const Axis run = timeAxis(lineup);
    const QueryUses& uses = design.detail->queries;
    figure.note = label.text + " · " + describeTime(run, periodOf(run, uses.periods, spot.time));
    if (measure == Measure::Bytes) {
        measure = Measure::Utilization;
        figure.note.append(Ui::tr(" · by utilization"));
    }
    Amounts amounts;
    double total = 0;
    for (std::size_t query = 0; query < uses.queries; ++query) {
        const double amount = amountOf(useAt(uses.of(spot.shard, query), run, spot.time), measure, design, spot.shard);
        total += amount;
        if (amount > 0)
            amounts.emplace_back(qt(design.queries[query].name), amount);
    }
    figure.chart = Notice{Ui::tr("None reaches it then.")};
    if (total > 0)
        figure.chart = barsOf(std::move(amounts), total, label, measure, Ui::tr("other queries"));
    return figure;
}

} // namespace shardlab::ui
