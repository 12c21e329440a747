#pragma once

#include "ui/document/standing.h"
#include "ui/figures/score.h"

namespace shardlab::ui {

/// Where there is only an estimate or a short run, shows that in place of a verdict on the goals, and returns true.
[[nodiscard]] bool markProvisional(Score& score, const Standing& standing);

} // namespace shardlab::ui
