#include "models/scenario/provenance.h"

#include "models/scenario/syntax.h"

#include <ranges>

namespace shardlab {

std::optional<std::string_view> measurementOf(const Item& item, std::span<const std::string_view> lines)
{
    constexpr std::string_view mark = "# measured";
    if (item.isOverride() || item.at.line < 1)
        return std::nullopt;
    std::string_view line = lines[item.at.line - 1];
    std::size_t at = 0;
    while (at < line.size() && line[at] != '#')
        at = skipToken(line, at);
    line.remove_prefix(std::min(at, line.size()));
    if (!line.starts_with(mark))
        return std::nullopt;
    line.remove_prefix(std::min(line.find_first_not_of(": ", mark.size()), line.size()));
    return line.substr(0, line.find_last_not_of(" \r") + 1);
}

std::vector<std::string_view> splitLines(std::string_view text)
{
    std::vector<std::string_view> lines;
    for (const auto line : std::views::split(text, '\n'))
        lines.emplace_back(line.begin(), line.end());
    return lines;
}

} // namespace shardlab
