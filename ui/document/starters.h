#pragma once

#include "ui/document/vocabulary.h"

/// First values for whatever is added to a scenario, chosen so that it stays valid wherever it can.
/// In each, `words.text` is the outline that the slot points into.
namespace shardlab::ui {

[[nodiscard]] Outline starterFor(const Slot& slot, const Vocabulary& words);

/// The name or number for one more entry. Empty if there is nothing left for one to be about.
[[nodiscard]] std::string keyForNewEntry(const Slot& entries, const Vocabulary& words);

/// A record's value, with starters for the settings that it lacks and must have.
[[nodiscard]] Outline completed(const Slot& record, const Vocabulary& words);

/// The value in each of the other forms that its setting takes: a count of nodes as one for each region, and back.
[[nodiscard]] std::vector<Outline> otherForms(const Slot& slot, const Vocabulary& words);

/// The designs that an event with this action can befall.
[[nodiscard]] std::vector<std::string> designsOpenTo(std::string_view action, const Scenario& scenario);

} // namespace shardlab::ui
