#include "models/scenario/editing.h"

namespace shardlab::editing {
namespace {

std::string withoutEntry(std::string_view text, const Block& block, std::size_t index)
{
    const auto& all = block.assignments;
    const Assignment& entry = all[index];
    const bool last = index + 1 == all.size();
    const std::optional<std::size_t> comma = commaAfter(text, entry.end);
    const std::size_t end = comma ? *comma + 1 : entry.end;
    const std::size_t start = lineStart(text, entry.begin);
    if (text.find_first_not_of(" \t", start) == entry.begin && end <= lineEnd(text, entry.end) &&
        (firstLetter(text, end) == '\n' || firstLetter(text, end) == '#'))
        return spliced(text, start, nextLine(text, entry.end));

    const std::size_t from = !last ? entry.begin : index > 0 ? all[index - 1].end : block.begin + 1;
    const std::size_t to = !last ? all[index + 1].begin : index > 0 ? entry.end : block.end - 1;
    if (text.find('#', from) >= entry.begin && text.find('#', entry.end) >= to)
        return spliced(text, from, to);
    // The comments around it may be its neighbours'.
    return spliced(comma ? spliced(text, *comma, end) : text, entry.begin, entry.end);
}

/// A section goes with the comment just above it, and with the blank lines above that.
std::size_t startWithComment(std::string_view text, const Block& section, const Block& previous)
{
    std::size_t start = lineStart(text, section.begin);
    for (const char wanted : {'#', '\n'}) {
        while (start > previous.end && lineStart(text, start - 1) >= previous.end &&
               firstLetter(text, lineStart(text, start - 1)) == wanted)
            start = lineStart(text, start - 1);
    }
    return start;
}

std::string withoutLines(std::string_view text, const KeyPath& path)
{
    const std::vector<Block> sections = outlineSections(text);
    std::string result;
    std::size_t kept = 0;
    const auto cut = [&](std::size_t begin, std::size_t end) {
        result += text.substr(kept, begin - kept);
        kept = nextLine(text, end);
    };
    for (std::size_t index = 0; index < sections.size(); ++index) {
        if (startsWith(sections[index].path, path)) {
            cut(startWithComment(text, sections[index], sections[index - 1]), sections[index].end);
            continue;
        }
        for (const Assignment& assignment : sections[index].assignments) {
            if (startsWith(assignment.path, path))
                cut(lineStart(text, assignment.begin), assignment.end);
        }
    }
    return result += text.substr(kept);
}

} // namespace

std::string removed(std::string_view text, const KeyPath& path)
{
    const Place place = locate(text, path);
    if (place.block.kind == BlockKind::Section)
        return withoutLines(text, path);
    if (place.index)
        return withoutEntry(text, place.block, *place.index);

    // Dotted keys inside braces may each hold a part of it.
    std::string result{text};
    Block block = place.block;
    for (std::size_t index = block.assignments.size(); index-- > 0;) {
        if (startsWith(block.assignments[index].path, path)) {
            result = withoutEntry(result, block, index);
            block = locate(result, path).block;
        }
    }
    return result;
}

} // namespace shardlab::editing
