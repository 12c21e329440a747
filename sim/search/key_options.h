#pragma once

#include "models/scenario/scenario.h"
#include "models/scenario/search_limits.h"

/// The shard keys and index tables that are worth trying.
namespace shardlab {

/// One key, as each table spells it. A table that lacks it has a key of its own, or none if it is to be copied.
struct KeyOption {
    std::vector<std::string> parts;
    std::vector<std::vector<Expression>> tables;
    double distinct = 1; ///< At most this many values.
};

struct IndexOption {
    TableId table{};
    std::vector<std::string> key;
};

/// Those that the limits list. Otherwise the designs' own, the columns that the traffic knows most often, and compounds
/// of those.
[[nodiscard]] std::vector<KeyOption> keyOptions(const Scenario& scenario);

/// For the reads of single rows that a key leaves to ask every shard, the busiest first.
[[nodiscard]] std::vector<IndexOption> indexOptions(const Scenario& scenario, const KeyOption& key,
                                                    StrategyKind strategy);

} // namespace shardlab
