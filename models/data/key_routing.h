#pragma once

#include "models/data/key_analysis.h"

namespace shardlab {

[[nodiscard]] bool changesKey(const QueryShape& query, const std::vector<std::string>& key);

/// For each even range of a key, its share of what is routed by the key.
struct RangeShares {
    std::vector<double> requests;
    std::vector<double> inserts;
    double straddling = 0; ///< The share of rows whose first part has a value that lies in several ranges.
    double straddled = 2;  ///< In how many, on average over those rows.
};

/// Hashing needs every part of the key fixed. Ranges also prune on its first parts, and on an interval of the first.
[[nodiscard]] ShardReach reachOf(const QueryShape& query, const std::vector<std::string>& key, Dealing dealing,
                                 const RangeShares& ranges);

/// The queries' weights must not all be zero.
[[nodiscard]] KeyRouting routeQueries(const std::vector<QueryShape>& queries, const std::vector<std::string>& key,
                                      Dealing dealing, const DataProfile& profile, const RangeShares& ranges);

} // namespace shardlab
