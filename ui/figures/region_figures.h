#pragma once

#include "ui/figures/lineup.h"

/// What passes between regions, and what should not.
namespace shardlab::ui {

/// Whether there are several regions, or a rule of residency.
[[nodiscard]] bool concernsRegions(const Results& results);

[[nodiscard]] Figure regionTrafficFigure(const Lineup& lineup);
[[nodiscard]] Figure regionLatencyFigure(const Lineup& lineup);
/// What leaves its region, the nodes and data of each region, and each rule of residency with its breaches.
[[nodiscard]] Figure regionSheetFigure(const Lineup& lineup);

} // namespace shardlab::ui
