#pragma once

#include "models/data/key_analysis.h"
#include "models/data/key_order.h"

namespace shardlab {

/// A shard that holds at most this many times the mean is evenly filled.
inline constexpr double evenTolerance = 1.2;

/// How rows or requests fall on a key's values, the empty one among them: the largest shares, and an even tail.
class ValueShares {
public:
    ValueShares(const ValueCounts& counts, std::int64_t rows);

    /// From the weights of rows.
    ValueShares(const KeyOrder& order, const std::vector<double>& weights);

    /// The few largest, in order, with their shares. The empty value may have no parts.
    using Leader = std::pair<std::vector<Value>, double>;
    [[nodiscard]] const std::vector<Leader>& leaders() const { return m_leaders; }
    [[nodiscard]] double top(std::size_t count) const;

    /// The share of the fullest shard that hashing is expected to give.
    [[nodiscard]] double fullestHashed(std::int64_t shards) const;

    /// The same when values are placed one by one, the largest first, each on the emptiest shard.
    [[nodiscard]] double fullestPacked(std::int64_t shards) const;

    [[nodiscard]] std::int64_t evenShardsPacked() const;
    [[nodiscard]] std::int64_t evenShardsHashed() const;

private:
    void setTail(double values);

    std::vector<Leader> m_leaders;
    std::vector<double> m_shares; ///< Descending.
    double m_tailValues = 0;
    double m_tailShare = 0; ///< Of each.
};

/// `ranks` are those of rows in the order in which they were written, and `ranges` gives the range of each rank.
[[nodiscard]] MomentSkew momentSkew(const std::vector<std::uint32_t>& ranks, const std::vector<std::uint32_t>& ranges);

/// What is left of the busiest's share of a moment's writes, once chance is allowed for. Over all time it has `usual`,
/// as have about 1 / `usual` others.
[[nodiscard]] double beyondChance(double share, double usual, std::int64_t rows);

} // namespace shardlab
