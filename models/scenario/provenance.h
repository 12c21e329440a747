#pragma once

#include "models/scenario/document.h"

namespace shardlab {

/// If the comment at the end of an item's line says that it was measured: what it says after that word, such as
/// "25,900 rows". `lines` are those of the text that the item was read from.
[[nodiscard]] std::optional<std::string_view> measurementOf(const Item& item, std::span<const std::string_view> lines);

[[nodiscard]] std::vector<std::string_view> splitLines(std::string_view text);

} // namespace shardlab
