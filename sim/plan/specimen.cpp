#include "sim/plan/specimen.h"

#include "models/workload/pace.h"
#include "sim/plan/trial_length.h"
#include "sim/study/compare.h"

#include <numeric>

namespace shardlab {
namespace {

/// A run calls a node overloaded only once chance cannot explain it.
constexpr double surelyOverloaded = 1.05;
/// Each possible loss of a node takes an estimate.
constexpr std::size_t mostNodesTried = 8;
/// Once one loss strains a design this much, it does not matter whether another is worse.
constexpr double clearMiss = 1.1;

void heed(const RunControl& control)
{
    if (control.stop.stop_requested())
        throw PlanStopped{};
}

RebalancePlan planned(const Workload& workload, const Design& design, const RunControl& control)
{
    RebalancePlan plan = planRebalancing(workload, design, control.stop);
    heed(control);
    return plan;
}

} // namespace

Scenario scenarioUnder(const Scenario& scenario, const Design& design, Demand demand)
{
    Scenario grown = scenario;
    const Growth growth = scenario.growth.value_or(Growth{});
    grown.growth.reset();
    grown.designs.push_back(design); // A reshard refers to the others by number.

    const double traffic = demand.traffic * std::pow(1 + growth.traffic, demand.months);
    for (Clients& clients : grown.clients) {
        clients.rate *= traffic;
        if (const double users = clients.users * traffic; users > 0) {
            clients.users = static_cast<std::uint32_t>(std::clamp(std::round(users), 1.0, 1e7));
            clients.think = std::chrono::round<Duration>(clients.think * (clients.users / users));
        }
    }
    const double rows = std::pow(1 + growth.rows, demand.months);
    for (NodeType& type : grown.nodeTypes) {
        for (std::optional<Bytes>* room : {&type.storage, &type.memory}) {
            if (*room)
                (*room)->count /= rows;
        }
    }
    return grown;
}

double ceilingOf(const Scenario& scenario, Resource resource)
{
    for (const Goal& goal : scenario.goals) {
        if ((goal.metric == Metric::Utilization && resource == Resource::Compute) ||
            (goal.metric == Metric::Storage && resource == Resource::Storage))
            return goal.limit;
    }
    return 1;
}

Specimen::Specimen(const Workload& workload, Design design, const RunControl& control)
    : m_workload(workload),
      m_design(std::move(design)),
      m_plan(planned(workload, m_design, control)),
      m_estimator(m_plan.history)
{
}

const ClusterEstimate& Specimen::cluster(Demand demand, const RunControl& control) const
{
    heed(control);
    return m_clusters.at(demand, [&] { return m_estimator.under(demand); });
}

Reading Specimen::estimate(Demand demand, Loss loss, const RunControl& control) const
{
    return loss == Loss::None ? readingOf(scenario(), cluster(demand, control), false)
                              : worstLoss(demand, loss, control).reading;
}

std::vector<std::vector<NodeId>> Specimen::possibleLosses(Demand demand, Loss loss, const RunControl& control) const
{
    std::vector<std::vector<NodeId>> losses;
    if (loss == Loss::Region) {
        losses.resize(scenario().network.regions.size());
        for (std::size_t node = 0; node < nodes().size(); ++node)
            losses[indexOf(nodes()[node].node.region)].push_back(idAt<NodeId>(node));
        std::erase(losses, std::vector<NodeId>{});
        return losses;
    }
    // The busiest nodes, and the busiest of each tier and pool.
    const std::vector<NodeEstimate>& loads = cluster(demand, control).nodes;
    std::vector<std::size_t> order(m_design.nodes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t node) { return loads[node].utilization; });
    std::map<std::pair<NodeRole, std::uint32_t>, std::size_t> tried;
    for (const std::size_t node : order) {
        if (++tried[{m_design.nodes[node].role, m_design.nodes[node].pool}] == 1 || losses.size() < mostNodesTried)
            losses.push_back({idAt<NodeId>(node)});
    }
    return losses;
}

const Specimen::WorstLoss& Specimen::worstLoss(Demand demand, Loss loss, const RunControl& control) const
{
    return m_losses.at({demand, loss}, [&] {
        WorstLoss worst;
        for (std::vector<NodeId>& lost : possibleLosses(demand, loss, control)) {
            heed(control);
            Reading reading = readingOf(scenario(), m_estimator.under(demand, lost), true);
            if (worst.nodes.empty() || std::pair{reading.strain, reading.utilization} >
                                           std::pair{worst.reading.strain, worst.reading.utilization})
                worst = {std::move(lost), std::move(reading)};
            if (worst.reading.strain > clearMiss)
                break;
        }
        return worst;
    });
}

std::optional<DesignResult> Specimen::run(Demand demand, Loss loss, const RunControl& control) const
{
    Scenario trial = scenarioUnder(scenario(), m_design, demand);
    Design& design = trial.designs.back();
    if (loss != Loss::None)
        design.outages.clear();
    const std::optional<RunSettings> length = trialRunOf(scenario(), trial, design);
    if (!length)
        return std::nullopt;
    trial.run = *length;
    if (loss != Loss::None)
        design.outages = {{.label = "the loss", .nodes = worstLoss(demand, loss, control).nodes, .planned = true}};

    std::optional<Results> results;
    try {
        results = compare(trial, {.designs = {trial.designs.size() - 1}, .threads = 1, .stop = control.stop});
    } catch (const InputError&) {
        return std::nullopt; // More is in flight than a run can hold.
    }
    heed(control);
    if (control.progress != nullptr) // How many trials a question takes is not known, so each does a share of the rest.
        *control.progress = std::lerp(control.progress->load(), 1.0, 0.15);
    return std::move(results.value().designs.front());
}

const Trial& Specimen::simulate(Demand demand, Loss loss, const RunControl& control) const
{
    return m_trials.at({demand, loss}, [&]() -> Trial {
        std::optional<DesignResult> result = run(demand, loss, control);
        if (!result)
            return {estimate(demand, loss, control)};
        return {readingOf(scenario(), *result, loss != Loss::None), result->summary, std::move(result->findings),
                findUncheckedLimits(scenario(), *result)};
    });
}

Reading Specimen::confirm(Demand demand, Loss loss, const RunControl& control, double margin) const
{
    Reading estimated = estimate(demand, loss, control);
    // The load of steady open traffic is rates times work, which a run only adds noise to. So are the bytes.
    const bool unhindered = isOpen(scenario()) && !m_design.quota.reads && !m_design.quota.writes;
    const double mostLoad = ceilingOf(scenario(), Resource::Compute);
    const bool tooBusy = unhindered && isSteady(scenario(), m_design) &&
                         estimated.utilization > (mostLoad < 1 ? margin * mostLoad : surelyOverloaded);
    // Nor can a run excuse a node that gets more than it can do over the whole of it, unless requests are refused or
    // sent again.
    const bool swamped = unhindered && estimated.overloaded && estimated.utilization > surelyOverloaded &&
                         (loss != Loss::None || m_design.outages.empty()) && m_plan.history.pauses.empty() &&
                         std::ranges::none_of(scenario().clients, [](const Clients& each) { return each.retries > 0; });
    const bool tooFull = m_design.reshapes.empty() && !m_design.rebalancing.every &&
                         cluster(demand, control).storage > margin * ceilingOf(scenario(), Resource::Storage);
    if (tooBusy || swamped || tooFull)
        return estimated;
    return simulate(demand, loss, control);
}

} // namespace shardlab
