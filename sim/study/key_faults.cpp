#include "models/core/format.h"
#include "models/workload/empty_references.h"
#include "sim/metrics/hot_keys.h"
#include "sim/rebalance/contents.h"
#include "sim/study/evidence.h"
#include "sim/study/key_loads.h"
#include "sim/study/key_verdicts.h"

#include <fmt/format.h>

namespace shardlab {
namespace {

using MaybeFinding = std::optional<Finding>;

/// A table with less of the data does not decide how evenly the data lies.
constexpr double notableTable = 0.2;
constexpr double oftenEmpty = 0.05;

std::string keyTextOf(const StoreLayout& store)
{
    std::vector<std::string_view> parts;
    parts.reserve(store.sharding->key.size());
    for (const Expression& part : store.sharding->key)
        parts.emplace_back(part.text);
    return fmt::format("{}", fmt::join(parts, ", "));
}

std::vector<Remedy> hotKeyRemedies(const Evidence& evidence, const KeyLoad& hot, double share,
                                   const std::vector<std::string>& values)
{
    const Remedies& remedies = evidence.remedies;
    const TableId table = hot.store->table;
    const auto nodes = static_cast<double>(evidence.nodes);
    const double capacity = evidence.result.nodes[evidence.busiest].workers;
    // Placing it well leaves it on one node, which helps only while that node has other work to lose.
    const double busiestShare = evidence.result.loadImbalance / nodes;
    const bool fits = hot.work < capacity;
    const bool pinHelps = fits && (1 - share) / (nodes - 1) < 0.9 * std::max(busiestShare, share) && nodes > 2;
    const bool placingHelps = fits && std::max(share, 1 / nodes) < 0.9 * busiestShare;
    const bool splits = hot.rowByRow > 0.3 * hot.work;
    const bool reads = hot.reads > 0.5 * hot.work;
    const auto ways = static_cast<std::size_t>(std::clamp(std::ceil(2 * share * nodes), 4.0, 1024.0));
    const auto when = [](bool helps, Remedies::Offer offer) { return helps ? std::move(offer) : std::nullopt; };
    return remediesOf({when(pinHelps && share * nodes > 0.7, remedies.pin(table, std::array{values})),
                       when(placingHelps, remedies.placeBy(table, Balance::Load)),
                       when(splits, remedies.salt(table, values, ways)),
                       when(hot.rowByRow > 0.9 * hot.work, remedies.compound(table, StrategyKind::Hash)),
                       when(reads, remedies.cache()), when(hot.reads > 0.8 * hot.work, remedies.readReplicas())});
}

MaybeFinding hotKey(const Evidence& evidence)
{
    const DesignResult& result = evidence.result;
    if (!evidence.unevenLoad())
        return std::nullopt;
    const auto nodes = static_cast<double>(evidence.nodes);
    const double least = std::max(0.15, (result.loadImbalance - 1) / 3) / nodes;
    const KeyLoads loads = weighKeys(evidence.routes, result, std::max(least / 4, 1e-4));
    const ShardMap map = evidence.history.mapAt(result.timeline.end);
    const auto hot = std::ranges::find_if(loads.heaviest, [&](const KeyLoad& load) {
        const ShardId shard = load.store->placement->shardFor(load.key);
        return std::ranges::count(map.copiesOf(shard), idAt<NodeId>(evidence.busiest)) > 0;
    });
    if (hot == loads.heaviest.end() || hot->work < least * loads.work ||
        (loads.heaviest.size() > 2 && hot->work < 1.25 * loads.heaviest.back().work))
        return std::nullopt;

    const Dataset& data = evidence.routes.layout().workload().data();
    const StoreLayout& store = *hot->store;
    const std::size_t first = store.key.zoned ? 1 : 0;
    std::vector<std::string> values;
    std::vector<std::string> printed;
    for (std::size_t part = first; part < first + store.sharding->key.size(); ++part) {
        values.push_back(data.describe(hot->key.at(part), store.parts[part].type));
        const std::string described = describePart(data, store.parts[part], hot->key.at(part));
        printed.push_back(described.substr(described.find(" = ") + 3));
    }
    const double share = hot->work / loads.work;
    const double ofANode = hot->work / result.nodes[evidence.busiest].workers;
    Finding finding{
        FindingKind::HotKey,
        evidence.loadSeverity(),
        fmt::format("One key {} node {}", result.nodes[evidence.busiest].overloaded ? "overloads" : "weighs on",
                    evidence.busiest),
        fmt::format("{} alone brings {} of the work, which is {} of what a node can do. Node {} holds it, and takes "
                    "{:.1f} times its share of the load.{}",
                    describeKey(data, store, hot->key), formatShare(share), formatShare(ofANode), evidence.busiest,
                    result.loadImbalance, share * nodes > 1 ? " More nodes cannot split one key." : ""),
        hotKeyRemedies(evidence, *hot, share, values),
        values};
    std::ranges::copy_if(printed, std::back_inserter(finding.keyValues),
                         [&](const std::string& value) { return std::ranges::count(values, value) == 0; });
    return finding;
}

/// Asking where new rows go covers every strategy, and a hash of the month as well as a range.
std::optional<ShardId> soleShardOfInserts(const Route& route)
{
    const Field& rowNumber = *route.store->key.parts.front()->chain.front();
    Dice dice{1};
    std::set<ShardId> shards;
    for (std::int64_t count = 1; count < 40; ++count)
        shards.insert(route.ownerOf({&rowNumber, 1 + dice.below(rowNumber.values.high), 0, count, 0, count * 1000}));
    return shards.size() == 1 ? std::optional{*shards.begin()} : std::nullopt;
}

/// The column with many values, none rising, that the most statements on a table fix.
std::optional<std::string> mostFilteredColumn(const Evidence& evidence, TableId table)
{
    std::map<std::string, double> rates;
    for (const Stream& stream : evidence.routes.layout().workload().streams()) {
        for (const Step& step : stream.steps) {
            for (std::size_t index = 0; step.statement->table == table && index < step.where.size(); ++index) {
                const Field& field = *step.where[index];
                if (field.derivation == Derivation::Dealt &&
                    field.values.size() > 20 * static_cast<double>(evidence.design.commonShards.size()))
                    rates[step.statement->where[index].text] += stream.rate;
            }
        }
    }
    const auto most = std::ranges::max_element(rates, {}, [](const auto& entry) { return entry.second; });
    return most != rates.end() ? std::optional{most->first} : std::nullopt;
}

std::vector<Remedy> risingKeyRemedies(const Evidence& evidence, const StoreLayout& store)
{
    const Remedies& write = evidence.remedies;
    const auto ledBy = [&](const std::string& first) {
        std::vector key{first};
        for (const Expression& part : store.sharding->key) {
            if (part.text != first)
                key.push_back(part.text);
        }
        return write.rekey(store.table, key, StrategyKind::Range);
    };
    const Table& table = evidence.scenario.tables[indexOf(store.table)];
    const std::string spreads =
        uniqueColumnOf(table).value_or(table.columns[indexOf(store.parts.front().path.front())].name);
    const std::optional<std::string> filtered = mostFilteredColumn(evidence, store.table);
    Remedies::Offer hashed = write.rekey(store.table, {spreads}, StrategyKind::Hash);
    if (hashed && !write.allows(*hashed)) // An engine with only ranges can still lead them with a hash.
        hashed = ledBy(fmt::format("hash({}, {})", spreads, 4 * evidence.nodes));
    return remediesOf({filtered ? ledBy(*filtered) : std::nullopt, hashed});
}

MaybeFinding risingKey(const Evidence& evidence)
{
    for (std::size_t query = 0; query < evidence.scenario.queries.size(); ++query) {
        for (const Route& route : evidence.routes.planOf(idAt<QueryId>(query)).routes) {
            if (!route.primary || !route.oneShard || route.store->side != nullptr || route.store->sharding->copied)
                continue;
            const StoreLayout& store = *route.store;
            const Field& first = *store.key.parts.front();
            if (route.step->statement->kind != StatementKind::Insert || first.rising == nullptr ||
                first.owner->depth > 0 || evidence.result.queries[query].requests.offered == 0 ||
                store.shards.size() == 1)
                continue;
            const std::optional<ShardId> shard = soleShardOfInserts(route);
            if (!shard)
                continue;
            const std::size_t node = indexOf(evidence.result.shards[indexOf(*shard)].node);
            const bool felt = evidence.unevenLoad() && node == evidence.busiest;
            return Finding{FindingKind::RisingKey, felt ? evidence.loadSeverity() : Severity::Warning,
                           "All inserts reach one shard",
                           fmt::format("{} only rises, so every insert into {} lands on shard {}, on node {}.{}",
                                       store.parts.front().text, evidence.scenario.tables[indexOf(store.table)].name,
                                       indexOf(*shard), node,
                                       felt ? fmt::format(" That node takes {:.1f} times its share of the load.",
                                                          evidence.result.loadImbalance)
                                            : ""),
                           risingKeyRemedies(evidence, store)};
        }
    }
    return std::nullopt;
}

/// The share of a table's rows that have no value for any part of its key.
double emptyShareOf(const Dataset& data, const StoreLayout& store)
{
    if (!data.table(store.table).sample)
        return 0;
    const KeyFields key{data.fields(store.table, store.sharding->key)};
    Key empty{};
    for (std::size_t part = 0; part < key.parts.size(); ++part) {
        auto number = standInForEmpty(data, store.sharding->key[part]);
        if (!number)
            number = key.parts[part]->type == ValueType::Text ? data.encode(std::string{}) : emptyNumber;
        if (!number)
            return 0;
        empty.at(part) = *number;
    }
    double share = 0;
    Slicer{data.rowNumber(store.table), key, oftenEmpty / 10}.run([&](const Slice& slice) {
        const bool isEmpty = slice.fixed >= key.parts.size() &&
                             std::equal(empty.begin(), empty.begin() + std::ssize(key.parts), slice.key.begin());
        share += isEmpty ? slice.weight : 0;
    });
    return share;
}

/// How a key's values divide a table's rows: too few of them, or one too large.
MaybeFinding coarseKey(const Evidence& evidence, const StoreLayout& store)
{
    const Workload& workload = evidence.routes.layout().workload();
    const std::string key = keyTextOf(store);
    const std::string& table = evidence.scenario.tables[indexOf(store.table)].name;
    const auto shards = static_cast<double>(store.shards.size());
    const auto nodes = static_cast<double>(evidence.nodes);
    const Severity felt = std::min(evidence.unevenData() ? evidence.dataSeverity() : Severity::Note,
                                   evidence.unevenLoad() ? evidence.loadSeverity() : Severity::Note);
    const std::vector<Remedy> remedies = remediesOf({evidence.remedies.compound(store.table, StrategyKind::Range),
                                                     evidence.remedies.compound(store.table, StrategyKind::Hash)});
    if (const double empty = emptyShareOf(workload.data(), store); empty >= oftenEmpty && empty * shards > 0.5) {
        return Finding{
            FindingKind::EmptyKey, std::min(felt, Severity::Warning), "The key is often empty",
            fmt::format("{} is empty in {} of the rows of {}, and all of those lie on one shard, whose due is {}.", key,
                        formatShare(empty), table, formatShare(1 / shards)),
            remedies};
    }
    const KeyVerdicts verdicts = *judgeKey(workload, evidence.routes.layout().design(), store.table);
    if (verdicts.rises)
        return std::nullopt;
    if (verdicts.distinct < std::max(2 * shards, 4 * nodes)) {
        const auto count = static_cast<std::size_t>(verdicts.distinct);
        return Finding{
            FindingKind::FewValues, felt, "The key has too few values",
            fmt::format("{} has only {} in {}, for {} on {}. It cannot spread them evenly, nor ever fill more than {}.",
                        key, counted(count, "value"), table, counted(store.shards.size(), "shard"),
                        counted(evidence.nodes, "node"), counted(count, "shard")),
            remedies};
    }
    const auto& [share, value] = verdicts.largest;
    if (value.empty() || (share * shards < 1.5 && share * nodes < 0.5))
        return std::nullopt;
    return Finding{FindingKind::ShardCeiling,
                   share * nodes > 1 && evidence.unevenData() ? evidence.dataSeverity() : Severity::Note,
                   "The key caps the number of shards",
                   fmt::format("{} = {} has {} of the rows of {}, and one value is never split. Past {}, more shards "
                               "leave the largest as it is; there are {}.",
                               key, value, formatShare(share), table,
                               counted(static_cast<std::size_t>(1 / share + 1e-9), "shard"), formatCount(shards)),
                   remedies,
                   {value}};
}

/// The largest table of each group that shares a key, unless its key tells every row apart.
std::vector<const StoreLayout*> storesToWeigh(const Layout& layout)
{
    const auto bytesOf = [&](const StoreLayout& store) {
        return static_cast<double>(layout.workload().data().table(store.table).rows) * store.rowSize.count;
    };
    double total = 0;
    std::map<StoreId, const StoreLayout*> largest;
    for (const StoreLayout& store : layout.stores()) {
        if (store.side != nullptr || store.sharding->copied)
            continue;
        total += bytesOf(store);
        const StoreLayout*& known = largest[store.group];
        known = known == nullptr || bytesOf(store) > bytesOf(*known) ? &store : known;
    }
    std::vector<const StoreLayout*> stores;
    for (const auto& [group, store] : largest) {
        const bool unique =
            std::ranges::any_of(store->key.parts, [](const Field* part) { return part->basis().depth == 0; });
        if (!unique && store->shards.size() > 1 && store->sharding->spreading.salt.ways == 1 &&
            bytesOf(*store) >= notableTable * total)
            stores.push_back(store);
    }
    return stores;
}

} // namespace

void findKeyFaults(const Evidence& evidence, std::vector<Finding>& findings)
{
    appendPresent(findings, {hotKey(evidence), risingKey(evidence)});
    for (const StoreLayout* store : storesToWeigh(evidence.routes.layout()))
        appendPresent(findings, {coarseKey(evidence, *store)});
}

} // namespace shardlab
