#include "sim/plan/trial_length.h"

#include "models/workload/pace.h"

#include <algorithm>

namespace shardlab {
namespace {

using namespace std::chrono_literals;

/// A trial has as many requests as the scenario's own run, within these bounds. The upper one grows with the nodes,
/// so that chance does not make the busiest of them look more than a few percent busier than it is.
constexpr double fewestRequests = 300'000;
constexpr double mostRequests = 2'000'000;
constexpr double requestsForEachNode = 10'000;
/// Past this many, and past twice the scenario's own run, the estimate has to do.
constexpr double affordableRequests = 30'000'000;

/// What plans of the bundled scenarios come to, for each design: today, and for each year of growth.
constexpr double trialsForToday = 10;
constexpr double trialsForYear = 5;
constexpr double sizesForTrial = 3;

double requestsASecond(const Scenario& scenario)
{
    double rate = 0;
    for (const Clients& clients : scenario.clients)
        rate += roughRate(clients);
    return rate * scenario.run.replications;
}

RunSettings shortenedTo(double requests, const Scenario& scenario)
{
    RunSettings run = scenario.run;
    const std::chrono::duration<double> enough{std::max(requests / std::max(requestsASecond(scenario), 1e-9), 2.0)};
    if (enough >= run.duration - run.warmup)
        return run;
    const auto measured = std::chrono::ceil<std::chrono::milliseconds>(enough);
    // Users take their think time to fall out of step, however many they are.
    if (isOpen(scenario))
        run.warmup = std::min<Duration>(run.warmup, std::max<Duration>(measured / 5, 2s));
    run.duration = run.warmup + measured;
    return run;
}

} // namespace

bool isSteady(const Scenario& scenario, const Design& design)
{
    return scenario.events.empty() && design.outages.empty() && design.reshapes.empty() && !design.rebalancing.every &&
           std::ranges::none_of(scenario.clients,
                                [](const Clients& clients) { return clients.cycle || clients.trace; });
}

std::optional<RunSettings> trialRunOf(const Scenario& own, const Scenario& trial, const Design& design)
{
    const double requests = requestsASecond(own) * toSeconds(own.run.duration);
    const double most = std::max(mostRequests, requestsForEachNode * static_cast<double>(design.nodes.size()));
    RunSettings run =
        isSteady(trial, design)
            ? shortenedTo(std::clamp(requests, fewestRequests, std::min(most, affordableRequests / 2)), trial)
            : trial.run;
    if (requestsASecond(trial) * toSeconds(run.duration) > std::max(affordableRequests, 2 * requests))
        return std::nullopt;
    return run;
}

std::vector<Repeats> repeatsOfPlan(const Scenario& scenario, std::span<const std::size_t> designs)
{
    const double trials = trialsForToday + (scenario.growth ? trialsForYear * scenario.growth->months / 12 : 0);
    std::vector<Repeats> repeats = repeatsOf(scenario, designs, trials, trials * sizesForTrial);
    for (Repeats& each : repeats) {
        const RunSettings run = trialRunOf(scenario, scenario, scenario.designs[each.design]).value_or(scenario.run);
        each.runs *= toSeconds(run.duration) / toSeconds(scenario.run.duration);
    }
    return repeats;
}

} // namespace shardlab
