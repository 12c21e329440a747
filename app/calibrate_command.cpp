#include "app/commands.h"
#include "app/console.h"
#include "app/scenario_arguments.h"
#include "app/scenario_output.h"
#include "app/watcher.h"
#include "sim/search/calibration.h"
#include "sim/search/inputs.h"
#include "ui/document/files.h"
#include "ui/text/studies.h"

namespace shardlab::app {
namespace {

struct CalibrateArguments : ScenarioArguments {
    std::string measurements;
    std::string output;
    bool inPlace = false;
    bool json = false;
};

std::size_t measuredDesign(const Scenario& scenario, const CalibrateArguments& arguments)
{
    const std::vector<std::size_t> chosen = arguments.chosenDesigns(scenario);
    if (chosen.size() > 1)
        throw InputError({.file = "--design"}, "names several designs", "Name the one that was measured");
    return chosen.empty() ? 0 : chosen.front();
}

ExitStatus calibrateScenario(const CalibrateArguments& arguments)
{
    const ScenarioSource source = arguments.source();
    if (arguments.inPlace && !arguments.output.empty())
        throw InputError({.file = "--write"}, "cannot go with --output", "Choose one");
    if (!arguments.output.empty()) {
        checkScenarioOutput(arguments.output, source);
        ui::refuseToOverwrite(arguments.output, std::array{std::filesystem::path{arguments.measurements}});
    }
    const Scenario scenario = readVariant(source);
    const Calibration result = watched([&](const std::stop_token& stop, const std::function<void(double)>& progress) {
        return calibrate(source, measuredDesign(scenario, arguments), arguments.measurements,
                         {arguments.threads, stop, progress});
    });
    const std::string& output = arguments.inPlace ? arguments.file : arguments.output;
    printAndWrite(arguments.json ? text::toJson(result) : text::toText(result, outputStyle()), [&] {
        if (result.settledCount() == 0)
            complain("shardlab: no time is settled, so there is nothing to write");
        else if (!output.empty())
            writeScenario(output, withCalibration(source.text, result), source);
        else if (!arguments.json)
            complain("\nTo put the fitted times into the scenario, marked as measured, add --write, or -o FILE for a "
                     "copy.");
    });
    return ExitStatus::Success;
}

} // namespace

Command calibrateCommand()
{
    const auto arguments = std::make_shared<CalibrateArguments>();
    std::vector<Option> options = arguments->options(
        {{.name = "DATA",
          .help = "A table of query rates, utilization and latency",
          .target = &arguments->measurements,
          .required = true},
         {"-o,--output", "FILE", "Write a copy of the scenario with the fitted times", &arguments->output},
         {"--write", {}, "Put them into the scenario itself", &arguments->inPlace},
         {"--json", {}, "Print the fit and every residual as one JSON document", &arguments->json}});
    std::ranges::find(options, "--design", &Option::name)->help =
        "The design that was measured; the default is the first";
    return {"calibrate", "Fit service times to measurements of a real system", options,
            [arguments] { return calibrateScenario(*arguments); }};
}

} // namespace shardlab::app
