#include "models/data/csv_rows.h"

#include "models/core/format.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace shardlab {
namespace {

bool isRule(std::string_view cell)
{
    return cell.starts_with("--") && cell.find_first_not_of("-+") == std::string_view::npos;
}

/// What may stand under a column's name: a rule, a unit in brackets, or a dash for no unit.
bool isUnderName(std::string_view cell)
{
    const bool bracketed =
        cell.size() < 12 && cell.find_first_of("0123456789") == std::string_view::npos &&
        ((cell.starts_with('(') && cell.ends_with(')')) || (cell.starts_with('[') && cell.ends_with(']')));
    return cell.empty() || cell == "-" || isRule(cell) || bracketed;
}

/// "(25 rows)", as psql ends a table.
bool isRowCount(std::string_view cell)
{
    return cell.starts_with('(') &&
           (cell.ends_with(" rows)") || cell.ends_with(" row)") || cell.ends_with(" rows affected)"));
}

bool isTotals(CellSpan row)
{
    static constexpr std::array<std::string_view, 5> labels{"Total", "TOTAL", "Totals", "Total:", "Grand Total"};
    const std::string_view first = row.front();
    return row.size() > 1 && (first.starts_with('T') || first.starts_with('G')) &&
           std::ranges::find(labels, first) != labels.end();
}

} // namespace

CsvRows::CsvRows(LineReader& lines, const FileLayout& layout, Record& header)
    : m_lines(lines), m_layout(layout), m_reader(lines, layout.separator, layout.firstLine)
{
    if (layout.hasHeader && !m_reader.next(m_headerAsWritten))
        m_lines.fail(0, "the data file changed while it was read", "Try again");
    header = {layout.firstLine, m_headerAsWritten.cells};
    header.cells.resize(layout.columns);
    for (std::size_t index = 0; index < header.cells.size(); ++index) {
        if (header.cells[index].empty())
            header.cells[index] = fmt::format("column_{}", index + 1);
    }
}

void CsvRows::fill(RowBatch& batch, Record& header)
{
    const std::size_t columns = header.cells.size();
    while (!batch.full()) {
        const int line = m_reader.scan(batch.cells);
        if (line == 0) {
            if (batch.rows() > 0)
                return;
            if (m_reader.readMore())
                continue;
            if (m_totalsLine > 0)
                m_lines.fail(m_totalsLine, "the last row holds totals, not data", "Remove it");
            return;
        }
        const CellSpan row = CellSpan(batch.cells).subspan(batch.rows() * columns);
        if (!isDecoration(row, line)) {
            m_totalsLine = isTotals(row) ? line : 0;
            if (row.size() != columns)
                checkWidth(row, line, columns);
            batch.lines.push_back(line);
        }
        batch.cells.resize(batch.rows() * columns);
    }
}

/// The lines that programs put under the header and under the rows, or the header again where files were joined.
inline bool CsvRows::isDecoration(CellSpan row, int line) const
{
    if (row.size() == 1 && (isRowCount(row.front()) || (m_layout.columns > 1 && isRule(row.front()))))
        return true;
    return (line == m_layout.firstLine + 1 && std::ranges::all_of(row, m_layout.columns > 1 ? isUnderName : isRule) &&
            !std::ranges::all_of(row, &std::string_view::empty)) ||
           (m_layout.columns > 1 && std::ranges::equal(row, m_headerAsWritten.cells));
}

void CsvRows::checkWidth(CellSpan row, int line, std::size_t columns) const
{
    // Spare empty cells pass only if the rest of the file has them too: in one row, they mean that its cells slipped.
    const bool tooMany = row.size() > columns;
    if (tooMany && row.size() <= std::max(m_layout.usualCells, m_headerAsWritten.cells.size()) &&
        std::ranges::all_of(row.subspan(columns), &std::string_view::empty))
        return;
    m_lines.fail(line,
                 fmt::format("the row has {}, but {}", counted(row.size(), "field"),
                             m_layout.hasHeader
                                 ? fmt::format("the header on line {} names {}", m_layout.firstLine, columns)
                                 : fmt::format("the others have {}", columns)),
                 tooMany ? "Put quotes around a cell that holds the separator, or name the extra column"
                         : "Complete the row or remove it; the file may have been cut short");
}

} // namespace shardlab
