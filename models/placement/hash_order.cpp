#include "models/placement/hash_order.h"

#include "models/placement/real_hash.h"

#include <boost/endian/conversion.hpp>

namespace shardlab {
namespace {

/// The low bits of a position, which the later parts of a nested key share.
constexpr std::size_t nestedBits = 24;

class HashRangePlacement final : public Placement {
public:
    HashRangePlacement(const PlacementInput& input, std::shared_ptr<const HashOrder> order,
                       const std::vector<Key>& boundaries)
        : m_parts(input.parts),
          m_order(std::move(order)),
          m_ranges(makeRangePlacement({.parts = HashOrder::parts, .shards = input.shards}, boundaries))
    {
        findSectors(boundaries, input.shards);
        ShardWeights shares{indexOf(std::ranges::max(input.shards)) + 1};
        m_ranges->spread({.next = m_order->everywhere(), .weight = 1}, shares);
        for (const ShardId shard : shares.touched())
            m_diffusion.emplace_back(shard, shares[shard]);
    }

    [[nodiscard]] ShardId shardFor(const Key& key) const override
    {
        const std::int64_t position = m_order->positionsOf(key, m_parts.end).low;
        const ShardId owner = m_sectors[position >> m_sectorBits];
        return owner != shared ? owner : m_ranges->shardFor({position});
    }

    void shardsFor(const KeyBounds& bounds, std::vector<ShardId>& shards) const override
    {
        std::size_t fixed = m_parts.first;
        while (fixed < m_parts.end && bounds.fixed[fixed])
            ++fixed;
        const Run positions = m_order->positionsOf(bounds.low, fixed);
        m_ranges->shardsFor({{positions.low}, {isEverywhere(positions) ? highestValue : positions.high}}, shards);
    }

    void spread(const Slice& slice, ShardWeights& weights) const override
    {
        const Slice arranged = m_order->arrange(slice);
        if (arranged.fixed == 0 && isEverywhere(arranged.next))
            weights.addDiffuse(m_diffusion, slice.weight);
        else
            m_ranges->spread(arranged, weights);
    }

private:
    static constexpr auto shared = ShardId{std::numeric_limits<std::uint32_t>::max()};

    /// Equal sectors of the positions, nearly all of which lie within one range, save most keys the search.
    void findSectors(std::span<const Key> boundaries, std::span<const ShardId> owners)
    {
        const std::int64_t last = m_order->everywhere().high;
        const std::int64_t wanted = std::min<std::int64_t>(32 * std::ssize(owners), 1 << 16);
        while (last >> m_sectorBits >= wanted)
            ++m_sectorBits;
        std::size_t place = 0;
        for (std::int64_t sector = 0; sector <= last >> m_sectorBits; ++sector) {
            while (place < boundaries.size() && boundaries[place][0] <= sector << m_sectorBits)
                ++place;
            const bool whole = place == boundaries.size() || boundaries[place][0] >= (sector + 1) << m_sectorBits;
            m_sectors.push_back(whole ? owners[place] : shared);
        }
    }

    [[nodiscard]] bool isEverywhere(Run positions) const
    {
        return positions.low == 0 && positions.high == m_order->everywhere().high;
    }

    KeyParts m_parts;
    std::shared_ptr<const HashOrder> m_order;
    std::unique_ptr<Placement> m_ranges;
    Diffusion m_diffusion;
    int m_sectorBits = 0;
    std::vector<ShardId> m_sectors;
};

} // namespace

KeyHasher::KeyHasher(const PlacementInput& input)
    : m_kind(input.sharding->spreading.hash), m_parts(input.parts), m_data(input.data)
{
    const std::vector<KeyType>& stored = input.sharding->spreading.keyTypes;
    for (std::size_t part = m_parts.first; part < m_parts.end; ++part) {
        m_types.at(part).column = input.types.at(part);
        if (part - m_parts.first < stored.size())
            m_types.at(part).stored = stored[part - m_parts.first];
    }
}

KeyCell KeyHasher::cellOf(std::int64_t value, Part part, Buffer& buffer) const
{
    if (part.column == ValueType::Text) {
        const std::string_view text = m_data->text(value);
        // The scenario has checked that only an empty cell is not of its type.
        return parseKeyCell(text, part.stored.value_or(KeyType::Text)).value_or(KeyCell{.isNull = true});
    }
    if (value == emptyNumber)
        return {.isNull = true};
    KeyCell cell{.type = part.stored && isInteger(*part.stored) ? *part.stored : KeyType::Int64, .number = value};
    if (part.column == ValueType::Integer) {
        cell.number += static_cast<std::int64_t>(m_parts.shift);
    } else if (part.column == ValueType::Time) {
        cell.type = KeyType::Timestamp;
    } else if (part.column == ValueType::Uuid) {
        cell.type = KeyType::Uuid;
        boost::endian::store_big_u64(cell.bytes.data(), static_cast<std::uint64_t>(value) << (64 - uuidBits));
    } else if (part.column == ValueType::Decimal) {
        cell = {.text = {buffer.data(), formatValue(value, part.column).copy(buffer.data(), buffer.size())},
                .decimal = decodeDecimal(value)};
    }
    return part.stored == KeyType::Text ? KeyCell{.text = textOf(cell, buffer)} : cell;
}

std::uint64_t KeyHasher::hash(const Key& key, std::size_t first, std::size_t end) const
{
    if (const Part part = m_types[first];
        end == first + 1 && part.column == ValueType::Integer && part.stored != KeyType::Text) {
        const KeyCell cell{part.stored.value_or(KeyType::Int64), key[first] == emptyNumber,
                           key[first] + static_cast<std::int64_t>(m_parts.shift)};
        return realHash(m_kind, {&cell, 1});
    }
    std::array<Buffer, maxKeyParts> buffers;
    if (end == first + 1) {
        const KeyCell cell = cellOf(key[first], m_types[first], buffers.front());
        return realHash(m_kind, {&cell, 1});
    }
    std::array<KeyCell, maxKeyParts> cells;
    for (std::size_t part = first; part < end; ++part)
        cells.at(part - first) = cellOf(key[part], m_types[part], buffers.at(part - first));
    return realHash(m_kind, std::span{cells}.first(end - first));
}

HashOrder::HashOrder(const PlacementInput& input)
    : m_info(infoOf(input.sharding->spreading.hash)),
      m_parts(input.parts),
      m_nested(m_info.nests && m_parts.end > m_parts.first + 1 && input.sharding->spreading.salt.ways == 1),
      m_hasher(input),
      m_space(input.sharding->spreading.hash, input.shards.size())
{
}

Run HashOrder::positionsOf(const Key& key, std::size_t fixed) const
{
    if (fixed <= m_parts.first || (!m_nested && fixed < m_parts.end))
        return everywhere();
    if (!m_nested) {
        const std::int64_t position = m_space.positionOf(m_hasher(key));
        return {position, position};
    }
    const std::size_t each = nestedBits / (m_parts.end - m_parts.first - 1);
    const auto level = [&](std::size_t part) { return m_space.positionOf(m_hasher.hash(key, part, part + 1)); };
    std::int64_t prefix = level(m_parts.first) >> nestedBits;
    std::size_t open = nestedBits;
    for (std::size_t part = m_parts.first + 1; part < fixed; ++part, open -= each)
        prefix = prefix << each | level(part) / (m_space.size() >> each);
    return {prefix << open, ((prefix + 1) << open) - 1};
}

Slice HashOrder::arrange(const Slice& slice) const
{
    const Run positions = positionsOf(slice.key, slice.fixed);
    return {keyAt(positions.low), slice.fixed == m_parts.end ? 1U : 0U, positions, slice.weight};
}

std::vector<Key> HashOrder::firstBoundaries(std::vector<ShardId>& shards) const
{
    const FirstRanges ranges = m_space.firstRanges();
    const std::vector<ShardId> numbered = std::exchange(shards, {});
    for (const std::uint32_t owner : ranges.owners)
        shards.push_back(numbered[owner]);
    std::vector<Key> boundaries;
    std::transform(ranges.starts.begin() + 1, ranges.starts.end(), std::back_inserter(boundaries), keyAt);
    return boundaries;
}

std::unique_ptr<Placement> makeHashRangePlacement(const PlacementInput& input, std::shared_ptr<const HashOrder> order,
                                                  const std::vector<Key>& boundaries)
{
    return std::make_unique<HashRangePlacement>(input, std::move(order), boundaries);
}

} // namespace shardlab
