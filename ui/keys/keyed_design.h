#pragma once

#include "models/data/key_analysis.h"

namespace shardlab::ui {

struct KeyedDesign {
    std::string name;
    std::string text; ///< Of the whole scenario.
};

/// Adds a design like `base`, but with this key for the table and for the other tables that can share it. It leaves out
/// an engine that cannot take the key. It reads the result, which may be slow, and throws InputError if that is wrong.
[[nodiscard]] KeyedDesign withKeyedDesign(const std::string& text, const std::filesystem::path& file,
                                          const std::string& base, const std::string& table, const KeyReport& key);

} // namespace shardlab::ui
