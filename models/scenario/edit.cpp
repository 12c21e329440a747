#include "models/scenario/edit.h"

#include "models/core/check.h"
#include "models/scenario/editing.h"
#include "models/scenario/mistakes.h"
#include "models/scenario/syntax.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace shardlab {
namespace {

using namespace editing;

std::string dotted(Keys keys)
{
    std::string text;
    for (const std::string& key : keys)
        text = childPath(text, key);
    return text;
}

const Item* findItem(const Item& root, Keys path)
{
    const Item* item = &root;
    for (const std::string& key : path) {
        const Item* next = item->find(key);
        if (std::size_t index = 0; item->isList()) {
            std::from_chars(key.data(), key.data() + key.size(), index);
            next = index < item->items.size() && key == std::to_string(index) ? &item->items[index] : nullptr;
        }
        if (next == nullptr)
            return nullptr;
        item = next;
    }
    return item;
}

/// A header has no numbers: it reaches into the latest entry of a list.
std::string headerOf(const Item& root, Keys path)
{
    KeyPath keys;
    for (std::size_t depth = 0; depth < path.size(); ++depth) {
        if (const Item* parent = findItem(root, path.first(depth)); parent == nullptr || !parent->isList())
            keys.push_back(path[depth]);
    }
    return dotted(keys);
}

std::string inlineToml(const Item& item)
{
    if (item.isScalar())
        return item.kind == ItemKind::String ? tomlString(item.text) : item.text;
    std::vector<std::string> parts;
    parts.reserve(item.items.size());
    for (const Item& entry : item.items)
        parts.push_back(item.isList() ? inlineToml(entry) : tomlKey(entry.key) + " = " + inlineToml(entry));
    if (item.isList())
        return fmt::format("[{}]", fmt::join(parts, ", "));
    return parts.empty() ? "{}" : fmt::format("{{ {} }}", fmt::join(parts, ", "));
}

std::string addedInBraces(std::string_view text, const Block& block, const std::string& assignment)
{
    if (block.assignments.empty())
        return spliced(text, block.begin, block.end, "{ " + assignment + " }");
    const std::size_t end = block.assignments.back().end;
    return spliced(text, end, end, ", " + assignment);
}

/// The last of those whose paths share the most with `path`.
template <class Part>
const Part& closestTo(const KeyPath& path, const std::vector<Part>& parts)
{
    return *std::max_element(parts.rbegin(), parts.rend(), [&path](const Part& first, const Part& second) {
        return sharedLength(first.path, path) < sharedLength(second.path, path);
    });
}

std::string addedAsLine(std::string_view text, const Block& section, const KeyPath& path, const std::string& assignment)
{
    if (section.path.empty() && section.assignments.empty())
        return spliced(text, section.begin, section.begin, matchingLineBreaks(assignment + '\n', text));
    const Assignment* neighbour = section.assignments.empty() ? nullptr : &closestTo(path, section.assignments);
    const std::size_t begin = neighbour != nullptr ? neighbour->begin : section.begin;
    const std::size_t end = lineEnd(text, neighbour != nullptr ? neighbour->end : section.end);
    const std::string_view indent = text.substr(0, begin).substr(lineStart(text, begin));
    return spliced(text, end, end, matchingLineBreaks(fmt::format("\n{}{}", indent, assignment), text));
}

/// After the last of the sections that are most like it.
std::string withLinesNear(std::string_view text, const KeyPath& path, const std::string& section)
{
    const std::vector<Block> sections = outlineSections(text);
    const Block& neighbour = closestTo(path, sections);
    if (neighbour.end == neighbour.begin)
        return std::string{text} +
               matchingLineBreaks((lineStart(text, text.size()) < text.size() ? "\n" : "") + section + '\n', text);
    const std::size_t end = lineEnd(text, neighbour.end);
    return spliced(text, end, end, matchingLineBreaks("\n\n" + section, text));
}

std::string addedAsSection(std::string_view text, const KeyPath& path, std::string_view value)
{
    return withLinesNear(text, path,
                         fmt::format("[{}]\n{} = {}",
                                     headerOf(parseDocument(text, {}), Keys{path}.first(path.size() - 1)),
                                     tomlKey(path.back()), value));
}

std::string added(std::string_view text, const KeyPath& path, std::string_view value)
{
    const Block host = locate(text, path).block;
    const std::size_t depth = host.path.size();
    const std::string assignment = fmt::format("{} = {}", dotted(Keys{path}.subspan(depth)), value);
    if (host.kind != BlockKind::Section)
        return addedInBraces(text, host, matchingLineBreaks(assignment, text));

    // A dotted key may not reach into a table that a header has opened; a header may not reopen one made by dots.
    std::size_t byDots = depth;
    std::size_t byHeaders = depth;
    for (const Assignment& other : host.assignments)
        byDots = std::max(byDots, sharedLength(other.path, path));
    for (const Block& section : outlineSections(text))
        byHeaders = std::max(byHeaders, sharedLength(section.path, path));
    const bool needsHeader = byHeaders > byDots || (byDots == 0 && path.size() > 1);
    return needsHeader ? addedAsSection(text, path, value) : addedAsLine(text, host, path, assignment);
}

/// Only a table can take a new key.
void checkRoomFor(const KeyPath& path, const Item& root)
{
    for (std::size_t depth = 1; depth < path.size(); ++depth) {
        const Item* parent = findItem(root, Keys{path}.first(depth));
        if (parent != nullptr && !parent->isTable() && findItem(*parent, Keys{path}.subspan(depth, 1)) == nullptr) {
            throw InputError({{}, parent->at.line, parent->path},
                             fmt::format("is {}, and has no {}", show(*parent), quote(path[depth])),
                             "Set it as a whole");
        }
    }
}

Item checkedValue(const KeyPath& path, std::string_view value)
{
    std::optional<Item> item = parseOneValue(value);
    if (!item)
        throw InputError({{}, 0, dotted(path)}, quote(value) + " is not a TOML value",
                         "Put words and quantities in quotes");
    return std::move(*item);
}

std::string checked(std::string text)
{
    std::ignore = parseDocument(text, {});
    return text;
}

/// Where the comment starts on the line that goes on from a value's end; the end of that line if it has none.
std::size_t commentAfter(std::string_view text, std::size_t offset)
{
    while (offset < text.size() && std::string_view{"#\r\n"}.find(text[offset]) == std::string_view::npos)
        offset = skipToken(text, offset);
    return offset;
}

/// The end of the value at a path or, for a table of dotted keys, of its last part.
std::optional<std::size_t> endOfValue(const Place& place, const KeyPath& path)
{
    std::optional<std::size_t> end;
    for (const Assignment& assignment : place.block.assignments)
        end = startsWith(assignment.path, path) ? assignment.end : end;
    return end;
}

std::string noLongerMeasured(std::string_view text, std::size_t offset)
{
    const std::size_t comment = commentAfter(text, offset);
    return text.substr(comment).starts_with("# measured") ? spliced(text, comment, lineEnd(text, comment), "# assumed")
                                                          : std::string{text};
}

std::string addedInBrackets(std::string_view text, const Block& list, std::string_view value)
{
    if (list.assignments.empty())
        return spliced(text, list.begin + 1, list.begin + 1, value);
    const Assignment& last = list.assignments.back();
    const std::size_t start = lineStart(text, last.begin);
    const std::size_t end = lineEnd(text, last.end);
    if (text.find_first_not_of(" \t", start) != last.begin || end >= list.end)
        return spliced(text, last.end, last.end, fmt::format(", {}", value));
    // One entry a line. The last one keeps its comment.
    const std::optional<std::size_t> comma = commaAfter(text, last.end);
    const std::size_t after = comma ? lineEnd(text, *comma) : end;
    const std::string line = fmt::format("\n{}{},", text.substr(start, last.begin - start), value);
    if (after >= list.end)
        return spliced(text, last.end, last.end, fmt::format(", {}", value));
    return spliced(spliced(text, after, after, matchingLineBreaks(line, text)), last.end, last.end, comma ? "" : ",");
}

/// An entry such as `[[event]]` keeps its header, and so its place in the list.
std::string withEntryRefilled(std::string text, KeyPath path, const Item& old, const Item& wanted)
{
    if (!wanted.isTable())
        throw InputError({{}, old.at.line, old.path}, "is one of a list of sections", "Give a table: { key = value }");
    path.emplace_back();
    for (const Item& entry : old.items) {
        path.back() = entry.key;
        text = removed(text, path);
    }
    for (const Item& entry : wanted.items) {
        path.back() = entry.key;
        text = withValue(text, path, inlineToml(entry));
    }
    return text;
}

std::string asComment(std::string_view words)
{
    std::string line = fmt::format("# {}", words);
    std::ranges::replace_if(line, [](unsigned char letter) { return letter < 0x20 || letter == 0x7f; }, ' ');
    return line;
}

} // namespace

std::string withValue(std::string_view text, const KeyPath& path, std::string_view value)
{
    SIM_CHECK(!path.empty());
    const Item root = parseDocument(text, {});
    checkRoomFor(path, root);
    const Item wanted = checkedValue(path, value);

    const Place place = locate(text, path);
    const Assignment* old = place.assignment();
    const Item* parent = findItem(root, Keys{path}.first(path.size() - 1));
    if (old == nullptr && parent != nullptr && parent->isList())
        return withEntryRefilled(std::string{text}, path, *findItem(root, path), wanted);
    if (old == nullptr)
        return checked(added(removed(text, path), path, value));
    const bool changes = inlineToml(*findItem(root, path)) != inlineToml(wanted);
    return checked(spliced(changes ? noLongerMeasured(text, old->end) : text, old->valueBegin, old->end,
                           matchingLineBreaks(value, text)));
}

std::string withAppended(std::string_view text, const KeyPath& list, std::string_view value)
{
    SIM_CHECK(!list.empty());
    const Item root = parseDocument(text, {});
    const Item* old = findItem(root, list);
    const Item entry = checkedValue(list, value);
    if (old != nullptr && !old->isList())
        throw InputError({{}, old->at.line, old->path}, fmt::format("is {}, not a list", show(*old)),
                         "Set it as a whole");
    const Place place = locate(text, list);
    if (const Assignment* assignment = place.assignment())
        return checked(addedInBrackets(text, *outlineValue(text, *assignment), value));
    if (old == nullptr && (list.size() > 1 || !entry.isTable()))
        return withValue(text, list, fmt::format("[{}]", value));
    if (!entry.isTable())
        throw InputError({{}, old->at.line, old->path}, "is a list of sections", "Give a table: { key = value }");

    std::string section = fmt::format("[[{}]]", headerOf(root, list));
    const Block braces = *outlineValue(value, {.valueBegin = value.find('{'), .end = value.rfind('}') + 1});
    for (const Assignment& assignment : braces.assignments)
        section += fmt::format("\n{}", value.substr(assignment.begin, assignment.end - assignment.begin));
    return checked(withLinesNear(text, list, section));
}

std::string withSection(std::string_view text, const KeyPath& path, std::string_view lines, std::string_view comment)
{
    SIM_CHECK(!path.empty());
    const Item root = parseDocument(text, {});
    if (const Item* old = findItem(root, path))
        throw InputError({{}, old->at.line, old->path}, "is there already", "Choose another name");
    checkRoomFor(path, root);
    const Item settings = parseDocument(lines, {});
    // No header can reach into braces.
    if (locate(text, path).block.kind != BlockKind::Section)
        return withValue(text, path, inlineToml(settings));

    lines = lines.substr(0, lines.find_last_not_of("\r\n") + 1);
    return checked(withLinesNear(text, path,
                                 fmt::format("{}[{}]{}{}", comment.empty() ? "" : asComment(comment) + '\n',
                                             headerOf(root, path), lines.empty() ? "" : "\n", lines)));
}

std::string withComment(std::string_view text, const KeyPath& path, std::string_view comment)
{
    std::ignore = parseDocument(text, {});
    const std::optional<std::size_t> end = endOfValue(locate(text, path), path);
    if (!end)
        return std::string{text};
    const std::size_t old = commentAfter(text, *end);
    const std::size_t gap = text.find_last_not_of(" \t", old - 1) + 1;
    if (comment.empty())
        return spliced(text, gap, lineEnd(text, old));
    return spliced(text, old, lineEnd(text, old), (gap == old ? " " : "") + asComment(comment));
}

std::string withoutKey(std::string_view text, const KeyPath& path)
{
    SIM_CHECK(!path.empty());
    return findItem(parseDocument(text, {}), path) != nullptr ? removed(text, path) : std::string{text};
}

std::optional<std::string> valueAt(std::string_view text, const KeyPath& path)
{
    const Item root = parseDocument(text, {});
    const Item* item = findItem(root, path);
    if (item == nullptr)
        return std::nullopt;
    const Place place = locate(text, path);
    const Assignment* assignment = place.assignment();
    if (assignment == nullptr)
        return inlineToml(*item);
    return std::string{text.substr(assignment->valueBegin, assignment->end - assignment->valueBegin)};
}

} // namespace shardlab
