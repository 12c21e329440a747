#include "models/import/inclusion.h"

#include "models/scenario/mistakes.h"

#include <algorithm>
#include <set>

namespace shardlab::importing {
namespace {

using TableSet = std::set<std::size_t>;

constexpr std::size_t mostUnqueried = 10;
constexpr double leastUnqueriedShare = 0.01;
constexpr std::size_t mostWithAllAncestors = 30;

bool isPartition(const Catalog& catalog, std::size_t table)
{
    return catalog.find(catalog.tables[table].id) != table;
}

/// A table that only a schema knows has no size to speak of, and counts only if there is nothing else.
void addUnqueried(const Catalog& catalog, TableSet& wanted)
{
    const auto measured = [](const CatalogTable& table) { return table.source != nullptr; };
    const bool onlySchema = wanted.empty() && std::ranges::none_of(catalog.tables, measured);
    std::vector<std::size_t> others;
    double bytes = 0;
    for (std::size_t index = 0; index < catalog.tables.size(); ++index) {
        const CatalogTable& table = catalog.tables[index];
        if (table.profile() != nullptr)
            wanted.insert(index);
        if ((measured(table) || onlySchema) && !isPartition(catalog, index)) {
            others.push_back(index);
            bytes += table.bytes();
        }
    }
    std::ranges::stable_sort(others, std::greater{},
                             [&catalog](std::size_t index) { return catalog.tables[index].bytes(); });
    for (const std::size_t index : std::span{others}.first(std::min(others.size(), mostUnqueried))) {
        if (catalog.tables[index].bytes() >= leastUnqueriedShare * bytes || index == others.front())
            wanted.insert(index);
    }
}

void addTablesAlong(const Catalog& catalog, std::size_t table, const Walk& walk, TableSet& tables)
{
    for (const std::size_t column : walk) {
        if (const auto& reference = catalog.tables[table].columns[column].reference)
            tables.insert(table = reference->table);
    }
}

/// Their parents, and the ancestors by way of which they are linked, joined or filtered.
TableSet withCloseAncestors(const Catalog& catalog, const TableSet& wanted, std::span<const PlannedQuery> queries)
{
    TableSet tables = wanted;
    for (const std::size_t table : wanted) {
        for (const auto& [ancestor, walk] : catalog.lineage(table)) {
            if (walk.size() == 1 || wanted.contains(ancestor))
                addTablesAlong(catalog, table, walk, tables);
        }
    }
    const auto addJoin = [&](std::size_t one, std::size_t other) {
        for (const auto& [ancestor, walk] : catalog.lineage(one)) {
            if (const auto theirs = catalog.walkTo(other, ancestor)) {
                addTablesAlong(catalog, one, walk, tables);
                return addTablesAlong(catalog, other, *theirs, tables);
            }
        }
    };
    for (const PlannedQuery& query : queries) {
        for (const PlannedStep& step : query.steps) {
            for (const Walk& walk : step.where)
                addTablesAlong(catalog, step.table, catalog.resolved(step.table, walk), tables);
            std::ranges::for_each(step.joins, [&](std::size_t joined) { addJoin(step.table, joined); });
        }
    }
    return tables;
}

/// A column that leads to a table that is left out becomes a plain one.
void cutReferences(Catalog& catalog, const TableSet& kept)
{
    for (const std::size_t table : kept) {
        for (CatalogColumn& column : catalog.tables[table].columns) {
            if (column.reference && !kept.contains(column.reference->table))
                column.reference.reset();
        }
    }
    for (const std::size_t table : kept) {
        std::vector<CatalogColumn>& columns = catalog.tables[table].columns;
        for (CatalogColumn& column : columns) {
            if (!column.copyOf.empty() && !columns[column.copyOf.front()].reference)
                column.copyOf.clear();
        }
    }
}

void include(Catalog& catalog, std::size_t index)
{
    CatalogTable& table = catalog.tables[index];
    table.included = true;
    if (table.key)
        catalog.use(index, {*table.key});
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        if (const std::optional<Reference> reference = table.columns[column].reference) {
            catalog.use(index, {column});
            catalog.use(reference->table, {reference->column});
        }
    }
}

void noteLeftOut(Catalog& catalog)
{
    std::vector<std::string> names;
    for (std::size_t index = 0; index < catalog.tables.size(); ++index) {
        const CatalogTable& table = catalog.tables[index];
        if (!table.included && table.columnsAreKnown() && !isPartition(catalog, index))
            names.push_back(table.name);
    }
    if (!names.empty())
        catalog.note("Left out, as neither queried much nor known to be large: " + showSome(names) + '.');
}

} // namespace

void includeTables(Catalog& catalog, std::span<const PlannedQuery> queries)
{
    TableSet wanted;
    for (const PlannedQuery& query : queries) {
        for (const PlannedStep& step : query.steps) {
            wanted.insert(step.table);
            wanted.insert(step.joins.begin(), step.joins.end());
        }
    }
    addUnqueried(catalog, wanted);
    TableSet kept;
    for (const std::size_t table : wanted) {
        for (const auto& [ancestor, walk] : catalog.lineage(table))
            kept.insert(ancestor);
    }
    if (kept.size() > mostWithAllAncestors) {
        kept = withCloseAncestors(catalog, wanted, queries);
        cutReferences(catalog, kept);
    }
    for (const std::size_t table : kept)
        include(catalog, table);
    useColumns(catalog, queries);
    noteLeftOut(catalog);
}

void useColumns(Catalog& catalog, std::span<const PlannedQuery> queries)
{
    for (const PlannedQuery& query : queries) {
        for (const PlannedStep& step : query.steps) {
            std::ranges::for_each(step.where, [&](const Walk& walk) { catalog.use(step.table, walk); });
            if (step.range)
                catalog.use(step.table, step.range->column);
        }
    }
}

} // namespace shardlab::importing
