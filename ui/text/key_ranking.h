#pragma once

#include "models/data/file_analysis.h"
#include "ui/text/page.h"

namespace shardlab::text {

/// The columns of a data file and its keys, for a terminal. Only the best `keysShown` are listed.
[[nodiscard]] std::string toKeyRanking(const FileAnalysis& analysis, std::string_view fileName, std::size_t keysShown,
                                       PageStyle style);

/// All of it as one JSON document.
[[nodiscard]] std::string toJson(const FileAnalysis& analysis);

} // namespace shardlab::text
