#include "ui/figures/table.h"

#include "sim/metrics/detail.h"
#include "ui/controls/wording.h"
#include "ui/text/csv.h"

#include <cmath>

namespace shardlab::ui {
namespace {

using text::CsvRow;
using Put = std::function<void(const CsvRow&)>;

std::string utf8(const QString& text)
{
    return text.toStdString();
}

double number(std::size_t index)
{
    return static_cast<double>(index);
}

QString symbolOf(Unit unit)
{
    switch (unit) {
    case Unit::Number:
    case Unit::Count: return Ui::tr("count");
    case Unit::Share: return Ui::tr("share");
    case Unit::Milliseconds: return Ui::tr("milliseconds");
    case Unit::Seconds: return Ui::tr("seconds");
    case Unit::Bytes: return Ui::tr("bytes");
    case Unit::PerSecond: return Ui::tr("per second");
    case Unit::Percentile: return Ui::tr("percentile");
    case Unit::Months: return Ui::tr("months");
    case Unit::Money: return Ui::tr("dollars");
    case Unit::Factor: return Ui::tr("factor");
    }
    return {};
}

std::string headingOf(const QString& name, Unit unit)
{
    return utf8(name.isEmpty() ? symbolOf(unit) : QString("%1 (%2)").arg(name, symbolOf(unit)));
}

std::string headingOf(const Axis& axis)
{
    return headingOf(axis.title, axis.unit);
}

std::string headingOf(Item item)
{
    return utf8(item == Item::Node ? Ui::tr("node") : Ui::tr("shard"));
}

std::string designHeading()
{
    return utf8(Ui::tr("design"));
}

void list(const Notice& notice, const Put& put)
{
    put({utf8(notice.text)});
}

void list(const LineChart& chart, const Put& put)
{
    put({utf8(Ui::tr("line")), headingOf(chart.x), headingOf(chart.y)});
    for (const Line& line : chart.lines) {
        for (const QPointF point : line.points) {
            const double x = chart.x.unit == Unit::Percentile ? 100 - std::pow(10, 2 - point.x()) : point.x();
            put({utf8(line.label.text), x, point.y()});
        }
    }
}

void list(const BarChart& chart, const Put& put)
{
    CsvRow row{std::string()};
    for (const Bars& set : chart.sets)
        row.emplace_back(headingOf(set.label.text, chart.unit));
    put(row);
    for (std::size_t category = 0; category < chart.categories.size(); ++category) {
        row = {utf8(chart.categories[category])};
        for (const Bars& set : chart.sets)
            row.emplace_back(set.values[category]);
        put(row);
    }
}

/// A stacked column has a row for the whole of it, and then one for each shard.
void list(const ColumnPanels& chart, const Put& put)
{
    CsvRow row{designHeading(), headingOf(chart.item), headingOf(chart.y)};
    if (!chart.panels.front().stacks.empty())
        row.insert(row.end(), {headingOf(Item::Shard), headingOf(Ui::tr("of the shard"), chart.y.unit)});
    put(row);
    for (const Bars& panel : chart.panels) {
        const std::string name = utf8(panel.label.text);
        for (std::size_t item = 0; item < panel.values.size(); ++item) {
            put({name, number(item), panel.values[item]});
            for (const Piece& piece : panel.stacks.empty() ? std::span<const Piece>{} : panel.stacks[item])
                put({name, number(item), qQNaN(), number(piece.shard), piece.value});
        }
    }
}

/// A column for each step of the panel that has the most. The others' values repeat.
void list(const HeatMap& chart, const Put& put)
{
    std::size_t steps = 0;
    for (const HeatPanel& panel : chart.panels)
        steps = std::max(steps, panel.series.steps);
    CsvRow row{designHeading(), headingOf(chart.item)};
    for (std::size_t step = 0; step < steps; ++step) {
        const double start = std::lerp(chart.time.low, chart.time.high, number(step) / number(steps));
        row.emplace_back(headingOf(Ui::tr("from %1 s").arg(start), chart.heat.unit));
    }
    put(row);
    for (const HeatPanel& panel : chart.panels) {
        row[0] = utf8(panel.label.text);
        for (std::size_t item = 0; item < panel.series.rows; ++item) {
            row[1] = number(item);
            if (panel.ranges)
                row[1] = utf8(Ui::tr("%1 from %2").arg(qt(panel.ranges->key), qt(panel.ranges->starts[item])));
            for (std::size_t step = 0; step < steps; ++step)
                row[step + 2] = panel.series.at(item, step * panel.series.steps / steps);
            put(row);
        }
    }
}

void list(const ScatterChart& chart, const Put& put)
{
    put({utf8(Ui::tr("point")), headingOf(chart.x), headingOf(chart.y), utf8(Ui::tr("details"))});
    for (const Point& point : chart.points)
        put({utf8(point.label.text), point.at.x(), point.at.y(), utf8(point.details)});
}

void list(const GridChart& chart, const Put& put)
{
    put({designHeading(), utf8(chart.rowTitle), utf8(chart.columnTitle), headingOf(chart.heat),
         utf8(Ui::tr("details"))});
    for (const GridPanel& panel : chart.panels) {
        for (std::size_t index = 0; index < panel.cells.size(); ++index) {
            const GridCell& cell = panel.cells[index];
            put({utf8(panel.label.text), utf8(chart.rows[index / chart.columns.size()]),
                 utf8(chart.columns[index % chart.columns.size()]), cell.value,
                 utf8((cell.text + '\n' + cell.details).trimmed())});
        }
    }
}

void list(const MoveChart& chart, const Put& put)
{
    put({designHeading(), utf8(Ui::tr("what")), utf8(Ui::tr("from node")), utf8(Ui::tr("to node")),
         utf8(symbolOf(Unit::Bytes)), headingOf(Ui::tr("starts"), Unit::Seconds),
         headingOf(Ui::tr("copied"), Unit::Seconds), headingOf(Ui::tr("switches"), Unit::Seconds)});
    const auto seconds = [](Duration time) { return time < never ? toSeconds(time) : qQNaN(); };
    for (const MovePanel& panel : chart.panels) {
        for (const MoveResult& move : panel.moves) {
            put({utf8(panel.label.text), move.what, number(indexOf(move.from)), number(indexOf(move.to)),
                 move.bytes.count, seconds(move.start), seconds(move.copied), seconds(move.end)});
        }
    }
}

void list(const ClusterMap& chart, const Put& put)
{
    put({designHeading(), utf8(Ui::tr("region")), headingOf(Item::Node),
         headingOf(Ui::tr("of the node"), chart.nodeHeat.unit), headingOf(Item::Shard), utf8(Ui::tr("copy")),
         headingOf(Ui::tr("of the shard"), chart.shardHeat.unit)});
    const std::array copies{utf8(Ui::tr("primary")), utf8(Ui::tr("replica"))};
    for (const MapPanel& panel : chart.panels) {
        for (const MapRegion& region : panel.regions) {
            const std::string name = utf8(panel.label.text);
            const std::string place = utf8(region.name);
            for (const MapNode& node : region.nodes) {
                put({name, place, number(node.node), node.heat});
                for (const MapShard& shard : node.shards) {
                    put({name, place, number(node.node), qQNaN(), number(shard.shard), copies.at(shard.replica ? 1 : 0),
                         shard.heat});
                }
            }
        }
    }
}

void list(const SheetChart& chart, const Put& put)
{
    CsvRow row{std::string()};
    for (const Label& design : chart.designs) {
        row.emplace_back(utf8(design.text));
        if (!chart.asides.empty())
            row.emplace_back(utf8(Ui::tr("%1, difference").arg(design.text)));
    }
    put(row);
    for (std::size_t line = 0; line < chart.sheet.rows.size(); ++line) {
        row = {chart.sheet.rows[line].label};
        for (std::size_t design = 0; design < chart.designs.size(); ++design) {
            row.emplace_back(chart.sheet.rows[line].cells[design].text);
            if (!chart.asides.empty())
                row.emplace_back(utf8(chart.asides[line][design].text));
        }
        put(row);
    }
    for (const text::Sheet::Remark& remark : chart.sheet.remarks)
        put({utf8(chart.designs.at(remark.design).text), remark.text});
}

std::string listed(const Figure& figure, std::string table, char separator)
{
    const Put put = [&](const CsvRow& row) { text::appendRow(table, row, separator); };
    std::visit([&](const auto& chart) { list(chart, put); }, figure.chart);
    return table;
}

} // namespace

std::string toCsv(const Figure& figure)
{
    return listed(figure, text::toCsv({}), ',');
}

std::string toTabbed(const Figure& figure)
{
    return listed(figure, {}, '\t');
}

} // namespace shardlab::ui
