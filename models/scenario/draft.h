#pragma once

#include "models/scenario/fields.h"
#include "models/scenario/scenario.h"

#include <algorithm>
#include <deque>
#include <filesystem>
#include <map>
#include <set>

namespace shardlab {

/// The names of one kind of thing, in the file's order.
class Names {
public:
    Names() = default;
    Names(std::vector<std::string> names, std::string_view noun);

    /// The entries of the section `key`. If that section is unsound, no name is reported as unknown.
    Names(const Fields& top, std::string_view key, std::string_view noun);

    /// Reports it at `place` if there is none of that name.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view name, const Item& place, Mistakes& mistakes) const;

    /// Those of the items that name one, each once.
    template <class Id>
    [[nodiscard]] std::vector<Id> findEach(std::span<const Item> items, Mistakes& mistakes) const
    {
        std::vector<Id> ids;
        for (const Item& item : items) {
            if (const auto index = find(item.text, item, mistakes);
                index && std::ranges::count(ids, static_cast<Id>(*index)) == 0)
                ids.push_back(static_cast<Id>(*index));
        }
        return ids;
    }

    [[nodiscard]] std::span<const std::string> all() const { return m_names; }

private:
    std::string_view m_noun;
    std::vector<std::string> m_names;
    bool m_complete = false;
};

/// A scenario while it is read. Where a mistake leaves a count or a span unknown it is zero, and checks against it are
/// skipped. Nothing of that kind gets out, since any mistake ends in an InputError.
struct Draft {
    Mistakes mistakes;
    std::filesystem::path folder;
    Scenario scenario;

    Names tables;
    Names queries;
    Names clients;
    Names nodeTypes;
    Names designs;
    Names regions;

    std::set<TableId> tablesWithUnknownColumns;
    std::set<std::pair<TableId, ColumnId>> brokenColumns; ///< Their kind or their parent is unknown.
    std::set<QueryId> brokenQueries;                      ///< A step's table or kind is unknown.
    std::set<std::pair<RegionId, RegionId>> links;        ///< Both ways round.
    std::set<std::size_t> brokenDesigns;        ///< They have mistakes, so events are not checked against them.
    std::map<RegionId, const Item*> placements; ///< Where nodes are first put in each region.
    std::deque<Item> engineDefaults;            ///< Copies of presets, which designs' settings refer to.
    bool linksAreComplete = true;
    bool tenantsAreComplete = true;
    std::vector<std::vector<std::string>> tenantAliases; ///< For each tenant, what else a goal may call it.

    [[nodiscard]] const Table& table(TableId id) const { return scenario.tables[indexOf(id)]; }

    /// Reports a table of that name if there is none.
    [[nodiscard]] std::optional<TableId> findTable(const Item* name);

    /// A region that the file brings about, by a round trip, clients, nodes or a zone.
    [[nodiscard]] RegionId region(std::string_view name) const;

    /// For a setting that only refers to a region. Reports it if there is none of that name.
    [[nodiscard]] std::optional<RegionId> findRegion(const Item* name);

    [[nodiscard]] const std::string& nameOf(RegionId id) const { return scenario.network.regions[indexOf(id)]; }
};

// The stages of reading, in order. Each rests on those before it.
void readNetwork(const Item& root, const Fields& top, Draft& draft);
void readTables(const Fields& top, Draft& draft);
void readQueries(const Fields& top, Draft& draft);
void readClients(const Fields& top, Draft& draft);
void readNodeTypes(const Fields& top, Draft& draft);
void readDesigns(const Fields& top, Draft& draft);
void readEvents(const Fields& top, Draft& draft);
void checkLinks(const Fields& top, Draft& draft);
void readGoals(const Fields& top, Draft& draft);
void readSearch(const Fields& top, Draft& draft);

} // namespace shardlab
