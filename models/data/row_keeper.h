#pragma once

#include "models/data/profile.h"
#include "models/data/rows.h"
#include "models/data/scatter.h"

namespace shardlab {

/// Keeps every row that it is offered, until they are too many. From then on it keeps a random few, each with a chance
/// in proportion to its weight (priority sampling; Duffield, Lund and Thorup, 2007). Their order stays.
class RowKeeper {
public:
    /// It keeps all up to `wholeCells`, and then between `cells` and twice as many; and few rows only if they are long.
    RowKeeper(std::size_t wholeCells, std::size_t cells, std::size_t leastRows);

    /// A row that draws the same `lot` as another is kept or dropped with it. False if it is dropped at once.
    bool offer(CellSpan row, std::int64_t lot, double weight = 1)
    {
        const double chance = static_cast<double>(static_cast<std::int64_t>(scattered(lot) >> 11) + 1) * 0x1p-53;
        const bool kept = weight / chance > m_threshold;
        if (kept)
            keep(row, weight / chance, weight);
        return kept;
    }

    /// The columns give names and formats.
    [[nodiscard]] Sample sample(std::span<const ColumnProfile> columns) const;

    /// For each row that it kept, the weight that it stands for.
    [[nodiscard]] std::vector<double> weights() const;

private:
    struct Kept {
        double priority = 0;
        double weight = 0;
        std::string cells; ///< Each is a byte for its length, and its abridged text.
    };

    void keep(CellSpan row, double priority, double weight);
    void thin(std::size_t columns);

    std::size_t m_wholeCells;
    std::size_t m_cells;
    std::size_t m_leastRows;
    std::vector<Kept> m_rows;
    std::size_t m_bytes = 0;
    double m_threshold = 0;
    std::string m_scratch;
};

} // namespace shardlab
