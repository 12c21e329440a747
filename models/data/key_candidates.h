#pragma once

#include "models/data/key_analysis.h"

namespace shardlab {

/// Such as customer_id, InvoiceNo or isbn13.
[[nodiscard]] bool namesAnIdentifier(std::string_view column);

/// Throws the column's problem, if it has one, as an InputError.
void requireSound(const ColumnProfile& column);

/// Those that the profile counted, and promising ones if its sample can count them exactly.
[[nodiscard]] std::vector<ColumnList> compoundsToRank(const DataProfile& profile,
                                                      const std::vector<QueryShape>& queries);

} // namespace shardlab
