#include "ui/text/markdown.h"

#include <locale>

namespace shardlab::text {

std::string escapeMarkdown(std::string_view text)
{
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    const auto inWord = [&](std::size_t at) {
        return at < text.size() && std::isalnum(text[at], std::locale::classic());
    };
    const std::size_t digits = text.find_first_not_of("0123456789");
    std::string out;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char each = text[at];
        const bool startsList = (at == 0 && (each == '-' || each == '+')) ||
                                (at > 0 && at == digits && (each == '.' || each == ')') && !inWord(at + 1));
        if (each == '\n')
            out += "<br>";
        else if (each == '<' || each == '>' || each == '&')
            out += each == '<' ? "&lt;" : each == '>' ? "&gt;" : "&amp;";
        else if (each == '@') // In a pull request it would call on someone, backslash or not.
            out += "@&#8288;";
        else if (startsList || std::string_view{"\\`*[]|~#$"}.find(each) != std::string_view::npos ||
                 (each == '_' && !(inWord(at - 1) && inWord(at + 1))))
            out += {'\\', each};
        else if (each != '\r')
            out += each;
    }
    return out;
}

std::string markdownTable(const std::vector<std::vector<std::string>>& rows, std::size_t textColumns)
{
    std::string out;
    for (const std::vector<std::string>& row : rows) {
        const bool first = out.empty();
        out += first ? "|" : "\n|";
        for (const std::string& cell : row)
            out += " " + escapeMarkdown(cell) + " |";
        for (std::size_t column = 0; first && column < row.size(); ++column)
            out += std::string{column == 0 ? "\n|" : ""} + (column < textColumns ? "---|" : "--:|");
    }
    return out;
}

} // namespace shardlab::text
