#pragma once

#include "models/placement/shard_map.h"
#include "sim/metrics/results.h"

/// What only charts need. A run gathers it when asked to, and no other figure depends on whether it does.
namespace shardlab {

/// What clients asked of a shard in some stretch of time.
struct Use {
    float reads = 0; ///< A second.
    float writes = 0;
    float busyWorkers = 0;
    std::uint32_t counted = 0; ///< The operations that these rest on.

    Use& operator+=(const Use& other)
    {
        reads += other.reads;
        writes += other.writes;
        busyWorkers += other.busyWorkers;
        counted += other.counted;
        return *this;
    }
};

/// Of every query on every shard, in equal periods of the measured time.
struct QueryUses {
    std::size_t queries = 0;
    std::size_t periods = 0;
    std::vector<Use> cells;

    [[nodiscard]] std::size_t placeOf(ShardId shard, std::size_t query) const
    {
        return ((indexOf(shard) * queries) + query) * periods;
    }
    [[nodiscard]] std::span<const Use> of(ShardId shard, std::size_t query) const
    {
        return std::span(cells).subspan(placeOf(shard, query), periods);
    }
};

/// Estimated from a sample of the first attempts of statements.
struct KeyUse {
    static constexpr std::size_t periods = 20;
    static constexpr std::uint32_t leastCounted = 5; ///< Fewer might be chance.

    std::string key; ///< Such as "tenant_id = 4812". It holds users' text.
    ShardId shard{};
    std::array<Use, periods> uses{};
};

struct LargeKey {
    std::string key;
    ShardId shard{};
    Bytes bytes; ///< Of one copy, before the run adds any.
};

/// Where everything is at some time.
struct Arrangement {
    ShardMap map;
    std::vector<ShardId> shards; ///< Those in use, ascending. The map has others too.
    /// The shard of each of the KeyRanges. Empty while the table has another key, or is not sharded by range.
    std::vector<ShardId> rangeShards;
    std::vector<LargeKey> largeKeys; ///< Largest first.
};

/// The key of the largest table that is sharded by range, cut at every boundary that it has during the run.
struct KeyRanges {
    std::string key;                 ///< "created_at"; empty if there is no such table.
    std::vector<std::string> starts; ///< The lowest key of each range, ascending: "…" for none, "eu: …" in a zone.
};

struct ShardWork {
    ShardId shard{};
    NodeId node{};
    double busyWorkers = 0; ///< Replication included.
};

/// The operations that one region sends to the nodes of another, or to its own.
struct Link {
    double operationsPerSecond = 0;
    double replicationPerSecond = 0; ///< Those of them that a primary sends to a replica.
    BytesPerSecond bytes;
    double roundTrip = 0;          ///< Milliseconds.
    std::optional<double> latency; ///< The round trip, and the mean time at the node of those that succeed.
};

/// The requests that succeeded and touched about this many shards.
struct FanOutLatency {
    double shards = 0;
    std::uint64_t requests = 0;
    double p50 = 0;
    double p99 = 0;
};

struct GroupDetail {
    std::vector<TrafficStep> traffic;   ///< In fewer steps than the timeline's, if it has few requests.
    std::vector<FanOutLatency> fanOuts; ///< Ascending.
};

struct Downtime {
    NodeId node{};
    Duration from{};
    Duration until{};
};

struct Detail {
    /// Operations a second, with the rows and steps of the timeline's shards. They count when they reach the node.
    Series reads;
    Series writes;
    float hottestShard = 0; ///< The highest cell of the timeline's shards, by utilization,
    float largestShard = 0; ///< and by bytes.
    QueryUses queries;
    std::vector<KeyUse> keys;    ///< The commonest of each shard, in the order of the shards.
    std::vector<ShardWork> work; ///< For each shard on each node that has served it.

    /// At the end of each step of the timeline's shards. Steps in which nothing changes share one.
    std::vector<std::shared_ptr<const Arrangement>> arrangements;
    KeyRanges ranges;
    std::vector<Downtime> downtimes;

    std::vector<Link> links; ///< By the sender's region, and then by the node's.

    GroupDetail overall;
    std::vector<GroupDetail> byQuery;
    std::vector<GroupDetail> byClients;
    std::vector<GroupDetail> byTenant;
};

} // namespace shardlab
