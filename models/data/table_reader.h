#pragma once

#include "models/core/diagnostic.h"
#include "models/data/line_reader.h"
#include "models/data/read_options.h"
#include "models/data/rows.h"

namespace shardlab {

/// Streams a data file as a header and rows of text, in constant memory, however it was saved: CSV or JSON Lines, plain
/// or compressed. Throws InputError.
class TableReader {
public:
    explicit TableReader(const std::filesystem::path& file, const ReadOptions& options = {});

    /// The columns' names. One that the file does not give is "column_N"; names may repeat. In JSON Lines, a field that
    /// first appears far down is added when its row is read.
    [[nodiscard]] const Record& header() const { return m_header; }
    [[nodiscard]] bool mayGainColumns() const { return !m_separator; }

    /// Gives one cell for each column, with NULL as "". False at the end of the file.
    [[nodiscard]] bool next(Record& row);

    /// The same for many rows at once, without copying them. Use one form or the other.
    [[nodiscard]] bool next(RowBatch& batch);

    /// Nothing for JSON Lines.
    [[nodiscard]] std::optional<char> separator() const { return m_separator; }

    /// The options as given, and what the format settles besides.
    [[nodiscard]] const ReadOptions& options() const { return m_options; }

    /// What was taken for granted, and may surprise.
    [[nodiscard]] const std::vector<Diagnostic>& notes() const { return m_notes; }

    [[nodiscard]] double shareRead() const { return m_lines.shareRead(); }

    /// A column's problem with its file and name filled in. A repeated name is a problem too.
    [[nodiscard]] std::optional<Diagnostic> located(std::size_t column, std::optional<Diagnostic> problem) const;

    /// For a file that turned out to have no row or no column.
    [[noreturn]] void failEmpty() const;

private:
    std::string m_file;
    ReadOptions m_options;
    LineReader m_lines;
    Record m_header;
    std::unique_ptr<RowFormat> m_format;
    std::optional<char> m_separator;
    std::vector<Diagnostic> m_notes;
    RowBatch m_batch;
    std::size_t m_nextInBatch = 0;
};

} // namespace shardlab
