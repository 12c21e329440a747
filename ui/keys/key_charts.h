#pragma once

#include "models/data/key_analysis.h"
#include "ui/figures/figure.h"

namespace shardlab::ui {

/// The shares of the rows that a key's largest values have, the empty one among them.
[[nodiscard]] Figure largestValuesFigure(const DataProfile& profile, const KeyReport& key);

} // namespace shardlab::ui
