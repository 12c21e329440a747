#include "ui/text/csv.h"

#include <fmt/core.h>

#include <cmath>

namespace shardlab::text {
namespace {

std::string written(double number)
{
    return std::isfinite(number) ? fmt::format("{:.15g}", number) : "";
}

std::string written(float number)
{
    return std::isfinite(number) ? fmt::format("{}", number) : "";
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

std::string joined(std::string table, const std::vector<CsvRow>& rows, char separator)
{
    for (const CsvRow& row : rows)
        appendRow(table, row, separator);
    return table;
}

} // namespace

std::string toCsv(const std::vector<CsvRow>& rows)
{
    return joined("\xEF\xBB\xBF", rows, ',');
}

std::string toTabbed(const std::vector<CsvRow>& rows)
{
    return joined({}, rows, '\t');
}

void appendRow(std::string& table, const CsvRow& row, char separator)
{
    for (const CsvCell& cell : row) {
        if (&cell != row.data())
            table += separator;
        table += std::visit([](const auto& value) { return written(value); }, cell);
    }
    table += "\r\n";
}

} // namespace shardlab::text
