#pragma once

#include "models/data/key_analysis.h"
#include "ui/figures/figure.h"

namespace shardlab::ui {

/// The values that have the most rows, or the most traffic if that is less even.
[[nodiscard]] Figure leadingValuesFigure(const KeyReport& key);

/// Where reads and writes would land if the key were cut into ranges of equal size. It needs the key's routing.
[[nodiscard]] Figure rangesFigure(const KeyRouting& routing);

} // namespace shardlab::ui
