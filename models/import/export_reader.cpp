#include "models/import/export_reader.h"

#include "models/core/diagnostic.h"
#include "models/data/cell.h"
#include "models/data/time_cell.h"
#include "models/import/names.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace shardlab::importing {
namespace {

constexpr int headerLines = 10;

/// Whatever the separator is; also the keys of a JSON object.
std::vector<std::string> fieldsOf(std::string_view line)
{
    std::vector<std::string> fields;
    for (std::size_t start = 0; start < line.size();) {
        const std::size_t end = std::min(line.find_first_of(",;\t|:", start), line.size());
        fields.push_back(snakeCase(line.substr(start, end - start)));
        start = end + 1;
    }
    return fields;
}

} // namespace

bool hasHeaderWith(const std::filesystem::path& file, std::initializer_list<std::string_view> names)
{
    if (hasExtension(file, "sql"))
        return false;
    LineReader lines{file};
    for (auto line = lines.next(); line && lines.line() <= headerLines; line = lines.next()) {
        const std::vector<std::string> fields = fieldsOf(*line);
        if (std::ranges::all_of(names,
                                [&fields](std::string_view name) { return std::ranges::count(fields, name) > 0; }))
            return true;
    }
    return false;
}

ExportReader::ExportReader(const std::filesystem::path& file) : m_file(file.string()), m_reader(file)
{
    for (const auto& name : m_reader.header().cells)
        m_names.push_back(snakeCase(name));
}

std::string ExportReader::text(std::string_view column) const
{
    const auto found = std::ranges::find(m_names, column);
    return found == m_names.end() ? std::string{} : std::string{m_row.cells[found - m_names.begin()]};
}

std::optional<double> ExportReader::number(std::string_view column, double least, double most) const
{
    const std::string cell = text(column);
    if (cell.empty() || isPlaceholder(cell))
        return std::nullopt;
    // 1,234 or 1.234 calls cannot be a fraction. Milliseconds are taken for one.
    const bool counts = column == "calls" || column == "rows" || column == "reltuples" || column == "n_live_tup";
    const bool hasComma = cell.find(',') != std::string::npos;
    const auto grouped = counts ? readNumber(cell, hasComma ? DecimalMark::Point : DecimalMark::Comma) : std::nullopt;
    const auto value = grouped && grouped->whole ? static_cast<double>(grouped->integer)
                                                 : numberIn(cell, hasComma ? DecimalMark::Comma : DecimalMark::Point);
    if (!value || *value < least || *value > most)
        fail(column, fmt::format("{} is not a number from {:g} to {:g}", quotedCell(cell), least, most));
    return value;
}

void ExportReader::fail(std::string_view column, std::string problem) const
{
    throw InputError({m_file, m_row.line, "column " + quotedCell(column)}, std::move(problem),
                     "Export the view again, as CSV with a header");
}

std::optional<double> numberIn(std::string_view text, DecimalMark likely)
{
    double plain = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), plain);
    if (error == std::errc{} && end == text.data() + text.size())
        return std::isfinite(plain) ? std::optional{plain} : std::nullopt;
    for (const DecimalMark mark : {likely, likely == DecimalMark::Point ? DecimalMark::Comma : DecimalMark::Point}) {
        if (const auto number = readNumber(text, mark))
            return number->whole ? static_cast<double>(number->integer) : number->real;
    }
    return std::nullopt;
}

std::optional<std::int64_t> timeIn(std::string_view text)
{
    const auto time = spellTime(text);
    return time ? time->under(DateOrder::YearFirst) : std::nullopt;
}

} // namespace shardlab::importing
