#pragma once

#include "models/data/line_reader.h"
#include "models/data/rows.h"

namespace shardlab {

/// The rows of a JSON Lines file. A nested field is a column named by its path, such as "address.city", and the
/// wrappers of MongoDB's Extended JSON stand for what they hold. Fills in `header` from the first documents.
[[nodiscard]] std::unique_ptr<RowFormat> jsonRows(LineReader& lines, Record& header);

/// Whether text starts as a JSON document does.
[[nodiscard]] bool startsLikeJson(std::string_view text);

} // namespace shardlab
