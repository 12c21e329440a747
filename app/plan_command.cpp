#include "app/commands.h"
#include "app/console.h"
#include "app/forewarning.h"
#include "app/scenario_arguments.h"
#include "app/watcher.h"
#include "models/scenario/read.h"
#include "sim/plan/trial_length.h"
#include "ui/text/capacity_text.h"

namespace shardlab::app {
namespace {

struct PlanArguments : ScenarioArguments {
    bool json = false;
};

ExitStatus plan(const PlanArguments& arguments)
{
    const ScenarioSource source = arguments.source();
    const Scenario scenario = readScenario(source.text, source.file, source.overrides);
    forewarn(effortOf(scenario, repeatsOfPlan(scenario, arguments.chosenDesigns(scenario))), arguments.threads,
             "choose a --design");
    const CapacityPlan plan = watched([&](const std::stop_token& stop, const std::function<void(double)>& progress) {
        return planCapacity(source, {arguments.chosenDesigns(scenario), arguments.threads, stop, progress});
    });
    print(arguments.json ? text::toJson(plan) : text::toPlanText(plan, outputStyle()));
    return ExitStatus::Success;
}

} // namespace

Command planCommand()
{
    const auto arguments = std::make_shared<PlanArguments>();
    return {"plan", "Find each design's headroom, fewest nodes and runway",
            arguments->options({{"--json", {}, "Print the plan as one JSON document", &arguments->json}}),
            [arguments] { return plan(*arguments); }};
}

} // namespace shardlab::app
