#include "sim/study/effort.h"

#include "models/core/format.h"
#include "models/workload/pace.h"
#include "sim/cluster/copy_piece.h"
#include "sim/cluster/schedule.h"
#include "sim/estimate/equilibrium.h"
#include "sim/rebalance/plan.h"
#include "sim/study/chosen_designs.h"

#include <fmt/format.h>

#include <thread>

namespace shardlab {
namespace {

/// On one core: between the plain hash path and the features that cost most.
constexpr double operationsASecond = 1e7;
/// Work below this many seconds of one core is not looked at closely. A sweep adds up three such looks.
constexpr double surelyShort = 20;
constexpr double longWait = 60;
/// Operations for each request, past which fan-out is worth naming.
constexpr double wideFanOut = 10;

double setUpSecondsOf(const Scenario& scenario, const Design& design)
{
    const double eachShard = 2e-6 + 3e-8 * static_cast<double>(scenario.queries.size());
    const double steady = 0.003 + eachShard * static_cast<double>(design.shardNodes.size());
    return design.reshapes.empty() && !design.rebalancing.every ? steady : 4 * steady;
}

bool feelsCopying(const NodeType& type)
{
    return type.bandwidth || type.copyRate;
}

/// From above, by the words of the scenario alone.
double mostOperationsOf(const Statement& statement, const Design& design)
{
    const Sharding& table = design.tables[indexOf(statement.table)];
    const auto known = [&](const Expression& part) {
        return statement.kind == StatementKind::Insert ||
               std::ranges::count(statement.where, part.text, &Expression::text) > 0;
    };
    const bool oneShard = !table.copied && table.spreading.salt.ways == 1 && std::ranges::all_of(table.key, known) &&
                          (!table.zoneKey || known(*table.zoneKey));
    const auto shards = static_cast<double>(design.shardNodes.size());
    const double each = (oneShard ? statement.keys : shards) + shards * static_cast<double>(statement.joins.size());
    return (each + static_cast<double>(design.sideStores.size())) *
           (statement.kind == StatementKind::Read ? 1 : design.replication.copies);
}

Effort mostEffortOf(const Scenario& scenario, const Design& design)
{
    const double seconds = toSeconds(scenario.run.duration) * scenario.run.replications;
    Effort effort{.jobs = static_cast<double>(scenario.run.replications)};
    for (std::size_t index = 0; index < scenario.clients.size(); ++index) {
        const Clients& clients = scenario.clients[index];
        const double rate = clients.rate + clients.users / (toSeconds(clients.think) + 1e-4);
        const double requests = rate * scenario.run.replications *
                                clientPace(scenario, idAt<ClientId>(index)).progress({}, scenario.run.duration);
        effort.requests += requests;
        for (const MixEntry& entry : clients.mix) {
            for (const Statement& statement : scenario.queries[indexOf(entry.query)].steps)
                effort.operations += requests * entry.share * mostOperationsOf(statement, design);
        }
    }
    if ((!design.reshapes.empty() || design.rebalancing.every) && std::ranges::any_of(scenario.nodeTypes, feelsCopying))
        effort.pieces = design.rebalancing.parallel * seconds / toSeconds(copyPieceAt(design.rebalancing.rate));
    return effort;
}

Effort closeEffortOf(const Workload& workload, const Design& design)
{
    // Moves may take long to plan, and add little to a run unless nodes feel them.
    const History history = std::ranges::any_of(workload.scenario().nodeTypes, feelsCopying)
                                ? planRebalancing(workload, design).history
                                : History::steady(workload, design);
    return effortOf(history, RunEstimator{history});
}

Effort sumOf(const Scenario& scenario, std::span<const Repeats> repeats, auto effortOfRun)
{
    std::map<std::size_t, Repeats> byDesign;
    for (const auto& [design, runs, setUps] : repeats) {
        Repeats& sum = byDesign.try_emplace(design, Repeats{design, 0, 0}).first->second;
        sum = {design, sum.runs + runs, sum.setUps + setUps};
    }
    Effort sum;
    for (const auto& [index, each] : byDesign) {
        const Design& design = scenario.designs[index];
        const Effort one = effortOfRun(design);
        sum += {one.requests * each.runs, one.operations * each.runs, one.pieces * each.runs,
                setUpSecondsOf(scenario, design) * each.setUps, one.jobs * std::ceil(each.setUps)};
    }
    return sum;
}

/// To two significant digits, since more would promise too much.
std::size_t roughly(double number)
{
    const double unit = std::pow(10.0, std::max(std::floor(std::log10(number)) - 1, 0.0));
    return static_cast<std::size_t>(std::min(std::round(number / unit) * unit, 1e18));
}

std::string inWords(double count)
{
    for (const auto& [size, word] : {std::pair{1e12, "trillion"}, {1e9, "billion"}, {1e6, "million"}}) {
        if (count >= size)
            return fmt::format("{} {}", formatCount(static_cast<double>(roughly(count / size))), word);
    }
    return formatCount(count);
}

} // namespace

std::vector<Repeats> repeatsOf(const Scenario& scenario, std::span<const std::size_t> designs, double runs,
                               double setUps)
{
    std::vector<Repeats> repeats;
    for (const std::size_t index : chosenOrAll(scenario, designs))
        repeats.push_back({index, runs, setUps});
    return repeats;
}

Effort& Effort::operator+=(const Effort& other)
{
    requests += other.requests;
    operations += other.operations;
    pieces += other.pieces;
    setUpSeconds += other.setUpSeconds;
    jobs += other.jobs;
    return *this;
}

double Effort::seconds(unsigned threads) const
{
    const double cores = std::max(std::thread::hardware_concurrency(), 1U);
    const double sideBySide = std::min({threads > 0 ? threads : cores, cores, std::max(jobs, 1.0)});
    return ((std::max(operations, requests) + pieces) / operationsASecond + setUpSeconds) / sideBySide;
}

Effort effortOf(const History& history, const RunEstimator& estimator)
{
    const Design& design = history.firstRoutes().layout().design();
    const Scenario& scenario = history.firstRoutes().layout().workload().scenario();
    const RunSettings& run = scenario.run;
    const bool closed = !isOpen(scenario);
    Effort effort{.jobs = static_cast<double>(run.replications)};
    estimator.forEachStretch({}, {}, [&](const Flows& flows, const ClusterState& state, double share) {
        const std::vector<double> rates =
            closed ? settle(NodeLoads{flows, state}).attempts : offeredRates(flows, state.at);
        const double cacheHit = cacheHitAt(scenario, design, state.at);
        for (std::size_t index = 0; index < rates.size(); ++index) {
            const double requests = rates[index] * share * toSeconds(run.duration) * run.replications;
            effort.requests += requests;
            for (const FlowLeg& leg : flows.all()[index].legs) {
                effort.operations += requests * chanceOf(leg, cacheHit) *
                                     (leg.footprint != nullptr ? leg.footprint->width : 1) *
                                     (leg.route->writes ? design.replication.copies : 1);
            }
        }
    });
    const auto feels = [&](NodeId node) {
        return feelsCopying(scenario.nodeTypes[indexOf(history.nodes[indexOf(node)].node.type)]);
    };
    for (const Copy& copy : history.copies) {
        if (copy.from < run.duration && (feels(copy.source) || feels(copy.target))) {
            effort.pieces += toSeconds(std::min(copy.until, run.duration) - copy.from) /
                             toSeconds(copyPieceAt(copy.rate)) * run.replications;
        }
    }
    return effort;
}

Effort effortOf(const Scenario& scenario, std::span<const Repeats> repeats)
{
    const Effort most = sumOf(scenario, repeats, [&](const Design& design) { return mostEffortOf(scenario, design); });
    if (most.seconds(1) - most.setUpSeconds < surelyShort)
        return most;
    const Workload workload{scenario};
    return sumOf(scenario, repeats, [&](const Design& design) { return closeEffortOf(workload, design); });
}

std::string describeWait(const Effort& effort, unsigned threads)
{
    const double seconds = effort.seconds(threads);
    for (const auto& [length, unit] : {std::pair{365 * 86'400.0, "year"}, {86'400.0, "day"}, {3600.0, "hour"}}) {
        if (seconds >= 1.5 * length)
            return "about " + counted(roughly(seconds / length), unit);
    }
    return seconds < longWait ? "" : "about " + counted(roughly(seconds / 60), "minute");
}

std::string forewarningOf(const Effort& effort, unsigned threads, std::string_view advice)
{
    const std::string wait = describeWait(effort, threads);
    if (wait.empty())
        return {};
    std::string cause = inWords(effort.operations) + " operations";
    std::string remedy = "shorten run.duration, or lower run.replications or the clients' rates";
    if (effort.setUpSeconds * operationsASecond > effort.operations + effort.pieces) {
        cause = "placing the data again and again";
        remedy = "use fewer shards";
    } else if (effort.pieces > effort.operations) {
        cause = inWords(effort.pieces) + " pieces of moves";
        remedy = "shorten run.duration, or lower rebalance.parallel";
    } else if (effort.operations > wideFanOut * effort.requests) {
        cause += fmt::format(", {} for each request", formatCount(effort.operations / effort.requests));
        remedy = "shorten run.duration, or send fewer of the queries that go to many shards";
    }
    return fmt::format("this will take {}, for {}. To be done sooner, {}{}{}", wait, cause, advice,
                       advice.empty() ? "" : "; or ", remedy);
}

} // namespace shardlab
