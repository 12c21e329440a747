#include "models/import/marked_text.h"

#include "models/core/format.h"
#include "models/scenario/syntax.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace shardlab::importing {
namespace {

using Unit = std::pair<std::string_view, double>;

/// Units go from small to large.
std::string inUnits(double amount, std::span<const Unit> units)
{
    const auto fitting =
        std::find_if(units.rbegin(), units.rend() - 1, [amount](const Unit& unit) { return amount >= unit.second; });
    return fmt::format("\"{}{}\"", tomlNumber(amount / fitting->second), fitting->first);
}

/// A name may hold a line break, and a comment may not.
std::string asComment(std::string_view text)
{
    std::string comment = "# " + std::string{text};
    std::ranges::replace_if(comment, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, ' ');
    return comment;
}

} // namespace

void MarkedText::section(std::string_view kind, std::string_view name, std::string_view comment)
{
    m_text += '\n';
    if (!comment.empty())
        this->comment(comment);
    line(fmt::format("[{}{}]", kind, name.empty() ? "" : '.' + tomlKey(name)));
}

void MarkedText::comment(std::string_view text)
{
    line(asComment(text));
}

void MarkedText::line(std::string_view toml, std::string_view mark)
{
    m_text += fmt::format("{}{}\n", toml, mark.empty() ? "" : "  " + asComment(mark));
}

void MarkedText::set(std::string_view key, std::string_view value, std::string_view mark)
{
    line(fmt::format("{} = {}", key, value), mark);
}

std::string tomlCount(double count)
{
    std::string text = formatCount(count);
    std::ranges::replace(text, ',', '_');
    return text;
}

std::string tomlNumber(double number)
{
    const int decimals = number > 0 ? std::clamp(2 - static_cast<int>(std::floor(std::log10(number))), 0, 12) : 0;
    std::string text = fmt::format("{:.{}f}", number, decimals);
    if (decimals > 0)
        text.erase(text.find_last_not_of('0') + 1);
    return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
}

std::string tomlDuration(double microseconds)
{
    static constexpr auto units =
        std::to_array<Unit>({{"us", 1}, {"ms", 1e3}, {"s", 1e6}, {"min", 60e6}, {"h", 3600e6}, {"d", 86'400e6}});
    return inUnits(microseconds, units);
}

std::string tomlBytes(double bytes)
{
    static constexpr auto units = std::to_array<Unit>({{"B", 1}, {"kB", 1e3}, {"MB", 1e6}, {"GB", 1e9}});
    return inUnits(std::round(bytes), units);
}

std::string tomlShare(double share)
{
    return fmt::format("\"{}%\"", tomlNumber(100 * share));
}

} // namespace shardlab::importing
