#pragma once

#include "models/placement/shard_weights.h"
#include "models/workload/dataset.h"
#include "models/workload/slicer.h"

#include <bitset>

namespace shardlab {

inline constexpr std::int64_t lowestValue = std::numeric_limits<std::int64_t>::min();
inline constexpr std::int64_t highestValue = std::numeric_limits<std::int64_t>::max();

/// What a statement knows of a key: bounds on each part, which meet where it is fixed.
struct KeyBounds {
    Key low{};
    Key high{};
    std::bitset<std::tuple_size_v<Key>> fixed;
};

/// Which parts of a Key a strategy looks at, and their hash.
struct KeyParts {
    std::size_t first = 0;
    std::size_t end = 0;
    std::bitset<std::tuple_size_v<Key>> isText;
    std::span<const std::uint64_t> textHashes;
    std::uint64_t shift = 0; ///< Added to each number first, as if other ids had been invented.

    /// A number goes through the SplitMix64 finalizer and a text's bytes through XXH3. Further parts are mixed in.
    [[nodiscard]] std::uint64_t hash(const Key& key) const
    {
        const auto hashPart = [&](std::size_t part) {
            return isText[part] ? textHashes[key[part]] : mix(static_cast<std::uint64_t>(key[part]) + shift);
        };
        std::uint64_t result = hashPart(first);
        for (std::size_t part = first + 1; part < end; ++part)
            result = mix(result, hashPart(part));
        return result;
    }

    [[nodiscard]] bool fixedIn(const KeyBounds& bounds) const
    {
        for (std::size_t part = first; part < end; ++part) {
            if (!bounds.fixed[part])
                return false;
        }
        return true;
    }
};

/// A shard's keys, up to the start of the next range in its zone.
struct KeyRange {
    std::size_t zone = 0;
    Key start{}; ///< Parts that do not bound it are `lowestValue`.
    ShardId shard{};
};

/// A strategy: the step from a key to a shard. It does not change, and may be shared among threads.
class Placement {
public:
    Placement() = default;
    Placement(const Placement&) = delete;
    Placement& operator=(const Placement&) = delete;
    virtual ~Placement() = default;

    [[nodiscard]] virtual ShardId shardFor(const Key& key) const = 0;
    /// Appends every shard that could hold a key within the bounds.
    virtual void shardsFor(const KeyBounds& bounds, std::vector<ShardId>& shards) const = 0;
    /// Adds a slice's weight to the shards that hold its rows.
    virtual void spread(const Slice& slice, ShardWeights& weights) const = 0;

    /// Under geo, which of the table's zones a key is in.
    [[nodiscard]] virtual std::size_t zoneOf(const Key&) const { return 0; }
    /// Under a lookup with virtual shards, the shard that holds each.
    [[nodiscard]] virtual std::vector<ShardId> virtualShards() const { return {}; }
    /// Where neighbouring keys stay together, their ranges in order.
    [[nodiscard]] virtual std::vector<KeyRange> ranges() const { return {}; }
};

struct PlacementInput;

/// Gives the placement within one zone, or the whole of one that has no zones. Rebalancing brings its own.
using PlacementMaker = std::function<std::shared_ptr<const Placement>(const PlacementInput&)>;

enum class Weighing : std::uint8_t { Rows, Bytes, Load };

/// What a strategy is built from.
struct PlacementInput {
    const Scenario* scenario = nullptr;
    const Dataset* data = nullptr;
    const Design* design = nullptr;
    const Sharding* sharding = nullptr;
    KeyParts parts;
    std::vector<ShardId> shards;
    /// The data or the traffic of all the tables that share the placement.
    std::function<std::vector<Slice>(Weighing)> slices;
    std::size_t store = 0; ///< The first that shares the placement.
    std::size_t zone = 0;
    std::array<ValueType, std::tuple_size_v<Key>> types{}; ///< Of the parts.
};

/// A whole key that the file lists; nothing if it has a text that no row has.
[[nodiscard]] std::optional<Key> encodeKey(const PlacementInput& input, const KeyValue& values);

[[nodiscard]] std::unique_ptr<Placement> makeSaltedPlacement(const PlacementInput& input);
[[nodiscard]] std::unique_ptr<Placement> makeHashPlacement(const PlacementInput& input);
/// The input's shards own the ranges in turn, and may repeat.
[[nodiscard]] std::unique_ptr<Placement> makeRangePlacement(const PlacementInput& input, std::vector<Key> boundaries);
[[nodiscard]] std::unique_ptr<Placement> makeLookupPlacement(const PlacementInput& input);
[[nodiscard]] std::unique_ptr<Placement> makeGeoPlacement(const PlacementInput& input, const PlacementMaker& make);

/// The lowest key of each range but the first: the file's, or else an even split.
[[nodiscard]] std::vector<Key> firstBoundaries(const PlacementInput& input);

/// The PlacementMaker of a cluster as it starts.
[[nodiscard]] std::unique_ptr<Placement> makePlacement(const PlacementInput& input);

} // namespace shardlab
