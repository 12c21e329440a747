#include "models/import/sql_tokens.h"

#include "models/data/cell.h"

#include <algorithm>

namespace shardlab::sql {
namespace {

constexpr auto none = std::string_view::npos;

bool isSpace(char letter)
{
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

bool startsWord(char letter)
{
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' ||
           static_cast<unsigned char>(letter) >= 0x80;
}

template <class Belongs>
std::size_t runEnd(std::string_view text, std::size_t start, Belongs belongs)
{
    return std::find_if_not(text.begin() + start, text.end(), belongs) - text.begin();
}

std::size_t wordEnd(std::string_view text, std::size_t start)
{
    return runEnd(text, start, [](char letter) { return startsWord(letter) || isDigit(letter); });
}

/// After the quote that closes the one at `open`. A doubled quote stands for itself.
std::size_t quoteEnd(std::string_view text, std::size_t open, bool backslashes)
{
    for (std::size_t at = open + 1; at < text.size(); ++at) {
        const bool doubled = text[at] == text[open] && at + 1 < text.size() && text[at + 1] == text[open];
        if (doubled || (backslashes && text[at] == '\\'))
            ++at;
        else if (text[at] == text[open])
            return at + 1;
    }
    return none;
}

/// `depth` counts the comments that are open.
std::size_t nestedCommentEnd(std::string_view text, int& depth)
{
    for (std::size_t at = 0; at + 1 < text.size(); ++at) {
        const std::string_view pair = text.substr(at, 2);
        if (pair != "/*" && pair != "*/")
            continue;
        depth += pair == "/*" ? 1 : -1;
        ++at;
        if (depth == 0)
            return at + 1;
    }
    return none;
}

Token upTo(std::size_t end, TokenKind kind, std::string_view text)
{
    return {end == none ? TokenKind::Unclosed : kind, text.substr(0, end)};
}

Token dollarToken(std::string_view text)
{
    if (const std::size_t digits = runEnd(text, 1, isDigit); digits > 1)
        return upTo(digits, TokenKind::Parameter, text);
    const std::string_view tag = text.substr(0, wordEnd(text, 1) + 1);
    if (tag.size() < 2 || !tag.ends_with('$'))
        return upTo(1, TokenKind::Symbol, text);
    const std::size_t close = text.find(tag, tag.size());
    return upTo(close == none ? none : close + tag.size(), TokenKind::Literal, text);
}

/// The length of a driver's placeholder at the start of the text, or 0.
std::size_t placeholderLength(std::string_view text)
{
    if (text.starts_with('?'))
        return runEnd(text, 1, isDigit);
    if (text.starts_with(":'") && quoteEnd(text, 1, false) != none)
        return quoteEnd(text, 1, false);
    if ((text.starts_with(':') || text.starts_with('@')) && wordEnd(text, 1) > 1)
        return wordEnd(text, 1);
    if (text.starts_with("%s") && wordEnd(text, 1) == 2)
        return 2;
    if (text.starts_with("%(") && text.substr(wordEnd(text, 2)).starts_with(")s"))
        return wordEnd(text, 2) + 2;
    return 0;
}

} // namespace

Token firstToken(std::string_view text)
{
    const char first = text.front();
    if (isSpace(first))
        return upTo(runEnd(text, 0, isSpace), TokenKind::Space, text);
    if (text.starts_with("--"))
        return {TokenKind::Comment, text.substr(0, text.find('\n'))};
    if (int depth = 0; text.starts_with("/*"))
        return upTo(nestedCommentEnd(text, depth), TokenKind::Comment, text);
    if (text.starts_with("E'") || text.starts_with("e'"))
        return upTo(quoteEnd(text, 1, true), TokenKind::Literal, text);
    if (first == '\'' || first == '"' || first == '`')
        return upTo(quoteEnd(text, 0, false), first == '\'' ? TokenKind::Literal : TokenKind::QuotedName, text);
    if (first == '$')
        return dollarToken(text);
    if (isDigit(first) || startsWord(first)) {
        const auto belongs = [first](char letter) {
            return startsWord(letter) || isDigit(letter) || letter == (isDigit(first) ? '.' : '$');
        };
        return upTo(runEnd(text, 0, belongs), isDigit(first) ? TokenKind::Literal : TokenKind::Word, text);
    }
    return upTo(text.starts_with("::") ? 2 : 1, TokenKind::Symbol, text);
}

OpenToken::OpenToken(std::string_view text)
{
    if (text.starts_with("/*"))
        nestedCommentEnd(text, m_comments);
    else
        m_opener = text.substr(0, (text.starts_with('$') ? text.find('$', 1) : text.find_first_of("'\"`")) + 1);
}

bool OpenToken::closesIn(std::string_view line)
{
    if (m_opener.empty())
        return nestedCommentEnd(line, m_comments) != none;
    return line.size() >= m_opener.size() && firstToken(m_opener + std::string{line}).kind != TokenKind::Unclosed;
}

std::string masked(std::string_view statement)
{
    std::string result;
    while (!statement.empty()) {
        const Token token = firstToken(statement);
        statement.remove_prefix(token.text.size());
        switch (token.kind) {
        case TokenKind::Space:
        case TokenKind::Comment: result += result.empty() || result.ends_with(' ') ? "" : " "; break;
        case TokenKind::Literal:
        case TokenKind::Parameter:
        case TokenKind::Unclosed: result += '?'; break;
        default: result += token.text;
        }
    }
    return result.substr(0, result.find_last_not_of(" ;") + 1);
}

std::string inPostgresSpelling(std::string_view statement)
{
    std::string result;
    while (!statement.empty()) {
        const Token token = firstToken(statement);
        const std::size_t placeholder = placeholderLength(statement);
        std::string spelling{placeholder > 0 ? " $1 " : token.text};
        if (token.kind == TokenKind::QuotedName && spelling.starts_with('`'))
            spelling.front() = spelling.back() = '"';
        result += spelling;
        statement.remove_prefix(std::max(placeholder, token.text.size()));
    }
    return result;
}

std::string withPlainSpaces(std::string_view text)
{
    constexpr std::string_view noBreak = "\xC2\xA0";
    std::string result;
    for (std::size_t at = text.find(noBreak); at != none; at = text.find(noBreak)) {
        result.append(text.substr(0, at)).push_back(' ');
        text.remove_prefix(at + noBreak.size());
    }
    return result.append(text);
}

std::string lowered(std::string_view text)
{
    std::string result{text};
    for (char& letter : result)
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    return result;
}

} // namespace shardlab::sql
