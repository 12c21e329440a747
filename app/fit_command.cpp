#include "app/commands.h"
#include "app/console.h"
#include "app/scenario_output.h"
#include "models/scenario/read.h"
#include "models/workload/trace_fit.h"

namespace shardlab::app {
namespace {

struct FitArguments {
    std::string file;
    std::string output;
};

ExitStatus fit(const FitArguments& arguments)
{
    const ScenarioSource source{loadScenarioText(arguments.file), arguments.file};
    std::string fitted = withFittedTraces(source.text, source.file);
    if (arguments.output.empty()) {
        print(fitted);
    } else {
        checkScenarioOutput(arguments.output, source);
        writeScenario(arguments.output, std::move(fitted), source);
    }
    return ExitStatus::Success;
}

} // namespace

Command fitCommand()
{
    const auto arguments = std::make_shared<FitArguments>();
    return {"fit",
            "Write a scenario with a rate, a mix, a skew and hot keys in place of each trace",
            {{"FILE", {}, "A scenario with a trace", &arguments->file, true},
             {"-o,--output", "FILE", "Write it here instead of printing it", &arguments->output}},
            [arguments] { return fit(*arguments); }};
}

} // namespace shardlab::app
