#pragma once

#include "models/scenario/settings.h"

namespace shardlab {

/// "1.5ms" in nanoseconds, "2 GiB" in bytes, "70%" as 0.7, or a plain number. Zero needs no unit. Always finite.
[[nodiscard]] std::optional<double> parseQuantity(std::string_view text, SettingType type);

/// The units of a TimeSpan, Bytes, Rate or Share, smallest first; none for other types.
[[nodiscard]] std::vector<std::string_view> unitsOf(SettingType type);

/// Those, and the other ways in which they may be written.
[[nodiscard]] std::vector<std::string_view> spellingsOf(SettingType type);

} // namespace shardlab
