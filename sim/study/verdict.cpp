#include "sim/study/verdict.h"

#include "models/core/format.h"
#include "sim/study/open_limits.h"

#include <fmt/format.h>

#include <algorithm>

namespace shardlab {
namespace {

Estimate figure(const DesignResult& design, Metric metric)
{
    constexpr double worst = std::numeric_limits<double>::infinity();
    return design[metric].value_or(Estimate{worst, worst, worst});
}

bool fits(const DesignResult& design)
{
    return !design[Metric::Storage] || figure(design, Metric::Storage).value <= 1;
}

bool viable(const DesignResult& design)
{
    return design.goalsMet && !design.overloaded && fits(design) && design.overall.latency;
}

/// A p99 leaves out the requests that failed, so it cannot stand for a design that fails more than one in a hundred.
double notableErrors(const DesignResult& design)
{
    const double errors = figure(design, Metric::Errors).value;
    return errors > 0.01 ? errors : 0;
}

auto merit(const DesignResult& design)
{
    // Without goals nothing says that the cheaper design is good enough.
    const double cost = figure(design, Metric::Cost).value;
    return std::tuple{design.goals.empty() ? 0 : cost, notableErrors(design), figure(design, Metric::P99).value, cost};
}

bool tooCloseToCall(const DesignResult& best, const DesignResult& next)
{
    const auto standing = [](const DesignResult& design) {
        return std::pair{std::get<0>(merit(design)), notableErrors(design)};
    };
    return standing(best) == standing(next) && figure(best, Metric::P99).high >= figure(next, Metric::P99).low;
}

/// What speaks for a design over another that is as fast and as cheap, if anything.
std::string edgeOver(const DesignResult& one, const DesignResult& other)
{
    const double moved = one.rebalance.shareMoved;
    if (moved * 1.25 < other.rebalance.shareMoved)
        return fmt::format(" {} moves less data: {} against {}.", one.name, formatShare(moved),
                           formatShare(other.rebalance.shareMoved));
    if (one.staleness.empty() && !other.staleness.empty() && other.rebalance.shareMoved * 1.25 >= moved)
        return fmt::format(" {} has nothing that lags behind a write.", one.name);
    return {};
}

std::string faultOf(const DesignResult& design)
{
    if (design.overloaded)
        return "is overloaded";
    if (!fits(design))
        return "cannot hold the data";
    const std::vector<std::string> missed = design.missedGoals();
    if (missed.size() > 2)
        return fmt::format("misses {} goals", missed.size());
    return missed.empty() ? "answers no request" : fmt::format("misses the goal for {}", fmt::join(missed, " and "));
}

std::string advantageOver(const DesignResult& best, const DesignResult& next)
{
    const auto [bestCost, bestErrors, bestP99, bestPrice] = merit(best);
    const auto [nextCost, nextErrors, nextP99, nextPrice] = merit(next);
    if (bestCost < nextCost)
        return fmt::format("{} is the cheapest design that meets the goals: {} a month, against {} for {}.", best.name,
                           formatMoney(bestCost), formatMoney(nextCost), next.name);
    // With goals, a dearer design may well be faster.
    const char* standing = best.hasGoals() ? " meets the goals and, for its cost," : "";
    if (bestErrors < nextErrors) {
        return fmt::format("{}{} fails the fewest requests: {}, against {} for {}.", best.name, standing,
                           formatShare(figure(best, Metric::Errors).value), formatShare(nextErrors), next.name);
    }
    if (tooCloseToCall(best, next)) {
        return fmt::format("{} and {}{} are too close to call: p99 is {} against {}, which is within the noise.{}",
                           best.name, next.name, best.hasGoals() ? " meet the goals and" : "",
                           formatMilliseconds(bestP99), formatMilliseconds(nextP99), edgeOver(best, next));
    }
    return fmt::format("{}{} has the lowest p99: {}, against {} for {}.", best.name, standing,
                       formatMilliseconds(bestP99), formatMilliseconds(nextP99), next.name);
}

std::string describeAlone(const DesignResult& design, bool hasRivals)
{
    if (const double errors = notableErrors(design); errors > 0 && !design.hasGoals())
        return fmt::format("{} fails {} of the requests, and answers the rest with a p99 of {}.", design.name,
                           formatShare(errors), formatMilliseconds(figure(design, Metric::P99).value));
    const char* standing = design.hasGoals() ? "meets the goals" : "keeps up";
    return fmt::format("{} {}{}, with a p99 of {} and its busiest node at {}.", design.name,
                       hasRivals ? "is the only design that " : "", standing,
                       formatMilliseconds(figure(design, Metric::P99).value),
                       formatShare(figure(design, Metric::Utilization).value));
}

Verdict askFor(std::span<const OpenLimit> limits, const DesignResult& leader, const std::string& others)
{
    Verdict verdict{
        .text = fmt::format("No winner yet: {} leads, but a limit that the scenario leaves out could rule it out.",
                            leader.name)};
    for (const OpenLimit& limit : limits) {
        verdict.text += " " + limit.question;
        verdict.askFor.push_back(limit.setting);
    }
    verdict.text += others.empty() ? "" : " " + others;
    return verdict;
}

} // namespace

Verdict judge(const Scenario& scenario, std::span<const DesignResult> designs)
{
    std::vector<const DesignResult*> ranked;
    std::vector<std::string> faults;
    for (const DesignResult& design : designs) {
        if (viable(design))
            ranked.push_back(&design);
        else
            faults.push_back(design.name + " " + faultOf(design));
    }
    constexpr std::size_t mostNamed = 4;
    if (const std::size_t more = faults.size() - mostNamed + 1; faults.size() > mostNamed) {
        faults.resize(mostNamed - 1);
        faults.push_back(fmt::format("{} more fall short", more));
    }
    const std::string others = faults.empty() ? "" : fmt::format("{}.", fmt::join(faults, "; "));
    if (ranked.empty())
        return {std::nullopt, designs.size() > 1 ? "No design will do: " + others : others};

    std::ranges::stable_sort(ranked, {}, [](const DesignResult* design) { return merit(*design); });
    if (ranked.size() > 1 && tooCloseToCall(*ranked[0], *ranked[1]) && !edgeOver(*ranked[1], *ranked[0]).empty())
        std::swap(ranked[0], ranked[1]);
    if (const std::vector<OpenLimit> limits = findOpenLimits(scenario, *ranked.front(), ranked); !limits.empty())
        return askFor(limits, *ranked.front(), others);
    const std::string lead =
        ranked.size() == 1 ? describeAlone(*ranked[0], designs.size() > 1) : advantageOver(*ranked[0], *ranked[1]);
    return {ranked.front() - designs.data(), others.empty() ? lead : lead + " " + others};
}

} // namespace shardlab
