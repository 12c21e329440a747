#pragma once

#include "models/scenario/document.h"
#include "models/scenario/settings.h"
#include "sim/plan/capacity.h"

/// The numbers in a scenario's text, as things to vary.
namespace shardlab {

/// A number as it is written: "1.5ms" is 1.5 and "ms".
struct Amount {
    double number = 0;
    std::string unit;

    [[nodiscard]] static std::optional<Amount> parse(std::string_view text);
    /// To `digits` significant digits, and a whole number in full.
    [[nodiscard]] std::string text(int digits = 9) const;
};

/// The scenario's TOML with its overrides applied. Throws InputError.
[[nodiscard]] Item treeOf(const ScenarioSource& source);

/// With further overrides. Throws InputError.
[[nodiscard]] Scenario readVariant(const ScenarioSource& source, std::span<const std::string> overrides = {});

/// Those at a path, in which "*" stands for every entry of a table or list.
[[nodiscard]] std::vector<const Item*> itemsAt(const Item& root, std::span<const std::string> pattern);

/// The item that a section has for a setting, or else one that holds the setting's default.
[[nodiscard]] Item givenOrDefault(const Item& section, Section kind, std::string_view key);

/// The numbers and quantities in an item, or the item itself.
[[nodiscard]] std::vector<Item> amountsIn(const Item& item);

/// The times that make up a query's work: `service`, `scan` and that of joins, in each of its steps.
[[nodiscard]] std::vector<Item> workOf(const Item& query);

/// One of `amountsIn`, multiplied, without quotes. A count stays whole, and a share at most 100%.
[[nodiscard]] std::string scaledText(const Item& amount, double factor, int digits = 4);

/// An override for each of them.
[[nodiscard]] std::vector<std::string> scaledOverrides(std::span<const Item> amounts, double factor);

} // namespace shardlab
