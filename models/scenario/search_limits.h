#pragma once

#include "models/scenario/design.h"

namespace shardlab {

/// What the search for the best design may try. An empty list leaves the choice to the search.
struct SearchLimits {
    Origin origin;
    std::size_t base = 0; ///< Which design.
    std::vector<std::vector<std::string>> keys;
    std::vector<StrategyKind> strategies;
    std::uint32_t indexes = 0;
    std::optional<std::vector<std::uint32_t>> shards;
    bool shardPerNode = true;
    std::uint32_t minNodes = 1;
    std::optional<std::uint32_t> maxNodes;
    std::vector<NodeTypeId> nodeTypes;
    std::uint32_t keep = 1;
    std::uint32_t simulations = 1;
};

} // namespace shardlab
