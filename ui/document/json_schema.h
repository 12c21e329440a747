#pragma once

#include <string>

namespace shardlab::ui {

/// The settings as a JSON Schema (draft 4), for text editors. It accepts every valid scenario, and knows keys, types,
/// units and choices, but not how settings depend on each other.
[[nodiscard]] std::string scenarioSchema();

} // namespace shardlab::ui
