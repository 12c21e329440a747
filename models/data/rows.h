#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace shardlab {

inline constexpr std::size_t maxColumns = 2'000;

/// One row, which owns its text.
struct Record {
    int line = 0;                   ///< Where it starts.
    std::vector<std::string> cells; ///< Unquoted and trimmed.

    /// The number of cells up to the last that holds something.
    [[nodiscard]] std::size_t extent() const
    {
        std::size_t count = cells.size();
        while (count > 0 && cells[count - 1].empty())
            --count;
        return count;
    }
};

using CellSpan = std::span<const std::string_view>;

/// Consecutive rows of one width. Their text belongs to the reader, and lives until it is next called. Eight bytes
/// may be read from any place in a cell.
struct RowBatch {
    std::size_t columns = 0;
    std::vector<std::string_view> cells; ///< Row after row.
    std::vector<int> lines;              ///< Where each row starts.
    bool mayBeUndecodable = false;       ///< Else no cell holds U+FFFD.

    [[nodiscard]] std::size_t rows() const { return lines.size(); }
    [[nodiscard]] CellSpan row(std::size_t index) const { return {cells.data() + index * columns, columns}; }
    [[nodiscard]] std::string_view cell(std::size_t row, std::size_t column) const
    {
        return cells[row * columns + column];
    }

    /// It stays small enough for the processor's cache, since its columns are gone through one by one.
    [[nodiscard]] bool full() const { return cells.size() >= 16'384; }
};

/// The rows of a file in one format. Throws InputError.
class RowFormat {
public:
    RowFormat() = default;
    virtual ~RowFormat() = default;
    RowFormat(const RowFormat&) = delete;
    RowFormat& operator=(const RowFormat&) = delete;

    /// Adds rows to an empty batch; none at the end of the file. It may add columns to `header` first.
    virtual void fill(RowBatch& batch, Record& header) = 0;
};

} // namespace shardlab
