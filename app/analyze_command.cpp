#include "app/commands.h"
#include "app/console.h"
#include "app/read_arguments.h"
#include "app/watcher.h"
#include "models/core/format.h"
#include "models/data/table_reader.h"
#include "models/import/table_queries.h"
#include "ui/text/key_ranking.h"

#include <fmt/core.h>

namespace shardlab::app {
namespace {

struct AnalyzeArguments {
    std::string file;
    std::vector<std::string> keys;
    std::string queries;
    std::string table;
    std::string weight;
    std::string trace;
    std::string time;
    unsigned shards = static_cast<unsigned>(KeyOptions().shards);
    unsigned top = 0;
    bool json = false;
    ReadArguments reading;
};

/// Returns what the user should know of them.
Diagnostic addQueries(AnalysisRequest& request, const AnalyzeArguments& arguments)
{
    TableQueries found = queriesOnTable(readQueryFile(arguments.queries), request.file,
                                        TableReader(request.file, request.reading).header().cells, arguments.table);
    request.queries = std::move(found.queries);
    return {{arguments.queries},
            fmt::format("keys are judged by {} on table \"{}\"; {} on other tables, {} set aside",
                        counted(request.queries.size(), "statement"), found.table, found.onOtherTables,
                        found.setAside)};
}

ExitStatus analyze(const AnalyzeArguments& arguments)
{
    constexpr std::size_t keysShown = 10;
    if (!arguments.weight.empty() && !arguments.trace.empty())
        throw InputError({"--trace"}, "--weight gives the traffic too", "Use one of the two");
    AnalysisRequest request{.file = arguments.file,
                            .reading = arguments.reading.read(),
                            .keys = arguments.keys,
                            .weightColumn = arguments.weight,
                            .trace = arguments.trace,
                            .timeColumn = arguments.time,
                            .shards = arguments.shards};
    std::vector<Diagnostic> notes;
    if (!arguments.queries.empty())
        notes.push_back(addQueries(request, arguments));
    const FileAnalysis analysis = watched(
        [&](const std::stop_token& stop, const std::function<void(double)>& progress) {
            request.stop = stop;
            request.progress = progress;
            return analyzeFile(request);
        },
        "Reading");
    const std::size_t shown = arguments.top > 0 ? arguments.top : std::max(keysShown, arguments.keys.size());
    print(arguments.json ? text::toJson(analysis)
                         : text::toKeyRanking(analysis, request.file.filename().string(), shown, outputStyle()));
    notes.insert(notes.end(), analysis.profile.notes.begin(), analysis.profile.notes.end());
    for (const Diagnostic& note : notes)
        complain(note.text());
    for (Diagnostic problem : analysis.ranking.setAside) {
        problem.problem = "not ranked, because " + problem.problem;
        complain(problem.text());
    }
    return ExitStatus::Success;
}

} // namespace

Command analyzeCommand()
{
    const auto arguments = std::make_shared<AnalyzeArguments>();
    std::vector<Option> options{
        {"DATA", {}, "A CSV or JSON Lines file, plain, gzip or zstd", &arguments->file, true},
        {"--key", "A,B", "A candidate key; may repeat. Default: every column, and promising pairs", &arguments->keys},
        {"--queries", "FILE", "An export of pg_stat_statements, or a file of SQL", &arguments->queries},
        {.name = "--table",
         .value = "NAME",
         .help = "What the queries call the table. Default: the one that fits best",
         .target = &arguments->table,
         .needs = "--queries"},
        {"--weight", "COLUMN", "The column that gives each row's traffic", &arguments->weight},
        {"--trace", "FILE", "A row for each request, with a column of the table", &arguments->trace},
        {"--time", "COLUMN", "The column that tells when rows were written. Default: the file's order",
         &arguments->time},
        {.name = "--shards",
         .value = "N",
         .help = "Judge keys for so many shards. Default: 16",
         .target = &arguments->shards,
         .least = 2,
         .most = 10'000},
        {"--top", "N", "List so many keys. Default: 10", &arguments->top},
        {"--json", {}, "Print all keys and columns as one JSON document", &arguments->json}};
    arguments->reading.addTo(options);
    return {"analyze", "Rank shard keys for a data file", options, [arguments] { return analyze(*arguments); }};
}

} // namespace shardlab::app
