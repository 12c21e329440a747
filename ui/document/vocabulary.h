#pragma once

#include "ui/document/key_choices.h"
#include "ui/document/slot.h"

namespace shardlab::ui {

/// A scenario's text, with the last good reading of it. That may be older, or empty if there never was one.
struct Vocabulary {
    const Outline& text;
    const Scenario& scenario;

    /// What a value could name. Columns are those of `table`, or of all if it is empty.
    [[nodiscard]] std::vector<KeyChoice> choices(Noun noun, const std::string& table = {}) const;
    /// The same without the expressions.
    [[nodiscard]] std::vector<std::string> names(Noun noun, const std::string& table = {}) const;
    /// Null if the reading has none of that name.
    [[nodiscard]] const Table* table(const std::string& name) const;
};

} // namespace shardlab::ui
