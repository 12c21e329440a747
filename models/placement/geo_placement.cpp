#include "models/placement/placement.h"

namespace shardlab {
namespace {

/// The key's first part picks a zone, and another strategy picks among the shards that start in the zone's region.
class GeoPlacement final : public Placement {
public:
    GeoPlacement(const PlacementInput& input, const PlacementMaker& make)
    {
        const Sharding& sharding = *input.sharding;
        for (std::size_t zone = 0; zone < sharding.zones.size(); ++zone) {
            for (const Value& value : sharding.zones[zone].values) {
                if (const auto number = input.data->encode(value))
                    m_listed.emplace_back(*number, zone);
            }
            if (sharding.zones[zone].region == sharding.defaultZone)
                m_defaultZone = zone;
        }
        std::ranges::sort(m_listed);

        std::map<Weighing, std::vector<Slice>> everywhere;
        for (std::size_t zone = 0; zone < sharding.zones.size(); ++zone) {
            PlacementInput inner = input;
            inner.parts.first = 1;
            inner.zone = zone;
            std::erase_if(inner.shards, [&](ShardId shard) {
                return input.design->nodes[indexOf(input.design->shardNodes[indexOf(shard)])].region !=
                       sharding.zones[zone].region;
            });
            inner.slices = [&](Weighing weighing) {
                if (!everywhere.contains(weighing))
                    everywhere[weighing] = input.slices(weighing);
                std::vector<Slice> inZone = everywhere[weighing];
                std::erase_if(inZone, [&](const Slice& slice) { return zoneOf(slice.key) != zone; });
                return inZone;
            };
            m_zones.push_back(make(inner));
        }
    }

    [[nodiscard]] ShardId shardFor(const Key& key) const override { return m_zones[zoneOf(key)]->shardFor(key); }

    void shardsFor(const KeyBounds& bounds, std::vector<ShardId>& shards) const override
    {
        if (bounds.fixed[0])
            return m_zones[zoneOf(bounds.low)]->shardsFor(bounds, shards);
        for (const auto& zone : m_zones)
            zone->shardsFor(bounds, shards);
    }

    void spread(const Slice& slice, ShardWeights& weights) const override
    {
        m_zones[zoneOf(slice.key)]->spread(slice, weights);
    }

    [[nodiscard]] std::size_t zoneOf(const Key& key) const override
    {
        const auto found = std::ranges::lower_bound(m_listed, key[0], {}, &Listing::first);
        return found != m_listed.end() && found->first == key[0] ? found->second : m_defaultZone;
    }

    [[nodiscard]] std::vector<KeyRange> ranges() const override
    {
        std::vector<KeyRange> all;
        for (std::size_t zone = 0; zone < m_zones.size(); ++zone) {
            for (const KeyRange& range : m_zones[zone]->ranges())
                all.push_back({zone, range.start, range.shard});
        }
        return all;
    }

private:
    using Listing = std::pair<std::int64_t, std::size_t>;

    std::vector<Listing> m_listed;
    std::size_t m_defaultZone = 0; ///< A checked scenario without one lists every value.
    std::vector<std::shared_ptr<const Placement>> m_zones;
};

} // namespace

std::unique_ptr<Placement> makeGeoPlacement(const PlacementInput& input, const PlacementMaker& make)
{
    return std::make_unique<GeoPlacement>(input, make);
}

} // namespace shardlab
