#include "sim/search/explanation.h"

#include "models/core/format.h"
#include "models/scenario/mistakes.h"
#include "models/scenario/search_limits.h"
#include "sim/search/space.h"

#include <fmt/format.h>

#include <algorithm>

namespace shardlab {
namespace {

/// Those that meet the goals by their rank, and then the others by how far they miss.
auto merit(const Candidate& candidate)
{
    const bool holds = candidate.shortfall == Shortfall::None;
    const bool misled = candidate.run && candidate.forecast.shortfall == Shortfall::None;
    return std::tuple{!holds, holds ? 0 : std::max(candidate.forecast.strain, misled ? 1.0 : 0.0), candidate.rank()};
}

std::string describe(const SearchResult& result, const Candidate& candidate)
{
    return fmt::format("{}, {}", result.familyLabels[candidate.family], candidate.size());
}

std::string latencyOf(const Candidate& candidate)
{
    return formatMilliseconds(candidate.p99().value_or(0));
}

/// What is wrong with its family's largest candidate that costs no more than the best.
const Candidate* atTheSamePrice(const SearchResult& result, const Candidate& closest, const Candidate& best)
{
    const auto price = [](const Candidate& each) {
        return std::pair{std::get<0>(each.rank()), std::get<1>(each.rank())};
    };
    const Candidate* found = nullptr;
    for (const Candidate& each : result.candidates) {
        if (each.family == closest.family && each.shortfall > Shortfall::Invalid && price(each) <= price(best) &&
            (found == nullptr || merit(each) < merit(*found)))
            found = &each;
    }
    return found;
}

std::string whyItLost(const SearchResult& result, const Candidate& closest)
{
    if (closest.shortfall == Shortfall::Invalid)
        return "At any size " + closest.reason;
    if (closest.shortfall != Shortfall::None)
        return "No size will do. At best, " + closest.reason;
    if (result.best.empty())
        return "It was not simulated";
    const Candidate& best = result.candidates[result.best.front()];
    if (&closest == &best)
        return result.winner() != nullptr ? "The best" : "The best so far";
    const double more = closest.forecast.cost - best.forecast.cost;
    if (more < 0 || (more == 0 && closest.forecast.cost == 0 && closest.nodes < best.nodes))
        return "It was not simulated";
    if (more == 0 && (closest.forecast.cost > 0 || closest.nodes == best.nodes)) {
        return closest.p99() > best.p99() && latencyOf(closest) != latencyOf(best)
                   ? fmt::format("As cheap, but p99 is {} against {}", latencyOf(closest), latencyOf(best))
               : closest.extras > best.extras ? "As cheap, and not enough faster to be worth its index or directory"
                                              : "As cheap, and no faster";
    }
    std::string why = more > 0 ? fmt::format("Costs {} more", formatMoney(more))
                               : fmt::format("Needs {} more", counted(closest.nodes - best.nodes, "node"));
    if (const Candidate* smaller = atTheSamePrice(result, closest, best)) {
        why +=
            smaller->shards == closest.shards ? ". On " + counted(smaller->nodes, "node") : ". With " + smaller->size();
        why += ", " + smaller->reason;
    }
    return why;
}

std::vector<FamilyStanding> standingsOf(const SearchResult& result)
{
    std::vector<FamilyStanding> standings(result.familyLabels.size());
    const auto meritAt = [&](std::size_t index) {
        const auto place = std::ranges::find(result.best, index) - result.best.begin();
        return std::pair{place, merit(result.candidates[index])};
    };
    for (std::size_t index = 0; index < result.candidates.size(); ++index) {
        FamilyStanding& standing = standings[result.candidates[index].family];
        if (standing.tried == 0 || meritAt(index) < meritAt(standing.closest))
            standing.closest = index;
        ++standing.tried;
    }
    std::erase_if(standings, [](const FamilyStanding& standing) { return standing.tried == 0; });
    std::ranges::stable_sort(standings, {}, [&](const FamilyStanding& standing) { return meritAt(standing.closest); });
    for (FamilyStanding& standing : standings) {
        const Candidate& closest = result.candidates[standing.closest];
        standing.label = result.familyLabels[closest.family];
        standing.why = whyItLost(result, closest) + '.';
    }
    return standings;
}

std::string verdictOf(const SearchResult& result)
{
    const char* aim = result.goals.empty() ? "keeps up" : "meets the goals";
    if (result.best.empty()) {
        const Candidate& closest = result.candidates[result.standings.front().closest];
        return fmt::format("No design that was tried {}. The closest is {}: {}.", aim, describe(result, closest),
                           closest.reason.empty() ? "it was not simulated" : closest.reason);
    }
    const Candidate& best = result.candidates[result.best.front()];
    const std::string figures =
        fmt::format("{}a p99 of {} and its busiest node at {}",
                    best.forecast.cost > 0 ? formatMoney(best.forecast.cost) + " a month, with " : "", latencyOf(best),
                    formatShare(best.utilization()));
    if (!result.openLimits.empty()) {
        return fmt::format("No winner yet: a limit that the scenario leaves out could rule out the cheapest design. {}",
                           fmt::join(namesOf(result.openLimits, &OpenLimit::question), " "));
    }
    return fmt::format("The {} design {}that {} is {}: {}.", best.forecast.cost > 0 ? "cheapest" : "smallest",
                       result.unsettled > 0 ? "found " : "", aim, describe(result, best), figures);
}

std::vector<std::string> notesOn(const SearchResult& result, const Scenario& scenario)
{
    std::vector<std::string> notes;
    if (scenario.goals.empty())
        notes.emplace_back("The scenario has no [goals], so any design that is not overloaded will do. Set a p99 or a "
                           "utilization to leave a margin.");
    if (result.unsettled > 0) {
        notes.push_back(fmt::format(
            "{} might have won, but the search may simulate only {}. Raise search.simulations, or narrow the search.",
            counted(result.unsettled, "more candidate"), formatCount(scenario.search->simulations)));
    } else if (result.best.empty()) {
        const auto most = std::ranges::max(result.candidates, {}, &Candidate::nodes).nodes;
        notes.push_back(
            fmt::format("It tried up to {}. Raise search.max_nodes, add a larger node type, or ease a goal.",
                        counted(most, "node")));
    }
    const auto unpriced = [&](const Candidate& each) { return scenario.nodeTypes[indexOf(each.type)].price == 0; };
    if (const auto free = std::ranges::find_if(result.candidates, unpriced); free != result.candidates.end())
        notes.push_back(fmt::format("Node type {} has no price, so its designs are ranked by their number of nodes.",
                                    scenario.nodeTypes[indexOf(free->type)].name));
    if (const auto invalid = std::ranges::find(result.candidates, Shortfall::Invalid, &Candidate::shortfall);
        invalid != result.candidates.end()) {
        notes.push_back(fmt::format("{} could not be judged. One is {}: {}.",
                                    counted(result.candidates.size() - result.judgedCount(), "more candidate"),
                                    describe(result, *invalid), invalid->reason));
    }
    return notes;
}

void writeBest(const SearchSpace& space, SearchResult& result)
{
    for (const std::size_t index : result.best) {
        Candidate candidate = result.candidates[index];
        const std::string stem = candidate.name;
        for (int copy = 2; std::ranges::count(result.designs, space.designOf(candidate).name, &NewDesign::name) > 0;
             ++copy)
            candidate.name = fmt::format("{}_{}", stem, copy);
        NewDesign& design = result.designs.emplace_back(space.designOf(candidate));
        design.comment = fmt::format(
            "Number {} in a search{}: {} a month, p99 {}, busiest node {}.", result.designs.size(),
            result.openLimits.empty() ? "" : ", pending " + result.openLimits.front().setting,
            formatMoney(candidate.forecast.cost), latencyOf(candidate), formatShare(candidate.utilization()));
    }
    if (!result.designs.empty())
        result.scenario = withDesigns(space.text(), result.designs);
}

} // namespace

std::string_view nameOf(Shortfall shortfall)
{
    constexpr std::array<std::string_view, 9> names{"none",     "invalid",     "rule",    "cost",  "storage",
                                                    "overload", "utilization", "latency", "errors"};
    return names.at(indexOf(shortfall));
}

void explain(const SearchSpace& space, SearchResult& result)
{
    result.familyLabels = namesOf(space.families(), &Family::label);
    result.standings = standingsOf(result);
    result.verdict = verdictOf(result);
    result.notes = notesOn(result, space.scenario());
    writeBest(space, result);
}

} // namespace shardlab
