#include "sim/plan/sizing.h"

#include "models/core/format.h"
#include "models/scenario/layout.h"
#include "models/workload/pace.h"
#include "sim/plan/edge.h"
#include "sim/plan/trial_length.h"
#include "sim/study/remedies.h"

#include <fmt/format.h>

#include <set>

namespace shardlab {
namespace {

/// Which keys happen to share a node changes with every size, so that many are tried one by one before it takes
/// strides.
constexpr std::size_t sizesInARow = 24;
constexpr double stride = 1.25;
/// A size that the estimate fails by less than this may hold in a run, and a few of those are tried.
constexpr double nearMiss = 1.05;
constexpr std::size_t mostNearMisses = 3;
/// A load that is over its goal by less than this is left to a run, so that the answer is the one that runs would give.
constexpr double withinNoise = 1.02;

/// The findings that can say why more nodes do not help.
bool explainsDeadEnd(const Finding& finding)
{
    using enum FindingKind;
    constexpr std::array causes{Residency, Isolation, HotKey,       RisingKey,  EmptyKey,
                                FewValues, FanOut,    ShardCeiling, EngineLimit};
    return finding.severity == Severity::Critical && std::ranges::count(causes, finding.kind) > 0;
}

class SizeSearch {
public:
    SizeSearch(const DesignSizes& sizes, Demand demand, Loss loss, std::size_t least, const RunControl& control)
        : m_sizes(sizes), m_demand(demand), m_loss(loss), m_least(least), m_control(control)
    {
    }

    Sizing run()
    {
        const std::size_t likely = likelySize();
        m_most = std::max(mostUseful(likely), m_least);
        std::optional<std::size_t> guess = scanFrom(std::clamp(likely * 3 / 5, m_least, m_most));
        if (guess && *guess == likely * 3 / 5) // Overload and misses in memory had inflated the work.
            guess = scanFrom(m_least);
        if (m_strains.empty())
            return {.basis = Basis::Estimated, .obstacle = "No number of nodes has room for its copies."};

        const std::size_t own = m_sizes.ownSize();
        if (own >= m_least && guess.value_or(own) >= own && copes(own))
            guess = m_most = own;
        guess = guess ? guess : sizeThatRunsFind();
        if (!guess)
            return deadEnd();
        if (std::optional<Sizing> refusal = residencyBreachOn(*guess))
            return std::move(*refusal);
        const std::size_t found = luckierThan(fewestByRuns(*guess));
        return found > m_most ? deadEnd() : sizingOf(found);
    }

private:
    /// How many nodes the work would fill if it were spread evenly, and how many the bytes.
    [[nodiscard]] std::pair<double, double> nodesFilled(const Specimen& own) const
    {
        const ClusterEstimate& cluster = own.cluster(m_demand, m_control);
        double work = 0;
        double bytes = 0;
        for (std::size_t node = 0; node < own.nodes().size(); ++node) {
            const Node& hardware = own.nodes()[node].node;
            const std::optional<Bytes> storage = own.scenario().nodeTypes[indexOf(hardware.type)].storage;
            work += isCommon(hardware) ? cluster.nodes[node].utilization : 0;
            bytes += isCommon(hardware) && storage ? cluster.nodes[node].bytes.count / storage->count : 0;
        }
        return {work, bytes};
    }

    [[nodiscard]] std::size_t likelySize() const
    {
        const auto [work, bytes] = nodesFilled(m_sizes.own(m_control));
        return static_cast<std::size_t>(std::clamp(std::max(work, bytes), 1.0, 1e5));
    }

    /// The largest size that cannot even nearly hold the work or the bytes that `nodes` are found to have. More nodes
    /// lessen neither, unless they differ, or end misses in memory or retries.
    [[nodiscard]] std::size_t lastHopelessFrom(std::size_t nodes) const
    {
        const Specimen* specimen = m_sizes.sized(nodes, m_control);
        const Scenario& scenario = m_sizes.scenario();
        const Design& design = m_sizes.design();
        const NodeTypeId type = design.nodes.front().type;
        if (specimen == nullptr || !isSteady(scenario, design) || !isOpen(scenario) ||
            scenario.nodeTypes[indexOf(type)].memory ||
            std::ranges::any_of(scenario.clients, [](const Clients& clients) { return clients.retries > 0; }) ||
            std::ranges::any_of(design.nodes, [&](const Node& node) { return isCommon(node) && node.type != type; }))
            return nodes;
        const auto [work, bytes] = nodesFilled(*specimen);
        const double needed =
            std::max(work / ceilingOf(scenario, Resource::Compute), bytes / ceilingOf(scenario, Resource::Storage));
        return std::max(nodes, static_cast<std::size_t>(std::min(needed / nearMiss, static_cast<double>(m_most - 1))));
    }

    [[nodiscard]] bool shardsAreFixed() const
    {
        const Design& design = m_sizes.design();
        return !design.shardPerNode && !design.rebalancing.splitSize && !design.rebalancing.splitLoad;
    }

    [[nodiscard]] std::size_t mostUseful(std::size_t likely) const
    {
        const Design& design = m_sizes.design();
        const std::size_t own = m_sizes.ownSize();
        const std::size_t copies = design.replication.copies + (m_loss == Loss::None ? 0 : 2);
        const std::size_t ample = std::min<std::size_t>(std::max({16 * likely, 4 * own, std::size_t{64}}), 100'000);
        return shardsAreFixed() ? std::clamp(design.commonShards.size() * copies, own, std::max(ample, own)) : ample;
    }

    [[nodiscard]] bool copesByEstimate(std::size_t nodes)
    {
        const Specimen* specimen = m_sizes.sized(nodes, m_control);
        if (specimen == nullptr)
            return false;
        const Reading reading = specimen->estimate(m_demand, m_loss, m_control);
        m_strains[nodes] = reading.strain;
        return reading.copes();
    }

    /// The first size that copes by the estimate.
    std::optional<std::size_t> scanFrom(std::size_t first)
    {
        for (std::size_t nodes = first, failed = first - 1; failed < m_most;) {
            if (copesByEstimate(nodes)) {
                const auto fails = [&](std::int64_t size) { return !copesByEstimate(static_cast<std::size_t>(size)); };
                const auto low = static_cast<std::int64_t>(failed + 1);
                const auto high = static_cast<std::int64_t>(nodes - 1);
                return 1 + lastPassing(low, high, (low + high) / 2, fails);
            }
            nodes = failed = lastHopelessFrom(nodes);
            const auto farther = static_cast<std::size_t>(static_cast<double>(nodes) * stride);
            nodes = std::min(nodes < sizesInARow * 2 && nodes < first + sizesInARow ? nodes + 1 : farther, m_most);
        }
        return std::nullopt;
    }

    /// The smallest that is about as good as any.
    [[nodiscard]] std::size_t bestSize() const
    {
        const double least =
            std::ranges::min_element(m_strains, {}, [](const auto& entry) { return entry.second; })->second;
        return std::ranges::find_if(m_strains, [&](const auto& entry) { return entry.second <= least * 1.02; })->first;
    }

    [[nodiscard]] bool copes(std::size_t nodes) const
    {
        const Specimen* specimen = m_sizes.sized(nodes, m_control);
        return specimen != nullptr && specimen->confirm(m_demand, m_loss, m_control, withinNoise).copes();
    }

    /// Starts at a size that is expected to cope.
    [[nodiscard]] std::size_t fewestByRuns(std::size_t guess) const
    {
        std::size_t least = m_least;
        if (!copes(guess)) {
            // The busiest node of a run is busier than the estimate's, by chance. How much so tells where to look next.
            const double excess =
                m_sizes.sized(guess, m_control)->confirm(m_demand, m_loss, m_control, withinNoise).utilization /
                ceilingOf(m_sizes.scenario(), Resource::Compute);
            least = guess + 1;
            guess = static_cast<std::size_t>(std::ceil(static_cast<double>(guess) * std::clamp(excess, 1.0, stride)));
        }
        const auto fails = [&](std::int64_t nodes) { return !copes(static_cast<std::size_t>(nodes)); };
        return static_cast<std::size_t>(1 + lastPassing(static_cast<std::int64_t>(least),
                                                        static_cast<std::int64_t>(m_most),
                                                        static_cast<std::int64_t>(guess), fails));
    }

    /// The estimate may be wrong about every size, so the best of them is run all the same. It knows nothing of what
    /// an outage leaves behind, such as a storm of retries, so after one some larger sizes are run too.
    [[nodiscard]] std::optional<std::size_t> sizeThatRunsFind() const
    {
        const bool haunted =
            m_loss == Loss::None && !m_sizes.design().outages.empty() &&
            std::ranges::any_of(m_sizes.scenario().clients, [](const Clients& clients) { return clients.retries > 0; });
        const std::size_t best = bestSize();
        for (std::size_t nodes = best; nodes <= std::min(haunted ? 16 * best : best, m_most); nodes *= 2) {
            if (copes(nodes))
                return nodes;
        }
        return std::nullopt;
    }

    /// The estimate does not judge rules, and this one is broken at every size if at any.
    [[nodiscard]] std::optional<Sizing> residencyBreachOn(std::size_t nodes) const
    {
        if (m_sizes.scenario().residencies.empty())
            return std::nullopt;
        const std::vector<Finding>& findings =
            m_sizes.sized(nodes, m_control)->simulate(m_demand, m_loss, m_control).findings;
        const auto breach = std::ranges::find(findings, FindingKind::Residency, &Finding::kind);
        if (breach == findings.end())
            return std::nullopt;
        return Sizing{.obstacle = "No number of nodes mends a breach of residency. " + breach->evidence,
                      .keyValues = breach->keyValues};
    }

    /// A smaller size may hold though the one just below `nodes` does not.
    [[nodiscard]] std::size_t luckierThan(std::size_t nodes)
    {
        for (std::size_t size = m_strains.rbegin()->first + 1; size < std::min(nodes, 2 * sizesInARow); ++size)
            std::ignore = copesByEstimate(size);
        std::size_t tried = 0;
        for (const auto& [size, strain] : m_strains) {
            if (size + 1 < nodes && strain < nearMiss && tried++ < mostNearMisses && copes(size))
                return size;
        }
        return nodes;
    }

    [[nodiscard]] Sizing sizingOf(std::size_t nodes) const
    {
        const Reading reading = m_sizes.sized(nodes, m_control)->simulate(m_demand, m_loss, m_control);
        if (!reading.holds()) {
            return {.basis = reading.basis,
                    .obstacle = fmt::format("It takes {}, and then {}.", counted(nodes, "node"), reading.overBudget)};
        }
        return {nodes, m_sizes.settingsFor(nodes, m_control), reading.cost, reading.basis};
    }

    [[nodiscard]] std::string causeBesideFindings(const Specimen& best) const
    {
        const ClusterEstimate& cluster = best.cluster(m_demand, m_control);
        const auto busiest = std::ranges::max_element(cluster.nodes, {}, &NodeEstimate::utilization);
        const Node& node = best.nodes()[busiest - cluster.nodes.begin()].node;
        if (!isCommon(node) && busiest->utilization > 0.5) {
            constexpr std::array roles{"a node of a table or a view", "a coordinator", "a directory node"};
            return fmt::format(" The busiest is {}, and those are counted apart.", roles.at(indexOf(node.role)));
        }
        const std::size_t shards = m_sizes.design().commonShards.size();
        if (shardsAreFixed())
            return fmt::format(" It has only {}, and a shard is never split over nodes.", counted(shards, "shard"));
        return {};
    }

    [[nodiscard]] Sizing deadEnd() const
    {
        const std::size_t nodes = bestSize();
        const Specimen& best = *m_sizes.sized(nodes, m_control);
        const Trial& trial = best.simulate(m_demand, m_loss, m_control);
        Sizing sizing{.basis = trial.basis};
        const std::string outcome = fmt::format("at best, on {}, {}.", counted(nodes, "node"), trial.shortfall);
        const Reading idle = best.estimate({m_demand.months, 1e-3}, m_loss, m_control);
        const bool slowAnyway = !idle.copes() && !idle.overloaded &&
                                idle.strain > best.cluster(m_demand, m_control).storage.value_or(0) * 1.5;
        const auto cause = std::ranges::find_if(trial.findings, explainsDeadEnd);
        if (cause != trial.findings.end() && (!slowAnyway || cause->kind <= FindingKind::Isolation)) {
            // A key that a node could just carry may be held back by the others in its shard.
            const bool hot = cause->kind == FindingKind::HotKey;
            const bool alone = hot && (!shardsAreFixed() || trial.overloaded);
            sizing.obstacle = fmt::format("No number of nodes helps{}: {} {}{}", alone ? ", because of one key" : "",
                                          outcome, cause->evidence, hot && !alone ? causeBesideFindings(best) : "");
            sizing.keyValues = cause->keyValues;
        } else if (slowAnyway) {
            sizing.obstacle =
                fmt::format("No number of nodes helps: even with next to no traffic, {}.", idle.shortfall);
            sizing.basis = Basis::Estimated;
        } else {
            sizing.obstacle = fmt::format("No number of nodes helps: {}{}", outcome, causeBesideFindings(best));
        }
        return sizing;
    }

    const DesignSizes& m_sizes;
    Demand m_demand;
    Loss m_loss;
    std::size_t m_least;
    std::size_t m_most = 0;
    const RunControl& m_control;
    std::map<std::size_t, double> m_strains; ///< By the estimate, of the sizes that it has tried.
};

/// Why no number of nodes for the common shards lets a design survive a loss; empty if nothing says so.
std::string fatalFlaw(const Scenario& scenario, const Design& design, Loss loss)
{
    std::map<std::pair<NodeRole, std::uint32_t>, std::set<std::size_t>> homes;
    for (std::size_t index = 0; index < design.nodes.size(); ++index) {
        const Node& node = design.nodes[index];
        if (loss == Loss::Region || !isCommon(node))
            homes[{node.role, node.pool}].insert(loss == Loss::Region ? indexOf(node.region) : index);
    }
    for (const auto& [kind, places] : homes) {
        constexpr std::array roles{"node of a table or a view", "coordinator", "directory node"};
        const char* role = kind == std::pair{NodeRole::Data, 0U} ? "node" : roles.at(indexOf(kind.first));
        if (places.size() == 1 && loss == Loss::Region)
            return fmt::format("Every {} is in {}.", role, scenario.network.regions[*places.begin()]);
        if (places.size() == 1)
            return fmt::format("It has only one {}.", role);
    }
    return {};
}

} // namespace

Sizing findFewest(const DesignSizes& sizes, Demand demand, Loss loss, std::size_t least, const RunControl& control)
{
    return SizeSearch{sizes, demand, loss, least, control}.run();
}

Sizing findFewestToSurvive(const DesignSizes& sizes, Loss loss, const RunControl& control)
{
    const Design& design = sizes.design();
    if (std::string flaw = fatalFlaw(sizes.scenario(), design, loss); !flaw.empty())
        return {.basis = Basis::Estimated, .obstacle = std::move(flaw)};

    const Replication& replication = design.replication;
    std::vector<DesignSetting> changes;
    std::vector<std::string> gifts;
    if (const std::uint32_t copies = replication.write == WritePolicy::Majority ? 3 : 2; replication.copies < copies) {
        changes.push_back({{"replicas"}, std::to_string(copies)});
        gifts.push_back(fmt::format("{} copies", copies));
    }
    if (const auto regions = replicasAcrossZones(sizes.scenario(), design); regions && loss == Loss::Region) {
        changes.push_back(*regions);
        gifts.emplace_back("replicas outside their zone");
    }
    if (!replication.failover) {
        changes.push_back({{"failover"}, tomlString("30s")});
        gifts.emplace_back("failover");
    }
    const DesignSizes changed{sizes.bench(), design, changes};
    Sizing sizing = findFewest(changes.empty() ? sizes : changed, {}, loss, 2, control);
    const std::size_t listed = gifts.size() > 1 ? gifts.size() - 1 : gifts.size();
    sizing.proviso = fmt::format("{}", fmt::join(std::span{gifts}.first(listed), ", "));
    sizing.proviso += listed < gifts.size() ? " and " + gifts.back() : "";
    return sizing;
}

} // namespace shardlab
