#include "models/core/format.h"
#include "models/scenario/design_parts.h"
#include "models/scenario/expressions.h"
#include "models/scenario/layout.h"

#include <fmt/core.h>

#include <algorithm>

namespace shardlab {
namespace {

class SideStoreReader {
public:
    SideStoreReader(Design& design, Draft& draft) : m_design(design), m_draft(draft) {}

    void read(const std::string& name, SideKind kind, const Fields& fields)
    {
        const auto table = m_draft.findTable(fields.item("table"));
        if (!table)
            return;
        if (kind != SideKind::View && m_design.tables[indexOf(*table)].copied) {
            m_draft.mistakes.add(fields.blame({"table"}),
                                 fmt::format("design {} copies {} whole to every shard", quote(m_design.name),
                                             quote(m_draft.table(*table).name)),
                                 "Remove this, or give the table a key");
        }
        SideStore store{.name = name,
                        .kind = kind,
                        .table = *table,
                        .sharding = readSharding(fields, kind, *table),
                        .queries = m_draft.queries.findEach<QueryId>(fields.entries("queries"), m_draft.mistakes),
                        .read = fields.given<Duration>("read"),
                        .write = fields.given<Duration>("write")};
        if (kind == SideKind::Fragment) {
            store.entrySize = {takeShare(fields, *table) * m_draft.table(*table).rowSize.count};
        } else {
            store.entrySize = {fields.number("entry_size")};
            store.background = fields.flag("background");
        }
        for (const QueryId query : store.queries)
            checkQuery(query, store, fields.blame({"queries", "table"}));
        m_design.sideStores.push_back(std::move(store));
    }

private:
    [[nodiscard]] Sharding readSharding(const Fields& fields, SideKind kind, TableId table)
    {
        Sharding sharding{.origin = m_draft.mistakes.originOf(fields.blame({"key"}))};
        for (const Item& part : fields.entries("key")) {
            if (const auto expression = readExpression(part, table, Naming::Expression, m_draft))
                extendKey(sharding.key, *expression, part, m_draft.mistakes);
        }
        const Sharding& base = m_design.tables[indexOf(table)];
        if (fields.has("nodes")) {
            sharding.shards = addPool(fields, m_design, m_draft);
        } else if (!fields.has("key")) {
            sharding.shards = {ShardId{}};
        } else if (kind == SideKind::Index || base.shards.empty()) {
            // Beside its table and hashed as it is, so that new nodes move no more of the one than of the other.
            sharding.shards = base.shards;
            if (base.zones.empty())
                sharding.spreading = {.placement = base.spreading.placement,
                                      .points = base.spreading.points,
                                      .hash = base.spreading.hash,
                                      .ownLayout = base.spreading.ownLayout};
        }
        return sharding;
    }

    double takeShare(const Fields& fields, TableId table)
    {
        constexpr double rounding = 1e-9;
        const double share = fields.number("share");
        if (const double total = m_taken[table] += share; share > 0 && total > 1 - rounding) {
            m_draft.mistakes.add(fields.blame({"share"}),
                                 fmt::format("the fragments of {} take {} of each row",
                                             quote(m_draft.table(table).name), formatShare(total)),
                                 "Keep their sum below 100%; to move it all, give the table nodes of its own");
        }
        return share;
    }

    void checkQuery(QueryId id, const SideStore& store, const Item& place)
    {
        const Query& query = m_draft.scenario.queries[indexOf(id)];
        const bool view = store.kind == SideKind::View;
        const auto uses = [&](const Statement& step) {
            return step.table == store.table && (!view || step.kind == StatementKind::Read);
        };
        if (!m_draft.brokenQueries.contains(id) && std::ranges::none_of(query.steps, uses)) {
            m_draft.mistakes.add(place,
                                 fmt::format("query {} does not {} {}", quote(query.name), view ? "read" : "use",
                                             quote(m_draft.table(store.table).name)),
                                 "Take it off the list, or name its table");
        } else if (view && !m_answered.insert({id, store.table}).second) {
            m_draft.mistakes.add(place, fmt::format("another view already answers {}", quote(query.name)),
                                 "List it in one of the two");
        }
    }

    Design& m_design;
    Draft& m_draft;
    std::map<TableId, double> m_taken;
    std::set<std::pair<QueryId, TableId>> m_answered;
};

} // namespace

void readSideStores(const Lineage& lineage, Design& design, Draft& draft)
{
    SideStoreReader reader{design, draft};
    for (const auto& [key, section, kind] : {std::tuple{"index", Section::Index, SideKind::Index},
                                             {"view", Section::View, SideKind::View},
                                             {"fragment", Section::Fragment, SideKind::Fragment}}) {
        for (const auto& [name, fields] : mergedAlong(lineage, key, section, draft.mistakes))
            reader.read(name, kind, fields);
    }
}

} // namespace shardlab
