#pragma once

#include "models/workload/dataset.h"

namespace shardlab {

/// A sample's empty references are given one parent, so that they lie together. If the key is such a reference or
/// that parent's key, this is the value that stands for the empty one.
[[nodiscard]] std::optional<std::int64_t> standInForEmpty(const Dataset& data, const Expression& key);

} // namespace shardlab
