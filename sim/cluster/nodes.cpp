#include "sim/cluster/nodes.h"

#include "sim/cluster/schedule.h"
#include "sim/metrics/detail_tally.h"

namespace shardlab {
namespace {

Duration timeFor(Bytes bytes, BytesPerSecond rate)
{
    return toDuration(1e9 * bytes.count / rate.count);
}

} // namespace

Nodes::Nodes(const Scenario& scenario, const History& history, Tally& tally)
    : m_load(tally.load),
      m_detail(tally.detail.get()),
      m_warmup(scenario.run.warmup),
      m_careful(m_detail != nullptr),
      m_burst(nanosecondsOf(history.firstRoutes().layout().design().quota.burst))
{
    const Design& design = history.firstRoutes().layout().design();
    std::vector<Pace> paces = nodePaces(design);
    for (const NodeLife& life : history.nodes) {
        const NodeType& type = *m_types.emplace_back(&scenario.nodeTypes[indexOf(life.node.type)]);
        m_regions.push_back(life.node.region);
        // Every operation at a node, waiting or not, holds a connection.
        const std::uint32_t connections = type.connections.value_or(std::numeric_limits<std::uint32_t>::max());
        const std::uint32_t workers = std::min(type.workers, connections);
        m_servers.emplace_back(workers, std::min(type.queueLimit, connections - workers),
                               std::move(paces[m_servers.size()]));
        m_careful = m_careful || type.bandwidth || type.memory;
    }
    if (std::ranges::any_of(m_types, [](const NodeType* type) { return type->bandwidth.has_value(); })) {
        for (const NodeType* type : m_types)
            m_links.emplace_back(1, std::max(type->queueLimit, 1000U));
    }
    for (const auto& [allowance, rate] :
         {std::pair{&m_reads, design.quota.reads}, std::pair{&m_writes, design.quota.writes}}) {
        if (rate)
            *allowance = {1e9 / *rate, std::vector<double>(m_load.holdings().shardBytes().size())};
        m_careful = m_careful || rate;
    }
}

[[gnu::flatten]] Served Nodes::serveCarefully(const Job& job, Dice& dice)
{
    Served served = serveWithinLimits(job, dice);
    if (m_detail != nullptr && job.measured) {
        const bool succeeded = served.outcome == Outcome::Succeeded;
        m_detail->countOperation({job.route, job.shard, job.node, job.from, m_regions[indexOf(job.node)], job.arrival,
                                  job.work, Bytes{job.route->transfer.count * job.share},
                                  succeeded ? std::optional{served.finish - job.arrival} : std::nullopt,
                                  served.spent.service});
    }
    return served;
}

Served Nodes::serveWithinLimits(const Job& job, Dice& dice)
{
    if (const Outcome refusal = admissionOf(job); refusal != Outcome::Succeeded) {
        if (job.measured) // It never asked for a worker.
            m_load.countFurtherWork(job.node, -job.work);
        return {job.arrival, refusal};
    }
    Server::Visit link = transfer(job.node, job.arrival, {job.route->transfer.count * job.share}, job.measured);
    if (link.outcome != Outcome::Succeeded)
        return {link.finish, link.outcome};

    // As in a database, whoever waits for a lock keeps a worker meanwhile.
    Duration* const lock = job.lockedRow != 0 ? &lockOf(job) : nullptr;
    const Duration locked = lock != nullptr
                                ? std::max(*lock - m_servers[indexOf(job.node)].nextStart(link.finish), Duration{})
                                : Duration{};
    const Duration further = locked + (job.route->store != nullptr ? diskTime(job.node, dice) : Duration{});
    if (job.measured)
        m_load.countFurtherWork(job.node, further);
    Served served = work(job.node, link.finish, job.work + further);
    if (served.outcome != Outcome::Succeeded)
        return served;

    if (lock != nullptr)
        *lock = served.finish;
    if (job.shard && job.rowsAdded != 0)
        m_load.holdings().add(*job.shard, {job.rowsAdded * job.route->store->rowSize.count});
    served.spent += {nanosecondsOf(link.finish - link.start), nanosecondsOf(link.start - job.arrival + locked),
                     -nanosecondsOf(locked)};
    return served;
}

Outcome Nodes::admissionOf(const Job& job)
{
    if (!job.shard || job.route->store == nullptr)
        return Outcome::Succeeded;
    if (Allowance& allowance = job.route->writes ? m_writes : m_reads; !allowance.fullAt.empty()) {
        double& fullAt = allowance.fullAt[indexOf(*job.shard)];
        const double now = nanosecondsOf(job.arrival);
        if (fullAt - now > m_burst)
            return Outcome::Throttled;
        fullAt = std::max(fullAt, now) + allowance.interval;
    }
    const double added = job.rowsAdded * job.route->store->rowSize.count;
    const auto& storage = typeOf(job.node).storage;
    return added > 0 && storage && m_load.holdings().nodeBytes()[indexOf(job.node)] + added > storage->count
               ? Outcome::StorageFull
               : Outcome::Succeeded;
}

Server::Visit Nodes::transfer(NodeId node, Duration now, Bytes bytes, bool measured)
{
    const auto& bandwidth = typeOf(node).bandwidth;
    if (!bandwidth)
        return {now, now, Outcome::Succeeded};
    const Duration time = timeFor(bytes, *bandwidth);
    if (measured)
        m_load.countTransfer(node, time);
    return m_links[indexOf(node)].admit(now, time);
}

Duration Nodes::diskTime(NodeId node, Dice& dice) const
{
    const NodeType& type = typeOf(node);
    const double working = m_load.holdings().workingBytes(node);
    if (!type.memory || working <= type.memory->count)
        return {};
    return dice.fraction() * working > type.memory->count ? type.diskRead : Duration{};
}

Duration& Nodes::lockOf(const Job& job)
{
    // Each shard locks its own copy of a copied table's row.
    const std::size_t copy = job.route->store->sharding->copied ? indexOf(job.shard.value_or(ShardId{})) : 0;
    return m_locks.freeAt(mix(mix(indexOf(job.route->store->table), copy), static_cast<std::uint64_t>(job.lockedRow)),
                          job.arrival);
}

void Nodes::copy(NodeId node, Duration now, Bytes bytes)
{
    Server::Visit link = transfer(node, now, bytes, now >= m_warmup);
    const auto& rate = typeOf(node).copyRate;
    if (!rate || link.outcome != Outcome::Succeeded)
        return;
    const Duration time = timeFor(bytes, *rate);
    if (now >= m_warmup)
        m_load.countFurtherWork(node, time);
    std::ignore = work(node, link.finish, time);
}

bool Nodes::connect(NodeId node, Duration now)
{
    const auto& limit = typeOf(node).connections;
    if (!limit)
        return true;
    m_connections.resize(std::max(m_connections.size(), indexOf(node) + 1));
    Connections& connections = m_connections[indexOf(node)];
    while (!connections.closing.empty() && connections.closing.top() <= now)
        connections.closing.pop();
    if (connections.open + connections.closing.size() >= *limit)
        return false;
    ++connections.open;
    return true;
}

void Nodes::disconnect(NodeId node, Duration when)
{
    if (!typeOf(node).connections)
        return;
    Connections& connections = m_connections[indexOf(node)];
    --connections.open;
    connections.closing.push(when);
}

std::size_t Nodes::queueRoom() const
{
    std::size_t room = 0;
    for (const std::vector<Server>* servers : {&m_servers, &m_links}) {
        for (const Server& server : *servers)
            room += server.room();
    }
    return room;
}

} // namespace shardlab
