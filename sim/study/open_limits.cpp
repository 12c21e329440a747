#include "sim/study/open_limits.h"

#include "models/core/format.h"
#include "models/scenario/document.h"

#include <fmt/core.h>

#include <algorithm>

namespace shardlab {
namespace {

/// A rival that needs less by a smaller margin would all but surely share the choice's fate.
constexpr double clearlyMore = 1.25;

/// What any database server can be taken to have: the figures of the `small` preset, with its network 70% busy.
double surelyThere(Resource resource)
{
    constexpr std::array<double, resourceCount> least{0, 250e9, 16.0 * (1U << 30U), 0.7 * 1.56e9 / 8};
    return least.at(indexOf(resource));
}

double workingShare(const Scenario& scenario)
{
    double bytes = 0;
    double working = 0;
    for (const Table& table : scenario.tables) {
        bytes += static_cast<double>(table.rows) * table.rowSize.count;
        working += static_cast<double>(table.rows) * table.rowSize.count * table.workingSet;
    }
    return bytes > 0 ? working / bytes : 0;
}

/// Bytes a second that the statements move, for each operation that the run counted.
double trafficForEachOperation(const Scenario& scenario, const DesignResult& design)
{
    double bytes = 0;
    for (std::size_t query = 0; query < design.queries.size(); ++query) {
        for (const Statement& step : scenario.queries[query].steps) {
            const Bytes rows{scenario.tables[indexOf(step.table)].rowSize.count * step.keys};
            bytes += static_cast<double>(design.queries[query].requests.offered) * step.transfer.value_or(rows).count;
        }
    }
    const double operations =
        static_cast<double>(design.overall.requests.offered) * design.overall.operationsPerRequest;
    const double seconds = toSeconds(scenario.run.duration - scenario.run.warmup) * scenario.run.replications;
    return operations > 0 ? bytes / operations / seconds : 0;
}

struct Need {
    double amount = 0;
    std::string type;
};

/// The most that a design asks of a node whose type does not give the resource.
Need uncheckedNeed(const Scenario& scenario, const DesignResult& design, Resource resource)
{
    const double scale = resource == Resource::Bandwidth ? trafficForEachOperation(scenario, design)
                         : resource == Resource::Memory  ? workingShare(scenario)
                                                         : 1;
    Need most;
    for (const NodeResult& node : design.nodes) {
        const std::array checked{true, node.storageUsed.has_value(), node.memoryNeeded.has_value(),
                                 node.bandwidthUsed.has_value()};
        const double amount =
            scale * (resource == Resource::Bandwidth ? static_cast<double>(node.operations) : node.bytes.count);
        if (node.role == NodeRole::Data && !checked.at(indexOf(resource)) && amount > most.amount)
            most = {amount, node.type};
    }
    return most;
}

std::string describeNeed(Resource resource, double amount)
{
    constexpr std::array<std::string_view, resourceCount> of{"", " of data", " of working set", "/s of traffic"};
    return fmt::format("{}{}", formatBytes({amount}), of.at(indexOf(resource)));
}

} // namespace

std::string_view nameOf(Resource resource)
{
    constexpr std::array<std::string_view, resourceCount> names{"compute", "storage", "memory", "bandwidth"};
    return names.at(indexOf(resource));
}

std::vector<OpenLimit> findUncheckedLimits(const Scenario& scenario, const DesignResult& design)
{
    std::vector<OpenLimit> limits;
    for (const Resource resource : {Resource::Storage, Resource::Memory, Resource::Bandwidth}) {
        const Need need = uncheckedNeed(scenario, design, resource);
        if (need.amount <= surelyThere(resource))
            continue;
        const std::string setting = childPath(childPath("node_type", need.type), nameOf(resource));
        limits.push_back({resource, setting, need.amount,
                          fmt::format("Give {}: it must allow {}.", setting, describeNeed(resource, need.amount))});
    }
    return limits;
}

std::vector<OpenLimit> findOpenLimits(const Scenario& scenario, const DesignResult& choice,
                                      std::span<const DesignResult* const> rivals)
{
    std::vector<OpenLimit> limits;
    for (OpenLimit& limit : findUncheckedLimits(scenario, choice)) {
        for (const DesignResult* rival : rivals) {
            const double theirs = uncheckedNeed(scenario, *rival, limit.resource).amount;
            if (theirs * clearlyMore > limit.needed)
                continue;
            const std::string against =
                theirs > 0 ? fmt::format("against {} for {}",
                                         formatBytes({theirs}) + (limit.resource == Resource::Bandwidth ? "/s" : ""),
                                         rival->name)
                           : fmt::format("and {} is known to have enough", rival->name);
            limit.question = fmt::format("Give {}: {} puts {} on one node, {}.", limit.setting, choice.name,
                                         describeNeed(limit.resource, limit.needed), against);
            limits.push_back(std::move(limit));
            break;
        }
    }
    return limits;
}

} // namespace shardlab
