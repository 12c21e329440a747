#pragma once

#include "models/scenario/draft.h"

/// How a real system's preset goes into a design. `fields` are the design's settings, with the preset's defaults.
namespace shardlab {

/// Before `heir` is read over them: gives the settings the defaults of the engine that it names, if it changes that,
/// and takes away what tied them to the one before.
void changeEngine(Fields& fields, const Item& heir, Draft& draft);

/// How many common shards there are if the file does not say; nothing for one a node, also after nodes are added.
[[nodiscard]] std::optional<std::size_t> engineShards(const Fields& fields, std::size_t nodes, const Draft& draft);

/// Once all else is read: scales the defaults that depend on the cluster or the data, and sets and checks `engine`.
void completeEngine(const Fields& fields, Design& design, Draft& draft);

} // namespace shardlab
