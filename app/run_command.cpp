#include "app/commands.h"
#include "app/console.h"
#include "app/forewarning.h"
#include "app/scenario_arguments.h"
#include "app/watcher.h"
#include "sim/study/compare.h"
#include "ui/text/comparison.h"
#include "ui/text/json.h"

#include <fmt/format.h>

namespace shardlab::app {
namespace {

struct RunArguments : ScenarioArguments {
    bool check = false;
    bool json = false;
    bool series = false;
    bool details = false;
};

ExitStatus checkGoals(const Results& results)
{
    ExitStatus status = ExitStatus::Success;
    for (const DesignResult& design : results.designs) {
        if (design.goalsMet)
            continue;
        complain(fmt::format("shardlab: {} misses its goals: {}", design.name, fmt::join(design.missedGoals(), "; ")));
        status = ExitStatus::GoalMissed;
    }
    return status;
}

ExitStatus runScenario(const Scenario& scenario, const RunArguments& arguments)
{
    forewarn(effortOf(scenario, repeatsOf(scenario, arguments.chosenDesigns(scenario))), arguments.threads);
    const Results results = watched([&](const std::stop_token& stop, const std::function<void(double)>& progress) {
        return compare(scenario, {.designs = arguments.chosenDesigns(scenario),
                                  .threads = arguments.threads,
                                  .stop = stop,
                                  .progress = progress});
    });
    print(arguments.json ? text::toJson(results, {.series = arguments.series})
                         : text::toComparison(results, {.style = outputStyle(), .details = arguments.details}));
    if (arguments.check && !results.designs.front().hasGoals())
        complain("shardlab: the scenario has no [goals], so --check has nothing to check");
    return arguments.check ? checkGoals(results) : ExitStatus::Success;
}

ExitStatus run(const RunArguments& arguments)
{
    const Scenario scenario = arguments.read();
    try {
        return runScenario(scenario, arguments);
    } catch (const std::logic_error& error) {
        throw std::logic_error(fmt::format("{} (with seed {})", error.what(), scenario.run.seed));
    }
}

} // namespace

Command runCommand()
{
    const auto arguments = std::make_shared<RunArguments>();
    return {
        "run", "Simulate each design of a scenario and compare them",
        arguments->options({{"--check", {}, "Exit with 1 if a design misses a goal", &arguments->check},
                            {"--details", {}, "Add each design's percentiles, nodes and shards", &arguments->details},
                            {"--json", {}, "Print all results as one JSON document", &arguments->json},
                            {.name = "--series",
                             .help = "Add load and latency over time to the JSON",
                             .target = &arguments->series,
                             .needs = "--json"}}),
        [arguments] { return run(*arguments); }};
}

} // namespace shardlab::app
