#include "models/core/format.h"
#include "models/data/extrapolation.h"
#include "models/data/profile.h"
#include "models/import/catalog.h"
#include "models/import/names.h"
#include "models/scenario/mistakes.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace shardlab::importing {
namespace {

constexpr double maxRows = 1e13;
constexpr double assumedRows = 1e6;
constexpr double assumedChildren = 5;
constexpr double mostAssumedRows = 1e9;
constexpr double assumedRowBytes = 200;
constexpr double assumedIds = 10'000;
constexpr double assumedValues = 10;

/// Parents come before their children.
std::vector<std::size_t> parentsFirst(const Catalog& catalog)
{
    std::vector<std::pair<std::size_t, std::size_t>> ancestors;
    ancestors.reserve(catalog.tables.size());
    for (std::size_t table = 0; table < catalog.tables.size(); ++table)
        ancestors.emplace_back(catalog.lineage(table).size(), table);
    std::ranges::sort(ancestors);
    std::vector<std::size_t> order(ancestors.size());
    std::ranges::transform(ancestors, order.begin(), [](const auto& entry) { return entry.second; });
    return order;
}

std::size_t tableCalled(const Catalog& catalog, const std::string& name)
{
    const std::vector<std::string> names = namesOf(catalog.tables, &CatalogTable::name);
    if (const auto found = findName(names, name))
        return *found;
    const auto hasRows = [](const CatalogTable& table) { return table.profile() != nullptr; };
    if (name.empty() && std::ranges::count_if(catalog.tables, hasRows) == 1)
        return std::ranges::find_if(catalog.tables, hasRows) - catalog.tables.begin();
    if (name.empty() && names.size() == 1)
        return 0;
    if (name.empty())
        throw InputError({.key = "rows"}, "it is unclear which table has that many",
                         "Name it, as in " + names.front() + "=200M");
    throw InputError({.key = "rows"}, "there is no table " + quote(name), suggest(name, names));
}

/// A sampled child whose size is not given keeps its proportion to the parent whose size is.
void applyGivenRows(Catalog& catalog, const ImportOptions& options)
{
    std::vector<double> growth(catalog.tables.size());
    std::vector<bool> given(catalog.tables.size());
    for (const auto& [name, rows] : options.rows) {
        const std::size_t index = tableCalled(catalog, name);
        CatalogTable& table = catalog.tables[index];
        const double inFile = table.profile() != nullptr ? static_cast<double>(table.profile()->rows) : 1;
        if (rows < inFile || rows > maxRows) {
            throw InputError({.key = "rows"},
                             fmt::format("{} cannot have {} rows", quote(table.name), formatCount(rows)),
                             fmt::format("Give from {} to {}", formatCount(inFile), formatCount(maxRows)));
        }
        growth[index] = table.profile() != nullptr ? rows / inFile : 0;
        given[index] = true;
        table.rows = {std::round(rows), "assumed: given to the import"};
    }
    for (const std::size_t index : parentsFirst(catalog)) {
        CatalogTable& table = catalog.tables[index];
        if (given[index] || table.profile() == nullptr || table.rows.value > static_cast<double>(table.profile()->rows))
            continue;
        const double inFile = table.rows.value;
        for (const CatalogColumn& column : table.columns) {
            if (!column.reference || growth[column.reference->table] <= std::max(growth[index], 1.0))
                continue;
            growth[index] = growth[column.reference->table];
            table.rows = {std::min(std::round(inFile * growth[index]), maxRows),
                          "assumed: in proportion to " + catalog.tables[column.reference->table].name};
        }
    }
}

/// pg_stats has no count of rows, but ids are seldom far from 1, 2, 3.
void guessFromIds(CatalogTable& table)
{
    const CatalogColumn* key = table.key ? &table.columns[*table.key] : nullptr;
    if (key != nullptr && key->type == ValueType::Integer && key->spread && key->spread->extent &&
        *key->spread->extent <= 1e11)
        table.rows = {*key->spread->extent, "assumed from the span of " + key->name};
}

double measuredDistinct(const CatalogTable& table, std::size_t index)
{
    const CatalogColumn& column = table.columns[index];
    const double rows = table.rows.value;
    double distinct = column.unique ? rows : column.spread->distinctIn(rows);
    if (const DataProfile* profile = table.profile(); profile != nullptr && rows > static_cast<double>(profile->rows)) {
        distinct = std::max(distinct,
                            static_cast<double>(estimateDistinct(profile->sample.columns[index], std::llround(rows))));
    }
    return std::clamp(std::round(distinct), 1.0, rows);
}

/// The columns that something measures, each as its table and its place there.
struct MeasuredColumns {
    using Place = std::pair<const CatalogTable*, std::size_t>;

    explicit MeasuredColumns(const Catalog& catalog) : byParent(catalog.tables.size())
    {
        for (const CatalogTable& table : catalog.tables) {
            for (std::size_t index = 0; index < table.columns.size(); ++index) {
                const CatalogColumn& column = table.columns[index];
                if (column.spread)
                    firstByName.try_emplace(folded(column.name), &table, index);
                if (column.spread && column.reference)
                    byParent[column.reference->table].emplace_back(&table, index);
            }
        }
    }

    std::map<std::string, Place> firstByName;
    std::vector<std::vector<Place>> byParent;
};

/// A parent has at least as many rows as its children have values.
void guessFromChildren(std::span<const MeasuredColumns::Place> references, Marked& rows)
{
    for (const auto& [child, index] : references) {
        const CatalogColumn& column = child->columns[index];
        if (child->rows.value == 0 && column.spread->distinctShare)
            continue;
        const double values = child->rows.value > 0 ? measuredDistinct(*child, index) : column.spread->distinct;
        if (values > rows.value)
            rows = {values, fmt::format("assumed: one for each {} of {}", column.name, child->name)};
    }
}

void guessFromParents(const Catalog& catalog, CatalogTable& table, double otherwise)
{
    table.rows = {0, "assumed"};
    for (const CatalogColumn& column : table.columns) {
        if (!column.reference)
            continue;
        const CatalogTable& parent = catalog.tables[column.reference->table];
        const bool counted = column.spread && column.spread->distinctShare;
        const double each = counted ? 1 / column.spread->distinct : column.unique ? 1 : assumedChildren;
        const double rows = std::min(each * parent.rows.value, std::max(mostAssumedRows, parent.rows.value));
        if (rows > table.rows.value)
            table.rows = {rows, fmt::format("assumed: {:.3g} for each row of {}", each, parent.name)};
    }
    if (table.rows.value == 0)
        table.rows.value = otherwise;
}

/// An id has the same range in every table, so that its rows are each other's.
double assumedDistinct(const MeasuredColumns& measured, const CatalogTable& table, const CatalogColumn& column)
{
    if (column.unique || column.type == ValueType::Time)
        return table.rows.value;
    if (!looksLikeId(column.name))
        return assumedValues;
    const auto same = measured.firstByName.find(folded(column.name));
    return same == measured.firstByName.end() ? assumedIds : measuredDistinct(*same->second.first, same->second.second);
}

} // namespace

void settleSizes(Catalog& catalog, const ImportOptions& options)
{
    applyGivenRows(catalog, options);
    const MeasuredColumns measured{catalog};
    double largest = 0;
    for (CatalogTable& table : catalog.tables) {
        if (table.rows.value == 0)
            guessFromIds(table);
        if (table.rowSize.value == 0)
            table.rowSize = {assumedRowBytes, "assumed"};
        largest = std::max(largest, table.rows.value);
    }
    for (const std::size_t index : parentsFirst(catalog)) {
        CatalogTable& table = catalog.tables[index];
        if (table.rows.value == 0)
            guessFromChildren(measured.byParent[index], table.rows);
        if (table.rows.value == 0)
            guessFromParents(catalog, table, largest > 0 ? std::clamp(largest / 10, 1e3, assumedRows) : assumedRows);
        table.rows.value = std::clamp(std::round(table.rows.value), 1.0, maxRows);
    }
    for (CatalogTable& table : catalog.tables) {
        for (std::size_t index = 0; index < table.columns.size(); ++index) {
            CatalogColumn& column = table.columns[index];
            column.distinct = column.spread      ? measuredDistinct(table, index)
                              : column.reference ? catalog.tables[column.reference->table].rows.value
                                                 : assumedDistinct(measured, table, column);
        }
    }
}

} // namespace shardlab::importing
