#include "sim/search/families.h"

#include "models/scenario/document.h"
#include "models/scenario/engine.h"
#include "models/scenario/mistakes.h"
#include "models/scenario/settings.h"
#include "models/scenario/syntax.h"
#include "sim/search/key_options.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <locale>
#include <map>

namespace shardlab {
namespace {

/// A directory with an entry for each of more keys than this is a database of its own.
constexpr double mostDirectoryEntries = 1e6;

using Given = std::map<std::string, std::string>;

std::string_view nameOf(StrategyKind strategy)
{
    return findSetting(Section::Sharding, "strategy")->choices[indexOf(strategy)];
}

/// Fit for a bare key.
std::string slug(std::string_view text)
{
    std::string result;
    for (const char letter : text) {
        if (std::isalnum(letter, std::locale::classic()))
            result += letter;
        else if (!result.empty() && result.back() != '_')
            result += '_';
    }
    return result.ends_with('_') ? result.substr(0, result.size() - 1) : result;
}

/// All that a design sets or inherits, but for its size.
Given settingsBesideSize(const std::string& text, const Design& design)
{
    Given given{{"strategy", tomlString(nameOf(design.strategy))}, {"key", tomlStrings(design.keyText)}};
    given.merge(inheritedSettings(text, design.name));
    for (const char* size : {"nodes", "node_type", "shards"})
        given.erase(size);
    return given;
}

/// What does not hang on the key: replicas, tiers, caches, the engine.
SettingLines settingsToKeep(const Given& base, const Design& design, StrategyKind strategy)
{
    constexpr std::array<std::string_view, 6> ofLayout{"shard_nodes", "pin", "table", "index", "view", "fragment"};
    SettingLines kept;
    for (const Setting& setting : infoOf(Section::Design).settings) {
        const auto found = base.find(std::string{setting.key});
        if (found == base.end() || std::ranges::count(ofLayout, setting.key) > 0 ||
            (design.commit == CommitProtocol::Eventual && !hasUseWhen(Section::Design, setting, "commit", "eventual")))
            continue;
        std::string value = found->second;
        if (setting.key == "rebalance" && strategy != StrategyKind::Range) {
            std::string line = "it = " + value;
            for (const char* limit : {"split_size", "split_load", "merge_size", "merge_load"})
                line = withoutKey(line, {"it", limit});
            value = valueAt(line, {"it"}).value_or("{}");
        }
        kept.emplace_back(setting.key, value);
    }
    return kept;
}

void addLeaves(const Item& item, const std::string& path, Given& leaves)
{
    if (item.isScalar())
        leaves[path] = item.text;
    for (std::size_t index = 0; index < item.items.size(); ++index) {
        const Item& inner = item.items[index];
        const bool named = item.isTable() && path != ".index";
        addLeaves(inner, path + '.' + (named ? inner.key : std::to_string(index)), leaves);
    }
}

/// The same for the same settings, however they are spelled and whatever their indexes are called.
template <typename Settings>
Given signatureOf(const Settings& settings)
{
    std::string text;
    for (const auto& [key, value] : settings)
        text += fmt::format("{} = {}\n", key, value);
    Given leaves;
    addLeaves(parseDocument(text, {}), {}, leaves);
    return leaves;
}

class FamilyLister {
public:
    FamilyLister(const Scenario& scenario, const std::string& text) : m_scenario(scenario), m_limits(*scenario.search)
    {
        for (const Design& design : scenario.designs)
            m_given.push_back(settingsBesideSize(text, design));
    }

    std::vector<Family> list()
    {
        const std::vector<KeyOption> keys = keyOptions(m_scenario);
        const auto& engine = m_scenario.designs[m_limits.base].engine;
        for (const KeyOption& key : keys) {
            for (const StrategyKind strategy : {StrategyKind::Hash, StrategyKind::Range, StrategyKind::Lookup}) {
                const bool listed = !m_limits.keys.empty() && !m_limits.strategies.empty();
                if (allows(strategy) && (!engine || hasStrategy(*engine, nameOf(strategy))) &&
                    (strategy != StrategyKind::Lookup || listed ||
                     (key.parts.size() == 1 && key.distinct <= mostDirectoryEntries)))
                    addWithIndexes(key, strategy);
            }
        }
        for (std::size_t index = 0; index < m_scenario.designs.size(); ++index) {
            const Design& design = m_scenario.designs[index];
            if (allows(design.strategy) &&
                (m_limits.keys.empty() || std::ranges::count(keys, design.keyText, &KeyOption::parts) > 0))
                addOwn(index);
        }
        return std::move(m_families);
    }

private:
    [[nodiscard]] bool allows(StrategyKind strategy) const
    {
        return m_limits.strategies.empty() || std::ranges::count(m_limits.strategies, strategy) > 0;
    }

    [[nodiscard]] Family invent(const KeyOption& key, StrategyKind strategy) const
    {
        Family family{.label = fmt::format("{} by {}", nameOf(strategy), fmt::join(key.parts, " + ")),
                      .stem = slug(fmt::format("{} {}", nameOf(strategy), fmt::join(key.parts, " "))),
                      .model = m_limits.base,
                      .settings = {{"key", tomlStrings(key.parts)}, {"strategy", tomlString(nameOf(strategy))}}};
        if (strategy == StrategyKind::Lookup) {
            ++family.extras;
            family.settings.emplace_back("balance", tomlString("load"));
            // What a directory costs is a fact, which any design may have stated.
            const auto priced =
                std::ranges::find_if(m_given, [](const Given& given) { return given.contains("lookup"); });
            if (priced != m_given.end())
                family.settings.emplace_back("lookup", priced->at("lookup"));
        }
        for (std::size_t index = 0; index < key.tables.size(); ++index) {
            const std::string table = childPath("table", m_scenario.tables[index].name);
            const std::vector<std::string> parts = namesOf(key.tables[index], &Expression::text);
            if (parts.empty())
                family.settings.emplace_back(table + ".copied", "true");
            else if (parts != key.parts)
                family.settings.emplace_back(table + ".key", tomlStrings(parts));
        }
        std::ranges::copy(settingsToKeep(m_given[m_limits.base], m_scenario.designs[m_limits.base], strategy),
                          std::back_inserter(family.settings));
        return family;
    }

    void addWithIndexes(const KeyOption& key, StrategyKind strategy)
    {
        const Family plain = invent(key, strategy);
        const std::vector<IndexOption> indexes = indexOptions(m_scenario, key, strategy);
        for (unsigned chosen = 0; chosen < 1U << indexes.size(); ++chosen) {
            if (static_cast<std::uint32_t>(std::popcount(chosen)) > m_limits.indexes)
                continue;
            Family family = plain;
            std::vector<std::string> names;
            for (std::size_t bit = 0; bit < indexes.size(); ++bit) {
                if ((chosen >> bit & 1U) == 0)
                    continue;
                const std::string& table = m_scenario.tables[indexOf(indexes[bit].table)].name;
                names.push_back(fmt::to_string(fmt::join(indexes[bit].key, " + ")));
                family.settings.emplace_back(
                    childPath("index", fmt::format("{}_by_{}", table, fmt::join(indexes[bit].key, "_"))),
                    fmt::format("{{ table = {}, key = {} }}", tomlString(table), tomlStrings(indexes[bit].key)));
            }
            family.extras += names.size();
            if (!names.empty()) {
                family.label += fmt::format(", index on {}", fmt::join(names, " and on "));
                family.stem += "_indexed";
            }
            m_signatures.push_back(signatureOf(family.settings));
            m_families.push_back(std::move(family));
        }
    }

    /// Whether two designs have their nodes in the same regions, and meet as many events.
    [[nodiscard]] bool fareAlike(std::size_t one, std::size_t other) const
    {
        const auto circumstances = [](const Design& design) {
            std::vector<RegionId> regions;
            std::ranges::transform(design.nodes, std::back_inserter(regions), &Node::region);
            regions.erase(std::ranges::unique(regions).begin(), regions.end());
            return std::tuple{regions, design.reshapes.size(), design.laterNodes.size(), design.outages.size()};
        };
        return circumstances(m_scenario.designs[one]) == circumstances(m_scenario.designs[other]);
    }

    void addOwn(std::size_t index)
    {
        const Design& design = m_scenario.designs[index];
        const Given& given = m_given[index];
        const Given signature = signatureOf(given);
        for (std::size_t other = 0; other < m_families.size(); ++other) {
            if (m_signatures[other] == signature && fareAlike(m_families[other].model, index))
                return m_families[other].members.push_back(index);
        }
        const bool listed = given.contains("boundaries") || given.contains("shard_nodes");
        m_signatures.push_back(signature);
        m_families.push_back({.label = fmt::format("{} by {} (like {})", nameOf(design.strategy),
                                                   fmt::join(design.keyText, " + "), design.name),
                              .stem = design.name,
                              .model = index,
                              .settings = {{"extends", tomlString(design.name)}},
                              .members = {index},
                              .mayCountShards = !listed,
                              .mayFollowNodes = design.shardPerNode,
                              .extras = design.sideStores.size() + (design.strategy == StrategyKind::Lookup ? 1 : 0)});
    }

    const Scenario& m_scenario;
    const SearchLimits& m_limits;
    std::vector<Given> m_given; ///< By design.
    std::vector<Family> m_families;
    std::vector<Given> m_signatures; ///< By family.
};

} // namespace

std::vector<Family> listFamilies(const Scenario& scenario, const std::string& text)
{
    return FamilyLister{scenario, text}.list();
}

} // namespace shardlab
