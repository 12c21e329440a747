#include "models/core/format.h"
#include "models/scenario/edit.h"
#include "sim/study/evidence.h"
#include "sim/study/heir.h"

#include <fmt/format.h>

namespace shardlab {
namespace {

const std::string& nameOf(const Scenario& scenario, RegionId region)
{
    return scenario.network.regions[indexOf(region)];
}

const Confinement& rowsOf(const Residency& rule)
{
    return **std::ranges::find_if(rule.rows, [](const auto& rows) { return rows.has_value(); });
}

std::vector<std::string> valuesOf(const Confinement& rows)
{
    std::vector<std::string> values;
    values.reserve(rows.values.size());
    for (const Value& value : rows.values)
        values.push_back(formatValue(value, rows.column.type));
    return values;
}

bool permits(const Residency& rule, RegionId region)
{
    return std::ranges::count(rule.regions, region) > 0;
}

/// Whether the primaries of a rule's rows are where they may be, so that only further copies can trespass.
bool zonesObey(const Design& design, const Residency& rule)
{
    for (std::size_t table = 0; table < rule.rows.size(); ++table) {
        const Sharding& sharding = design.tables[table];
        if (!rule.rows[table])
            continue;
        const auto placedWell = [&](const Value& value) {
            const auto zone = std::ranges::find_if(
                sharding.zones, [&](const Zone& each) { return std::ranges::count(each.values, value) > 0; });
            return permits(rule,
                           zone != sharding.zones.end() ? zone->region : sharding.defaultZone.value_or(RegionId{}));
        };
        if (!sharding.zoneKey || sharding.zoneKey->path != rule.rows[table]->column.path ||
            !std::ranges::all_of(rule.rows[table]->values, placedWell))
            return false;
    }
    return true;
}

Remedies::Offer confineReplicas(const Evidence& evidence, const Residency& rule)
{
    std::vector<std::string> regions;
    std::size_t room = 0;
    for (const auto& [region, nodes] : commonNodesByRegion(evidence.design)) {
        if (permits(rule, region)) {
            regions.push_back(nameOf(evidence.scenario, region));
            room += nodes;
        }
    }
    const std::size_t copies = evidence.design.replication.copies;
    if (copies == 1 || room < copies || !zonesObey(evidence.design, rule))
        return std::nullopt;
    return Remedy{fmt::format("Keep replicas in {}", fmt::join(regions, " and ")),
                  "confined",
                  {{{"replica_regions"}, tomlStrings(regions)}}};
}

/// Gives each rule's values a zone, and leaves the other rows where most nodes are.
Remedies::Offer zone(const Evidence& evidence)
{
    const Scenario& scenario = evidence.scenario;
    const Design& design = evidence.design;
    const Residency& first = scenario.residencies.front();
    std::vector<RegionCount> counts = commonNodesByRegion(design);
    const RegionId home = std::ranges::max(counts, {}, [&](const RegionCount& count) {
                              return std::pair{!permits(first, count.region), count.nodes};
                          }).region;
    std::map<RegionId, std::vector<std::string>> zones;
    for (const Residency& rule : scenario.residencies) {
        if (rowsOf(rule).column.text != rowsOf(first).column.text)
            return std::nullopt;
        const auto present =
            std::ranges::find_if(counts, [&](const RegionCount& count) { return permits(rule, count.region); });
        const RegionId region = present != counts.end() ? present->region : rule.regions.front();
        if (present == counts.end())
            counts.push_back(
                {region, std::max<std::size_t>((countCommonNodes(design) + 1) / 2, design.replication.copies)});
        std::ranges::move(valuesOf(rowsOf(rule)), std::back_inserter(zones[region]));
    }
    if (!design.sideStores.empty() || !design.replication.regions.empty() || design.replication.primaryRegion ||
        !evidence.remedies.dealsInTurn() ||
        std::ranges::any_of(design.tables, [](const Sharding& table) { return table.copied || !table.shards.empty(); }))
        return std::nullopt;

    std::vector<std::string> entries;
    entries.reserve(zones.size());
    for (const auto& [region, values] : zones)
        entries.push_back(formatSetting({{nameOf(scenario, region)}, tomlStrings(values)}));
    Remedy remedy{fmt::format("Give those rows a zone, by {}", rowsOf(first).column.text), "zoned"};
    if (counts.size() > commonNodesByRegion(design).size())
        remedy.settings.push_back(nodesSetting(scenario, counts));
    for (std::size_t table = 0; table < scenario.tables.size(); ++table) {
        if (!first.rows[table])
            continue;
        std::vector<std::string> within(design.tables[table].key.size());
        std::ranges::transform(design.tables[table].key, within.begin(), &Expression::text);
        const auto set = [&](const char* key, std::string value) {
            remedy.settings.push_back({{"table", scenario.tables[table].name, key}, std::move(value)});
        };
        std::vector<std::string_view> path;
        const Table* owner = &scenario.tables[table];
        for (const ColumnId column : first.rows[table]->column.path) {
            path.emplace_back(owner->columns[indexOf(column)].name);
            owner = &scenario.tables[indexOf(owner->columns[indexOf(column)].parent)];
        }
        const Expression& column = first.rows[table]->column;
        set("key", tomlStrings(std::array{column.function == Function::None ? fmt::format("{}", fmt::join(path, "."))
                                                                            : column.text}));
        set("strategy", tomlString("geo"));
        set("zones", fmt::format("{{ {} }}", fmt::join(entries, ", ")));
        set("default_zone", tomlString(nameOf(scenario, home)));
        set("within", fmt::format("{{ key = {} }}", tomlStrings(within)));
    }
    return remedy;
}

Remedies::Offer moveEverything(const Evidence& evidence)
{
    const Scenario& scenario = evidence.scenario;
    const Design& design = evidence.design;
    const std::vector<RegionId>& regions = scenario.residencies.front().regions;
    const auto region = std::ranges::find_if(regions, [&](RegionId each) {
        return std::ranges::all_of(scenario.residencies, [&](const Residency& rule) { return permits(rule, each); });
    });
    if (region == regions.end() ||
        std::ranges::any_of(design.tables, [](const Sharding& table) { return table.zoneKey.has_value(); }))
        return std::nullopt;
    const std::string& name = nameOf(scenario, *region);
    Remedy remedy{"Keep every node in " + name,
                  "in_" + name,
                  {nodesSetting(scenario, std::array{RegionCount{*region, countCommonNodes(design)}})}};
    if (design.replication.primaryRegion)
        remedy.settings.push_back({{"primary_region"}, tomlString(name)});
    if (!design.replication.regions.empty())
        remedy.settings.push_back({{"replica_regions"}, tomlStrings(std::array{name})});
    return remedy;
}

std::string breachesOf(const RuleResult& rule)
{
    return fmt::format("{}",
                       fmt::join(std::span{rule.breaches}.first(std::min<std::size_t>(rule.breaches.size(), 2)), " "));
}

Finding residencyBreach(const Evidence& evidence, const Residency& rule, const RuleResult& result)
{
    std::vector<std::string_view> regions;
    regions.reserve(rule.regions.size());
    for (const RegionId region : rule.regions)
        regions.emplace_back(nameOf(evidence.scenario, region));
    const Remedies::Offer confined = confineReplicas(evidence, rule);
    Finding finding{FindingKind::Residency, Severity::Critical, "Rows are where they may not be",
                    fmt::format("{} They must stay in {}.", breachesOf(result), fmt::join(regions, " or ")),
                    remediesOf({confined ? confined : zone(evidence), moveEverything(evidence)})};
    for (const Residency& each : evidence.scenario.residencies)
        std::ranges::move(valuesOf(rowsOf(each)), std::back_inserter(finding.keyValues));
    return finding;
}

Finding isolationBreach(const Evidence& evidence, const Isolation& rule, const RuleResult& result)
{
    Finding finding{FindingKind::Isolation, Severity::Critical, "Tenants share a node", breachesOf(result)};
    for (const TenantId tenant : rule.tenants)
        finding.keyValues.push_back(evidence.scenario.tenants[indexOf(tenant)].name);
    const Layout& layout = evidence.history.firstRoutes().layout();
    for (const StoreLayout& store : layout.stores()) {
        std::vector<std::vector<std::string>> keys;
        for (const auto& [field, whales] : whaleColumnsOf(layout.workload().data(), store.table)) {
            for (const Whale& whale : store.key.parts == std::vector{field} ? whales : std::span<const Whale>{}) {
                if (std::ranges::count(rule.tenants, whale.tenant) > 0)
                    keys.push_back({std::to_string(whale.value)});
            }
        }
        // Replicas go to any node, also to one that a key is pinned to.
        if (keys.size() == rule.tenants.size() && store.side == nullptr && evidence.design.replication.copies == 1) {
            finding.remedies = remediesOf({evidence.remedies.pin(store.table, keys)});
            for (const std::vector<std::string>& key : keys)
                finding.keyValues.push_back(key.front());
            break;
        }
    }
    return finding;
}

} // namespace

void findRuleFaults(const Evidence& evidence, std::vector<Finding>& findings)
{
    auto result = evidence.result.rules.begin();
    for (const Residency& rule : evidence.scenario.residencies) {
        if (const RuleResult& judged = *result++; !judged.met)
            findings.push_back(residencyBreach(evidence, rule, judged));
    }
    for (const Isolation& rule : evidence.scenario.isolations) {
        if (const RuleResult& judged = *result++; !judged.met)
            findings.push_back(isolationBreach(evidence, rule, judged));
    }
}

} // namespace shardlab
