#pragma once

#include "models/data/key_analysis.h"
#include "models/scenario/scenario.h"

namespace shardlab::ui {

struct KeyedDesign {
    std::string name;
    std::string text; ///< Of the whole scenario.
};

/// Adds a design like `base`, but with this key for the table and for the other tables that can share it.
/// Throws InputError if the text is not TOML.
[[nodiscard]] KeyedDesign withKeyedDesign(const std::string& text, const Scenario& scenario, const std::string& base,
                                          const std::string& table, const KeyReport& key);

} // namespace shardlab::ui
