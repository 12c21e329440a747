#include "models/placement/even_split.h"
#include "models/scenario/engine.h"
#include "sim/rebalance/balancer.h"
#include "sim/rebalance/overlays.h"
#include "sim/rebalance/redivide.h"
#include "sim/rebalance/regrowth.h"

namespace shardlab {
namespace {

/// Nothing unless a real system hands the division's ranges about.
std::optional<Regrowth> regrowthOf(const Division& division, const Design& design)
{
    if (division.order)
        return division.order->regrowth();
    const bool chunks = division.kind == StrategyKind::Range && design.engine && design.engine->movesChunks;
    return chunks ? std::optional{Regrowth::Chunks} : std::nullopt;
}

/// Adds and retires shards in a draft, and then divides the keys among them.
class Resizer {
public:
    explicit Resizer(LiveCluster& cluster)
        : m_cluster(cluster), m_scheme(cluster.scheme()), m_draft(m_scheme.draft(cluster.now()))
    {
        for (const DivisionId id : m_scheme.divisions())
            m_lists[id] = m_scheme.division(id).distinctShards();
        for (std::size_t shard = 0; shard < cluster.map().size(); ++shard)
            m_draft.design.shardNodes[shard] = cluster.map().primaryOf(idAt<ShardId>(shard));
    }

    /// Its primary is on the node, or else on the one with the fewest in the region that has all primaries.
    ShardId addShard(NodeId node)
    {
        const RegionId region = m_cluster.design().replication.primaryRegion.value_or(m_cluster.regionOf(node));
        const ShardId shard =
            m_draft.numberShard(region == m_cluster.regionOf(node) ? node : hostIn(region).value_or(node));
        m_draft.design.commonShards.push_back(shard);
        for (auto& [id, shards] : m_lists) {
            const std::vector<Zone>& zones = m_scheme.layout().store(id.group).sharding->zones;
            if (zones.empty() || zones[id.zone].region == region)
                shards.push_back(shard);
        }
        return shard;
    }

    /// A shard stays, and moves as a whole, if it is pinned or is the last that could take some keys.
    void retire(const std::set<ShardId>& wanted)
    {
        std::set<ShardId> going = wanted;
        std::erase_if(going, [this](ShardId shard) { return m_scheme.isPinned(shard); });
        for (const auto& [id, shards] : m_lists) {
            const auto stays = [&](ShardId shard) { return !going.contains(shard) && !m_scheme.isPinned(shard); };
            if (std::ranges::none_of(shards, stays))
                going.erase(*std::ranges::find_if(shards, [&](ShardId shard) { return going.contains(shard); }));
        }
        const auto goes = [&](ShardId shard) { return going.contains(shard); };
        std::erase_if(m_draft.design.commonShards, goes);
        for (auto& [id, shards] : m_lists) {
            // Under a hash, the last shard takes the place of one that goes, so that no other changes its own.
            for (std::size_t place = shards.size(); m_scheme.division(id).kind == StrategyKind::Hash && place-- > 0;) {
                if (goes(shards[place])) {
                    shards[place] = shards.back();
                    shards.pop_back();
                }
            }
            std::erase_if(shards, goes);
        }
    }

    /// Without `all`, only the divisions whose shards have changed. Returns whether any key may have changed shard.
    bool divide(bool all)
    {
        for (auto& [id, shards] : m_lists) {
            Division& division = m_draft.divisions.at(id);
            if (const auto regrowth = regrowthOf(division, m_draft.design)) {
                const bool weighed =
                    regrowth == Regrowth::Chunks && (!division.order || m_cluster.settings().by != Evenness::Count);
                if (shards != division.distinctShards() || (all && weighed))
                    regrow(division, *regrowth, shards, weighed ? slicesOf(id) : std::vector<Slice>{}, jumboSize());
                continue;
            }
            if (shards == division.shards && (!all || division.kind == StrategyKind::Hash))
                continue;
            if (division.kind == StrategyKind::Lookup) {
                evenDirectory(division, shards, capacitiesOf(id), slicesOf(id));
                continue;
            }
            if (division.kind == StrategyKind::Range)
                division.boundaries = evenSplit(slicesOf(id), division.parts, shards.size());
            division.shards = shards;
            division.placement.reset();
        }
        return std::ranges::any_of(m_scheme.divisions(), [this](DivisionId id) {
            const Division& before = m_scheme.division(id);
            const Division& after = m_draft.divisions.at(id);
            return before.shards != after.shards || before.boundaries != after.boundaries ||
                   (!before.hasRanges() && before.placement != after.placement);
        });
    }

    [[nodiscard]] Transition transition() &&
    {
        ShardMap map = mapWithNewShards();
        Transition next{Scheme{m_cluster.workload(), std::move(m_draft)}, std::move(map)};
        next.handovers =
            handoversBetween(m_scheme, next.scheme, Descent::Revised, m_cluster.contents(), m_cluster.now());
        // Primaries stay where they are, unless their node leaves.
        if (m_cluster.design().replication.copies == 1 &&
            std::ranges::count(m_cluster.standings(), Standing::Leaving) == 0)
            return next;
        const BalanceTask task{next.map,
                               next.scheme.design().commonShards,
                               m_cluster.contents().shardBytes(next.scheme, m_cluster.now()),
                               Evenness::Count,
                               0,
                               true};
        for (const auto& [shard, from, to] : chooseRelocations(m_cluster, task))
            next.map.move(shard, from, to);
        return next;
    }

private:
    [[nodiscard]] std::optional<NodeId> hostIn(RegionId region)
    {
        if (m_hosts.empty()) {
            const std::vector<std::size_t> counts = primaryCounts();
            for (std::size_t index = 0; index < counts.size(); ++index) {
                const auto node = idAt<NodeId>(index);
                if (m_cluster.standing(node) == Standing::Open && m_cluster.regionOf(node) == region)
                    m_hosts.emplace(counts[index], node);
            }
        }
        if (m_hosts.empty())
            return std::nullopt;
        const auto [count, node] = m_hosts.extract(m_hosts.begin()).value();
        m_hosts.emplace(count + 1, node);
        return node;
    }

    [[nodiscard]] std::vector<std::size_t> primaryCounts() const
    {
        std::vector<std::size_t> counts(m_draft.design.nodes.size());
        for (const ShardId shard : m_draft.design.commonShards)
            ++counts[indexOf(m_draft.design.shardNodes[indexOf(shard)])];
        return counts;
    }

    [[nodiscard]] std::optional<double> jumboSize() const
    {
        const auto& engine = m_draft.design.engine;
        const bool applies = engine && engine->jumboSize && m_cluster.settings().by == Evenness::Bytes;
        return applies ? std::optional{engine->jumboSize->count} : std::nullopt;
    }

    [[nodiscard]] bool byLoad(DivisionId id) const
    {
        return m_cluster.settings().by == Evenness::Load ||
               (m_scheme.division(id).kind == StrategyKind::Lookup &&
                m_scheme.layout().store(id.group).sharding->spreading.balance == Balance::Load);
    }

    [[nodiscard]] std::vector<Slice> slicesOf(DivisionId id) const
    {
        std::vector<Slice> slices;
        if (byLoad(id))
            slices = m_cluster.contents().slices(m_scheme, id, Measure::Work, m_cluster.now());
        return slices.empty() ? m_cluster.contents().slices(m_scheme, id, Measure::Bytes, m_cluster.now()) : slices;
    }

    /// By shard: its part of its node's.
    [[nodiscard]] std::vector<double> capacitiesOf(DivisionId id) const
    {
        const std::vector<double> byNode = m_cluster.capacities(byLoad(id) ? Evenness::Load : Evenness::Bytes);
        const std::vector<std::size_t> counts = primaryCounts();
        std::vector<double> capacities(m_draft.design.shardNodes.size());
        for (const ShardId shard : m_draft.design.commonShards) {
            const std::size_t node = indexOf(m_draft.design.shardNodes[indexOf(shard)]);
            capacities[indexOf(shard)] =
                m_scheme.isPinned(shard) ? 0 : byNode[node] / static_cast<double>(counts[node]);
        }
        return capacities;
    }

    [[nodiscard]] ShardMap mapWithNewShards() const
    {
        ShardMap map = m_cluster.map();
        const ShardMap fresh = freshMap(m_cluster, m_draft.design);
        for (std::size_t shard = map.size(); shard < fresh.size(); ++shard)
            map.assign(idAt<ShardId>(shard), fresh.copiesOf(idAt<ShardId>(shard)));
        return map;
    }

    LiveCluster& m_cluster;
    const Scheme& m_scheme;
    SchemeDraft m_draft;
    std::map<DivisionId, std::vector<ShardId>> m_lists;
    std::set<std::pair<std::size_t, NodeId>> m_hosts;
};

} // namespace

ShardMap freshMap(const LiveCluster& cluster, Design design)
{
    for (std::size_t node = 0; node < design.nodes.size(); ++node) {
        const Standing standing = cluster.standings()[node];
        if (design.nodes[node].pool == 0 && (standing == Standing::Absent || standing == Standing::Leaving))
            design.nodes[node].pool = std::numeric_limits<std::uint32_t>::max();
    }
    return ShardMap{design};
}

void ShardPerNode::pairUp()
{
    m_shards.clear();
    const std::vector<ShardId>& shards = m_cluster.design().commonShards;
    std::vector<ShardId> unpaired;
    for (const ShardId shard : shards) {
        if (!m_shards.try_emplace(m_cluster.map().primaryOf(shard), shard).second)
            unpaired.push_back(shard);
    }
    for (std::size_t node = m_cluster.standings().size(); node-- > 0 && !unpaired.empty();) {
        if (m_cluster.standings()[node] != Standing::Absent &&
            m_shards.try_emplace(idAt<NodeId>(node), unpaired.back()).second)
            unpaired.pop_back();
    }
}

bool ShardPerNode::movesChunks() const
{
    const Design& design = m_cluster.design();
    return design.shardPerNode && m_cluster.settings().by != Evenness::Count &&
           std::ranges::any_of(m_cluster.scheme().divisions(), [&](DivisionId id) {
               return regrowthOf(m_cluster.scheme().division(id), design) == Regrowth::Chunks;
           });
}

void ShardPerNode::evenChunks()
{
    if (m_looksToSkip > 0) {
        --m_looksToSkip;
        return;
    }
    if (!isUneven(m_cluster) || m_cluster.cutoverLimit(0))
        return;
    Resizer resizer{m_cluster};
    std::optional<Transition> next =
        resizer.divide(true) ? std::optional{std::move(resizer).transition()} : std::nullopt;
    const bool moves =
        next && std::ranges::any_of(next->handovers, [](const Handover& each) { return each.from != each.to; });
    m_failedLooks = moves && transit(m_cluster, std::move(*next)) ? 0 : 2 * m_failedLooks + 1;
    m_looksToSkip = m_failedLooks;
}

void ShardPerNode::resize(const Reshape& request)
{
    const bool adding = request.kind == ReshapeKind::AddNodes;
    if (const auto limit = m_cluster.cutoverLimit(adding ? request.nodes.size() : 0))
        return m_cluster.ledger().decline(request, *limit);
    Resizer resizer{m_cluster};
    std::map<NodeId, ShardId> shards = m_shards;
    std::set<ShardId> going;
    for (const NodeId node : request.nodes) {
        if (adding)
            shards[node] = resizer.addShard(node);
        else if (const auto entry = shards.extract(node))
            going.insert(entry.mapped());
    }
    resizer.retire(going);
    resizer.divide(request.kind == ReshapeKind::Balance);
    if (transit(m_cluster, std::move(resizer).transition()))
        m_shards = std::move(shards);
    m_cluster.releaseNodes();
}

} // namespace shardlab
