#pragma once

#include "ui/text/sheets.h"

/// The headline figures against the goals, for the terminal and the report.
namespace shardlab::text {

[[nodiscard]] std::vector<Metric> metricsToShow(Designs designs);
/// Null if there is no such goal for all requests.
[[nodiscard]] const GoalResult* overallGoal(const DesignResult& design, Metric metric);
/// "5.29 ±0.12 ms ✓".
[[nodiscard]] Cell figureCell(const DesignResult& design, Metric metric);
/// "p99 is 74 ms, above 50 ms".
[[nodiscard]] std::string describeMiss(const DesignResult& design, const GoalResult& result);

} // namespace shardlab::text
