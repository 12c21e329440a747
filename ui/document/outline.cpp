#include "ui/document/outline.h"

#include "models/core/diagnostic.h"
#include "models/scenario/document.h"
#include "models/scenario/syntax.h"

#include <algorithm>
#include <charconv>

namespace shardlab::ui {
namespace {

Outline outlineOf(Item& item)
{
    using Kind = Outline::Kind;
    const Kind scalar = item.kind == ItemKind::String ? Kind::Text : Kind::Literal;
    Outline outline{item.isTable()  ? Kind::Table
                    : item.isList() ? Kind::List
                                    : scalar,
                    std::move(item.text), std::move(item.key)};
    outline.entries.reserve(item.items.size());
    std::ranges::transform(item.items, std::back_inserter(outline.entries), outlineOf);
    return outline;
}

/// Past the end, if it has none.
std::size_t indexIn(const Outline& outline, const std::string& key)
{
    if (outline.kind != Outline::Kind::List)
        return std::ranges::find(outline.entries, key, &Outline::key) - outline.entries.begin();
    std::size_t index = outline.entries.size();
    std::from_chars(key.data(), key.data() + key.size(), index);
    return std::min(index, outline.entries.size());
}

/// 20_000, as scenarios write it.
std::string withGroupedDigits(std::string literal)
{
    if (literal.size() > 4 && literal.find_first_not_of("0123456789") == std::string::npos) {
        for (auto place = std::ssize(literal) - 3; place > 0; place -= 3)
            literal.insert(place, 1, '_');
    }
    return literal;
}

} // namespace

Outline Outline::parse(std::string_view toml)
{
    try {
        Item root = parseDocument(toml, {});
        return outlineOf(root);
    } catch (const InputError&) {
        return {};
    }
}

Outline Outline::parseValue(std::string_view toml)
{
    std::optional<Item> item = parseOneValue(toml);
    if (!item)
        return {};
    item->key.clear();
    return outlineOf(*item);
}

Outline Outline::of(Item item)
{
    return outlineOf(item);
}

Item Outline::item() const
{
    Item result{.key = key, .text = text};
    if (kind == Kind::Literal) {
        const bool whole = text.find_first_not_of("0123456789", 1) == std::string::npos;
        const bool time = text.find(':') != std::string::npos || std::ranges::count(text, '-') == 2;
        result.kind = text == "true" || text == "false" ? ItemKind::Boolean
                      : whole                           ? ItemKind::Integer
                      : time                            ? ItemKind::Time
                                                        : ItemKind::Float;
    } else {
        result.kind = kind == Kind::Text ? ItemKind::String : kind == Kind::List ? ItemKind::List : ItemKind::Table;
    }
    std::ranges::transform(entries, std::back_inserter(result.items), &Outline::item);
    return result;
}

Outline Outline::ofText(std::string text)
{
    return {Kind::Text, std::move(text)};
}

Outline Outline::ofTexts(const std::vector<std::string>& texts)
{
    Outline list{Kind::List};
    std::ranges::transform(texts, std::back_inserter(list.entries), ofText);
    return list;
}

Outline Outline::ofInteger(std::int64_t number)
{
    return {Kind::Literal, std::to_string(number)};
}

const Outline& Outline::operator[](std::string_view name) const
{
    static const Outline missing;
    const auto found = std::ranges::find(entries, name, &Outline::key);
    return found == entries.end() ? missing : *found;
}

const Outline& Outline::at(const std::vector<std::string>& path) const
{
    static const Outline missing;
    const Outline* found = this;
    for (const std::string& name : path) {
        const std::size_t index = indexIn(*found, name);
        found = index < found->entries.size() ? &found->entries[index] : &missing;
    }
    return *found;
}

std::int64_t Outline::integer() const
{
    return std::strtoll(text.c_str(), nullptr, 10);
}

std::vector<std::string> Outline::texts() const
{
    if (kind == Kind::Text)
        return {text};
    std::vector<std::string> all;
    std::ranges::transform(entries, std::back_inserter(all), &Outline::text);
    return all;
}

std::string Outline::toml() const
{
    if (kind != Kind::List && kind != Kind::Table)
        return kind == Kind::Text ? tomlString(text) : withGroupedDigits(text);
    std::string inside;
    for (const Outline& entry : entries)
        inside += (inside.empty() ? "" : ", ") + (kind == Kind::Table ? tomlKey(entry.key) + " = " : "") + entry.toml();
    return kind == Kind::List ? "[" + inside + "]" : inside.empty() ? "{}" : "{ " + inside + " }";
}

void Outline::set(std::string_view name, Outline value)
{
    if (!value || (value.kind == Kind::Table && value.entries.empty())) {
        erase(name);
        return;
    }
    if (kind != Kind::Table)
        *this = {.kind = Kind::Table, .key = key};
    value.key = name;
    const auto found = std::ranges::find(entries, name, &Outline::key);
    (found == entries.end() ? entries.emplace_back() : *found) = std::move(value);
}

void Outline::erase(std::string_view name)
{
    const auto found = std::ranges::find(entries, name, &Outline::key);
    if (found != entries.end())
        entries.erase(found);
}

void Outline::put(std::span<const std::string> path, Outline value)
{
    if (kind != Kind::List && kind != Kind::Table) {
        if (!value)
            return;
        *this = {.kind = Kind::Table, .key = key};
    }
    const std::size_t index = indexIn(*this, path.front());
    if (index == entries.size() && !value)
        return;
    Outline& entry = index == entries.size() ? entries.emplace_back() : entries[index];
    if (path.size() > 1)
        entry.put(path.subspan(1), std::move(value));
    else
        entry = std::move(value);
    entry.key = kind == Kind::Table ? path.front() : std::string();
    if (!entry)
        entries.erase(entries.begin() + static_cast<std::ptrdiff_t>(index));
}

} // namespace shardlab::ui
