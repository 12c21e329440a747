#pragma once

#include "models/data/cell.h"
#include "models/data/rows.h"
#include "models/data/value_tally.h"

namespace shardlab {

/// Types, measures and counts one column as its rows stream by.
class ColumnScan {
public:
    /// `rowsBefore` came before the column appeared, and are empty.
    ColumnScan(const ReadOptions& options, std::int64_t rowsBefore);

    void add(const RowBatch& batch, std::size_t column, TallyRoom& room);

    /// Only finds `codes()`, for a compound of which the column is a part.
    void encode(const RowBatch& batch, std::size_t column);

    /// For the latest batch: equal for equal values, and `ValueTally::emptyCode` for empty ones.
    [[nodiscard]] const std::vector<std::uint64_t>& codes() const { return m_codes; }
    [[nodiscard]] Value valueOf(std::string_view cell) const { return m_typer.format().read(abridged(cell)); }

    /// Whether values were counted under a format that later cells ruled out.
    [[nodiscard]] bool miscounted() const { return m_tally.hasValues() && m_typer.format() != m_countedAs; }
    [[nodiscard]] ColumnTyper& typer() { return m_typer; }

    /// The name and the monotonicity are left to the caller, and the problem has only its line.
    [[nodiscard]] ColumnProfile profile() const;

    /// Drops the counts and keeps the format, to go through the file again.
    void rewind();

private:
    void widenBounds(const RowBatch& batch, std::size_t column);
    bool defer(TallyRoom& room);
    void countDeferred(ValueTally& tally, TallyRoom& room) const;

    ColumnTyper m_typer;
    std::int64_t m_rowsBefore;
    std::vector<std::int64_t> m_numbers;
    std::vector<std::uint64_t> m_codes;

    ValueTally m_tally;
    /// Numbers that are yet to be counted. A list takes a third of a tally's room, so that one pass serves more columns
    /// of ids, and they are then counted one at a time within the processor's cache.
    std::vector<std::int64_t> m_deferred;
    ColumnFormat m_countedAs;
    std::int64_t m_rows = 0;
    std::int64_t m_bytes = 0;
    std::int64_t m_lowestNumber = INT64_MAX;
    std::int64_t m_highestNumber = emptyNumber;
    std::string m_lowestText;
    std::string m_highestText;
};

} // namespace shardlab
