#pragma once

#include "sim/search/design_writer.h"

namespace shardlab {

/// Designs that differ only in their numbers of shards and nodes, and in their node type.
struct Family {
    std::string label;     ///< "hash by tenant_id, with an index on order_id".
    std::string stem;      ///< Of its designs' names.
    std::size_t model = 0; ///< The scenario's design whose regions and events it has.
    SettingLines settings;
    /// The scenario's designs that belong to it.
    std::vector<std::size_t> members;
    bool mayCountShards = true;
    bool mayFollowNodes = true; ///< It can have one shard on each node.
    std::size_t extras = 0;     ///< Indexes, directories and such, which must be looked after.
};

/// Each key under each strategy with each set of indexes, and then those of the scenario's designs that are none of
/// these; all within the scenario's limits. `text` is the scenario's.
[[nodiscard]] std::vector<Family> listFamilies(const Scenario& scenario, const std::string& text);

} // namespace shardlab
