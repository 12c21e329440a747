#include "models/core/format.h"
#include "models/import/catalog.h"
#include "models/import/names.h"
#include "models/import/sources.h"
#include "models/import/table_match.h"
#include "models/scenario/mistakes.h"

#include <fmt/core.h>

#include <algorithm>

namespace shardlab::importing {
namespace {

/// PostgreSQL's header of a row, and its pointer in the page.
constexpr double rowOverhead = 28;

Marked rowSizeOf(const CatalogTable& table, const std::string& mark)
{
    double bytes = rowOverhead;
    for (const CatalogColumn& column : table.columns)
        bytes += column.width;
    return {bytes, mark};
}

bool isDeclaredUnique(const CatalogTable& table, const std::string& column)
{
    return table.declared != nullptr && findName(table.declared->uniqueColumns, column);
}

void addSchema(Catalog& catalog, const Schema& schema)
{
    catalog.schemas.push_back(&schema);
    for (const Diagnostic& diagnostic : schema.notes)
        catalog.note(diagnostic.text() + '.');
    // The default schema's tables have the first claim to their plain names.
    for (const bool usual : {true, false}) {
        for (const DeclaredTable& declared : schema.tables) {
            if ((declared.name.schema == "public") != usual || catalog.byId.find(declared.name))
                continue;
            CatalogTable& table = catalog.add(declared.name);
            table.declared = &declared;
            for (const auto& [name, type, width] : declared.columns)
                table.columns.push_back({{name, type, isDeclaredUnique(table, name), static_cast<double>(width)}});
            table.rowSize = rowSizeOf(table, "assumed from the types of its columns");
        }
    }
}

void addStats(Catalog& catalog, const SourceFile& source, const TableStats& stats)
{
    const auto known = catalog.find(stats.name);
    CatalogTable& table = known ? catalog.tables[*known] : catalog.add(stats.name);
    if (table.id.name != stats.name.name) {
        // Autovacuum analyses partitions, but never the table that they are part of.
        if (table.source == nullptr && stats.rows)
            table.rows = {table.rows.value + *stats.rows, "measured: the sum of its partitions"};
        return;
    }
    table.source = &source;
    for (const ColumnFacts& facts : stats.columns) {
        const auto declared = std::ranges::find(table.columns, facts.name, &CatalogColumn::name);
        if (declared == table.columns.end()) {
            table.columns.push_back({facts});
            continue;
        }
        declared->spread = facts.spread;
        declared->width = facts.width;
        declared->unique = declared->unique || facts.unique;
    }
    table.rowSize = rowSizeOf(table, "measured: avg_width and a row's header, without indexes");
    if (stats.rows)
        table.rows = {*stats.rows, "measured: " + table.sourceName()};
}

ColumnFacts factsOf(const ColumnProfile& column, std::int64_t rowCount)
{
    const ValueCounts& counts = column.counts;
    const auto rows = static_cast<double>(rowCount);
    ColumnSpread spread{.distinct = std::max(static_cast<double>(counts.distinct), 1.0),
                        .emptyShare = static_cast<double>(counts.empty) / rows,
                        .monotonicity = column.monotonicity};
    for (const CommonValue& value : counts.commonest)
        spread.commonShares.push_back(static_cast<double>(value.count) / rows);
    if ((column.type == ValueType::Integer || column.type == ValueType::Time) && counts.distinct > 0) {
        spread.extent = static_cast<double>(std::get<std::int64_t>(column.highest)) -
                        static_cast<double>(std::get<std::int64_t>(column.lowest)) + 1;
    }
    const bool repeats = !counts.commonest.empty() && counts.commonest.front().count > 1;
    const bool unique = !repeats && counts.empty == 0 && spread.distinct >= rows * (1 - 4 * counts.distinctError);
    return {column.name, column.type, unique, column.meanWidth, spread, column.problem ? column.problem->text() : ""};
}

bool fitsInSample(const SourceFile& source, const DataProfile& profile)
{
    std::error_code unknown;
    const double text =
        static_cast<double>(profile.rows) * (profile.meanRowBytes() + static_cast<double>(profile.columns.size()));
    return file_size(source.path, unknown) <= maxSampleBytes && text <= 0.9 * maxSampleBytes;
}

CatalogTable& tableFor(Catalog& catalog, const SourceFile& source, const std::vector<NamedTable>& named,
                       const ImportOptions& options)
{
    const auto given = options.tableNames.find(source.path);
    const std::vector<std::string> columns =
        namesOf(std::get<DataProfile>(source.content).columns, &ColumnProfile::name);
    const auto match = given != options.tableNames.end() ? findName(namesOf(named, &NamedTable::name), given->second)
                                                         : matchTable(named, source.path, columns);
    std::string name = match ? named[*match].name : snakeCase(bareName(source.path));
    if (!match && given != options.tableNames.end())
        name = given->second;
    if (!match && !named.empty()) {
        catalog.note(fmt::format(
            "{} matches no table of the other files, so it stands alone. If it is one of {}, give it that name.",
            source.path.filename().string(), showSome(namesOf(named, &NamedTable::name))));
    }
    const auto known = catalog.find({{}, name});
    if (known && catalog.tables[*known].profile() != nullptr) {
        throw InputError({source.path.string()},
                         fmt::format("holds table {}, as {} does", quote(name), catalog.tables[*known].sourceName()),
                         "Join the two files, or give one of them another table name");
    }
    return known ? catalog.tables[*known] : catalog.add({{}, name.empty() ? "data" : name});
}

void addRows(Catalog& catalog, CatalogTable& table, const SourceFile& source, const ImportOptions& options)
{
    const auto& profile = std::get<DataProfile>(source.content);
    table.source = &source;
    table.columns.clear();
    for (const ColumnProfile& column : profile.columns)
        table.columns.push_back({factsOf(column, profile.rows)});
    if (!table.rowSize.measured())
        table.rowSize = rowSizeOf(table, "measured: the file's mean row and a row's header, without indexes");
    if (table.rows.value < static_cast<double>(profile.rows))
        table.rows = {static_cast<double>(profile.rows), "measured: the rows in " + table.sourceName()};
    table.sampled = options.useSamples && fitsInSample(source, profile);
    if (options.useSamples && !table.sampled) {
        catalog.note(fmt::format("{} is past the {} of a sample, so {} is generated from the file's statistics.",
                                 table.sourceName(), formatBytes({maxSampleBytes}), table.name));
    }
    for (const Diagnostic& diagnostic : profile.notes)
        catalog.note(diagnostic.text() + '.');
    for (const CatalogColumn& column : table.columns) {
        if (!column.problem.empty())
            catalog.note(column.problem + ". No key or filter uses that column.");
    }
}

std::vector<NamedTable> namedTables(const Catalog& catalog, std::span<const LoggedStatement> statements)
{
    std::vector<NamedTable> named;
    named.reserve(catalog.tables.size());
    for (const CatalogTable& table : catalog.tables)
        named.push_back({table.id.name, namesOf(table.columns, &CatalogColumn::name)});
    for (const LoggedStatement& statement : statements)
        noteNames(sql::shapeOf(statement.text, catalog.knowledge()), named);
    return named;
}

} // namespace

Catalog catalogOf(const SourceFiles& sources, std::span<const LoggedStatement> statements, const ImportOptions& options)
{
    Catalog catalog;
    for (const auto& source : sources) {
        if (const auto* schema = std::get_if<Schema>(&source->content))
            addSchema(catalog, *schema);
    }
    for (const auto& source : sources) {
        if (const auto* stats = std::get_if<std::vector<TableStats>>(&source->content))
            std::ranges::for_each(*stats, [&](const TableStats& table) { addStats(catalog, *source, table); });
    }
    if (std::ranges::none_of(sources, [](const auto& source) { return source->kind() == SourceKind::Rows; }))
        return catalog;
    const std::vector<NamedTable> named = namedTables(catalog, statements);
    for (const auto& source : sources) {
        if (source->kind() == SourceKind::Rows)
            addRows(catalog, tableFor(catalog, *source, named, options), *source, options);
    }
    return catalog;
}

} // namespace shardlab::importing
