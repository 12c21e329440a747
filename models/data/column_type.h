#pragma once

#include "models/core/diagnostic.h"
#include "models/core/value.h"
#include "models/data/read_options.h"

#include <array>
#include <bitset>
#include <optional>
#include <string>

namespace shardlab {

/// "integer", "decimal", "time", "text" or "uuid".
[[nodiscard]] std::string_view nameOf(ValueType type);

struct RowBatch;

/// How the cells of a column turn into values.
struct ColumnFormat {
    ValueType type = ValueType::Text;
    DecimalMark mark = DecimalMark::Point;
    DateOrder order = DateOrder::DayFirst;

    /// The empty value for a cell that does not fit.
    [[nodiscard]] Value read(std::string_view cell) const;

    friend bool operator==(const ColumnFormat&, const ColumnFormat&) = default;
};

/// Finds a column's format from its cells as they stream by. It is Integer, Decimal or Time if every cell that is not
/// empty reads as one under a single convention; otherwise Text, which keeps each as it is.
class ColumnTyper {
public:
    explicit ColumnTyper(const ReadOptions& options);

    /// Gives each cell's value under the format as it stands afterwards, unless that is Text.
    void see(const RowBatch& batch, std::size_t column, std::vector<std::int64_t>& numbers);

    /// It never returns to a format that it has left.
    [[nodiscard]] const ColumnFormat& format() const { return m_format; }

    /// Why the cells so far cannot be trusted. Its origin has only the line.
    [[nodiscard]] std::optional<Diagnostic> problem() const;

    /// The cell that keeps a column of text from being one of numbers, if it is no number of any kind.
    [[nodiscard]] const std::optional<Diagnostic>& strayCell() const { return m_stray; }

    /// A file has one convention: where some columns show it and none shows another, it settles those in doubt.
    static void agree(const std::vector<ColumnTyper*>& columns);

private:
    /// The two decimal marks, then the three orders of a date.
    static constexpr std::size_t readingCount = 5;

    std::int64_t see(std::string_view cell, int line);
    [[nodiscard]] std::int64_t readRoutine(std::string_view cell) const;
    void weigh(std::string_view cell, int line);
    void seeText(std::string_view cell, int line);
    void chooseFormat();

    ColumnFormat m_format;
    std::bitset<readingCount> m_possible;
    bool m_settled = false;            ///< Only one reading is possible.
    std::array<bool, 2> m_fractions{}; ///< Under each mark, whether a cell had one.
    bool m_tooPrecise = false;
    bool m_orderIsGiven = false;

    /// For two readings, the first cell on which they differ.
    std::array<std::array<std::optional<Diagnostic>, readingCount>, readingCount> m_doubts;
    std::optional<Diagnostic> m_damage;
    std::optional<Diagnostic> m_stray;
    std::optional<Diagnostic> m_lastDateBreak; ///< The cell that ruled out the last order of a date.
    int m_firstCells = 0;
    int m_firstDates = 0; ///< Among the first cells that are not empty.
};

} // namespace shardlab
