#pragma once

#include "models/data/sample.h"

#include <span>

namespace shardlab {

[[nodiscard]] bool isEmpty(const Value& value);

/// Each value of the column, followed by `added` new ones that sort near it. Numbers first move apart by `stretch`.
[[nodiscard]] std::vector<Value> withNewValues(const SampleColumn& column, std::span<const std::uint32_t> added,
                                               double stretch);

/// A nameless column whose rows hold `values[cell]`. The values may come in any order, repeat, or go unused.
[[nodiscard]] SampleColumn sortedColumn(std::vector<Value> values, std::vector<std::uint32_t> cells);

} // namespace shardlab
