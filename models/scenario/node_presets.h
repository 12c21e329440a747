#pragma once

#include <string_view>

namespace shardlab {

/// The built-in node types as TOML, a section for each.
[[nodiscard]] std::string_view nodeTypePresets();

} // namespace shardlab
