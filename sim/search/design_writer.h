#pragma once

#include "sim/plan/capacity.h"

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

/// The TOML of a design's setting, or else of its nearest ancestor's. The text must be a valid scenario.
[[nodiscard]] std::optional<std::string> inheritedValue(std::string_view text, std::string design,
                                                        const std::string& key);

/// The text with the overrides written into it. They must be valid.
[[nodiscard]] std::string withOverrides(const ScenarioSource& source);

} // namespace shardlab
