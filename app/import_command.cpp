#include "app/commands.h"
#include "app/console.h"
#include "app/read_arguments.h"
#include "app/watcher.h"
#include "models/import/import_arguments.h"
#include "models/scenario/engine.h"
#include "ui/document/files.h"
#include "ui/text/import_summary.h"

#include <fstream>
#include <sstream>

namespace shardlab::app {
namespace {

struct Arguments : ImportArguments {
    ReadArguments reading;
    bool force = false;
    bool json = false;
};

bool holds(const std::filesystem::path& file, const std::string& text)
{
    std::error_code unreadable;
    if (file_size(file, unreadable) != text.size())
        return false;
    std::ostringstream content;
    content << std::ifstream{file, std::ios::binary}.rdbuf();
    return content.view() == text;
}

ExitStatus run(const Arguments& arguments)
{
    const ImportOptions options = arguments.options();
    std::vector<SourceRequest> requests = arguments.requests();
    const std::filesystem::path output = arguments.output;
    for (SourceRequest& request : requests) {
        request.reading = arguments.reading.read();
        ui::refuseToOverwrite(output, {&request.path, 1});
    }

    SourceFiles sources;
    for (const SourceRequest& request : requests) {
        sources.push_back(std::make_shared<const SourceFile>(
            watched([&request](const auto& stop, const auto& progress) { return readSource(request, stop, progress); },
                    "Reading")));
    }
    const Imported imported = importScenario(sources, options);
    if (!output.empty()) {
        std::error_code leftToWriting;
        if (!arguments.force && is_regular_file(output, leftToWriting) && !holds(output, "") &&
            !holds(output, imported.text)) {
            throw InputError({arguments.output}, "exists, and would lose what was changed in it",
                             "Name another file, or add --force to replace it");
        }
        ui::writeAtomically(output, imported.text);
    }
    print(arguments.json ? text::importJson(imported, output) : text::importSummary(imported, output, outputStyle()));
    return ExitStatus::Success;
}

} // namespace

Command importCommand()
{
    const auto given = std::make_shared<Arguments>();
    std::vector<Option> options{
        {"DATA", {}, "Data files, one for each table; also any of the three kinds below", &given->files},
        {"-o,--output", "FILE", "The scenario to write; without it, only show what was found", &given->output},
        {"--queries", "FILE", "An export of pg_stat_statements, or a file of SQL", &given->queries},
        {"--schema", "FILE", "The output of pg_dump --schema-only", &given->schemas},
        {"--stats", "FILE", "An export of pg_stats, in place of rows", &given->statistics},
        {"--table", "NAME=FILE", "A data file that is not named after its table", &given->tables},
        {"--rows", "TABLE=N", "A table's true size, such as orders=200M", &given->rows},
        {"--rate", "N", "Requests a second", &given->rate},
        {"--period", "TIME", "How long the calls were counted for, such as 24h; it gives the rate", &given->period},
        {"--transaction", "[NAME=]N,N", "Statements, by number, that commit together", &given->transactions},
        {.name = "--engine",
         .value = "NAME",
         .help = "The database system whose placement the designs follow",
         .target = &given->engine,
         .hints = {engineNames.begin(), engineNames.end()}},
        {"--node-type", "PRESET", "small, medium (the default), large, memory or storage", &given->nodeType},
        {.name = "--nodes", .value = "N", .help = "Nodes in each design", .target = &given->nodes, .most = 100'000},
        {"--no-samples", {}, "Describe data files by their statistics, and do not refer to them", &given->noSamples},
        {.name = "--force", .help = "Replace the output file", .target = &given->force, .needs = "--output"},
        {"--json", {}, "Print what was found as one JSON document", &given->json}};
    given->reading.addTo(options);
    return {"import", "Write a scenario from data files, a schema, statistics and queries", options,
            [given] { return run(*given); }};
}

} // namespace shardlab::app
