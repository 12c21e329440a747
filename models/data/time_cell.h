#pragma once

#include "models/data/read_options.h"

#include <array>
#include <string_view>

namespace shardlab {

inline constexpr std::array dateOrders{DateOrder::DayFirst, DateOrder::MonthFirst, DateOrder::YearFirst};

/// A date and time of day as written, before it is known which part is the day.
struct SpelledTime {
    struct Part {
        int number = 0;
        int digits = 0; ///< 0 for the name of a month.
    };

    std::array<Part, 3> parts;
    std::optional<DateOrder> order; ///< If the spelling settles it.
    std::int64_t clock = 0;         ///< Microseconds from the start of the day in UTC.

    /// Microseconds since 1970 UTC; nothing if there is no such day.
    [[nodiscard]] std::optional<std::int64_t> under(DateOrder assumed) const;
};

/// A whole date with an optional time of day. A bare year or month is more likely a number or a code.
[[nodiscard]] std::optional<SpelledTime> spellTime(std::string_view cell);

} // namespace shardlab
