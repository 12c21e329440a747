#pragma once

#include "ui/text/page.h"

#include <optional>

namespace shardlab {
struct Calibration;
struct Luck;
struct SearchResult;
struct Sensitivity;
struct Sweep;
} // namespace shardlab

/// Searches, sweeps and the like as text. The window shows the same grids.
namespace shardlab::text {

[[nodiscard]] std::string toText(const SearchResult& search, PageStyle style);
/// Of the points that are done.
[[nodiscard]] std::string toText(const Sweep& sweep, PageStyle style);
[[nodiscard]] std::string toText(const Sensitivity& sensitivity, PageStyle style);
[[nodiscard]] std::string toText(const Luck& luck, PageStyle style);
[[nodiscard]] std::string toText(const Calibration& calibration, PageStyle style);

/// One line each, as docs/json.md describes it.
[[nodiscard]] std::string toJson(const SearchResult& search);
[[nodiscard]] std::string toJson(const Sweep& sweep);
[[nodiscard]] std::string toJson(const Sensitivity& sensitivity);
[[nodiscard]] std::string toJson(const Luck& luck);
[[nodiscard]] std::string toJson(const Calibration& calibration);

/// A row for each design at each point.
[[nodiscard]] std::string toCsv(const Sweep& sweep);

/// "1,512 candidates judged, 31 of them simulated. Ruled out: ..."
[[nodiscard]] std::string describeEffort(const SearchResult& search);
[[nodiscard]] Grid candidateGrid(const SearchResult& search, const std::vector<std::size_t>& candidates);
[[nodiscard]] Grid standingGrid(const SearchResult& search);
[[nodiscard]] Grid sweepGrid(const Sweep& sweep);
[[nodiscard]] Grid sensitivityGrid(const Sensitivity& sensitivity);
[[nodiscard]] Grid luckGrid(const Luck& luck);
[[nodiscard]] Grid timesGrid(const Calibration& calibration);
[[nodiscard]] Grid residualGrid(const Calibration& calibration);

} // namespace shardlab::text
