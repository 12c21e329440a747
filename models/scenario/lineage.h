#pragma once

#include "models/scenario/draft.h"

/// What a design inherits through `extends`.
namespace shardlab {

/// A design's table in the file, after those of the designs that it extends.
using Lineage = std::vector<const Item*>;

/// Empty if `extends` is misspelt, or leads nowhere or in a circle.
[[nodiscard]] Lineage lineageOf(const Item& design, std::span<const Item> designs, Draft& draft);

[[nodiscard]] Fields settingsAlong(const Lineage& lineage, Draft& draft);

/// Whether a table's own key, which may be null, holds the same values as the key that it replaces.
using KeepsKeyValues = std::function<bool(const Item* key, const Fields& base)>;

/// The design's settings under each `table.NAME` of that name along its lineage.
[[nodiscard]] Fields tableSettingsAlong(const Lineage& lineage, const Fields& design, std::string_view table,
                                        const KeepsKeyValues& keepsKeyValues);

/// The settings of each name under `key`, an heir's over those that it inherits.
[[nodiscard]] std::vector<std::pair<std::string, Fields>> mergedAlong(const Lineage& lineage, std::string_view key,
                                                                      Section section, Mistakes& mistakes);

/// One table with what the last design has from the whole lineage, without `extends` and without defaults. The designs
/// need not be valid: values that are wrong, and keys that are unknown, are kept.
[[nodiscard]] Item flattened(const Lineage& lineage);

/// The entries of a setting that merges by name, along the lineage.
[[nodiscard]] std::vector<const Item*> entriesAlong(const Lineage& lineage, std::string_view key);

/// Those of a list, or of one value. None for null.
[[nodiscard]] std::vector<std::string> textsOf(const Item* item);

} // namespace shardlab
