#pragma once

#include "models/scenario/scenario.h"
#include "sim/metrics/finding.h"

#include <span>

/// Designs that are added to a scenario's text.
namespace shardlab {

struct AddedDesign {
    std::string text; ///< Of the whole scenario.
    std::string name; ///< The one that was wanted, with a number if that was taken.
};

/// Adds a design after the last. Unless `parent` is empty it extends that one, and meets the events that name it.
/// Throws InputError if the text is not TOML.
[[nodiscard]] AddedDesign withDesign(std::string_view text, const std::string& name, const std::string& parent,
                                     std::span<const DesignSetting> settings, std::string_view comment = {});

/// Adds a remedy as an heir of `design`, if that is not empty. The result is not checked, and an event or an engine may
/// refuse it.
[[nodiscard]] AddedDesign withRemedy(std::string_view text, const std::string& design, const Remedy& remedy);

/// `table.users.copied = true`.
[[nodiscard]] std::string formatSetting(const DesignSetting& setting);

struct RegionCount {
    RegionId region{};
    std::size_t nodes = 0;
};

/// The nodes that a design's common shards start on, in the order of their regions.
[[nodiscard]] std::vector<RegionCount> commonNodesByRegion(const Design& design);
[[nodiscard]] std::size_t countCommonNodes(const Design& design);

/// `nodes = 12`, or a count for each region.
[[nodiscard]] DesignSetting nodesSetting(const Scenario& scenario, std::span<const RegionCount> counts);

} // namespace shardlab
