#pragma once

#include "models/core/quantities.h"
#include "models/core/value.h"

#include <optional>
#include <string>
#include <vector>

namespace shardlab::importing {

/// How a column's rows spread over its values, with none of the values themselves.
struct ColumnSpread {
    /// A count or, as `distinctShare` says, a share of the table's rows, for a column whose values grow with it.
    double distinct = 1;
    bool distinctShare = false;
    double emptyShare = 0;
    std::vector<double> commonShares; ///< Of all rows, the largest first.
    std::optional<double> extent;     ///< From the lowest value to the highest: microseconds, or a count.
    double monotonicity = 0;

    [[nodiscard]] double distinctIn(double rows) const { return distinctShare ? distinct * rows : distinct; }
};

struct ColumnFacts {
    std::string name;
    ValueType type = ValueType::Text;
    bool unique = false;
    double width = 0;                   ///< Bytes.
    std::optional<ColumnSpread> spread; ///< Nothing if no file measures it.
    std::string problem;                ///< Why it cannot be used.
};

} // namespace shardlab::importing
