#include "models/import/sql_tree.h"

#include "models/core/format.h"
#include "models/import/sql_tokens.h"

#include <pg_query.h>
#include <simdjson.h>

#include <algorithm>

namespace shardlab::sql {
namespace {

/// The library recurses once for each link of a chain such as 1 + 1 + 1, and does not watch its stack.
constexpr std::ptrdiff_t maxLinks = 2'000;

const Node& absent()
{
    static const Node node;
    return node;
}

bool mayBeTooDeep(std::string_view text)
{
    std::ptrdiff_t longest = 0;
    std::vector<std::ptrdiff_t> chains{0};
    for (std::ptrdiff_t links = 0; !text.empty();) {
        const Token token = firstToken(text);
        text.remove_prefix(token.text.size());
        if (token.text == "(") {
            chains.push_back(++links);
            longest = std::max(longest, links);
        } else if (token.text == ")" && chains.size() > 1) {
            links = chains.back() - 1;
            chains.pop_back();
        } else if (token.text == "," || lowered(token.text) == "or" || lowered(token.text) == "and") {
            links = chains.back();
        } else if (token.kind == TokenKind::Symbol || token.kind == TokenKind::Word) {
            longest = std::max(longest, ++links);
        }
    }
    return longest > maxLinks;
}

/// The JSON wraps a node whose type may vary in an object with one key, its type. Only types start with a capital.
void fill(Node& node, simdjson::dom::element element)
{
    if (simdjson::dom::object object; element.get(object) == simdjson::SUCCESS) {
        for (const auto [key, value] : object) {
            if (key.front() >= 'A' && key.front() <= 'Z') {
                node.type = key;
                fill(node, value);
            } else if (key != "location") {
                fill(node.children.emplace_back(Node{.field = std::string{key}}), value);
            }
        }
    } else if (simdjson::dom::array array; element.get(array) == simdjson::SUCCESS) {
        for (const simdjson::dom::element item : array)
            fill(node.children.emplace_back(), item);
    } else if (std::string_view text; element.get(text) == simdjson::SUCCESS) {
        node.text = text;
    } else {
        node.text = simdjson::minify(element);
    }
}

/// The parser's message ends with the token at fault, which may be a value.
std::string withoutLiteral(std::string_view message)
{
    constexpr std::string_view lead = " at or near \"";
    const std::size_t at = message.find(lead);
    if (at == std::string_view::npos)
        return std::string{message};
    const std::string_view token = message.substr(at + lead.size(), message.size() - at - lead.size() - 1);
    return std::string{message.substr(0, at + lead.size())} + masked(token) + '"';
}

Parsed parseAsWritten(const std::string& text)
{
    Parsed parsed;
    const PgQueryParseResult result = pg_query_parse(text.c_str());
    const std::string json = result.error == nullptr ? result.parse_tree : "";
    if (result.error != nullptr)
        parsed.problem = withoutLiteral(result.error->message);
    pg_query_free_parse_result(result);
    if (!parsed.problem.empty())
        return parsed;

    simdjson::dom::parser parser;
    simdjson::dom::element root;
    if (parser.parse(json).get(root) != simdjson::SUCCESS)
        return {.problem = "nested too deeply or too long to hold as a tree"};
    if (simdjson::dom::element statement; root.at_pointer("/stmts/0/stmt").get(statement) == simdjson::SUCCESS)
        fill(parsed.statement, statement);
    return parsed;
}

} // namespace

const Node& Node::operator[](std::string_view name) const
{
    const auto found = std::ranges::find(children, name, &Node::field);
    return found == children.end() ? absent() : *found;
}

std::vector<std::string> Node::names() const
{
    std::vector<std::string> result;
    result.reserve(children.size());
    for (const Node& child : children)
        result.push_back(child["sval"].text);
    return result;
}

std::string Node::lastName() const
{
    return children.empty() ? std::string{} : children.back()["sval"].text;
}

const Node& Node::find(std::string_view wanted) const
{
    if (type == wanted)
        return *this;
    for (const Node& child : children) {
        if (const Node& found = child.find(wanted); found.exists())
            return found;
    }
    return absent();
}

Parsed parse(const std::string& text)
{
    if (mayBeTooDeep(text))
        return {.problem = "nested too deeply, past " + counted(maxLinks, "word") + " in one chain"};
    // `id = @id` and `a = ? AND b = ?` may parse as operators, so the other spelling has the first try.
    const std::string respelled = inPostgresSpelling(text);
    Parsed parsed = parseAsWritten(respelled);
    if (parsed.problem.empty() || respelled == text)
        return parsed;
    Parsed asWritten = parseAsWritten(text);
    return asWritten.problem.empty() ? asWritten : parsed;
}

} // namespace shardlab::sql
