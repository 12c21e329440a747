#include "sim/plan/sizes.h"

#include "models/scenario/layout.h"
#include "models/scenario/lineage.h"
#include "models/scenario/read.h"
#include "models/scenario/settings.h"
#include "sim/study/inherited.h"

#include <fmt/format.h>

namespace shardlab {
namespace {

/// Whether an event asks for a change of the cluster that is about particular shards or nodes.
bool isParticular(std::string_view action)
{
    return action == "remove_nodes" || action.starts_with("move_") || action.ends_with("_shard");
}

bool isReshape(std::string_view action)
{
    return isParticular(action) || action == "add_nodes" || action == "balance" || action == "reshard";
}

} // namespace

Bench::Bench(const ScenarioSource& source)
    : m_source(source), m_scenario(readScenario(source.text, source.file, source.overrides)), m_workload(m_scenario)
{
    if (const std::size_t most = findSetting(Section::Top, "design")->maxEntries; m_scenario.designs.size() >= most) {
        throw InputError(m_scenario.designs.back().origin, "leaves no room for the sizes that a plan tries",
                         fmt::format("Keep at most {} designs", most - 1));
    }
}

bool Bench::lists(const Design& design, std::string_view key) const
{
    const Item settings = flattenedDesign(parseDocument(m_source.text, {}), design.name);
    const Item* setting = settings.find(key);
    return setting != nullptr && setting->isList();
}

/// Keeps the events that a design of another size could refuse to the file's own designs, and moves outages to a node
/// that it has.
std::string Bench::withEventsFitted(std::string text, std::size_t nodes, bool grows) const
{
    const Item root = parseDocument(m_source.text, {});
    const Item* events = root.find("event");
    for (std::size_t index = 0; events != nullptr && index < events->items.size(); ++index) {
        const Item& event = events->items[index];
        const std::string action = textsOf(event.find("action")).at(0);
        const Item* node = event.find("node");
        if (grows ? isParticular(action) : isReshape(action)) {
            std::vector<std::string> names = textsOf(event.find("designs"));
            for (const Design& design :
                 event.find("designs") == nullptr ? std::span{m_scenario.designs} : std::span<const Design>{}) {
                if (textsOf(event.find("to")) != std::vector{design.name})
                    names.push_back(design.name);
            }
            text = withValue(text, {"event", std::to_string(index), "designs"}, tomlStrings(names));
        } else if (node != nullptr && event.find("tier") == nullptr && std::stoull(node->text) >= nodes) {
            text = withValue(text, {"event", std::to_string(index), "node"}, std::to_string(nodes - 1));
        }
    }
    return text;
}

std::unique_ptr<Specimen> Bench::read(const Design* parent, std::span<const DesignSetting> settings, std::size_t nodes,
                                      const RunControl& control) const
{
    const AddedDesign added = withDesign(m_source.text, "planned", parent != nullptr ? parent->name : "", settings);
    const auto attempt = [&](const std::string& text) -> std::optional<Design> {
        try {
            Scenario scenario = readScenario(text, m_source.file, m_source.overrides);
            return std::move(*std::ranges::find(scenario.designs, added.name, &Design::name));
        } catch (const InputError&) {
            return std::nullopt;
        }
    };
    std::optional<Design> design = parent != nullptr ? attempt(added.text) : std::nullopt;
    if (!design)
        design = attempt(withEventsFitted(added.text, nodes, parent != nullptr));
    return design ? std::make_unique<Specimen>(m_workload, std::move(*design), control) : nullptr;
}

DesignSizes::DesignSizes(const Bench& bench, const Design& design, std::vector<DesignSetting> changes)
    : m_bench(bench), m_design(design), m_changes(std::move(changes))
{
}

const Specimen& DesignSizes::own(const RunControl& control) const
{
    return *m_specimens.at(std::nullopt,
                           [&] { return std::make_unique<Specimen>(m_bench.workload(), m_design, control); });
}

const Specimen* DesignSizes::sized(std::size_t nodes, const RunControl& control) const
{
    if (nodes == ownSize() && m_changes.empty())
        return &own(control);
    if (nodes < commonNodesByRegion(m_design).size())
        return nullptr;
    return m_specimens.at(nodes, [&] { return m_bench.read(&m_design, settingsFor(nodes, control), nodes, control); })
        .get();
}

/// In the design's own proportions or, since a zone's work cannot leave it, in those of the zones' work.
std::vector<RegionCount> DesignSizes::deal(std::size_t nodes, const RunControl& control) const
{
    std::vector<RegionCount> counts = commonNodesByRegion(m_design);
    if (counts.size() == 1 || nodes == ownSize())
        return counts.size() == 1 ? std::vector{RegionCount{counts.front().region, nodes}} : counts;
    const bool zoned = m_design.strategy == StrategyKind::Geo;
    const std::vector<NodeEstimate>& loads = own(control).cluster({}, control).nodes;
    std::vector<double> weights(scenario().network.regions.size());
    for (std::size_t node = 0; node < ownSize(); ++node)
        weights[indexOf(m_design.nodes[node].region)] += zoned ? loads[node].utilization + 1e-6 : 1;
    for (RegionCount& count : counts)
        count.nodes = 1;
    for (std::size_t dealt = counts.size(); dealt < nodes; ++dealt) {
        ++std::ranges::max_element(counts, {}, [&](const RegionCount& count) {
              return weights[indexOf(count.region)] / static_cast<double>(count.nodes);
          })->nodes;
    }
    return counts;
}

std::vector<DesignSetting> DesignSizes::settingsFor(std::size_t nodes, const RunControl& control) const
{
    std::vector<DesignSetting> settings = m_changes;
    const std::vector<RegionCount> counts = deal(nodes, control);
    settings.push_back(nodesSetting(scenario(), counts));
    if (nodes == ownSize())
        return settings;
    // Lists by number would no longer fit.
    if (m_bench.lists(m_design, "shard_nodes")) {
        std::vector<std::size_t> hosts;
        hosts.reserve(m_design.commonShards.size());
        for (const ShardId shard : m_design.commonShards)
            hosts.push_back(indexOf(shard) % nodes);
        settings.push_back({{"shard_nodes"}, fmt::format("[{}]", fmt::join(hosts, ", "))});
    }
    if (m_bench.lists(m_design, "node_type")) {
        std::vector<std::string> types;
        for (const auto& [region, count] : counts)
            types.insert(types.end(), count, scenario().nodeTypes[indexOf(usualType(m_design, region))].name);
        settings.push_back({{"node_type"}, tomlStrings(types)});
    }
    return settings;
}

} // namespace shardlab
