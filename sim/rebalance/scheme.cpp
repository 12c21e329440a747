#include "sim/rebalance/scheme.h"

#include "sim/metrics/hot_keys.h"

namespace shardlab {

bool sameKeys(const Slice& one, const Slice& other, std::size_t parts)
{
    return one.fixed == other.fixed && std::equal(one.key.data(), one.key.data() + one.fixed, other.key.data()) &&
           (one.fixed == parts || (one.next.low == other.next.low && one.next.high == other.next.high));
}

std::string describeKey(const Dataset& data, const StoreLayout& store, const Key& key)
{
    std::string text;
    for (std::size_t part = store.key.zoned ? 1 : 0; part < store.sharding->key.size() + (store.key.zoned ? 1 : 0);
         ++part)
        text += (text.empty() ? "" : ", ") + describePart(data, store.parts[part], key.at(part));
    return text;
}

std::vector<std::vector<Slice>> byRange(const KeyParts& parts, std::span<const Key> boundaries,
                                        std::span<const Slice> slices)
{
    std::vector<std::vector<Slice>> ranges(boundaries.size() + 1);
    for (Slice slice : slices) {
        std::fill_n(slice.key.begin(), parts.first, lowestValue);
        std::fill(slice.key.begin() + static_cast<std::ptrdiff_t>(slice.fixed), slice.key.end(), lowestValue);
        const auto placeOf = [&](std::int64_t next) {
            Key key = slice.key;
            if (slice.fixed < parts.end)
                key.at(slice.fixed) = next;
            return static_cast<std::size_t>(std::ranges::upper_bound(boundaries, key) - boundaries.begin());
        };
        const Slice whole = slice;
        const std::size_t first = placeOf(whole.next.low);
        const std::size_t last = whole.fixed < parts.end ? placeOf(whole.next.high) : first;
        for (std::size_t place = first; place <= last; ++place) {
            if (whole.fixed < parts.end) {
                slice.next.high = place == last ? whole.next.high : boundaries[place].at(whole.fixed) - 1;
                slice.weight = whole.weight * slice.next.size() / whole.next.size();
            }
            if (slice.weight > 0)
                ranges[place].push_back(slice);
            if (place < last)
                slice.next.low = slice.next.high + 1;
        }
    }
    return ranges;
}

std::vector<Key> mergedBoundaries(std::vector<Key> one, std::span<const Key> other)
{
    one.insert(one.end(), other.begin(), other.end());
    std::ranges::sort(one);
    one.erase(std::ranges::unique(one).begin(), one.end());
    return one;
}

std::vector<Slice> Division::arrange(std::span<const Slice> slices) const
{
    if (!order)
        return {slices.begin(), slices.end()};
    std::vector<Slice> arranged{{.next = order->everywhere()}};
    arranged.reserve(slices.size() + 1);
    for (std::size_t index = 0; index < slices.size(); ++index) {
        const Slice& slice = slices[index];
        if (index == positions->size())
            positions->emplace_back(slice, order->positionsOf(slice.key, slice.fixed));
        auto& [known, place] = (*positions)[index];
        if (!sameKeys(known, slice, parts.end)) {
            known = slice;
            place = order->positionsOf(slice.key, slice.fixed);
        }
        if (slice.fixed < parts.end && place.size() == order->everywhere().size())
            arranged.front().weight += slice.weight;
        else
            arranged.push_back({HashOrder::keyAt(place.low), slice.fixed == parts.end ? 1U : 0U, place, slice.weight});
    }
    return arranged;
}

ShardId Division::ownerFrom(const Key& key) const
{
    return shards[std::ranges::upper_bound(boundaries, key) - boundaries.begin()];
}

std::vector<ShardId> Division::distinctShards() const
{
    std::vector<ShardId> distinct;
    std::set<ShardId> seen;
    std::ranges::copy_if(shards, std::back_inserter(distinct),
                         [&](ShardId shard) { return seen.insert(shard).second; });
    return distinct;
}

ShardWeights Division::lightShares(std::size_t shardCount) const
{
    ShardWeights shares{shardCount};
    placement->spread({.weight = 1}, shares);
    shares.settle();
    return shares;
}

ShardId SchemeDraft::numberShard(NodeId primary)
{
    design.shardNodes.push_back(primary);
    return idAt<ShardId>(design.shardNodes.size() - 1);
}

Scheme::Scheme(const Workload& workload, const Design& design)
{
    route(workload, design);
}

Scheme::Scheme(const Workload& workload, SchemeDraft draft)
    : m_design(std::make_shared<const Design>(std::move(draft.design))),
      m_divisions(std::move(draft.divisions)),
      m_pinned(std::move(draft.pinned))
{
    route(workload, *m_design);
}

void Scheme::route(const Workload& workload, const Design& design)
{
    m_routes = std::make_shared<const Routes>(workload, design, [this](PlacementInput input) {
        const DivisionId id{idAt<StoreId>(input.store), input.zone};
        Division& division = m_divisions.contains(id) ? m_divisions[id] : m_divisions[id] = divide(input);
        if (!division.placement) {
            input.shards = division.shards;
            if (division.order)
                division.placement = makeHashRangePlacement(input, division.order, division.boundaries);
            else if (division.kind == StrategyKind::Range)
                division.placement = makeRangePlacement(input, division.boundaries);
            else
                division.placement = makePlacement(input);
        }
        return division.placement;
    });
}

Division Scheme::divide(const PlacementInput& input)
{
    const Spreading& spreading = input.sharding->spreading;
    Division division{spreading.kind, input.parts, input.shards};
    if (spreading.kind == StrategyKind::Range)
        division.boundaries = firstBoundaries(input);
    if (hasHashRanges(spreading)) {
        division.order = std::make_shared<const HashOrder>(input);
        division.positions = std::make_shared<std::vector<std::pair<Slice, Run>>>();
        division.boundaries = division.order->firstBoundaries(division.shards);
    }
    for (const DirectoryEntry& entry : spreading.directory) {
        if (const auto key = encodeKey(input, entry.key))
            division.listed.push_back(*key);
        if (entry.exclusive)
            m_pinned.insert(input.shards[entry.shard]);
    }
    return division;
}

SchemeDraft Scheme::draft(Duration now) const
{
    SchemeDraft draft{design(), m_divisions, m_pinned};
    Design& next = draft.design;
    next.nodes.insert(next.nodes.end(), next.laterNodes.begin(), next.laterNodes.end());
    next.laterNodes = {};
    next.reshapes = {};
    next.since = now;
    return draft;
}

std::vector<DivisionId> Scheme::divisions(std::optional<StrategyKind> kind) const
{
    std::vector<DivisionId> ids;
    for (const auto& [id, division] : m_divisions) {
        if (isOnCommonShards(layout().store(id.group)) && kind.value_or(division.kind) == division.kind)
            ids.push_back(id);
    }
    return ids;
}

std::vector<DivisionId> Scheme::rangedDivisions() const
{
    std::vector<DivisionId> ids = divisions();
    std::erase_if(ids, [this](DivisionId id) { return !division(id).hasRanges(); });
    return ids;
}

bool Scheme::hasZones() const
{
    return std::ranges::any_of(layout().stores(), [](const StoreLayout& store) {
        return isOnCommonShards(store) && store.sharding->zoneKey.has_value();
    });
}

} // namespace shardlab
