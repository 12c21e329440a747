#include "sim/search/space.h"

#include "models/core/format.h"
#include "models/scenario/read.h"
#include "models/scenario/search_limits.h"
#include "sim/rebalance/plan.h"
#include "sim/search/inputs.h"
#include "sim/study/compare.h"
#include "sim/study/heir.h"

#include <fmt/format.h>

#include <set>

namespace shardlab {
namespace {

constexpr std::uint32_t mostRungs = 32;
constexpr std::uint32_t usualMostNodes = 12;
constexpr std::array<std::uint32_t, 2> usualShards{32, 256};

std::uint32_t commonNodes(const Design& design)
{
    return static_cast<std::uint32_t>(countCommonNodes(design));
}

/// Every count if there are no more than `rungs`; else that many, each a like factor above the last.
std::set<std::uint32_t> ladder(std::uint32_t from, std::uint32_t to, std::uint32_t rungs)
{
    std::set<std::uint32_t> counts;
    for (std::uint32_t count = from; count <= to; --rungs) {
        counts.insert(count);
        const double factor = std::pow(static_cast<double>(to) / count, 1.0 / std::max(rungs - 1, 1U));
        count = to - count < rungs ? count + 1
                                   : std::max(count + 1, static_cast<std::uint32_t>(std::lround(count * factor)));
    }
    return counts;
}

/// Each of the model's regions gets one, and the rest go where the model's proportions lack them most.
std::vector<RegionCount> dealtAs(const Design& model, std::uint32_t nodes)
{
    const std::vector<RegionCount> proportions = commonNodesByRegion(model);
    std::vector<RegionCount> counts = proportions;
    for (RegionCount& count : counts)
        count.nodes = 1;
    const auto supply = [&](const RegionCount& count) {
        return (static_cast<double>(count.nodes) + 0.5) /
               static_cast<double>(proportions[&count - counts.data()].nodes);
    };
    for (std::size_t placed = counts.size(); placed < nodes; ++placed)
        ++std::ranges::min_element(counts, {}, supply)->nodes;
    return counts;
}

double limitOf(const Scenario& scenario, Metric metric)
{
    const auto goal = std::ranges::find(scenario.goals, metric, &Goal::metric);
    return goal != scenario.goals.end() ? std::max(goal->limit, 0.01) : 1;
}

/// A candidate that the reader or the data refuses is out, and the search goes on.
void refuse(Candidate& candidate, const InputError& error)
{
    candidate.forecast = {.shortfall = Shortfall::Invalid, .certain = true, .strain = HUGE_VAL};
    candidate.shortfall = Shortfall::Invalid;
    candidate.reason = "it cannot be built: " + error.diagnostics().front().problem;
}

} // namespace

SearchSpace::SearchSpace(const ScenarioSource& source) : m_file(source.file), m_scenario(readVariant(source))
{
    const std::size_t most = findSetting(Section::Top, "design")->maxEntries;
    if (m_scenario.designs.size() + m_scenario.search->keep > most) {
        throw InputError(m_scenario.designs.back().origin,
                         fmt::format("a scenario holds {}, which leaves no room for the best {}",
                                     counted(most, "design"), m_scenario.search->keep),
                         "Remove some, or lower search.keep");
    }
    m_text = withOverrides(source);
    m_scenario = readScenario(m_text, m_file);
    m_families = listFamilies(m_scenario, m_text);
}

std::vector<NodeTypeId> SearchSpace::nodeTypes() const
{
    std::vector<NodeTypeId> types = m_scenario.search->nodeTypes;
    if (!types.empty())
        return types;
    std::set<NodeTypeId> inTiers;
    std::set<NodeTypeId> holdingData;
    for (const Design& design : m_scenario.designs) {
        for (const Node& node : design.nodes)
            (node.role == NodeRole::Data ? holdingData : inTiers).insert(node.type);
    }
    for (std::size_t index = 0; index < m_scenario.nodeTypes.size(); ++index) {
        if (const auto type = idAt<NodeTypeId>(index); holdingData.contains(type) || !inTiers.contains(type))
            types.push_back(type);
    }
    return types;
}

std::vector<std::uint32_t> SearchSpace::shardCounts(const Family& family) const
{
    const SearchLimits& limits = *m_scenario.search;
    if (!family.mayCountShards)
        return {static_cast<std::uint32_t>(m_scenario.designs[family.model].commonShards.size())};
    std::set<std::uint32_t> counts;
    if (limits.shards) {
        counts.insert(limits.shards->begin(), limits.shards->end());
    } else {
        counts.insert(usualShards.begin(), usualShards.end());
        for (const std::size_t member : family.members) {
            if (const Design& design = m_scenario.designs[member]; !design.shardPerNode)
                counts.insert(static_cast<std::uint32_t>(design.commonShards.size()));
        }
    }
    if (limits.shardPerNode)
        counts.insert(0);
    return {counts.begin(), counts.end()};
}

/// The least work and data that any of the scenario's designs has.
Forecast SearchSpace::lightestLoad() const
{
    const Workload workload{m_scenario};
    Forecast lightest{.busyWorkers = HUGE_VAL, .bytes = {HUGE_VAL}};
    for (const Design& design : m_scenario.designs) {
        const Forecast own = forecast(History::steady(workload, design));
        lightest.busyWorkers = std::min(lightest.busyWorkers, own.busyWorkers);
        lightest.bytes = std::min(lightest.bytes, own.bytes);
    }
    return lightest;
}

std::uint32_t SearchSpace::mostNodes(NodeTypeId id, const Forecast& lightest) const
{
    const SearchLimits& limits = *m_scenario.search;
    if (limits.maxNodes)
        return *limits.maxNodes;
    const NodeType& type = m_scenario.nodeTypes[indexOf(id)];
    double needed = std::max<double>(limits.minNodes,
                                     lightest.busyWorkers / type.workers / limitOf(m_scenario, Metric::Utilization));
    if (type.storage)
        needed = std::max(needed, lightest.bytes.count / type.storage->count / limitOf(m_scenario, Metric::Storage));
    double most = std::max<double>(usualMostNodes, 3 * std::ceil(needed));
    for (const Design& design : m_scenario.designs)
        most = std::max(most, design.nodes.front().type == id ? 1.5 * commonNodes(design) : 0);
    return static_cast<std::uint32_t>(std::min(most, findSetting(Section::Design, "nodes")->maximum()));
}

Candidate SearchSpace::named(Candidate candidate) const
{
    const Family& family = m_families[candidate.family];
    const bool typed = m_scenario.nodeTypes.size() > 1;
    const std::string& type = m_scenario.nodeTypes[indexOf(candidate.type)].name;
    const std::uint32_t shards = candidate.shards > 0 ? candidate.shards : candidate.nodes;
    candidate.extras = family.extras;
    candidate.typeName = type;
    candidate.shardCount = shards;
    candidate.typeIsChoice = typed;
    if (candidate.original) {
        candidate.name = m_scenario.designs[*candidate.original].name;
        return candidate;
    }
    candidate.name = fmt::format("{}_{}{}{}", family.stem, candidate.shards > 0 ? fmt::format("{}_on_", shards) : "on_",
                                 candidate.nodes, typed ? '_' + type : "");
    return candidate;
}

void SearchSpace::addOriginals(std::vector<Candidate>& all) const
{
    const SearchLimits& limits = *m_scenario.search;
    for (std::size_t family = 0; family < m_families.size(); ++family) {
        for (const std::size_t member : m_families[family].members) {
            const Design& design = m_scenario.designs[member];
            const auto shards = static_cast<std::uint32_t>(design.shardPerNode ? 0 : design.commonShards.size());
            const Candidate own{family, design.nodes.front().type, commonNodes(design), shards, member};
            if (own.nodes >= limits.minNodes && own.nodes <= limits.maxNodes.value_or(own.nodes) &&
                std::ranges::count(nodeTypes(), own.type) > 0 &&
                std::ranges::count(shardCounts(m_families[family]), shards) > 0)
                all.push_back(named(own));
        }
    }
}

std::vector<Candidate> SearchSpace::candidates() const
{
    const SearchLimits& limits = *m_scenario.search;
    const Forecast lightest = limits.maxNodes ? Forecast{} : lightestLoad();
    std::vector<Candidate> all;
    addOriginals(all);
    const std::vector<Candidate> originals = all;
    const auto add = [&](const Candidate& candidate) {
        const Family& family = m_families[candidate.family];
        const auto same = [&](const Candidate& own) {
            return std::tie(own.family, own.type, own.nodes, own.shards) ==
                   std::tie(candidate.family, candidate.type, candidate.nodes, candidate.shards);
        };
        // On one node every key is the same, and fewer than two shards a node leave nothing to hand to a new one.
        const bool sensible =
            candidate.shards == 0
                ? family.mayFollowNodes && (candidate.nodes > 1 || candidate.family == 0 || !family.members.empty())
                : candidate.shards >= 2 * candidate.nodes || !family.mayCountShards || candidate.shards == 1;
        if (sensible && candidate.nodes >= commonNodesByRegion(m_scenario.designs[family.model]).size() &&
            std::ranges::none_of(originals, same))
            all.push_back(named(candidate));
        if (all.size() > maxCandidates) {
            throw InputError(limits.origin, "allows more than " + counted(maxCandidates, "candidate"),
                             "List fewer keys, strategies, shards or node_types under [search]");
        }
    };
    for (const NodeTypeId type : nodeTypes()) {
        const auto counts = ladder(limits.minNodes, mostNodes(type, lightest), mostRungs);
        for (std::size_t family = 0; family < m_families.size(); ++family) {
            for (const std::uint32_t shards : shardCounts(m_families[family])) {
                for (const std::uint32_t nodes : counts)
                    add({family, type, nodes, shards});
            }
        }
    }
    if (all.empty())
        throw InputError(limits.origin, "leaves nothing to try",
                         "Widen the limits under [search]; geo needs a design that has zones");
    return all;
}

std::vector<Candidate> SearchSpace::between(std::span<const Candidate> judged) const
{
    constexpr double nearlyAsCheap = 1.15;
    double cheapest = HUGE_VAL;
    std::map<std::tuple<std::size_t, NodeTypeId, std::uint32_t>, std::map<std::uint32_t, const Candidate*>> lines;
    for (const Candidate& each : judged) {
        lines[{each.family, each.type, each.shards}][each.nodes] = &each;
        if (each.shortfall == Shortfall::None)
            cheapest = std::min(cheapest, each.forecast.cost);
    }
    std::vector<Candidate> more;
    for (const auto& [key, line] : lines) {
        const Candidate* below = nullptr;
        for (const auto& [nodes, each] : line) {
            if (below != nullptr && !each->forecast.certain && below->forecast.cost <= nearlyAsCheap * cheapest) {
                for (const std::uint32_t count : ladder(below->nodes + 1, nodes - 1, mostRungs / 2))
                    more.push_back(named({each->family, each->type, count, each->shards}));
            }
            if (each->shortfall == Shortfall::None)
                break;
            below = each;
        }
    }
    return more;
}

NewDesign SearchSpace::designOf(const Candidate& candidate) const
{
    const Family& family = m_families[candidate.family];
    const Design& model = m_scenario.designs[candidate.original.value_or(family.model)];
    NewDesign design{candidate.name, family.settings, model.name, candidate.original.has_value()};
    for (int copy = 2; std::ranges::count(m_scenario.designs, design.name, &Design::name) > 0; ++copy)
        design.name = fmt::format("{}_{}", candidate.name, copy);
    if (candidate.original) {
        design.settings = {{"extends", tomlString(model.name)}};
        return design;
    }
    if (candidate.shards > 0 && family.mayCountShards)
        design.settings.emplace_back("shards", std::to_string(candidate.shards));
    design.settings.emplace_back("nodes", nodesSetting(m_scenario, dealtAs(model, candidate.nodes)).value);
    design.settings.emplace_back("node_type", tomlString(m_scenario.nodeTypes[indexOf(candidate.type)].name));
    return design;
}

Scenario SearchSpace::read(const Candidate& candidate) const
{
    return readScenario(withDesigns(m_text, std::array{designOf(candidate)}), m_file);
}

void SearchSpace::estimate(Candidate& candidate, const std::stop_token& stop) const
{
    try {
        const Scenario scenario = read(candidate);
        candidate.shardCount = scenario.designs.front().commonShards.size();
        const Workload workload{scenario};
        const RebalancePlan plan = planRebalancing(workload, scenario.designs.front(), stop);
        if (stop.stop_requested())
            return;
        candidate.forecast = forecast(plan.history);
        candidate.shortfall = candidate.forecast.shortfall;
        candidate.reason = candidate.forecast.reason;

    } catch (const InputError& error) {
        refuse(candidate, error);
    }
}

void SearchSpace::grow(Candidate& candidate, const std::stop_token& stop) const
{
    const Scenario scenario = read(candidate);
    Design design = scenario.designs.front();
    design.laterNodes = {design.nodes[commonNodes(design) - 1]};
    design.reshapes = {{.kind = ReshapeKind::AddNodes, .nodes = {idAt<NodeId>(design.nodes.size())}}};
    design.outages.clear();
    design.rebalancing.every.reset();
    if (const RebalanceResult moves = planRebalancing(Workload{scenario}, design, stop).result; moves.moveCount > 0)
        candidate.movedToGrow = moves.bytesMoved;
}

void SearchSpace::simulate(Candidate& candidate, unsigned threads, const std::stop_token& stop) const
{
    try {
        if (auto results = compare(read(candidate), {{0}, threads, stop})) {
            results->designs.front().name = candidate.name;
            results->designs.front().timeline = {};
            candidate.run = std::make_shared<const DesignResult>(std::move(results->designs.front()));
            std::tie(candidate.shortfall, candidate.reason) = shortfallOf(*candidate.run);
        }
    } catch (const InputError& error) {
        refuse(candidate, error);
    }
}

} // namespace shardlab
