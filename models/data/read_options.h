#pragma once

#include <cstdint>
#include <optional>

namespace shardlab {

/// How to read a date such as 03/04/05. Dates that spell out their order read the same under each.
enum class DateOrder : std::uint8_t { DayFirst, MonthFirst, YearFirst };

/// The mark that starts a fraction. The other one may group thousands.
enum class DecimalMark : std::uint8_t { Point, Comma };

/// Settles what a data file leaves open. What is not given is judged from the file.
struct ReadOptions {
    std::optional<DateOrder> dates;
    std::optional<DecimalMark> decimalMark;
    std::optional<bool> header; ///< Whether the first row of the table names the columns.

    friend auto operator<=>(const ReadOptions&, const ReadOptions&) = default;
};

} // namespace shardlab
