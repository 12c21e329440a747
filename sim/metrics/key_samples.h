#pragma once

#include "models/placement/route.h"
#include "sim/metrics/detail.h"

namespace shardlab {

/// A sample of the keys that statements bring to shards. It thins itself out to stay within its size.
class KeySamples {
public:
    explicit KeySamples(std::size_t most) : m_most(most) {}

    /// It stands for `weight` operations.
    void add(const Route& route, const Row& row, const Target& target, std::size_t period, float weight);
    KeySamples& operator+=(const KeySamples& other);

    /// `seconds` is the measured time of all the runs.
    [[nodiscard]] std::vector<KeyUse> commonest(const Dataset& data, double seconds) const;

private:
    struct Sample {
        const Route* route = nullptr;
        Key key{};
        ShardId shard{};
        std::uint32_t period = 0;
        float weight = 0;
        float work = 0; ///< Seconds.
    };

    void thin();

    std::size_t m_most;
    std::vector<Sample> m_samples;
    std::uint64_t m_stride = 1; ///< One in this many is kept.
    Dice m_dice{1};
};

} // namespace shardlab
