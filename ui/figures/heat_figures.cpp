#include "sim/metrics/detail.h"
#include "ui/controls/wording.h"
#include "ui/figures/load_figures.h"
#include "ui/figures/nodes.h"
#include "ui/figures/over_time.h"
#include "ui/figures/scale.h"

#include <algorithm>

namespace shardlab::ui {
namespace {

constexpr float blank = std::numeric_limits<float>::quiet_NaN();

/// The highest cell, and the mean. It sums a block at a time, which the compiler turns into vector instructions.
std::pair<double, double> peakAndMean(const Series& series)
{
    constexpr std::size_t lanes = 8;
    std::array<float, lanes> peaks{};
    std::array<float, lanes> sums{};
    const auto take = [&](std::size_t lane, float cell) {
        peaks[lane] = cell > peaks[lane] ? cell : peaks[lane];
        sums[lane] += cell;
    };
    std::span<const float> rest = series.cells;
    for (; rest.size() >= lanes; rest = rest.subspan(lanes)) {
        for (std::size_t lane = 0; lane < lanes; ++lane)
            take(lane, rest[lane]);
    }
    for (const float cell : rest)
        take(0, cell);
    double sum = 0;
    for (const float part : sums)
        sum += part;
    return {std::ranges::max(peaks), sum / static_cast<double>(series.cells.size())};
}

HeatMap nodeHeat(const Lineup& lineup, Series LoadSeries::* measure)
{
    HeatMap map{Item::Node, timeAxis(lineup)};
    for (const auto& [design, label, index] : lineup) {
        map.panels.push_back({label, design.timeline.nodes.*measure, tagsOf(design), markersOf({&design, 1})});
        Series& series = map.panels.back().series;
        for (const auto& [node, tag] : map.panels.back().tags) {
            for (std::size_t step = 0; step < series.steps; ++step) {
                if (!isPresent(design.nodes[node], stretchOf(map.time, series.steps, step)))
                    series.at(node, step) = blank;
            }
        }
    }
    return map;
}

/// In few enough steps for all panels to have two million cells, each the highest of those that it covers. Filling
/// more memory would stall the window.
Series condensed(const Series& series, std::size_t panels)
{
    Series fewer{series.rows, std::clamp<std::size_t>(2'000'000 / panels / std::max<std::size_t>(series.rows, 1), 1,
                                                      std::max<std::size_t>(series.steps, 1))};
    if (fewer.steps >= series.steps)
        return series;
    fewer.cells.resize(fewer.rows * fewer.steps);
    for (std::size_t step = 0; step < series.steps; ++step) {
        const std::span from{&series.cells[step * series.rows], series.rows};
        float* into = &fewer.at(0, step * fewer.steps / series.steps);
        std::ranges::transform(from, std::span{into, series.rows}, into,
                               [](float one, float other) { return std::max(one, other); });
    }
    return fewer;
}

/// At the end of a step of a series, which may be condensed.
const Arrangement& arrangementAt(const Detail& detail, const Series& series, std::size_t step)
{
    return *detail.arrangements[((step + 1) * detail.arrangements.size() - 1) / series.steps];
}

/// Blanks each shard in the steps before it is made and after it is given up.
Series byShard(Series series, const Detail* detail)
{
    for (std::size_t step = 0; detail != nullptr && step < series.steps; ++step) {
        const std::vector<ShardId>& used = arrangementAt(*detail, series, step).shards;
        auto next = used.begin();
        for (std::size_t shard = 0; used.size() < series.rows && shard < series.rows; ++shard) {
            if (next != used.end() && indexOf(*next) == shard)
                ++next;
            else if (series.at(shard, step) == 0)
                series.at(shard, step) = blank;
        }
    }
    return series;
}

/// A range has the value of the shard that holds it.
Series byRange(const Series& shards, const Detail& detail)
{
    Series series{detail.ranges.starts.size(), shards.steps};
    series.cells.resize(series.rows * series.steps, blank);
    for (std::size_t step = 0; step < series.steps; ++step) {
        std::ranges::transform(
            arrangementAt(detail, shards, step).rangeShards, &series.at(0, step),
            [values = &shards.cells[step * shards.rows]](ShardId shard) { return values[indexOf(shard)]; });
    }
    return series;
}

QString noteOf(Measure measure)
{
    switch (measure) {
    case Measure::Reads: return Ui::tr("reads a second on each shard");
    case Measure::Writes: return Ui::tr("writes a second on each shard");
    case Measure::Operations: return Ui::tr("operations a second on each shard");
    case Measure::Bytes: return Ui::tr("data on each shard");
    case Measure::Utilization: break;
    }
    return Ui::tr("the share of its node's workers that each shard asks for");
}

} // namespace

Unit unitOf(Measure measure)
{
    return measure == Measure::Utilization ? Unit::Share : measure == Measure::Bytes ? Unit::Bytes : Unit::PerSecond;
}

const Series& shardSeriesOf(const DesignResult& design, Measure measure)
{
    switch (measure) {
    case Measure::Reads: return design.detail->reads;
    case Measure::Writes: return design.detail->writes;
    case Measure::Operations: return design.timeline.shards.operationsPerSecond;
    case Measure::Bytes: return design.timeline.shards.bytes;
    case Measure::Utilization: break;
    }
    return design.timeline.shards.utilization;
}

Figure nodeHeatFigure(const Lineup& lineup)
{
    HeatMap map = nodeHeat(lineup, &LoadSeries::utilization);
    map.heat = linearAxis(Unit::Share, 1);
    return {Ui::tr("Where the load lands"), withLetters(Ui::tr("utilization of each node over time"), lineup),
            std::move(map)};
}

Figure nodeDataFigure(const Lineup& lineup)
{
    HeatMap map = nodeHeat(lineup, &LoadSeries::bytes);
    double highest = 0;
    for (const Lineup::Entry& entry : lineup)
        highest = std::max(highest, peakAndMean(entry.design.timeline.nodes.bytes).first);
    map.heat = linearAxis(Unit::Bytes, highest);
    return {Ui::tr("Where the data lies"), withLetters(Ui::tr("data on each node over time"), lineup), std::move(map)};
}

bool hasKeyRanges(const DesignResult& design)
{
    return design.detail && !design.detail->ranges.starts.empty();
}

Figure shardHeatFigure(const Lineup& lineup, Measure measure, HeatRows rows)
{
    const Unit unit = unitOf(measure);
    Figure figure{Ui::tr("Shards over time"), noteOf(measure), noDetail()};
    if ((measure == Measure::Reads || measure == Measure::Writes) && !lineup.hasDetail())
        return figure;
    HeatMap map{Item::Shard, timeAxis(lineup)};
    double highest = 0;
    for (const auto& [design, label, index] : lineup) {
        Series series = condensed(shardSeriesOf(design, measure), lineup.size());
        // The scale reaches well past the mean, so that an even load does not look hot.
        const auto [peak, mean] = peakAndMean(series);
        highest = std::max({highest, peak, 3 * mean});
        HeatPanel& panel = map.panels.emplace_back(HeatPanel{.label = label, .markers = markersOf({&design, 1})});
        if (rows == HeatRows::KeyRanges && hasKeyRanges(design))
            panel.ranges = {design.detail, &design.detail->ranges};
        panel.series = panel.ranges ? byRange(series, *design.detail) : byShard(std::move(series), design.detail.get());
    }
    // Past a whole node it is all equally hot, and a longer scale would darken the designs that cope.
    map.heat = linearAxis(unit, unit == Unit::Share ? std::min(highest, 1.0) : highest);
    if (highest == 0)
        figure.chart = Notice{measure == Measure::Writes ? Ui::tr("Nothing is written.") : Ui::tr("Nothing is read.")};
    else
        figure.chart = std::move(map);
    return figure;
}

} // namespace shardlab::ui
