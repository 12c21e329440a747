#include "models/placement/even_split.h"

#include <set>

namespace shardlab {
namespace {

std::vector<Key> encodeBoundaries(const PlacementInput& input)
{
    std::vector<Key> boundaries;
    for (const KeyValue& values : input.sharding->spreading.boundaries) {
        Key& key = boundaries.emplace_back();
        key.fill(lowestValue);
        for (std::size_t part = 0; part < values.size(); ++part) {
            key.at(input.parts.first + part) = input.data->encodeOrNext(values[part]);
            if (!input.data->encode(values[part]))
                break; // Every key that starts with the next text is past this boundary.
        }
    }
    return boundaries;
}

/// Each shard holds the keys from its boundary up to the next. Neighbours stay together, which keeps scans local and
/// sends every rising key to the last shard.
class RangePlacement final : public Placement {
public:
    RangePlacement(const PlacementInput& input, std::vector<Key> boundaries)
        : m_parts(input.parts), m_shards(input.shards), m_boundaries(std::move(boundaries))
    {
        m_leading.push_back(lowestValue);
        for (const Key& boundary : m_boundaries)
            m_leading.push_back(boundary.at(m_parts.first));
        std::set<ShardId> seen;
        std::ranges::copy_if(m_shards, std::back_inserter(m_distinct),
                             [&](ShardId shard) { return seen.insert(shard).second; });
    }

    [[nodiscard]] ShardId shardFor(const Key& key) const override { return m_shards[indexFor(key)]; }

    void shardsFor(const KeyBounds& bounds, std::vector<ShardId>& shards) const override
    {
        std::size_t open = m_parts.first;
        while (open < m_parts.end && bounds.fixed[open])
            ++open;
        if (open == m_parts.end)
            return shards.push_back(shardFor(bounds.low));
        const Run values{bounds.low.at(open), bounds.high.at(open)};
        if (open == m_parts.first && values.high == highestValue) {
            shards.insert(shards.end(), m_distinct.begin(), m_distinct.end());
            return;
        }
        const auto [first, last] = indicesFor(bounds.low, open, values);
        const auto added = shards.insert(shards.end(), m_shards.data() + first, m_shards.data() + last + 1);
        if (m_distinct.size() < m_shards.size()) {
            std::sort(added, shards.end());
            shards.erase(std::unique(added, shards.end()), shards.end());
        }
    }

    void spread(const Slice& slice, ShardWeights& weights) const override
    {
        if (slice.fixed == m_parts.end)
            return weights.add(shardFor(slice.key), slice.weight);
        const auto [first, last] = indicesFor(slice.key, slice.fixed, slice.next);
        std::int64_t from = slice.next.low;
        for (std::size_t index = first; index <= last; ++index) {
            const std::int64_t to = index == last ? slice.next.high + 1 : m_boundaries[index].at(slice.fixed);
            weights.add(m_shards[index], slice.weight * Run{from, to - 1}.size() / slice.next.size());
            from = to;
        }
    }

    [[nodiscard]] std::vector<KeyRange> ranges() const override
    {
        Key start;
        start.fill(lowestValue);
        std::vector<KeyRange> all{{0, start, m_shards.front()}};
        for (const Key& boundary : m_boundaries) {
            std::copy(boundary.data() + m_parts.first, boundary.data() + m_parts.end, start.data() + m_parts.first);
            all.push_back({0, start, m_shards[all.size()]});
        }
        return all;
    }

private:
    [[nodiscard]] std::size_t indexFor(const Key& key) const
    {
        // A search without branches on the first part, which nearly always decides.
        const std::int64_t leading = key[m_parts.first];
        std::size_t index = 0;
        for (std::size_t size = m_leading.size(); size > 1; size -= size / 2)
            index += (size / 2) * static_cast<std::size_t>(m_leading[index + size / 2] <= leading);
        if (m_parts.end == m_parts.first + 1 || m_leading[index] != leading)
            return index;
        const auto before = [this](const Key& one, const Key& other) {
            return std::lexicographical_compare(one.data() + m_parts.first, one.data() + m_parts.end,
                                                other.data() + m_parts.first, other.data() + m_parts.end);
        };
        return static_cast<std::size_t>(
            std::upper_bound(m_boundaries.data(), m_boundaries.data() + index, key, before) - m_boundaries.data());
    }

    /// The first and last shards of the keys that have this prefix, and then one of these values.
    [[nodiscard]] std::pair<std::size_t, std::size_t> indicesFor(Key key, std::size_t part, Run values) const
    {
        const auto indexWith = [&](std::int64_t value, std::int64_t rest) {
            key.at(part) = value;
            std::fill(key.data() + part + 1, key.data() + key.size(), rest);
            return indexFor(key);
        };
        return {indexWith(values.low, lowestValue), indexWith(values.high, highestValue)};
    }

    KeyParts m_parts;
    std::vector<ShardId> m_shards; ///< By range.
    std::vector<ShardId> m_distinct;
    std::vector<Key> m_boundaries;       ///< The lowest key of each shard but the first.
    std::vector<std::int64_t> m_leading; ///< The first part of each shard's lowest key.
};

} // namespace

std::vector<Key> firstBoundaries(const PlacementInput& input)
{
    if (input.sharding->spreading.boundaries.empty() && input.shards.size() > 1)
        return evenSplit(input.slices(Weighing::Rows), input.parts, input.shards.size());
    return encodeBoundaries(input);
}

std::unique_ptr<Placement> makeRangePlacement(const PlacementInput& input, std::vector<Key> boundaries)
{
    return std::make_unique<RangePlacement>(input, std::move(boundaries));
}

} // namespace shardlab
