#include "models/data/table_reader.h"

#include "models/data/cell.h"
#include "models/data/csv_rows.h"
#include "models/data/json_rows.h"

#include <algorithm>

namespace shardlab {

TableReader::TableReader(const std::filesystem::path& file, const ReadOptions& options)
    : m_file(file.string()), m_options(options), m_lines(file)
{
    if (m_lines.readMore() && startsLikeJson(m_lines.buffered())) {
        m_options.decimalMark = options.decimalMark.value_or(DecimalMark::Point);
        m_format = jsonRows(m_lines, m_header);
        return;
    }
    const FileLayout layout = detectLayout(file, options.header);
    m_separator = layout.separator;
    m_format = std::make_unique<CsvRows>(m_lines, layout, m_header);
    if (!layout.hasHeader && !options.header) {
        m_notes.push_back({{m_file, layout.firstLine},
                           "this line reads as data, so the file is taken to have no header and its columns are named "
                           "column_1 and so on",
                           "If it is the header, say so with --header yes, or `header = true` in a scenario"});
    }
}

bool TableReader::next(RowBatch& batch)
{
    batch.cells.clear();
    batch.lines.clear();
    m_format->fill(batch, m_header);
    batch.columns = m_header.cells.size();
    batch.mayBeUndecodable = m_lines.metUndecodable();
    return batch.rows() > 0;
}

bool TableReader::next(Record& row)
{
    if (m_nextInBatch == m_batch.rows()) {
        m_nextInBatch = 0;
        if (!next(m_batch))
            return false;
    }
    row.line = m_batch.lines[m_nextInBatch];
    const CellSpan cells = m_batch.row(m_nextInBatch++);
    row.cells.assign(cells.begin(), cells.end());
    return true;
}

std::optional<Diagnostic> TableReader::located(std::size_t column, std::optional<Diagnostic> problem) const
{
    const std::string& name = m_header.cells[column];
    if (std::ranges::count(m_header.cells, name) > 1)
        problem = {{.line = m_header.line}, "several columns have this name", "Rename all but one"};
    if (problem) {
        problem->origin.file = m_file;
        problem->origin.key = "column " + quotedCell(name);
    }
    return problem;
}

void TableReader::failEmpty() const
{
    m_lines.fail(m_header.line,
                 m_header.cells.empty() ? "the documents have no fields" : "the file has a header but no rows",
                 "Export the table with its data");
}

} // namespace shardlab
