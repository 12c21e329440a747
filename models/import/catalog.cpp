#include "models/import/catalog.h"

#include "models/import/names.h"
#include "models/import/sources.h"
#include "models/scenario/mistakes.h"

#include <algorithm>

namespace shardlab::importing {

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
    if (const auto same = std::ranges::find(columns, column, &CatalogColumn::name); same != columns.end())
        return same - columns.begin();
    return findName(namesOf(columns, &CatalogColumn::name), column);
}

CatalogTable& Catalog::add(const sql::TableName& id)
{
    const std::vector<std::string> taken = namesOf(tables, &CatalogTable::name);
    const bool clashes = std::ranges::count(taken, id.name) > 0 && !id.schema.empty();
    return tables.emplace_back(
        CatalogTable{.id = id, .name = unusedName(clashes ? id.schema + '_' + id.name : id.name, taken)});
}

std::optional<std::size_t> Catalog::find(const sql::TableName& name) const
{
    // Without a schema, the name is looked for as PostgreSQL would by default, and then anywhere.
    const sql::TableName usual{name.schema.empty() ? "public" : name.schema, name.name};
    auto found = std::ranges::find(tables, usual, &CatalogTable::id);
    if (found == tables.end())
        found = std::ranges::find_if(tables, [&name](const CatalogTable& table) { return maybeSame(table.id, name); });
    if (found == tables.end())
        return std::nullopt;
    auto index = static_cast<std::size_t>(found - tables.begin());
    for (std::size_t depth = 0; depth < 8 && tables[index].declared != nullptr; ++depth) {
        const auto& whole = tables[index].declared->partitionOf;
        const auto parent = std::ranges::find_if(
            tables, [&](const CatalogTable& table) { return whole && maybeSame(table.id, *whole); });
        if (parent == tables.end())
            break;
        index = parent - tables.begin();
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
    for (std::size_t next = 0; next < found.size(); ++next) {
        const std::vector<CatalogColumn>& columns = tables[found[next].first].columns;
        for (std::size_t index = 0; index < columns.size(); ++index) {
            const std::optional<Reference>& reference = columns[index].reference;
            if (!reference || std::ranges::count(found, reference->table, [](auto& one) { return one.first; }) > 0)
                continue;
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
    return std::ranges::any_of(lineage(one), [&](const auto& ours) { return walkTo(other, ours.first).has_value(); });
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
    if (std::ranges::count(notes, sentence) == 0)
        notes.push_back(std::move(sentence));
}

} // namespace shardlab::importing
