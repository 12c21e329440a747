#pragma once

#include "models/scenario/design.h"

namespace shardlab {

/// A column or an expression, as the first table that has it knows it.
struct NamedPart {
    TableId table{};
    Expression expression;
};

/// What the search for the best design may try. An empty list leaves the choice to the search.
struct SearchLimits {
    Origin origin;
    std::size_t base = 0; ///< Which design.
    std::vector<std::vector<NamedPart>> keys;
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
