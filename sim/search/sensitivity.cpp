#include "sim/search/sensitivity.h"

#include "models/core/format.h"
#include "sim/estimate/estimate.h"
#include "sim/metrics/noise.h"
#include "sim/rebalance/plan.h"
#include "sim/search/assumptions.h"
#include "sim/search/screen.h"
#include "sim/study/chosen_designs.h"
#include "sim/study/compare.h"

#include <fmt/format.h>

namespace shardlab {
namespace {

constexpr double precision = 1.03;
/// It looks outwards in these steps, since a winner may lose and then win again.
constexpr std::array<double, 3> strides{1.5, 2.5, farthestFactor};
constexpr double effectsShare = 0.05;

struct Figures {
    double utilization = 0;
    std::optional<double> p99;
};

Figures estimateFigures(const Scenario& scenario, std::size_t design, const std::stop_token& stop)
{
    const Workload workload{scenario};
    const RebalancePlan plan = planRebalancing(workload, scenario.designs[design], stop);
    if (stop.stop_requested())
        return {};
    const ClusterEstimate cluster = estimateRun(plan.history);
    return {std::ranges::max(cluster.nodes, {}, &NodeEstimate::utilization).utilization,
            cluster.overloaded ? std::nullopt : cluster.felt.p99};
}

class Study {
public:
    Study(const ScenarioSource& source, std::vector<std::size_t> designs, const Results& baseline, std::size_t subject,
          const Figures& figures)
        : m_source(source), m_designs(std::move(designs)), m_subject(subject), m_figures(figures)
    {
        if (baseline.verdict.best)
            m_winner = baseline.designs[*baseline.verdict.best].name;
    }

    [[nodiscard]] Deviation follow(const Assumption& assumption, bool higher, const std::stop_token& stop) const
    {
        const auto towards = [higher](double factor) { return higher ? factor : 1 / factor; };
        Deviation result = effectOf(assumption, towards(effectFactor), stop);
        double stays = 1;
        double ends = HUGE_VAL;
        std::optional<std::string> successor;
        const auto probe = [&](double factor) {
            const auto winner = winnerAt(assumption, towards(factor), stop);
            (winner == m_winner ? stays : ends) = factor;
            successor = winner == m_winner ? successor : winner;
        };
        for (const double stride : strides) {
            if (std::isinf(ends))
                probe(stride);
        }
        while (std::isfinite(ends) && ends > stays * precision && !stop.stop_requested())
            probe(std::sqrt(stays * ends));
        result.reached = towards(stays);
        if (successor) {
            result.turn = towards(ends);
            result.value = scaledText(assumption.amounts.front(), *result.turn, 3);
            result.successor = *successor;
        }
        return result;
    }

private:
    [[nodiscard]] Deviation effectOf(const Assumption& assumption, double factor, const std::stop_token& stop) const
    {
        try {
            const Figures moved =
                estimateFigures(readVariant(m_source, scaledOverrides(assumption.amounts, factor)), m_subject, stop);
            return {m_figures.utilization > 0 ? moved.utilization / m_figures.utilization - 1 : 0,
                    moved.p99 && m_figures.p99 > 0 ? std::optional{*moved.p99 / *m_figures.p99 - 1} : std::nullopt};
        } catch (const InputError&) {
            return {};
        }
    }

    /// Empty if there is no winner. Nothing if the factor makes no scenario, such as with shares that pass 100%.
    [[nodiscard]] std::optional<std::string> winnerAt(const Assumption& assumption, double factor,
                                                      const std::stop_token& stop) const
    {
        try {
            const Scenario scenario = readVariant(m_source, scaledOverrides(assumption.amounts, factor));
            Results results;
            for (const auto& [cost, designs] : hopefulByCost(scenario, stop)) {
                std::optional<Results> more = compare(scenario, {designs, 1, stop});
                if (!more)
                    break;
                std::ranges::move(more->designs, std::back_inserter(results.designs));
                results = gather(scenario, std::move(results.designs));
                // A dearer design can then neither win, nor cast a doubt.
                if (results.verdict.best &&
                    findUncheckedLimits(scenario, results.designs[*results.verdict.best]).empty())
                    break;
            }
            return results.verdict.best ? leader(results, scenario) : "";
        } catch (const InputError&) {
            return std::nullopt;
        }
    }

    /// The designs that the estimate does not rule out. They are all in one lot unless cost decides, and is known
    /// ahead.
    [[nodiscard]] std::map<double, std::vector<std::size_t>> hopefulByCost(const Scenario& scenario,
                                                                           const std::stop_token& stop) const
    {
        const bool costDecides = !scenario.goals.empty() && scenario.network.transferPrice == 0;
        const Workload workload{scenario};
        std::map<double, std::vector<std::size_t>> hopeful;
        for (const std::size_t design : m_designs) {
            const RebalancePlan plan = planRebalancing(workload, scenario.designs[design], stop);
            if (stop.stop_requested())
                return {};
            if (const Forecast figures = forecast(plan.history); !figures.certain)
                hopeful[costDecides ? figures.cost : 0].push_back(design);
        }
        return hopeful;
    }

    /// The winner keeps its place against a design that is ahead of it only by chance.
    [[nodiscard]] std::string leader(const Results& results, const Scenario& scenario) const
    {
        const DesignResult& best = results.designs[*results.verdict.best];
        const auto holder = std::ranges::find(results.designs, m_winner, &DesignResult::name);
        if (holder == results.designs.end() || shortfallOf(*holder).first != Shortfall::None)
            return best.name;
        const auto alike = [&](Metric metric) {
            return withinNoise(best[metric].value_or(Estimate{}), (*holder)[metric].value_or(Estimate{}));
        };
        return alike(Metric::P99) && alike(Metric::Errors) && (scenario.goals.empty() || alike(Metric::Cost))
                   ? m_winner
                   : best.name;
    }

    const ScenarioSource& m_source;
    std::vector<std::size_t> m_designs;
    std::size_t m_subject;
    Figures m_figures;
    std::string m_winner;
};

std::string summaryOf(const Sensitivity& result, const Results& baseline)
{
    const std::string lead = result.winner.empty() ? baseline.verdict.text + ' ' : "";
    if (result.effects.empty())
        return lead + "Every number that could matter is marked as measured.";
    const AssumptionEffect& first = result.effects.front();
    if (std::isinf(first.margin())) {
        const auto cutShort = [](const AssumptionEffect& each) {
            return each.higher.reached < farthestFactor || each.lower.reached > 1 / farthestFactor;
        };
        if (std::ranges::any_of(result.effects, cutShort)) {
            return fmt::format("{}No single assumption changes {}, as far as each can be varied.", lead,
                               result.winner.empty() ? "that" : "the winner, " + result.winner);
        }
        return result.winner.empty() ? fmt::format("{}No single assumption changes that, even if it is {} times off.",
                                                   lead, farthestFactor)
                                     : fmt::format("{} stays the winner even if any one assumption is {} times off.",
                                                   result.winner, farthestFactor);
    }
    const Deviation& nearer = first.higher.turn == first.margin() ? first.higher : first.lower;
    const std::string condition = fmt::format("the {} is {} ({} instead of {})", first.label,
                                              describeFactor(*nearer.turn), nearer.value, first.value);
    if (result.winner.empty())
        return fmt::format("{}{} would win if {}.", lead, nearer.successor, condition);
    return fmt::format("{} wins, and that hangs most on one assumption: if {}, {}.", result.winner, condition,
                       nearer.successor.empty() ? "there is no winner" : nearer.successor + " wins");
}

} // namespace

double AssumptionEffect::margin() const
{
    return std::min(higher.turn.value_or(HUGE_VAL), lower.turn ? 1 / *lower.turn : HUGE_VAL);
}

double AssumptionEffect::size() const
{
    double most = 0;
    for (const auto& change : {lower.utilization, lower.p99, higher.utilization, higher.p99})
        most = std::max(most, std::abs(change.value_or(0)));
    return most;
}

std::string describeFactor(double factor)
{
    if (factor >= 2)
        return fmt::format("{:.2g} times as high", factor);
    return fmt::format("{:.0f}% {}", 100 * std::abs(factor - 1), factor > 1 ? "higher" : "lower");
}

std::optional<Sensitivity> studySensitivity(const ScenarioSource& source, const std::vector<std::size_t>& designs,
                                            const JobOptions& options)
{
    const Scenario scenario = readVariant(source);
    const std::vector<std::size_t> chosen = chosenOrAll(scenario, designs);
    const auto baseline =
        compare(scenario, {chosen, options.threads, options.stop, stageOf(options, 0, effectsShare).progress});
    if (!baseline)
        return std::nullopt;
    const auto busiest = [](const DesignResult& design) {
        return std::ranges::max(design.nodes, {}, &NodeResult::offeredLoad).offeredLoad;
    };
    const std::size_t subject = baseline->verdict.best.value_or(
        std::ranges::min_element(baseline->designs, {}, busiest) - baseline->designs.begin());
    const Study study{source, chosen, *baseline, chosen[subject],
                      estimateFigures(scenario, chosen[subject], options.stop)};

    const Assumptions assumptions = listAssumptions(source, scenario);
    Sensitivity result{
        .title = scenario.title, .subject = baseline->designs[subject].name, .measured = assumptions.measured};
    result.winner = baseline->verdict.best ? result.subject : "";
    for (const Assumption& each : assumptions.open)
        result.effects.push_back({each.label, each.amounts.front().path, each.amounts.front().text});
    if (!runStage(2 * result.effects.size(), stageOf(options, effectsShare, 1),
                  [&](std::size_t job, const std::stop_token& stop) {
                      AssumptionEffect& effect = result.effects[job / 2];
                      (job % 2 == 0 ? effect.higher : effect.lower) =
                          study.follow(assumptions.open[job / 2], job % 2 == 0, stop);
                  }))
        return std::nullopt;
    std::ranges::stable_sort(result.effects, {},
                             [](const AssumptionEffect& effect) { return std::pair{effect.margin(), -effect.size()}; });
    result.summary = summaryOf(result, *baseline);
    return result;
}

} // namespace shardlab
