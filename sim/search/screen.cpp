#include "sim/search/screen.h"

#include "models/core/format.h"
#include "models/scenario/metric.h"
#include "models/workload/pace.h"
#include "sim/estimate/equilibrium.h"
#include "sim/study/rules.h"

#include <fmt/core.h>

#include <numeric>

namespace shardlab {
namespace {

/// Above this a queue settles too slowly for its steady state to say what a run finds.
constexpr double calmLoad = 0.9;
// The estimate is held to 5% on load and 2% on bytes, and its p99 has been within 10% away from moves and overloads.
constexpr double loadMargin = 1.06;
constexpr double bytesMargin = 1.03;
constexpr double latencyMargin = 1.25;
/// For what is only approximated: closed loops, and bytes in the middle of a move.
constexpr double roughMargin = 1.6;
/// A run calls a node overloaded after a tenth of its time.
constexpr double longShare = 0.12;

/// The requests of one flow in one stretch of the run.
struct FlowStretch {
    const Stream* stream;
    double requests;
    Fate fate;
};

struct NodeSums {
    double offered = 0; ///< These two are shares of its workers, over the run.
    double busy = 0;
    double overloadShare = 0; ///< Of the run, in the overload that it is in now.
    double excess = 0;        ///< Seconds of work, in the same.
    double variance = 0;
};

class Screen {
public:
    explicit Screen(const History& history)
        : m_history(history),
          m_design(history.firstRoutes().layout().design()),
          m_scenario(history.firstRoutes().layout().workload().scenario()),
          m_closed(!isOpen(m_scenario)),
          m_nodes(history.nodes.size()),
          m_estimator(history)
    {
    }

    /// Latency is most of the work, so it comes last, and only if the rest leaves a doubt.
    [[nodiscard]] Forecast judge()
    {
        forEachStretch(&Screen::addTraffic);
        m_result.cost = m_design.cache ? m_design.cache->price : 0;
        for (const NodeLife& life : m_history.nodes)
            m_result.cost +=
                life.presentAt(m_scenario.run.duration) ? m_scenario.nodeTypes[indexOf(life.node.type)].price : 0;
        m_result.utilization = std::ranges::max(m_nodes, {}, &NodeSums::offered).offered;

        for (const RuleResult& rule : judgeRules(m_history)) {
            if (!rule.met)
                miss(Shortfall::Rule, true, "it breaks the " + rule.label);
        }
        judgeStorage(1);
        m_result.strain = std::max(m_result.strain, m_result.utilization);
        if (m_overload > 0)
            miss(Shortfall::Overload, m_surelyOverloaded,
                 fmt::format("a node gets {} of what it can do", formatShare(m_overload)));
        for (const Goal& goal : m_scenario.goals)
            judgeNodes(goal);
        if (m_result.certain)
            return m_result;

        forEachStretch(&Screen::addFates);
        m_result.leastP99 = quantile(m_batches, 0.99);
        for (const Goal& goal : m_scenario.goals)
            judgeRequests(goal);
        return m_result;
    }

private:
    struct Traffic {
        Equilibrium state;
        double peak = 0;
    };

    void forEachStretch(void (Screen::*visit)(const NodeLoads&, double))
    {
        m_estimator.forEachStretch({}, {}, [&](const Flows& flows, ClusterState state, double share) {
            state.copies = {};
            (this->*visit)(NodeLoads{flows, state}, share);
        });
    }

    [[nodiscard]] double secondsIn(double share) const
    {
        return share * toSeconds(m_scenario.run.duration - m_scenario.run.warmup) * m_scenario.run.replications;
    }

    void addTraffic(const NodeLoads& cluster, double share)
    {
        // Open loops go without their retries, which the estimate can overrate as well as miss.
        Equilibrium state = m_closed ? settle(cluster) : Equilibrium{offeredRates(cluster.flows(), cluster.state().at)};
        const double peak = addLoads(cluster, cluster.under(state.requests), share, secondsIn(share));
        m_result.strained = m_result.strained || peak > calmLoad;
        m_requests += secondsIn(share) * std::accumulate(state.requests.begin(), state.requests.end(), 0.0);
        m_traffic[cluster.state().at] = {std::move(state), peak};
    }

    void addFates(const NodeLoads& cluster, double share)
    {
        auto& [state, peak] = m_traffic.at(cluster.state().at);
        // A closed loop's own fates hold, unless it is saturated for only a part of the run.
        if (!m_closed || (peak > calmLoad && share < 1)) {
            std::vector<double> calm = state.requests;
            for (double& rate : calm)
                rate *= std::min(1.0, calmLoad / peak) / (m_closed ? 2 : 1);
            state.outcomes = attemptOutcomes(cluster, cluster.under(calm), calm);
        }
        for (std::size_t index = 0; index < state.requests.size(); ++index)
            m_batches.push_back(
                {cluster.flows().all()[index].stream, state.requests[index] * secondsIn(share), state.outcomes[index]});
    }

    /// Returns the load of the busiest node or link.
    double addLoads(const NodeLoads& cluster, std::span<const NodeLoad> loads, double share, double seconds)
    {
        double peak = 0;
        m_result.bytes = {};
        m_result.storage.reset();
        for (std::size_t index = 0; index < loads.size(); ++index) {
            const NodeCondition& condition = cluster.conditions()[index];
            const NodeType& type = cluster.typeOf(index);
            m_result.bytes.count += condition.bytes;
            if (type.storage)
                m_result.storage = std::max(m_result.storage.value_or(0), condition.bytes / type.storage->count);
            const QueueLoad work = condition.down ? QueueLoad{} : loads[index].workers;
            const double load = work.work / type.workers;
            const double most = condition.down ? 0 : std::max(load, loads[index].link.work);
            peak = std::max(peak, most);

            NodeSums& sums = m_nodes[index];
            sums.offered += share * load / condition.slowdown;
            sums.busy += share * std::min(load, 1.0) / condition.slowdown;
            m_result.busyWorkers += share * work.work / condition.slowdown;
            const bool over = !m_closed && most > 1;
            sums.overloadShare = over ? sums.overloadShare + share : 0;
            sums.excess = over ? sums.excess + (work.work / loadMargin - type.workers) * seconds : 0;
            sums.variance = over ? sums.variance + work.squares * seconds : 0;
            if (sums.overloadShare >= longShare) {
                m_overload = std::max(m_overload, most);
                m_surelyOverloaded |= sums.excess > 10 * std::sqrt(sums.variance) ||
                                      (share == 1 && loads[index].link.work > latencyMargin);
            }
        }
        return peak;
    }

    /// Keeps the first reason, unless a later one is certain and it is not.
    void miss(Shortfall shortfall, bool certain, std::string reason)
    {
        // What a quota turns away does no work, which the estimate does not know.
        certain = certain && (shortfall < Shortfall::Overload || (!m_design.quota.reads && !m_design.quota.writes));
        if (m_result.shortfall == Shortfall::None || (certain && !m_result.certain)) {
            m_result.shortfall = shortfall;
            m_result.certain = certain;
            m_result.reason = std::move(reason);
        }
    }

    void judgeFigure(Shortfall shortfall, const Goal& goal, double figure, bool certain)
    {
        if (goal.limit > 0 && goal.metric != Metric::Cost)
            m_result.strain = std::max(m_result.strain, figure / goal.limit);
        if (figure <= goal.limit)
            return;
        const std::string subject = goal.scope == Scope::Query     ? " of " + m_scenario.queries[goal.subject].name
                                    : goal.scope == Scope::Clients ? " of " + m_scenario.clients[goal.subject].name
                                                                   : "";
        const bool bound = shortfall == Shortfall::Latency && m_result.strained;
        miss(shortfall, certain,
             fmt::format("{}{} is {}{}, over {}", infoOf(goal.metric).label, subject, bound ? "at least " : "",
                         formatMetric(goal.metric, figure), formatMetric(goal.metric, goal.limit)));
    }

    void judgeStorage(double limit)
    {
        const double used = m_result.storage.value_or(0);
        judgeFigure(Shortfall::Storage, {Metric::Storage, limit}, used,
                    used > limit * (m_history.movingFrom == never ? bytesMargin : roughMargin));
    }

    void judgeNodes(const Goal& goal)
    {
        if (goal.metric == Metric::Cost) {
            judgeFigure(Shortfall::Cost, goal, m_result.cost, true);
        } else if (goal.metric == Metric::Storage) {
            judgeStorage(goal.limit);
        } else if (goal.metric == Metric::Utilization) {
            const double busy = std::ranges::max(m_nodes, {}, &NodeSums::busy).busy;
            const double noise = 4 * std::sqrt(2 * static_cast<double>(m_nodes.size()) / m_requests);
            judgeFigure(Shortfall::Utilization, goal, busy, busy > goal.limit * (loadMargin + noise));
        }
    }

    void judgeRequests(const Goal& goal)
    {
        std::vector<FlowStretch> batches;
        std::ranges::copy_if(m_batches, std::back_inserter(batches), [&](const FlowStretch& batch) {
            return goal.scope == Scope::Overall ||
                   (goal.scope == Scope::Query && indexOf(batch.stream->query) == goal.subject) ||
                   (goal.scope == Scope::Clients && indexOf(batch.stream->clients) == goal.subject);
        });
        const double requests = countOf(batches);
        if (goal.metric > Metric::Errors || requests < 1) // A tenant's own figures are left to the simulation.
            return;
        const auto clearlyOver = [requests](double share, double allowed) {
            return share > latencyMargin * allowed + 5 * std::sqrt((allowed + 1 / requests) / requests);
        };
        const double failed = shareOver(batches, HUGE_VAL);
        const double slack = goal.limit * (m_closed ? roughMargin : latencyMargin);
        if (goal.metric == Metric::Errors)
            return judgeFigure(Shortfall::Errors, goal, failed, clearlyOver(failed, goal.limit));
        if (goal.metric == Metric::Mean) {
            const double mean = trimmedMean(batches);
            return judgeFigure(Shortfall::Latency, goal, mean, mean > slack * (1 + 5 / std::sqrt(requests)));
        }
        const double allowed = 1 - infoOf(goal.metric).quantile;
        const bool certain = clearlyOver(shareOver(batches, slack), allowed);
        if (failed >= allowed) {
            m_result.strain = std::max(m_result.strain, failed / allowed);
            return miss(Shortfall::Errors, certain,
                        fmt::format("{} of the requests fail, too many for the goal for {}", formatShare(failed),
                                    infoOf(goal.metric).label));
        }
        judgeFigure(Shortfall::Latency, goal, quantile(batches, (1 - allowed) / (1 - failed)).value_or(0), certain);
    }

    [[nodiscard]] const Clients& clientsOf(const FlowStretch& batch) const
    {
        return m_scenario.clients[indexOf(batch.stream->clients)];
    }

    [[nodiscard]] static double countOf(std::span<const FlowStretch> batches)
    {
        double requests = 0;
        for (const FlowStretch& batch : batches)
            requests += batch.requests;
        return requests;
    }

    /// The share that fails or takes longer than this, where any retry is taken to succeed at once.
    [[nodiscard]] double shareOver(std::span<const FlowStretch> batches, double milliseconds) const
    {
        double late = 0;
        for (const FlowStretch& batch : batches) {
            const Clients& clients = clientsOf(batch);
            const double patience = clients.timeout ? toSeconds(*clients.timeout) : HUGE_VAL;
            const double limit = std::min(milliseconds / 1e3, patience * latencyMargin);
            const bool rescued = clients.retries > 0 && patience < milliseconds / 1e3;
            const double slow = rescued || std::isinf(limit) ? 0 : batch.fate.delay.chanceOver(limit);
            late += batch.requests * std::lerp(slow, 1.0, clients.retries > 0 ? 0 : batch.fate.failure);
        }
        return late / countOf(batches);
    }

    /// Of those that succeed, in milliseconds. Nothing if none does.
    [[nodiscard]] std::optional<Delay> answersOf(std::span<const FlowStretch> batches) const
    {
        Delay::Weighted answers;
        for (const FlowStretch& batch : batches) {
            const auto timeout = clientsOf(batch).timeout;
            if (const double answered = batch.requests * (1 - batch.fate.failure); answered > 0)
                answers.emplace_back(answered,
                                     timeout ? batch.fate.delay.within(toSeconds(*timeout)) : batch.fate.delay);
        }
        return answers.empty() ? std::nullopt : std::optional{Delay::mixture(answers)};
    }

    [[nodiscard]] std::optional<double> quantile(std::span<const FlowStretch> batches, double share) const
    {
        const auto answers = answersOf(batches);
        return answers ? std::optional{1e3 * answers->quantile(share)} : std::nullopt;
    }

    /// Without the far tail, which a run may well not meet.
    [[nodiscard]] double trimmedMean(std::span<const FlowStretch> batches) const
    {
        const auto answers = answersOf(batches);
        return answers ? 1e3 * answers->within(answers->quantile(0.999)).mean() : 0;
    }

    const History& m_history;
    const Design& m_design;
    const Scenario& m_scenario;
    bool m_closed;
    std::vector<NodeSums> m_nodes;
    RunEstimator m_estimator;
    std::map<Duration, Traffic> m_traffic; ///< By the middle of each stretch.
    double m_requests = 0;
    std::vector<FlowStretch> m_batches;
    double m_overload = 0;
    bool m_surelyOverloaded = false;
    Forecast m_result;
};

Shortfall shortfallFor(Metric metric)
{
    switch (metric) {
    case Metric::Cost: return Shortfall::Cost;
    case Metric::Storage: return Shortfall::Storage;
    case Metric::Utilization: return Shortfall::Utilization;
    case Metric::Errors: return Shortfall::Errors;
    default: return Shortfall::Latency;
    }
}

} // namespace

Forecast forecast(const History& history)
{
    return Screen{history}.judge();
}

std::pair<Shortfall, std::string> shortfallOf(const DesignResult& design)
{
    if (const auto rule = std::ranges::find(design.rules, false, &RuleResult::met); rule != design.rules.end())
        return {Shortfall::Rule, "it breaks the " + rule->label};
    if (design[Metric::Storage].value_or(Estimate{}).value > 1)
        return {Shortfall::Storage, "it cannot hold the data"};
    if (design.overloaded)
        return {Shortfall::Overload, "it is overloaded"};
    if (const auto goal = std::ranges::find(design.goals, false, &GoalResult::met); goal != design.goals.end()) {
        const Metric metric = goal->goal.metric;
        if (!goal->actual)
            return {Shortfall::Errors, fmt::format("it answers too few requests to meet the goal for {}", goal->label)};
        return {shortfallFor(metric), fmt::format("{} is {}, over {}", goal->label, formatMetric(metric, *goal->actual),
                                                  formatMetric(metric, goal->goal.limit))};
    }
    if (!design.overall.latency)
        return {Shortfall::Errors, "it answers no request"};
    return {};
}

} // namespace shardlab
