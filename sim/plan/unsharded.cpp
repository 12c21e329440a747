#include "sim/plan/unsharded.h"

#include "models/core/format.h"
#include "models/scenario/edit.h"
#include "sim/plan/growth.h"
#include "sim/plan/headroom.h"

#include <fmt/core.h>

#include <set>

namespace shardlab {
namespace {

constexpr std::size_t mostCopies = 5;
constexpr std::array cacheHits{0.5, 0.8, 0.9, 0.95};
/// A cluster that only just holds today is no advice.
constexpr double leastHeadroom = 1.1;

struct Option {
    UnshardedKind kind = UnshardedKind::OneServer;
    NodeTypeId type{};
    RegionId region{};
    std::size_t copies = 1;
    double cacheHit = 0;
};

/// Types that some design gives to a tier, and none to data, are not meant to hold any.
std::vector<NodeTypeId> serverTypes(const Scenario& scenario)
{
    std::set<NodeTypeId> ofData;
    std::set<NodeTypeId> ofTiers;
    for (const Design& design : scenario.designs) {
        for (const Node& node : design.nodes)
            (node.role == NodeRole::Data ? ofData : ofTiers).insert(node.type);
    }
    std::vector<NodeTypeId> types;
    for (std::size_t index = 0; index < scenario.nodeTypes.size(); ++index) {
        if (ofData.contains(idAt<NodeTypeId>(index)) || !ofTiers.contains(idAt<NodeTypeId>(index)))
            types.push_back(idAt<NodeTypeId>(index));
    }
    return types;
}

/// The simplest first, and among those the cheapest.
std::vector<Option> listOptions(const Scenario& scenario)
{
    std::set<RegionId> regions;
    for (const Design& design : scenario.designs) {
        for (const RegionCount& count : commonNodesByRegion(design))
            regions.insert(count.region);
    }
    std::vector<Option> options;
    for (const NodeTypeId type : serverTypes(scenario)) {
        for (const RegionId region : regions) {
            options.push_back({UnshardedKind::OneServer, type, region});
            for (std::size_t copies = 2; copies <= mostCopies; ++copies)
                options.push_back({UnshardedKind::ReadReplicas, type, region, copies});
            for (const double hit : cacheHits)
                options.push_back({UnshardedKind::Cache, type, region, 1, hit});
        }
    }
    std::ranges::stable_sort(options, {}, [&](const Option& option) {
        const double price = scenario.nodeTypes[indexOf(option.type)].price;
        return std::tuple{option.kind, price * static_cast<double>(option.copies), option.copies, option.cacheHit};
    });
    return options;
}

std::vector<DesignSetting> settingsOf(const Scenario& scenario, const Option& option)
{
    const std::array counts{RegionCount{option.region, option.copies}};
    std::vector<DesignSetting> settings{{{"shards"}, "1"},
                                        nodesSetting(scenario, counts),
                                        {{"node_type"}, tomlString(scenario.nodeTypes[indexOf(option.type)].name)}};
    // With one shard a key decides nothing, but a design must have one.
    for (std::size_t table = 0; table < scenario.tables.size(); ++table) {
        const Sharding& sharding = scenario.designs.front().tables[table];
        const std::string& name = scenario.tables[table].name;
        settings.push_back(sharding.key.empty() ? DesignSetting{{"table", name, "copied"}, "true"}
                                                : DesignSetting{{"table", name, "key"},
                                                                tomlStrings(std::array{sharding.key.front().text})});
    }
    if (option.copies > 1)
        settings.insert(settings.end(), {{{"replicas"}, std::to_string(option.copies)}, {{"read"}, tomlString("any")}});
    if (option.cacheHit > 0)
        settings.push_back({{"cache", "hit"}, tomlString(formatShare(option.cacheHit))});
    return settings;
}

std::string describe(const Scenario& scenario, const Option& option, const Unsharded& answer)
{
    const std::string place =
        scenario.network.regions.size() > 1 ? " in " + scenario.network.regions[indexOf(option.region)] : "";
    std::string what = fmt::format("One node of type {}{}", scenario.nodeTypes[indexOf(option.type)].name, place);
    if (option.copies > 1)
        what += " with " + counted(option.copies - 1, "read replica");
    if (option.cacheHit > 0)
        what += fmt::format(", behind a cache that answers {} of the reads,", formatShare(option.cacheHit));

    constexpr std::array subjects{"One server", "Read replicas", "A cache"};
    const char* subject = subjects.at(indexOf(option.kind));
    std::string text = answer.openLimits.empty()
                           ? fmt::format("{} {} enough: don't shard yet.", subject, option.copies > 1 ? "are" : "is")
                           : fmt::format("{} may be enough, given the room.", subject);
    text += fmt::format(" {} {} up to {} today's traffic", what, scenario.goals.empty() ? "takes" : "meets the goals",
                        formatHeadroom(answer.headroom));
    if (scenario.growth)
        text +=
            answer.runway ? fmt::format(", and lasts {:.1f} months", *answer.runway) : ", and lasts past the horizon";
    if (answer.cost > 0)
        text +=
            fmt::format(", for {} a month{}", formatMoney(answer.cost), option.cacheHit > 0 ? " and the cache" : "");
    text += '.';
    for (const OpenLimit& limit : answer.openLimits)
        text += ' ' + limit.question;
    return text;
}

} // namespace

std::optional<Unsharded> findUnsharded(const Bench& bench, const RunControl& control)
{
    const Scenario& scenario = bench.scenario();
    for (const Option& option : listOptions(scenario)) {
        std::vector<DesignSetting> settings = settingsOf(scenario, option);
        const std::unique_ptr<Specimen> specimen = bench.read(nullptr, settings, option.copies, control);
        if (!specimen)
            continue;
        const Reading estimated = specimen->estimate({.traffic = leastHeadroom}, Loss::None, control);
        if (!estimated.holds() || !specimen->confirm({}, Loss::None, control).holds())
            continue;
        const Headroom headroom = findHeadroom(*specimen, control);
        if (headroom.factor < leastHeadroom)
            continue;
        Unsharded answer{option.kind, {}, std::move(settings), estimated.cost, headroom.factor, {}, headroom.basis};
        if (scenario.growth)
            answer.runway = findRunway(*specimen, 0, control).month;
        answer.openLimits = specimen->simulate({}, Loss::None, control).unchecked;
        answer.text = describe(scenario, option, answer);
        return answer;
    }
    return std::nullopt;
}

} // namespace shardlab
