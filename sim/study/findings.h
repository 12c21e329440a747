#pragma once

#include "sim/cluster/history.h"
#include "sim/metrics/results.h"

namespace shardlab {

/// What is wrong with a design, worst first, from a result that is otherwise complete. A sound design gets nothing.
[[nodiscard]] std::vector<Finding> listFindings(const History& history, const DesignResult& result);

/// As the JSON has them: "hot_key", "critical".
[[nodiscard]] std::string_view nameOf(FindingKind kind);
[[nodiscard]] std::string_view nameOf(Severity severity);

} // namespace shardlab
