#include "ui/text/csv.h"

#include <fmt/core.h>

#include <cmath>

namespace shardlab::text {
namespace {

std::string written(double number)
{
    return std::isfinite(number) ? fmt::format("{:.15g}", number) : "";
}

std::string written(const std::string& text)
{
    // Some spreadsheets trim a cell before they look for a formula.
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    const bool formula = first != std::string::npos && std::string_view("=+-@").find(text[first]) != std::string::npos;
    // Many locales split at semicolons, after which a formula could start.
    if (!formula && text.find_first_of(",;\"\t\r\n") == std::string::npos)
        return text;
    std::string quoted = formula ? "\"'" : "\"";
    for (const char letter : text)
        quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

std::string joined(const std::vector<CsvRow>& rows, char separator)
{
    std::string text;
    for (const CsvRow& row : rows) {
        for (const CsvCell& cell : row) {
            if (&cell != row.data())
                text += separator;
            text += std::visit([](const auto& value) { return written(value); }, cell);
        }
        text += "\r\n";
    }
    return text;
}

} // namespace

std::string toCsv(const std::vector<CsvRow>& rows)
{
    return "\xEF\xBB\xBF" + joined(rows, ',');
}

std::string toTabbed(const std::vector<CsvRow>& rows)
{
    return joined(rows, '\t');
}

} // namespace shardlab::text
