#include "models/data/column_scan.h"

#include "models/data/scatter.h"

#include <algorithm>

namespace shardlab {

ColumnScan::ColumnScan(const ReadOptions& options, std::int64_t rowsBefore) : m_typer(options), m_rowsBefore(rowsBefore)
{
}

void ColumnScan::encode(const RowBatch& batch, std::size_t column)
{
    const std::size_t rows = batch.rows();
    m_numbers.resize(rows);
    m_codes.resize(rows);
    const ColumnFormat before = m_typer.format();
    for (std::size_t row = 0; row < rows; ++row)
        m_numbers[row] = m_typer.see(batch.cell(row, column), batch.lines[row]);
    for (std::size_t row = 0; batch.mayBeUndecodable && row < rows; ++row)
        m_typer.checkEncoding(batch.cell(row, column), batch.lines[row]);
    const bool changed = m_typer.format() != before;
    m_miscounted = m_miscounted || (changed && m_tally.hasValues());

    if (m_typer.format().type == ValueType::Text) {
        for (std::size_t row = 0; row < rows; ++row) {
            const std::string_view cell = batch.cell(row, column);
            m_codes[row] = cell.empty() ? ValueTally::emptyCode : scattered(cell);
        }
        return;
    }
    for (std::size_t row = 0; row < rows; ++row) {
        if (changed)
            m_numbers[row] = std::get<std::int64_t>(m_typer.format().read(batch.cell(row, column)));
        m_codes[row] = scattered(m_numbers[row]) ^ scattered(emptyNumber);
    }
}

void ColumnScan::add(const RowBatch& batch, std::size_t column, TallyRoom& room)
{
    encode(batch, column);
    if (m_miscounted)
        return;
    m_rows += std::ssize(m_codes);
    for (std::size_t row = 0; row < batch.rows(); ++row)
        m_bytes += std::ssize(batch.cell(row, column));
    widenBounds(batch, column);
    m_tally.add(m_codes, [&](std::size_t row) { return std::vector{valueOf(batch.cell(row, column))}; }, room);
}

void ColumnScan::widenBounds(const RowBatch& batch, std::size_t column)
{
    if (m_typer.format().type != ValueType::Text) {
        for (const std::int64_t number : m_numbers) {
            m_lowestNumber = std::min(m_lowestNumber, number == emptyNumber ? INT64_MAX : number);
            m_highestNumber = std::max(m_highestNumber, number);
        }
        return;
    }
    std::string_view lowest = m_lowestText;
    std::string_view highest = m_highestText;
    for (std::size_t row = 0; row < batch.rows(); ++row) {
        const std::string_view cell = batch.cell(row, column);
        if (cell.empty())
            continue;
        lowest = lowest.empty() || cell < lowest ? cell : lowest;
        highest = std::max(highest, cell);
    }
    m_lowestText = abridged(lowest);
    m_highestText = abridged(highest);
}

ColumnProfile ColumnScan::profile() const
{
    const ColumnFormat& format = m_typer.format();
    ColumnProfile profile{
        .type = format.type, .problem = m_typer.problem(), .format = format, .counts = m_tally.counts()};
    profile.counts.empty += m_rowsBefore;
    const bool text = format.type == ValueType::Text;
    profile.lowest = text ? Value(m_lowestText) : Value(std::min(m_lowestNumber, m_highestNumber));
    profile.highest = text ? Value(m_highestText) : Value(m_highestNumber);
    profile.meanWidth =
        static_cast<double>(m_bytes) / static_cast<double>(std::max<std::int64_t>(m_rows + m_rowsBefore, 1));
    return profile;
}

void ColumnScan::rewind()
{
    ColumnScan fresh({}, m_rowsBefore);
    fresh.m_typer = m_typer;
    *this = std::move(fresh);
}

} // namespace shardlab
