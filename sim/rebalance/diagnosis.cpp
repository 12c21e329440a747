#include "sim/rebalance/diagnosis.h"

#include "models/core/format.h"
#include "sim/rebalance/siting.h"

#include <fmt/core.h>

namespace shardlab {
namespace {

/// Less than this over a node's due is not worth a remark.
constexpr double notable = 1.2;

struct HeavyKey {
    const StoreLayout* store = nullptr;
    Key key{};
    double weight = 0;
};

/// Whether it stands for the rows that are being inserted, no two of which have one key.
bool isFleeting(const HeavyKey& heavy)
{
    const std::vector<const Field*>& parts = heavy.store->key.parts;
    for (std::size_t part = 0; part < parts.size(); ++part) {
        if (parts[part]->rising == parts[part] && heavy.key.at(part) > parts[part]->values.high)
            return true;
    }
    return false;
}

class Diagnosis {
public:
    explicit Diagnosis(LiveCluster& cluster)
        : m_cluster(cluster),
          m_scheme(cluster.scheme()),
          m_at(std::min(cluster.now(), cluster.scenario().run.duration)),
          m_nodes(static_cast<std::size_t>(std::ranges::count_if(cluster.standings(), [](Standing standing) {
              return standing == Standing::Open || standing == Standing::Reserved;
          })))
    {
    }

    void run()
    {
        strandedNodes();
        if (m_nodes < 2)
            return;
        if (!tooFewKeys()) {
            tooFewShards();
            const bool rising = risingKey();
            if (!rising && !heavyKey(Measure::Work, "work that keys route"))
                hotRange();
            heavyKey(Measure::Bytes, "data");
        }
        if (Siting{m_cluster}.bindsPrimaries() && !wrongRegion(Measure::Work, "work"))
            wrongRegion(Measure::Bytes, "data");
    }

private:
    void say(std::string sentence) { m_cluster.ledger().remark(std::move(sentence)); }

    [[nodiscard]] double sumOf(const ShardWeights& weights) const
    {
        double total = 0;
        for (const ShardId shard : m_scheme.design().commonShards)
            total += weights[shard];
        return total;
    }

    [[nodiscard]] double due() const { return 1 / static_cast<double>(m_nodes); }

    void strandedNodes()
    {
        for (const ShardId shard : m_scheme.design().commonShards) {
            for (const NodeId node : m_cluster.map().copiesOf(shard)) {
                if (m_cluster.standing(node) != Standing::Leaving)
                    continue;
                const auto count =
                    static_cast<std::size_t>(std::ranges::count(m_cluster.standings(), Standing::Leaving));
                return say(
                    fmt::format("Node {}{} cannot leave: shard {} {}.", indexOf(node),
                                count > 1 ? fmt::format(" and {} more", count - 1) : "", indexOf(shard),
                                m_scheme.isPinned(shard) ? "is pinned, and has no node to go to" : "is still on it"));
            }
        }
    }

    /// How many values a division's key has, but no more than there are nodes.
    [[nodiscard]] std::size_t valuesIn(DivisionId id)
    {
        std::set<std::uint64_t> keys;
        const KeyParts& parts = m_scheme.division(id).parts;
        for (const Slice& slice : m_cluster.contents().slices(m_scheme, id, Measure::Bytes, m_at)) {
            if (slice.weight <= 0)
                continue;
            if (slice.fixed < parts.end || keys.size() == m_nodes)
                return m_nodes;
            keys.insert(parts.hash(slice.key));
        }
        return keys.size();
    }

    [[nodiscard]] HeavyKey heaviestIn(DivisionId id, std::span<const Slice> slices) const
    {
        const KeyParts& parts = m_scheme.division(id).parts;
        const double negligible = totalWeight(slices) * due() * 1e-3;
        std::map<std::uint64_t, double> weights;
        HeavyKey heaviest;
        for (const Slice& slice : slices) {
            if (slice.fixed < parts.end || slice.weight <= negligible)
                continue;
            const HeavyKey key{&m_scheme.layout().store(id.group), slice.key,
                               weights[parts.hash(slice.key)] += slice.weight};
            heaviest = key.weight > heaviest.weight && !isFleeting(key) ? key : heaviest;
        }
        return heaviest;
    }

    bool tooFewKeys()
    {
        std::size_t count = 0;
        for (const DivisionId id : m_scheme.divisions())
            count += valuesIn(id);
        const bool few = count > 0 && count * m_scheme.design().replication.copies < m_nodes;
        if (few) {
            say(fmt::format("More nodes cannot help: the key has only {} for {}. Choose a finer one.",
                            counted(count, "value"), counted(m_nodes, "node")));
        }
        return few;
    }

    void tooFewShards()
    {
        const std::size_t shards = m_scheme.design().commonShards.size();
        if (shards * m_scheme.design().replication.copies < m_nodes) {
            say(fmt::format("More nodes cannot help: there {} only {} for {}. Split or reshard first.",
                            shards == 1 ? "is" : "are", counted(shards, "shard"), counted(m_nodes, "node")));
        }
    }

    bool risingKey()
    {
        const auto firstPart = [](const StoreLayout& store) { return store.key.zoned ? 1U : 0U; };
        const std::span stores = m_scheme.layout().stores();
        const auto found = std::ranges::find_if(stores, [&](const StoreLayout& store) {
            return isOnCommonShards(store) && !store.sharding->copied &&
                   store.sharding->spreading.kind == StrategyKind::Range && rises(*store.key.parts[firstPart(store)]) &&
                   m_cluster.contents().rowsWritten(store.table, StatementKind::Insert,
                                                    m_cluster.scenario().run.duration) > 0;
        });
        if (found == stores.end())
            return false;
        say(fmt::format("Moving cannot spread the inserts into {}: {} only rises, so they all fall on the last range, "
                        "wherever it is.",
                        m_cluster.workload().data().table(found->table).name, found->parts[firstPart(*found)].text));
        return true;
    }

    bool heavyKey(Measure measure, std::string_view noun)
    {
        HeavyKey heaviest;
        const auto shards = static_cast<double>(m_scheme.design().commonShards.size());
        double total = measure == Measure::Bytes ? m_cluster.copiedBytes().count * shards : 0;
        for (const DivisionId id : m_scheme.divisions()) {
            const std::vector<Slice> slices = m_cluster.contents().slices(m_scheme, id, measure, m_at);
            heaviest = std::ranges::max(heaviest, heaviestIn(id, slices), {}, &HeavyKey::weight);
            total += totalWeight(slices);
        }
        const double share = heaviest.weight / total;
        if (heaviest.store == nullptr || share <= notable * due())
            return false;
        say(fmt::format("Moving cannot even out the {}: one key, {}, has {} of it, where a node's due is {}.", noun,
                        describeKey(m_cluster.workload().data(), *heaviest.store, heaviest.key), formatShare(share),
                        formatShare(due())));
        return true;
    }

    void hotRange()
    {
        if (m_scheme.divisions(StrategyKind::Range).empty())
            return;
        const ShardWeights work = m_cluster.contents().byShard(m_scheme, Measure::Work, m_at);
        const std::vector<ShardId>& shards = m_scheme.design().commonShards;
        const ShardId hottest = std::ranges::max(shards, {}, [&](ShardId shard) { return work[shard]; });
        const double fair = std::max(due(), 1 / static_cast<double>(shards.size()));
        if (work[hottest] > 1.5 * fair * sumOf(work)) {
            say(fmt::format("Moving cannot even out the work: {} of it is on neighbouring keys, in shard {}. Split by "
                            "load, or hash the key.",
                            formatShare(work[hottest] / sumOf(work)), indexOf(hottest)));
        }
    }

    bool wrongRegion(Measure measure, std::string_view noun)
    {
        const ShardWeights weights = m_cluster.contents().byShard(m_scheme, measure, m_at);
        const std::vector<std::string>& names = m_cluster.scenario().network.regions;
        std::vector<double> held(names.size());
        std::vector<double> nodes(names.size());
        std::vector<bool> gained(names.size());
        for (const ShardId shard : m_scheme.design().commonShards)
            held[indexOf(m_cluster.regionOf(m_cluster.map().primaryOf(shard)))] += weights[shard];
        for (std::size_t node = 0; node < m_cluster.standings().size(); ++node) {
            const NodeLife& life = m_cluster.history().nodes[node];
            if (m_cluster.standings()[node] == Standing::Open) {
                ++nodes[indexOf(life.node.region)];
                gained[indexOf(life.node.region)] = gained[indexOf(life.node.region)] || life.joins > Duration{};
            }
        }
        // With one region for primaries, the others are meant to be idle; only nodes that were added there are wasted.
        const auto level = [&](std::size_t region) { return nodes[region] > 0 ? held[region] / nodes[region] : 0; };
        std::size_t busiest = 0;
        std::optional<std::size_t> idlest;
        for (std::size_t region = 0; region < names.size(); ++region) {
            busiest = level(region) > level(busiest) ? region : busiest;
            const bool counts = nodes[region] > 0 && (gained[region] || m_scheme.hasZones());
            idlest = counts && (!idlest || level(region) < level(*idlest)) ? region : idlest;
        }
        if (!idlest || level(busiest) <= 1.5 * level(*idlest))
            return false;
        say(fmt::format(
            "The spare capacity is in the wrong region: each node in {} has {} of the {} and each in {} {}, "
            "but primaries may not leave their region.",
            names[busiest], formatShare(level(busiest) / sumOf(weights)), noun, names[*idlest],
            formatShare(level(*idlest) / sumOf(weights))));
        return true;
    }

    LiveCluster& m_cluster;
    const Scheme& m_scheme;
    Duration m_at;
    std::size_t m_nodes;
};

} // namespace

void diagnose(LiveCluster& cluster)
{
    Diagnosis{cluster}.run();
}

} // namespace shardlab
