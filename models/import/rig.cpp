#include "models/import/rig.h"

#include "models/core/format.h"

#include <algorithm>
#include <cmath>

namespace shardlab::importing {
namespace {

constexpr double comfortable = 0.5;
constexpr double mostNodes = 10'000;
constexpr double mostAssumedRate = 100'000;
constexpr double mostRate = 1e8;
constexpr double operationsInRun = 3'000'000;

template <class Figure>
double mostOf(const Scenario& draft, Figure figure)
{
    double most = 0;
    for (const Design& design : draft.designs)
        most = std::max(most, static_cast<double>(figure(design)));
    return most;
}

double shardsOf(const Scenario& draft)
{
    return mostOf(draft, [](const Design& design) { return design.commonShards.size(); });
}

double copiesOf(const Scenario& draft)
{
    return mostOf(draft, [](const Design& design) { return design.replication.copies; });
}

double bytesOf(const Scenario& draft, bool workingSet)
{
    double bytes = 0;
    for (const Table& table : draft.tables)
        bytes += static_cast<double>(table.rows) * table.rowSize.count * (workingSet ? table.workingSet : 1);
    return bytes * copiesOf(draft);
}

/// Milliseconds for each operation, if a node may have to go to its disk.
double diskTime(const Scenario& draft)
{
    const NodeType& type = draft.nodeTypes.front();
    return type.memory && bytesOf(draft, true) > type.memory->count ? toMilliseconds(type.diskRead) : 0;
}

/// Operations of a step in a design that cannot route it. An insert is always routed, and may have an index to keep.
double worstFanOut(const PlannedStep& step, double shards)
{
    const double asked = step.kind == StatementKind::Insert ? 1 + std::min<double>(step.keys, shards) : shards;
    return asked * static_cast<double>(1 + step.joins.size());
}

/// To 1, 2 or 5 times a power of ten.
double roundedDown(double number)
{
    const double power = std::pow(10, std::floor(std::log10(number)));
    return power * (number >= 5 * power ? 5 : number >= 2 * power ? 2 : 1);
}

} // namespace

std::optional<Marked> givenRate(const Blueprint& blueprint, const ImportOptions& options)
{
    std::optional<Marked> rate;
    if (options.rate) {
        rate = {*options.rate, "assumed: given to the import"};
    } else if (options.period) {
        if (blueprint.queryFile == nullptr || !blueprint.queryFile->countsCalls) {
            throw InputError({.key = "period"}, "no file counts calls",
                             "Add an export of pg_stat_statements, or give the rate instead");
        }
        double calls = blueprint.callsLeftOut;
        for (const PlannedQuery& query : blueprint.queries)
            calls += query.calls;
        rate = {calls / toSeconds(*options.period), "measured: the mean over " + formatDuration(*options.period)};
    }
    if (rate && (rate->value < 1e-3 || rate->value > mostRate)) {
        throw InputError({.key = options.rate ? "rate" : "period"}, "makes a rate that cannot be simulated",
                         "Keep it from 0.001 to 100,000,000 requests a second");
    }
    return rate;
}

Marked nodesFor(const Blueprint& blueprint, const Scenario& draft, double rate)
{
    const NodeType& type = draft.nodeTypes.front();
    const double work = meanOverRequests(blueprint.queries, [&](const PlannedStep& step) {
        return (step.work() + diskTime(draft)) * (step.kind == StatementKind::Read ? 1 : copiesOf(draft));
    });
    const double forData = type.storage ? bytesOf(draft, false) / type.storage->count / comfortable : 0;
    // With a shard on each node, more nodes do nothing for the work that all shards do. With a fixed number, they do.
    const double broadcast = rate * blueprint.designs.front().broadcastWork / 1000 / type.workers;
    const double spread = rate * work / 1000 / type.workers;
    const double forWork = shardsOf(draft) > blueprint.rig.nodes.value
                               ? (spread + broadcast * shardsOf(draft)) / comfortable
                               : spread / std::max(comfortable - broadcast, comfortable / 4);
    const double nodes = std::min(std::ceil(std::max(forData, forWork)), mostNodes);
    if (nodes <= leastNodes)
        return {leastNodes, "assumed"};
    return {nodes, forData > forWork ? "assumed: half full" : "assumed: to bear the load, if it spreads evenly"};
}

Marked safeRate(const Blueprint& blueprint, const Scenario& draft)
{
    const NodeType& type = draft.nodeTypes.front();
    const double perNode = std::ceil(shardsOf(draft) * copiesOf(draft) / blueprint.rig.nodes.value);
    const double work = meanOverRequests(blueprint.queries, [&](const PlannedStep& step) {
        return worstFanOut(step, perNode) * (step.service + diskTime(draft)) + step.scan;
    });
    const double bytes = meanOverRequests(blueprint.queries, [&](const PlannedStep& step) {
        return worstFanOut(step, perNode) * step.keys * blueprint.catalog.tables[step.table].rowSize.value;
    });
    double rate = std::min(mostAssumedRate, comfortable * type.workers * 1000 / work);
    if (type.bandwidth)
        rate = std::min(rate, comfortable * type.bandwidth->count / bytes);
    const double operations =
        meanOverRequests(blueprint.queries, [](const PlannedStep& step) { return worstFanOut(step, 1); });
    for (const Design& design : draft.designs) {
        for (const std::optional<double> quota : {design.quota.reads, design.quota.writes})
            rate = quota ? std::min(rate, comfortable * *quota / operations) : rate;
    }
    return {std::max(roundedDown(rate), 1e-3), "assumed: what one node could bear"};
}

double secondsFor(const Blueprint& blueprint, const Scenario& draft)
{
    const double operations = meanOverRequests(
        blueprint.queries, [&](const PlannedStep& step) { return worstFanOut(step, shardsOf(draft)); });
    const double rate = blueprint.rig.rate.value;
    const double affordable = operationsInRun / operations / rate;
    const double wanted = std::max(60.0, 20'000 / rate);
    return roundedDown(std::clamp(std::min(affordable, wanted), 0.1, 50'000.0));
}

} // namespace shardlab::importing
