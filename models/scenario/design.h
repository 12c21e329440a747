#pragma once

#include "models/core/diagnostic.h"
#include "models/scenario/tables.h"

namespace shardlab {

inline constexpr std::size_t maxKeyParts = 4;

enum class StrategyKind : std::uint8_t { Lookup, Range, Hash, Geo };
enum class HashPlacement : std::uint8_t { Modulo, Ring, Jump, Rendezvous };
enum class Balance : std::uint8_t { Bytes, Load };
enum class Router : std::uint8_t { Application, Sql };

/// Whose hash function a key goes through.
enum class HashKind : std::uint8_t {
    Builtin,
    MongoDb,
    Citus,
    Postgres,
    VitessHash,
    VitessXxhash,
    Cassandra,
    Redis,
    Elasticsearch,
    ElasticsearchModulo,
    Kafka,
    Librdkafka,
    CosmosDb,
    Jump,
    Ketama,
    Unpublished, ///< The built-in one stands in for it, in ranges that split.
};

/// What a database stores a part of a key as, which decides the bytes that it hashes.
enum class KeyType : std::uint8_t { Int32, Int64, Uint64, Text, Uuid, ObjectId, Timestamp };

struct Engine; ///< See engine.h.

/// One value for each part of a key, of that part's type. A boundary may stop short of the last part.
using KeyValue = std::vector<Value>;

struct DirectoryEntry {
    KeyValue key;
    std::uint32_t shard = 0;
    bool exclusive = false; ///< Pinned: no unlisted key may join it.
    friend bool operator==(const DirectoryEntry&, const DirectoryEntry&) = default;
};

/// Spreads each of some keys over several shards, by a hash of the row.
struct Salt {
    std::uint32_t ways = 1;     ///< 1 for none. At most the number of shards.
    std::vector<KeyValue> keys; ///< Empty for all.
    friend bool operator==(const Salt&, const Salt&) = default;
};

/// How a key is spread over a list of shards: all of them, or a zone's. Shard numbers count within that list.
struct Spreading {
    StrategyKind kind = StrategyKind::Hash; ///< Never Geo.

    HashPlacement placement = HashPlacement::Modulo;
    std::uint32_t points = 0;
    HashKind hash = HashKind::Builtin;
    bool ownLayout = false;        ///< The hash is given its shard as its own system does, and not by `placement`.
    std::vector<KeyType> keyTypes; ///< For each part of the key; or empty, to go by the columns.

    std::vector<KeyValue> boundaries; ///< Strictly ascending, one fewer than the shards; or empty for an even split.

    std::vector<DirectoryEntry> directory;
    Balance balance = Balance::Bytes;
    std::uint32_t virtualShards = 0; ///< Unlisted keys hash to this many buckets, which are placed; 0 places each key.
    double cacheHit = 1;
    Duration missService{};

    Salt salt; ///< Only under hash, and not within a zone.

    friend bool operator==(const Spreading&, const Spreading&) = default;
};

struct Zone {
    RegionId region{}; ///< At least one shard starts there.
    std::vector<Value> values;
    friend bool operator==(const Zone&, const Zone&) = default;
};

/// How one table is sharded. Under geo, `zoneKey` picks a zone, and `key` and `spreading` are the file's `within`.
struct Sharding {
    Origin origin;
    std::optional<Expression> zoneKey;
    std::vector<Zone> zones;
    std::optional<RegionId> defaultZone; ///< One of `zones`; it takes the values that none lists.
    std::vector<Expression> key;
    Spreading spreading;
    bool copied = false;         ///< A reference table, whole on every shard. It has no key.
    std::vector<ShardId> shards; ///< In the order of its ranges. Empty for the design's `commonShards`.
};

enum class SideKind : std::uint8_t { Index, View, Fragment };

/// Something that a design keeps beside a table, with an entry for each of its rows.
struct SideStore {
    std::string name;
    SideKind kind = SideKind::Index;
    TableId table{};
    /// Always by hash. An empty key means the row itself, so that a read by anything else asks all of its shards.
    Sharding sharding;
    Bytes entrySize;               ///< A Fragment's is taken out of the table's own rows.
    std::vector<QueryId> queries;  ///< Those that a View answers, or that need a Fragment's columns.
    std::optional<Duration> read;  ///< Mean work of one operation there; else the statement's `service`.
    std::optional<Duration> write; ///< The same for keeping it up to date.
    bool background = false;       ///< A write does not wait for it.
};

enum class NodeRole : std::uint8_t { Data, Coordinator, Directory };

struct Node {
    RegionId region{};
    NodeTypeId type{};
    NodeRole role = NodeRole::Data;
    std::uint32_t pool = 0; ///< Data nodes of pool 0 hold the common shards; a table or view with its own has another.
};

enum class WritePolicy : std::uint8_t { Primary, Majority, All };
enum class ReadPolicy : std::uint8_t { Primary, Nearest, Any };

/// Of the common shards; those of other pools have as many copies as their pool has room for.
struct Replication {
    std::uint32_t copies = 1; ///< At most 9, and no more than there are nodes for.
    WritePolicy write = WritePolicy::Primary;
    ReadPolicy read = ReadPolicy::Primary;
    std::optional<RegionId> primaryRegion; ///< Already applied to `shardNodes`.
    std::vector<RegionId> regions;         ///< Where further copies may go. Empty for anywhere, or under geo the zone.
    std::optional<Duration> failover;      ///< How long a failure goes unnoticed; nothing if no replica takes over.
};

/// A cache beside each client group, for reads.
struct Cache {
    double hit = 0;
    Duration service{};
    std::vector<QueryId> queries; ///< Empty for all.
    double price = 0;
};

/// Operations a second that each shard accepts. It banks what it does not use for up to `burst`.
struct Quota {
    std::optional<double> reads;
    std::optional<double> writes;
    Duration burst{};
};

enum class CommitProtocol : std::uint8_t { TwoPhase, Eventual };

enum class MoveMode : std::uint8_t { Online, Offline, Shutdown };
enum class Evenness : std::uint8_t { Count, Bytes, Load };

struct Rebalancing {
    MoveMode mode = MoveMode::Online; ///< Offline stops the keys that move, and Shutdown all of them.
    BytesPerSecond rate;              ///< Of each move.
    std::uint32_t parallel = 1;
    Duration freeze{};  ///< The longest that an online move may hold writes while it switches.
    Duration cleanup{}; ///< How long the old copy stays afterwards.
    Evenness by = Evenness::Count;
    double threshold = 0;          ///< It acts on nodes that are further than this share from the mean.
    std::optional<Duration> every; ///< How often the balancer looks of its own accord, and ranges split and merge.
    std::optional<Bytes> splitSize;
    std::optional<double> splitLoad; ///< Operations a second on one shard.
    std::optional<Bytes> mergeSize;  ///< Neighbours merge while together they stay below this, and below `mergeLoad`.
    std::optional<double> mergeLoad;
};

/// Some nodes are down or slow for a while.
struct Outage {
    std::string label; ///< "node 3 fails", "region eu is slowed".
    Duration at{};
    Duration until = never;
    std::vector<NodeId> nodes;
    std::optional<double> slowdown; ///< The factor on service times; nothing if they are down.
    bool planned = false;           ///< So replicas take over at once.
};

enum class ReshapeKind : std::uint8_t { AddNodes, RemoveNodes, Balance, MoveShard, MoveKey, Split, Merge, Reshard };

/// Something that an operator asks of the common shards and their nodes.
struct Reshape {
    Origin origin;
    ReshapeKind kind = ReshapeKind::Balance;
    Duration at{};
    std::vector<NodeId> nodes; ///< Those added or removed, or the one to move to.
    ShardId shard{};           ///< To move, to split, or to merge with the next range. It may not exist by then.
    KeyValue key;              ///< To move: a whole value of the key of `table`.
    TableId table{};
    std::size_t target = 0; ///< The design whose keys, strategies and shard count a Reshard changes to.
};

struct Design {
    std::string name;
    Origin origin;
    StrategyKind strategy = StrategyKind::Hash; ///< As the file gives them for the design as a whole.
    std::vector<std::string> keyText;
    Router router = Router::Application;
    std::vector<Node> nodes;
    std::vector<NodeId> shardNodes; ///< Where each shard starts, pins applied.
    std::vector<Sharding> tables;   ///< One for each table of the scenario.

    std::vector<ShardId> commonShards; ///< Those on pool 0. At the start they are numbered first, as their nodes are.
    bool shardPerNode = false;         ///< The file gives no count of shards, so it follows that of the nodes.
    std::vector<SideStore> sideStores;
    Replication replication;
    std::optional<Cache> cache;
    Quota quota;
    CommitProtocol commit = CommitProtocol::TwoPhase;
    Duration commitService{};      ///< Of each prepare and each commit.
    Duration coordinatorService{}; ///< For each statement, if there are Coordinator nodes.
    std::uint32_t poolSize = 0;    ///< Connections that each coordinator, or else client instance, keeps to each shard.
    std::optional<Duration> hedge; ///< A read that takes longer is sent again, to another replica if there is one.
    std::uint32_t parallelism = 0; ///< The most operations that a step has out at once; 0 for no limit.
    std::uint32_t maintenanceParallel = 1; ///< How many nodes are backed up, restored or altered at once.

    Rebalancing rebalancing;
    std::vector<Node> laterNodes;  ///< Those that events add, numbered on from `nodes` in the order of time.
    std::vector<Reshape> reshapes; ///< In the order of time.
    std::vector<Outage> outages;
    Duration since{}; ///< For one that rebalancing has made from the file's: when it was drawn up.
    /// Null for none. Its defaults are already in the settings above.
    std::shared_ptr<const Engine> engine;
};

} // namespace shardlab
