#pragma once

#include <cstdint>
#include <string>
#include <string_view>

/// What must be known of SQL's spelling before, or without, parsing it.
namespace shardlab::sql {

enum class TokenKind : std::uint8_t {
    Space,
    Comment,
    Word,
    QuotedName, ///< "name" or `name`.
    Literal,    ///< A string or a number.
    Parameter,  ///< $1.
    Symbol,     ///< One character, or "::".
    Unclosed,   ///< A string, name or comment that runs to the end of the text.
};

struct Token {
    TokenKind kind = TokenKind::Space;
    std::string_view text;
};

/// The token at the start of a text that is not empty.
[[nodiscard]] Token firstToken(std::string_view text);

/// Finds the line on which an unclosed token ends, without going through those before it again.
class OpenToken {
public:
    /// The text runs from the token's start to the end of a line.
    explicit OpenToken(std::string_view text);

    /// Takes each further line in turn, with its line break.
    [[nodiscard]] bool closesIn(std::string_view line);

private:
    std::string m_opener; ///< Of a string or a name.
    int m_comments = 0;
};

/// On one line, with no comments, and "?" for every literal and parameter.
[[nodiscard]] std::string masked(std::string_view statement);

/// With the placeholders of drivers (?, :name, @name, %s, %(name)s) and MySQL's backticks as PostgreSQL spells them.
[[nodiscard]] std::string inPostgresSpelling(std::string_view statement);

/// SQL that was copied from a page or a chat has no-break spaces.
[[nodiscard]] std::string withPlainSpaces(std::string_view text);

/// ASCII letters only, as PostgreSQL folds names.
[[nodiscard]] std::string lowered(std::string_view text);

} // namespace shardlab::sql
