#pragma once

#include "models/import/traffic_plan.h"

namespace shardlab::importing {

struct ProposedTable {
    std::size_t table = 0;
    Walk key;                  ///< Empty if it is copied to every shard.
    bool followsDesign = true; ///< Its key holds the values of the design's.
};

struct Proposal {
    std::string name;
    std::string reason;                ///< A sentence on why it is worth a try.
    std::string strategy;              ///< Empty for the default, which is the engine's own.
    std::vector<ProposedTable> tables; ///< The main table first.
    double broadcastWork =
        0; ///< Milliseconds that each shard spends, for each request, on steps that go to all of them.
    std::vector<ProposedTable> indexes; ///< Index tables, each with its table and its key.
};

/// Designs worth comparing: the keys that route the most traffic, the row's own key, time, a directory, and
/// index tables.
[[nodiscard]] std::vector<Proposal> proposeDesigns(Catalog& catalog, std::span<const PlannedQuery> queries);

} // namespace shardlab::importing
