#include "models/import/export_reader.h"

#include "models/core/diagnostic.h"
#include "models/data/cell.h"
#include "models/data/time_cell.h"
#include "models/import/sql_tokens.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace shardlab::importing {
namespace {

constexpr int headerLines = 10;

/// The name stands alone between separators, or is a key of a JSON object.
bool hasField(const std::string& line, std::string_view name)
{
    const std::string text = '\n' + line;
    for (std::size_t at = text.find(name); at != std::string::npos; at = text.find(name, at + 1)) {
        const char before = text[text.find_last_not_of("\"' ", at - 1)];
        const char after = text[text.find_first_not_of("\"' ", at + name.size())];
        if (std::string_view{"\n,;\t|{"}.find(before) != std::string_view::npos &&
            std::string_view{"\n,;\t|:"}.find(after) != std::string_view::npos)
            return true;
    }
    return false;
}

} // namespace

bool hasHeaderWith(const std::filesystem::path& file, std::initializer_list<std::string_view> names)
{
    LineReader lines{file};
    for (auto line = lines.next(); line && lines.line() <= headerLines; line = lines.next()) {
        const std::string text = sql::lowered(*line);
        if (std::ranges::all_of(names, [&text](std::string_view name) { return hasField(text, name); }))
            return true;
    }
    return false;
}

ExportReader::ExportReader(const std::filesystem::path& file) : m_file(file.string()), m_reader(file)
{
    for (const auto& name : m_reader.header().cells)
        m_names.push_back(sql::lowered(name));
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
    // 1,234 calls cannot be a fraction, and 1,234 milliseconds are one: PostgreSQL groups no thousands.
    const bool counts = column == "calls" || column == "rows";
    const bool hasComma = cell.find(',') != std::string::npos;
    const auto value = numberIn(cell, hasComma && !counts ? DecimalMark::Comma : DecimalMark::Point);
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
