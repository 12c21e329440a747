#include "models/import/table_index.h"

#include "models/core/format.h"
#include "models/data/rows.h"

namespace shardlab::importing {
namespace {

constexpr std::size_t maxTables = 50'000;
constexpr std::size_t maxColumnsInAll = 1'000'000;

} // namespace

void TableIndex::add(const sql::TableName& name, std::size_t number)
{
    m_exact.try_emplace(name, number);
    m_firstByName.try_emplace(name.name, number);
}

std::optional<std::size_t> TableIndex::find(const sql::TableName& name) const
{
    const auto found = m_exact.find(name);
    return found == m_exact.end() ? std::nullopt : std::optional{found->second};
}

std::optional<std::size_t> TableIndex::firstLike(const sql::TableName& name) const
{
    if (name.schema.empty()) {
        const auto found = m_firstByName.find(name.name);
        return found == m_firstByName.end() ? std::nullopt : std::optional{found->second};
    }
    const auto exact = find(name);
    const auto bare = find({{}, name.name});
    return exact && bare ? std::min(exact, bare) : std::max(exact, bare);
}

void CatalogSize::check(const Origin& origin) const
{
    constexpr auto remedy = "Keep the tables that you may shard, and their parents";
    if (tables > maxTables)
        throw InputError(origin, "there are more than the limit of " + counted(maxTables, "table"), remedy);
    if (columns > maxColumnsInAll)
        throw InputError(origin, "the tables have more than the limit of " + counted(maxColumnsInAll, "column"),
                         remedy);
    if (columnsOfLatest > maxColumns) {
        throw InputError(origin, "the table has more than the limit of " + counted(maxColumns, "column"),
                         "Keep those that queries filter on");
    }
}

} // namespace shardlab::importing
