#include "sim/study/remedies.h"

#include "models/core/format.h"
#include "models/scenario/edit.h"
#include "models/scenario/engine.h"
#include "models/scenario/hashes.h"
#include "sim/study/heir.h"

#include <fmt/format.h>

namespace shardlab {
namespace {

/// A table is copied to every shard only if all its copies add less than this share to the data.
constexpr double mostCopiedShare = 0.25;

constexpr std::array strategyNames{"lookup", "range", "hash", "geo"};

std::string strategyValue(StrategyKind strategy)
{
    return tomlString(strategyNames.at(indexOf(strategy)));
}

std::string inlineTable(std::span<const DesignSetting> settings)
{
    std::vector<std::string> entries(settings.size());
    std::ranges::transform(settings, entries.begin(), formatSetting);
    return fmt::format("{{ {} }}", fmt::join(entries, ", "));
}

std::vector<std::string> textsOf(const KeyValue& values, std::span<const Expression> key)
{
    std::vector<std::string> texts;
    texts.reserve(values.size());
    for (std::size_t part = 0; part < values.size(); ++part)
        texts.push_back(formatValue(values[part], key[part].type));
    return texts;
}

double bytesOf(const Table& table)
{
    return static_cast<double>(table.rows) * table.rowSize.count;
}

/// How a table names each of its ancestors' rows, and its own, by the shortest path.
std::map<TableId, std::string> ancestorsOf(const Scenario& scenario, TableId table)
{
    std::map<TableId, std::string> paths{{table, {}}};
    for (std::deque<TableId> open{table}; !open.empty(); open.pop_front()) {
        const std::string path = paths[open.front()];
        for (const Column& column : scenario.tables[indexOf(open.front())].columns) {
            if (column.kind == ColumnKind::Reference &&
                paths.try_emplace(column.parent, path.empty() ? column.name : path + '.' + column.name).second)
                open.push_back(column.parent);
        }
    }
    const std::vector<Column>& columns = scenario.tables[indexOf(table)].columns;
    if (const auto id = std::ranges::find(columns, ColumnKind::Sequence, &Column::kind); id != columns.end())
        paths[table] = id->name;
    else
        paths.erase(table);
    return paths;
}

} // namespace

std::optional<std::string> uniqueColumnOf(const Table& table)
{
    const auto found = std::ranges::find_if(table.columns, [&](const Column& column) {
        return column.kind == ColumnKind::Sequence || column.kind == ColumnKind::Uuid ||
               (column.kind == ColumnKind::Sampled && column.distinct >= std::min(table.rows, table.sample->rows));
    });
    return found != table.columns.end() ? std::optional{found->name} : std::nullopt;
}

std::optional<DesignSetting> replicasAcrossZones(const Scenario& scenario, const Design& design)
{
    std::vector<std::string> regions;
    for (const RegionCount& count : commonNodesByRegion(design)) {
        if (std::ranges::all_of(scenario.residencies, [&](const Residency& rule) {
                return std::ranges::count(rule.regions, count.region) > 0;
            }))
            regions.push_back(scenario.network.regions[indexOf(count.region)]);
    }
    if (design.strategy != StrategyKind::Geo || !design.replication.regions.empty() || regions.size() < 2)
        return std::nullopt;
    return DesignSetting{{"replica_regions"}, tomlStrings(regions)};
}

Remedies::Remedies(const Layout& layout)
    : m_layout(layout), m_design(layout.design()), m_scenario(layout.workload().scenario())
{
}

bool Remedies::allows(const Remedy& remedy) const
{
    const auto asksFor = [&](const char* strategy) {
        return std::ranges::any_of(remedy.settings, [line = "strategy = " + tomlString(strategy)](const auto& setting) {
            return formatSetting(setting).find(line) != std::string::npos;
        });
    };
    return !m_design.engine || std::ranges::none_of(strategyNames, [&](const char* strategy) {
        return asksFor(strategy) && !hasStrategy(*m_design.engine, strategy);
    });
}

std::vector<std::string> Remedies::keyOf(TableId table) const
{
    std::vector<std::string> key(shardingOf(table).key.size());
    std::ranges::transform(shardingOf(table).key, key.begin(), &Expression::text);
    return key;
}

std::size_t Remedies::mostParts(TableId table, StrategyKind strategy) const
{
    const std::size_t ofEngine = m_design.engine
                                     ? static_cast<std::size_t>(m_design.engine->limits.keyParts.value_or(maxKeyParts))
                                     : maxKeyParts;
    const HashKind hash = strategy == StrategyKind::Hash ? shardingOf(table).spreading.hash : HashKind::Builtin;
    return std::min(ofEngine, infoOf(hash).mostParts);
}

bool Remedies::followsDesign(TableId table) const
{
    const Sharding& sharding = shardingOf(table);
    return !sharding.copied && !sharding.zoneKey && sharding.shards.empty() &&
           sharding.spreading.kind == m_design.strategy;
}

bool Remedies::dealsInTurn() const
{
    const std::vector<DirectoryEntry>& directory = m_design.tables.front().spreading.directory;
    if (m_design.replication.primaryRegion || std::ranges::any_of(directory, &DirectoryEntry::exclusive))
        return true;
    return std::ranges::all_of(m_design.commonShards, [&, nodes = countCommonNodes(m_design)](ShardId shard) {
        return indexOf(m_design.shardNodes[indexOf(shard)]) == indexOf(shard) % nodes;
    });
}

std::vector<DesignSetting> Remedies::spread(TableId table, const std::vector<std::string>& key, StrategyKind strategy,
                                            std::vector<DesignSetting> more) const
{
    const Sharding& sharding = shardingOf(table);
    std::vector<DesignSetting> settings;
    if (key != keyOf(table) || sharding.zoneKey)
        settings.push_back({{"key"}, tomlStrings(key)});
    if (strategy != sharding.spreading.kind || sharding.zoneKey)
        settings.push_back({{"strategy"}, strategyValue(strategy)});
    std::ranges::move(more, std::back_inserter(settings));
    if (sharding.zoneKey)
        settings = {{{"within"}, inlineTable(settings)}};

    // Tables that share a key change their strategy together, so as to stay together.
    const bool ownKey = sharding.origin.key.find(".table.") != std::string::npos;
    const bool wholeDesign = key == keyOf(table)
                                 ? followsDesign(table) || (sharding.zoneKey && m_design.tables.size() == 1 && !ownKey)
                                 : m_design.tables.size() == 1 && !ownKey && (sharding.zoneKey || followsDesign(table));
    for (DesignSetting& setting : wholeDesign ? std::span<DesignSetting>{} : settings)
        setting.path.insert(setting.path.begin(), {"table", nameOf(table)});
    // Boundaries, which may have set the number of shards, do not outlive their key or their strategy.
    if (!sharding.spreading.boundaries.empty() && sharding.shards.empty())
        settings.push_back({{"shards"}, std::to_string(m_design.commonShards.size())});
    return settings;
}

Remedies::Offer Remedies::pin(TableId table, std::span<const std::vector<std::string>> keys) const
{
    const Sharding& sharding = shardingOf(table);
    std::vector<DesignSetting> pins;
    const auto add = [&](const std::vector<std::string>& key, bool toNode) {
        const std::vector<std::string> path{fmt::format("{}", fmt::join(key, "|"))};
        std::erase_if(pins, [&](const DesignSetting& earlier) { return earlier.path == path; });
        pins.push_back({path, tomlString(toNode ? "node" : "shard")});
    };
    for (const DirectoryEntry& entry : sharding.spreading.directory) {
        if (!entry.exclusive)
            return std::nullopt; // The pins would take shards that the directory names.
        add(textsOf(entry.key, sharding.key),
            std::ranges::count(m_design.shardNodes, m_design.shardNodes[entry.shard]) == 1);
    }
    const std::size_t before = pins.size();
    for (const std::vector<std::string>& key : keys)
        add(key, true);
    const bool oneKey = std::ranges::all_of(m_layout.stores(), [&](const StoreLayout& store) {
        return store.side != nullptr || store.sharding->copied || store.group == m_layout.table(table).group;
    });
    if (!followsDesign(table) || !oneKey || !dealsInTurn() || (pins.size() == before && keys.size() == 1) ||
        pins.size() >= std::min(countCommonNodes(m_design), m_design.commonShards.size()))
        return std::nullopt;
    return Remedy{keys.size() == 1 ? "Pin it to a node of its own" : "Pin each to a node of its own", "pinned",
                  spread(table, keyOf(table), StrategyKind::Lookup,
                         {{{"balance"}, tomlString("load")}, {{"pin"}, inlineTable(pins)}})};
}

Remedies::Offer Remedies::salt(TableId table, const std::vector<std::string>& key, std::size_t ways) const
{
    const Sharding& sharding = shardingOf(table);
    const Salt& present = sharding.spreading.salt;
    ways =
        std::min({std::max<std::size_t>(ways, present.ways), m_layout.table(table).shards.size(), std::size_t{1024}});
    if (sharding.zoneKey || ways < 2)
        return std::nullopt;
    std::vector<std::string> keys;
    const auto add = [&](const std::vector<std::string>& parts) {
        keys.push_back(parts.size() == 1 ? tomlString(parts.front()) : tomlStrings(parts));
    };
    for (const KeyValue& salted : present.keys)
        add(textsOf(salted, sharding.key));
    add(key);
    std::vector<DesignSetting> settings = spread(table, keyOf(table), StrategyKind::Hash);
    // Other tables may have keys of another kind, so only this one is salted.
    const std::vector<std::string> path = m_design.tables.size() == 1 && followsDesign(table)
                                              ? std::vector<std::string>{"salt"}
                                              : std::vector<std::string>{"table", nameOf(table), "salt"};
    settings.push_back({path, fmt::format("{{ ways = {}, keys = [{}] }}", ways, fmt::join(keys, ", "))});
    return Remedy{fmt::format("Salt it over {} shards", ways), "salted", std::move(settings)};
}

Remedies::Offer Remedies::compound(TableId table, StrategyKind strategy) const
{
    std::vector<std::string> key = keyOf(table);
    const std::optional<std::string> unique = uniqueColumnOf(m_scenario.tables[indexOf(table)]);
    if (!unique || key.size() >= mostParts(table, strategy) || std::ranges::count(key, *unique) > 0)
        return std::nullopt;
    key.push_back(*unique);
    return Remedy{
        fmt::format("Add {} to the key, {}", *unique, strategy == StrategyKind::Range ? "in ranges" : "hashed"),
        "compound", spread(table, key, strategy)};
}

Remedies::Offer Remedies::rekey(TableId table, const std::vector<std::string>& key, StrategyKind strategy) const
{
    if (key.empty() || key.size() > mostParts(table, strategy) || shardingOf(table).copied ||
        (key == keyOf(table) && strategy == shardingOf(table).spreading.kind))
        return std::nullopt;
    const bool ranged = strategy == StrategyKind::Range;
    return Remedy{fmt::format("{} {}by {}", ranged ? "Range" : "Hash",
                              m_design.tables.size() > 1 ? nameOf(table) + ' ' : "", fmt::join(key, ", ")),
                  ranged ? "ranged" : "hashed", spread(table, key, strategy)};
}

Remedies::Offer Remedies::placeBy(TableId table, Balance balance) const
{
    const Spreading& present = shardingOf(table).spreading;
    if (shardingOf(table).copied || (present.kind == StrategyKind::Lookup && present.balance == balance))
        return std::nullopt;
    const char* by = balance == Balance::Load ? "load" : "bytes";
    return Remedy{fmt::format("Place keys by their {}", by), "balanced",
                  spread(table, keyOf(table), StrategyKind::Lookup, {{{"balance"}, tomlString(by)}})};
}

Remedies::Offer Remedies::colocate(const std::set<TableId>& tables, std::span<const Statement> statements) const
{
    std::map<TableId, std::vector<std::string>> shared; // By ancestor, each table's path to it.
    for (const TableId table : tables) {
        if (!followsDesign(table))
            return std::nullopt;
        for (const auto& [ancestor, path] : ancestorsOf(m_scenario, table))
            shared[ancestor].push_back(path);
    }
    std::erase_if(shared, [&](const auto& entry) { return entry.second.size() < tables.size(); });
    if (tables.size() < 2 || shared.empty())
        return std::nullopt;
    // The nearest ancestor has the most rows, and so spreads the best.
    const auto& [ancestor, paths] = *std::ranges::max_element(
        shared, {}, [&](const auto& entry) { return m_scenario.tables[indexOf(entry.first)].rows; });
    Remedy remedy{fmt::format("Keep the rows of each of the {} together", nameOf(ancestor)), "colocated"};
    auto path = paths.begin();
    for (const TableId table : tables) {
        const std::vector key{*path++};
        const auto losesItsWay = [&](const Statement& statement) {
            return statement.table == table && statement.kind != StatementKind::Insert &&
                   std::ranges::count(statement.where, key.front(), &Expression::text) +
                           std::ranges::count(statement.knows, key.front(), &Expression::text) ==
                       0;
        };
        if (key == keyOf(table))
            continue;
        if (std::ranges::any_of(statements, losesItsWay))
            return std::nullopt;
        remedy.settings.push_back({{"table", nameOf(table), "key"}, tomlStrings(key)});
    }
    return remedy.settings.empty() ? std::nullopt : Offer{std::move(remedy)};
}

Remedies::Offer Remedies::index(TableId table, const std::vector<std::string>& key) const
{
    if (key.empty() || key.size() > maxKeyParts || shardingOf(table).copied)
        return std::nullopt;
    const std::string name = fmt::format("{}_by_{}", nameOf(table), fmt::join(key, "_"));
    return Remedy{
        fmt::format("Add an index table on {}", fmt::join(key, ", ")),
        "indexed",
        {{{"index", name}, fmt::format("{{ table = {}, key = {} }}", tomlString(nameOf(table)), tomlStrings(key))}}};
}

Remedies::Offer Remedies::view(QueryId query, TableId table, const std::vector<std::string>& key) const
{
    const std::string& name = m_scenario.queries[indexOf(query)].name;
    std::vector<DesignSetting> view{{{"table"}, tomlString(nameOf(table))},
                                    {{"queries"}, tomlStrings(std::array{name})}};
    if (key.size() > maxKeyParts || std::ranges::any_of(m_design.sideStores, [&](const SideStore& side) {
            return side.kind == SideKind::View && std::ranges::count(side.queries, query) > 0;
        }))
        return std::nullopt;
    if (!key.empty()) {
        view.push_back({{"key"}, tomlStrings(key)});
    } else {
        // It would lie on one shard, which every write to the table also goes to, so it gets nodes for that work.
        double work = 0;
        for (const Stream& stream : m_layout.workload().streams()) {
            for (const Step& step : stream.steps) {
                const bool reaches = stream.query == query || step.statement->kind != StatementKind::Read;
                work += step.statement->table == table && reaches ? stream.rate * step.service.meanSeconds() : 0;
            }
        }
        const double nodes = work / m_scenario.nodeTypes[indexOf(m_design.nodes.front().type)].workers;
        if (nodes > 0.1)
            view.push_back({{"nodes"}, fmt::format("{:.0f}", std::min(std::ceil(nodes / 0.5), 1000.0))});
    }
    return Remedy{"Answer it from a materialized view", "view", {{{"view", name}, inlineTable(view)}}};
}

Remedies::Offer Remedies::copyEverywhere(TableId table) const
{
    double all = 0;
    for (const Table& each : m_scenario.tables)
        all += bytesOf(each);
    const double copies =
        bytesOf(m_scenario.tables[indexOf(table)]) * static_cast<double>(m_design.commonShards.size());
    if (shardingOf(table).copied || copies > mostCopiedShare * all ||
        std::ranges::count(m_design.sideStores, table, &SideStore::table) > 0)
        return std::nullopt;
    return Remedy{
        fmt::format("Copy {} to every shard", nameOf(table)), "copied", {{{"table", nameOf(table), "copied"}, "true"}}};
}

Remedies::Offer Remedies::cache() const
{
    if (m_design.cache)
        return std::nullopt;
    return Remedy{"Cache reads, at 90% hits", "cached", {{{"cache"}, R"({ hit = "90%" })"}}};
}

Remedies::Offer Remedies::readReplicas() const
{
    const std::size_t copies = std::max<std::size_t>(m_design.replication.copies, 3);
    if (m_design.replication.read == ReadPolicy::Any || commonNodesByRegion(m_design).size() > 1 ||
        copies > countCommonNodes(m_design))
        return std::nullopt;
    return Remedy{fmt::format("Read from any of {} copies", copies),
                  "replicas",
                  {{{"replicas"}, std::to_string(copies)}, {{"read"}, tomlString("any")}}};
}

Remedies::Offer Remedies::withShards(std::size_t shards) const
{
    const bool listed = std::ranges::any_of(m_design.tables, [](const Sharding& table) {
        return !table.spreading.boundaries.empty() ||
               !std::ranges::all_of(table.spreading.directory, &DirectoryEntry::exclusive);
    });
    if (listed || !dealsInTurn() || shards == m_design.commonShards.size())
        return std::nullopt;
    const bool more = shards > m_design.commonShards.size();
    return Remedy{fmt::format("Use {}", counted(shards, more ? "virtual shard" : "shard")),
                  fmt::format("{}_shards", shards),
                  {{{"shards"}, std::to_string(shards)}}};
}

Remedies::Offer Remedies::moreNodes(double factor) const
{
    std::vector<RegionCount> counts = commonNodesByRegion(m_design);
    std::size_t nodes = 0;
    for (RegionCount& count : counts)
        nodes += count.nodes =
            static_cast<std::size_t>(std::ceil(static_cast<double>(count.nodes) * std::clamp(factor, 1.01, 100.0)));
    const bool alike = std::ranges::all_of(std::span{m_design.nodes}.first(countCommonNodes(m_design)),
                                           [&](const Node& node) { return node.type == m_design.nodes.front().type; });
    if (!alike || !dealsInTurn() || nodes > 100'000)
        return std::nullopt;
    Remedy remedy{fmt::format("Use {}", counted(nodes, "node")),
                  fmt::format("{}_nodes", nodes),
                  {nodesSetting(m_scenario, counts)}};
    // Shards that do not divide evenly among them would leave the busiest node as it was.
    if (const std::size_t shards = m_design.commonShards.size();
        !m_design.shardPerNode && shards % nodes != 0 && shards < 8 * nodes) {
        const Offer resharded = withShards(nodes * (shards / nodes + 1));
        if (!resharded)
            return std::nullopt;
        remedy.settings.push_back(resharded->settings.front());
    }
    return remedy;
}

} // namespace shardlab
