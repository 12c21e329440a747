#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace shardlab::sql {

/// A node of PostgreSQL's parse tree. What is absent is an empty node, so that a path can be followed unchecked.
struct Node {
    std::string field; ///< Its name in its parent; empty in a list.
    std::string type;  ///< "SelectStmt", "ColumnRef"; empty where the field fixes it.
    std::string text;  ///< Of a string, a number or a flag.
    std::vector<Node> children;

    [[nodiscard]] const Node& operator[](std::string_view name) const;
    [[nodiscard]] bool exists() const { return !field.empty() || !type.empty(); }

    /// Of a list of names, such as the parts of `schema.table.column`. A star is an empty name.
    [[nodiscard]] std::vector<std::string> names() const;
    [[nodiscard]] std::string lastName() const;

    /// The first node of that type at or under this one.
    [[nodiscard]] const Node& find(std::string_view wanted) const;
};

struct Parsed {
    Node statement;
    std::string problem; ///< Empty if it parsed. It quotes no literal.
};

/// One statement, by PostgreSQL's own parser. Placeholders may be spelled as drivers spell them.
[[nodiscard]] Parsed parse(const std::string& text);

} // namespace shardlab::sql
