#pragma once

#include "models/data/key_analysis.h"

namespace shardlab {

enum class ShardsReached : std::uint8_t { One, Several, All };

/// Hashing needs every part of the key fixed. Ranges also prune on its first parts, and on an interval of the next.
[[nodiscard]] ShardsReached shardsReached(const QueryShape& query, const std::vector<std::string>& key,
                                          Dealing dealing);

[[nodiscard]] bool changesKey(const QueryShape& query, const std::vector<std::string>& key);

/// For each even range of a key, its share of what is routed by the key.
struct RangeShares {
    std::vector<double> requests;
    std::vector<double> inserts;
};

/// The queries' weights must not all be zero.
[[nodiscard]] KeyRouting routeQueries(const std::vector<QueryShape>& queries, const std::vector<std::string>& key,
                                      Dealing dealing, const DataProfile& profile, const RangeShares& ranges);

} // namespace shardlab
