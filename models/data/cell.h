#pragma once

#include "models/data/read_options.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// What the text of one cell can mean.
namespace shardlab {

inline constexpr std::array dateOrders{DateOrder::DayFirst, DateOrder::MonthFirst, DateOrder::YearFirst};

/// A whole date with an optional time of day, as microseconds since 1970 UTC.
[[nodiscard]] std::optional<std::int64_t> readTime(std::string_view cell, DateOrder order);
[[nodiscard]] bool looksLikeTime(std::string_view cell);

/// 17850 or 17850.0. Nothing for 007 or +49, whose text a number would not keep, or for what exceeds 64 bits.
[[nodiscard]] std::optional<std::int64_t> readWhole(std::string_view cell);

/// Any decimal number, with a point or a comma.
[[nodiscard]] bool looksNumeric(std::string_view cell);

/// 9.78e+12: a long number that a spreadsheet has rounded.
[[nodiscard]] bool isRoundedNumber(std::string_view cell);

/// A whole number written with thousands separators.
struct GroupedNumber {
    std::int64_t number = 0;
    bool couldBeDecimal = false; ///< 1,234 and 1.234 could; 1 234 and 1,234,567 could not.
};
[[nodiscard]] std::optional<GroupedNumber> readGrouped(std::string_view cell);

/// N/A and its kin. Among numbers or times they mean "empty"; among text, NA may be Namibia.
[[nodiscard]] bool isPlaceholder(std::string_view cell);

/// In quotes and cut short, for a message.
[[nodiscard]] std::string quotedCell(std::string_view cell);

} // namespace shardlab
