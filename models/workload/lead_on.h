#pragma once

#include "models/workload/slicer.h"

namespace shardlab {

/// Draws only these values of the field, which ascend.
[[nodiscard]] inline Lead leadOn(const Field& field, const std::vector<WeightedValue>& values)
{
    return {&field, std::make_shared<Distribution>(Distribution::listed(field.values.high, values))};
}

} // namespace shardlab
