#include "sim/estimate/estimate.h"

#include "models/scenario/metric.h"
#include "models/workload/pace.h"
#include "sim/estimate/equilibrium.h"

#include <set>

namespace shardlab {
namespace {

/// How some requests turn out.
class Answers {
public:
    void add(double requests, const Fate& fate)
    {
        m_delays.emplace_back(requests * (1 - fate.failure), fate.delay);
        m_requests += requests;
        m_failed += requests * fate.failure;
    }

    [[nodiscard]] double errors() const { return m_requests > 0 ? m_failed / m_requests : 0; }
    /// Of those that succeed, if any do.
    [[nodiscard]] std::optional<Delay> delay() const
    {
        return m_failed < m_requests ? std::optional{Delay::mixture(m_delays)} : std::nullopt;
    }

    /// In milliseconds, with failed requests counted as slower than any other.
    [[nodiscard]] std::optional<double> latency(Metric metric) const
    {
        const std::optional<Delay> answered = delay();
        const double rank = infoOf(metric).quantile / (1 - errors());
        if (!answered || rank >= 1)
            return std::nullopt;
        return 1e3 * (metric == Metric::Mean ? answered->mean() : answered->quantile(rank));
    }

private:
    Delay::Weighted m_delays;
    double m_requests = 0;
    double m_failed = 0;
};

bool isNarrow(const Goal& goal)
{
    return goal.scope == Scope::Query || goal.scope == Scope::Clients;
}

/// Of several states of one cluster, each for a share of the time.
class Average {
public:
    Average(const Layout& layout, std::span<const NodeLife> nodes)
        : m_scenario(layout.workload().scenario()), m_nodes(nodes), m_narrow(m_scenario.goals.size())
    {
        m_sum.nodes.resize(nodes.size());
        m_sum.cost = layout.design().cache ? layout.design().cache->price : 0;
        for (const NodeLife& life : nodes)
            m_sum.cost += life.presentAt(m_scenario.run.duration) ? typeOf(life).price : 0;
    }

    void add(const Flows& flows, const ClusterState& state, double share)
    {
        const NodeLoads cluster{flows, state};
        const Equilibrium settled = settle(cluster);
        bool overloaded = false;
        for (std::size_t node = 0; node < settled.loads.size(); ++node) {
            const NodeLoad& load = settled.loads[node];
            const double utilization = load.workers.work / cluster.typeOf(node).workers;
            m_sum.nodes[node].utilization += share * utilization / cluster.conditions()[node].slowdown;
            m_sum.nodes[node].traffic.count += share * load.traffic;
            m_sum.nodes[node].bytes = {cluster.conditions()[node].bytes};
            m_sum.nodes[node].workingSet = {cluster.conditions()[node].workingSet};
            // The margin is that to which a closed loop's rate is solved.
            overloaded |= std::max(utilization, load.link.work) > 1.002;
        }
        m_sum.overloaded |= overloaded;
        m_sum.overloadedShare += overloaded ? share : 0;
        for (std::size_t index = 0; index < settled.requests.size(); ++index)
            count(*flows.all()[index].stream, share * settled.requests[index], settled.outcomes[index]);
    }

    [[nodiscard]] ClusterEstimate result() const
    {
        ClusterEstimate result = m_sum;
        result.felt.estimated = true;
        result.felt.errors = m_all.errors();
        if (const std::optional<Delay> delay = m_all.delay()) {
            result.felt.p50 = 1e3 * delay->quantile(0.5);
            result.felt.p99 = 1e3 * delay->quantile(0.99);
            result.mean = result.overloaded ? std::nullopt : std::optional{1e3 * delay->mean()};
        }
        for (std::size_t node = 0; node < m_nodes.size(); ++node) {
            if (const auto storage = typeOf(m_nodes[node]).storage)
                result.storage = std::max(result.storage.value_or(0), result.nodes[node].bytes.count / storage->count);
        }
        for (std::size_t goal = 0; goal < m_narrow.size(); ++goal)
            result.goals.push_back(figureOf(goal, result));
        return result;
    }

private:
    [[nodiscard]] const NodeType& typeOf(const NodeLife& life) const
    {
        return m_scenario.nodeTypes[indexOf(life.node.type)];
    }

    void count(const Stream& stream, double requests, const Fate& fate)
    {
        m_all.add(requests, fate);
        for (std::size_t index = 0; index < m_narrow.size(); ++index) {
            const Goal& goal = m_scenario.goals[index];
            if (isNarrow(goal) &&
                goal.subject == (goal.scope == Scope::Query ? indexOf(stream.query) : indexOf(stream.clients)))
                m_narrow[index].add(requests, fate);
        }
    }

    [[nodiscard]] std::optional<double> figureOf(std::size_t index, const ClusterEstimate& whole) const
    {
        const Goal& goal = m_scenario.goals[index];
        const Answers& answers = isNarrow(goal) ? m_narrow[index] : m_all;
        switch (goal.metric) {
        case Metric::Errors: return answers.errors();
        case Metric::Utilization: return std::ranges::max(whole.nodes, {}, &NodeEstimate::utilization).utilization;
        case Metric::Storage: return whole.storage;
        case Metric::Cost: return whole.cost;
        default: return answers.latency(goal.metric);
        }
    }

    const Scenario& m_scenario;
    std::span<const NodeLife> m_nodes;
    ClusterEstimate m_sum;
    Answers m_all;
    std::vector<Answers> m_narrow; ///< By goal, for those of one query or client group.
};

/// The bounds of stretches of the measured time in which little changes.
std::set<Duration> stretchesOf(const History& history)
{
    const Layout& layout = history.firstRoutes().layout();
    const Scenario& scenario = layout.workload().scenario();
    const RunSettings& run = scenario.run;
    std::set<Duration> bounds{run.warmup, run.duration};
    const auto cut = [&](Duration time) { bounds.insert(std::clamp(time, run.warmup, run.duration)); };
    bool drifts = history.movingFrom != never ||
                  std::ranges::any_of(scenario.clients, [](const Clients& each) { return each.cycle.has_value(); });
    for (const Event& event : scenario.events) {
        cut(event.at);
        cut(event.until);
        drifts |= event.ramp > Duration{} || event.action == Action::ColdCache;
    }
    for (const Outage& outage : layout.design().outages) {
        cut(outage.at);
        cut(outage.until);
        cut(noticedAt(outage, layout.design()));
    }
    constexpr int steps = 12;
    for (int step = 1; drifts && step < steps; ++step)
        cut(run.warmup + (run.duration - run.warmup) / steps * step);
    return bounds;
}

} // namespace

Estimator::Estimator(const Routes& routes) : m_flows(std::make_shared<const Flows>(routes)) {}

std::vector<ShardDemand> Estimator::demand(Duration at) const
{
    const Routes& routes = m_flows->routes();
    const Design& design = routes.layout().design();
    const double cacheHit = cacheHitAt(m_flows->scenario(), design, at);
    if (isOpen(m_flows->scenario()))
        return shardDemand(*m_flows, offeredRates(*m_flows, at), cacheHit);

    // What a closed loop sends depends on the nodes, which are taken to be as the design has them.
    std::vector<NodeLife> nodes;
    for (const std::vector<Node>* list : {&design.nodes, &design.laterNodes})
        std::ranges::transform(*list, std::back_inserter(nodes), [](const Node& node) { return NodeLife{node}; });
    const ShardMap map{design};
    const ClusterState state{&routes, &map, nodes, routes.shardBytes(), {}, at};
    return shardDemand(*m_flows, settle(NodeLoads{*m_flows, state}).requests, cacheHit);
}

ClusterEstimate Estimator::estimate(const ClusterState& state) const
{
    Average average{state.routes->layout(), state.nodes};
    average.add(*m_flows, state, 1);
    return average.result();
}

ClusterEstimate estimate(const ClusterState& state)
{
    return Estimator{*state.routes}.estimate(state);
}

RunEstimator::RunEstimator(const History& history) : m_history(history)
{
    const std::set<Duration> bounds = stretchesOf(history);
    std::shared_ptr<const Flows> flows;
    for (auto from = bounds.begin(), until = std::next(from); until != bounds.end(); from = until++) {
        const Duration middle = *from + (*until - *from) / 2;
        const Routes& routes = *history.cutoverAt(middle).routes;
        if (!flows || &flows->routes() != &routes)
            flows = std::make_shared<const Flows>(routes);
        m_stretches.push_back(
            {middle, toSeconds(*until - *from) / toSeconds(*bounds.rbegin() - *bounds.begin()), flows});
    }
}

void RunEstimator::forEachStretch(Demand demand, std::span<const NodeId> lost, const Visitor& visit) const
{
    for (const Stretch& stretch : m_stretches) {
        const Duration at = stretch.middle;
        const Cutover& cutover = m_history.cutoverAt(at);
        const ShardMap map = m_history.mapAt(at);
        std::vector<Copy> copies;
        std::ranges::copy_if(m_history.copies, std::back_inserter(copies),
                             [&](const Copy& copy) { return copy.from <= at && at < copy.until; });
        visit(*stretch.flows,
              {cutover.routes.get(), &map, m_history.nodes, cutover.bytes, copies, at, demand.months, lost.empty(),
               demand.traffic, lost},
              stretch.share);
    }
}

ClusterEstimate RunEstimator::under(Demand demand, std::span<const NodeId> lost) const
{
    Average average{m_history.firstRoutes().layout(), m_history.nodes};
    forEachStretch(demand, lost, std::bind_front(&Average::add, &average));
    return average.result();
}

ClusterEstimate estimateRun(const History& history)
{
    return RunEstimator{history}.under({});
}

std::optional<HorizonResult> estimateHorizon(const History& history)
{
    const Scenario& scenario = history.firstRoutes().layout().workload().scenario();
    if (!scenario.growth)
        return std::nullopt;
    const Duration settled = never - Duration{1};
    const Cutover& last = history.cutoverAt(settled);
    const ShardMap map = history.mapAt(settled);
    HorizonResult horizon{scenario.growth->months};
    const ClusterEstimate grown =
        estimate({last.routes.get(), &map, history.nodes, last.bytes, {}, scenario.run.duration, horizon.months});
    horizon.utilization = std::ranges::max(grown.nodes, {}, &NodeEstimate::utilization).utilization;
    horizon.storage = grown.storage;
    horizon.p99 = grown.overloaded ? std::nullopt : grown.felt.p99;
    return horizon;
}

} // namespace shardlab
