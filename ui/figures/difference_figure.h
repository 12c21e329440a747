#pragma once

#include "ui/figures/lineup.h"

namespace shardlab::ui {

/// Each design's headline figures, and how they differ from those of the design numbered `baseline`, which need not be
/// in the lineup. A difference that chance could explain is marked so.
[[nodiscard]] Figure differenceFigure(const Lineup& lineup, std::size_t baseline);

} // namespace shardlab::ui
