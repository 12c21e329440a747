#pragma once

#include "models/workload/distribution.h"

namespace shardlab {

/// Deals the values of a distribution out to the rows 1..rows, so that a row has one fixed value and a value can name
/// its rows. Nothing is stored for generated rows: they take their turns in a shuffled order.
class Deal {
public:
    Deal(Distribution distribution, std::int64_t rows, std::uint64_t seed);
    /// A sample's cells as they are. A row's value is 1 + its index into the column's values.
    explicit Deal(const SampleColumn& column);
    /// The same for a reference, whose values are numbers of the rows of its parent.
    Deal(const SampleColumn& column, std::int64_t parents);

    [[nodiscard]] const Distribution& distribution() const { return m_distribution; }
    [[nodiscard]] bool sampled() const { return !m_cells.empty(); }

    [[nodiscard]] std::int64_t valueOf(std::int64_t row) const
    {
        if (!m_cells.empty())
            return m_parents.empty() ? std::int64_t{m_cells[row - 1]} + 1 : m_parents[m_cells[row - 1]];
        return m_distribution.valueAt((static_cast<double>(m_order.forward(row - 1)) + 0.5) * m_rowShare);
    }

    /// The share of the rows that hold a value: the distribution's, rounded to whole rows.
    [[nodiscard]] double dealtShareOf(std::int64_t value) const;

    /// One of the rows that hold a value or, if it is too rare to have any, another.
    [[nodiscard]] std::int64_t rowOf(std::int64_t value, std::uint64_t bits) const;

    /// For a sample: the rows that hold these values.
    [[nodiscard]] std::span<const std::uint32_t> sampledRows(Run values) const;

private:
    void index(const SampleColumn& column);
    /// The place among a sample's values of the first that is not below this one.
    [[nodiscard]] std::size_t placeOf(std::int64_t value) const;
    [[nodiscard]] std::int64_t turnAt(double position) const;

    Distribution m_distribution;
    std::int64_t m_rows;
    double m_rowShare;
    Shuffle m_order;
    std::span<const std::uint32_t> m_cells;
    std::vector<std::int64_t> m_parents; ///< Those that have rows, ascending.
    std::vector<std::uint32_t> m_rowsByValue;
    std::vector<std::uint32_t> m_valueStarts; ///< Into m_rowsByValue.
};

} // namespace shardlab
