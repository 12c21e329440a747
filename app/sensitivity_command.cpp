#include "app/commands.h"
#include "app/console.h"
#include "app/forewarning.h"
#include "app/scenario_arguments.h"
#include "app/watcher.h"
#include "sim/search/inputs.h"
#include "sim/search/luck.h"
#include "sim/search/sensitivity.h"
#include "sim/search/study_effort.h"
#include "ui/text/studies.h"

namespace shardlab::app {
namespace {

struct DoubtArguments : ScenarioArguments {
    unsigned deals = usualDeals;
    bool json = false;

    [[nodiscard]] Option jsonOption() { return {"--json", {}, "Print the results as one JSON document", &json}; }

    /// `study` takes the text, the scenario, the designs and how to run its jobs.
    template <class Study>
    [[nodiscard]] ExitStatus show(Study study) const
    {
        const ScenarioSource input = source();
        const Scenario scenario = readVariant(input);
        const auto result = watched([&](const std::stop_token& stop, const std::function<void(double)>& progress) {
            return study(input, scenario, chosenDesigns(scenario), JobOptions{threads, stop, progress});
        });
        print(json ? text::toJson(result) : text::toText(result, outputStyle()));
        return ExitStatus::Success;
    }
};

} // namespace

Command sensitivityCommand()
{
    const auto arguments = std::make_shared<DoubtArguments>();
    return {"sensitivity", "Say how far each assumption must be off before the winner changes",
            arguments->options({arguments->jsonOption()}), [arguments] {
                return arguments->show([](const ScenarioSource& source, const Scenario& scenario, const auto& designs,
                                          const JobOptions& options) {
                    forewarn(effortOfSensitivity(source, scenario, designs), options.threads,
                             "mark the numbers that are known `# measured`");
                    return studySensitivity(source, designs, options);
                });
            }};
}

Command luckCommand()
{
    const auto arguments = std::make_shared<DoubtArguments>();
    const Option deals{.name = "--deals",
                       .value = "N",
                       .help = "How many times to deal them; the default is 100",
                       .target = &arguments->deals,
                       .least = 2,
                       .most = maxDeals};
    return {"luck", "Show the spread over which invented key values share a node",
            arguments->options({deals, arguments->jsonOption()}), [arguments] {
                return arguments->show([&](const ScenarioSource&, const Scenario& scenario, const auto& designs,
                                           const JobOptions& options) {
                    forewarn(effortOfLuck(scenario, designs, arguments->deals), options.threads, "take fewer --deals");
                    return studyLuck(scenario, designs, arguments->deals, options);
                });
            }};
}

} // namespace shardlab::app
