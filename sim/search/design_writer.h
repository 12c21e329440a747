#pragma once

#include "sim/plan/capacity.h"

#include <map>

/// Puts new designs into a scenario's text.
namespace shardlab {

/// A key, dotted or not, and its TOML.
using SettingLines = std::vector<std::pair<std::string, std::string>>;

struct NewDesign {
    std::string name;
    SettingLines settings;
    std::string model; ///< The design whose events befall it too.
    /// Whether its shards and keys are the model's, so that it also takes the events that name those.
    bool sameLayout = false;
    std::string comment;
};

/// These are written before all others, in their order. Throws InputError.
[[nodiscard]] std::string withDesigns(std::string text, std::span<const NewDesign> designs);

/// The TOML of all that a design sets or inherits, by key. Empty if the text has no such design.
[[nodiscard]] std::map<std::string, std::string> inheritedSettings(std::string_view text, const std::string& design);

/// The text with the overrides written into it. They must be valid.
[[nodiscard]] std::string withOverrides(const ScenarioSource& source);

} // namespace shardlab
