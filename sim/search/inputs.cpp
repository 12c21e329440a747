#include "sim/search/inputs.h"

#include "models/scenario/overrides.h"
#include "models/scenario/read.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace shardlab {
namespace {

bool isCount(const Item& item)
{
    const KeyPath path = parseKeyPath(item.path);
    const std::string parent = path.size() > 1 ? path[path.size() - 2] : "";
    const double number = Amount::parse(item.text).value_or(Amount{}).number;
    // The keys of a mix, of a category and of nodes by region are the user's names, not settings.
    if (item.kind == ItemKind::String || number != std::round(number) || parent == "mix" || parent == "values")
        return false;
    return std::ranges::any_of(sections(), [&](const SectionInfo& info) {
        const Setting* setting = findSetting(info.section, parent == "nodes" ? parent : item.key);
        return setting != nullptr && setting->type == SettingType::Integer;
    });
}

void append(std::vector<Item>& all, const std::vector<Item>& more)
{
    all.insert(all.end(), more.begin(), more.end());
}

} // namespace

std::optional<Amount> Amount::parse(std::string_view text)
{
    std::string plain{text};
    std::erase_if(plain, [](char letter) { return letter == '_' || letter == ' '; });
    Amount amount;
    const auto [end, error] = std::from_chars(plain.data(), plain.data() + plain.size(), amount.number);
    amount.unit = end;
    if (error != std::errc{} || !std::isfinite(amount.number) ||
        amount.unit.find_first_of("0123456789.") != std::string::npos)
        return std::nullopt;
    return amount;
}

std::string Amount::text(int digits) const
{
    const std::string rounded = fmt::format("{:.{}g}", number, digits);
    return rounded.find("e+") != std::string::npos && std::abs(number) < 1e18
               ? fmt::format("{:.0f}{}", parse(rounded)->number, unit)
               : rounded + unit;
}

Item treeOf(const ScenarioSource& source)
{
    Item root = parseDocument(source.text, source.file.string());
    Mistakes mistakes{source.file.string()};
    for (const std::string& argument : source.overrides)
        applyOverride(root, argument, mistakes);
    mistakes.throwIfAny();
    return root;
}

Scenario readVariant(const ScenarioSource& source, std::span<const std::string> overrides)
{
    std::vector<std::string> all = source.overrides;
    all.insert(all.end(), overrides.begin(), overrides.end());
    return readScenario(source.text, source.file, all);
}

std::vector<const Item*> itemsAt(const Item& root, std::span<const std::string> pattern)
{
    if (pattern.empty())
        return {&root};
    std::vector<const Item*> found;
    for (std::size_t index = 0; index < root.items.size(); ++index) {
        const Item& entry = root.items[index];
        if (pattern.front() == "*" || pattern.front() == (root.isList() ? std::to_string(index) : entry.key))
            std::ranges::copy(itemsAt(entry, pattern.subspan(1)), std::back_inserter(found));
    }
    return found;
}

Item givenOrDefault(const Item& section, Section kind, std::string_view key)
{
    if (const Item* given = section.find(key))
        return *given;
    return {.kind = ItemKind::String,
            .key = std::string{key},
            .path = childPath(section.path, key),
            .text = std::string{findSetting(kind, key)->fallback}};
}

std::vector<Item> amountsIn(const Item& item)
{
    std::vector<Item> amounts;
    if (item.isScalar() && item.kind != ItemKind::Time && Amount::parse(item.text))
        amounts.push_back(item);
    for (const Item& entry : item.isTable() ? std::span{item.items} : std::span<const Item>{})
        append(amounts, amountsIn(entry));
    return amounts;
}

std::vector<Item> workOf(const Item& query)
{
    std::vector<Item> times;
    const Item* steps = query.find("steps");
    for (const Item& step : steps != nullptr ? steps->asList() : std::span{&query, 1}) {
        append(times, amountsIn(givenOrDefault(step, Section::Statement, "service")));
        for (const KeyPath& path : {KeyPath{"scan"}, KeyPath{"join", "*", "service"}}) {
            for (const Item* time : itemsAt(step, path))
                append(times, amountsIn(*time));
        }
    }
    return times;
}

std::string scaledText(const Item& amount, double factor, int digits)
{
    Amount scaled = Amount::parse(amount.text).value_or(Amount{});
    scaled.number *= factor;
    if (isCount(amount))
        return fmt::format("{:.0f}", scaled.number);
    if (scaled.unit == "%")
        scaled.number = std::min(scaled.number, 100.0);
    return scaled.text(digits);
}

std::vector<std::string> scaledOverrides(std::span<const Item> amounts, double factor)
{
    std::vector<std::string> overrides;
    for (const Item& amount : amounts)
        overrides.push_back(amount.path + '=' + scaledText(amount, factor, 9));
    return overrides;
}

} // namespace shardlab
