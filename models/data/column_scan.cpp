#include "models/data/column_scan.h"

#include "models/data/scatter.h"

#include <algorithm>

namespace shardlab {
namespace {

constexpr std::size_t numbersInSlot = 2;

std::uint64_t codeOf(std::int64_t number)
{
    return scattered(number) ^ scattered(emptyNumber);
}

} // namespace

ColumnScan::ColumnScan(const ReadOptions& options, std::int64_t rowsBefore) : m_typer(options), m_rowsBefore(rowsBefore)
{
}

void ColumnScan::encode(const RowBatch& batch, std::size_t column)
{
    const std::size_t rows = batch.rows();
    m_codes.resize(rows);
    m_typer.see(batch, column, m_numbers);

    if (m_typer.format().type == ValueType::Text) {
        for (std::size_t row = 0; row < rows; ++row) {
            const std::string_view cell = batch.cell(row, column);
            m_codes[row] = cell.empty() ? ValueTally::emptyCode : scattered(cell);
        }
        return;
    }
    std::ranges::transform(m_numbers, m_codes.begin(), [](std::int64_t number) { return codeOf(number); });
}

void ColumnScan::add(const RowBatch& batch, std::size_t column, TallyRoom& room)
{
    encode(batch, column);
    if (miscounted())
        return;
    m_countedAs = m_typer.format();
    m_rows += std::ssize(m_codes);
    std::int64_t bytes = 0;
    for (std::size_t row = 0; row < m_codes.size(); ++row)
        bytes += std::ssize(batch.cell(row, column));
    m_bytes += bytes;
    widenBounds(batch, column);
    if (m_countedAs.type == ValueType::Text || !defer(room))
        m_tally.add(m_codes, [&](std::size_t row) { return std::vector{valueOf(batch.cell(row, column))}; }, room);
}

/// False if the latest numbers are to be counted now.
bool ColumnScan::defer(TallyRoom& room)
{
    if (m_deferred.capacity() == 0) {
        const std::size_t wanted = static_cast<std::size_t>(1.05 * std::max(room.rowsToCome, 0.0)) + m_numbers.size();
        if (!m_tally.willOutgrow(room) || wanted / numbersInSlot > room.spareSlots)
            return false;
        m_deferred.reserve(wanted);
        room.spareSlots -= wanted / numbersInSlot;
    }
    if (m_deferred.size() + m_numbers.size() <= m_deferred.capacity()) {
        m_deferred.insert(m_deferred.end(), m_numbers.begin(), m_numbers.end());
        return true;
    }
    // The file is longer than it seemed.
    countDeferred(m_tally, room);
    room.spareSlots += room.spareSlots > 0 ? m_deferred.capacity() / numbersInSlot : 0;
    m_deferred = std::vector<std::int64_t>();
    return false;
}

void ColumnScan::countDeferred(ValueTally& tally, TallyRoom& room) const
{
    constexpr std::size_t atOnce = 4'096;
    std::vector<std::uint64_t> codes;
    room.rowsToCome += static_cast<double>(m_deferred.size());
    for (std::span rest = m_deferred; !rest.empty(); rest = rest.subspan(codes.size())) {
        codes.resize(std::min(atOnce, rest.size()));
        std::ranges::transform(rest.first(codes.size()), codes.begin(),
                               [](std::int64_t number) { return codeOf(number); });
        tally.add(codes, [rest](std::size_t row) { return std::vector<Value>{rest[row]}; }, room);
        room.rowsToCome -= static_cast<double>(codes.size());
    }
}

void ColumnScan::widenBounds(const RowBatch& batch, std::size_t column)
{
    if (m_typer.format().type != ValueType::Text) {
        std::int64_t lowest = m_lowestNumber;
        std::int64_t highest = m_highestNumber;
        for (const std::int64_t number : m_numbers) {
            lowest = std::min(lowest, number == emptyNumber ? INT64_MAX : number);
            highest = std::max(highest, number);
        }
        m_lowestNumber = lowest;
        m_highestNumber = highest;
        return;
    }
    std::string_view lowest = m_lowestText;
    std::string_view highest = m_highestText;
    for (std::size_t row = 0; row < batch.rows(); ++row) {
        const std::string_view cell = batch.cell(row, column);
        if (cell.empty())
            continue;
        // The first byte mostly decides, and spares a call.
        const auto first = [](std::string_view text) { return static_cast<unsigned char>(text.front()); };
        if (lowest.empty() || (first(cell) <= first(lowest) && cell < lowest))
            lowest = cell;
        if (highest.empty() || (first(cell) >= first(highest) && cell > highest))
            highest = cell;
    }
    m_lowestText = abridged(lowest);
    m_highestText = abridged(highest);
}

ColumnProfile ColumnScan::profile() const
{
    const ColumnFormat& format = m_typer.format();
    ColumnProfile profile{.type = format.type, .problem = m_typer.problem(), .format = format};
    if (m_deferred.empty() || miscounted()) {
        profile.counts = m_tally.counts();
    } else {
        ValueTally tally = m_tally;
        TallyRoom ample{.spareSlots = SIZE_MAX};
        countDeferred(tally, ample);
        profile.counts = tally.counts();
    }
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
