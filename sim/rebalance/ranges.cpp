#include "sim/rebalance/ranges.h"

#include "models/core/format.h"
#include "models/placement/even_split.h"
#include "sim/rebalance/mover.h"
#include "sim/rebalance/overlays.h"

#include <fmt/core.h>

#include <bit>

namespace shardlab {
namespace {

/// By this factor a shard that would not split must grow before it is tried again.
constexpr double growthBeforeRetry = 1.1;

/// The boundaries that cut a range of a hash into equal ones.
std::vector<Key> equalWidths(const Division& division, std::size_t place, std::size_t pieces)
{
    const std::vector<Key>& boundaries = division.boundaries;
    if (place > boundaries.size())
        return {};
    const std::int64_t low = place > 0 ? boundaries[place - 1][0] : 0;
    const std::int64_t high = place < boundaries.size() ? boundaries[place][0] : division.order->space().size();
    const std::int64_t count = std::min(static_cast<std::int64_t>(pieces), high - low);
    std::vector<Key> keys;
    for (std::int64_t piece = 1; piece < count; ++piece)
        keys.push_back(HashOrder::keyAt(low + (high - low) / count * piece));
    return keys;
}

/// Finds where to cut shards, in every division that has them.
class Cutter {
public:
    explicit Cutter(LiveCluster& cluster) : m_cluster(cluster)
    {
        for (const DivisionId id : cluster.scheme().rangedDivisions()) {
            const std::vector<ShardId>& shards = cluster.scheme().division(id).shards;
            for (std::size_t place = 0; place < shards.size(); ++place)
                m_places[shards[place]].try_emplace(id, place);
        }
    }

    /// How much of a measure lies in the shard's ranges.
    [[nodiscard]] double amountIn(ShardId shard, Measure measure)
    {
        double amount = 0;
        for (const auto& [id, place] : m_places[shard])
            amount += totalWeight(slicesOf(id, place, measure));
        return amount;
    }

    /// Returns how many further shards the cuts need.
    std::size_t cut(ShardId shard, Measure measure, std::size_t pieces)
    {
        std::size_t most = 0;
        for (const auto& [id, place] : m_places[shard]) {
            const Division& division = m_cluster.scheme().division(id);
            const bool byWidth = division.order && division.order->regrowth() == Regrowth::Halve;
            std::vector<Key> keys = byWidth ? equalWidths(division, place, pieces)
                                            : evenSplit(slicesOf(id, place, measure), division.rangeParts(), pieces);
            std::erase_if(keys, [&, at = place](const Key& key) {
                return (at > 0 && key <= division.boundaries[at - 1]) ||
                       (at < division.boundaries.size() && key >= division.boundaries[at]);
            });
            most = std::max(most, keys.size());
            m_cuts[id][place] = std::move(keys);
        }
        return most;
    }

    [[nodiscard]] std::string obstacleIn(ShardId shard, Measure measure)
    {
        for (const auto& [id, place] : m_places[shard]) {
            const std::vector<Slice>& slices = slicesOf(id, place, measure);
            const StoreLayout& store = m_cluster.scheme().layout().store(id.group);
            if (slices.empty())
                continue;
            if (m_cluster.scheme().division(id).order)
                return fmt::format("{} is all on keys of one hash",
                                   measure == Measure::Bytes ? "its data" : "its traffic");
            if (measure != Measure::Bytes && rises(*store.key.parts[m_cluster.scheme().division(id).parts.first]))
                return "its traffic is on the newest keys, which stay next to each other wherever it is cut";
            Slice only = slices.front();
            if (only.fixed < store.parts.size())
                only.key.at(only.fixed) = only.next.low;
            if (only.fixed + 1 >= store.parts.size()) {
                return fmt::format("{} is all one key, {}", measure == Measure::Bytes ? "it" : "its traffic",
                                   describeKey(m_cluster.workload().data(), store, only.key));
            }
        }
        return "it has no range with keys to part";
    }

    void apply(SchemeDraft& draft, const std::map<ShardId, std::vector<ShardId>>& offspring) const
    {
        for (const auto& [id, cuts] : m_cuts) {
            Division& division = draft.divisions.at(id);
            const std::vector<ShardId> shards = std::exchange(division.shards, {});
            const std::vector<Key> boundaries = std::exchange(division.boundaries, {});
            for (std::size_t place = 0; place < shards.size(); ++place) {
                division.shards.push_back(shards[place]);
                if (const auto found = cuts.find(place); found != cuts.end() && offspring.contains(shards[place])) {
                    std::ranges::copy(found->second, std::back_inserter(division.boundaries));
                    std::copy_n(offspring.at(shards[place]).begin(), found->second.size(),
                                std::back_inserter(division.shards));
                }
                if (place < boundaries.size())
                    division.boundaries.push_back(boundaries[place]);
            }
            division.placement.reset();
        }
    }

private:
    const std::vector<Slice>& slicesOf(DivisionId id, std::size_t place, Measure measure)
    {
        auto& ranges = m_slices[{id, measure}];
        if (ranges.empty()) {
            const Scheme& scheme = m_cluster.scheme();
            const Division& division = scheme.division(id);
            ranges = byRange(division.rangeParts(), division.boundaries,
                             division.arrange(m_cluster.contents().slices(scheme, id, measure, m_cluster.now())));
            ranges.resize(division.shards.size());
        }
        return ranges[place];
    }

    LiveCluster& m_cluster;
    std::map<ShardId, std::map<DivisionId, std::size_t>> m_places;
    std::map<std::pair<DivisionId, Measure>, std::vector<std::vector<Slice>>> m_slices;
    std::map<DivisionId, std::map<std::size_t, std::vector<Key>>> m_cuts;
};

/// Gives the ranges of some shards to others, and joins those that are then one shard's and next to each other.
void joinRanges(Division& division, const std::map<ShardId, ShardId>& heirs)
{
    const std::vector<ShardId> shards = std::exchange(division.shards, {});
    const std::vector<Key> boundaries = std::exchange(division.boundaries, {});
    for (std::size_t place = 0; place < shards.size(); ++place) {
        const auto heir = heirs.find(shards[place]);
        const ShardId shard = heir == heirs.end() ? shards[place] : heir->second;
        if (place > 0 && division.shards.back() == shard)
            continue;
        division.shards.push_back(shard);
        if (place > 0 && place <= boundaries.size())
            division.boundaries.push_back(boundaries[place - 1]);
    }
    division.placement.reset();
}

} // namespace

bool Ranges::checkLimit(std::size_t newShards, const Reshape* request)
{
    const auto limit = m_cluster.cutoverLimit(newShards);
    if (limit && request != nullptr) {
        m_cluster.ledger().decline(*request, *limit);
    } else if (limit) {
        m_exhausted = true;
        m_cluster.ledger().remark(
            fmt::format("Ranges stop splitting and merging at {}: {}.", formatDuration(m_cluster.now()), *limit));
    }
    return !limit;
}

void Ranges::splitAll(std::span<const Cut> cuts, const Reshape* request)
{
    Cutter cutter{m_cluster};
    std::vector<std::pair<ShardId, std::size_t>> gains;
    std::size_t total = 0;
    for (const Cut& cut : cuts) {
        // Halving goes on until the pieces are within the limit. It cannot lessen what the ranges do not hold.
        const double amount = cutter.amountIn(cut.shard, cut.measure);
        const double due = cut.limit ? std::clamp(std::ceil(amount / *cut.limit), 2.0, 0x1p20) : 2;
        const bool worthIt = !cut.limit || amount > *cut.limit / 2;
        const std::size_t gain =
            worthIt ? cutter.cut(cut.shard, cut.measure, std::bit_ceil(static_cast<std::size_t>(due))) : 0;
        if (gain > 0) {
            total += gain;
            if (!checkLimit(total, request))
                return;
            gains.emplace_back(cut.shard, gain);
            continue;
        }
        const std::string obstacle = fmt::format("shard {} cannot be split, since {}", indexOf(cut.shard),
                                                 worthIt ? cutter.obstacleIn(cut.shard, cut.measure)
                                                         : "most of what it bears has nothing to do with its range");
        m_unsplittable[{cut.shard, cut.measure}] = cut.amount;
        if (request != nullptr)
            m_cluster.ledger().decline(*request, obstacle);
        else if (cut.measure == Measure::Bytes)
            m_cluster.ledger().remarkOnce("jumbo", fmt::format("Though it is past split_size, {}.", obstacle));
        else
            m_cluster.ledger().remarkOnce("hot range", fmt::format("Though it is past split_load, {}.", obstacle));
    }
    if (gains.empty())
        return;

    SchemeDraft draft = m_cluster.scheme().draft(m_cluster.now());
    ShardMap map = m_cluster.map();
    std::map<ShardId, std::vector<ShardId>> offspring;
    for (const auto& [shard, gain] : gains) {
        for (std::size_t count = 0; count < gain; ++count) {
            offspring[shard].push_back(draft.numberShard(map.primaryOf(shard)));
            map.assign(offspring[shard].back(), m_cluster.map().copiesOf(shard));
        }
    }
    std::vector<ShardId>& common = draft.design.commonShards;
    for (const ShardId shard : std::exchange(common, {})) {
        common.push_back(shard);
        if (const auto found = offspring.find(shard); found != offspring.end())
            common.insert(common.end(), found->second.begin(), found->second.end());
    }
    cutter.apply(draft, offspring);
    draft.design.shardPerNode = false;
    m_cluster.cutOver(Scheme{m_cluster.workload(), std::move(draft)}, std::move(map), {});
    m_cluster.ledger().countSplits(total);
    for (const auto& [shard, gain] : gains)
        m_cluster.setAnchor(shard, LiveCluster::Anchor::None); // Half of its writes may be few enough to catch up with.
}

void Ranges::mergeAll(const std::map<ShardId, ShardId>& heirs, const Reshape* request)
{
    if (heirs.empty() || !checkLimit(0, request))
        return;
    const Scheme& scheme = m_cluster.scheme();
    SchemeDraft draft = scheme.draft(m_cluster.now());
    for (const DivisionId id : scheme.divisions()) {
        if (Division& division = draft.divisions.at(id); division.hasRanges())
            joinRanges(division, heirs);
        else
            bequeath(division, heirs, m_cluster.map().size());
    }
    std::erase_if(draft.design.commonShards, [&](ShardId shard) { return heirs.contains(shard); });
    draft.design.shardPerNode = false;

    const Bytes copied = m_cluster.copiedBytes();
    Transition next{Scheme{m_cluster.workload(), std::move(draft)}, m_cluster.map()};
    for (const auto& [shard, heir] : heirs)
        next.handovers.push_back({shard, heir, {std::max(m_cluster.bytesOf(shard).count - copied.count, 0.0)}, 1, 1});
    next.allNeeded = true;
    if (transit(m_cluster, std::move(next))) {
        m_cluster.ledger().countMerges(heirs.size());
        return;
    }
    for (const auto& [shard, heir] : heirs)
        m_cluster.setAnchor(shard, LiveCluster::Anchor::Stuck);
}

std::vector<std::span<const ShardId>> Ranges::neighbours() const
{
    const std::vector<DivisionId> ids = m_cluster.scheme().rangedDivisions();
    // Zones come first, since a merge may not cross them.
    const auto zoned = std::ranges::find_if(
        ids, [this](DivisionId id) { return m_cluster.scheme().layout().store(id.group).key.zoned; });
    std::vector<std::span<const ShardId>> lists;
    for (const DivisionId id : ids) {
        const Division& division = m_cluster.scheme().division(id);
        // A shard with several ranges has no one neighbour.
        if (id.group == (zoned == ids.end() ? ids.front() : *zoned).group &&
            division.distinctShards().size() == division.shards.size())
            lists.emplace_back(division.shards);
    }
    return lists;
}

bool Ranges::mayMerge(ShardId lower, ShardId upper) const
{
    const auto regionOf = [this](ShardId shard) { return m_cluster.regionOf(m_cluster.map().primaryOf(shard)); };
    const Scheme& scheme = m_cluster.scheme();
    return !scheme.isPinned(lower) && !scheme.isPinned(upper) &&
           (regionOf(lower) == regionOf(upper) || !scheme.hasZones());
}

std::vector<Ranges::Cut> Ranges::dueCuts()
{
    const Rebalancing& settings = m_cluster.settings();
    std::vector<Cut> cuts;
    const auto consider = [&](const Cut& cut) {
        const auto tried = m_unsplittable.find({cut.shard, cut.measure});
        const bool due = cut.amount > *cut.limit * (1 + 1e-9) && !m_cluster.scheme().isPinned(cut.shard) &&
                         (tried == m_unsplittable.end() || cut.amount > tried->second * growthBeforeRetry);
        if (due)
            cuts.push_back(cut);
        return due;
    };
    for (const ShardId shard : m_cluster.design().commonShards) {
        if (settings.splitSize &&
            consider({shard, Measure::Bytes, settings.splitSize->count, m_cluster.bytesOf(shard).count}))
            continue;
        if (settings.splitLoad)
            consider({shard, Measure::Operations, settings.splitLoad, operationsOn(shard)});
    }
    return cuts;
}

double Ranges::operationsOn(ShardId shard)
{
    const Rebalancing& settings = m_cluster.settings();
    if (!settings.splitLoad && !settings.mergeLoad)
        return 0;
    const ShardDemand& demand = m_cluster.demand()[indexOf(shard)];
    return demand.reads + demand.writes;
}

std::map<ShardId, ShardId> Ranges::dueMerges()
{
    const Rebalancing& settings = m_cluster.settings();
    std::map<ShardId, ShardId> heirs;
    if (!settings.mergeSize && !settings.mergeLoad)
        return heirs;
    // Without a limit of its own, a merge must at least not undo a split.
    constexpr double none = std::numeric_limits<double>::infinity();
    const double mostBytes =
        settings.mergeSize.value_or(Bytes{settings.splitSize.value_or(Bytes{none}).count / 2}).count;
    const double mostOperations = settings.mergeLoad.value_or(settings.splitLoad.value_or(none) / 2);
    for (const std::span shards : neighbours()) {
        ShardId heir = shards.front();
        double bytes = none;
        double operations = 0;
        for (const ShardId shard : shards) {
            bytes += m_cluster.bytesOf(shard).count;
            operations += operationsOn(shard);
            if (bytes < mostBytes && operations < mostOperations && mayMerge(heir, shard) &&
                m_cluster.anchorOf(shard) == LiveCluster::Anchor::None) {
                heirs[shard] = heir;
            } else {
                heir = shard;
                bytes = m_cluster.bytesOf(shard).count;
                operations = operationsOn(shard);
            }
        }
    }
    return heirs;
}

void Ranges::review()
{
    if (m_exhausted || m_cluster.scheme().rangedDivisions().empty())
        return;
    if (const std::vector<Cut> cuts = dueCuts(); !cuts.empty())
        splitAll(cuts, nullptr);
    if (!m_exhausted)
        mergeAll(dueMerges(), nullptr);
}

void Ranges::split(const Reshape& request)
{
    if (m_cluster.checkShard(request, request.shard))
        splitAll(std::array{Cut{request.shard}}, &request);
}

void Ranges::merge(const Reshape& request)
{
    if (!m_cluster.checkShard(request, request.shard))
        return;
    for (const std::span shards : neighbours()) {
        const auto found = std::ranges::find(shards, request.shard);
        if (shards.end() - found > 1 && mayMerge(found[0], found[1]))
            return mergeAll({{found[1], found[0]}}, &request);
    }
    m_cluster.ledger().decline(request,
                               fmt::format("shard {} has no next range to merge with", indexOf(request.shard)));
}

} // namespace shardlab
