#pragma once

#include "ui/report/key_mask.h"

/// The figures of a study for programs and spreadsheets. `mask` may be null.
namespace shardlab::ui::report {

/// What `run --json` prints, with each design's plan under "capacity".
[[nodiscard]] std::string toJson(const Study& study, KeyMask* mask);

/// A row for each number of the JSON that belongs to a design.
[[nodiscard]] std::string toCsv(const Study& study, KeyMask* mask);

} // namespace shardlab::ui::report
