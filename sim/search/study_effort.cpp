#include "sim/search/study_effort.h"

#include "models/scenario/search_limits.h"
#include "sim/search/assumptions.h"

#include <algorithm>

namespace shardlab {
namespace {

/// What searches of the bundled scenarios come to.
constexpr double usualSimulations = 30;
constexpr double usualCandidates = 1500;
/// Three strides each way, and some halvings; a design that the estimate rules out is spared its run.
constexpr double runsForAssumption = 5;
constexpr double setUpsForAssumption = 12;

} // namespace

Effort effortOfSearch(const Scenario& scenario)
{
    const double runs = std::min<double>(scenario.search->simulations, usualSimulations);
    return effortOf(scenario, std::array{Repeats{scenario.search->base, runs, usualCandidates}});
}

Effort effortOfLuck(const Scenario& scenario, std::span<const std::size_t> designs, unsigned deals)
{
    constexpr double simulatedDeals = 3;
    return effortOf(scenario, repeatsOf(scenario, designs, simulatedDeals, simulatedDeals + deals));
}

Effort effortOfSensitivity(const ScenarioSource& source, const Scenario& scenario, std::span<const std::size_t> designs)
{
    const auto open = static_cast<double>(listAssumptions(source, scenario).open.size());
    return effortOf(scenario,
                    repeatsOf(scenario, designs, 1 + runsForAssumption * open, 1 + setUpsForAssumption * open));
}

// The first, middle and last values of the axes stand for all the points.
Effort effortOfSweep(const ScenarioSource& source, const SweepRequest& request)
{
    double points = 1;
    for (const SweepAxis& axis : request.axes)
        points *= static_cast<double>(axis.values.size());
    if (points > maxSweepPoints)
        return {};
    const double each = points / static_cast<double>(request.part.count) / 3;
    const Item root = treeOf(source);
    Effort effort;
    for (std::size_t half = 0; half <= 2; ++half) {
        std::vector<std::string> overrides;
        for (const SweepAxis& axis : request.axes)
            std::ranges::copy(overridesFor(axis, half * (axis.values.size() - 1) / 2, root),
                              std::back_inserter(overrides));
        try {
            const Scenario scenario = readVariant(source, overrides);
            effort += effortOf(scenario, repeatsOf(scenario, request.designs, each, each));
        } catch (const InputError&) {
            continue; // Such a point takes no time, and the sweep says what is wrong with it.
        }
    }
    return effort;
}

} // namespace shardlab
