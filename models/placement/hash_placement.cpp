#include "models/placement/hash_order.h"
#include "models/placement/whole_key_placement.h"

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

    [[nodiscard]] ShardId shardFor(const Key& key) const override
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

/// Gives each key to the shard that scores it highest (Thaler and Ravishankar, 1998). A lookup scores every shard.
class RendezvousPlacement final : public HashedPlacement {
public:
    explicit RendezvousPlacement(const PlacementInput& input) : HashedPlacement(input)
    {
        for (const ShardId shard : shards())
            m_salts.push_back(mix(indexOf(shard), 0));
    }

    [[nodiscard]] ShardId shardFor(const Key& key) const override
    {
        // The index rides in the score's low bits, which leaves a loop with no branch.
        constexpr std::uint64_t indexMask = 0xfffff;
        const std::uint64_t hash = wideHashOf(key);
        std::uint64_t best = 0;
        for (std::size_t index = 0; index < m_salts.size(); ++index)
            best = std::max(best, (mix(hash ^ m_salts[index]) & ~indexMask) | index);
        return shards()[best & indexMask];
    }

private:
    std::vector<std::uint64_t> m_salts;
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
