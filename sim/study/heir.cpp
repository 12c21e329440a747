#include "sim/study/heir.h"

#include "models/scenario/document.h"
#include "models/scenario/layout.h"
#include "models/scenario/lineage.h"

#include <fmt/format.h>

#include <algorithm>

namespace shardlab {
namespace {

std::string freeName(const Item& root, const std::string& wanted)
{
    const Item* designs = root.find("design");
    std::string name = wanted;
    for (int number = 2; designs != nullptr && designs->find(name) != nullptr; ++number)
        name = fmt::format("{}_{}", wanted, number);
    return name;
}

} // namespace

AddedDesign withDesign(std::string_view text, const std::string& name, const std::string& parent,
                       std::span<const DesignSetting> settings, std::string_view comment)
{
    const Item root = parseDocument(text, {});
    std::string lines = parent.empty() ? "" : fmt::format("extends = {}\n", tomlString(parent));
    for (const DesignSetting& setting : settings)
        lines += formatSetting(setting) + '\n';
    AddedDesign added{.name = freeName(root, name)};
    added.text = withSection(text, {"design", added.name}, lines, comment);

    const Item* events = root.find("event");
    for (std::size_t index = 0; events != nullptr && index < events->items.size(); ++index) {
        std::vector<std::string> designs = textsOf(events->items[index].find("designs"));
        if (std::ranges::count(designs, parent) == 0)
            continue;
        designs.push_back(added.name);
        added.text = withValue(added.text, {"event", std::to_string(index), "designs"}, tomlStrings(designs));
    }
    return added;
}

AddedDesign withRemedy(std::string_view text, const std::string& design, const Remedy& remedy)
{
    return withDesign(text, design.empty() ? remedy.tag : design + '_' + remedy.tag, design, remedy.settings);
}

std::string formatSetting(const DesignSetting& setting)
{
    std::string path;
    for (const std::string& key : setting.path)
        path = childPath(path, key);
    return fmt::format("{} = {}", path, setting.value);
}

std::vector<RegionCount> commonNodesByRegion(const Design& design)
{
    std::vector<RegionCount> counts;
    for (const Node& node : design.nodes) {
        if (!isCommon(node))
            break;
        if (counts.empty() || counts.back().region != node.region)
            counts.push_back({node.region});
        ++counts.back().nodes;
    }
    return counts;
}

std::size_t countCommonNodes(const Design& design)
{
    return static_cast<std::size_t>(std::ranges::count_if(design.nodes, isCommon));
}

DesignSetting nodesSetting(const Scenario& scenario, std::span<const RegionCount> counts)
{
    if (scenario.network.regions.size() == 1)
        return {{"nodes"}, std::to_string(counts.front().nodes)};
    std::vector<std::string> entries;
    for (const auto& [region, nodes] : counts)
        entries.push_back(formatSetting({{scenario.network.regions[indexOf(region)]}, std::to_string(nodes)}));
    return {{"nodes"}, fmt::format("{{ {} }}", fmt::join(entries, ", "))};
}

} // namespace shardlab
