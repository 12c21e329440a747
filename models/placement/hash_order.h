#pragma once

#include "models/placement/hash_space.h"
#include "models/placement/placement.h"

namespace shardlab {

/// Gives a real system's hash the real bytes of a simulated key.
class KeyHasher {
public:
    explicit KeyHasher(const PlacementInput& input);

    [[nodiscard]] std::uint64_t operator()(const Key& key) const { return hash(key, m_parts.first, m_parts.end); }
    /// Of some parts alone.
    [[nodiscard]] std::uint64_t hash(const Key& key, std::size_t first, std::size_t end) const;

private:
    using Buffer = std::array<char, 40>;

    struct Part {
        ValueType column = ValueType::Integer;
        std::optional<KeyType> stored;
    };

    [[nodiscard]] KeyCell cellOf(std::int64_t value, Part part, Buffer& buffer) const;

    HashKind m_kind;
    KeyParts m_parts;
    std::array<Part, std::tuple_size_v<Key>> m_types;
    const Dataset* m_data;
};

/// Lines keys up by their position in a real system's layout. That position is a key of one part, so whatever works on
/// ranges of keys works on ranges of a hash.
class HashOrder {
public:
    static constexpr KeyParts parts{0, 1};

    explicit HashOrder(const PlacementInput& input);

    [[nodiscard]] static Key keyAt(std::int64_t position)
    {
        return {position, lowestValue, lowestValue, lowestValue, lowestValue};
    }

    [[nodiscard]] const HashSpace& space() const { return m_space; }
    [[nodiscard]] Regrowth regrowth() const { return m_info.regrowth; }
    [[nodiscard]] Run everywhere() const { return {0, m_space.size() - 1}; }

    /// The positions of the keys that agree with this one in its first `fixed` parts.
    [[nodiscard]] Run positionsOf(const Key& key, std::size_t fixed) const;
    [[nodiscard]] Slice arrange(const Slice& slice) const;

    /// The lowest key of each range of a new cluster but the first. `shards` become the ranges' owners.
    [[nodiscard]] std::vector<Key> firstBoundaries(std::vector<ShardId>& shards) const;

private:
    const HashInfo& m_info;
    KeyParts m_parts;
    bool m_nested;
    KeyHasher m_hasher;
    HashSpace m_space;
};

/// The input's shards own the ranges in turn, and may repeat.
[[nodiscard]] std::unique_ptr<Placement> makeHashRangePlacement(const PlacementInput& input,
                                                                std::shared_ptr<const HashOrder> order,
                                                                const std::vector<Key>& boundaries);

} // namespace shardlab
