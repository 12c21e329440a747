#pragma once

#include "models/scenario/design.h"
#include "models/scenario/traffic.h"

namespace shardlab {

struct RunSettings {
    Origin origin;
    Duration duration{};
    Duration warmup{}; ///< At least a millisecond less than `duration`.
    std::uint64_t seed = 1;
    std::uint32_t replications = 1;
    std::int64_t now = 0;   ///< The time at which the run starts, in microseconds since 1970.
    std::uint64_t luck = 0; ///< Which deal of the invented key values; see docs/sweeps.md.
};

struct Network {
    std::vector<std::string> regions; ///< At least one. Whatever names no region is in the first.
    std::vector<Duration> roundTrips; ///< Row by row. Given for every pair that a client and a node make.
    double jitter = 0;
    double transferPrice = 0; ///< Of a gigabyte between regions.

    [[nodiscard]] Duration roundTrip(RegionId from, RegionId to) const
    {
        return roundTrips[indexOf(from) * regions.size() + indexOf(to)];
    }
};

struct NodeType {
    std::string name;
    std::uint32_t workers = 1;
    std::uint32_t queueLimit = 0;
    std::optional<Bytes> storage;
    double price = 0;
    std::optional<BytesPerSecond> bandwidth;
    std::optional<Bytes> memory;
    Duration diskRead{};                    ///< What an operation takes longer if its rows are not in memory.
    std::optional<BytesPerSecond> copyRate; ///< What one worker reads or writes of a move; nothing if that is free.
    std::optional<std::uint32_t> connections;
    std::optional<BytesPerSecond> backupRate;
    std::optional<BytesPerSecond> restoreRate;
    std::optional<BytesPerSecond> alterRate; ///< At which a schema change or a backfill rewrites rows.
};

enum class Action : std::uint8_t { ScaleTraffic, HeatKey, ColdCache };

/// Something that happens to the traffic. What happens to a cluster is in its design.
struct Event {
    Action action = Action::ScaleTraffic;
    Duration at{};
    Duration until = never; ///< A ColdCache has one, and warms evenly until then.
    double factor = 1;
    Duration ramp{};               ///< How long the factor takes to be reached, evenly. It ends by `until`.
    std::vector<ClientId> clients; ///< Whose traffic; empty for everyone's.
    double share = 0;              ///< Of the requests that HeatKey turns to its key, where they can be.
    /// By table: the one value that turns hot, for the tables that have its column, by the rule of `only`.
    std::vector<std::optional<Confinement>> key;
};

/// Rows with these values may live only in these regions.
struct Residency {
    std::vector<std::optional<Confinement>> rows; ///< By table, as for Event::key.
    std::vector<RegionId> regions;
};

/// No two of these tenants may share a node; a single one may share with no other rows of its tables.
struct Isolation {
    std::vector<TenantId> tenants;
};

/// Compound, as shares a month.
struct Growth {
    double rows = 0;
    double traffic = 0;
    double months = 0;
};

enum class Metric : std::uint8_t { Mean, P50, P95, P99, P999, Errors, Utilization, Storage, Cost };
enum class Scope : std::uint8_t { Overall, Query, Clients, Tenant };

/// An upper limit: in milliseconds, as a share, or in money a month. The last three metrics are only Overall.
struct Goal {
    Metric metric = Metric::P99;
    double limit = 0;
    Scope scope = Scope::Overall;
    std::size_t subject = 0; ///< Which query, client group or tenant.
};

struct SearchLimits;

/// What the author adds to the report.
struct ReportSettings {
    std::string title;
    std::string author;
    std::string notes;
    bool maskKeys = false;
};

/// A checked scenario with every name resolved and every default filled in. Lists keep the file's order.
struct Scenario {
    std::string title;
    RunSettings run;
    Network network;
    std::vector<Table> tables;
    std::vector<Tenant> tenants;
    std::vector<Query> queries;
    std::vector<Clients> clients;
    std::vector<NodeType> nodeTypes;
    std::vector<Design> designs;
    std::vector<Event> events;
    std::vector<Goal> goals;
    std::vector<Residency> residencies;
    std::vector<Isolation> isolations;
    std::optional<Growth> growth;
    std::shared_ptr<const SearchLimits> search;
    ReportSettings report;
};

} // namespace shardlab
