#include "models/data/key_candidates.h"

#include <algorithm>
#include <array>
#include <locale>

namespace shardlab {
namespace {

/// Each costs as much to count as a column of ids.
constexpr std::size_t mostCompounds = 3;

bool isUsable(const ColumnProfile& column)
{
    return !column.problem && column.type != ValueType::Decimal && column.counts.distinct > 1;
}

/// The columns that a query fixes, the coarsest first, and then the one that it confines.
ColumnList filterOf(const QueryShape& query, const DataProfile& profile)
{
    ColumnList columns;
    std::optional<std::size_t> ranged;
    for (std::size_t index = 0; index < profile.columns.size(); ++index) {
        const ColumnProfile& column = profile.columns[index];
        if (isUsable(column) && std::ranges::count(query.fixed, column.name) > 0)
            columns.push_back(index);
        else if (isUsable(column) && column.name == query.ranged)
            ranged = index;
    }
    std::ranges::stable_sort(columns, {}, [&](std::size_t index) { return profile.columns[index].counts.distinct; });
    if (ranged)
        columns.push_back(*ranged);
    return columns;
}

} // namespace

bool namesAnIdentifier(std::string_view column)
{
    std::string name(column);
    for (char& character : name)
        character = std::tolower(character, std::locale::classic());
    name.erase(name.find_last_not_of("0123456789") + 1);
    constexpr std::array endings{"id",  "key",    "no",       "number", "code",   "isbn",
                                 "sku", "tenant", "customer", "user",   "account"};
    return name.starts_with("id_") ||
           std::ranges::any_of(endings, [&](const char* ending) { return name.ends_with(ending); });
}

void requireSound(const ColumnProfile& column)
{
    if (column.problem)
        throw InputError({*column.problem});
}

std::vector<ColumnList> promisingCompounds(const DataProfile& profile, const std::vector<QueryShape>& queries)
{
    std::vector<std::pair<double, ColumnList>> filters;
    std::vector<double> demand(profile.columns.size());
    for (const QueryShape& query : queries) {
        if (query.kind == QueryShape::Kind::Insert)
            continue;
        const ColumnList filter = filterOf(query, profile);
        for (const std::size_t column : filter)
            demand[column] += query.weight;
        if (filter.size() > 1)
            filters.emplace_back(query.weight, ColumnList{filter[0], filter[1]});
    }
    std::ranges::stable_sort(filters, std::greater(), &decltype(filters)::value_type::first);

    ColumnList usable;
    for (std::size_t index = 0; index < profile.columns.size(); ++index) {
        if (isUsable(profile.columns[index]))
            usable.push_back(index);
    }
    std::vector<ColumnList> compounds;
    const auto propose = [&](const ColumnList& key, std::size_t most) {
        const bool groups = 2 * profile.columns[key[0]].counts.distinct <= profile.rows;
        if (groups && key[0] != key[1] && compounds.size() < most && std::ranges::count(compounds, key) == 0)
            compounds.push_back(key);
    };
    for (const auto& filter : filters)
        propose(filter.second, mostCompounds - 1);

    const auto fineness = [&](std::size_t index) {
        const ColumnProfile& column = profile.columns[index];
        return static_cast<double>(column.counts.distinct) * (namesAnIdentifier(column.name) ? 4 : 1);
    };
    std::ranges::stable_sort(usable, std::greater(), fineness);
    const ColumnList finestFirst = usable;
    std::ranges::stable_sort(usable, std::greater(), [&](std::size_t index) { return demand[index]; });
    for (const std::size_t first : usable) {
        // Only what rows are sought by, or belong to, is worth keeping together.
        const ColumnProfile& column = profile.columns[first];
        const bool owns = namesAnIdentifier(column.name) || (column.type == ValueType::Text && column.meanWidth < 16);
        if (finestFirst.size() > 1 && (demand[first] > 0 || owns))
            propose({first, finestFirst[finestFirst[0] == first ? 1 : 0]},
                    queries.empty() ? mostCompounds - 1 : mostCompounds);
    }
    return compounds;
}

std::vector<ColumnList> compoundsToRank(const DataProfile& profile, const std::vector<QueryShape>& queries)
{
    auto compounds = profile.sampleIsWhole() ? promisingCompounds(profile, queries) : std::vector<ColumnList>();
    for (const CompoundProfile& compound : profile.compounds) {
        if (std::ranges::count(compounds, compound.columns) == 0 &&
            std::ranges::all_of(compound.columns, [&](std::size_t index) { return isUsable(profile.columns[index]); }))
            compounds.push_back(compound.columns);
    }
    return compounds;
}

} // namespace shardlab
