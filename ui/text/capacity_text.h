#pragma once

#include "sim/plan/capacity.h"
#include "ui/text/sheets.h"

/// A capacity plan in words and tables. A figure that no run has confirmed starts with "~".
namespace shardlab::text {

/// Headroom, what gives out first, the fewest nodes and the runway; its remarks say what limits each design.
[[nodiscard]] Sheet capacitySheet(const CapacityPlan& plan);
/// When growth reaches each limit and what it all costs; its remarks are the expansions. Empty without growth.
[[nodiscard]] Sheet scheduleSheet(const CapacityPlan& plan);

/// A sentence or two on one design: how much more it takes, on how few nodes, and for how long.
[[nodiscard]] std::string summarizeCapacity(const DesignCapacity& design);
/// One design's chief answers, each a row of one cell.
[[nodiscard]] std::vector<Sheet::Row> capacityHeadline(const DesignCapacity& design);
/// What limits it, a sentence or two each.
[[nodiscard]] std::vector<std::string> capacityRemarks(const DesignCapacity& design);

/// For a terminal.
[[nodiscard]] std::string toPlanText(const CapacityPlan& plan, PageStyle style);
/// One line of JSON, as docs/json.md describes it.
[[nodiscard]] std::string toJson(const CapacityPlan& plan);

} // namespace shardlab::text
