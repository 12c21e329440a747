#include "ui/figures/capacity_figures.h"

#include "ui/controls/wording.h"
#include "ui/figures/scale.h"

#include <algorithm>

namespace shardlab::ui {
namespace {

/// An overloaded design would dwarf the rest.
constexpr double highestShareShown = 2;
constexpr double nearlyFull = 0.95;

/// The first colour for parts is a grey, which suits the resource that matters least often.
constexpr std::array<std::size_t, resourceCount> resourceInks{2, 1, 3, 0};

QString resourceName(Resource resource)
{
    const std::array names{Ui::tr("Compute"), Ui::tr("Storage"), Ui::tr("Memory"), Ui::tr("Bandwidth")};
    return names.at(indexOf(resource));
}

Label labelOf(const CapacityPlan& plan, std::size_t design)
{
    return {qt(plan.designs[design].name), {design}};
}

Limit goalLine(Unit unit, double value)
{
    return {value, Ui::tr("goal %1").arg(formatIn(unit, value))};
}

Line usageLine(Label label, std::span<const MonthPoint> months, Resource resource)
{
    Line line{std::move(label)};
    for (const MonthPoint& point : months)
        line.points.emplace_back(point.month, point.used.at(indexOf(resource)).value_or(qQNaN()));
    return line;
}

double highestOf(std::span<const Line> lines)
{
    double highest = 0;
    for (const Line& line : lines) {
        for (const QPointF point : line.points)
            highest = std::fmax(highest, point.y());
    }
    return highest;
}

/// What lies above an axis is drawn along its top, where it would look like a plateau.
void cutAtTop(LineChart& chart)
{
    for (Line& line : chart.lines) {
        bool wasAbove = false;
        for (QPointF& point : line.points) {
            const bool above = point.y() > chart.y.high;
            if (above && wasAbove)
                point.setY(qQNaN());
            wasAbove = above;
        }
    }
}

} // namespace

Figure loadCurveFigure(const CapacityPlan& plan, std::optional<std::size_t> selected)
{
    Figure figure{Ui::tr("Latency against load"), Ui::tr("dots are simulated"),
                  Notice{Ui::tr("Every design is overloaded at every load that was tried.")}};
    LineChart chart;
    double lowest = qInf();
    double highestRun = 0;
    double farthest = 0;
    for (std::size_t design = 0; design < plan.designs.size(); ++design) {
        Line estimated{labelOf(plan, design), {}, design == selected};
        Line simulated{.label = estimated.label, .emphasized = estimated.emphasized, .marked = true};
        double worst = 0;
        for (const LoadPoint& point : plan.designs[design].curve) {
            const double p99 = point.p99.value_or(qQNaN());
            if (point.basis == Basis::Estimated) {
                // A node that is all but full sheds requests, and the p99 of the rest would look like a recovery.
                const bool flatters = point.utilization > nearlyFull && p99 < worst;
                worst = std::fmax(worst, p99);
                estimated.points.emplace_back(point.factor, flatters ? qQNaN() : p99);
            } else {
                simulated.points.insert(simulated.points.end(), {{point.factor, p99}, {point.factor, qQNaN()}});
                highestRun = std::fmax(highestRun, p99);
            }
            lowest = std::fmin(lowest, p99);
            farthest = std::max(farthest, point.factor);
        }
        chart.lines.insert(chart.lines.end(), {std::move(estimated), std::move(simulated)});
    }
    if (std::isinf(lowest))
        return figure;
    for (const Goal& goal : plan.goals) {
        if (goal.metric == Metric::P99 && goal.scope == Scope::Overall)
            chart.limit = goalLine(Unit::Milliseconds, goal.limit);
    }
    const double goal = chart.limit ? chart.limit->value : lowest;
    chart.x = linearAxis(Unit::Factor, farthest);
    chart.x.title = Ui::tr("p99, estimated, by multiple of today's traffic");
    chart.y = logarithmicAxis(Unit::Milliseconds, std::max(0.8 * std::min(lowest, goal), 1e-3),
                              2 * std::max({highestRun, goal, lowest, 1e-3}));
    chart.markers = {{1, 1, Ui::tr("today")}};
    cutAtTop(chart);
    figure.chart = std::move(chart);
    return figure;
}

Figure resourcesFigure(const CapacityPlan& plan)
{
    BarChart chart{.unit = Unit::Share, .leastRange = 1};
    for (std::size_t design = 0; design < plan.designs.size(); ++design)
        chart.sets.push_back({labelOf(plan, design)});
    for (std::size_t index = 0; index < resourceCount; ++index) {
        const auto resource = idAt<Resource>(index);
        const auto usedBy = [&](const DesignCapacity& design) {
            const auto limit = std::ranges::find(design.limits, resource, &ResourceLimit::resource);
            return limit == design.limits.end() ? qQNaN() : limit->used;
        };
        if (std::ranges::all_of(plan.designs, [&](const DesignCapacity& design) { return std::isnan(usedBy(design)); }))
            continue;
        chart.categories.push_back(resourceName(resource));
        for (std::size_t design = 0; design < plan.designs.size(); ++design)
            chart.sets[design].values.push_back(usedBy(plan.designs[design]));
    }
    return {Ui::tr("What gives out first"), Ui::tr("worst node, estimated"), std::move(chart)};
}

std::optional<Figure> capacityOverTimeFigure(const CapacityPlan& plan, std::size_t design)
{
    const DesignCapacity& capacity = plan.designs.at(design);
    if (!capacity.growth)
        return std::nullopt;
    const GrowthPlan& growth = *capacity.growth;
    const ResourceLimit& first = capacity.limits.front();
    const std::vector<MonthPoint>& months = growth.expansions.empty() ? growth.unchanged : growth.expanded;
    LineChart chart{{Unit::Months, 0, growth.horizon}};
    for (const ResourceLimit& limit : capacity.limits) {
        chart.lines.push_back(
            usageLine({resourceName(limit.resource), {resourceInks.at(indexOf(limit.resource)), Ink::Kind::Part}},
                      months, limit.resource));
        chart.lines.back().emphasized = &limit == &first;
    }
    chart.y = linearAxis(Unit::Share, std::clamp(highestOf(chart.lines), 1.0, highestShareShown));
    if (!growth.expansions.empty()) {
        chart.lines.push_back(
            usageLine({Ui::tr("%1, unexpanded").arg(resourceName(first.resource)), {0, Ink::Kind::Muted}},
                      growth.unchanged, first.resource));
        chart.lines.back().dashed = true;
    }
    if (first.ceiling < 1)
        chart.limit = {first.ceiling, Ui::tr("goal for %1").arg(resourceName(first.resource).toLower())};
    for (const Expansion& expansion : growth.expansions)
        chart.markers.push_back({expansion.start, expansion.due, Ui::tr("%1 nodes").arg(expansion.to)});
    if (growth.deadEnd)
        chart.markers.push_back({*growth.deadEnd, growth.horizon, Ui::tr("no number of nodes holds")});
    cutAtTop(chart);
    return Figure{Ui::tr("Capacity over time: %1").arg(qt(capacity.name)), Ui::tr("estimated"), std::move(chart)};
}

std::optional<Figure> costOverTimeFigure(const CapacityPlan& plan, std::optional<std::size_t> selected)
{
    if (!plan.designs.front().growth)
        return std::nullopt;
    const bool priced = std::ranges::any_of(plan.designs, [](const DesignCapacity& design) { return design.cost > 0; });
    LineChart chart{{Unit::Months, 0, plan.designs.front().growth->horizon}};
    for (std::size_t design = 0; design < plan.designs.size(); ++design) {
        Line& line = chart.lines.emplace_back(Line{labelOf(plan, design), {}, design == selected});
        for (const MonthPoint& point : plan.designs[design].growth->expanded)
            line.points.emplace_back(point.month, priced ? point.cost : static_cast<double>(point.nodes));
    }
    chart.y = linearAxis(priced ? Unit::Money : Unit::Count, highestOf(chart.lines) * 1.05);
    return Figure{priced ? Ui::tr("Cost a month") : Ui::tr("Nodes"), Ui::tr("with the expansions"), std::move(chart)};
}

std::optional<Figure> sheetFigure(const CapacityPlan& plan, const text::Sheet& sheet)
{
    if (sheet.empty())
        return std::nullopt;
    SheetChart chart{.sheet = sheet};
    for (std::size_t design = 0; design < plan.designs.size(); ++design)
        chart.designs.push_back(labelOf(plan, design));
    return Figure{qt(sheet.title), qt(sheet.note), std::move(chart)};
}

} // namespace shardlab::ui
