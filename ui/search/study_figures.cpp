#include "ui/search/study_figures.h"

#include "models/core/format.h"
#include "models/scenario/metric.h"
#include "models/scenario/units.h"
#include "sim/search/calibration.h"
#include "sim/search/luck.h"
#include "sim/search/search.h"
#include "sim/search/sensitivity.h"
#include "sim/search/sweep.h"
#include "ui/controls/wording.h"
#include "ui/figures/scale.h"

#include <numeric>

namespace shardlab::ui {
namespace {

constexpr std::size_t mostPoints = 400;
constexpr std::size_t mostBars = 6;

Unit unitOf(Metric metric)
{
    constexpr std::array units{Unit::Milliseconds, Unit::Share, Unit::Money};
    return units.at(indexOf(infoOf(metric).unit));
}

/// The least and the largest of some numbers, NaN aside.
struct Extent {
    double low = HUGE_VAL;
    double high = 0;

    double see(double value)
    {
        low = std::fmin(low, value);
        high = std::fmax(high, value);
        return value;
    }

    /// Logarithmic if a linear one would flatten the small ones.
    [[nodiscard]] Axis axis(Unit unit) const
    {
        return low > 0 && high > 20 * low ? logarithmicAxis(unit, low, high) : linearAxis(unit, high);
    }
};

std::vector<std::size_t> someOf(std::size_t count)
{
    std::vector<std::size_t> all(count);
    std::iota(all.begin(), all.end(), 0);
    return evenlySpaced(all, mostPoints);
}

/// What a chart calls the unit of some values, and how many of its own make one.
std::pair<Unit, double> chartUnit(const AxisNumbers& values)
{
    const std::string one = '1' + values.unit;
    if (const auto time = parseQuantity(one, SettingType::TimeSpan))
        return {Unit::Milliseconds, *time / 1e6};
    if (const auto bytes = parseQuantity(one, SettingType::Bytes))
        return {Unit::Bytes, *bytes};
    if (values.unit == "%")
        return {Unit::Share, 0.01};
    const bool whole = std::ranges::all_of(values.numbers, [](double number) { return number == std::round(number); });
    return {values.unit == "x" ? Unit::Factor : whole ? Unit::Count : Unit::Number, 1};
}

double figureAt(const SweepPoint& point, std::size_t design, Metric metric)
{
    return point.designs.empty() ? qQNaN() : point.designs[design].figure(metric).value_or(qQNaN());
}

LineChart sweepLines(const Sweep& sweep, const AxisNumbers& values, Metric metric, const std::optional<Limit>& goal)
{
    const auto [unit, size] = chartUnit(values);
    Extent across;
    Extent up;
    LineChart chart{.limit = goal};
    for (std::size_t design = 0; design < sweep.designs.size(); ++design) {
        Line line{.label = {qt(sweep.designs[design]), {design}}, .marked = sweep.points.size() <= 40};
        for (const std::size_t point : someOf(sweep.points.size()))
            line.points.emplace_back(across.see(values.numbers[point] * size),
                                     up.see(figureAt(*sweep.points[point], design, metric)));
        std::ranges::stable_sort(line.points, {}, &QPointF::x);
        if (std::ranges::all_of(line.points, [](QPointF point) { return std::isnan(point.y()); }))
            line.label.text = Ui::tr("%1 (no figure)").arg(line.label.text);
        chart.lines.push_back(std::move(line));
    }
    if (goal)
        up.see(goal->value);
    const bool plain = unit == Unit::Count || unit == Unit::Number;
    chart.x = {unit, across.low, across.high, across.low > 0 && across.high > 20 * across.low,
               qt(sweep.axes[0].path + (plain && !values.unit.empty() ? " (" + values.unit + ')' : ""))};
    chart.y = up.axis(unitOf(metric));
    return chart;
}

GridCell gridCell(const SweepPoint& point, std::size_t design, Metric metric)
{
    if (point.designs.empty())
        return {.text = "–", .details = qt(point.problem)};
    const SweepCell& cell = point.designs[design];
    GridCell shown{.value = figureAt(point, design, metric), .flagged = cell.overloaded || !cell.missedGoals.empty()};
    if (std::isnan(shown.value) && cell.overloaded)
        shown.text = Ui::tr("overloaded");
    QStringList missed;
    std::ranges::transform(cell.missedGoals, std::back_inserter(missed), qt);
    shown.details = !missed.empty()        ? Ui::tr("Misses %1").arg(missed.join(", "))
                    : point.best == design ? Ui::tr("The best here")
                                           : QString();
    return shown;
}

/// With one axis, the designs are its rows; with two, each has a panel.
GridChart sweepGrid(const Sweep& sweep, Metric metric)
{
    const bool plane = sweep.axes.size() > 1;
    GridChart chart{.rowTitle = plane ? qt(sweep.axes.front().path) : QString(),
                    .columnTitle = qt(sweep.axes.back().path)};
    std::ranges::transform(plane ? sweep.axes.front().values : sweep.designs, std::back_inserter(chart.rows), qt);
    std::ranges::transform(sweep.axes.back().values, std::back_inserter(chart.columns), qt);
    Extent heat;
    for (std::size_t design = 0; design < sweep.designs.size(); ++design) {
        if (plane || design == 0)
            chart.panels.push_back({{plane ? qt(sweep.designs[design]) : QString(), {design}}});
        for (const auto& point : sweep.points)
            heat.see(chart.panels.back().cells.emplace_back(gridCell(*point, design, metric)).value);
    }
    chart.heat = heat.axis(unitOf(metric));
    return chart;
}

QString movedBy(const Candidate& candidate)
{
    return candidate.movedToGrow ? Ui::tr("moves %1").arg(qt(formatBytes(*candidate.movedToGrow)))
                                 : Ui::tr("cannot grow");
}

Line lineOf(const FitSeries& series, const Label& label, const std::function<double(const FitPoint&)>& value)
{
    Line line{label};
    for (const std::size_t index : someOf(series.points.size()))
        line.points.emplace_back(series.points[index].line, value(series.points[index]));
    line.marked = line.points.size() <= 60;
    return line;
}

Axis linesAxis(const FitSeries& series)
{
    const double first = series.points.front().line;
    return {Unit::Count, first, std::max<double>(series.points.back().line, first + 1), false,
            Ui::tr("line of the file")};
}

} // namespace

Figure frontFigure(const SearchResult& search)
{
    Figure figure{Ui::tr("Cost against p99"), Ui::tr("labels say what moves when a node is added")};
    if (search.front.empty()) {
        figure.chart = Notice{Ui::tr("No design that was tried meets the goals")};
        return figure;
    }
    const bool priced = search.candidates[search.front.back()].forecast.cost > 0;
    const Label best{Ui::tr("best"), {0, Ink::Kind::Good}};
    const Label front{Ui::tr("faster, or moves less"), {0, Ink::Kind::Design}};
    const Label other{Ui::tr("others that will do; hollow if estimated"), {0, Ink::Kind::Muted}};
    ScatterChart chart{.legend = {best, front, other}};
    Extent across;
    Extent up;
    const auto add = [&](std::size_t index, Label label) {
        const Candidate& each = search.candidates[index];
        const QPointF at(across.see(priced ? each.forecast.cost : each.nodes), up.see(each.p99().value_or(0)));
        chart.points.push_back({std::move(label), at,
                                qt(search.familyLabels[each.family] + '\n' + each.size() + '\n') + movedBy(each),
                                index == search.best.front(), !each.run});
        return at;
    };
    for (const std::size_t index : search.front) {
        const QPointF at =
            add(index, {movedBy(search.candidates[index]), (index == search.best.front() ? best : front).ink});
        if (chart.front.empty() || at.y() < chart.front.back().y())
            chart.front.push_back(at);
    }
    std::vector<std::size_t> others;
    for (std::size_t index = 0; index < search.candidates.size(); ++index) {
        if (search.candidates[index].shortfall == Shortfall::None && search.candidates[index].movedToGrow &&
            std::ranges::count(search.front, index) == 0)
            others.push_back(index);
    }
    for (const std::size_t index : evenlySpaced(others, mostPoints))
        add(index, {{}, other.ink});
    for (const Goal& goal : search.goals) {
        if (goal.metric == Metric::P99 && goal.scope == Scope::Overall)
            chart.limit = Limit{up.see(goal.limit), Ui::tr("goal %1").arg(qt(formatMilliseconds(goal.limit)))};
    }
    chart.x = across.axis(priced ? Unit::Money : Unit::Count);
    chart.x.low = chart.x.logarithmic ? chart.x.low : 0.9 * across.low;
    chart.x.title = priced ? Ui::tr("a month") : Ui::tr("nodes");
    chart.y = up.axis(Unit::Milliseconds);
    figure.chart = std::move(chart);
    return figure;
}

Figure sweepFigure(const Sweep& sweep, Metric metric, const std::optional<Limit>& goal)
{
    const QString name = qt(infoOf(metric).label);
    Figure figure{infoOf(metric).quantile > 0 ? name : asHeading(infoOf(metric).label)};
    if (const AxisNumbers values = numbersOf(sweep.axes[0].values);
        sweep.axes.size() == 1 && values.numbers.size() > 1) {
        figure.note =
            metric < Metric::Errors ? Ui::tr("simulated; a line ends where it is overloaded") : Ui::tr("simulated");
        figure.chart = sweepLines(sweep, values, metric, goal);
    } else {
        figure.note = Ui::tr("simulated; marked where it misses a goal");
        figure.chart = sweepGrid(sweep, metric);
    }
    return figure;
}

Figure effectFigure(const Sensitivity& sensitivity)
{
    std::vector<AssumptionEffect> effects = sensitivity.effects;
    std::ranges::stable_sort(effects, std::greater{}, &AssumptionEffect::size);
    BarChart chart{
        Unit::Share, {}, {{{Ui::tr("busiest node"), {0, Ink::Kind::Part}}}, {{"p99", {1, Ink::Kind::Part}}}}};
    const auto larger = [](std::optional<double> one, std::optional<double> other) {
        return std::fmax(std::abs(one.value_or(qQNaN())), std::abs(other.value_or(qQNaN())));
    };
    for (const AssumptionEffect& effect : std::span{effects}.first(std::min(effects.size(), mostBars))) {
        chart.categories.push_back(qt(effect.label));
        chart.sets[0].values.push_back(larger(effect.lower.utilization, effect.higher.utilization));
        chart.sets[1].values.push_back(larger(effect.lower.p99, effect.higher.p99));
    }
    Figure figure{Ui::tr("What matters most"), Ui::tr("if %1 off, estimated").arg(qt(formatShare(effectFactor - 1))),
                  chart};
    if (effects.empty())
        figure.chart = Notice{Ui::tr("Every number is marked as measured")};
    return figure;
}

Figure marginFigure(const Sensitivity& sensitivity)
{
    BarChart chart{
        Unit::Share, {}, {{{Ui::tr("higher by"), {2, Ink::Kind::Part}}}, {{Ui::tr("lower by"), {3, Ink::Kind::Part}}}}};
    for (const AssumptionEffect& effect : sensitivity.effects) {
        if (std::isinf(effect.margin()) || chart.categories.size() == mostBars)
            break;
        chart.categories.push_back(qt(effect.label));
        chart.sets[0].values.push_back(effect.higher.turn.value_or(qQNaN()) - 1);
        chart.sets[1].values.push_back(1 - effect.lower.turn.value_or(qQNaN()));
    }
    std::erase_if(chart.sets, [](const Bars& set) {
        return std::ranges::all_of(set.values, [](double value) { return std::isnan(value); });
    });
    Figure figure{Ui::tr("Until the winner changes"), Ui::tr("simulated"), chart};
    if (chart.categories.empty())
        figure.chart = Notice{Ui::tr("No one assumption changes it")};
    return figure;
}

Figure luckFigure(const Luck& luck)
{
    LineChart chart{.x = {Unit::Share, 0, 1, false, Ui::tr("of the deals do at least this well")}};
    Extent up;
    for (const DesignLuck& design : luck.designs) {
        Line line{{qt(design.name), {chart.lines.size()}}};
        const std::size_t deals = design.utilizations.size();
        for (const std::size_t deal : someOf(deals))
            line.points.emplace_back(static_cast<double>(deal) / static_cast<double>(deals - 1),
                                     design.utilizations[deal]);
        // One that is hopeless in every deal would flatten the others.
        up.see(std::min(design.utilizations.back(), design.utilizations.front() > 1 ? 1.0 : 1.5));
        chart.lines.push_back(std::move(line));
    }
    if (luck.utilizationGoal)
        chart.limit =
            Limit{up.see(*luck.utilizationGoal), Ui::tr("goal %1").arg(qt(formatShare(*luck.utilizationGoal)))};
    chart.y = linearAxis(Unit::Share, up.high);
    for (Line& line : chart.lines) {
        if (line.points.front().y() > chart.y.high)
            line.label.text = Ui::tr("%1 (off the chart)").arg(line.label.text);
        for (QPointF& point : line.points)
            point.setY(point.y() > chart.y.high ? qQNaN() : point.y());
    }
    return {Ui::tr("Busiest node, over deals of the key values"), Ui::tr("estimated"), chart};
}

Figure fitFigure(const FitSeries& series)
{
    Extent up;
    LineChart chart{linesAxis(series)};
    chart.lines = {lineOf(series, {Ui::tr("measured"), {0, Ink::Kind::Muted}},
                          [&](const FitPoint& point) { return up.see(point.measured); }),
                   lineOf(series, {Ui::tr("fitted"), {0, Ink::Kind::Design}},
                          [&](const FitPoint& point) { return up.see(point.fitted); })};
    chart.lines.back().marked = series.points.size() == 1;
    chart.y = linearAxis(unitOf(series.metric), up.high);
    return {Ui::tr("Fit"), qt(series.name), chart};
}

Figure residualFigure(const FitSeries& series)
{
    double mean = 0;
    for (const FitPoint& point : series.points)
        mean += point.measured / static_cast<double>(series.points.size());
    Extent size;
    LineChart chart{linesAxis(series)};
    chart.lines = {lineOf(series, {Ui::tr("measured less fitted, over the mean"), {1, Ink::Kind::Part}},
                          [&](const FitPoint& point) {
                              const double residual = mean > 0 ? (point.measured - point.fitted) / mean : 0;
                              size.see(std::abs(residual));
                              return residual;
                          })};
    chart.y = linearAxis(Unit::Share, std::max(size.high, 0.01));
    chart.y.low = -chart.y.high;
    return {Ui::tr("Residuals"), Ui::tr("typically %1").arg(qt(formatShare(series.error))), chart};
}

} // namespace shardlab::ui
