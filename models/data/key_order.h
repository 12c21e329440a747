#pragma once

#include "models/data/new_values.h"
#include "models/data/profile.h"

#include <span>

namespace shardlab {

/// The rows of a sample in the order of a key. The sample must outlive it.
class KeyOrder {
public:
    KeyOrder(const Sample& sample, ColumnList key);

    /// For each row, the place of its value among the key's values, from 0. The empty value, if any, is one of them.
    [[nodiscard]] const std::vector<std::uint32_t>& ranks() const { return m_ranks; }

    /// For each rank, how many rows have it.
    [[nodiscard]] const std::vector<std::uint32_t>& sizes() const { return m_sizes; }

    [[nodiscard]] std::vector<Value> valueAt(std::size_t rank) const;
    [[nodiscard]] ValueCounts counts() const;

    /// Spearman's correlation of the key with row order, with ties averaged, over the rows whose key is not empty.
    /// `order` lists the rows in another order than the sample's.
    [[nodiscard]] double monotonicity(std::span<const std::uint32_t> order = {}) const;

    /// The lowest values of all but the first of so many ranges with equal rows. Large values repeat, and leave ranges
    /// empty.
    [[nodiscard]] std::vector<std::vector<Value>> evenBoundaries(std::size_t ranges) const;

    /// For each rank, the range that holds it.
    [[nodiscard]] std::vector<std::uint32_t> rangesUnder(const std::vector<std::vector<Value>>& boundaries) const;

private:
    void refine(const SampleColumn& column);
    [[nodiscard]] bool startsEmpty() const;

    const Sample* m_sample;
    ColumnList m_key;
    std::vector<std::uint32_t> m_ranks;
    std::vector<std::uint32_t> m_sizes;
    std::vector<std::uint32_t> m_examples; ///< For each rank, a row.
};

} // namespace shardlab
