#include "models/data/key_routing.h"

#include <algorithm>

namespace shardlab {
namespace {

using Kind = QueryShape::Kind;

bool has(const std::vector<std::string>& names, const std::string& name)
{
    return std::ranges::find(names, name) != names.end();
}

bool findsOneRow(const QueryShape& query, const DataProfile& profile)
{
    return !query.severalValues && std::ranges::any_of(profile.columns, [&](const ColumnProfile& column) {
        return column.counts.distinct == profile.rows && has(query.fixed, column.name);
    });
}

void add(ShardReach& sum, const ShardReach& reach, double share)
{
    sum = {sum.one + share * reach.one, sum.several + share * reach.several, sum.all + share * reach.all};
}

} // namespace

ShardReach reachOf(const QueryShape& query, const std::vector<std::string>& key, Dealing dealing,
                   const RangeShares& ranges)
{
    const auto open = std::ranges::find_if(key, [&](const std::string& part) { return !has(query.fixed, part); });
    const bool whole = query.kind == Kind::Insert || open == key.end();
    if (!whole && (dealing == Dealing::Hash || (open == key.begin() && *open != query.ranged)))
        return {.all = 1};
    const double several = query.severalValues ? 1 : whole ? 0 : open == key.begin() ? 1 : ranges.straddling;
    return {1 - several, several};
}

bool changesKey(const QueryShape& query, const std::vector<std::string>& key)
{
    return query.kind == Kind::Update && std::ranges::find_first_of(query.sets, key) != query.sets.end();
}

KeyRouting routeQueries(const std::vector<QueryShape>& queries, const std::vector<std::string>& key, Dealing dealing,
                        const DataProfile& profile, const RangeShares& ranges)
{
    double reads = 0;
    double writes = 0;
    for (const QueryShape& query : queries)
        (query.kind == Kind::Read ? reads : writes) += query.weight;

    KeyRouting routing{.readCalls = reads, .writeCalls = writes};
    for (const QueryShape& query : queries) {
        if (query.weight <= 0)
            continue;
        const bool isRead = query.kind == Kind::Read;
        const double share = query.weight / (isRead ? reads : writes);
        const ShardReach reached = reachOf(query, key, dealing, ranges);
        auto& ofKind = isRead ? routing.reads : routing.writes;
        add(ofKind ? *ofKind : ofKind.emplace(), reached, share);
        add(routing.total, reached, query.weight / (reads + writes));

        routing.keyUpdates += changesKey(query, key) ? share : 0;
        if (!isRead && reachOf(query, key, Dealing::Hash, ranges).all > 0)
            (findsOneRow(query, profile) ? routing.singleWritesWithoutKey : routing.multiWritesWithoutKey) += share;

        const bool everywhere = reachOf(query, key, Dealing::Range, ranges).all > 0;
        const std::vector<double>& spread = query.kind == Kind::Insert ? ranges.inserts : ranges.requests;
        std::vector<double>& byRange = isRead ? routing.readsByRange : routing.writesByRange;
        byRange.resize(spread.size());
        for (std::size_t range = 0; range < spread.size(); ++range)
            byRange[range] += share * (everywhere ? 1 : spread[range]);
    }
    return routing;
}

} // namespace shardlab
