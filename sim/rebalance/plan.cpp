#include "sim/rebalance/plan.h"

#include "models/core/format.h"
#include "sim/rebalance/balancer.h"
#include "sim/rebalance/by_hand.h"
#include "sim/rebalance/diagnosis.h"
#include "sim/rebalance/ranges.h"
#include "sim/rebalance/redivide.h"

#include <fmt/core.h>

namespace shardlab {
namespace {

/// Each look goes over every shard.
constexpr std::int64_t mostLooks = 2000;
/// New nodes are filled to within this share of the mean, whatever the balancer would otherwise put up with.
constexpr double fillThreshold = 0.01;

bool changesNodes(const Reshape& request)
{
    return request.kind == ReshapeKind::AddNodes || request.kind == ReshapeKind::RemoveNodes;
}

/// Takes the requests and the balancer's own looks in turn. Each waits until the one before it is done.
class Operator {
public:
    Operator(const Workload& workload, const Design& design, const std::stop_token& stop)
        : m_cluster(workload, design, stop), m_requests(design.reshapes), m_settings(design.rebalancing)
    {
        for (const Reshape& request : m_requests) {
            for (const NodeId node : request.kind == ReshapeKind::AddNodes ? request.nodes : std::span<const NodeId>{})
                m_cluster.history().nodes[indexOf(node)].joins = request.at;
        }
        m_interval = std::max(m_settings.every.value_or(never), workload.scenario().run.duration / mostLooks);
        if (m_settings.every && *m_settings.every < m_interval) {
            m_cluster.ledger().remark(fmt::format("The balancer looks every {}, since a run allows it {}.",
                                                  formatDuration(m_interval), counted(mostLooks, "look")));
        }
    }

    RebalancePlan run()
    {
        for (Duration look = lookAfter({}); !m_cluster.cancelled() && (look != never || !m_requests.empty());) {
            if (!m_requests.empty() && m_requests.front().at <= look) {
                m_cluster.advanceTo(m_requests.front().at);
                serveNext();
                look = std::min(look, lookAfter(m_cluster.now()));
            } else {
                m_cluster.advanceTo(look);
                look = lookAfter(lookAround() ? m_cluster.now() : m_cluster.nextMoment() - Duration{1});
            }
        }
        if (!m_cluster.cancelled())
            diagnose(m_cluster);

        RebalancePlan plan{std::move(m_cluster.history())};
        plan.result = m_cluster.ledger().close(plan.history.pauses);
        std::ranges::stable_sort(plan.history.copies, {}, &Copy::from);
        std::ranges::stable_sort(plan.history.pauses, {}, &Pause::from);
        if (plan.result.moveCount > 0) {
            plan.history.movingFrom = plan.result.start;
            plan.history.movingUntil = plan.result.end;
        }
        return plan;
    }

private:
    /// `never` if that is not within the run.
    [[nodiscard]] Duration lookAfter(Duration time) const
    {
        const Duration look = (time / m_interval + 1) * m_interval;
        return look < m_cluster.scenario().run.duration ? look : never;
    }

    [[nodiscard]] std::size_t changesSoFar()
    {
        return m_cluster.ledger().moveCount() + m_cluster.history().switches.size() +
               m_cluster.history().cutovers.size();
    }

    /// Returns whether the next look could find anything new, even if the traffic stays as it is.
    bool lookAround()
    {
        if (m_cluster.now() >= m_cluster.scenario().run.duration)
            return false;
        const std::size_t before = changesSoFar();
        m_ranges.review();
        if (m_shardPerNode.movesChunks())
            m_shardPerNode.evenChunks();
        else
            balance(m_cluster, m_settings.threshold);
        return changesSoFar() > before || m_cluster.contents().changes();
    }

    const Reshape& takeRequest()
    {
        const Reshape& request = m_requests.front();
        m_requests = m_requests.subspan(1);
        for (const NodeId node : changesNodes(request) ? request.nodes : std::span<const NodeId>{}) {
            if (request.kind == ReshapeKind::AddNodes)
                m_cluster.setStanding(node, Standing::Open);
            else
                m_cluster.dismiss(node);
        }
        return request;
    }

    void serveNext()
    {
        const Reshape& request = takeRequest();
        switch (request.kind) {
        case ReshapeKind::AddNodes:
        case ReshapeKind::RemoveNodes: return changeNodes(request);
        case ReshapeKind::Balance: return evenOut(request);
        case ReshapeKind::MoveShard: return moveShard(m_cluster, request, request.shard);
        case ReshapeKind::MoveKey: return moveKey(m_cluster, request);
        case ReshapeKind::Split: m_ranges.split(request); return balance(m_cluster, m_settings.threshold);
        case ReshapeKind::Merge: return m_ranges.merge(request);
        case ReshapeKind::Reshard: reshard(m_cluster, request); return m_shardPerNode.pairUp();
        }
    }

    void changeNodes(const Reshape& request)
    {
        const std::size_t moves = m_cluster.ledger().moveCount();
        const std::size_t remarks = m_cluster.ledger().remarkCount();
        if (m_cluster.design().shardPerNode) {
            m_shardPerNode.resize(request);
        } else {
            // Nodes that replace others take their shards directly.
            while (!m_requests.empty() && changesNodes(m_requests.front()) && m_requests.front().at <= m_cluster.now())
                takeRequest();
            balance(m_cluster, m_settings.by == Evenness::Count ? 0 : std::min(m_settings.threshold, fillThreshold));
        }
        if (request.kind == ReshapeKind::AddNodes && m_cluster.ledger().moveCount() == moves &&
            m_cluster.ledger().remarkCount() == remarks)
            m_cluster.ledger().decline(request,
                                       "there is nothing that the new nodes could take to even out the others");
    }

    void evenOut(const Reshape& request)
    {
        const std::size_t moves = m_cluster.ledger().moveCount();
        m_ranges.review();
        // With one shard on each node, only keys can move.
        const Scheme& scheme = m_cluster.scheme();
        const bool keysMove = m_cluster.design().shardPerNode && m_settings.by != Evenness::Count &&
                              scheme.divisions(StrategyKind::Hash).size() < scheme.divisions().size();
        if ((keysMove || m_shardPerNode.movesChunks()) && isUneven(m_cluster))
            m_shardPerNode.resize(request);
        else
            balance(m_cluster, m_settings.threshold);
        if (m_cluster.ledger().moveCount() == moves) {
            m_cluster.ledger().decline(request, isUneven(m_cluster) ? "no move would make the nodes more even"
                                                                    : "the nodes are even already");
        }
    }

    LiveCluster m_cluster;
    std::span<const Reshape> m_requests;
    const Rebalancing& m_settings;
    Duration m_interval{};
    Ranges m_ranges{m_cluster};
    ShardPerNode m_shardPerNode{m_cluster};
};

} // namespace

RebalancePlan planRebalancing(const Workload& workload, const Design& design, const std::stop_token& stop)
{
    if (design.reshapes.empty() && !design.rebalancing.every)
        return {History::steady(workload, design)};
    return Operator{workload, design, stop}.run();
}

} // namespace shardlab
