#pragma once

#include "ui/controls/field.h"
#include "ui/document/slot.h"

/// The words that forms put on settings and their values.
namespace shardlab::ui {

/// A setting with no caption of its own goes by its key.
[[nodiscard]] QString captionOf(Section section, std::string_view key);
[[nodiscard]] QString captionOf(const Slot& slot);
/// What one entry of a list or table is called: "column", "step".
[[nodiscard]] QString entryNoun(const Slot& entries);
[[nodiscard]] QString wordFor(Noun noun);

/// What it is for, what it takes, its units, its default and its key in the text.
[[nodiscard]] QString helpFor(const Slot& slot);

[[nodiscard]] QString labelOfChoice(std::string_view choice);
[[nodiscard]] std::vector<Option> optionsOf(const Setting& setting);

/// A few words on a value, for a list's row or a closed fold.
[[nodiscard]] QString summaryOf(const Slot& slot);
/// "Add 2 nodes", "Traffic × 3".
[[nodiscard]] QString titleOfEvent(const Outline& event);

} // namespace shardlab::ui
