#include "sim/search/axis.h"

#include "models/core/format.h"
#include "models/scenario/mistakes.h"
#include "models/scenario/syntax.h"
#include "models/scenario/units.h"
#include "sim/search/inputs.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace shardlab {
namespace {

[[noreturn]] void refuse(const std::string& path, std::string problem, std::string remedy)
{
    throw InputError({"--vary " + path, 0, {}}, std::move(problem), std::move(remedy));
}

std::string trimmed(std::string_view text)
{
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return std::string{text.substr(0, text.find_last_not_of(' ') + 1)};
}

/// At the commas that are outside strings and brackets.
std::vector<std::string> splitValues(std::string_view text)
{
    std::vector<std::string> values;
    std::size_t start = 0;
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); at = skipToken(text, at)) {
        depth += bracketStep(text[at]);
        if (text[at] == ',' && depth == 0) {
            values.push_back(trimmed(text.substr(start, at - start)));
            start = at + 1;
        }
    }
    values.push_back(trimmed(text.substr(start)));
    return values;
}

/// How many of one unit make the other; nothing if they measure different things.
std::optional<double> unitRatio(const std::string& unit, const std::string& other)
{
    if (unit == other)
        return 1;
    for (const SettingType type : {SettingType::TimeSpan, SettingType::Bytes, SettingType::Rate}) {
        const auto one = parseQuantity('1' + unit, type);
        if (const auto two = parseQuantity('1' + other, type); one && two)
            return *two / *one;
    }
    return std::nullopt;
}

/// Nothing unless the text starts with an amount and two dots.
std::optional<std::vector<std::string>> expandRange(const std::string& path, const std::string& text)
{
    const std::size_t dots = text.find("..");
    if (dots == std::string::npos || !Amount::parse(text.substr(0, dots)))
        return std::nullopt;
    const std::size_t colon = std::min(text.find(':', dots), text.size());
    const std::string stepText = trimmed(std::string_view{text}.substr(std::min(colon + 1, text.size())));
    const bool multiplies = stepText.starts_with('x');
    std::vector<std::string> amounts{text.substr(0, dots), text.substr(dots + 2, colon - dots - 2)};
    if (!multiplies && !stepText.empty())
        amounts.push_back(stepText);
    const auto [numbers, unit] = numbersOf(amounts);
    const std::string remedy = "Write 4..16, 1ms..5ms:500us to add a step, or 1..64:x2 to multiply";
    if (numbers.empty())
        refuse(path, quote(text) + " is not a range of numbers in one kind of unit", remedy);
    const double from = numbers[0];
    const double to = numbers[1];
    if (stepText.empty() && (!unit.empty() || from != std::round(from) || to != std::round(to)))
        refuse(path, quote(text) + " needs a step", remedy);
    const double step = multiplies         ? Amount::parse(stepText.substr(1)).value_or(Amount{}).number
                        : stepText.empty() ? 1
                                           : numbers[2];
    if (to < from || (multiplies ? step <= 1 || from <= 0 : step <= 0))
        refuse(path, quote(text) + " does not rise from its start to its end", remedy);

    const double steps = std::floor((multiplies ? std::log(to / from) / std::log(step) : (to - from) / step) + 1e-9);
    if (steps >= maxSweepPoints) {
        refuse(
            path,
            fmt::format("{} has more than the {} that a sweep may have", quote(text), counted(maxSweepPoints, "point")),
            "Take larger steps");
    }
    std::vector<std::string> values;
    for (int index = 0; index <= steps; ++index)
        values.push_back(Amount{multiplies ? from * std::pow(step, index) : from + index * step, unit}.text());
    return values;
}

/// Empty if it is not a dotted key.
KeyPath patternOf(std::string path)
{
    for (std::size_t at = path.find(".*"); at != std::string::npos; at = path.find(".*", at + 1)) {
        if (at + 2 == path.size() || path[at + 2] == '.')
            path.replace(at + 1, 1, "'*'");
    }
    return parseKeyPath(path);
}

std::vector<std::string> multiplied(const SweepAxis& axis, const KeyPath& pattern, double factor, const Item& root)
{
    std::vector<std::string> overrides;
    for (const Item* item : itemsAt(root, pattern))
        std::ranges::copy(scaledOverrides(amountsIn(*item), factor), std::back_inserter(overrides));
    if (overrides.empty())
        refuse(axis.path, "the scenario gives no number there to multiply", "Check the path, or list plain values");
    return overrides;
}

} // namespace

AxisNumbers numbersOf(std::span<const std::string> values)
{
    std::vector<Amount> amounts;
    for (const std::string& value : values) {
        const auto amount = Amount::parse(value);
        if (!amount)
            return {};
        amounts.push_back(*amount);
    }
    // Zero needs no unit.
    const auto lead = std::ranges::find_if(amounts, [](const Amount& amount) { return amount.number != 0; });
    AxisNumbers result{{}, lead != amounts.end() ? lead->unit : ""};
    for (const Amount& amount : amounts) {
        const auto ratio = amount.number == 0 ? 1 : unitRatio(result.unit, amount.unit);
        if (!ratio)
            return {};
        result.numbers.push_back(amount.number * *ratio);
    }
    return result;
}

SweepAxis parseAxis(const std::string& argument)
{
    const std::size_t equals = argument.find('=');
    SweepAxis axis{trimmed(std::string_view{argument}.substr(0, equals))};
    if (equals == std::string::npos || patternOf(axis.path).empty())
        refuse(argument, "is not a dotted key and its values", "Write it as design.by_date.nodes=4,8,12");
    std::set<std::string> seen;
    for (const std::string& entry : splitValues(std::string_view{argument}.substr(equals + 1))) {
        if (entry.empty())
            refuse(axis.path, "a value is missing", "List them between commas: 4,8,12");
        for (const std::string& value : expandRange(axis.path, entry).value_or(std::vector{entry})) {
            if (seen.insert(value).second)
                axis.values.push_back(value);
        }
        if (axis.values.size() > maxSweepPoints)
            refuse(axis.path, "has more than the " + counted(maxSweepPoints, "point") + " that a sweep may have",
                   "List fewer");
    }
    return axis;
}

std::vector<std::string> overridesFor(const SweepAxis& axis, std::size_t value, const Item& root)
{
    const std::string& text = axis.values[value];
    const KeyPath pattern = patternOf(axis.path);
    if (const auto amount = Amount::parse(text); amount && amount->unit == "x")
        return multiplied(axis, pattern, amount->number, root);

    // What follows the last star need not be in the file yet.
    const auto rest = std::ranges::find(pattern.rbegin(), pattern.rend(), "*").base();
    std::vector<std::string> overrides;
    for (const Item* item : itemsAt(root, {pattern.begin(), rest})) {
        std::string path = item->path;
        for (auto key = rest; key != pattern.end(); ++key)
            path = childPath(path, *key);
        overrides.push_back(path + '=' + text);
    }
    if (overrides.empty())
        refuse(axis.path, "matches nothing in the scenario", "Check the keys before the *");
    return overrides;
}

} // namespace shardlab
