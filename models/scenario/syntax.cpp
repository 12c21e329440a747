#include "models/scenario/syntax.h"

#include "models/scenario/edit.h"

#include <fmt/core.h>

#include <algorithm>

namespace shardlab {

int bracketStep(char letter)
{
    return (letter == '[' || letter == '{' ? 1 : 0) - (letter == ']' || letter == '}' ? 1 : 0);
}

std::size_t skipToken(std::string_view text, std::size_t offset)
{
    const char first = text[offset];
    if (first == '#')
        return std::min(text.find_first_of("\r\n", offset), text.size());
    if (first != '"' && first != '\'')
        return offset + 1;

    const std::string triple(3, first);
    const bool multiline = text.substr(offset).starts_with(triple);
    const std::string_view quote = std::string_view{triple}.substr(0, multiline ? 3 : 1);
    offset += quote.size();
    while (offset < text.size() && !text.substr(offset).starts_with(quote) && (multiline || text[offset] != '\n'))
        offset += first == '"' && text[offset] == '\\' ? 2 : 1;
    offset += quote.size();
    // A multi-line string may end in quotes of its own.
    while (multiline && offset < text.size() && text[offset] == first)
        ++offset;
    return std::min(offset, text.size());
}

std::size_t skipValue(std::string_view text, std::size_t offset)
{
    std::size_t end = offset;
    for (int depth = 0; offset < text.size();) {
        const char letter = text[offset];
        if (depth == 0 && std::string_view{",]}#\r\n"}.find(letter) != std::string_view::npos)
            break;
        depth += bracketStep(letter);
        offset = skipToken(text, offset);
        end = letter == ' ' || letter == '\t' ? end : offset;
    }
    return end;
}

std::string tomlKey(std::string_view key)
{
    const auto isBare = [](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
               (letter >= '0' && letter <= '9') || letter == '_' || letter == '-';
    };
    return !key.empty() && std::ranges::all_of(key, isBare) ? std::string{key} : tomlString(key);
}

std::string tomlString(std::string_view text)
{
    std::string result = "\"";
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        if (letter == '"' || letter == '\\')
            result += {'\\', letter};
        else if (code < 0x20 || code == 0x7f)
            result += fmt::format("\\u{:04X}", code);
        else
            result += letter;
    }
    return result + '"';
}

std::string tomlStrings(std::span<const std::string> texts)
{
    std::string result;
    for (const std::string& text : texts)
        result += (result.empty() ? "" : ", ") + tomlString(text);
    return '[' + result + ']';
}

} // namespace shardlab
