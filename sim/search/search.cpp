#include "sim/search/search.h"

#include "models/scenario/read.h"
#include "models/scenario/search_limits.h"
#include "sim/search/explanation.h"
#include "sim/search/luck.h"
#include "sim/search/space.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace shardlab {
namespace {

using Indexes = std::vector<std::size_t>;

/// Candidates are simulated this many at a time, however many threads there are, so that those cannot change which.
constexpr std::size_t roundSize = 8;
/// A simulated p99 is taken never to fall below this share of the estimate's lower bound.
constexpr double hope = 0.85;
constexpr std::size_t mostOnFront = 10;
constexpr int mostFrontRounds = 4;
/// The shares of the work at which each stage is taken to be done.
constexpr double estimatedShare = 0.65;
constexpr double chosenShare = 0.8;
constexpr double grownShare = 0.9;

bool isAffordable(const Candidate& candidate, const Candidate& best)
{
    return candidate.shortfall == Shortfall::None &&
           (best.forecast.cost > 0 ? candidate.forecast.cost <= 2 * best.forecast.cost
                                   : candidate.nodes <= 2 * best.nodes);
}

class Searcher {
public:
    Searcher(const ScenarioSource& source, const JobOptions& control)
        : m_space(source), m_control(control), m_budget(m_space.scenario().search->simulations)
    {
    }

    [[nodiscard]] bool estimateAll()
    {
        std::vector<Candidate> fresh = m_space.candidates();
        for (double from = 0; !fresh.empty() && m_all.size() < maxCandidates; from = estimatedShare) {
            if (!runStage(
                    fresh.size(), stageOf(m_control, from, estimatedShare),
                    [&](std::size_t index, const std::stop_token& stop) { m_space.estimate(fresh[index], stop); }))
                return false;
            std::ranges::move(fresh, std::back_inserter(m_all));
            fresh = m_space.between(m_all);
        }
        return true;
    }

    [[nodiscard]] bool simulateAll()
    {
        m_budget = m_all.size();
        return simulate(ranked([](const Candidate& each) { return each.shortfall != Shortfall::Invalid; }),
                        chosenShare);
    }

    /// Starts with the cheapest that should do. If they leave others that might be better, it samples those evenly,
    /// since each one that holds disposes of all that cost more.
    [[nodiscard]] bool chooseWinner()
    {
        Indexes round = ranked([](const Candidate& each) { return each.shortfall == Shortfall::None; });
        round.resize(std::min(round.size(), roundSize));
        do {
            const double share = roundSize / static_cast<double>(roundSize + contenders().size());
            if (!simulate(round, std::lerp(m_done, chosenShare, std::max(share, 0.05))))
                return false;
            round = evenlySpaced(contenders(), roundSize);
        } while (!round.empty() && m_budget > 0);
        return true;
    }

    /// The front is drawn from those that cost up to twice the best.
    [[nodiscard]] bool measureGrowth()
    {
        const Indexes confirmed = ranked([](const Candidate& each) { return each.confirmed(); });
        const Indexes affordable = ranked(
            [&](const Candidate& each) { return !confirmed.empty() && isAffordable(each, m_all[confirmed.front()]); });
        m_affordable = {affordable.begin(), affordable.end()};
        return grow(affordable, grownShare);
    }

    /// Those among the best that cost more than the front does.
    [[nodiscard]] bool measureTheBest()
    {
        Indexes dear = leaders(ranked([](const Candidate& each) { return each.confirmed(); }));
        std::erase_if(dear, [this](std::size_t index) { return m_affordable.contains(index); });
        return grow(dear, 1);
    }

    /// A failure makes room for another, so this takes a few rounds.
    [[nodiscard]] bool confirmTheRest()
    {
        for (int round = 0; round < mostFrontRounds; ++round) {
            const Indexes alive = ranked([](const Candidate& each) { return each.shortfall == Shortfall::None; });
            Indexes wanted;
            for (const Indexes& list : {roomier(alive), leaders(alive), frontOf(alive)}) {
                std::ranges::copy_if(list, std::back_inserter(wanted), [&](std::size_t index) {
                    return !m_all[index].run && std::ranges::count(wanted, index) == 0;
                });
            }
            if (!simulate(wanted, std::lerp(m_done, 1.0, 0.7)))
                return false;
        }
        return true;
    }

    [[nodiscard]] SearchResult result()
    {
        const Indexes confirmed = ranked([](const Candidate& each) { return each.confirmed(); });
        SearchResult result{.title = m_space.scenario().title,
                            .goals = m_space.scenario().goals,
                            .best = leaders(confirmed),
                            .front = frontOf(confirmed),
                            .unsettled = contenders().size()};
        std::vector<const DesignResult*> rivals;
        rivals.reserve(confirmed.size());
        for (const std::size_t index : confirmed)
            rivals.push_back(m_all[index].run.get());
        if (!rivals.empty())
            result.openLimits = findOpenLimits(m_space.scenario(), *rivals.front(), rivals);
        result.candidates = std::move(m_all);
        explain(m_space, result);
        return result;
    }

private:
    [[nodiscard]] Indexes ranked(const std::function<bool(const Candidate&)>& wanted) const
    {
        Indexes found;
        for (std::size_t index = 0; index < m_all.size(); ++index) {
            if (wanted(m_all[index]))
                found.push_back(index);
        }
        std::ranges::stable_sort(found, {}, [this](std::size_t index) { return m_all[index].rank(); });
        return found;
    }

    /// Those that only a simulation can keep from beating the best so far.
    [[nodiscard]] Indexes contenders() const
    {
        const Indexes confirmed = ranked([](const Candidate& each) { return each.confirmed(); });
        return ranked([&](const Candidate& each) {
            return !each.settled() && (confirmed.empty() || each.rank(hope) < m_all[confirmed.front()].rank());
        });
    }

    /// The first of each family, as many as are to be kept.
    [[nodiscard]] Indexes leaders(const Indexes& sorted) const
    {
        Indexes found;
        std::set<std::size_t> families;
        for (const std::size_t index : sorted) {
            if (found.size() < m_space.scenario().search->keep && families.insert(m_all[index].family).second)
                found.push_back(index);
        }
        return found;
    }

    /// The cheapest with half as many nodes again as the best: what would win if that ran out of something.
    [[nodiscard]] Indexes roomier(const Indexes& sorted) const
    {
        const auto found = std::ranges::find_if(
            sorted, [&](std::size_t index) { return m_all[index].nodes >= 1.5 * m_all[sorted.front()].nodes; });
        return found != sorted.end() ? Indexes{*found} : Indexes{};
    }

    /// What counts as clearly better widens until the front is short enough to read.
    [[nodiscard]] Indexes frontOf(const Indexes& sorted) const
    {
        const auto moved = [](const Candidate& each) { return each.movedToGrow.value_or(Bytes{HUGE_VAL}).count; };
        for (double faster = 1.1;; faster *= faster) {
            Indexes front;
            for (const std::size_t index : sorted) {
                const auto asGood = [&](std::size_t cheaper) {
                    return m_all[cheaper].p99().value_or(0) <= faster * m_all[index].p99().value_or(HUGE_VAL) &&
                           moved(m_all[cheaper]) <= std::pow(faster, 4) * moved(m_all[index]);
                };
                if (m_affordable.contains(index) && std::ranges::none_of(front, asGood))
                    front.push_back(index);
            }
            if (front.size() <= mostOnFront)
                return front;
        }
    }

    [[nodiscard]] bool grow(const Indexes& indexes, double until)
    {
        const double from = std::exchange(m_done, until);
        return runStage(indexes.size(), stageOf(m_control, from, until),
                        [&](std::size_t job, const std::stop_token& stop) { m_space.grow(m_all[indexes[job]], stop); });
    }

    [[nodiscard]] bool simulate(Indexes indexes, double until)
    {
        indexes.resize(std::min(indexes.size(), m_budget));
        m_budget -= indexes.size();
        const auto threads = static_cast<unsigned>(
            std::max<std::size_t>(1, threadsOf(m_control) / std::max<std::size_t>(1, indexes.size())));
        const double from = std::exchange(m_done, until);
        return runStage(indexes.size(), stageOf(m_control, from, until),
                        [&](std::size_t job, const std::stop_token& stop) {
                            m_space.simulate(m_all[indexes[job]], threads, stop);
                        });
    }

    SearchSpace m_space;
    const JobOptions& m_control;
    std::size_t m_budget;
    double m_done = estimatedShare;
    std::vector<Candidate> m_all;
    std::set<std::size_t> m_affordable;
};

/// Among a thousand candidates, some hash the big values apart by chance. False if it was stopped.
bool noteLuck(SearchResult& result, const std::filesystem::path& file, const JobOptions& options)
{
    constexpr unsigned deals = 20;
    constexpr double dependable = 0.9;
    if (result.best.empty() || result.candidates[result.best.front()].forecast.shortfall != Shortfall::None)
        return true;
    const auto luck = studyLuck(readScenario(result.scenario, file), {0}, deals, stageOf(options, 1, 1));
    if (luck && luck->designs.front().holding < dependable) {
        result.notes.push_back(fmt::format("The best design owes something to luck: with other invented key values it "
                                           "will do in {} of {} deals, by the estimate. "
                                           "Look at its hash luck, or give a sample of the real values.",
                                           std::lround(luck->designs.front().holding * deals), deals));
    }
    return luck.has_value();
}

} // namespace

std::size_t SearchResult::simulatedCount() const
{
    return static_cast<std::size_t>(
        std::ranges::count_if(candidates, [](const Candidate& each) { return each.run != nullptr; }));
}

std::size_t SearchResult::judgedCount() const
{
    return candidates.size() - std::ranges::count(candidates, Shortfall::Invalid, &Candidate::shortfall);
}

std::optional<SearchResult> searchDesigns(const ScenarioSource& source, const JobOptions& control, Pruning pruning)
{
    Searcher searcher{source, control};
    const bool finished = searcher.estimateAll() &&
                          (pruning == Pruning::None ? searcher.simulateAll() : searcher.chooseWinner()) &&
                          searcher.measureGrowth() && searcher.confirmTheRest() && searcher.measureTheBest();
    if (!finished)
        return std::nullopt;
    SearchResult result = searcher.result();
    return noteLuck(result, source.file, control) ? std::optional{std::move(result)} : std::nullopt;
}

} // namespace shardlab
