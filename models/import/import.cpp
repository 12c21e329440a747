#include "models/import/import.h"

#include "models/core/format.h"
#include "models/import/inclusion.h"
#include "models/import/rig.h"
#include "models/import/sources.h"
#include "models/import/sql_tokens.h"
#include "models/scenario/mistakes.h"
#include "models/scenario/read.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace shardlab {
namespace {

using namespace importing;

const QueryFile* queryFileOf(const SourceFiles& sources)
{
    const QueryFile* found = nullptr;
    for (const auto& source : sources) {
        const auto* file = std::get_if<QueryFile>(&source->content);
        if (file != nullptr && found != nullptr) {
            throw InputError({source->path.string()},
                             "is a second file of queries, after " + found->path.filename().string(),
                             "Give one: the calls of two cannot be weighed against each other");
        }
        found = file != nullptr ? file : found;
    }
    return found;
}

sql::StatementShape shapeOf(const LoggedStatement& statement, const sql::Knowledge& knowledge)
{
    if (statement.calls == 0)
        return {.setAside = "never called"};
    if (statement.nested && statement.text.find("FOR KEY SHARE OF x") != std::string::npos)
        return {.setAside = "a foreign-key check, timed with its cause"};
    return sql::shapeOf(statement.text, knowledge);
}

std::vector<ImportedStatement> listStatements(const Blueprint& blueprint, std::span<const sql::StatementShape> shapes)
{
    std::vector<ImportedStatement> list;
    for (std::size_t index = 0; index < shapes.size(); ++index) {
        const LoggedStatement& statement = blueprint.queryFile->statements[index];
        list.push_back({.line = statement.line,
                        .text = sql::masked(statement.text),
                        .calls = statement.calls,
                        .milliseconds = statement.timing ? std::optional{statement.timing->mean} : std::nullopt,
                        .setAside = shapes[index].setAside});
    }
    for (const PlannedQuery& query : blueprint.queries) {
        for (const std::size_t index : query.statements) {
            if (std::ranges::count(list[index].queries, query.name) == 0)
                list[index].queries.push_back(query.name);
        }
    }
    return list;
}

[[noreturn]] void refuseEmptyWorkload(const QueryFile& file, std::span<const sql::StatementShape> shapes)
{
    throw InputError(
        {file.path.string(), file.statements.front().line},
        fmt::format("no statement of the file can be used; the first is set aside ({})", shapes.front().setAside),
        "Give an export of pg_stat_statements, or SQL as PostgreSQL spells it");
}

std::vector<ImportedTable> listTables(const Catalog& catalog)
{
    std::vector<ImportedTable> list;
    for (const CatalogTable& table : catalog.tables) {
        if (!table.included)
            continue;
        list.push_back({table.name, table.source != nullptr ? table.source->path : std::filesystem::path{},
                        table.rows.value, table.rows.measured()});
        for (const CatalogColumn& column : table.columns) {
            if (const auto& reference = column.reference) {
                list.back().references.push_back(
                    fmt::format("{} → {}{}", column.name, catalog.tables[reference->table].name,
                                reference->evidence == Evidence::Schema ? "" : " (inferred)"));
            }
        }
    }
    return list;
}

std::vector<std::size_t> likelyTransaction(const Blueprint& blueprint)
{
    std::vector<std::size_t> statements;
    const double commits = blueprint.queryFile != nullptr ? blueprint.queryFile->commits : 0;
    for (const PlannedQuery& query : blueprint.queries) {
        if (query.statements.size() == 1 && query.steps.back().kind != StatementKind::Read &&
            std::abs(query.calls - commits) <= 0.01 * commits)
            statements.push_back(query.statements.front());
    }
    // Inserts first, and a parent's before its children's, since the first step draws the row.
    std::ranges::sort(statements, {}, [&blueprint](std::size_t index) {
        const PlannedStep& step =
            std::ranges::find(blueprint.queries, std::vector{index}, &PlannedQuery::statements)->steps.back();
        return std::tuple{step.kind != StatementKind::Insert, blueprint.catalog.lineage(step.table).size(), index};
    });
    return statements.size() > 1 ? statements : std::vector<std::size_t>{};
}

/// The scenario exists only in memory, so its lines mean nothing to the user. What is at fault is an option or a limit.
Scenario check(const Blueprint& blueprint, const ImportOptions& options)
{
    try {
        return readScenario(scenarioText(blueprint, options), options.scenarioFile);
    } catch (const InputError& error) {
        Diagnostic first = error.diagnostics().front();
        if (first.origin.file == options.scenarioFile.string())
            first.origin = {.key = first.origin.key.ends_with(".engine")   ? "engine"
                                   : first.origin.key.ends_with(".preset") ? "node type"
                                                                           : first.origin.key};
        throw InputError({first});
    }
}

/// An engine has only some strategies. Returns a draft, which keeps the samples in memory for the next.
Scenario keepPossibleDesigns(Blueprint& blueprint, const ImportOptions& options)
{
    if (options.engine.empty())
        return check(blueprint, options);
    const std::vector<Proposal> proposed = std::exchange(blueprint.designs, {blueprint.designs.front()});
    Scenario draft = check(blueprint, options);
    for (const Proposal& design : std::span{proposed}.subspan(1)) {
        blueprint.designs.push_back(design);
        try {
            draft = check(blueprint, options);
        } catch (const InputError&) {
            blueprint.designs.pop_back();
        }
    }
    return draft;
}

void fitRig(Blueprint& blueprint, const ImportOptions& options)
{
    const std::optional<Marked> rate = givenRate(blueprint, options);
    if (options.nodeType == "router")
        throw InputError({.key = "node type"}, "a router holds no data", "Give another, such as medium");
    Rig& rig = blueprint.rig;
    rig = {options.nodeType.empty() ? "medium" : options.nodeType,
           {options.nodes ? *options.nodes : leastNodes, "assumed: given to the import"},
           {1, {}}};
    Scenario draft = keepPossibleDesigns(blueprint, options);
    if (!options.nodes) {
        rig.nodes = nodesFor(blueprint, draft, rate ? rate->value : 0);
        draft = check(blueprint, options);
    }
    rig.rate = rate ? *rate : safeRate(blueprint, draft);
    rig.seconds = secondsFor(blueprint, draft);
    draft = check(blueprint, options);
}

} // namespace

std::size_t Imported::setAside() const
{
    return std::ranges::count_if(statements, [](const ImportedStatement& one) { return !one.setAside.empty(); });
}

std::vector<std::pair<std::string, std::size_t>> Imported::reasonsForSettingAside() const
{
    std::map<std::string, std::size_t> counts;
    for (const ImportedStatement& statement : statements) {
        if (!statement.setAside.empty())
            ++counts[statement.setAside.substr(0, statement.setAside.find(':'))];
    }
    std::vector<std::pair<std::string, std::size_t>> reasons{counts.begin(), counts.end()};
    std::ranges::stable_sort(reasons, std::greater{}, [](const auto& reason) { return reason.second; });
    return reasons;
}

Imported importScenario(const SourceFiles& sources, const ImportOptions& options)
{
    if (sources.empty())
        throw InputError({}, "there is nothing to import", "Give a data file, a schema, statistics or queries");
    std::error_code unknown;
    if (!is_directory(absolute(options.scenarioFile).parent_path(), unknown))
        throw InputError({options.scenarioFile.string()}, "its folder does not exist", "Create it, or name another");
    Blueprint blueprint{.queryFile = queryFileOf(sources)};
    for (const auto& source : sources)
        blueprint.sources.push_back(source->path.filename().string());
    const QueryFile* file = blueprint.queryFile;
    if (file == nullptr && !options.transactions.empty())
        throw InputError({.key = "transaction"}, "there are no statements to group", "Add a file of queries");
    const std::span<const LoggedStatement> statements =
        file != nullptr ? file->statements : std::span<const LoggedStatement>{};

    Catalog& catalog = blueprint.catalog = catalogOf(sources, statements, options);
    std::vector<sql::StatementShape> shapes;
    for (const LoggedStatement& statement : statements)
        shapes.push_back(shapeOf(statement, catalog.knowledge()));
    addAssumedTables(catalog, shapes);
    addReferences(catalog, shapes);
    settleSizes(catalog, options);

    if (file != nullptr) {
        blueprint.queries = planQueries(*file, shapes, options.transactions, catalog);
        if (blueprint.queries.empty())
            refuseEmptyWorkload(*file, shapes);
        for (std::size_t index = 0; index < shapes.size(); ++index)
            blueprint.callsLeftOut +=
                !shapes[index].uses.empty() && !shapes[index].setAside.empty() ? statements[index].calls : 0;
    }
    includeTables(catalog, blueprint.queries);
    if (file == nullptr) {
        blueprint.queries = assumeQueries(catalog);
        useColumns(catalog, blueprint.queries);
        catalog.note("No file of queries was given, so the queries and their times are all assumed.");
    }
    blueprint.designs = proposeDesigns(catalog, blueprint.queries);
    fitRig(blueprint, options);

    return {.text = scenarioText(blueprint, options),
            .tables = listTables(catalog),
            .statements = listStatements(blueprint, shapes),
            .queries = namesOf(blueprint.queries, &PlannedQuery::name),
            .designs = namesOf(blueprint.designs, &Proposal::name),
            .rate = blueprint.rig.rate.value,
            .rateIsKnown = options.rate || options.period,
            .likelyTransaction = likelyTransaction(blueprint),
            .notes = catalog.notes};
}

} // namespace shardlab
