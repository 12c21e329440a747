#include "ui/figures/load_figures.h"

#include "sim/metrics/detail.h"
#include "ui/controls/wording.h"
#include "ui/figures/goals.h"
#include "ui/figures/nodes.h"
#include "ui/figures/scale.h"
#include "ui/text/cells.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace shardlab::ui {
namespace {

using Stacks = std::vector<std::vector<Piece>>;

template <class ValueOf>
ColumnPanels columnsOf(const Lineup& lineup, Item item, Unit unit, ValueOf valueOf)
{
    ColumnPanels chart{item};
    double highest = 0;
    for (const auto& [design, label, number] : lineup) {
        Bars columns{label, {}, item == Item::Node ? tagsOf(design) : Tags{}};
        const std::size_t count = item == Item::Node ? design.nodes.size() : design.shards.size();
        for (std::size_t index = 0; index < count; ++index)
            columns.values.push_back(valueOf(design, index));
        highest = std::max(highest, std::ranges::max(columns.values));
        chart.panels.push_back(std::move(columns));
    }
    chart.y = linearAxis(unit, highest);
    return chart;
}

Stacks workStacks(const DesignResult& design)
{
    Stacks stacks(design.nodes.size());
    for (const ShardWork& work : design.detail->work) {
        const NodeResult& node = design.nodes[indexOf(work.node)];
        const double presence = node.utilization > 0 ? text::busyWhilePresent(design, node) / node.utilization : 0;
        stacks[indexOf(work.node)].push_back({indexOf(work.shard), presence * work.busyWorkers / node.workers});
    }
    return stacks;
}

Stacks byteStacks(const DesignResult& design)
{
    Stacks stacks(design.nodes.size());
    const Arrangement& last = *design.detail->arrangements.back();
    for (const ShardId shard : last.shards) {
        for (const NodeId node : last.map.copiesOf(shard))
            stacks[indexOf(node)].push_back({indexOf(shard), design.shards[indexOf(shard)].bytes.count});
    }
    return stacks;
}

/// Returns what the note should say of it.
QString stack(ColumnPanels& chart, const Lineup& lineup, Stacks (*stacksOf)(const DesignResult&))
{
    if (!lineup.hasDetail())
        return {};
    for (std::size_t index = 0; index < lineup.size(); ++index) {
        Bars& panel = chart.panels[index];
        panel.stacks = stacksOf(lineup[index].design);
        for (std::size_t node = 0; node < panel.values.size(); ++node) {
            std::vector<Piece>& pieces = panel.stacks[node];
            std::ranges::sort(pieces, {}, [](const Piece& piece) { return std::pair{-piece.value, piece.shard}; });
            // A node that cannot keep up does some of its shards' work after the run.
            const double sum =
                std::transform_reduce(pieces.begin(), pieces.end(), 0.0, std::plus{}, std::mem_fn(&Piece::value));
            for (Piece& piece : pieces)
                piece.value *= sum > panel.values[node] ? panel.values[node] / sum : 1;
        }
    }
    return Ui::tr(", stacked by shard");
}

/// In the scenario's order. Of too many to read, those that send the most operations under any design, most first.
std::vector<std::size_t> queriesToShow(const Lineup& lineup)
{
    constexpr std::size_t most = 10;
    std::vector<std::size_t> queries(lineup[0].design.queries.size());
    std::iota(queries.begin(), queries.end(), 0);
    if (queries.size() <= most)
        return queries;
    std::ranges::stable_sort(queries, std::greater{}, [&](std::size_t index) {
        double operations = 0;
        for (const Lineup::Entry& entry : lineup) {
            const GroupResult& query = entry.design.queries[index];
            operations =
                std::fmax(operations, query.operationsPerRequest * static_cast<double>(query.requests.offered));
        }
        return operations;
    });
    queries.resize(most);
    return queries;
}

} // namespace

Figure loadFigure(const Lineup& lineup, Item item)
{
    if (item == Item::Shard) {
        return {Ui::tr("Load by shard"), Ui::tr("the share of its node's workers that each shard asks for"),
                columnsOf(lineup, item, Unit::Share, [](const DesignResult& design, std::size_t index) {
                    const ShardResult& shard = design.shards[index];
                    return shard.busyWorkers / design.nodes[indexOf(shard.node)].workers;
                })};
    }
    ColumnPanels chart = columnsOf(lineup, item, Unit::Share, [](const DesignResult& design, std::size_t index) {
        return text::busyWhilePresent(design, design.nodes[index]);
    });
    chart.y.high = 1;
    chart.limit = limitFor(lineup.results(), Metric::Utilization);
    const QString note = Ui::tr("busy share of each node's workers") + stack(chart, lineup, workStacks);
    return {Ui::tr("Load by node"), withLetters(note, lineup), std::move(chart)};
}

Figure dataFigure(const Lineup& lineup, Item item)
{
    ColumnPanels chart = columnsOf(lineup, item, Unit::Bytes, [item](const DesignResult& design, std::size_t index) {
        return (item == Item::Node ? design.nodes[index].bytes : design.shards[index].bytes).count;
    });
    const QString note = Ui::tr("at the end of the run") + (item == Item::Node ? stack(chart, lineup, byteStacks) : "");
    return {item == Item::Node ? Ui::tr("Data by node") : Ui::tr("Data by shard"), note, std::move(chart)};
}

Figure fanOutFigure(const Lineup& lineup)
{
    BarChart chart{.leastRange = 8}; // So that one shard never looks like many.
    const std::vector<GroupResult>& all = lineup[0].design.queries;
    const std::vector<std::size_t> shown = queriesToShow(lineup);
    for (const std::size_t index : shown)
        chart.categories.push_back(qt(all[index].name));
    for (const Lineup::Entry& entry : lineup) {
        Bars bars{entry.label};
        for (const std::size_t index : shown) {
            const GroupResult& query = entry.design.queries[index];
            bars.values.push_back(query.requests.offered > 0 ? query.operationsPerRequest : qQNaN());
        }
        chart.sets.push_back(std::move(bars));
    }
    return {Ui::tr("Shards a query touches"),
            shown.size() < all.size() ? Ui::tr("the %1 busiest of %2").arg(shown.size()).arg(all.size())
                                      : Ui::tr("over all its steps"),
            chart};
}

} // namespace shardlab::ui
