#include "models/placement/packer.h"
#include "models/placement/whole_key_placement.h"

namespace shardlab {
namespace {

/// Entries by the hash of their key, with open addressing.
class Directory {
public:
    static constexpr std::uint32_t unplaced = std::numeric_limits<std::uint32_t>::max();

    struct Entry {
        std::uint64_t hash = 0;
        std::uint32_t shard = unplaced;
    };

    explicit Directory(std::size_t capacity) : m_entries(std::bit_ceil(2 * capacity + 1)) {}

    [[nodiscard]] std::uint32_t find(std::uint64_t hash) const { return m_entries[slotOf(hash)].shard; }
    void insert(std::uint64_t hash, std::uint32_t shard) { m_entries[slotOf(hash)] = {hash, shard}; }

    void grow(std::size_t more)
    {
        const auto placed = [](const Entry& entry) { return entry.shard != unplaced; };
        Directory larger{static_cast<std::size_t>(std::ranges::count_if(m_entries, placed)) + more};
        for (const Entry& entry : m_entries) {
            if (placed(entry))
                larger.insert(entry.hash, entry.shard);
        }
        *this = std::move(larger);
    }

private:
    [[nodiscard]] std::size_t slotOf(std::uint64_t hash) const
    {
        const std::size_t mask = m_entries.size() - 1;
        std::size_t slot = hash & mask;
        while (m_entries[slot].shard != unplaced && m_entries[slot].hash != hash)
            slot = (slot + 1) & mask;
        return slot;
    }

    std::vector<Entry> m_entries;
};

/// A key by its hash, or a virtual shard by its number.
struct Item {
    std::uint64_t id = 0;
    double weight = 0;
};

/// Sums the items that have one id, and puts the heaviest first.
void consolidate(std::vector<Item>& items)
{
    std::ranges::stable_sort(items, {}, &Item::id);
    std::size_t kept = 0;
    for (const Item& item : items) {
        if (kept > 0 && items[kept - 1].id == item.id)
            items[kept - 1].weight += item.weight;
        else
            items[kept++] = item;
    }
    items.resize(kept);
    std::ranges::stable_sort(items, std::greater{}, &Item::weight);
}

std::vector<double> nodeCapacities(const PlacementInput& input, Weighing weighing)
{
    std::vector<double> capacities;
    for (const Node& node : input.design->nodes) {
        const NodeType& type = input.scenario->nodeTypes[indexOf(node.type)];
        capacities.push_back(weighing == Weighing::Load ? type.workers : type.storage.value_or(Bytes{}).count);
    }
    if (std::ranges::min(capacities) <= 0)
        std::ranges::fill(capacities, 1);
    return capacities;
}

/// A directory names each key's shard. Keys that the file does not list are packed to even out the nodes: one by one
/// or, with virtual shards, by the bucket that they hash to. Light and new keys fill what room is left.
class LookupPlacement final : public WholeKeyPlacement {
public:
    explicit LookupPlacement(const PlacementInput& input)
        : WholeKeyPlacement(input), m_buckets(input.sharding->spreading.virtualShards)
    {
        Weighing weighing = input.sharding->spreading.balance == Balance::Load ? Weighing::Load : Weighing::Bytes;
        std::vector<Slice> slices = input.slices(weighing);
        if (slices.empty()) // No request is routed by this key.
            slices = input.slices(weighing = Weighing::Bytes);

        std::vector<Packer::Shard> bins;
        for (const ShardId shard : shards())
            bins.push_back({indexOf(input.design->shardNodes[indexOf(shard)])});
        m_directory = Directory{input.sharding->spreading.directory.size()};
        addListed(input, bins);

        std::vector<Item> items;
        double light = 0;
        double total = 0;
        for (const Slice& slice : slices) {
            total += slice.weight;
            const std::uint64_t hash = slice.fixed == input.parts.end ? hashOf(slice.key) : 0;
            if (slice.fixed != input.parts.end)
                light += slice.weight;
            else if (const std::uint32_t listed = m_directory.find(hash); listed != Directory::unplaced)
                bins[listed].weight += slice.weight;
            else
                items.push_back({m_buckets.empty() ? hash : bucketOf(hash), slice.weight});
        }
        Packer packer{bins, nodeCapacities(input, weighing)};
        if (m_buckets.empty())
            packKeys(packer, std::move(items), light > total * 1e-3 ? light : std::max(total, 1.0));
        else
            packBuckets(packer, std::move(items), std::max(light, total * 1e-9));
    }

    [[nodiscard]] ShardId shardFor(const Key& key) const override
    {
        const std::uint64_t hash = hashOf(key);
        if (const std::uint32_t known = m_directory.find(hash); known != Directory::unplaced)
            return shards()[known];
        return shards()[m_buckets.empty() ? m_lightChoice(hash) : m_buckets[bucketOf(hash)]];
    }

    [[nodiscard]] std::vector<ShardId> virtualShards() const override
    {
        std::vector<ShardId> holders;
        holders.reserve(m_buckets.size());
        for (const std::uint32_t index : m_buckets)
            holders.push_back(shards()[index]);
        return holders;
    }

private:
    [[nodiscard]] std::size_t bucketOf(std::uint64_t hash) const { return scaleDown(hash, m_buckets.size()); }

    void addListed(const PlacementInput& input, std::vector<Packer::Shard>& bins)
    {
        for (const DirectoryEntry& entry : input.sharding->spreading.directory) {
            bins[entry.shard].open = bins[entry.shard].open && !entry.exclusive;
            if (const auto key = encodeKey(input, entry.key))
                m_directory.insert(hashOf(*key), entry.shard);
        }
    }

    /// `light` is the weight to plan for in other keys. With next to none, as much again is assumed, so that new keys
    /// do not all go to the one node that is a little emptier.
    void packKeys(Packer& packer, std::vector<Item> keys, double light)
    {
        consolidate(keys);
        m_directory.grow(keys.size());
        for (const Item& key : keys)
            m_directory.insert(key.id, packer.place(key.weight));
        const std::vector<double> shares = packer.pour(light);
        setLightShares(shares);
        m_lightChoice = WeightedChoice{shares};
    }

    void packBuckets(Packer& packer, std::vector<Item> buckets, double light)
    {
        const auto count = static_cast<double>(m_buckets.size());
        for (std::size_t bucket = 0; bucket < m_buckets.size(); ++bucket)
            buckets.push_back({bucket, light / count});
        consolidate(buckets);
        std::vector<double> shares(shards().size());
        for (const Item& bucket : buckets) {
            m_buckets[bucket.id] = packer.place(bucket.weight);
            shares[m_buckets[bucket.id]] += 1 / count;
        }
        setLightShares(shares);
    }

    Directory m_directory{0};
    std::vector<std::uint32_t> m_buckets;
    WeightedChoice m_lightChoice;
};

} // namespace

std::unique_ptr<Placement> makeLookupPlacement(const PlacementInput& input)
{
    return std::make_unique<LookupPlacement>(input);
}

} // namespace shardlab
