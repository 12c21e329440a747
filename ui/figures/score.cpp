#include "ui/figures/score.h"

#include "models/core/format.h"
#include "models/scenario/metric.h"
#include "ui/controls/wording.h"
#include "ui/text/cells.h"

#include <algorithm>

namespace shardlab::ui {
namespace {

bool isLatency(Metric metric)
{
    return infoOf(metric).unit == MetricUnit::Milliseconds;
}

bool overflows(const DesignResult& design)
{
    return design[Metric::Storage].value_or(Estimate{}).value > 1;
}

QString statusOf(const DesignResult& design)
{
    const auto missed = design.missedGoals().size();
    if (missed == 0 && design.overloaded)
        return Ui::tr("Overloaded");
    if (missed == 0 && overflows(design))
        return Ui::tr("Too much data");
    if (missed == 0)
        return design.hasGoals() ? Ui::tr("Meets goals") : QString();
    if (missed > 1)
        return Ui::tr("Misses %1 goals").arg(missed);
    if (!std::ranges::all_of(design.rules, &RuleResult::met))
        return Ui::tr("Breaks a rule");
    const Goal& goal = std::ranges::find(design.goals, false, &GoalResult::met)->goal;
    if (goal.metric == Metric::Errors)
        return Ui::tr("Too many errors");
    const MetricInfo& info = infoOf(goal.metric);
    return goal.scope == Scope::Overall ? Ui::tr("Misses %1").arg(qt(isLatency(goal.metric) ? info.label : info.key))
                                        : Ui::tr("Misses a goal");
}

bool misses(const DesignResult& design, Metric metric)
{
    return std::ranges::any_of(design.goals, [metric](const GoalResult& result) {
        return !result.met && result.goal.metric == metric && result.goal.scope == Scope::Overall;
    });
}

} // namespace

Score scoreOf(const DesignResult& design, std::span<const DesignResult> rivals)
{
    Score score{statusOf(design),
                design.goalsMet && !design.overloaded && !overflows(design),
                {},
                qt(design.name + ": " + design.summary)};
    for (const Metric metric : {Metric::P99, Metric::Utilization, Metric::Cost}) {
        const std::optional<Estimate>& estimate = design[metric];
        const auto format = [metric](double value) { return qt(formatMetric(metric, value)); };
        Score::Entry entry{"–", qt(infoOf(metric).label), misses(design, metric)};
        if (metric == Metric::Cost)
            entry.label = Ui::tr("a month");
        if (design.overloaded && isLatency(metric)) {
            entry = {Ui::tr("overloaded"), entry.label, true};
        } else if (estimate && (metric != Metric::Cost || estimate->value > 0)) {
            entry.value = format(estimate->value);
            if (design.intervalsHold && format(estimate->low) != format(estimate->high)) {
                score.details += '\n' + Ui::tr("%1: %2 to %3, with 95% confidence")
                                            .arg(entry.label, format(estimate->low), format(estimate->high));
            }
        }
        score.entries.push_back(entry);
    }
    if (std::ranges::any_of(rivals, [](const DesignResult& rival) { return rival.rebalance.moveCount > 0; })) {
        const RebalanceResult& rebalance = design.rebalance;
        score.entries.insert(score.entries.end() - 1,
                             {qt(formatShare(rebalance.shareMoved)), Ui::tr("moved"), rebalance.end >= never});
    } else if (std::ranges::any_of(rivals, [](const DesignResult& rival) { return !rival.outages.empty(); })) {
        score.entries.insert(score.entries.end() - 1, {qt(formatShare(text::failedShare(design.overall.requests))),
                                                       Ui::tr("errors"), misses(design, Metric::Errors)});
    }
    const auto addGoal = [&](bool met, const QString& words) {
        score.details += '\n' + (met ? Ui::tr("Met – %1") : Ui::tr("Missed – %1")).arg(words);
    };
    for (const GoalResult& goal : design.goals)
        addGoal(goal.met, describeGoal(goal, design.overloaded));
    for (const RuleResult& rule : design.rules)
        addGoal(rule.met, qt(rule.label));
    return score;
}

QString describeGoal(const GoalResult& goal, bool overloaded)
{
    const Metric metric = goal.goal.metric;
    QString actual = goal.met ? Ui::tr("no requests") : Ui::tr("too many failures");
    if (overloaded && isLatency(metric))
        actual = Ui::tr("overloaded");
    else if (goal.actual)
        actual = qt(formatMetric(metric, *goal.actual));
    return Ui::tr("%1: %2, goal %3").arg(qt(goal.label), actual, qt(formatMetric(metric, goal.goal.limit)));
}

} // namespace shardlab::ui
