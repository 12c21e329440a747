#pragma once

#include "models/data/csv_reader.h"
#include "models/data/layout.h"

namespace shardlab {

/// The rows of a table in a CSV file, without what people and programs put around them.
class CsvRows final : public RowFormat {
public:
    /// Fills in `header`.
    CsvRows(LineReader& lines, const FileLayout& layout, Record& header);

    void fill(RowBatch& batch, Record& header) override;

private:
    [[nodiscard]] bool isDecoration(CellSpan row, int line) const;
    void checkWidth(CellSpan row, int line, std::size_t columns) const;

    LineReader& m_lines;
    FileLayout m_layout;
    CsvReader m_reader;
    Record m_headerAsWritten; ///< Empty if the file has none.
    int m_totalsLine = 0;     ///< Of the latest row, if that looks like a spreadsheet's totals.
};

} // namespace shardlab
