#include "ui/document/typed_values.h"

#include "models/scenario/edit.h"
#include "models/scenario/syntax.h"
#include "models/scenario/units.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace shardlab::ui {
namespace {

using Kind = Outline::Kind;

std::string_view trimmed(std::string_view text)
{
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

Outline typedNumber(std::string text)
{
    static const QRegularExpression grouped(R"(^[1-9]\d{0,2}([, ]\d{3})+(\.\d+)?$)");
    if (grouped.match(QString::fromStdString(text)).hasMatch())
        std::erase_if(text, [](char letter) { return letter == ',' || letter == ' '; });
    const Outline literal = Outline::parseValue(text.starts_with('.') ? '0' + text : text);
    return literal.kind == Kind::Literal ? literal : Outline::ofText(text);
}

/// Where no type is declared, quotes tell a string from the number or the list that it looks like.
Outline typedFreely(std::string_view text, SettingType type)
{
    if (text.starts_with('[') && text.ends_with(']')) {
        const Outline list = typedList(text.substr(1, text.size() - 2), type);
        return list ? list : Outline{Kind::List};
    }
    const Outline value = Outline::parseValue(text);
    const bool fits = value.kind == Kind::Text || (value && type != SettingType::Text);
    return fits ? value : Outline::ofText(std::string(text));
}

std::string shownEntry(const Outline& entry)
{
    if (entry.kind == Kind::List)
        return '[' + shownValue(entry) + ']';
    if (entry.kind != Kind::Text)
        return entry.kind == Kind::Table ? entry.toml() : entry.text;
    const bool plain = !entry.text.empty() && trimmed(entry.text) == entry.text &&
                       entry.text.find_first_of(",[]{}#\"'\r\n") == std::string::npos &&
                       !Outline::parseValue(entry.text);
    return plain ? entry.text : tomlString(entry.text);
}

/// At the first comma outside brackets and quotes. An apostrophe within a word opens no string.
std::size_t endOfEntry(std::string_view text)
{
    std::size_t offset = 0;
    for (int depth = 0; offset < text.size() && (depth > 0 || text[offset] != ',');) {
        depth += bracketStep(text[offset]);
        offset = text[offset] == '"' ? skipToken(text, offset) : offset + 1;
    }
    return offset;
}

} // namespace

std::string shownValue(const Outline& value, SettingType type)
{
    if (value.kind == Kind::List) {
        std::string all;
        for (const Outline& entry : value.entries)
            all += (all.empty() ? "" : ", ") + shownEntry(entry);
        return all;
    }
    if (value.kind == Kind::Literal && (type == SettingType::Integer || type == SettingType::Number)) {
        std::string digits = value.toml();
        std::ranges::replace(digits, '_', ',');
        return digits;
    }
    return type == SettingType::Any || value.kind == Kind::Table ? shownEntry(value) : value.text;
}

Outline typedValue(std::string_view text, SettingType type, std::string_view before)
{
    std::string typed(trimmed(text));
    if (typed.empty())
        return {};
    if (type == SettingType::Integer || type == SettingType::Number)
        return typedNumber(typed);
    if (type == SettingType::Any)
        return typedFreely(typed, type);
    if (!unitsOf(type).empty() && parseQuantity(typed, SettingType::Number)) {
        const std::size_t unit = before.find_last_of("0123456789. ") + 1;
        typed += type == SettingType::Share ? "%" : parseQuantity(before, type) ? before.substr(unit) : "";
    }
    return Outline::ofText(typed);
}

Outline typedList(std::string_view text, SettingType type)
{
    Outline list{Kind::List};
    while (!text.empty()) {
        const std::size_t end = endOfEntry(text);
        if (const std::string_view entry = trimmed(text.substr(0, end)); !entry.empty())
            list.entries.push_back(typedFreely(entry, type));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return list.entries.empty() ? Outline{} : list;
}

Outline timeValue(double nanoseconds)
{
    const std::int64_t time = std::llround(nanoseconds / 1000) * 1000;
    for (const std::string unit : {"d", "h", "min", "s", "ms"}) {
        const auto size = std::llround(parseQuantity('1' + unit, SettingType::TimeSpan).value_or(1));
        if (time % size == 0 && (time != 0 || unit == "s"))
            return Outline::ofText(std::to_string(time / size) + unit);
    }
    return Outline::ofText(std::to_string(time / 1000) + "us");
}

} // namespace shardlab::ui
