#pragma once

#include "ui/document/vocabulary.h"

/// What a form's controls do to a scenario's text. `scenario` is its last good reading, as in a Vocabulary. A design's
/// settings are those that it has with the inherited ones. All throw InputError if the text is not TOML.
namespace shardlab::ui {

/// Sets a value, or removes it if that is missing. Settings that this leaves without a use go, and those that it makes
/// necessary are given starters.
[[nodiscard]] std::string withSetting(const std::string& text, const Scenario& scenario, const KeyPath& path,
                                      const Outline& value);

/// Adds a starter to a list or a table of entries, with whatever else the scenario needs to take it.
[[nodiscard]] std::string withNewEntry(const std::string& text, const Scenario& scenario, const KeyPath& entries);

/// Gives an entry another key, in the same place. Throws InputError if that is empty or taken.
[[nodiscard]] std::string withEntryKey(const std::string& text, const Scenario& scenario, const KeyPath& entry,
                                       const std::string& key);

[[nodiscard]] std::string withNewEvent(const std::string& text, const Scenario& scenario, std::string_view action,
                                       Duration at);

/// Adds a region with a round trip to each of the others. If there are none yet, it names the first as well.
[[nodiscard]] std::string withNewRegion(const std::string& text);

/// The outline in which the design that a path leads into, if any, has its inherited settings.
[[nodiscard]] Outline withInheritance(Outline scenario, const KeyPath& path);

} // namespace shardlab::ui
