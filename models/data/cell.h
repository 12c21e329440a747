#pragma once

#include "models/data/read_options.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// What the text of one cell can mean.
namespace shardlab {

[[nodiscard]] constexpr bool isDigit(char character)
{
    return character >= '0' && character <= '9';
}

struct CellNumber {
    bool whole = true;
    bool tooPrecise = false;  ///< It has the digits of an identifier, more than a decimal keeps.
    std::int64_t integer = 0; ///< If whole.
    double real = 0;
};

/// 17850, 17850.0, -2.55, 1,234.5, 1.5e-05, 1.25E+02. Nothing for 007 or +49, whose text a number would not keep, for a
/// whole number that exceeds 64 bits, or for a rounded one.
[[nodiscard]] std::optional<CellNumber> readNumber(std::string_view cell, DecimalMark mark);

/// 17850 or 17850.0.
[[nodiscard]] std::optional<std::int64_t> readWhole(std::string_view cell);

/// Digits, with or without a sign, a fraction after a point or a comma, and an exponent.
[[nodiscard]] bool looksNumeric(std::string_view cell);

/// 9.78e+12: a long number that a spreadsheet has rounded.
[[nodiscard]] bool isRoundedNumber(std::string_view cell);

/// A whole date with an optional time of day, as microseconds since 1970 UTC.
[[nodiscard]] std::optional<std::int64_t> readTime(std::string_view cell, DateOrder order);
[[nodiscard]] bool looksLikeTime(std::string_view cell);

/// N/A and its kin. Among numbers or times they mean "empty"; among text, NA may be Namibia.
[[nodiscard]] bool isPlaceholder(std::string_view cell);

/// In quotes and cut short, for a message.
[[nodiscard]] std::string quotedCell(std::string_view cell);

/// Long text as its start and a digest of the whole, so that different texts stay different in little memory.
[[nodiscard]] std::string abridged(std::string_view cell);
inline constexpr std::size_t longestUnabridged = 120;

} // namespace shardlab
