#pragma once

#include <string>
#include <variant>
#include <vector>

/// Tables for spreadsheets, as RFC 4180 has them.
namespace shardlab::text {

/// A number that is not finite is written as an empty cell.
using CsvCell = std::variant<std::string, double, float>;
using CsvRow = std::vector<CsvCell>;

/// Starts with the mark by which spreadsheets know UTF-8. Text that one would take for a formula gets an apostrophe
/// in front, so give numbers as numbers.
[[nodiscard]] std::string toCsv(const std::vector<CsvRow>& rows);

/// The same between tabs and without the mark, which is how spreadsheets take a table from the clipboard.
[[nodiscard]] std::string toTabbed(const std::vector<CsvRow>& rows);

/// For a table too large to hold twice.
void appendRow(std::string& table, const CsvRow& row, char separator = ',');

} // namespace shardlab::text
