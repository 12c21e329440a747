#include "models/scenario/metric.h"
#include "sim/search/inputs.h"
#include "sim/search/luck.h"
#include "sim/search/sensitivity.h"
#include "sim/search/sweep.h"
#include "ui/text/cells.h"
#include "ui/text/csv.h"
#include "ui/text/glyphs.h"
#include "ui/text/studies.h"

#include <fmt/format.h>

namespace shardlab::text {
namespace {

using Row = std::vector<Cell>;

std::vector<Metric> metricsShown(const Sweep& sweep)
{
    std::vector<Metric> shown{Metric::P99};
    for (const Metric metric : {Metric::Errors, Metric::Utilization, Metric::Storage, Metric::Cost}) {
        const auto has = [metric](const SweepCell& cell) { return cell.figure(metric) > 0; };
        if (std::ranges::any_of(sweep.points,
                                [&](const auto& point) { return point && std::ranges::any_of(point->designs, has); }))
            shown.push_back(metric);
    }
    return shown;
}

Cell standingCell(const SweepPoint& point, std::size_t design)
{
    const std::vector<std::string>& missed = point.designs[design].missedGoals;
    if (!missed.empty())
        return {{missed.size() > 1 ? "misses " + counted(missed.size(), "goal") : "misses " + shortName(missed.front()),
                 Tone::Bad}};
    return point.best == design && point.designs.size() > 1 ? Cell{{"best", Tone::Good}} : Cell{};
}

std::vector<std::string> valuesAt(const Sweep& sweep, std::size_t point)
{
    std::vector<std::string> values(sweep.axes.size());
    for (std::size_t axis = 0; axis < values.size(); ++axis)
        values[axis] = sweep.axes[axis].values[sweep.valueAt(point, axis)];
    return values;
}

Cell changeCell(const Deviation& lower, const Deviation& higher, std::optional<double> Deviation::* figure)
{
    const auto percent = [figure](const Deviation& deviation) {
        const long change = std::lround(100 * (deviation.*figure).value_or(0));
        return !(deviation.*figure) ? std::string{"–"} : change == 0 ? "0%" : fmt::format("{:+}%", change);
    };
    return {{percent(lower) + " / " + percent(higher)}};
}

Cell turnCell(const Deviation& deviation)
{
    if (!deviation.turn) {
        const bool whole = std::max(deviation.reached, 1 / deviation.reached) >= farthestFactor;
        return {{whole ? "stays" : fmt::format("stays to ×{:.2g}", deviation.reached), Tone::Faint}};
    }
    return {{fmt::format("×{:.3g}: {}", *deviation.turn,
                         deviation.successor.empty() ? "none" : shortName(deviation.successor))}};
}

Cell dealCell(const SimulatedDeal& deal)
{
    return {{formatShare(deal.utilization) + (deal.p99 ? ", " + formatMilliseconds(*deal.p99) : ""),
             deal.shortfall.empty() ? Tone::Plain : Tone::Bad}};
}

} // namespace

Grid sweepGrid(const Sweep& sweep)
{
    const std::vector<Metric> shown = metricsShown(sweep);
    Grid grid;
    for (const SweepAxis& axis : sweep.axes) {
        const std::size_t last = axis.path.rfind('.') + 1;
        grid.columns.push_back(
            {{shortName(axis.path.substr(0, last)), shortName(axis.path.substr(last))}, Align::Left});
    }
    grid.columns.push_back(nameColumn("design"));
    for (const Metric metric : shown)
        grid.columns.push_back({wrapped(infoOf(metric).label, 7)});
    grid.columns.push_back(nameColumn());

    for (std::size_t index = 0; index < sweep.points.size(); ++index) {
        const auto& point = sweep.points[index];
        for (std::size_t design = 0; point && design < point->designs.size(); ++design) {
            Row& row = grid.rows.emplace_back();
            for (const std::string& value : valuesAt(sweep, index))
                row.push_back({{shortName(value), design == 0 ? Tone::Plain : Tone::Faint}});
            row.push_back(nameCell(sweep.designs[design]));
            const SweepCell& cell = point->designs[design];
            for (const Metric metric : shown) {
                const auto figure = cell.figure(metric);
                row.push_back(figure ? Cell{{formatMetric(metric, *figure)}}
                                     : noFigure(cell.overloaded && metric == Metric::P99));
            }
            row.push_back(standingCell(*point, design));
        }
    }
    return grid;
}

std::string toText(const Sweep& sweep, PageStyle style)
{
    Page page(style);
    page.paragraph({sweep.title, Tone::Strong});
    const std::string some =
        sweep.doneCount() < sweep.points.size() ? formatCount(static_cast<double>(sweep.doneCount())) + " of " : "";
    page.paragraph({fmt::format("{}{}, simulated", some, counted(sweep.points.size(), "point")), Tone::Faint});
    if (const Grid grid = sweepGrid(sweep); !grid.rows.empty()) {
        page.blankLine();
        page.grid(grid);
    }
    bool headed = false;
    for (std::size_t index = 0; index < sweep.points.size(); ++index) {
        if (!sweep.points[index] || sweep.points[index]->problem.empty())
            continue;
        if (!std::exchange(headed, true))
            page.heading("Not simulated");
        page.paragraph(
            {fmt::format("{}: {}", fmt::join(valuesAt(sweep, index), " and "), sweep.points[index]->problem)}, 2);
    }
    return page.text();
}

std::string toCsv(const Sweep& sweep)
{
    std::vector<CsvRow> rows(1);
    for (const SweepAxis& axis : sweep.axes)
        rows[0].emplace_back(axis.path);
    rows[0].emplace_back("design");
    for (const MetricInfo& info : metrics)
        rows[0].emplace_back(std::string{info.key} + (info.unit == MetricUnit::Milliseconds ? "_ms" : ""));
    rows[0].insert(rows[0].end(), {"bytes_moved", "overloaded", "goals_met", "best", "problem"});

    const auto flag = [](bool holds) { return std::string{holds ? "true" : "false"}; };
    for (std::size_t index = 0; index < sweep.points.size(); ++index) {
        const auto& point = sweep.points[index];
        for (std::size_t design = 0; point && design < sweep.designs.size(); ++design) {
            CsvRow row;
            for (const std::string& value : valuesAt(sweep, index)) {
                const auto amount = Amount::parse(value);
                row.push_back(amount && amount->unit.empty() ? CsvCell{amount->number} : CsvCell{value});
            }
            row.emplace_back(sweep.designs[design]);
            if (point->problem.empty()) {
                const SweepCell& cell = point->designs[design];
                for (const MetricInfo& info : metrics)
                    row.emplace_back(cell.figure(info.metric).value_or(NAN));
                row.insert(row.end(), {std::round(cell.bytesMoved.count), flag(cell.overloaded),
                                       flag(cell.missedGoals.empty()), flag(point->best == design)});
            }
            row.resize(rows[0].size() - 1);
            row.emplace_back(point->problem);
            rows.push_back(std::move(row));
        }
    }
    return toCsv(rows);
}

Grid sensitivityGrid(const Sensitivity& sensitivity)
{
    const std::string range = fmt::format("×{:.2g} / ×{}", 1 / effectFactor, effectFactor);
    Grid grid{{nameColumn("assumption"),
               {{"now"}},
               {{"busiest node", range}},
               {{"p99", range}},
               {{"winner", "if lower"}, Align::Left},
               {{"winner", "if higher"}, Align::Left}}};
    for (const AssumptionEffect& effect : sensitivity.effects) {
        grid.rows.push_back({{{effect.label}},
                             {{effect.value}},
                             changeCell(effect.lower, effect.higher, &Deviation::utilization),
                             changeCell(effect.lower, effect.higher, &Deviation::p99),
                             turnCell(effect.lower),
                             turnCell(effect.higher)});
    }
    return grid;
}

std::string toText(const Sensitivity& sensitivity, PageStyle style)
{
    Page page(style);
    page.paragraph({sensitivity.title, Tone::Strong});
    page.blankLine();
    page.paragraph({sensitivity.summary, Tone::Strong});
    if (!sensitivity.effects.empty()) {
        page.heading("Assumptions",
                     fmt::format("effects on {} are estimated, and winners simulated", shortName(sensitivity.subject)));
        page.grid(sensitivityGrid(sensitivity));
    }
    if (!sensitivity.measured.empty()) {
        page.blankLine();
        page.paragraph(
            {fmt::format("Left alone as measured: {}.", fmt::join(sensitivity.measured, ", ")), Tone::Faint});
    }
    return page.text();
}

Grid luckGrid(const Luck& luck)
{
    Grid grid{{nameColumn("design"),
               {{"busiest node in", "9 deals of 10"}},
               {{"deals that", "will do"}},
               {{"this deal:", "node, p99"}},
               {{"median deal:", "node, p99"}},
               {{"unlucky deal:", "node, p99"}}}};
    for (const DesignLuck& design : luck.designs) {
        grid.rows.push_back({nameCell(design.name),
                             {{formatShare(design.quantile(0.05)) + " to " + formatShare(design.quantile(0.95))}},
                             {{formatShare(design.holding)}},
                             dealCell(design.own),
                             dealCell(design.typical),
                             dealCell(design.unlucky)});
    }
    return grid;
}

std::string toText(const Luck& luck, PageStyle style)
{
    Page page(style);
    page.paragraph({luck.title, Tone::Strong});
    page.paragraph({fmt::format("{} of the invented key values, estimated; the three named ones simulated",
                                counted(luck.designs.front().utilizations.size(), "deal")),
                    Tone::Faint});
    page.blankLine();
    page.grid(luckGrid(luck));
    page.blankLine();
    std::size_t width = 0;
    for (const DesignLuck& design : luck.designs)
        width = std::max(width, widthOf(nameCell(design.name)));
    for (const DesignLuck& design : luck.designs)
        page.item(nameCell(design.name), width, {design.summary});
    return page.text();
}

} // namespace shardlab::text
