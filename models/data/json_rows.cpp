#include "models/data/json_rows.h"

#include "models/core/format.h"
#include "models/core/value.h"
#include "models/data/cell.h"

#include <simdjson.h>

#include <algorithm>

namespace shardlab {
namespace {

namespace json = simdjson::ondemand;

static_assert(LineReader::padding >= simdjson::SIMDJSON_PADDING);

constexpr std::string_view spaces = " \t\n";
constexpr int maxDepth = 100; // MongoDB's own limit.
constexpr std::size_t maxPathBytes = 10'000;

std::string_view withoutTrailingSpaces(std::string_view text)
{
    return text.substr(0, text.find_last_not_of(spaces) + 1);
}

/// A field's place among the documents' fields. Documents mostly repeat one order, so the next is tried first.
struct FieldNode {
    std::string key;
    std::string path;
    std::optional<std::size_t> column; ///< Once it has held something other than an object.
    std::vector<FieldNode> children;
};

class JsonRows final : public RowFormat {
public:
    JsonRows(LineReader& lines, Record& header) : m_lines(lines)
    {
        // The buffered lines are only looked at, and are read again as rows.
        int line = m_lines.line();
        for (std::string_view rest = m_lines.buffered(); !rest.empty(); rest.remove_prefix(rest.find('\n') + 1)) {
            if (parse(rest.substr(0, rest.find('\n')), ++line) && header.line == 0)
                header.line = line;
            m_text.clear();
        }
        header.cells = m_names;
    }

    void fill(RowBatch& batch, Record& header) override
    {
        m_text.clear();
        while (!batch.full() && (!m_lines.buffered().empty() || (batch.rows() == 0 && m_lines.readMore()))) {
            const std::string_view text = m_lines.buffered().substr(0, m_lines.buffered().find('\n'));
            // Cells point into m_text, which must not move. No document's values take twice its length.
            if (batch.rows() == 0)
                m_text.reserve(2 * m_lines.buffered().size() + LineReader::padding);
            const bool isRow = parse(text, m_lines.line() + 1);
            if (m_names.size() > header.cells.size()) {
                if (batch.rows() > 0)
                    return;
                header.cells = m_names;
            }
            m_lines.take(text.size() + 1, 1);
            if (isRow) {
                batch.cells.insert(batch.cells.end(), m_row.begin(), m_row.end());
                batch.lines.push_back(m_lines.line());
            }
        }
    }

private:
    /// Fills m_row. False for a blank line.
    bool parse(std::string_view text, int line)
    {
        if (text.find_first_not_of(spaces) == std::string_view::npos)
            return false;
        m_line = line;
        m_row.assign(m_names.size(), {});
        try {
            json::document document = m_parser.iterate(text.data(), text.size(), text.size() + LineReader::padding);
            readObject(document.get_object(), m_root, 0);
            if (document.current_location().error() != simdjson::OUT_OF_BOUNDS)
                fail("more follows the first document");
        } catch (const simdjson::simdjson_error& error) {
            fail(error.error() == simdjson::INCORRECT_TYPE    ? "a value is of the wrong kind or misspelt"
                 : withoutTrailingSpaces(text).ends_with('}') ? "a comma, quote or brace is out of place"
                                                              : "it does not end in }");
        }
        return true;
    }

    [[noreturn]] void fail(const std::string& cause) const
    {
        m_lines.fail(m_line, "the line is not one whole JSON document: " + cause,
                     "Write each document on a line of its own; the file may have been cut short");
    }

    void readObject(json::object object, FieldNode& node, int depth)
    {
        if (depth > maxDepth) {
            m_lines.fail(m_line, "the document nests past the limit of " + counted(maxDepth, "level"),
                         "Export only the fields that could be part of a key");
        }
        std::size_t next = 0;
        for (json::field field : object) {
            const std::string_view key = field.unescaped_key();
            if (depth > 0 && key.starts_with('$') && readWrapped(key, field.value(), node))
                continue;
            if (next >= node.children.size() || node.children[next].key != key)
                next = childNamed(key, node);
            readValue(field.value(), node.children[next++], depth);
        }
    }

    std::size_t childNamed(std::string_view key, FieldNode& node)
    {
        const std::size_t index = std::ranges::find(node.children, key, &FieldNode::key) - node.children.begin();
        if (index == node.children.size()) {
            if (++m_fields > 2 * maxColumns)
                failTooWide();
            if (node.path.size() + key.size() > maxPathBytes) {
                m_lines.fail(m_line,
                             "a field's name, with its parents', is past the limit of " + formatBytes({maxPathBytes}),
                             "Export only the fields that could be part of a key");
            }
            node.children.push_back({std::string(key), node.path + (node.path.empty() ? "" : ".") + std::string(key)});
        }
        return index;
    }

    [[noreturn]] void failTooWide() const
    {
        m_lines.fail(m_line, "the documents have more fields than the limit of " + counted(maxColumns, "column"),
                     "Export only the fields that could be part of a key");
    }

    void readValue(json::value value, FieldNode& node, int depth)
    {
        if (value.type() == json::json_type::object)
            readObject(value.get_object(), node, depth + 1);
        else
            put(textOf(value), node);
    }

    /// Numbers keep their spelling, and so all their digits. An array is its own text.
    std::string_view textOf(json::value value)
    {
        const json::json_type type = value.type();
        if (type == json::json_type::string)
            return keep(value.get_string());
        if (type == json::json_type::array || type == json::json_type::object)
            return withoutTrailingSpaces(simdjson::to_json_string(value));
        const std::string_view token = withoutTrailingSpaces(value.raw_json_token());
        if (type == json::json_type::number ? token.find_first_not_of("0123456789+-.eE") != std::string_view::npos
                                            : token != "null" && token != "true" && token != "false")
            fail(quotedCell(token) + " is not a value");
        return type == json::json_type::null ? std::string_view() : token;
    }

    /// False if the key is no wrapper.
    bool readWrapped(std::string_view key, json::value value, FieldNode& node)
    {
        if (key == "$date") {
            put(dateOf(value), node);
        } else if (key == "$binary" && value.type() == json::json_type::object) {
            put(textOf(value["base64"]), node);
        } else if (key == "$oid" || key == "$uuid" || key == "$binary" || key.starts_with("$number")) {
            put(textOf(value), node);
        } else {
            return key == "$type"; // It goes with the older form of $binary.
        }
        return true;
    }

    /// ISO text, or milliseconds since 1970 with or without a wrapper of their own.
    std::string_view dateOf(json::value value)
    {
        if (value.type() == json::json_type::string)
            return textOf(value);
        const std::string_view text =
            value.type() == json::json_type::object ? textOf(value["$numberLong"]) : textOf(value);
        constexpr std::int64_t limit = 253'402'300'800'000; // The year 10000.
        const auto millis = readWhole(text);
        return millis && std::abs(*millis) < limit ? keep(formatValue(*millis * 1000, ValueType::Time)) : text;
    }

    std::string_view keep(std::string_view text)
    {
        m_text += text;
        return std::string_view(m_text).substr(m_text.size() - text.size());
    }

    void put(std::string_view text, FieldNode& node)
    {
        // A null in place of an object leaves the object's fields empty, and is no column itself.
        if (!node.column && text.empty() && !node.children.empty())
            return;
        if (!node.column) {
            if (m_names.size() == maxColumns)
                failTooWide();
            node.column = m_names.size();
            m_names.push_back(node.path);
            m_row.emplace_back();
        }
        m_row[*node.column] = text;
    }

    LineReader& m_lines;
    json::parser m_parser;
    FieldNode m_root;
    std::size_t m_fields = 0;
    std::vector<std::string> m_names;
    std::vector<std::string_view> m_row;
    std::string m_text;
    int m_line = 0;
};

} // namespace

std::unique_ptr<RowFormat> jsonRows(LineReader& lines, Record& header)
{
    return std::make_unique<JsonRows>(lines, header);
}

bool startsLikeJson(std::string_view text)
{
    const std::size_t open = text.find_first_not_of(spaces);
    if (open == std::string_view::npos || text[open] != '{')
        return false;
    // A GUID in braces is not.
    const std::size_t next = text.find_first_not_of(spaces, open + 1);
    return next == std::string_view::npos || text[next] == '"' || text[next] == '}';
}

} // namespace shardlab
