#include "ui/figures/change_figures.h"

#include "ui/controls/wording.h"
#include "ui/figures/latency_figures.h"
#include "ui/figures/over_time.h"
#include "ui/figures/scale.h"

#include <algorithm>

namespace shardlab::ui {
namespace {

/// Reaches a little higher, since a line along the top edge would be cut in half.
Axis roomyAxis(Unit unit, double highest)
{
    Axis axis = linearAxis(unit, highest);
    axis.high = std::max(axis.high, highest * 1.03);
    return axis;
}

/// A move that never ends brings nothing across.
double bytesMovedBy(const RebalanceResult& rebalance, double seconds)
{
    if (seconds >= toSeconds(rebalance.end))
        return rebalance.bytesMoved.count;
    double bytes = 0;
    for (const MoveResult& move : rebalance.moves) {
        const double start = toSeconds(move.start);
        const double end = toSeconds(move.copied);
        if (seconds > start && move.end < never)
            bytes += move.bytes.count * (seconds >= end ? 1 : (seconds - start) / (end - start));
    }
    return bytes;
}

/// NaN once the moves that the results list have run out, and until all are done.
double knownBytesMovedBy(const RebalanceResult& rebalance, double seconds)
{
    const bool unlisted = rebalance.moves.size() < rebalance.moveCount &&
                          seconds > toSeconds(rebalance.moves.back().start) && seconds < toSeconds(rebalance.end);
    return unlisted ? qQNaN() : bytesMovedBy(rebalance, seconds);
}

/// From the start of the run to a little past the last move that ends.
Axis movingTime(const Lineup& lineup)
{
    Duration last = lineup.results().run.duration;
    for (const Lineup::Entry& entry : lineup) {
        if (const Duration end = entry.design.rebalance.end; end < never)
            last = std::max(last, end + end / 20);
    }
    return {Unit::Seconds, 0, toSeconds(last)};
}

bool anyRebalance(const Lineup& lineup, bool (*holds)(const RebalanceResult&))
{
    return std::ranges::any_of(lineup, [holds](const Lineup::Entry& entry) { return holds(entry.design.rebalance); });
}

/// What to add to the note of a figure of moves, if the results do not list them all.
QString cutNote(const Lineup& lineup)
{
    const bool cut = anyRebalance(lineup, [](const RebalanceResult& all) { return all.moves.size() < all.moveCount; });
    return cut ? Ui::tr(" · the first 10,000 moves") : QString();
}

bool movesAny(const RebalanceResult& rebalance)
{
    return !rebalance.moves.empty();
}

/// The nodes at one end of the moves. Where they are many, neighbours share a group.
struct NodeGroups {
    std::vector<QString> names;
    std::vector<std::size_t> groupOf; ///< By node.

    NodeGroups(const Lineup& lineup, NodeId MoveResult::* end)
    {
        constexpr double mostGroups = 16;
        std::vector<std::size_t> nodes;
        for (const Lineup::Entry& entry : lineup) {
            for (const MoveResult& move : entry.design.rebalance.moves)
                nodes.push_back(indexOf(move.*end));
        }
        std::ranges::sort(nodes);
        nodes.erase(std::ranges::unique(nodes).begin(), nodes.end());
        const Bands groups(nodes.size(), mostGroups);
        for (std::size_t group = 0; group < groups.count(); ++group) {
            const std::size_t first = nodes[groups.begin(group)];
            const std::size_t last = nodes[groups.end(group) - 1];
            groupOf.resize(last + 1, group);
            names.push_back(last > first ? QString("%1–%2").arg(first).arg(last) : QString::number(first));
        }
    }
};

} // namespace

std::optional<Figure> sheetFigure(const Lineup& lineup, const text::Sheet& sheet)
{
    if (sheet.empty())
        return std::nullopt;
    SheetChart chart;
    for (const text::Sheet::Row& row : sheet.rows)
        chart.sheet.rows.push_back({row.label});
    for (const Lineup::Entry& entry : lineup) {
        for (std::size_t row = 0; row < sheet.rows.size(); ++row)
            chart.sheet.rows[row].cells.push_back(sheet.rows[row].cells.at(entry.index));
        for (const text::Sheet::Remark& remark : sheet.remarks) {
            if (remark.design == entry.index)
                chart.sheet.remarks.push_back({chart.designs.size(), remark.text});
        }
        chart.designs.push_back(entry.label);
    }
    return Figure{qt(sheet.title), qt(sheet.note), std::move(chart)};
}

Figure movesFigure(const Lineup& lineup)
{
    Figure figure{Ui::tr("What moves, and when"), {}, Notice{Ui::tr("Nothing moves.")}};
    if (!anyRebalance(lineup, movesAny))
        return figure;
    MoveChart chart{movingTime(lineup), toSeconds(lineup.results().run.duration)};
    for (const Lineup::Entry& entry : lineup)
        chart.panels.push_back({entry.label, entry.design.rebalance.moves});
    figure.note = Ui::tr("a bar for each move; pale while it waits to switch") + cutNote(lineup);
    figure.chart = std::move(chart);
    return figure;
}

Figure flowsFigure(const Lineup& lineup)
{
    Figure figure{Ui::tr("From where to where"), Ui::tr("data moved") + cutNote(lineup),
                  Notice{Ui::tr("Nothing moves.")}};
    if (!anyRebalance(lineup, movesAny))
        return figure;
    const NodeGroups sources(lineup, &MoveResult::from);
    const NodeGroups targets(lineup, &MoveResult::to);
    GridChart chart{Ui::tr("from"), Ui::tr("to node"), sources.names, targets.names};
    double highest = 0;
    for (const Lineup::Entry& entry : lineup) {
        GridPanel panel{entry.label, std::vector<GridCell>(chart.rows.size() * chart.columns.size())};
        for (const MoveResult& move : entry.design.rebalance.moves) {
            const std::size_t row = sources.groupOf[indexOf(move.from)];
            double& bytes = panel.cells[(row * chart.columns.size()) + targets.groupOf[indexOf(move.to)]].value;
            bytes = std::fmax(bytes, 0) + move.bytes.count;
            highest = std::max(highest, bytes);
        }
        chart.panels.push_back(std::move(panel));
    }
    chart.heat = linearAxis(Unit::Bytes, highest);
    figure.chart = std::move(chart);
    return figure;
}

Figure movedOverTimeFigure(const Lineup& lineup, std::optional<std::size_t> selected)
{
    constexpr int steps = 240;
    LineChart chart{movingTime(lineup)};
    double highest = 0;
    for (const auto& [design, label, index] : lineup) {
        const QString name =
            design.rebalance.end < never ? qt(design.name) : Ui::tr("%1 (never ends)").arg(qt(design.name));
        Line line{{name, label.ink}, {}, index == selected};
        for (int step = 0; step <= steps; ++step) {
            const double seconds = chart.x.high * step / steps;
            line.points.emplace_back(seconds, knownBytesMovedBy(design.rebalance, seconds));
        }
        highest = std::fmax(highest, line.points.back().y());
        chart.lines.push_back(std::move(line));
    }
    if (highest == 0)
        return {Ui::tr("Data copied so far"), {}, Notice{Ui::tr("No move is completed.")}};
    chart.y = roomyAxis(Unit::Bytes, highest);
    const bool projected = anyRebalance(lineup, [](const RebalanceResult& rebalance) { return !rebalance.finished; });
    if (const double end = toSeconds(lineup.results().run.duration); projected)
        chart.markers = {{end, end, Ui::tr("the run ends")}};
    return {Ui::tr("Data copied so far"), projected ? Ui::tr("projected past the run") : QString(), chart};
}

Figure latencyWhileMovingFigure(const Lineup& lineup, std::optional<std::size_t> selected)
{
    Figure figure = latencyOverTimeFigure(lineup, selected);
    auto* chart = std::get_if<LineChart>(&figure.chart);
    const auto& [design, label, index] = lineup.orFirst(selected);
    if (chart != nullptr && index == selected && design.rebalance.moveCount > 0) {
        chart->markers.push_back({toSeconds(design.rebalance.start), toSeconds(design.rebalance.end),
                                  Ui::tr("%1 moves data").arg(qt(design.name))});
        std::ranges::stable_sort(chart->markers, {}, &Marker::from);
    }
    return figure;
}

Figure errorsOverTimeFigure(const Lineup& lineup, std::optional<std::size_t> selected)
{
    double highest = 0;
    const auto trafficOf = [](const DesignResult& design) { return std::span(design.timeline.traffic); };
    LineChart chart = trafficChart(lineup, selected, trafficOf, [&](const TrafficStep& step) {
        const double share = step.offeredPerSecond > 0 ? step.failedPerSecond / step.offeredPerSecond : 0;
        highest = std::max(highest, share);
        return share;
    });
    Figure figure{Ui::tr("Errors over time"), Ui::tr("share of the requests that fail"),
                  Notice{Ui::tr("No request failed.")}};
    chart.y = roomyAxis(Unit::Share, highest);
    if (highest > 0)
        figure.chart = std::move(chart);
    return figure;
}

} // namespace shardlab::ui
