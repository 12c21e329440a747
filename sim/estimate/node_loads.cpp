#include "sim/estimate/node_loads.h"

#include <Eigen/SparseCore>

namespace shardlab {
namespace {

using Array = Eigen::ArrayXd;

Eigen::Map<const Eigen::VectorXd> view(const std::vector<double>& column)
{
    return {column.data(), std::ssize(column)};
}

/// The mean square of a service time, over the square of its mean.
double squareFactor(const ServiceTime& service)
{
    switch (service.shape) {
    case ServiceShape::Exponential: return 2;
    case ServiceShape::Constant: return 1;
    case ServiceShape::Lognormal: return 1 + service.variation * service.variation;
    case ServiceShape::Pareto: break;
    }
    // It may be infinite, so the tail is cut where one draw in a million lies.
    const double index = service.tailIndex == 2 ? 2.001 : service.tailIndex;
    return (index - 1) * (index - 1) / (index * (index - 2)) * (1 - std::pow(1e-6, 1 - 2 / index));
}

double meanOf(const ServiceTime& service)
{
    return ServiceSampler{service}.meanSeconds();
}

/// Sums of QueueLoad's figures, for all nodes at once.
struct QueueSums {
    explicit QueueSums(Eigen::Index nodes) : work(Array::Zero(nodes)), batchedWork(work), squares(work) {}

    /// For one request: its operations on each node, their work, and the sum of their squares.
    void add(double rate, const Array& visits, const Array& ownWork, const Array& ownSquares)
    {
        const Array batched = ownWork * (visits - 1).max(0);
        work += rate * ownWork;
        batchedWork += rate * batched;
        squares += rate * (ownSquares + batched * ownWork / visits.max(1));
    }

    [[nodiscard]] QueueLoad at(Eigen::Index node, double scale) const
    {
        return {work[node] * scale, batchedWork[node] * scale, squares[node] * scale * scale};
    }

    Array work;
    Array batchedWork;
    Array squares;
};

} // namespace

Duration noticedAt(const Outage& outage, const Design& design)
{
    if (outage.slowdown)
        return never;
    return outage.at + (outage.planned ? Duration{} : design.replication.failover.value_or(never));
}

ServiceTime serviceOf(const FlowLeg& leg)
{
    ServiceTime service = leg.route->step->service.time();
    if (leg.route->aim == Aim::Coordinator)
        service.mean += toDuration(leg.replies * static_cast<double>(leg.route->merge.count()));
    return service;
}

std::vector<ShardDemand> shardDemand(const Flows& flows, std::span<const double> rates, double cacheHit)
{
    // Each column of the routing matrix is multiplied once, by the sum of what its legs ask in ShardDemand's order.
    using Figures = Eigen::Matrix<double, 1, 6>;
    std::vector<std::pair<const std::vector<double>*, Figures>> asked;
    const auto ask = [&](const std::vector<double>& column, Eigen::Index figure, double amount) {
        auto found = std::ranges::find(asked, &column, [](const auto& entry) { return entry.first; });
        if (found == asked.end())
            found = asked.insert(found, {&column, Figures::Zero()});
        found->second[figure] += amount;
    };
    for (std::size_t index = 0; index < rates.size(); ++index) {
        for (const FlowLeg& leg : flows.all()[index].legs) {
            if (leg.footprint == nullptr)
                continue;
            const Route& route = *leg.route;
            const double rate = rates[index] * chanceOf(leg, cacheHit);
            const Eigen::Index kind = route.writes ? 1 : 0;
            ask(leg.footprint->visits, kind, rate);
            ask(leg.footprint->visits, 2 + kind, rate * route.step->service.meanSeconds());
            ask(leg.footprint->scan, 2 + kind, rate * route.step->scanScale / 1e9);
            if (!route.writes || route.store == nullptr)
                continue;
            const double bytes = rate * route.store->rowSize.count * route.step->statement->keys;
            ask(leg.footprint->visits, 4, bytes / (route.store->sharding->copied ? 1 : leg.footprint->width));
            ask(leg.footprint->rows, 5, bytes * route.rowsAdded);
        }
    }
    Eigen::MatrixXd sums = Eigen::MatrixXd::Zero(std::ssize(flows.routes().shardBytes()), 6);
    for (const auto& [column, figures] : asked) {
        if (!column->empty())
            sums.noalias() += view(*column) * figures;
    }
    std::vector<ShardDemand> demand;
    for (const auto& row : sums.rowwise())
        demand.push_back({row[0], row[1], row[2], row[3], {row[4]}, {row[5]}});
    return demand;
}

/// Multiplies footprints by the matrices that take a shard's operations to the nodes of its copies.
class NodeLoads::Projector {
public:
    explicit Projector(NodeLoads& loads)
        : m_loads(loads), m_state(loads.m_state), m_design(loads.m_flows.routes().layout().design())
    {
    }

    Reach reachOf(const FlowLeg& leg)
    {
        const Aim aim = leg.route->aim;
        if (aim == Aim::Coordinator || aim == Aim::Directory)
            return {tier(aim == Aim::Coordinator ? NodeRole::Coordinator : NodeRole::Directory, leg.from)};
        if (leg.footprint == nullptr)
            return {};
        if (leg.route->writes)
            return {project(leg, Copies::Primary),
                    m_design.replication.copies > 1 ? project(leg, Copies::Replicas) : nullptr};
        const ReadPolicy policy = m_design.replication.read;
        if (policy == ReadPolicy::Primary)
            return {project(leg, Copies::Primary)};
        return {project(leg, policy == ReadPolicy::Any ? Copies::Any : Copies::Nearest)};
    }

private:
    enum class Copies : std::uint8_t { Primary, Replicas, Any, Nearest };
    using Access = std::pair<Copies, RegionId>;

    [[nodiscard]] bool isAvoided(NodeId node) const { return m_loads.m_conditions[indexOf(node)].avoided; }

    void keepNearest(std::vector<NodeId>& nodes, RegionId from) const
    {
        const auto distance = [&](NodeId node) {
            return m_loads.m_flows.scenario().network.roundTrip(from, m_state.nodes[indexOf(node)].node.region);
        };
        Duration least = never;
        for (const NodeId node : nodes)
            least = std::min(least, distance(node));
        std::erase_if(nodes, [&](NodeId node) { return distance(node) > least; });
    }

    /// Leaves those that are not known to be down, unless all are.
    void skipDown(std::vector<NodeId>& nodes) const
    {
        if (!std::ranges::all_of(nodes, [&](NodeId node) { return isAvoided(node); }))
            std::erase_if(nodes, [&](NodeId node) { return isAvoided(node); });
    }

    const Eigen::SparseMatrix<double>& matrixOf(Access access)
    {
        const auto [known, added] = m_matrices.try_emplace(access, std::ssize(m_state.nodes), m_state.map->size());
        if (!added)
            return known->second;
        std::vector<NodeId> nodes;
        std::vector<Eigen::Triplet<double>> entries;
        for (std::size_t shard = 0; shard < m_state.map->size(); ++shard) {
            const std::span copies = m_state.map->copiesOf(idAt<ShardId>(shard));
            nodes.assign(copies.begin(), copies.end());
            skipDown(nodes);
            if (access.first == Copies::Nearest)
                keepNearest(nodes, access.second);
            else if (access.first == Copies::Primary && !nodes.empty())
                nodes.resize(1);
            else if (access.first == Copies::Replicas && !nodes.empty())
                nodes.erase(nodes.begin());
            const double share = access.first == Copies::Replicas ? 1 : 1 / static_cast<double>(nodes.size());
            for (const NodeId node : nodes)
                entries.emplace_back(static_cast<int>(node), static_cast<int>(shard), share);
        }
        known->second.setFromTriplets(entries.begin(), entries.end());
        return known->second;
    }

    const NodeFootprint* project(const FlowLeg& leg, Copies copies)
    {
        const bool near = leg.route->aim == Aim::AnyShard;
        const Access access{copies, copies == Copies::Nearest || near ? leg.from : RegionId{}};
        const NodeFootprint*& known = m_projected[{leg.footprint, access}];
        if (known != nullptr)
            return known;
        const auto carry = [&](const std::vector<double>& column) {
            std::vector<double> result(m_state.nodes.size());
            const Eigen::Index shards = std::min(std::ssize(column), matrixOf(access).cols());
            Eigen::VectorXd::Map(result.data(), std::ssize(result)) =
                matrixOf(access).leftCols(shards) * view(column).head(shards);
            return result;
        };
        const Footprint& own = *leg.footprint;
        NodeFootprint& result = m_loads.m_footprints.emplace_back(
            NodeFootprint{carry(own.visits), carry(own.scan), carry(own.scanSquares), own.width});
        if (near)
            confineToNearest(result.visits, leg.from);
        return known = &result;
    }

    /// Leaves only the nearest of the nodes that have visits, and makes theirs sum to 1.
    void confineToNearest(std::vector<double>& visits, RegionId from) const
    {
        std::vector<NodeId> nodes;
        for (std::size_t node = 0; node < visits.size(); ++node) {
            if (visits[node] > 0)
                nodes.push_back(idAt<NodeId>(node));
        }
        skipDown(nodes);
        keepNearest(nodes, from);
        double total = 0;
        for (const NodeId node : nodes)
            total += visits[indexOf(node)];
        std::vector<double> kept(visits.size());
        for (const NodeId node : nodes)
            kept[indexOf(node)] = visits[indexOf(node)] / total;
        visits = std::move(kept);
    }

    const NodeFootprint* tier(NodeRole role, RegionId from)
    {
        const auto [known, added] = m_tiers.try_emplace({role, from});
        if (!added)
            return known->second;
        const std::vector<double> zeros(m_state.nodes.size());
        std::vector<double> visits;
        for (const NodeLife& life : m_state.nodes)
            visits.push_back(life.node.role == role ? 1 : 0);
        confineToNearest(visits, from);
        if (visits != zeros)
            known->second = &m_loads.m_footprints.emplace_back(NodeFootprint{visits, zeros, zeros, 1});
        return known->second;
    }

    NodeLoads& m_loads;
    const ClusterState& m_state;
    const Design& m_design;
    std::map<Access, Eigen::SparseMatrix<double>> m_matrices;
    std::map<std::pair<const Footprint*, Access>, const NodeFootprint*> m_projected;
    std::map<std::pair<NodeRole, RegionId>, const NodeFootprint*> m_tiers;
};

NodeLoads::NodeLoads(const Flows& flows, const ClusterState& state)
    : m_flows(flows),
      m_state(state),
      m_cacheHit(cacheHitAt(flows.scenario(), flows.routes().layout().design(), state.at)),
      m_conditions(state.nodes.size())
{
    assessNodes();
    Projector projector{*this};
    for (const Flow& flow : flows.all()) {
        for (const FlowLeg& leg : flow.legs)
            m_reaches[&leg] = projector.reachOf(leg);
    }
}

const NodeType& NodeLoads::typeOf(std::size_t node) const
{
    return m_flows.scenario().nodeTypes[indexOf(m_state.nodes[node].node.type)];
}

const NodeFootprint* NodeLoads::targetsOf(const FlowLeg& leg) const
{
    return m_reaches.at(&leg).first;
}

void NodeLoads::assessNodes()
{
    const double growth = std::pow(1 + m_flows.scenario().growth.value_or(Growth{}).rows, m_state.months);
    const std::span shares = m_flows.routes().workingShares();
    for (std::size_t shard = 0; shard < std::min(m_state.shardBytes.size(), m_state.map->size()); ++shard) {
        const double bytes = growth * m_state.shardBytes[shard].count;
        for (const NodeId node : m_state.map->copiesOf(idAt<ShardId>(shard))) {
            m_conditions[indexOf(node)].bytes += bytes;
            m_conditions[indexOf(node)].workingSet += bytes * shares[std::min(shard, shares.size() - 1)];
        }
    }
    for (std::size_t node = 0; node < m_conditions.size(); ++node) {
        if (const auto memory = typeOf(node).memory; memory && m_conditions[node].workingSet > memory->count)
            m_conditions[node].diskChance = 1 - memory->count / m_conditions[node].workingSet;
    }
    for (const NodeId node : m_state.lost)
        m_conditions.at(indexOf(node)).down = m_conditions.at(indexOf(node)).avoided = true;
    const Design& design = m_flows.routes().layout().design();
    for (const Outage& outage : design.outages) {
        for (const NodeId node : outage.nodes) {
            if (!m_state.outages || m_state.at < outage.at || m_state.at >= outage.until)
                continue;
            m_conditions.at(indexOf(node)).slowdown *= outage.slowdown.value_or(1);
            m_conditions.at(indexOf(node)).down |= !outage.slowdown;
            m_conditions.at(indexOf(node)).avoided |= m_state.at >= noticedAt(outage, design);
        }
    }
}

std::vector<NodeLoad> NodeLoads::under(std::span<const double> rates) const
{
    const Eigen::Index count = std::ssize(m_conditions);
    Array diskRead(count);
    Array disk(count);
    for (Eigen::Index node = 0; node < count; ++node) {
        diskRead[node] = toSeconds(typeOf(node).diskRead);
        disk[node] = diskRead[node] * m_conditions[node].diskChance;
    }
    QueueSums workers{count};
    QueueSums link{count};
    const auto add = [&](const FlowLeg& leg, const NodeFootprint& where, double rate) {
        const ServiceTime service = serviceOf(leg);
        const double scale = leg.route->step->scanScale / 1e9;
        const Array visits = view(where.visits);
        const Array scan = scale * view(where.scan);
        const auto squaresWith = [&](Duration time) -> Array {
            const double base = toSeconds(time);
            return base * base * visits + 2 * base * scan + scale * scale * view(where.scanSquares).array();
        };
        const Array work = meanOf(service) * visits + scan;
        workers.add(rate, visits, work + disk * visits,
                    (1 - service.slowShare) * squareFactor(service) * squaresWith(service.mean) +
                        service.slowShare * squaresWith(service.slow) + disk * (2 * work + diskRead * visits));
        const double bytes = leg.route->transfer.count / where.width;
        link.add(rate, visits, bytes * visits, bytes * bytes * visits);
    };
    for (std::size_t index = 0; index < rates.size(); ++index) {
        for (const FlowLeg& leg : m_flows.all()[index].legs) {
            const Reach& reach = m_reaches.at(&leg);
            for (const NodeFootprint* where : {reach.first, reach.replicas}) {
                if (where != nullptr && rates[index] > 0)
                    add(leg, *where, rates[index] * chanceOf(leg, m_cacheHit));
            }
        }
    }

    std::vector<NodeLoad> loads;
    for (Eigen::Index node = 0; node < count; ++node) {
        const auto bandwidth = typeOf(node).bandwidth;
        loads.push_back({workers.at(node, m_conditions[node].slowdown),
                         link.at(node, bandwidth ? 1 / bandwidth->count : 0), link.work[node]});
    }
    const auto occupy = [](QueueLoad& load, double work) {
        const double scale = load.work > 0 ? 1 + work / load.work : 0;
        load = {load.work + work, load.batchedWork * scale, load.squares * scale};
    };
    for (const Copy& copy : m_state.copies) {
        for (const NodeId node : {copy.source, copy.target}) {
            const NodeType& type = typeOf(indexOf(node));
            NodeLoad& load = loads[indexOf(node)];
            occupy(load.workers, type.copyRate ? copy.rate.count / type.copyRate->count : 0);
            occupy(load.link, type.bandwidth ? copy.rate.count / type.bandwidth->count : 0);
            load.traffic += copy.rate.count;
        }
    }
    return loads;
}

} // namespace shardlab
