#include "models/scenario/design_parts.h"
#include "models/scenario/engine_preset.h"
#include "models/scenario/hashes.h"
#include "models/scenario/layout.h"

#include <fmt/core.h>

#include <algorithm>

namespace shardlab {
namespace {

using namespace std::chrono_literals;

constexpr double usualThreshold = 0.05;
constexpr Duration usualInterval = 10s;

void readCache(const Fields& fields, Design& design, Draft& draft)
{
    Cache& cache = design.cache.emplace(Cache{fields.number("hit"), fields.duration("service")});
    cache.price = fields.number("price");
    cache.queries = draft.queries.findEach<QueryId>(fields.entries("queries"), draft.mistakes);
    for (const QueryId id : cache.queries) {
        const Query& query = draft.scenario.queries[indexOf(id)];
        if (!draft.brokenQueries.contains(id) &&
            std::ranges::count(query.steps, StatementKind::Read, &Statement::kind) == 0) {
            draft.mistakes.add(fields.blame({"queries"}), fmt::format("query {} reads nothing", quote(query.name)),
                               "A cache answers only reads; take it off the list");
        } else if (query.transaction) {
            draft.mistakes.add(fields.blame({"queries"}), fmt::format("query {} is a transaction", quote(query.name)),
                               "A transaction reads past the cache; take it off the list");
        }
    }
}

Quota readQuota(const Fields& fields, Mistakes& mistakes)
{
    if (!fields.has("reads") && !fields.has("writes"))
        mistakes.add(fields.blame({}), "limits nothing", "Add reads or writes, in operations a second");
    return {fields.given<double>("reads"), fields.given<double>("writes"), fields.duration("burst")};
}

void readRequestHandling(const Fields& fields, Design& design, Draft& draft)
{
    const Fields coordinator = fields.nested(Section::Coordinator, "coordinator");
    addTier(coordinator, NodeRole::Coordinator, design, draft);
    addTier(fields.nested(Section::Lookup, "lookup"), NodeRole::Directory, design, draft);
    if (fields.has("coordinator"))
        design.coordinatorService = coordinator.duration("service");
    design.router = fields.has("coordinator") && !fields.has("router") ? Router::Sql : fields.choice<Router>("router");
    if (fields.item("cache") != nullptr)
        readCache(fields.nested(Section::Cache, "cache"), design, draft);
    if (fields.item("quota") != nullptr)
        design.quota = readQuota(fields.nested(Section::Quota, "quota"), draft.mistakes);
    design.commit = fields.choice<CommitProtocol>("commit");
    design.commitService = fields.duration("commit_service");
    design.poolSize = fields.count("pool_size");
    design.hedge = fields.given<Duration>("hedge");
    design.parallelism = fields.count("parallelism");
}

/// As with any setting that loses its use, it is no mistake if an heir or `--set` took the ranges away.
void dropRangeLimits(Fields& rebalance, const Fields& fields, const Item& design, Mistakes& mistakes)
{
    const bool overridden = fields.blame({"strategy"}).isOverride();
    for (const std::string_view key : {"split_size", "split_load", "merge_size", "merge_load"}) {
        const Item* item = rebalance.item(key);
        if (item != nullptr && !rebalance.isDefault(key) && item->path.starts_with(design.path + '.') &&
            (item->isOverride() || !overridden)) {
            mistakes.add(*item, "has no use, since only ranges split and merge",
                         R"(Remove it, or give a table on the design's nodes strategy = "range")");
        }
        rebalance.drop(key);
    }
}

Rebalancing readRebalancing(Fields fields, Mistakes& mistakes)
{
    for (const auto& [merge, split] : {std::pair{"merge_size", "split_size"}, {"merge_load", "split_load"}}) {
        if (fields.item(merge) == nullptr || fields.item(split) == nullptr ||
            fields.number(merge) < fields.number(split))
            continue;
        if (fields.isDefault(merge)) {
            fields.drop(merge);
        } else {
            mistakes.add(fields.blame({merge, split}), fmt::format("{} is not below {}", merge, split),
                         "Lower it, or ranges would merge only to split again");
        }
    }
    const auto by = fields.choice<Evenness>("by");
    Rebalancing plan{.mode = fields.choice<MoveMode>("mode"),
                     .rate = {fields.number("rate")},
                     .parallel = fields.count("parallel"),
                     .freeze = fields.duration("freeze"),
                     .cleanup = fields.duration("cleanup"),
                     .by = by,
                     .threshold =
                         fields.given<double>("threshold").value_or(by == Evenness::Count ? 0 : usualThreshold),
                     .every = fields.given<Duration>("every"),
                     .splitSize = fields.given<Bytes>("split_size"),
                     .splitLoad = fields.given<double>("split_load"),
                     .mergeSize = fields.given<Bytes>("merge_size"),
                     .mergeLoad = fields.given<double>("merge_load")};
    if (!plan.every && (plan.splitSize || plan.splitLoad || plan.mergeSize || plan.mergeLoad))
        plan.every = usualInterval;
    return plan;
}

bool listsCommonBoundaries(const Sharding& table)
{
    return table.shards.empty() && !table.spreading.boundaries.empty();
}

void readDesign(const Lineage& lineage, Design& design, Draft& draft)
{
    Fields fields = settingsAlong(lineage, draft);
    fields.exclude("shard_nodes", "primary_region", "each says where the primaries start");
    design.strategy = fields.choice<StrategyKind>("strategy");
    if (design.strategy == StrategyKind::Geo &&
        &fields.blame({"primary_region", "strategy"}) == fields.item("strategy"))
        fields.drop("primary_region"); // Zones that came later leave it without a use.
    design.keyText = textsOf(fields.item("key"));
    design.maintenanceParallel = fields.count("maintenance_parallel");
    design.replication = readReplication(fields, draft);
    readCommonPool(fields, design, draft);
    if (fields.isDefault("replicas") && !design.nodes.empty())
        design.replication.copies =
            std::min(design.replication.copies, static_cast<std::uint32_t>(design.nodes.size()));

    const std::size_t mistakesBefore = draft.mistakes.count();
    readShardings(lineage, fields, design, draft);
    const bool tablesAreSound = draft.mistakes.count() == mistakesBefore && fields.sound("strategy");
    design.shardPerNode = !fields.has("shards") && !fields.has("shard_nodes") && !fields.has("boundaries") &&
                          std::ranges::none_of(design.tables, listsCommonBoundaries) && !engineShards(fields, 1, draft);
    if (tablesAreSound)
        checkReplication(fields, design, draft);
    readSideStores(lineage, design, draft);
    readRequestHandling(fields, design, draft);

    Fields rebalance = fields.nested(Section::Rebalance, "rebalance");
    if (tablesAreSound && !design.tables.empty() && !hasCommonRanges(design))
        dropRangeLimits(rebalance, fields, *lineage.back(), draft.mistakes);
    design.rebalancing = readRebalancing(rebalance, draft.mistakes);
    completeEngine(fields, design, draft);
}

} // namespace

bool hasCommonRanges(const Design& design)
{
    return std::ranges::any_of(design.tables, [](const Sharding& table) {
        return table.shards.empty() && (table.spreading.kind == StrategyKind::Range || hasHashRanges(table.spreading));
    });
}

void readDesigns(const Fields& top, Draft& draft)
{
    for (const Item& item : top.entries("design")) {
        const std::size_t mistakesBefore = draft.mistakes.count();
        Design design{.name = item.key, .origin = draft.mistakes.originOf(item)};
        if (const Lineage lineage = lineageOf(item, top.entries("design"), draft); !lineage.empty())
            readDesign(lineage, design, draft);
        else
            Fields::checkOrphan(Section::Design, item, draft.mistakes);
        if (draft.mistakes.count() > mistakesBefore || design.tables.empty())
            draft.brokenDesigns.insert(draft.scenario.designs.size());
        draft.scenario.designs.push_back(std::move(design));
    }
}

} // namespace shardlab
