#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace shardlab {

enum class ValueType : std::uint8_t { Integer, Time, Uuid, Text, Decimal };

/// Text is a string. The others are numbers: a time is microseconds since 1970 UTC, and a UUID its leading 60 bits.
/// A decimal is a code that sorts as the numbers do: compare and hash it, but decode it for arithmetic.
using Value = std::variant<std::int64_t, std::string>;

/// An empty cell in a column of numbers or times. It sorts first. In a text column it is "".
inline constexpr std::int64_t emptyNumber = std::numeric_limits<std::int64_t>::min() + 1;

inline constexpr int uuidBits = 60;

/// The code keeps 15 significant digits of a finite number.
[[nodiscard]] std::int64_t encodeDecimal(double number);
[[nodiscard]] double decodeDecimal(std::int64_t code);

/// As a user would write it: 4812, 2025-03-01, 2025-03-01T12:00:05.25, DE. An empty value gives "".
[[nodiscard]] std::string formatValue(const Value& value, ValueType type);

/// The reverse. A time is ISO 8601, from a bare year down to fractions of a second, with an optional offset.
[[nodiscard]] std::optional<Value> parseValue(std::string_view text, ValueType type);

} // namespace shardlab
