#pragma once

#include "ui/text/sheets.h"

namespace shardlab::text {

/// Sentences on why the run cannot bear a design's figures: it is too short for a percentile, or still warming up.
[[nodiscard]] std::vector<std::string> cautionsOf(const DesignResult& design);

/// Each once, led by the names of its designs unless it holds for all.
[[nodiscard]] std::vector<std::string> cautionsOf(Designs designs);

} // namespace shardlab::text
