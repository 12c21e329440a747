#include "app/commands.h"
#include "app/console.h"
#include "app/forewarning.h"
#include "app/scenario_arguments.h"
#include "app/watcher.h"
#include "models/core/format.h"
#include "models/scenario/mistakes.h"
#include "models/scenario/read.h"
#include "sim/plan/trial_length.h"
#include "ui/document/files.h"
#include "ui/report/headless.h"
#include "ui/report/write.h"

#include <QStringList>

#include <fmt/format.h>

namespace shardlab::app {
namespace {

namespace report = ui::report;

struct ReportArguments : ScenarioArguments {
    std::vector<std::string> outputs;
    std::string sections;
    bool mask = false;
};

std::vector<std::string> chapterKeys()
{
    return namesOf(report::allChapters(), &report::ChapterInfo::key);
}

report::ChapterChoice chosenChapters(const std::string& list)
{
    const std::vector<std::string> keys = chapterKeys();
    report::ChapterChoice chosen;
    for (const QString& word : QString::fromStdString(list).split(',', Qt::SkipEmptyParts)) {
        const std::string key = word.trimmed().toStdString();
        if (std::ranges::count(keys, key) == 0)
            throw InputError({.file = "shardlab", .key = "--sections"}, "there is no section " + quote(key),
                             suggest(key, keys));
        chosen.insert(key);
    }
    return chosen;
}

ExitStatus run(const ReportArguments& arguments)
{
    const report::ChapterChoice chapters = chosenChapters(arguments.sections);
    const ScenarioSource source = arguments.source();
    for (const std::string& output : arguments.outputs) {
        report::checkTarget(source, output);
        ui::checkWritable(output);
    }
    const Scenario scenario = readScenario(source.text, source.file, source.overrides);
    std::vector<Repeats> repeats = repeatsOf(scenario, arguments.chosenDesigns(scenario));
    if (report::needsPlan(chapters))
        std::ranges::copy(repeatsOfPlan(scenario, arguments.chosenDesigns(scenario)), std::back_inserter(repeats));
    forewarn(effortOf(scenario, repeats), arguments.threads, "choose a --design or fewer --sections");
    report::Study study = watched([&](const std::stop_token& stop, const std::function<void(double)>& progress) {
        return report::study(source, {arguments.chosenDesigns(scenario), arguments.threads, stop, progress},
                             report::needsPlan(chapters));
    });
    study.scenario.report.maskKeys |= arguments.mask;

    const report::Headless application;
    const report::Composition composition = report::compose(study, chapters);
    for (const std::string& output : arguments.outputs)
        report::write(study, std::make_shared<const report::Report>(composition.report), output);
    if (!study.scenario.report.maskKeys && !composition.keyValues.empty())
        complain(fmt::format("shardlab: the report prints {} from the data. --mask replaces them",
                             counted(composition.keyValues.size(), "key value")));
    return ExitStatus::Success;
}

} // namespace

Command reportCommand()
{
    const auto arguments = std::make_shared<ReportArguments>();
    return {"report", "Write a report for a design review",
            arguments->options({{"-o,--output", "OUT", "Ends in .pdf, .html, .md, .csv or .json; may repeat",
                                 &arguments->outputs, true},
                                {"--sections", "A,B", fmt::format("Only these of: {}", fmt::join(chapterKeys(), ", ")),
                                 &arguments->sections},
                                {"--mask", {}, "Print stand-ins for the values of keys", &arguments->mask}}),
            [arguments] { return run(*arguments); }};
}

} // namespace shardlab::app
