#include "sim/metrics/detail_tally.h"

namespace shardlab {
namespace {

constexpr std::size_t mostKeySamples = 400'000;
constexpr std::size_t mostQueryCells = 400'000;

std::vector<GroupDetail> resultsOf(const std::vector<GroupTally>& groups, double seconds)
{
    std::vector<GroupDetail> results;
    results.reserve(groups.size());
    for (const GroupTally& group : groups)
        results.push_back(group.result(seconds));
    return results;
}

} // namespace

DetailTally::LinkSums& DetailTally::LinkSums::operator+=(const LinkSums& other)
{
    operations += other.operations;
    replications += other.replications;
    succeeded += other.succeeded;
    bytes += other.bytes;
    stay += other.stay;
    return *this;
}

DetailTally::UseSums& DetailTally::UseSums::operator+=(const UseSums& other)
{
    reads += other.reads;
    writes += other.writes;
    work += other.work;
    return *this;
}

DetailTally::DetailTally(const Workload& workload, const TimeSteps& steps, const Series& shardSteps)
    : m_workload(workload),
      m_steps(steps),
      m_perNanosecond(1e-9 / steps.seconds()),
      m_shards(shardSteps.rows),
      m_shardSteps(shardSteps.steps),
      m_reads(shardSteps.cells.size()),
      m_writes(shardSteps.cells.size()),
      m_service(m_shards),
      m_links(workload.scenario().network.roundTrips.size()),
      m_keys(std::max<std::size_t>(mostKeySamples / workload.scenario().run.replications, 100)),
      m_byQuery(workload.scenario().queries.size(), GroupTally(steps.count())),
      m_byClients(workload.scenario().clients.size(), GroupTally(steps.count())),
      m_byTenant(workload.scenario().tenants.size(), GroupTally(steps.count()))
{
    const std::vector<Query>& queries = workload.scenario().queries;
    for (std::size_t query = 0; query < queries.size(); ++query) {
        for (const Statement& statement : queries[query].steps)
            m_queryOf[&statement] = query;
    }
    m_queryShape = {queries.size(), divisorWithin(KeyUse::periods, mostQueryCells / (m_shards * queries.size()))};
    m_queryUses.resize(m_shards * queries.size() * m_queryShape.periods);
}

std::size_t DetailTally::partAt(Duration time, std::size_t count) const
{
    const double share = std::clamp(static_cast<double>((time - m_steps.start()).count()) * m_perNanosecond, 0.0, 1.0);
    return std::min(static_cast<std::size_t>(share * static_cast<double>(count)), count - 1);
}

DetailTally::LinkSums& DetailTally::linkOf(RegionId from, RegionId to)
{
    return m_links[(indexOf(from) * m_workload.scenario().network.regions.size()) + indexOf(to)];
}

double& DetailTally::serviceOf(ShardId shard, NodeId node)
{
    auto& nodes = m_service[indexOf(shard)];
    const auto found = std::ranges::find(nodes, node, &std::pair<NodeId, double>::first);
    return found != nodes.end() ? found->second : nodes.emplace_back(node, 0).second;
}

void DetailTally::countOperation(const CountedOperation& operation)
{
    linkOf(operation.from, operation.to) +=
        {1, 0, operation.stay ? 1U : 0U, operation.transfer.count, toMilliseconds(operation.stay.value_or(Duration{}))};
    if (!operation.shard)
        return;
    const ShardId shard = *operation.shard;
    const bool writes = operation.route->writes;
    ++(writes ? m_writes : m_reads)[(partAt(operation.arrival, m_shardSteps) * m_shards) + indexOf(shard)];
    const std::size_t place = m_queryShape.placeOf(shard, m_queryOf.at(operation.route->step->statement));
    m_queryUses[place + partAt(operation.arrival, m_queryShape.periods)] +=
        {writes ? 0U : 1U, writes ? 1U : 0U, toSeconds(operation.work)};
    serviceOf(shard, operation.node) += operation.service;
}

void DetailTally::countReplication(ShardId shard, NodeId node, RegionId from, RegionId to, double service)
{
    ++linkOf(from, to).replications;
    serviceOf(shard, node) += service;
}

void DetailTally::sampleKey(const Route& route, const Row& row, const Target& target, Duration time, float weight)
{
    m_keys.add(route, row, target, partAt(time, KeyUse::periods), weight);
}

void DetailTally::countRequest(const Stream& stream, const FinishedRequest& request)
{
    const std::size_t step = partAt(request.arrival, m_steps.count());
    m_byQuery[indexOf(stream.query)].add(step, request);
    m_byClients[indexOf(stream.clients)].add(step, request);
}

void DetailTally::countRequest(TenantId tenant, const FinishedRequest& request)
{
    m_byTenant[indexOf(tenant)].add(partAt(request.arrival, m_steps.count()), request);
}

DetailTally& DetailTally::operator+=(const DetailTally& other)
{
    addEach(m_reads, other.m_reads);
    addEach(m_writes, other.m_writes);
    addEach(m_queryUses, other.m_queryUses);
    for (std::size_t shard = 0; shard < m_shards; ++shard) {
        for (const auto& [node, service] : other.m_service[shard])
            serviceOf(idAt<ShardId>(shard), node) += service;
    }
    addEach(m_links, other.m_links);
    m_keys += other.m_keys;
    addEach(m_byQuery, other.m_byQuery);
    addEach(m_byClients, other.m_byClients);
    addEach(m_byTenant, other.m_byTenant);
    return *this;
}

Series DetailTally::ratesOf(const std::vector<std::uint32_t>& counts, double seconds) const
{
    const double perSecond = static_cast<double>(m_shardSteps) / seconds;
    Series rates{m_shards, m_shardSteps, std::vector<float>(counts.size())};
    std::ranges::transform(counts, rates.cells.begin(),
                           [perSecond](std::uint32_t count) { return static_cast<float>(count * perSecond); });
    return rates;
}

std::vector<Link> DetailTally::links(double seconds) const
{
    std::vector<Link> links;
    for (const LinkSums& sums : m_links) {
        Link link{static_cast<double>(sums.operations) / seconds,
                  static_cast<double>(sums.replications) / seconds,
                  {sums.bytes / seconds},
                  toMilliseconds(m_workload.scenario().network.roundTrips[links.size()])};
        if (sums.succeeded > 0)
            link.latency = link.roundTrip + (sums.stay / static_cast<double>(sums.succeeded));
        links.push_back(link);
    }
    return links;
}

Detail DetailTally::result(std::uint32_t runs) const
{
    const double seconds = m_steps.seconds() * runs;
    Detail detail{.reads = ratesOf(m_reads, seconds),
                  .writes = ratesOf(m_writes, seconds),
                  .queries = m_queryShape,
                  .keys = m_keys.commonest(m_workload.data(), seconds),
                  .links = links(seconds),
                  .byQuery = resultsOf(m_byQuery, seconds),
                  .byClients = resultsOf(m_byClients, seconds),
                  .byTenant = resultsOf(m_byTenant, seconds)};

    const auto rate = [&](auto sum) {
        return static_cast<float>(static_cast<double>(sum) * static_cast<double>(m_queryShape.periods) / seconds);
    };
    detail.queries.cells.reserve(m_queryUses.size());
    for (const UseSums& sums : m_queryUses) {
        detail.queries.cells.push_back({rate(sums.reads), rate(sums.writes), rate(sums.work),
                                        static_cast<std::uint32_t>(sums.reads + sums.writes)});
    }
    for (std::size_t shard = 0; shard < m_shards; ++shard) {
        for (const auto& [node, service] : m_service[shard])
            detail.work.push_back({idAt<ShardId>(shard), node, service / 1e9 / seconds});
    }
    GroupTally all(m_steps.count());
    for (const GroupTally& clients : m_byClients)
        all += clients;
    detail.overall = all.result(seconds);
    return detail;
}

} // namespace shardlab
