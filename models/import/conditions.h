#pragma once

#include "models/import/statement_shape.h"

namespace shardlab::sql {

/// What holds for every row that passes a WHERE or an ON.
struct Conditions {
    struct Fixed {
        UsedColumn column;
        std::optional<int> values = 1; ///< Nothing for an array parameter.
    };
    struct Ranged {
        std::size_t use = 0;
        RangeFilter range;
    };

    std::vector<Fixed> fixed;
    std::vector<Ranged> ranged;
    std::vector<JoinCondition> joins;
};

/// Finds the table's column that a ColumnRef names.
using ColumnResolver = std::function<std::optional<UsedColumn>(const Node&)>;

[[nodiscard]] Conditions conditionsOf(const Node& expression, const ColumnResolver& resolve);

} // namespace shardlab::sql
