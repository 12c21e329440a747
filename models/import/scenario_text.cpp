#include "models/import/scenario_text.h"

#include "models/core/format.h"
#include "models/core/zipf.h"
#include "models/scenario/edit.h"
#include "models/scenario/syntax.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace shardlab::importing {
namespace {

struct Entry {
    std::string key;
    std::string value;
    std::string mark;
};

/// Nothing is written for times that vary about as the default, exponential ones do.
void addVariation(std::vector<Entry>& entries, double variation)
{
    if (variation > 0.45 && variation < 1.4)
        return;
    entries.push_back({"distribution", "\"lognormal\""});
    entries.push_back({"cv", fmt::format("{:.2f}", std::min(variation, 10.0)), "measured"});
}

std::string rangeText(const PlannedStep& step, const Catalog& catalog)
{
    const PlannedRange& range = *step.range;
    const bool times = catalog.columnAt(step.table, range.column).type == ValueType::Time;
    return fmt::format("{{ column = {}, width = {}{} }}", tomlString(catalog.spelled(step.table, range.column)),
                       times ? tomlDuration(range.width) : tomlCount(std::floor(range.width)),
                       range.latest ? ", latest = true" : "");
}

/// Requests follow the rows, unless the commonest value is none at all: equality never asks for that one.
void addPick(std::vector<Entry>& entries, const PlannedStep& step, const Catalog& catalog)
{
    if (step.where.empty() || isPointStep(step, catalog))
        return;
    const CatalogColumn& column = catalog.columnAt(step.table, step.where.front());
    if (!column.emptyIsCommonest())
        return;
    const ColumnSpread& spread = *column.spread;
    const double top = spread.commonShares.empty() ? 0 : spread.commonShares.front() / (1 - spread.emptyShare);
    entries.push_back(
        {"pick",
         fmt::format("{{ by = {}, skew = {:.2f} }}", tomlString(catalog.spelled(step.table, step.where.front())),
                     zipfExponent(std::llround(column.distinct), 1, top).value_or(0)),
         "assumed: as skewed as the rows that have a value"});
}

/// Only the first step of a query draws a row.
std::vector<Entry> entriesOf(const PlannedStep& step, bool isFirst, const Catalog& catalog)
{
    static constexpr std::array<std::string_view, 4> kinds{"read", "insert", "update", "delete"};
    const CatalogTable& table = catalog.tables[step.table];
    std::vector<Entry> entries{{"table", tomlString(table.name)}};
    if (step.kind != StatementKind::Read)
        entries.push_back({"kind", tomlString(kinds.at(indexOf(step.kind)))});

    std::vector<std::string> where;
    std::vector<std::string> joins;
    std::vector<std::string> sets;
    std::ranges::transform(step.where, std::back_inserter(where),
                           [&](const Walk& walk) { return catalog.spelled(step.table, walk); });
    std::ranges::transform(step.joins, std::back_inserter(joins),
                           [&](std::size_t index) { return catalog.tables[index].name; });
    for (const std::size_t index : step.sets) {
        if (const CatalogColumn& column = table.columns[index]; column.used && column.copyOf.empty())
            sets.push_back(column.name);
    }
    for (const auto& [key, names] : {std::pair{"where", where}, std::pair{"join", joins}, std::pair{"sets", sets}}) {
        if (!names.empty())
            entries.push_back({key, tomlStrings(names)});
    }
    if (isFirst)
        addPick(entries, step, catalog);
    if (step.range)
        entries.push_back({"range", rangeText(step, catalog), step.range->widthIsAssumed ? "assumed" : "measured"});
    if (step.keys > 1)
        entries.push_back({"keys", tomlCount(step.keys), step.keysAreAssumed ? "assumed" : "measured"});

    const std::string mark = step.timed ? "measured" : "assumed";
    entries.push_back({"service", tomlDuration(1000 * step.service),
                       step.timed && step.scan > 0 ? "measured: the time of a read by key" : mark});
    if (step.scan > 0)
        entries.push_back(
            {"scan", tomlDuration(1000 * step.scan), step.timed ? "measured: the rest of its mean time" : mark});
    if (step.variation)
        addVariation(entries, *step.variation);
    return entries;
}

/// A step has one line, and so one mark.
void writeInline(MarkedText& out, const std::vector<Entry>& entries)
{
    std::vector<std::string> settings;
    std::vector<std::string> assumed;
    bool measured = false;
    for (const auto& [key, value, mark] : entries) {
        settings.push_back(key + " = " + value);
        measured = measured || mark.starts_with("measured");
        if (mark.starts_with("assumed"))
            assumed.push_back(key);
    }
    out.line(fmt::format("  {{ {} }},", fmt::join(settings, ", ")),
             assumed.empty() ? "measured"
             : measured      ? fmt::format("assumed: {}; the rest is measured", fmt::join(assumed, ", "))
                             : "assumed");
}

std::string originOf(const PlannedQuery& query, const QueryFile* file)
{
    if (query.statements.empty())
        return {};
    std::vector<std::string> numbers;
    for (const std::size_t index :
         std::span{query.statements}.first(std::min<std::size_t>(query.statements.size(), 12)))
        numbers.push_back(std::to_string(index + 1));
    if (query.statements.size() == 1)
        return fmt::format("Statement {}, on line {}.", numbers.front(),
                           file->statements[query.statements.front()].line);
    return fmt::format("Statements {}{}.", fmt::join(numbers, ", "),
                       query.statements.size() > numbers.size() ? " and more" : "");
}

void writeQuery(MarkedText& out, const PlannedQuery& query, const Blueprint& blueprint)
{
    out.section("query", query.name, originOf(query, blueprint.queryFile));
    if (query.transaction)
        out.set("transaction", "true");
    if (query.steps.size() == 1) {
        for (const auto& [key, value, mark] : entriesOf(query.steps.front(), true, blueprint.catalog))
            out.set(key, value, mark);
        return;
    }
    out.line("steps = [");
    for (const PlannedStep& step : query.steps)
        writeInline(out, entriesOf(step, &step == query.steps.data(), blueprint.catalog));
    out.line("]");
}

void writeClients(MarkedText& out, const Blueprint& blueprint)
{
    const auto number = [](double value) { return value >= 100 ? tomlCount(value) : tomlNumber(value); };
    const bool counted = blueprint.queryFile != nullptr && blueprint.queryFile->countsCalls;
    out.section("clients", "app");
    out.set("rate", number(blueprint.rig.rate.value), blueprint.rig.rate.mark);
    for (const PlannedQuery& query : blueprint.queries)
        out.set("mix." + tomlKey(query.name), number(query.calls), counted ? "measured: calls" : "assumed");
}

void writeDesign(MarkedText& out, const Proposal& design, const Blueprint& blueprint, const std::string& engine)
{
    const Catalog& catalog = blueprint.catalog;
    const auto keyOf = [&catalog](const ProposedTable& placed) {
        return '[' + tomlString(catalog.spelled(placed.table, placed.key)) + ']';
    };
    out.section("design", design.name, design.reason);
    if (!engine.empty())
        out.set("engine", tomlString(engine));
    const std::string key = keyOf(design.tables.front());
    out.set("key", key);
    if (!design.strategy.empty() || engine.empty())
        out.set("strategy", tomlString(design.strategy.empty() ? "hash" : design.strategy));
    out.set("nodes", tomlCount(blueprint.rig.nodes.value), blueprint.rig.nodes.mark);
    for (const ProposedTable& placed : design.tables) {
        const std::string path = "table." + tomlKey(catalog.tables[placed.table].name);
        if (placed.key.empty())
            out.set(path + ".copied", "true");
        else if (!placed.followsDesign && !design.strategy.empty() && engine.empty())
            out.set(path, "{ key = " + keyOf(placed) + ", strategy = \"hash\" }");
        else if (keyOf(placed) != key)
            out.set(path + ".key", keyOf(placed));
    }
    for (const ProposedTable& index : design.indexes) {
        const std::string& table = catalog.tables[index.table].name;
        out.set("index." + tomlKey(table + "_by_" + catalog.columnAt(index.table, index.key).name),
                fmt::format("{{ table = {}, key = {} }}", tomlString(table), keyOf(index)));
    }
}

} // namespace

std::string scenarioText(const Blueprint& blueprint, const ImportOptions& options)
{
    const Catalog& catalog = blueprint.catalog;
    MarkedText out;
    out.comment(fmt::format("Imported from {}.", fmt::join(blueprint.sources, ", ")));
    out.comment("Check the numbers that are marked as assumed before you rely on the results.");
    out.set("format", "1");
    out.set("title", tomlString("Sharding " + catalog.tables[blueprint.designs.front().tables.front().table].name));
    out.section("run");
    out.set("duration", tomlString(tomlNumber(blueprint.rig.seconds) + 's'), "assumed");
    for (std::size_t index = 0; index < catalog.tables.size(); ++index) {
        if (catalog.tables[index].included)
            writeTable(out, catalog, index, options.scenarioFile);
    }
    for (const PlannedQuery& query : blueprint.queries)
        writeQuery(out, query, blueprint);
    writeClients(out, blueprint);
    out.section("node_type", blueprint.rig.nodeType);
    out.set("preset", tomlString(blueprint.rig.nodeType), "assumed");
    for (const Proposal& design : blueprint.designs)
        writeDesign(out, design, blueprint, options.engine);
    out.section("goals");
    out.set("utilization", "\"70%\"", "assumed");
    out.set("storage", "\"80%\"", "assumed");
    return out.text();
}

} // namespace shardlab::importing
