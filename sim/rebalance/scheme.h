#pragma once

#include "models/placement/hash_order.h"
#include "models/placement/routes.h"

#include <map>
#include <set>

namespace shardlab {

/// Whether two slices of a key with so many parts are of the same keys.
[[nodiscard]] bool sameKeys(const Slice& one, const Slice& other, std::size_t parts);

/// How the keys of one group of stores, within one zone, are divided among shards.
struct Division {
    StrategyKind kind = StrategyKind::Hash;
    KeyParts parts;
    std::vector<ShardId> shards; ///< With ranges, the owner of each in turn. A real system's may repeat.
    std::vector<Key> boundaries; ///< The lowest key of each range but the first. Shards past them are empty.
    std::vector<Key> listed;     ///< Lookup: the keys that the operator has placed.
    /// Under range and hash it may be reset, and is then built again from the above.
    std::shared_ptr<const Placement> placement;
    std::shared_ptr<const HashOrder> order; ///< If it has ranges of a hash. The boundaries are then positions.
    /// The slices last arranged, and their places in that order. The same come again and again, and a real hash is
    /// slow.
    std::shared_ptr<std::vector<std::pair<Slice, Run>>> positions;

    [[nodiscard]] bool hasRanges() const { return kind == StrategyKind::Range || order; }
    /// These two give the keys that the boundaries are of. Slices that lie all over a hash become one.
    [[nodiscard]] KeyParts rangeParts() const { return order ? HashOrder::parts : parts; }
    [[nodiscard]] std::vector<Slice> arrange(std::span<const Slice> slices) const;
    /// The owner of the range that holds such a key.
    [[nodiscard]] ShardId ownerFrom(const Key& key) const;
    /// Each once, in the order of their first range.
    [[nodiscard]] std::vector<ShardId> distinctShards() const;

    /// Each shard's share of the keys that are too light to follow one by one. Not for ranges.
    [[nodiscard]] ShardWeights lightShares(std::size_t shardCount) const;
};

/// Slices by the place of their range, with runs cut at the boundaries.
[[nodiscard]] std::vector<std::vector<Slice>> byRange(const KeyParts& parts, std::span<const Key> boundaries,
                                                      std::span<const Slice> slices);
/// Those of both, in order, each once.
[[nodiscard]] std::vector<Key> mergedBoundaries(std::vector<Key> one, std::span<const Key> other);

struct DivisionId {
    StoreId group{};
    std::size_t zone = 0;
    friend auto operator<=>(const DivisionId&, const DivisionId&) = default;
};

[[nodiscard]] inline DivisionId divisionOf(const StoreLayout& store, const Key& key)
{
    return {store.group, store.placement->zoneOf(key)};
}

[[nodiscard]] inline bool isOnCommonShards(const StoreLayout& store)
{
    return store.sharding->shards.empty();
}

/// A whole key, such as "tenant_id = 4812".
[[nodiscard]] std::string describeKey(const Dataset& data, const StoreLayout& store, const Key& key);

/// The step from keys to shards, while it is being changed.
struct SchemeDraft {
    Design design; ///< Its nodes include the later ones.
    std::map<DivisionId, Division> divisions;
    std::set<ShardId> pinned; ///< Shards that hold one key and take no other.

    /// A shard with a number that none has had. It is not yet among the common ones.
    ShardId numberShard(NodeId primary);
};

/// The step from keys to shards, between two cutovers.
class Scheme {
public:
    /// As a design starts. It refers to the design.
    Scheme(const Workload& workload, const Design& design);
    /// Divisions that the draft lacks are made afresh from its design.
    Scheme(const Workload& workload, SchemeDraft draft);

    [[nodiscard]] SchemeDraft draft(Duration now) const;

    [[nodiscard]] const Layout& layout() const { return m_routes->layout(); }
    [[nodiscard]] const Design& design() const { return layout().design(); }
    [[nodiscard]] const std::shared_ptr<const Design>& ownDesign() const { return m_design; }
    [[nodiscard]] const std::shared_ptr<const Routes>& routes() const { return m_routes; }
    [[nodiscard]] const Division& division(DivisionId id) const { return m_divisions.at(id); }
    /// Those on the common shards, of one kind or of all.
    [[nodiscard]] std::vector<DivisionId> divisions(std::optional<StrategyKind> kind = {}) const;
    /// Those of them with ranges, of keys or of a hash.
    [[nodiscard]] std::vector<DivisionId> rangedDivisions() const;
    [[nodiscard]] bool isPinned(ShardId shard) const { return m_pinned.contains(shard); }
    [[nodiscard]] bool hasZones() const;

private:
    void route(const Workload& workload, const Design& design);
    [[nodiscard]] Division divide(const PlacementInput& input);

    std::shared_ptr<const Design> m_design;
    std::map<DivisionId, Division> m_divisions;
    std::set<ShardId> m_pinned;
    std::shared_ptr<const Routes> m_routes;
};

} // namespace shardlab
