#include "ui/text/scorecard.h"

#include "models/scenario/metric.h"
#include "ui/text/cells.h"
#include "ui/text/sections.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

namespace shardlab::text {
namespace {

bool isLatency(Metric metric)
{
    return infoOf(metric).unit == MetricUnit::Milliseconds;
}

bool anyAboveZero(Designs designs, Metric metric)
{
    return std::ranges::any_of(designs,
                               [=](const DesignResult& design) { return design[metric] && design[metric]->value > 0; });
}

/// Figures with a goal, the usual four, and storage and cost where the scenario gives them.
bool earnsAColumn(Designs designs, Metric metric)
{
    if (overallGoal(designs.front(), metric))
        return true;
    if (metric == Metric::Storage || metric == Metric::Cost)
        return anyAboveZero(designs, metric);
    return !isLatency(metric) || metric == Metric::P50 || metric == Metric::P99;
}

/// "5.29 ±0.12 ms": the wider side of the interval, in the figure's own unit and digits, unless it rounds to nothing.
Cell estimateCell(Metric metric, const Estimate& estimate, Tone tone)
{
    const std::string text = formatMetric(metric, estimate.value);
    double shown = 0;
    const char* end = std::from_chars(text.data(), text.data() + text.size(), shown).ptr;
    const std::string number(text.data(), end);
    const std::size_t point = number.find('.');
    const double side = std::max(estimate.high - estimate.value, estimate.value - estimate.low);
    // A percentile on the edge between two humps can be either, which no ± describes.
    if (side > estimate.value || (side > estimate.value / 2 && side > 0.75 * (estimate.high - estimate.low)))
        return {{formatMetric(metric, estimate.low) + " to " + formatMetric(metric, estimate.high), tone}};
    const std::string margin = fmt::format("{:.{}f}", shown > 0 ? side * shown / estimate.value : 0,
                                           point == std::string::npos ? 0 : number.size() - point - 1);
    if (margin.find_first_not_of("0.") == std::string::npos)
        return {{text, tone}};
    return {{number, tone}, {" ±" + margin, Tone::Faint}, {end, tone}};
}

Span mark(bool met)
{
    return met ? Span{"✓", Tone::Good} : Span{"✗", Tone::Bad};
}

/// The label on two lines and the goal below it, clear of the marks.
Column figureColumn(Metric metric, const GoalResult* goal)
{
    const std::string label{infoOf(metric).label};
    const std::size_t space = label.find(' ');
    Column column{{"", label}};
    if (space != std::string::npos)
        column.heading = {label.substr(0, space), label.substr(space + 1)};
    if (goal) {
        column.heading.push_back("≤ " + formatMetric(metric, goal->goal.limit));
        for (std::string& line : column.heading)
            line += "  ";
    }
    return column;
}

/// The scorecard says enough about a miss if it shows a figure past the limit.
bool needsWords(const DesignResult& design, const GoalResult& result)
{
    const auto& shown = design[result.goal.metric];
    const bool plainToSee =
        (design.overloaded && isLatency(result.goal.metric)) || (shown && shown->value > result.goal.limit * 1.01);
    return !result.met && (result.goal.scope != Scope::Overall || !plainToSee);
}

std::vector<std::string> missesInWords(const DesignResult& design)
{
    std::vector<std::string> misses;
    for (const GoalResult& result : design.goals) {
        if (needsWords(design, result))
            misses.push_back(describeMiss(design, result));
    }
    for (const RuleResult& rule : design.rules) {
        if (rule.met)
            continue;
        std::string& miss = misses.emplace_back(rule.label);
        if (!rule.breaches.empty())
            miss += ": " + rule.breaches.front();
        if (rule.breaches.size() > 1)
            miss += fmt::format(" --details lists {} more.", rule.breaches.size() - 1);
    }
    return misses;
}

Grid scoreGrid(const Results& results, const std::vector<Metric>& shown)
{
    Grid grid{{nameColumn()}};
    for (const Metric metric : shown)
        grid.columns.push_back(figureColumn(metric, overallGoal(results.designs.front(), metric)));
    for (const DesignResult& design : results.designs) {
        const bool best = results.designs.size() > 1 && results.verdict.best == grid.rows.size();
        Cell name{{shortName(design.name), best ? Tone::Strong : Tone::Plain}};
        if (design.hasGoals())
            name.insert(name.begin(), {mark(design.goalsMet), {" "}});
        grid.rows.push_back({name});
        for (const Metric metric : shown)
            grid.rows.back().push_back(figureCell(design, metric));
    }
    return grid;
}

} // namespace

const GoalResult* overallGoal(const DesignResult& design, Metric metric)
{
    const auto found = std::ranges::find_if(design.goals, [=](const GoalResult& result) {
        return result.goal.metric == metric && result.goal.scope == Scope::Overall;
    });
    return found == design.goals.end() ? nullptr : &*found;
}

Cell figureCell(const DesignResult& design, Metric metric)
{
    const GoalResult* goal = overallGoal(design, metric);
    const bool overloaded = design.overloaded && isLatency(metric);
    const Tone tone = goal && !goal->met ? Tone::Bad : Tone::Plain;
    Cell cell = noFigure(overloaded);
    if (const auto& figure = design[metric]; figure && !overloaded)
        cell = design.intervalsHold ? estimateCell(metric, *figure, tone)
                                    : Cell{{formatMetric(metric, figure->value), tone}};
    if (goal)
        cell.insert(cell.end(), {{" "}, mark(goal->met)});
    return cell;
}

std::string describeMiss(const DesignResult& design, const GoalResult& result)
{
    const Metric metric = result.goal.metric;
    const std::string limit = formatMetric(metric, result.goal.limit);
    if (result.actual) {
        const std::string actual = formatMetric(metric, *result.actual);
        return actual == limit ? fmt::format("{} is just above {}", result.label, limit)
                               : fmt::format("{} is {}, above {}", result.label, actual, limit);
    }
    return fmt::format("{} is not within {}: {}", result.label, limit,
                       design.overloaded                    ? "overloaded"
                       : design.overall.requests.failed > 0 ? "too few requests succeed"
                                                            : "no requests to judge");
}

std::vector<Metric> metricsToShow(Designs designs)
{
    std::vector<Metric> shown;
    for (const MetricInfo& info : metrics) {
        if (earnsAColumn(designs, info.metric))
            shown.push_back(info.metric);
    }
    return shown;
}

void putScorecard(Page& page, const Results& results)
{
    const DesignResult& first = results.designs.front();
    std::vector<Metric> shown = metricsToShow(results.designs);
    std::string note = std::ranges::any_of(results.designs, &DesignResult::intervalsHold) ? "± is the 95% interval"
                                                                                          : "over the whole run";
    if (first.hasGoals())
        note += "; ✓ goal met, ✗ missed";
    // The table reads best in one piece, so the columns that say least make way.
    const auto makeWay = [&](Metric metric) {
        return !page.fits(scoreGrid(results, shown)) && !overallGoal(first, metric) && std::erase(shown, metric) > 0;
    };
    if (!anyAboveZero(results.designs, Metric::Errors) && makeWay(Metric::Errors))
        note += "; no request failed";
    makeWay(Metric::P50);
    page.heading("Results", note);
    page.grid(scoreGrid(results, shown));
}

void putMissedGoals(Page& page, Designs designs)
{
    bool headed = false;
    for (const DesignResult& design : designs) {
        Cell label = nameCell(design.name);
        for (const std::string& miss : missesInWords(design)) {
            if (!std::exchange(headed, true))
                page.heading("Goals missed", "beyond those shown above; a failed request counts as too slow");
            page.item(std::exchange(label, {}), nameWidth(designs), {miss}, "• ");
        }
    }
}

} // namespace shardlab::text
