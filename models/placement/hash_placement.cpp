#include "models/placement/hash_order.h"
#include "models/placement/whole_key_placement.h"

#include <map>
#include <numeric>

namespace shardlab {
namespace {

/// Places keys by the built-in hash, or by a real system's.
class HashedPlacement : public WholeKeyPlacement {
protected:
    explicit HashedPlacement(const PlacementInput& input) : WholeKeyPlacement(input)
    {
        if (input.sharding->spreading.hash != HashKind::Builtin)
            m_real.emplace(input);
    }

    [[nodiscard]] std::uint64_t plainHashOf(const Key& key) const { return m_real ? (*m_real)(key) : hashOf(key); }
    /// With all 64 bits in use.
    [[nodiscard]] std::uint64_t wideHashOf(const Key& key) const { return m_real ? mix((*m_real)(key)) : hashOf(key); }

private:
    std::optional<KeyHasher> m_real;
};

/// The hash modulo the number of shards. Changing that number moves nearly every key.
class ModuloPlacement final : public HashedPlacement {
public:
    explicit ModuloPlacement(const PlacementInput& input) : HashedPlacement(input) {}

    [[nodiscard, gnu::flatten]] ShardId shardFor(const Key& key) const override
    {
        return shards()[plainHashOf(key) % shards().size()];
    }
};

class JumpPlacement final : public HashedPlacement {
public:
    explicit JumpPlacement(const PlacementInput& input) : HashedPlacement(input) {}

    [[nodiscard]] ShardId shardFor(const Key& key) const override
    {
        return shards()[jumpHash(plainHashOf(key), std::ssize(shards()))];
    }
};

/// Gives each key to the shard that scores it highest (Thaler and Ravishankar, 1998). Scores are independent and alike,
/// and each depends on the key and that shard's number alone.
///
/// Few of them need be worked out, because those of each block of 64 numbers are drawn from the highest down. The
/// products of uniform fractions are the points of a Poisson process; each point falls to one of the block's numbers at
/// random, and a number's score is its first.
class RendezvousPlacement final : public HashedPlacement {
public:
    explicit RendezvousPlacement(const PlacementInput& input) : HashedPlacement(input)
    {
        std::map<std::size_t, std::uint64_t> members;
        for (const ShardId shard : shards())
            members[indexOf(shard) / blockSize] |= std::uint64_t{1} << indexOf(shard) % blockSize;
        for (const auto& [block, present] : members)
            m_blocks.push_back({mix(block, 0), present, block * blockSize});
    }

    [[nodiscard]] ShardId shardFor(const Key& key) const override
    {
        // A score's bits are in its order, and the shard rides in the low ones, which saves a branch.
        constexpr std::uint64_t shardMask = 0xffffff;
        const std::uint64_t hash = wideHashOf(key);
        std::uint64_t best = 0;
        for (const Block& block : m_blocks) {
            Dice dice{hash ^ block.salt};
            for (double score = 1;;) {
                const std::uint64_t bits = dice();
                score *= toFraction(bits);
                const std::uint64_t entry =
                    (std::bit_cast<std::uint64_t>(score) & ~shardMask) | (block.first + bits % blockSize);
                if ((block.present >> bits % blockSize & 1U) != 0) {
                    best = std::max(best, entry);
                    break;
                }
                if ((entry | shardMask) < best)
                    break;
            }
        }
        return idAt<ShardId>(best & shardMask);
    }

private:
    static constexpr std::size_t blockSize = 64;

    struct Block {
        std::uint64_t salt;
        std::uint64_t present; ///< A bit for each of its numbers that is one of the shards.
        std::uint64_t first;
    };
    std::vector<Block> m_blocks;
};

/// Each shard has random points on a circle, and owns the arc before each (Karger et al., 1997). The shards' shares
/// have a relative spread of 1 / sqrt(points).
class RingPlacement final : public HashedPlacement {
public:
    explicit RingPlacement(const PlacementInput& input) : HashedPlacement(input)
    {
        sortPoints(input.sharding->spreading.points);
        std::vector<double> arcs(shards().size());
        std::uint64_t previous = m_points.back() & ~indexMask;
        for (const std::uint64_t point : m_points) {
            arcs[point & indexMask] += static_cast<double>((point & ~indexMask) - previous) * 0x1p-64;
            previous = point & ~indexMask;
        }
        if (shards().size() > 1)
            setLightShares(arcs);
        m_points.push_back(~indexMask | (m_points.front() & indexMask)); // Closes the circle.
    }

    [[nodiscard]] ShardId shardFor(const Key& key) const override
    {
        const std::uint64_t position = wideHashOf(key) & ~indexMask;
        std::size_t index = m_sectorStarts[sectorOf(position)];
        while (m_points[index] < position)
            ++index;
        return shards()[m_points[index] & indexMask];
    }

private:
    /// A point is its position, with its shard's index in the low bits.
    static constexpr std::uint64_t indexMask = 0xfffff;

    [[nodiscard]] std::size_t sectorOf(std::uint64_t point) const { return scaleDown(point & ~indexMask, m_sectors); }

    /// Equal sectors of the circle serve first to sort the points, and then to find them.
    void sortPoints(std::uint32_t pointsEach)
    {
        const auto forEachPoint = [&](auto visit) {
            for (std::size_t index = 0; index < shards().size(); ++index) {
                Dice dice{mix(indexOf(shards()[index]), 1)};
                for (std::uint32_t point = 0; point < pointsEach; ++point)
                    visit((dice() & ~indexMask) | index);
            }
        };
        m_points.resize(shards().size() * pointsEach);
        m_sectors = std::min<std::size_t>(2 * m_points.size(), 1 << 20);
        m_sectorStarts.assign(m_sectors + 1, 0);
        forEachPoint([&](std::uint64_t point) { ++m_sectorStarts[sectorOf(point)]; });
        std::partial_sum(m_sectorStarts.begin(), m_sectorStarts.end(), m_sectorStarts.begin());
        forEachPoint([&](std::uint64_t point) { m_points[--m_sectorStarts[sectorOf(point)]] = point; });
        for (std::size_t sector = 0; sector < m_sectors; ++sector)
            std::sort(m_points.begin() + m_sectorStarts[sector], m_points.begin() + m_sectorStarts[sector + 1]);
    }

    std::vector<std::uint64_t> m_points;
    std::size_t m_sectors = 1;
    std::vector<std::uint32_t> m_sectorStarts;
};

} // namespace

std::unique_ptr<Placement> makeHashPlacement(const PlacementInput& input)
{
    if (input.sharding->spreading.ownLayout) {
        const auto order = std::make_shared<const HashOrder>(input);
        PlacementInput ranges = input;
        const std::vector<Key> boundaries = order->firstBoundaries(ranges.shards);
        return makeHashRangePlacement(ranges, order, boundaries);
    }
    switch (input.sharding->spreading.placement) {
    case HashPlacement::Modulo: return std::make_unique<ModuloPlacement>(input);
    case HashPlacement::Ring: return std::make_unique<RingPlacement>(input);
    case HashPlacement::Jump: return std::make_unique<JumpPlacement>(input);
    case HashPlacement::Rendezvous: return std::make_unique<RendezvousPlacement>(input);
    }
    return nullptr;
}

} // namespace shardlab
