#pragma once

#include "ui/report/typeset.h"

namespace shardlab::ui::report {

/// A strip for the headings, and one for each row.
[[nodiscard]] std::vector<Strip> typesetTable(const Table& table);

} // namespace shardlab::ui::report
