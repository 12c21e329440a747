#include "models/scenario/editing.h"

#include "models/scenario/syntax.h"

#include <fmt/core.h>

#include <algorithm>

namespace shardlab::editing {
namespace {

Place descend(std::string_view text, Block block, const KeyPath& path)
{
    for (std::size_t index = 0; index < block.assignments.size(); ++index) {
        const Assignment& assignment = block.assignments[index];
        if (assignment.path == path)
            return {std::move(block), index};
        if (auto inner = startsWith(path, assignment.path) ? outlineValue(text, assignment) : std::nullopt)
            return descend(text, std::move(*inner), path);
    }
    return {std::move(block), std::nullopt};
}

} // namespace

std::size_t sharedLength(Keys first, Keys second)
{
    return std::ranges::mismatch(first, second).in1 - first.begin();
}

bool startsWith(Keys path, Keys prefix)
{
    return sharedLength(path, prefix) == prefix.size();
}

std::string spliced(std::string_view text, std::size_t begin, std::size_t end, std::string_view insert)
{
    return fmt::format("{}{}{}", text.substr(0, begin), insert, text.substr(end));
}

std::size_t lineStart(std::string_view text, std::size_t offset)
{
    const std::size_t start = text.substr(0, offset).rfind('\n') + 1;
    return start == 0 && text.starts_with(byteOrderMark) ? byteOrderMark.size() : start;
}

std::size_t lineEnd(std::string_view text, std::size_t offset)
{
    return std::min(text.find_first_of("\r\n", offset), text.size());
}

std::size_t nextLine(std::string_view text, std::size_t offset)
{
    return std::min(text.find('\n', offset), text.size() - 1) + 1;
}

char firstLetter(std::string_view text, std::size_t offset)
{
    offset = text.find_first_not_of(" \t\r", offset);
    return offset == std::string_view::npos ? '\n' : text[offset];
}

std::string matchingLineBreaks(std::string_view insert, std::string_view text)
{
    const bool crlf = text.substr(lineEnd(text, 0)).starts_with('\r');
    std::string result;
    for (const char letter : insert) {
        if (letter != '\r')
            result += letter == '\n' && crlf ? "\r\n" : std::string(1, letter);
    }
    return result;
}

Place locate(std::string_view text, const KeyPath& path)
{
    const std::vector<Block> sections = outlineSections(text);
    const Block* host = &sections.front();
    for (const Block& section : sections) {
        if (section.path.size() > host->path.size() && section.path.size() < path.size() &&
            startsWith(path, section.path))
            host = &section;
    }
    return descend(text, *host, path);
}

std::optional<std::size_t> commaAfter(std::string_view text, std::size_t offset)
{
    while (std::string_view{" \t\r\n#"}.find(text[offset]) != std::string_view::npos)
        offset = skipToken(text, offset);
    return text[offset] == ',' ? std::optional{offset} : std::nullopt;
}

} // namespace shardlab::editing
