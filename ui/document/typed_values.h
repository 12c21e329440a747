#pragma once

#include "models/scenario/settings.h"
#include "ui/document/outline.h"

/// Values as they are shown and typed in a form: without TOML's quotes, and lists without their brackets.
namespace shardlab::ui {

/// A list's entries are separated by commas, and only a count has its digits grouped.
[[nodiscard]] std::string shownValue(const Outline& value, SettingType type = SettingType::Any);

/// Missing for an empty text. What does not fit the type is kept as a string, for the reader to object to. A number
/// without a unit takes that of `before`, the value that it replaces.
[[nodiscard]] Outline typedValue(std::string_view text, SettingType type, std::string_view before = {});
[[nodiscard]] Outline typedList(std::string_view text, SettingType type);

/// In the largest unit that keeps it a whole number, to the microsecond: "2min", "150s".
[[nodiscard]] Outline timeValue(double nanoseconds);

} // namespace shardlab::ui
