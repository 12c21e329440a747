#pragma once

#include <span>
#include <string>
#include <vector>

namespace shardlab {

struct Item;

inline constexpr std::size_t maxSweepPoints = 10'000;

/// A setting, and the values that a sweep gives it.
struct SweepAxis {
    std::string path;                ///< Dotted. A "*" stands for every name: "design.*.nodes".
    std::vector<std::string> values; ///< As for `--set`; or "1.5x", for a multiple of the scenario's own.
};

/// Reads "PATH=VALUES": between commas, single values and ranges such as 4..16, 1ms..5ms:500us or 1..64:x2.
/// Throws InputError.
[[nodiscard]] SweepAxis parseAxis(const std::string& argument);

/// What sets the axis to one of its values, in the scenario whose TOML is `root`. Throws InputError.
[[nodiscard]] std::vector<std::string> overridesFor(const SweepAxis& axis, std::size_t value, const Item& root);

/// The values as numbers of one unit, if they are such.
struct AxisNumbers {
    std::vector<double> numbers; ///< Empty if they are not.
    std::string unit;
};
[[nodiscard]] AxisNumbers numbersOf(std::span<const std::string> values);

} // namespace shardlab
