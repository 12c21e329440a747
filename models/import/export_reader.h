#pragma once

#include "models/data/table_reader.h"

#include <initializer_list>
#include <optional>

namespace shardlab::importing {

/// Whether one of a file's first lines is a header with all of these names.
[[nodiscard]] bool hasHeaderWith(const std::filesystem::path& file, std::initializer_list<std::string_view> names);

/// The rows of an exported system view, by the names of its columns. Throws InputError.
class ExportReader {
public:
    explicit ExportReader(const std::filesystem::path& file);

    [[nodiscard]] bool next() { return m_reader.next(m_row); }
    [[nodiscard]] int line() const { return m_row.line; }

    /// Empty if the export lacks the column.
    [[nodiscard]] std::string text(std::string_view column) const;
    /// Nothing if the cell is empty. A number outside the bounds is an error.
    [[nodiscard]] std::optional<double> number(std::string_view column, double least = 0, double most = 1e18) const;

    [[noreturn]] void fail(std::string_view column, std::string problem) const;

private:
    std::string m_file;
    TableReader m_reader;
    std::vector<std::string> m_names;
    Record m_row;
};

/// Nothing unless all of the text is a finite number. 1,234 is read by the first mark that fits.
[[nodiscard]] std::optional<double> numberIn(std::string_view text, DecimalMark likely = DecimalMark::Point);

/// A time as PostgreSQL writes it, in microseconds since 1970.
[[nodiscard]] std::optional<std::int64_t> timeIn(std::string_view text);

} // namespace shardlab::importing
