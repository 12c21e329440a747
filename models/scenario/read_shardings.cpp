#include "models/core/format.h"
#include "models/scenario/design_parts.h"
#include "models/scenario/expressions.h"
#include "models/scenario/key_types.h"
#include "models/scenario/layout.h"
#include "models/scenario/zones.h"

#include <fmt/core.h>

#include <algorithm>

namespace shardlab {
namespace {

/// Each table of each design has a copy of the lists that it inherits.
constexpr std::size_t maxListedKeys = 10'000'000;

std::size_t listedKeys(const Sharding& sharding)
{
    const Spreading& spreading = sharding.spreading;
    return spreading.boundaries.size() + spreading.directory.size() + spreading.salt.keys.size();
}

class ShardingReader {
public:
    ShardingReader(const Lineage& lineage, const Fields& fields, Draft& draft)
        : m_lineage(lineage), m_fields(fields), m_draft(draft)
    {
    }

    void read(Design& design)
    {
        m_tablesAreKnown = m_fields.sound("table");
        for (const Item* table : entriesAlong(m_lineage, "table"))
            m_tablesAreKnown = m_draft.tables.find(table->key, *table, m_draft.mistakes) && m_tablesAreKnown;
        std::size_t listed = 0;
        for (const Design& earlier : m_draft.scenario.designs) {
            for (const Sharding& sharding : earlier.tables)
                listed += listedKeys(sharding);
        }
        for (std::size_t table = 0; table < m_draft.scenario.tables.size(); ++table) {
            design.tables.push_back(readSharding(idAt<TableId>(table), design));
            listed += listedKeys(design.tables.back());
            if (listed > maxListedKeys) {
                m_draft.mistakes.add(
                    *m_lineage.back(),
                    fmt::format("brings the keys that are listed, for each table of each design, to more than {}",
                                formatCount(maxListedKeys)),
                    "Shorten boundaries and directories, or compare fewer designs");
                m_draft.mistakes.throwIfAny();
            }
        }
    }

private:
    /// Whether a part of a table's own key holds the values of a part of the design's: they are columns of one name,
    /// or one refers to the other.
    [[nodiscard]] bool holdsSameValues(const Item& own, TableId table, const Item& shared) const
    {
        const auto numbered = [this](const Expression& part, TableId from) -> std::optional<TableId> {
            const Column& column = columnAt(part.path, from, m_draft);
            if (column.kind == ColumnKind::Reference)
                return column.parent;
            return column.kind == ColumnKind::Sequence ? std::optional{ownerOf(part.path, from, m_draft)}
                                                       : std::nullopt;
        };
        const auto mine = resolve(own.text, table, Naming::Expression, m_draft).expression;
        bool resolved = false;
        for (std::size_t index = 0; mine && index < m_draft.scenario.tables.size(); ++index) {
            const auto other = idAt<TableId>(index);
            const auto theirs = resolve(shared.text, other, Naming::Expression, m_draft).expression;
            resolved = resolved || theirs;
            if (theirs && theirs->function == mine->function && theirs->argument == mine->argument &&
                (columnAt(mine->path, table, m_draft).name == columnAt(theirs->path, other, m_draft).name ||
                 (numbered(*mine, table) && numbered(*mine, table) == numbered(*theirs, other))))
                return true;
        }
        // A key that is mistaken must not also be blamed for losing the zones.
        return !resolved;
    }

    [[nodiscard]] bool keepsKeyValues(const Item* key, TableId table, const Fields& base) const
    {
        if (key == nullptr || base.item("key") == nullptr)
            return true;
        return std::ranges::equal(key->asList(), base.entries("key"), [&](const Item& own, const Item& shared) {
            return holdsSameValues(own, table, shared);
        });
    }

    [[nodiscard]] std::string ownKeyRemedy(const Item& part, TableId table) const
    {
        const auto inherited = resolve(part.text, table, Naming::Inherited, m_draft).expression;
        return fmt::format("Give it a key of its own: {}.key = [{}]", childPath("table", m_draft.table(table).name),
                           inherited ? quote(spelledOut(*inherited, table, m_draft)) : "...");
    }

    /// A part of the design's key that this table lacks is a slip if no table has it, and is then reported for one.
    void reportLacking(const Item& part, TableId table, const Resolution& resolution)
    {
        if (m_slips.contains(&part))
            return;
        std::optional<Resolution> slip;
        for (std::size_t index = 0; index < m_draft.scenario.tables.size(); ++index) {
            const Resolution other = resolve(part.text, idAt<TableId>(index), Naming::Expression, m_draft);
            if (!other.columnIsMissing) {
                if (m_tablesAreKnown && (other.expression || !other.problem.empty()))
                    m_draft.mistakes.add(part, resolution.problem, ownKeyRemedy(part, table));
                return;
            }
            if (!slip || (other.isNearMiss && !slip->isNearMiss))
                slip = other;
        }
        m_slips.insert(&part);
        m_draft.mistakes.add(part, slip->problem, slip->remedy);
    }

    /// Empty if any part is mistaken.
    [[nodiscard]] std::vector<Expression> readKey(const Fields& fields, TableId table)
    {
        const auto parts = fields.entries("key");
        std::vector<Expression> key;
        for (const Item& part : parts) {
            const Resolution resolution = resolve(part.text, table, Naming::Expression, m_draft);
            if (resolution.columnIsMissing && fields.item("key") == m_fields.item("key")) {
                reportLacking(part, table, resolution);
            } else if (const auto expression = accept(resolution, table, part, m_draft)) {
                extendKey(key, *expression, part, m_draft.mistakes);
            }
        }
        return key.size() == parts.size() ? key : std::vector<Expression>{};
    }

    void refuseDirectoryNodes(const Fields& fields)
    {
        const Item* lookup = fields.item("lookup");
        if (lookup != nullptr && lookup != m_fields.item("lookup") && lookup->find("nodes") != nullptr) {
            m_draft.mistakes.add(*lookup->find("nodes"), "a design has one directory, for all of its tables",
                                 R"(Remove it, or move it to the lookup of a design with strategy = "lookup")");
        }
    }

    /// What was set for the table before it was copied is only left behind.
    void refuseBesideCopied(const Fields& fields, TableId table)
    {
        bool copied = false;
        for (const Item* own : entriesAlong(m_lineage, "table")) {
            if (own->key != m_draft.table(table).name)
                continue;
            copied = copied || own->find("copied") == fields.item("copied");
            for (const Item& item : own->items) {
                if (copied && item.key != "copied" && fields.item(item.key) == &item &&
                    (item.isOverride() || !fields.item("copied")->isOverride())) {
                    m_draft.mistakes.add(item, "has no use, since the table is copied whole to every shard",
                                         "Remove it, or set copied = false");
                }
            }
        }
    }

    /// The design's lists of shards and nodes are of the common ones, and say nothing of a table's own.
    void readOwnPool(Fields fields, Design& design, Sharding& sharding)
    {
        for (const std::string_view key : {"pin", "shard_nodes", "boundaries", "directory"}) {
            if (fields.item(key) == m_fields.item(key))
                fields.drop(key);
        }
        sharding.shards = addPool(fields, design, m_draft);
        const std::vector<ShardList> own(sharding.shards.empty() ? 0 : 1, {sharding.shards.size(), {}});
        sharding.spreading = readSpreading(fields, sharding.key, own, fields, m_draft.mistakes);
    }

    void readGeo(const Fields& fields, TableId table, const Design& design, Sharding& sharding)
    {
        if (sharding.key.size() > 1) {
            m_draft.mistakes.add(fields.blame({"key", "strategy"}), "geo takes a key of one part",
                                 "Keep the part that picks the zone, and move the rest to within = { key = [...] }");
        } else if (!sharding.key.empty()) {
            sharding.zoneKey = sharding.key.front();
        }
        const std::vector<ShardList> lists = readZones(fields, table, design, sharding, m_draft);
        const Item* within = fields.item("within");
        if (const Item* strategy = within != nullptr ? within->find("strategy") : nullptr;
            strategy != nullptr && strategy->text == "geo") {
            m_draft.mistakes.add(*strategy, "zones cannot have zones", R"(Give "hash", "range" or "lookup")");
            return;
        }
        Fields inner = fields.nested(Section::Sharding, "within");
        if (const Item* salt = inner.item("salt"))
            m_draft.mistakes.add(*salt, "cannot be used within a zone", "Add a column to the key of within instead");
        inner.drop("salt");
        refuseDirectoryNodes(inner);
        if (inner.has("key"))
            sharding.key = readKey(inner, table);
        sharding.spreading = readSpreading(inner, sharding.key, lists, m_fields, m_draft.mistakes);
        readKeyTypes(inner, table, sharding, m_draft);
    }

    [[nodiscard]] Sharding readSharding(TableId table, Design& design)
    {
        const Fields fields =
            tableSettingsAlong(m_lineage, m_fields, m_draft.table(table).name,
                               [&](const Item* key, const Fields& base) { return keepsKeyValues(key, table, base); });
        if (fields.flag("copied") || !fields.sound("copied")) {
            if (fields.sound("copied"))
                refuseBesideCopied(fields, table);
            return {.origin = m_draft.mistakes.originOf(fields.blame({"copied"})), .copied = true};
        }
        if (!fields.has("key") && m_tablesAreKnown) {
            m_draft.mistakes.add(*m_lineage.front(), "key is missing",
                                 R"(Add the columns to shard by, such as key = ["tenant_id"])");
        }
        Sharding sharding{.origin = m_draft.mistakes.originOf(fields.blame({"key"})), .key = readKey(fields, table)};
        if (!fields.sound("strategy"))
            return sharding;
        refuseDirectoryNodes(fields);
        const bool geo = fields.choice<StrategyKind>("strategy") == StrategyKind::Geo;
        if (geo && fields.has("nodes")) {
            m_draft.mistakes.add(fields.blame({"nodes", "strategy"}), "a table on nodes of its own cannot have zones",
                                 "Give the table another strategy, or remove its nodes");
        } else if (geo) {
            readGeo(fields, table, design, sharding);
        } else if (fields.has("nodes")) {
            readOwnPool(fields, design, sharding);
        } else {
            const std::vector<ShardList> all(design.commonShards.empty() ? 0 : 1, {design.commonShards.size(), {}});
            sharding.spreading = readSpreading(fields, sharding.key, all, m_fields, m_draft.mistakes);
        }
        if (!geo)
            readKeyTypes(fields, table, sharding, m_draft);
        return sharding;
    }

    const Lineage& m_lineage;
    const Fields& m_fields;
    Draft& m_draft;
    std::set<const Item*> m_slips;
    bool m_tablesAreKnown = true; ///< No `table.NAME` is misspelt, so a table without one is meant to have none.
};

} // namespace

void readShardings(const Lineage& lineage, const Fields& fields, Design& design, Draft& draft)
{
    ShardingReader{lineage, fields, draft}.read(design);
}

} // namespace shardlab
