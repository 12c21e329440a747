#pragma once

#include "ui/controls/chips_field.h"
#include "ui/inspector/pane.h"

/// Fields for any setting, made from its declaration.
namespace shardlab::ui {

/// Whatever it is: a value, a fold with a record in it, or a list with its chosen entry.
void addSetting(Pane& pane, const Slot& slot);

/// A record's common settings, and then the others in a fold.
void addRecord(Pane& pane, const Slot& record);
/// Those of a record's settings that have a use, or a value, in this order.
void addSettings(Pane& pane, const Slot& record, const std::vector<const Setting*>& settings);
/// The same under a heading that opens, unless there are none. Without a summary it says how many are set.
void addFold(Pane& pane, const Slot& record, const QString& title, const std::vector<const Setting*>& settings,
             const QString& summary = {});

/// A scalar, or a list of them.
Field& addValue(Pane& pane, const Slot& slot);
/// `detail`, if given, states further fields for the chosen entry.
Field& addEntries(Pane& pane, const Slot& entries, const std::function<void(const Slot&)>& detail = {});

/// Says where an inherited value is from, and offers the setting's other forms.
void annotate(Pane& pane, Field& field, const Slot& slot);

/// Asks first, if something would be left referring to it.
void removeSubject(Pane& pane, Noun noun, const std::string& name, const std::string& table = {});

[[nodiscard]] QStringList qtList(const std::vector<std::string>& texts);
[[nodiscard]] std::vector<std::string> utf8List(const QStringList& texts);
[[nodiscard]] std::vector<ChipsField::Choice> chipChoices(const std::vector<KeyChoice>& choices);

} // namespace shardlab::ui
