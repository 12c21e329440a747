#include "app/commands.h"
#include "app/console.h"
#include "app/forewarning.h"
#include "app/scenario_arguments.h"
#include "app/watcher.h"
#include "models/core/format.h"
#include "sim/search/inputs.h"
#include "sim/search/journal.h"
#include "sim/search/study_effort.h"
#include "ui/search/sweep_folder.h"
#include "ui/text/studies.h"

namespace shardlab::app {
namespace {

struct SweepOutput {
    bool json = false;
    bool csv = false;

    [[nodiscard]] std::vector<Option> after(std::vector<Option> options)
    {
        options.push_back({"--json", {}, "Print the results as one JSON document", &json});
        options.push_back({"--csv", {}, "Print them as CSV, a row for each design at each point", &csv});
        return options;
    }

    void check() const
    {
        if (json && csv)
            throw InputError({.file = "--csv"}, "cannot go with --json", "Choose one");
    }

    [[nodiscard]] ExitStatus show(const Sweep& sweep) const
    {
        print(json ? text::toJson(sweep) : csv ? text::toCsv(sweep) : text::toText(sweep, outputStyle()));
        return ExitStatus::Success;
    }
};

struct SweepArguments : ScenarioArguments, SweepOutput {
    std::vector<std::string> axes;
    std::string part;
    std::string journal;
};

struct MergeArguments : SweepOutput {
    std::vector<std::string> files;
};

ExitStatus sweep(const SweepArguments& arguments)
{
    arguments.check();
    SweepRequest request{.journal = arguments.journal, .scratchFolder = ui::sweepFolder()};
    std::ranges::transform(arguments.axes, std::back_inserter(request.axes), parseAxis);
    if (!arguments.part.empty())
        request.part = SweepPart::parse(arguments.part);
    request.resumed = [](std::size_t done) {
        complain("shardlab: resuming, with " + counted(done, "point") + " done");
    };
    const ScenarioSource source = arguments.source();
    const Scenario scenario = readVariant(source);
    request.designs = arguments.chosenDesigns(scenario);
    forewarn(effortOfSweep(source, request), arguments.threads, "take fewer values, or share them out with --part");
    return arguments.show(watched([&](const std::stop_token& stop, const std::function<void(double)>& progress) {
        return runSweep(source, request, {arguments.threads, stop, progress});
    }));
}

ExitStatus merge(const MergeArguments& arguments)
{
    arguments.check();
    return arguments.show(
        mergeJournals(std::vector<std::filesystem::path>(arguments.files.begin(), arguments.files.end())));
}

} // namespace

Command sweepCommand()
{
    const auto arguments = std::make_shared<SweepArguments>();
    return {"sweep", "Simulate a grid of variations",
            arguments->options(arguments->after(
                {{.name = "--vary",
                  .value = "PATH=VALUES",
                  .help = "An axis, such as clients.web.rate=1000,2000 or 'design.*.nodes=4..16:2'; once or twice",
                  .target = &arguments->axes,
                  .required = true},
                 {"--save", "FILE", "Keep each point in this file as it is done, to resume from or to merge",
                  &arguments->journal},
                 {.name = "--part",
                  .value = "K/N",
                  .help = "Do only the Kth of N parts",
                  .target = &arguments->part,
                  .needs = "--save"}})),
            [arguments] { return sweep(*arguments); }};
}

Command mergeCommand()
{
    const auto arguments = std::make_shared<MergeArguments>();
    return {"merge", "Print a whole sweep from its saved parts",
            arguments->after({{.name = "PARTS",
                               .help = "The files that sweep --save wrote",
                               .target = &arguments->files,
                               .required = true}}),
            [arguments] { return merge(*arguments); }};
}

} // namespace shardlab::app
