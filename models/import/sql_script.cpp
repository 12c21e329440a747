#include "models/import/sql_script.h"

#include "models/core/format.h"
#include "models/data/line_reader.h"
#include "models/import/sql_tokens.h"

#include <utility>

namespace shardlab::sql {
namespace {

constexpr std::size_t maxStatementBytes = 4'000'000;

void addComment(std::string_view comment, std::deque<std::string>& comments)
{
    constexpr std::size_t mostKept = 100;
    if (comments.size() == mostKept)
        comments.pop_front();
    comments.emplace_back(comment);
}

class ScriptReader {
public:
    explicit ScriptReader(const std::filesystem::path& file) : m_lines(file) {}

    /// False at the end of the file.
    bool next(ScriptStatement& statement)
    {
        statement = {};
        while (!m_rest.empty() || refill()) {
            const int line = m_lines.line();
            const Token token = nextToken();
            const bool meta = token.text == "\\";
            const bool ends = token.text == ";" || (meta && m_rest.starts_with('g'));
            if (meta)
                m_rest = {};
            if (ends && statement.line > 0)
                break;
            if (meta || ends)
                continue;
            if (statement.line == 0 && token.kind != TokenKind::Space && token.kind != TokenKind::Comment)
                statement.line = line;
            if (statement.line > 0)
                statement.text += token.text;
            else if (token.text.starts_with("--"))
                addComment(token.text.substr(2), statement.comments);
            checkLength(statement.text, statement.line);
        }
        skipCopiedRows(statement.text);
        return statement.line > 0;
    }

private:
    bool refill()
    {
        const auto line = m_lines.next();
        m_rest = m_text = withPlainSpaces(line.value_or(""));
        return line.has_value();
    }

    Token nextToken()
    {
        Token token = firstToken(m_rest);
        if (token.kind == TokenKind::Unclosed) {
            readUntilClosed();
            token = firstToken(m_rest);
        }
        m_rest.remove_prefix(token.text.size());
        return token;
    }

    void readUntilClosed()
    {
        const int start = m_lines.line();
        m_text = std::string{m_rest};
        OpenToken open{m_text};
        for (bool closed = false; !closed;) {
            const auto line = m_lines.next();
            if (!line) {
                m_lines.fail(start, "a quote or comment opens here and never closes",
                             "Close it; the file may have been cut short");
            }
            const std::string plain = withPlainSpaces(*line);
            closed = open.closesIn(plain);
            checkLength(m_text += plain, start);
        }
        m_rest = m_text;
    }

    void checkLength(const std::string& text, int line) const
    {
        if (text.size() > maxStatementBytes)
            m_lines.fail(line, "the statement is longer than the limit of " + formatBytes({maxStatementBytes}),
                         "End each statement with a semicolon");
    }

    void skipCopiedRows(std::string_view statement)
    {
        if (lowered(statement.substr(0, 5)) != "copy " || !lowered(statement).ends_with("from stdin"))
            return;
        while (refill() && m_text != "\\.\n") {
        }
        m_rest = {};
    }

    LineReader m_lines;
    std::string m_text;
    std::string_view m_rest; ///< What is unread of `m_text`.
};

} // namespace

void readScript(const std::filesystem::path& file, const std::function<bool(const ScriptStatement&)>& take)
{
    ScriptReader reader{file};
    for (ScriptStatement statement; reader.next(statement) && take(statement);) {
    }
}

} // namespace shardlab::sql
