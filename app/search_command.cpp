#include "app/commands.h"
#include "app/console.h"
#include "app/forewarning.h"
#include "app/scenario_arguments.h"
#include "app/scenario_output.h"
#include "app/watcher.h"
#include "models/scenario/read.h"
#include "sim/search/search.h"
#include "sim/search/study_effort.h"
#include "ui/text/studies.h"

namespace shardlab::app {
namespace {

struct SearchArguments : ScenarioArguments {
    std::string output;
    bool check = false;
    bool json = false;
};

ExitStatus search(const SearchArguments& arguments)
{
    const ScenarioSource source = arguments.source();
    if (!arguments.output.empty())
        checkScenarioOutput(arguments.output, source);
    // It also keeps the samples in memory for the search.
    const Scenario scenario = readScenario(source.text, source.file, source.overrides);
    forewarn(effortOfSearch(scenario), arguments.threads, "try less under [search]");
    const SearchResult result = watched([&](const std::stop_token& stop, const std::function<void(double)>& progress) {
        return searchDesigns(source, {arguments.threads, stop, progress});
    });
    printAndWrite(arguments.json ? text::toJson(result) : text::toText(result, outputStyle()), [&] {
        if (!arguments.output.empty() && result.best.empty())
            complain("shardlab: no design will do, so " + arguments.output + " was not written");
        else if (!arguments.output.empty())
            writeScenario(arguments.output, result.scenario, source);
    });
    return arguments.check && result.winner() == nullptr ? ExitStatus::GoalMissed : ExitStatus::Success;
}

} // namespace

Command searchCommand()
{
    const auto arguments = std::make_shared<SearchArguments>();
    std::vector<Option> options = arguments->options(
        {{"-o,--output", "FILE", "Write the scenario here, with the best designs first", &arguments->output},
         {"--check", {}, "Exit with 1 unless there is a winner", &arguments->check},
         {"--json", {}, "Print every candidate as one JSON document", &arguments->json}});
    std::erase_if(options, [](const Option& option) { return option.name == "--design"; });
    return {"search", "Find the cheapest design that meets the goals", options,
            [arguments] { return search(*arguments); }};
}

} // namespace shardlab::app
