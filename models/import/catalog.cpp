#include "models/import/catalog.h"

#include "models/core/format.h"
#include "models/import/names.h"
#include "models/import/sources.h"
#include "models/scenario/mistakes.h"

#include <algorithm>

namespace shardlab::importing {
namespace {

constexpr std::size_t maxAncestors = 1'000;

} // namespace

double CatalogColumn::measuredShare() const
{
    if (!spread)
        return 0;
    return std::max(spread->emptyShare, spread->commonShares.empty() ? 0 : spread->commonShares.front());
}

const DataProfile* CatalogTable::profile() const
{
    return source != nullptr ? std::get_if<DataProfile>(&source->content) : nullptr;
}

std::string CatalogTable::sourceName() const
{
    return source != nullptr ? source->path.filename().string() : std::string{};
}

std::optional<std::size_t> CatalogTable::findColumn(std::string_view column) const
{
    auto found = std::ranges::find(columns, column, &CatalogColumn::name);
    if (found == columns.end())
        found = std::ranges::find_if(columns, [column](const auto& other) { return foldAlike(other.name, column); });
    return found == columns.end() ? std::nullopt : std::optional<std::size_t>{found - columns.begin()};
}

CatalogTable& Catalog::add(const sql::TableName& id)
{
    CatalogSize{tables.size() + 1}.check({});
    const std::string wanted = names.contains(id.name) && !id.schema.empty() ? id.schema + '_' + id.name : id.name;
    std::string name = wanted;
    for (int number = 2; !names.insert(name).second; ++number)
        name = wanted + '_' + std::to_string(number);
    byId.add(id, tables.size());
    return tables.emplace_back(CatalogTable{.id = id, .name = name});
}

std::optional<std::size_t> Catalog::find(const sql::TableName& name) const
{
    // Without a schema, the name is looked for as PostgreSQL would by default, and then anywhere.
    auto index = byId.find({name.schema.empty() ? "public" : name.schema, name.name});
    if (!index)
        index = byId.firstLike(name);
    for (std::size_t depth = 0; index && depth < 8 && tables[*index].declared != nullptr; ++depth) {
        const auto& whole = tables[*index].declared->partitionOf;
        const auto parent = whole ? byId.firstLike(*whole) : std::nullopt;
        if (!parent)
            break;
        index = parent;
    }
    return index;
}

sql::Knowledge Catalog::knowledge() const
{
    const auto hasColumn = [this](const sql::TableName& name, const std::string& column) -> std::optional<bool> {
        const auto table = find(name);
        if (!table || !tables[*table].columnsAreKnown())
            return std::nullopt;
        return tables[*table].findColumn(column).has_value();
    };
    const auto view = [this](const sql::TableName& name) -> const sql::Node* {
        for (const Schema* schema : find(name) ? std::vector<const Schema*>{} : schemas) {
            for (const auto& [viewName, select] : schema->views) {
                if (maybeSame(viewName, name))
                    return &select;
            }
        }
        return nullptr;
    };
    return {hasColumn, view};
}

std::vector<std::pair<std::size_t, Walk>> Catalog::lineage(std::size_t table) const
{
    std::vector<std::pair<std::size_t, Walk>> found{{table, {}}};
    std::set<std::size_t> reached;
    for (std::size_t next = 0; next < found.size(); ++next) {
        const std::vector<CatalogColumn>& columns = tables[found[next].first].columns;
        for (std::size_t index = 0; index < columns.size(); ++index) {
            const std::optional<Reference>& reference = columns[index].reference;
            if (!reference || !reached.insert(reference->table).second)
                continue;
            if (reached.size() > maxAncestors) {
                throw InputError({.key = "table " + quote(tables[table].name)},
                                 "has more than the limit of " + counted(maxAncestors, "ancestor"),
                                 "Keep the tables that you may shard, and their parents");
            }
            Walk walk = found[next].second;
            walk.push_back(index);
            found.emplace_back(reference->table, std::move(walk));
        }
    }
    return found;
}

std::optional<Walk> Catalog::walkTo(std::size_t table, std::size_t ancestor) const
{
    for (auto& [reached, walk] : lineage(table)) {
        if (reached == ancestor)
            return std::move(walk);
    }
    return std::nullopt;
}

bool Catalog::areRelated(std::size_t one, std::size_t other) const
{
    const auto theirs = lineage(other);
    const auto tableOf = [](const auto& ancestor) { return ancestor.first; };
    return std::ranges::any_of(
        lineage(one), [&](std::size_t ours) { return std::ranges::count(theirs, ours, tableOf) > 0; }, tableOf);
}

Walk Catalog::resolved(std::size_t table, const Walk& walk) const
{
    const CatalogTable& owner = tables[table];
    const CatalogColumn& first = owner.columns[walk.front()];
    Walk rest{walk.begin() + 1, walk.end()};
    if (!first.copyOf.empty()) {
        rest.insert(rest.begin(), first.copyOf.begin(), first.copyOf.end());
        return resolved(table, rest);
    }
    if (!first.reference)
        return walk;
    // A generated reference holds the number of a sampled parent's row, not its key.
    const bool needsKey = !owner.sampled && tables[first.reference->table].sampled;
    const Walk key{first.reference->column};
    if (rest.empty() || rest == key)
        rest = needsKey ? key : Walk{};
    if (!rest.empty())
        rest = resolved(first.reference->table, rest);
    rest.insert(rest.begin(), walk.front());
    return rest;
}

const CatalogColumn& Catalog::columnAt(std::size_t table, const Walk& walk) const
{
    for (const std::size_t column : std::span{walk}.first(walk.size() - 1))
        table = tables[table].columns[column].reference->table;
    return tables[table].columns[walk.back()];
}

std::string Catalog::spelled(std::size_t table, const Walk& walk) const
{
    std::string text;
    for (const std::size_t index : resolved(table, walk)) {
        const CatalogColumn& column = tables[table].columns[index];
        text += (text.empty() ? "" : ".") + column.name;
        table = column.reference ? column.reference->table : table;
    }
    return text;
}

void Catalog::use(std::size_t table, const Walk& walk)
{
    for (const std::size_t index : resolved(table, walk)) {
        CatalogColumn& column = tables[table].columns[index];
        column.used = true;
        table = column.reference ? column.reference->table : table;
    }
}

void Catalog::note(std::string sentence)
{
    if (noted.insert(sentence).second)
        notes.push_back(std::move(sentence));
}

} // namespace shardlab::importing
