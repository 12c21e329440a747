#pragma once

#include "ui/document/slot.h"

/// Where a scenario's text names its tables, columns, queries, clients, regions, node types, designs and tenants.
namespace shardlab::ui {

/// Something that has a name. A region has no place of its own: it exists by being named.
struct NamedThing {
    Noun noun = Noun::None;
    std::string name;
    std::string table; ///< Of a column.
};

struct Reference {
    KeyPath path;
    Noun noun = Noun::None;
    std::string text;
    std::string table;  ///< Whose columns it means; empty for any table's.
    bool isKey = false; ///< The name is the path's last key, and not its value.
    bool defines = false;
    bool spare = false; ///< Its list or table can do without it.
};

/// In the order of the text.
[[nodiscard]] std::vector<Reference> referencesIn(const Outline& scenario);
[[nodiscard]] std::vector<std::string> regionsIn(const Outline& scenario);

/// The settings that would be left naming something that is not there, if it were removed.
[[nodiscard]] std::vector<KeyPath> usersOf(const Outline& scenario, const NamedThing& subject);

/// Renames it wherever it is named. Where one name stands for the columns of several tables, as in a design's key, all
/// of those are renamed. Throws InputError if the name is empty or taken.
[[nodiscard]] std::string withRenamed(const std::string& text, const NamedThing& subject, const std::string& name);

/// Removes it, and what only concerns it: its weight in a mix, its goals, its round trips. Its users stay.
[[nodiscard]] std::string withRemoved(const std::string& text, const NamedThing& subject);

} // namespace shardlab::ui
