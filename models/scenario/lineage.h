#pragma once

#include "models/scenario/draft.h"

/// What a design inherits through `extends`.
namespace shardlab {

/// A design's table in the file, after those of the designs that it extends.
using Lineage = std::vector<const Item*>;

/// Empty if `extends` is misspelt, or leads nowhere or in a circle.
[[nodiscard]] Lineage lineageOf(const Item& design, std::span<const Item> designs, Draft& draft);

[[nodiscard]] Fields settingsAlong(const Lineage& lineage, Draft& draft);

/// The entries of a setting that merges by name, along the lineage.
[[nodiscard]] std::vector<const Item*> entriesAlong(const Lineage& lineage, std::string_view key);

/// Those of a list, or of one value. None for null.
[[nodiscard]] std::vector<std::string> textsOf(const Item* item);

} // namespace shardlab
