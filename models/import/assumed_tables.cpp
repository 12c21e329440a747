#include "models/import/catalog.h"
#include "models/import/names.h"

#include <algorithm>

namespace shardlab::importing {
namespace {

/// By the names that people give such columns.
bool looksUnique(const std::string& column)
{
    const std::string name = folded(column);
    return name == "email" || name == "username" || name == "login" || name == "slug" || name.ends_with("token");
}

void assumeColumns(CatalogTable& table, const sql::StatementShape& shape, std::size_t use)
{
    for (const std::string& name : shape.columnsOf(use)) {
        if (!table.findColumn(name)) {
            table.columns.push_back({{name,
                                      looksLikeTimeColumn(name) ? ValueType::Time
                                      : looksUnique(name)       ? ValueType::Text
                                                                : ValueType::Integer,
                                      looksUnique(name)}});
            CatalogSize{.columnsOfLatest = table.columns.size()}.check({.key = table.name});
        }
    }
    for (const sql::RangeFilter& range : shape.uses[use].ranges) {
        if (range.fromNow || range.width)
            table.columns[*table.findColumn(range.column)].type = ValueType::Time;
    }
}

/// The column by which statements alone find the table's rows, if there is just one: products by stock_code.
std::optional<std::size_t> soleFilter(const Catalog& catalog, const CatalogTable& table,
                                      std::span<const sql::TableUse* const> filtered)
{
    std::optional<std::size_t> sole;
    for (const sql::TableUse* use : filtered) {
        const auto column = table.findColumn(use->fixed.front());
        if (use->fixed.size() > 1 || (sole && sole != column))
            return std::nullopt;
        sole = column;
    }
    const std::string name = sole ? table.columns[*sole].name : "";
    const auto claims = [&name](const CatalogTable& other) {
        return namesRowOf(name, other.id.name) || (other.key && folded(other.columns[*other.key].name) == folded(name));
    };
    // tenant_id names another thing's row, whether or not that has a table here.
    const bool own = looksLikeId(name) && !folded(name).ends_with("id") && std::ranges::none_of(catalog.tables, claims);
    return own ? sole : std::nullopt;
}

std::optional<std::size_t> keyOf(const CatalogTable& table)
{
    const auto first = [&table](auto fits) -> std::optional<std::size_t> {
        const auto found = std::ranges::find_if(
            table.columns, [&](const CatalogColumn& column) { return column.problem.empty() && fits(column); });
        return found == table.columns.end() ? std::nullopt : std::optional<std::size_t>{found - table.columns.begin()};
    };
    const auto declared = [&table](const CatalogColumn& column) {
        return table.declared != nullptr && table.declared->primaryKey.size() == 1 &&
               folded(table.declared->primaryKey.front()) == folded(column.name);
    };
    const auto named = [&table](const CatalogColumn& column) {
        return (column.unique || !column.spread) &&
               (folded(column.name) == "id" || namesRowOf(column.name, table.id.name));
    };
    const auto uniqueId = [](const CatalogColumn& column) { return column.unique && looksLikeId(column.name); };
    const auto leading = [&table](const CatalogColumn& column) {
        return column.unique && column.spread && &column == table.columns.data() && column.type != ValueType::Time &&
               column.type != ValueType::Decimal;
    };
    for (const auto key : {first(declared), first(named), first(uniqueId), first(leading)}) {
        if (key)
            return key;
    }
    return std::nullopt;
}

} // namespace

void addAssumedTables(Catalog& catalog, std::span<const sql::StatementShape> shapes)
{
    std::map<std::size_t, std::vector<const sql::TableUse*>> filtered;
    for (const sql::StatementShape& shape : shapes) {
        for (std::size_t use = 0; use < shape.uses.size(); ++use) {
            const auto known = catalog.find(shape.uses[use].table);
            CatalogTable& table = known ? catalog.tables[*known] : catalog.add(shape.uses[use].table);
            if (!table.columnsAreKnown())
                assumeColumns(table, shape, use);
            if (shape.uses[use].fixedDirectly)
                filtered[known.value_or(catalog.tables.size() - 1)].push_back(&shape.uses[use]);
        }
    }
    for (CatalogTable& table : catalog.tables)
        table.key = keyOf(table);
    for (std::size_t index = 0; index < catalog.tables.size(); ++index) {
        CatalogTable& table = catalog.tables[index];
        if (!table.key && !table.columnsAreKnown())
            table.key = soleFilter(catalog, table, filtered[index]);
        if (!table.key && (!table.columnsAreKnown() || table.columns.empty())) {
            table.key = table.columns.size();
            table.columns.push_back({{"id", ValueType::Integer}});
        }
        if (table.key)
            table.columns[*table.key].unique = true;
    }
}

} // namespace shardlab::importing
