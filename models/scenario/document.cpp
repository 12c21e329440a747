#include "models/scenario/document.h"

#include "models/core/diagnostic.h"
#include "models/core/format.h"
#include "models/scenario/syntax.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

namespace shardlab {
namespace {

constexpr std::size_t maxNesting = 24;
constexpr std::size_t maxValues = 2'500'000;
constexpr std::size_t maxJoints = 300'000;
constexpr std::size_t maxPathBytes = 250'000'000;

/// What a text will cost to parse. toml++ recurses for each part of a dotted key, without limit; it goes through all
/// tables so far for each dot and header; and a value of two bytes takes hundreds in memory.
class Intricacy {
public:
    /// Takes the first letter of each token.
    void see(char letter)
    {
        const bool endsHeader = letter == ']' && m_brackets.size() == 1 && !m_inValue;
        if (letter == '=' || endsHeader) {
            m_values += m_dots + 1;
            m_joints += m_dots + (endsHeader ? 1 : 0);
        } else if (m_inValue && (letter == '[' || (letter == ',' && m_brackets.ends_with('[')))) {
            ++m_values;
        }
        m_dots = letter == '=' || letter == ',' || letter == '\n' ? 0 : m_dots + (letter == '.' ? 1 : 0);
        m_inValue = letter == '=' || (m_inValue && (letter != '\n' || !m_brackets.empty()));
        if (bracketStep(letter) > 0)
            m_brackets += letter;
        else if (bracketStep(letter) < 0 && !m_brackets.empty())
            m_brackets.pop_back();
    }

    /// Without an origin.
    [[nodiscard]] std::optional<Diagnostic> excess() const
    {
        if (m_dots > maxNesting || m_brackets.size() > maxNesting) {
            return Diagnostic{{},
                              fmt::format("nests more than {} levels deep", maxNesting),
                              "Look for a bracket or a quote that is not closed"};
        }
        if (m_values > maxValues)
            return Diagnostic{{},
                              "has more than " + counted(maxValues, "value"),
                              "Give a long list once, in a design that others extend"};
        if (m_joints > maxJoints) {
            return Diagnostic{{},
                              fmt::format("has more than {} headers and dots in keys", formatCount(maxJoints)),
                              "Put the keys that start alike under one header"};
        }
        return std::nullopt;
    }

private:
    std::string m_brackets; ///< Those that are open.
    bool m_inValue = false;
    std::size_t m_dots = 0; ///< In the latest key.
    std::size_t m_values = 0;
    std::size_t m_joints = 0;
};

void refuseIntricate(std::string_view text, const std::string& file)
{
    Intricacy intricacy;
    for (std::size_t offset = 0; offset < text.size(); offset = skipToken(text, offset)) {
        intricacy.see(text[offset]);
        if (auto excess = intricacy.excess()) {
            excess->origin = {file, static_cast<int>(std::ranges::count(text.substr(0, offset), '\n')) + 1, {}};
            throw InputError({*excess});
        }
    }
}

Position positionOf(const toml::source_region& source)
{
    return {static_cast<int>(source.begin.line), static_cast<int>(source.begin.column)};
}

void fillScalar(Item& item, const toml::node& node)
{
    if (const auto* string = node.as_string()) {
        item.kind = ItemKind::String;
        item.text = string->get();
    } else if (const auto* integer = node.as_integer()) {
        item.kind = ItemKind::Integer;
        item.text = std::to_string(integer->get());
    } else if (const auto* real = node.as_floating_point()) {
        item.kind = ItemKind::Float;
        item.text = fmt::format("{}", real->get());
    } else {
        item.kind = node.is_boolean() ? ItemKind::Boolean : ItemKind::Time;
        std::ostringstream out;
        out << toml::node_view{node};
        item.text = out.str();
    }
}

/// Turns the parser's nodes into items.
struct Filler {
    const std::string& file;
    std::size_t pathBytes = 0; ///< Each item repeats the keys above it.

    void fill(Item& item, const toml::node& node)
    {
        item.at = positionOf(node.source());
        pathBytes += item.path.size();
        if (pathBytes > maxPathBytes) {
            throw InputError({file, item.at.line, {}},
                             "the full keys of its values come to more than " + formatBytes({maxPathBytes}),
                             "Shorten the names of long lists and large sections");
        }
        if (const auto* table = node.as_table())
            fillTable(item, *table);
        else if (const auto* array = node.as_array())
            fillList(item, *array);
        else
            fillScalar(item, node);
    }

    void fillTable(Item& item, const toml::table& table)
    {
        std::vector<std::pair<const toml::key*, const toml::node*>> entries;
        entries.reserve(table.size());
        for (const auto& [key, value] : table)
            entries.emplace_back(&key, &value);
        std::ranges::stable_sort(entries, {}, [](const auto& entry) { return positionOf(entry.first->source()); });
        item.items.reserve(entries.size());
        for (const auto& [key, value] : entries) {
            item.items.push_back({.key = std::string{key->str()},
                                  .path = childPath(item.path, key->str()),
                                  .keyAt = positionOf(key->source())});
            fill(item.items.back(), *value);
        }
    }

    void fillList(Item& item, const toml::array& array)
    {
        item.kind = ItemKind::List;
        item.items.reserve(array.size());
        for (const toml::node& value : array) {
            item.items.push_back(
                {.path = value.is_table() ? childPath(item.path, std::to_string(item.items.size())) : item.path,
                 .keyAt = positionOf(value.source())});
            fill(item.items.back(), value);
        }
    }
};

std::string_view lineOf(std::string_view text, int number)
{
    for (; number > 1 && text.find('\n') != std::string_view::npos; --number)
        text.remove_prefix(text.find('\n') + 1);
    return text.substr(0, text.find('\n'));
}

std::string syntaxRemedy(std::string_view problem, std::string_view line)
{
    const auto mentions = [problem](std::string_view words) { return problem.find(words) != std::string_view::npos; };
    if (mentions("utf-8"))
        return "Save the file as UTF-8";
    if (mentions(R"(after '\r')"))
        return "Save the file with LF or CRLF line breaks";
    if (mentions("u00A0"))
        return "Replace the no-break space with a plain one";
    if (line.starts_with("```"))
        return "Remove the Markdown fence around the scenario";
    if (mentions("redefine"))
        return "Give each key and each section once";
    if (line.find("\u201c") != std::string_view::npos || line.find("\u201d") != std::string_view::npos)
        return "Use straight quotes, not curly ones";
    if (mentions("escape sequence"))
        return "Double each backslash, or use 'single quotes'";
    if (mentions("inline table"))
        return "Write it on one line, as { a = 1, b = 2 }";
    if (mentions("array"))
        return R"(Write a list as ["a", "b"], and check that the one before is closed)";
    if (mentions("table header"))
        return "Write a section as [design.by_date]";
    return R"(Write key = value, with words and quantities in quotes: "hash", "5ms")";
}

/// An empty table if it is not TOML.
Item parseOrNothing(std::string_view text)
{
    try {
        return parseDocument(text, {});
    } catch (const InputError&) {
        return {};
    }
}

} // namespace

const Item* Item::find(std::string_view name) const
{
    const auto found = std::ranges::find(items, name, &Item::key);
    return isTable() && found != items.end() ? &*found : nullptr;
}

std::string childPath(std::string_view parent, std::string_view key)
{
    return parent.empty() ? tomlKey(key) : fmt::format("{}.{}", parent, tomlKey(key));
}

Item parseDocument(std::string_view text, const std::string& file)
{
    refuseIntricate(text, file);
    Item root;
    try {
        Filler{file}.fill(root, toml::parse(text));
    } catch (const toml::parse_error& error) {
        const int line = positionOf(error.source()).line;
        std::string_view problem = error.description();
        if (problem.starts_with("Error while parsing"))
            problem.remove_prefix(problem.find(": ") + 2);
        throw InputError({file, line, {}}, fmt::format("not valid TOML: {}", problem),
                         syntaxRemedy(error.description(), lineOf(text, line)));
    }
    return root;
}

std::optional<Item> parseOneValue(std::string_view text)
{
    const Item root = parseOrNothing(fmt::format("value = {}", text));
    if (root.items.size() != 1 || skipValue(text, 0) != text.find_last_not_of(' ') + 1)
        return std::nullopt;
    return root.items.front();
}

KeyPath parseKeyPath(std::string_view text)
{
    // An edit asks this of every key in the file, and most are bare words with dots between them.
    KeyPath words(1);
    for (const char letter : text.substr(0, text.find_last_not_of(' ') + 1)) {
        if (letter == '.')
            words.emplace_back();
        else
            words.back() += letter;
    }
    if (words.size() < maxNesting &&
        std::ranges::all_of(words, [](const std::string& word) { return tomlKey(word) == word; }))
        return words;
    const Item root = parseOrNothing(fmt::format("{} = 0", text));
    KeyPath path;
    for (const Item* item = &root; item->isTable() && item->items.size() == 1; item = &item->items.front())
        path.push_back(item->items.front().key);
    return path;
}

} // namespace shardlab
