#include "models/core/check.h"
#include "models/core/diagnostic.h"
#include "models/scenario/document.h"
#include "models/scenario/outline.h"
#include "models/scenario/syntax.h"
#include "tests/fuzz/targets.h"

#include <algorithm>
#include <map>
#include <set>

// Each edit is made on the text, and again on the tree that the parser gives. The two must agree.
namespace shardlab::fuzz {
namespace {

using Keys = std::span<const std::string>;
using Leaves = std::map<KeyPath, std::pair<bool, std::string>>; ///< Whether it is a string, and its text.

Item* childOf(Item& parent, const std::string& key)
{
    for (std::size_t index = 0; index < parent.items.size(); ++index) {
        if (key == (parent.isList() ? std::to_string(index) : parent.items[index].key))
            return &parent.items[index];
    }
    return nullptr;
}

Item* itemAt(Item& root, Keys path)
{
    Item* item = &root;
    for (const std::string& key : path)
        item = item != nullptr ? childOf(*item, key) : nullptr;
    return item;
}

Item& madeAt(Item& root, Keys path)
{
    Item* item = &root;
    for (const std::string& key : path) {
        Item* child = childOf(*item, key);
        SIM_CHECK(child != nullptr || item->isTable());
        item = child != nullptr ? child : &item->items.emplace_back(Item{.key = key});
    }
    return *item;
}

/// Tables and lists count only by what they hold: one that dots or headers imply goes with its last entry.
void gather(const Item& item, KeyPath& path, Leaves& leaves)
{
    if (item.isScalar())
        leaves[path] = {item.kind == ItemKind::String, item.text};
    for (std::size_t index = 0; index < item.items.size(); ++index) {
        path.push_back(item.isList() ? '\n' + std::to_string(index) : item.items[index].key);
        gather(item.items[index], path, leaves);
        path.pop_back();
    }
}

Leaves leavesOf(const Item& root)
{
    KeyPath path;
    Leaves leaves;
    gather(root, path, leaves);
    return leaves;
}

using Spans = std::vector<std::pair<std::size_t, std::size_t>>;

/// Those that start outside the spans. A mark of provenance may change.
std::multiset<std::string_view> commentsOf(std::string_view text, const Spans& spared = {})
{
    std::multiset<std::string_view> comments;
    for (std::size_t at = 0; at < text.size(); at = skipToken(text, at)) {
        const auto holdsIt = [at](const auto& span) { return span.first <= at && at <= span.second; };
        if (text[at] == '#' && !text.substr(at).starts_with("# measured") && std::ranges::none_of(spared, holdsIt))
            comments.insert(text.substr(at, skipToken(text, at) - at));
    }
    return comments;
}

/// What belongs to the path: its lines, and a section with all that lies between it and the one before.
void addSpans(std::string_view text, const Block& block, const KeyPath& path, Spans& spans)
{
    for (const Assignment& assignment : block.assignments) {
        const auto [own, wanted] = std::ranges::mismatch(assignment.path, path);
        if (wanted == path.end())
            spans.emplace_back(assignment.begin, text.find('\n', assignment.end));
        else if (const auto inner = own == assignment.path.end() ? outlineValue(text, assignment) : std::nullopt)
            addSpans(text, *inner, path, spans);
    }
}

Spans spansOf(std::string_view text, const KeyPath& path)
{
    Spans spans;
    std::size_t previousEnd = 0;
    for (const Block& section : outlineSections(text)) {
        if (std::ranges::mismatch(section.path, path).in2 == path.end())
            spans.emplace_back(previousEnd, text.find('\n', section.end));
        addSpans(text, section, path, spans);
        previousEnd = section.end > section.begin ? text.find('\n', section.end) : 0;
    }
    return spans;
}

void assign(Item& target, Item value)
{
    value.key = target.key;
    target = std::move(value);
}

/// Changes the tree as the text should change. Nothing if the editor may refuse.
std::optional<std::string> edited(char kind, const std::string& text, const KeyPath& path, const std::string& value,
                                  Item& root)
{
    Item* const old = itemAt(root, path);
    switch (kind) {
    case 'v': {
        std::string result = withValue(text, path, value);
        assign(madeAt(root, path), *parseOneValue(value));
        return result;
    }
    case 'a': {
        std::string result = withAppended(text, path, value);
        Item& list = madeAt(root, path);
        list.kind = ItemKind::List;
        list.items.push_back(*parseOneValue(value));
        return result;
    }
    case 's': {
        std::string result = withSection(text, path, value + '\n', "A comment");
        assign(madeAt(root, path), parseDocument(value, {}));
        return result;
    }
    case 'x':
        if (Item* parent = itemAt(root, Keys{path}.first(path.size() - 1)); old != nullptr)
            parent->items.erase(parent->items.begin() + (old - parent->items.data()));
        return withoutKey(text, path);
    case 'r':
        if (old != nullptr)
            old->key = value;
        return withRenamedKey(text, path, value);
    case 'c': return withComment(text, path, value);
    default: return std::nullopt;
    }
}

bool isToml(std::string_view text)
{
    try {
        std::ignore = parseDocument(text, {});
    } catch (const InputError&) {
        return false;
    }
    return true;
}

} // namespace

/// The input is a line with the kind of edit, one with a key, one with a value, and then the text.
void edit(std::string_view input)
{
    const std::vector<std::string> parts = splitLines(input, 3);
    const KeyPath path = parseKeyPath(parts[1]);
    const std::string& value = parts[2];
    const std::string& text = parts[3];
    // Names and comments come from text fields, and sections are given without headers.
    if (parts[0].size() != 1 || path.empty() || path.size() > 8 || !isToml("a = " + tomlString(value)) ||
        (parts[0] == "s" && (!isToml(value) || outlineSections(value).size() > 1 || value.starts_with(byteOrderMark))))
        return;
    Item expected = parseDocument(text, {});
    SIM_CHECK(valueAt(text, path).has_value() == (itemAt(expected, path) != nullptr));
    std::optional<std::string> result;
    try {
        result = edited(parts[0].front(), text, path, value, expected);
    } catch (const InputError& error) {
        SIM_CHECK(!error.diagnostics().front().problem.starts_with("not valid TOML"));
    }
    if (!result)
        return;
    SIM_CHECK(isToml(*result));
    SIM_CHECK(leavesOf(parseDocument(*result, {})) == leavesOf(expected));
    const bool mayDropComments = parts[0] == "v" || parts[0] == "x" || parts[0] == "c";
    SIM_CHECK(
        std::ranges::includes(commentsOf(*result), commentsOf(text, mayDropComments ? spansOf(text, path) : Spans{})));
}

} // namespace shardlab::fuzz
