#include "sim/study/rules.h"

#include "models/core/format.h"
#include "models/scenario/side_store.h"
#include "models/workload/confinement.h"

#include <fmt/format.h>

#include <set>

namespace shardlab {
namespace {

constexpr std::size_t mostBreaches = 5;

/// Each shard's share of a table's rows, counting those that pass a filter.
ShardWeights locate(const Layout& layout, const StoreLayout& store, const Filter& filter)
{
    ShardWeights shares{layout.shardCount()};
    Slicer slicer{layout.workload().data().rowNumber(store.table), store.key, layout.resolution()};
    slicer.addFilter(filter);
    double everywhere = 0;
    slicer.run([&](const Slice& slice) {
        // A light value that the filter drops is still in the run that the key then names it from.
        if (slice.fixed > 0 && store.key.parts.front() == filter.field && !filter.passes(slice.key[0]))
            return;
        if (store.sharding->copied)
            everywhere += slice.weight;
        else
            store.placement->spread(slice, shares);
    });
    shares.settle();
    for (const ShardId shard : everywhere > 0 ? store.shards : std::span<const ShardId>{})
        shares.add(shard, everywhere);
    return shares;
}

/// Tells `hold(shard, node, isReplica, time)` of each copy of a shard under one cutover, and then of each that moves,
/// after telling `drop(shard, node)` of where it was.
template <class Hold, class Drop>
void replay(const History& history, std::size_t index, Hold hold, Drop drop)
{
    const Cutover& cutover = history.cutovers[index];
    const Duration end = index + 1 < history.cutovers.size() ? history.cutovers[index + 1].at : Duration::max();
    for (std::size_t shard = 0; shard < cutover.routes->layout().shardCount(); ++shard) {
        const std::span copies = cutover.map.copiesOf(idAt<ShardId>(shard));
        for (std::size_t copy = 0; copy < copies.size(); ++copy)
            hold(idAt<ShardId>(shard), copies[copy], copy > 0, cutover.at);
    }
    ShardMap map = cutover.map;
    for (auto move = std::ranges::lower_bound(history.switches, cutover.at, {}, &Switch::at);
         move != history.switches.end() && move->at < end; ++move) {
        const bool swapped = std::ranges::count(map.copiesOf(move->shard), move->to) > 0;
        map.move(move->shard, move->from, move->to);
        if (!swapped) {
            drop(move->shard, move->from);
            hold(move->shard, move->to, map.primaryOf(move->shard) != move->to, move->at);
        }
    }
}

std::string describeWay(const StoreLayout& store, bool replica, Duration since)
{
    std::string way;
    if (store.side != nullptr)
        way = ", through " + labelOf(*store.side);
    else if (store.sharding->copied)
        way = ", since the table is copied to every shard";
    else if (replica)
        way = ", through a replica";
    return since > Duration{} ? fmt::format("{}, after the move at {}", way, formatDuration(since)) : way;
}

std::string describeRows(const Confinement& rows)
{
    constexpr std::size_t mostNamed = 6;
    std::vector<std::string> values;
    for (const Value& value : std::span{rows.values}.first(std::min(rows.values.size(), mostNamed)))
        values.push_back(formatValue(value, rows.column.type));
    return fmt::format("{} = {}{}", rows.column.text, fmt::join(values, ", "),
                       rows.values.size() > mostNamed ? ", …" : "");
}

/// The share of a store's rows that first reach a region at some time.
struct Trespass {
    std::set<ShardId> shards;
    double share = 0;
    bool onlyReplicas = true;
    Duration since = never;
};

std::map<RegionId, Trespass> findTrespasses(const History& history, std::size_t cutover, const ShardWeights& shares,
                                            const Residency& rule)
{
    std::map<RegionId, Trespass> found;
    const auto hold = [&](ShardId shard, NodeId node, bool replica, Duration at) {
        const RegionId region = history.nodes[indexOf(node)].node.region;
        if (shares[shard] == 0 || std::ranges::count(rule.regions, region) > 0)
            return;
        Trespass& trespass = found[region];
        trespass.share += trespass.shards.insert(shard).second ? shares[shard] : 0;
        trespass.onlyReplicas = trespass.onlyReplicas && replica;
        trespass.since = std::min(trespass.since, at);
    };
    replay(history, cutover, hold, [](ShardId, NodeId) {});
    return found;
}

void addStrays(RuleResult& result, RegionId region, double rows)
{
    if (const auto known = std::ranges::find(result.strays, region, &Stray::region); known != result.strays.end())
        known->rows += rows;
    else
        result.strays.push_back({region, rows});
}

RuleResult judge(const History& history, const Residency& rule)
{
    const Workload& workload = history.firstRoutes().layout().workload();
    RuleResult result{.residency = true};
    std::set<std::pair<std::size_t, RegionId>> told;
    for (std::size_t cutover = 0; cutover < history.cutovers.size(); ++cutover) {
        const Layout& layout = history.cutovers[cutover].routes->layout();
        for (std::size_t index = 0; index < layout.stores().size(); ++index) {
            const StoreLayout& store = layout.stores()[index];
            const auto& rows = rule.rows[indexOf(store.table)];
            if (!rows)
                continue;
            if (result.label.empty())
                result.label = "residency of " + describeRows(*rows);
            const Table& table = workload.data().table(store.table);
            const ShardWeights shares = locate(layout, store, filterFor(workload.data(), store.table, *rows));
            for (const auto& [region, trespass] : findTrespasses(history, cutover, shares, rule)) {
                if (!told.emplace(index, region).second)
                    continue;
                const double strays = std::ceil(trespass.share * static_cast<double>(table.rows) - 1e-3);
                addStrays(result, region, strays);
                if (result.breaches.size() == mostBreaches)
                    continue;
                result.breaches.push_back(fmt::format("{} rows of {} with {} are in {}{}.", formatCount(strays),
                                                      table.name, describeRows(*rows),
                                                      workload.scenario().network.regions[indexOf(region)],
                                                      describeWay(store, trespass.onlyReplicas, trespass.since)));
            }
        }
    }
    return result;
}

/// For each shard, a store through which it holds a tenant's rows, or others' rows of the tenant's tables.
std::vector<const StoreLayout*> shardsOf(const Layout& layout, TenantId tenant, bool own)
{
    std::vector<const StoreLayout*> stores(layout.shardCount());
    for (const StoreLayout& store : layout.stores()) {
        for (const auto& [field, whales] : whaleColumnsOf(layout.workload().data(), store.table)) {
            const auto whale = std::ranges::find(whales, tenant, &Whale::tenant);
            if (whale == whales.end())
                continue;
            const ShardWeights shares = locate(layout, store, {field, {whale->value}, own});
            for (const ShardId shard : shares.touched()) {
                if (shares[shard] > 0 && stores[indexOf(shard)] == nullptr)
                    stores[indexOf(shard)] = &store;
            }
        }
    }
    return stores;
}

RuleResult judge(const History& history, const Isolation& rule)
{
    const Scenario& scenario = history.firstRoutes().layout().workload().scenario();
    std::vector<std::string> names;
    names.reserve(rule.tenants.size() + 1);
    for (const TenantId tenant : rule.tenants)
        names.push_back(scenario.tenants[indexOf(tenant)].name);
    RuleResult result{fmt::format("isolation of {}", fmt::join(names, " and "))};
    if (rule.tenants.size() == 1)
        names.emplace_back("other tenants");

    std::set<std::pair<std::size_t, std::size_t>> told;
    for (std::size_t cutover = 0; cutover < history.cutovers.size(); ++cutover) {
        const Layout& layout = history.cutovers[cutover].routes->layout();
        std::vector<std::vector<const StoreLayout*>> parties;
        parties.reserve(names.size());
        for (std::size_t party = 0; party < names.size(); ++party)
            parties.push_back(shardsOf(layout, rule.tenants[party % rule.tenants.size()], party < rule.tenants.size()));

        std::map<NodeId, std::map<std::size_t, int>> guests; // How many shards each party has on each node.
        const auto hold = [&](ShardId shard, NodeId node, bool replica, Duration at) {
            for (std::size_t party = 0; party < parties.size(); ++party) {
                const StoreLayout* store = parties[party][indexOf(shard)];
                if (store == nullptr)
                    continue;
                ++guests[node][party];
                for (const auto& [other, count] : guests[node]) {
                    const std::pair<std::size_t, std::size_t> pair = std::minmax(party, other);
                    if (other != party && count > 0 && told.insert(pair).second &&
                        result.breaches.size() < mostBreaches) {
                        result.breaches.push_back(fmt::format("Rows of {} and of {} in {} share node {}{}.",
                                                              names[pair.first], names[pair.second],
                                                              scenario.tables[indexOf(store->table)].name,
                                                              indexOf(node), describeWay(*store, replica, at)));
                    }
                }
            }
        };
        replay(history, cutover, hold, [&](ShardId shard, NodeId node) {
            for (std::size_t party = 0; party < parties.size(); ++party) {
                if (parties[party][indexOf(shard)] != nullptr)
                    --guests[node][party];
            }
        });
    }
    return result;
}

} // namespace

std::vector<RuleResult> judgeRules(const History& history)
{
    const Scenario& scenario = history.firstRoutes().layout().workload().scenario();
    std::vector<RuleResult> results;
    results.reserve(scenario.residencies.size() + scenario.isolations.size());
    for (const Residency& rule : scenario.residencies)
        results.push_back(judge(history, rule));
    for (const Isolation& rule : scenario.isolations)
        results.push_back(judge(history, rule));
    for (RuleResult& result : results)
        result.met = result.breaches.empty();
    return results;
}

} // namespace shardlab
