#include "models/core/format.h"
#include "models/scenario/metric.h"
#include "sim/metrics/noise.h"
#include "ui/report/phrases.h"
#include "ui/text/capacity_text.h"
#include "ui/text/cautions.h"
#include "ui/text/scorecard.h"

#include <fmt/format.h>

namespace shardlab::ui::report {
namespace {

constexpr std::size_t mostRisks = 4;

Tone toneOf(Severity severity)
{
    return severity == Severity::Critical ? Tone::Bad : severity == Severity::Warning ? Tone::Yellow : Tone::Faint;
}

/// Figures that are not goals make way for the plan's, so that the table fits the page.
std::vector<Metric> summaryMetrics(const Results& results)
{
    std::vector<Metric> shown = text::metricsToShow(results.designs);
    std::erase_if(shown, [&](Metric metric) {
        const bool failures = std::ranges::any_of(
            results.designs, [](const DesignResult& design) { return design.overall.requests.failed > 0; });
        return text::overallGoal(results.designs.front(), metric) == nullptr &&
               (metric == Metric::P50 || metric == Metric::Storage || (metric == Metric::Errors && !failures));
    });
    return shown;
}

Table goalsTable(const Study& study)
{
    const Results& results = study.results;
    const std::vector<Metric> shown = summaryMetrics(results);
    Table table{{{"design"}}};
    for (const Metric metric : shown) {
        const GoalResult* goal = text::overallGoal(results.designs.front(), metric);
        table.headings.push_back({.text = std::string{infoOf(metric).label},
                                  .below = goal ? "≤ " + formatMetric(metric, goal->goal.limit) : ""});
    }
    if (study.plan)
        table.headings.push_back({"headroom"});
    if (study.plan && study.scenario.growth)
        table.headings.push_back({"runway"});
    for (std::size_t index = 0; index < results.designs.size(); ++index) {
        const DesignResult& design = results.designs[index];
        std::vector<Cell>& row = table.rows.emplace_back();
        row.push_back({design.name, results.verdict.best == index ? Tone::Strong : Tone::Plain, design.summary, index});
        for (const Metric metric : shown)
            row.push_back(cellOf(text::figureCell(design, metric)));
        if (!study.plan)
            continue;
        const std::vector<text::Sheet::Row> headline = text::capacityHeadline(study.plan->designs.at(index));
        for (const char* label : {"headroom", "runway"}) {
            const auto figure = std::ranges::find(headline, label, &text::Sheet::Row::label);
            if (figure != headline.end())
                row.push_back(cellOf(figure->cells));
        }
        row.resize(table.headings.size(), {"–", Tone::Faint});
    }
    return table;
}

/// With many goals, cost and the plan go in a table of their own, which has room to describe the designs.
std::vector<Table> fitted(Table table, const Results& results)
{
    constexpr std::size_t mostColumns = 7;
    const std::ptrdiff_t first =
        1 + std::ranges::count_if(summaryMetrics(results), [](Metric metric) { return metric != Metric::Cost; });
    if (table.headings.size() <= mostColumns || first == std::ssize(table.headings))
        return {std::move(table)};
    const auto cutOff = [first](std::vector<Cell>& row) {
        std::vector<Cell> rest{row.front()};
        rest.insert(rest.end(), row.begin() + first, row.end());
        row.resize(first);
        row.front().below.clear();
        return rest;
    };
    Table second{cutOff(table.headings), {}, 2};
    second.headings.insert(second.headings.begin() + 1, Cell{});
    for (std::vector<Cell>& row : table.rows) {
        std::vector<Cell>& rest = second.rows.emplace_back(cutOff(row));
        rest.insert(rest.begin() + 1, Cell{std::exchange(rest.front().below, {}), Tone::Faint});
    }
    return {std::move(table), std::move(second)};
}

std::string legendOf(const Study& study)
{
    std::vector<std::string> parts;
    const auto& designs = study.results.designs;
    if (!designs.front().goals.empty())
        parts.emplace_back("✓ goal met, ✗ missed.");
    if (std::ranges::any_of(designs, &DesignResult::intervalsHold))
        parts.emplace_back("± is the 95% interval.");
    if (study.plan)
        parts.emplace_back("Headroom is the multiple of today's traffic up to which a design meets the goals.");
    if (study.plan && study.scenario.growth)
        parts.emplace_back("Runway is the time until growth breaks one.");
    const auto failsTooMany = [](const DesignResult& design) {
        return !design.overloaded &&
               std::ranges::any_of(design.goals, [](const GoalResult& goal) { return !goal.met && !goal.actual; });
    };
    if (std::ranges::any_of(designs, failsTooMany))
        parts.emplace_back("Latencies are of the requests that succeed, but a goal counts a failed one as too slow.");
    // The table has no column for these.
    for (const DesignResult& design : designs) {
        std::vector<std::string> missed = design.missedGoals();
        std::erase_if(missed, [&](const std::string& label) {
            const auto goal = std::ranges::find(design.goals, label, &GoalResult::label);
            return goal != design.goals.end() && goal->goal.scope == Scope::Overall;
        });
        if (!missed.empty())
            parts.push_back(fmt::format("{} misses {}.", design.name,
                                        missed.size() > 2 ? counted(missed.size(), "further goal")
                                                          : "the goal for " + listed(missed)));
    }
    return fmt::format("{}", fmt::join(parts, " "));
}

/// Those of the recommended design, or else the worst of each.
Bullets risksOf(const Study& study)
{
    const Results& results = study.results;
    Bullets risks;
    for (std::size_t index = 0; index < results.designs.size(); ++index) {
        const DesignResult& design = results.designs[index];
        const bool alone = results.verdict.best == index || results.designs.size() == 1;
        const std::size_t count = alone ? mostRisks - 1 : results.verdict.best ? 0 : 1;
        for (const Finding& finding : std::span{design.findings}.first(std::min(count, design.findings.size()))) {
            if (risks.items.size() < mostRisks)
                risks.items.push_back({fmt::format("{}{}.", finding.title, alone ? "" : " (" + design.name + ")"),
                                       finding.evidence, toneOf(finding.severity)});
        }
    }
    if (study.plan && results.verdict.best) {
        const DesignCapacity& best = study.plan->designs.at(*results.verdict.best);
        if (const Sizing& safe = best.withNodeDown; safe.nodes && safe.cost > best.cost) {
            risks.items.push_back({"A node that fails breaks the goals.",
                                   fmt::format("To meet them with one down takes {}, for {} a month.",
                                               counted(*safe.nodes, "node"), formatMoney(safe.cost)),
                                   Tone::Yellow});
        }
    }
    if (results.verdict.best) {
        if (const auto cautions = text::cautionsOf(results.designs[*results.verdict.best]); !cautions.empty())
            risks.items.push_back({"The figures are not settled.", cautions.front(), Tone::Yellow});
    }
    if (!hasMeasurements(study))
        risks.items.push_back({"No input is marked as measured.",
                               "Every figure rests on assumed data, traffic and service times.", Tone::Yellow});
    if (!results.notModelled.empty()) {
        std::vector<std::string> first = results.notModelled;
        if (first.size() > 5) {
            first.resize(4);
            first.push_back(fmt::format("{} more", results.notModelled.size() - 4));
        }
        risks.items.push_back({"Not modelled:", capitalized(fmt::format("{}.", fmt::join(first, "; "))), Tone::Faint});
    }
    return risks;
}

std::vector<std::string> faultsOf(const DesignResult& design)
{
    std::vector<std::string> faults;
    if (design.overloaded) {
        const auto busiest = std::ranges::max_element(design.nodes, {}, &NodeResult::offeredLoad);
        faults.push_back(busiest->offeredLoad > 1
                             ? fmt::format("it is overloaded, with node {} offered {} of what it can do",
                                           busiest - design.nodes.begin(), formatShare(busiest->offeredLoad))
                             : "it is overloaded for part of the run");
    }
    if (const auto& storage = design[Metric::Storage]; storage && storage->value > 1)
        faults.emplace_back("its data does not fit");
    for (const GoalResult& goal : design.goals) {
        if (!goal.met && (goal.actual || !design.overloaded))
            faults.push_back(text::describeMiss(design, goal));
    }
    for (const RuleResult& rule : design.rules) {
        if (!rule.met)
            faults.push_back("it breaks the " + rule.label);
    }
    return faults;
}

std::string againstBest(const DesignResult& design, const DesignResult& best)
{
    std::vector<std::string> points;
    for (const Metric metric : {Metric::Cost, Metric::Errors, Metric::P99}) {
        const Estimate own = design[metric].value_or(Estimate{});
        const Estimate theirs = best[metric].value_or(Estimate{});
        if (own.value > theirs.value && !withinNoise(own, theirs))
            points.push_back(fmt::format("{} is {} against {}", infoOf(metric).label, formatMetric(metric, own.value),
                                         formatMetric(metric, theirs.value)));
    }
    if (design.rebalance.shareMoved > 1.25 * best.rebalance.shareMoved)
        points.push_back(fmt::format("it moves {} of the data against {}", formatShare(design.rebalance.shareMoved),
                                     formatShare(best.rebalance.shareMoved)));
    const char* standing = design.hasGoals() ? "It meets the goals too" : "It keeps up too";
    return points.empty() ? fmt::format("{}, and is too close to {} to call.", standing, best.name)
                          : fmt::format("{}, but beside {}, {}.", standing, best.name, listed(points));
}

} // namespace

Blocks summaryOf(const Study& study)
{
    const Results& results = study.results;
    const std::optional<std::size_t> best = results.verdict.best;
    const Tone tone = best ? Tone::Good : results.verdict.askFor.empty() ? Tone::Bad : Tone::Yellow;
    Blocks blocks{Paragraph{results.verdict.text, Paragraph::Style::Callout, tone}};
    if (study.plan && best)
        blocks.emplace_back(Paragraph{fmt::format("{}: {}", results.designs[*best].name,
                                                  text::summarizeCapacity(study.plan->designs.at(*best)))});
    if (study.plan && study.plan->unsharded)
        blocks.emplace_back(Paragraph{study.plan->unsharded->text});
    blocks.emplace_back(
        subheading(results.designs.front().hasGoals() ? "The designs against the goals" : "The designs"));
    for (Table& table : fitted(goalsTable(study), results))
        blocks.emplace_back(std::move(table));
    if (std::string legend = legendOf(study); !legend.empty())
        blocks.emplace_back(note(std::move(legend)));
    if (Bullets risks = risksOf(study); !risks.items.empty()) {
        blocks.emplace_back(subheading(
            best && results.designs.size() > 1 ? "Main risks of " + results.designs[*best].name : "Main risks"));
        blocks.emplace_back(std::move(risks));
    }
    if (!study.scenario.report.notes.empty()) {
        blocks.emplace_back(subheading("Notes"));
        blocks.emplace_back(Paragraph{study.scenario.report.notes});
    }
    return blocks;
}

Blocks findingsOf(const Study& study)
{
    Blocks blocks;
    for (const DesignResult& design : study.results.designs) {
        Bullets bullets;
        for (const Finding& finding : design.findings) {
            const std::string remedy =
                finding.remedies.empty() ? "" : fmt::format(" Remedy: {}.", finding.remedies.front().label);
            bullets.items.push_back({finding.title + ".", finding.evidence + remedy, toneOf(finding.severity)});
        }
        if (!bullets.items.empty())
            blocks.insert(blocks.end(), {subheading(design.name), std::move(bullets)});
    }
    const auto sound = namesWhere(study.results, [](const DesignResult& design) { return design.findings.empty(); });
    if (!blocks.empty())
        blocks.insert(blocks.begin(),
                      Paragraph{"Worst first, for each design." +
                                (sound.empty() ? "" : " Nothing was found against " + listed(sound) + ".")});
    return blocks;
}

Blocks alternativesOf(const Study& study)
{
    const Results& results = study.results;
    const std::optional<std::size_t> best = results.verdict.best;
    Bullets bullets;
    for (std::size_t index = 0; index < results.designs.size() && results.designs.size() > 1; ++index) {
        const DesignResult& design = results.designs[index];
        const std::vector<std::string> faults = faultsOf(design);
        if (!faults.empty()) {
            const bool explained = !design.findings.empty() && design.findings.front().severity == Severity::Critical;
            bullets.items.push_back(
                {design.name + ":",
                 fmt::format("{}.{}", fmt::join(faults, "; "), explained ? " " + design.findings.front().evidence : ""),
                 Tone::Bad});
        } else if (best && best != index) {
            bullets.items.push_back({design.name + ".", againstBest(design, results.designs[*best]), Tone::Faint});
        }
    }
    return bullets.items.empty() ? Blocks{} : Blocks{std::move(bullets)};
}

} // namespace shardlab::ui::report
