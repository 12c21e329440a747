#pragma once

#include "models/placement/route.h"

#include <unordered_map>

namespace shardlab {

/// Works out how the rows that a scan's filter matches lie over shards, request after request.
class MatchingRows {
public:
    explicit MatchingRows(std::size_t shards) : m_shards(shards), m_weights(shards) {}

    /// A weight for each of the shards that the request reaches. Valid until the next call.
    [[nodiscard]] std::span<const double> over(std::span<const ShardId> reached, const Route& route, const Row& row,
                                               Run interval);

private:
    /// A long category in the key would have every request go through all its values. If the filter says nothing of
    /// it, the rows of its light values lie as they do in the whole table, and only the heavy ones are left to slice.
    struct Division {
        Slicer slicer;
        double sliced = 1;      ///< The share of the rows that the slicer is for.
        ShardWeights others{0}; ///< Where the rest lie.
    };

    [[nodiscard]] Division divisionFor(const Route& route, double resolution) const;
    void weigh(std::span<const ShardId> reached, const Route& route, const Row& row, Run interval);

    std::size_t m_shards;
    ShardWeights m_weights;
    std::map<const Route*, Division> m_divisions;
    std::vector<double> m_answer;
    std::unordered_map<std::uint64_t, std::vector<double>> m_remembered; ///< By a hash of all that was asked.
    std::size_t m_rememberedBytes = 0;
};

} // namespace shardlab
