#pragma once

#include "ui/document/slot.h"

/// Reads and writes whole designs in a scenario's text. A change to one never alters another that `extends` it: that
/// one is given the settings it would have lost. The writers throw InputError if the text is not TOML.
namespace shardlab::ui {

/// A design's settings with the inherited ones filled in, and no `extends`. Missing if there is no such design.
[[nodiscard]] Outline settingsOfDesign(const Outline& scenario, const std::string& name);

/// The settings as an heir would have them that names this engine.
[[nodiscard]] Outline withEngine(const Outline& settings, const std::string& engine);
[[nodiscard]] bool engineHas(const std::string& engine, const std::string& strategy);

/// Whether a setting of the design's `rebalance` has any use; only ranges split and merge.
[[nodiscard]] bool rebalancingHasUse(const Outline& settings, const Setting& setting);
void dropUnused(Outline& settings);
/// Drops the settings that mean nothing under another key.
void dropKeyValues(Outline& sharding);

/// The nearest design that this one extends and has a setting from, such as {"shards"}. Empty if it is its own.
[[nodiscard]] std::string inheritedFrom(const Outline& scenario, const std::string& name, const KeyPath& setting);
/// An empty `parent` leaves the design as it is, but standing alone.
[[nodiscard]] std::string withParent(const std::string& text, const std::string& name, const std::string& parent);
[[nodiscard]] std::string withDesign(const std::string& text, const std::string& name, const Outline& settings);
/// Adds a design with the same settings, which meets the same events.
[[nodiscard]] std::string withCopy(const std::string& text, const std::string& name, const std::string& copy);
[[nodiscard]] std::string withoutDesign(const std::string& text, const std::string& name);

/// A name that no design has yet.
[[nodiscard]] std::string nameForCopy(const Outline& scenario, const std::string& name);

} // namespace shardlab::ui
