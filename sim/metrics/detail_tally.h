#pragma once

#include "sim/metrics/group_tally.h"
#include "sim/metrics/key_samples.h"

#include <unordered_map>

namespace shardlab {

/// An operation of a measured request, once its node has dealt with it.
struct CountedOperation {
    const Route* route = nullptr;
    std::optional<ShardId> shard; ///< If it comes from a client.
    NodeId node{};
    RegionId from{};
    RegionId to{};
    Duration arrival{};
    Duration work{};
    Bytes transfer;
    std::optional<Duration> stay; ///< Until its reply left, if it succeeded.
    double service = 0;           ///< Nanoseconds with a worker.
};

/// Counts what a Detail needs of one run, or of the sum of several. It draws on none of the run's dice.
class DetailTally {
public:
    /// `shardSteps` is the shape of the timeline's shards.
    DetailTally(const Workload& workload, const TimeSteps& steps, const Series& shardSteps);

    void countOperation(const CountedOperation& operation);
    /// For an operation that a primary has sent to a replica, besides counting it.
    void countReplication(ShardId shard, NodeId node, RegionId from, RegionId to, double service);
    /// It stands for `weight` statements.
    void sampleKey(const Route& route, const Row& row, const Target& target, Duration time, float weight);
    void countRequest(const Stream& stream, const FinishedRequest& request);
    void countRequest(TenantId tenant, const FinishedRequest& request);
    DetailTally& operator+=(const DetailTally& other);

    /// All but what the history of the cluster tells.
    [[nodiscard]] Detail result(std::uint32_t runs) const;

private:
    struct LinkSums {
        std::uint64_t operations = 0;
        std::uint64_t replications = 0;
        std::uint64_t succeeded = 0;
        double bytes = 0;
        double stay = 0; ///< Milliseconds.

        LinkSums& operator+=(const LinkSums& other);
    };
    /// In integers and doubles, since a float stops counting at 16 million.
    struct UseSums {
        std::uint64_t reads = 0;
        std::uint64_t writes = 0;
        double work = 0; ///< Seconds.

        UseSums& operator+=(const UseSums& other);
    };

    /// Which of `count` equal parts of the measured time; the last for what comes after it.
    [[nodiscard]] std::size_t partAt(Duration time, std::size_t count) const;
    [[nodiscard]] LinkSums& linkOf(RegionId from, RegionId to);
    [[nodiscard]] double& serviceOf(ShardId shard, NodeId node);
    [[nodiscard]] Series ratesOf(const std::vector<std::uint32_t>& counts, double seconds) const;
    [[nodiscard]] std::vector<Link> links(double seconds) const;

    const Workload& m_workload;
    TimeSteps m_steps;
    double m_perNanosecond;
    std::size_t m_shards;
    std::size_t m_shardSteps;
    std::vector<std::uint32_t> m_reads; ///< Laid out as a Series is.
    std::vector<std::uint32_t> m_writes;
    std::unordered_map<const Statement*, std::size_t> m_queryOf;
    QueryUses m_queryShape;
    std::vector<UseSums> m_queryUses;
    std::vector<std::vector<std::pair<NodeId, double>>> m_service; ///< By shard, in nanoseconds.
    std::vector<LinkSums> m_links;
    KeySamples m_keys;
    std::vector<GroupTally> m_byQuery;
    std::vector<GroupTally> m_byClients;
    std::vector<GroupTally> m_byTenant;
};

} // namespace shardlab
