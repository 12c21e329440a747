#pragma once

#include "models/scenario/hashes.h"

namespace shardlab {

/// Ranges of positions, in rising order, and whose each is. The first starts at 0.
struct FirstRanges {
    std::vector<std::int64_t> starts;
    std::vector<std::uint32_t> owners;
};

/// A real system's layout in a new cluster. Each is told as ranges of positions, which follow from the hashes.
class HashSpace {
public:
    HashSpace(HashKind kind, std::size_t shards);

    /// Positions run from 0 to one less than this.
    [[nodiscard]] std::int64_t size() const { return m_size; }
    [[nodiscard]] std::int64_t positionOf(std::uint64_t hash) const;
    [[nodiscard]] FirstRanges firstRanges() const;

private:
    [[nodiscard]] std::int64_t startOf(std::int64_t range) const;

    HashKind m_kind;
    std::int64_t m_shards;
    std::int64_t m_size;
};

/// Jump consistent hashing (Lamping and Veach, 2014): even, with no memory, in logarithmic time.
[[nodiscard]] inline std::int64_t jumpHash(std::uint64_t state, std::int64_t buckets)
{
    std::int64_t bucket = 0;
    for (std::int64_t next = 0; next < buckets;) {
        bucket = next;
        state = state * 2862933555777941757 + 1;
        const auto step = static_cast<double>(static_cast<std::int64_t>(state >> 33) + 1);
        next = static_cast<std::int64_t>(static_cast<double>(bucket + 1) * (0x1p31 / step));
    }
    return bucket;
}

} // namespace shardlab
