#pragma once

#include "models/workload/dataset.h"

namespace shardlab {

/// The value of a column's basis that gives the column this value; nothing if there is none, or for a generated UUID.
[[nodiscard]] std::optional<std::int64_t> ordinalOf(const Dataset& data, const Field& column, const Value& value);

/// For each key of a trace, the value of the column's basis that it stands for; 0 for a key that the run does not play.
/// Throws InputError.
[[nodiscard]] std::vector<std::int64_t> ordinalsOf(const Dataset& data, const Field& column, const Trace& trace,
                                                   std::uint32_t entry);

/// How many requests each of those values has, by rising value.
[[nodiscard]] std::vector<WeightedValue> requestsByOrdinal(const Trace& trace, std::uint32_t entry,
                                                           std::span<const std::int64_t> ordinals);

} // namespace shardlab
