#pragma once

#include "models/scenario/scenario.h"
#include "sim/metrics/finding.h"

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

/// What a simulation found, over the requests that arrived after the warm-up. Counts are totals over all replications;
/// everything else is their average. Latencies are in milliseconds.
namespace shardlab {

/// A measured figure and its 95% interval. An exact figure has an interval of no width.
struct Estimate {
    double value = 0;
    double low = 0;
    double high = 0;
};

struct RequestCounts {
    std::uint64_t offered = 0;
    std::uint64_t succeeded = 0;
    std::uint64_t failed = 0;
    std::uint64_t rejected = 0; ///< These five sum to `failed`, by what ended the last attempt.
    std::uint64_t timedOut = 0;
    std::uint64_t unavailable = 0;
    std::uint64_t throttled = 0;
    std::uint64_t storageFull = 0;
};

/// Where the mean latency goes. In a fan-out the first three are those of its average operation.
struct LatencyParts {
    double network = 0;
    double queue = 0;
    double service = 0;
    double slowestShard = 0;
    double retries = 0; ///< Attempts that failed, and the backoff after them.
};

struct CurvePoint {
    double quantile = 0;
    double latency = 0;
};

/// Of the requests that succeeded.
struct Latency {
    std::array<double, 5> figures{}; ///< Mean to P999, in Metric's order.
    LatencyParts parts;
    std::vector<CurvePoint> curve; ///< From the median as far into the tail as ten requests reach, at most 99.99%.

    [[nodiscard]] double operator[](Metric metric) const { return figures.at(indexOf(metric)); }
};

/// All requests, or those of one query, client group or tenant.
struct GroupResult {
    std::string name;
    RequestCounts requests;
    std::optional<Latency> latency;
    double operationsPerRequest = 0; ///< Shards touched, over all steps of the first attempt.
    double crossShardCommits = 0;    ///< The share of its requests that commit on more than one shard.
};

struct ShardResult {
    NodeId node{};
    std::uint64_t operations = 0;
    double busyWorkers = 0; ///< The work it asked of its node: on average, this many workers.
    Bytes bytes;            ///< At the end of the run.
};

struct NodeResult {
    RegionId region{};
    std::string type;
    std::uint32_t workers = 0;
    std::uint64_t operations = 0;
    double utilization = 0;
    double offeredLoad = 0; ///< Work sent to it as a share of what it can do. It may pass 1.
    bool overloaded = false;
    Bytes bytes;
    std::optional<double> storageUsed;
    NodeRole role = NodeRole::Data;
    std::optional<double> bandwidthUsed;
    std::optional<double> memoryNeeded; ///< Its working set at the end, as a share of its memory. It may pass 1.
    Duration joins{};
    Duration leaves = never; ///< Outside these two it is not part of the cluster, and not paid for.
};

struct RegionResult {
    std::string name;
    std::uint32_t nodes = 0;
    std::uint64_t operations = 0;
    double utilization = 0;
    Bytes bytes;
};

struct HotKey {
    std::string key;            ///< Such as "tenant_id = 4812". It holds users' text.
    double share = 0;           ///< Of all statements run.
    ShardId shard{};            ///< The first that holds it.
    std::size_t shardCount = 1; ///< More than one only for part of a key.
};

/// One row for each shard, node or region, and one column for each equal step of the measured time.
struct Series {
    std::size_t rows = 0;
    std::size_t steps = 0;
    std::vector<float> cells;

    [[nodiscard]] float at(std::size_t row, std::size_t step) const { return cells[step * rows + row]; }
    [[nodiscard]] float& at(std::size_t row, std::size_t step) { return cells[step * rows + row]; }
};

struct LoadSeries {
    Series operationsPerSecond;
    Series utilization; ///< For a shard, the share of its node's workers that it asked for.
    Series bytes;       ///< At the end of each step.
};

/// Requests by the step in which they arrived.
struct TrafficStep {
    double offeredPerSecond = 0;
    double failedPerSecond = 0;
    std::optional<double> p50;
    std::optional<double> p99;
};

struct Timeline {
    Duration start{};
    Duration end{};
    std::vector<TrafficStep> traffic;
    LoadSeries shards; ///< With very many shards, these have fewer steps than the others.
    LoadSeries nodes;
    LoadSeries regions;
};

struct GoalResult {
    Goal goal;
    std::string label; ///< "p99", or "p99 of order_by_id".
    /// With failed requests counted as too slow. Nothing if that, or overload, leaves no finite figure, or if there
    /// were no requests to judge.
    std::optional<double> actual;
    bool met = false;
};

/// What clients felt during some time.
struct PeriodResult {
    bool estimated = false; ///< By the analytic model, since the run did not cover it.
    std::optional<double> p50;
    std::optional<double> p99;
    double errors = 0;
};

struct MoveResult {
    std::string what; ///< "shard 12", "tenant_id = 4812", "part of shard 3".
    NodeId from{};
    NodeId to{};
    Bytes bytes;
    Duration start{};
    Duration end{};    ///< When its keys switch; `never` if they cannot. It may be after the run.
    Duration copied{}; ///< When its copy has caught up, or is given up. It may then wait for others to switch with it.
    std::optional<ShardId> shard; ///< That it takes from; nothing for copied tables.
};

/// All that a design moves, projected past the end of the run where it must be.
struct RebalanceResult {
    std::vector<MoveResult> moves; ///< In the order of their start; at most the first 10,000.
    std::size_t moveCount = 0;
    std::size_t splits = 0;
    std::size_t merges = 0;
    Bytes bytesMoved;
    double shareMoved = 0; ///< Of all stored bytes.
    double leastShare = 0; ///< The least that any scheme must move for the same change.
    Duration start{};
    Duration end{};         ///< `never` if some move cannot catch up with the writes.
    bool finished = true;   ///< Within the run.
    Duration unavailable{}; ///< The longest that any key refuses or holds operations.
    Bytes peakExtraDisk;
    double transferCost = 0;
    std::optional<PeriodResult> before;
    std::optional<PeriodResult> during;
    std::optional<PeriodResult> after;
    std::vector<std::string> remarks; ///< Sentences: why moving cannot help, or cannot finish.
};

/// The blast radius of an outage.
struct OutageResult {
    std::string label;
    Duration at{};
    Duration until{};
    double keysHit = 0;               ///< The share of the data whose primary is on those nodes.
    double keysLost = 0;              ///< The share that no replica takes over.
    std::optional<double> tenantsHit; ///< The share of the values of the tenant column with rows there.
    std::vector<std::string> namedTenantsHit;
    std::optional<double> requestsHit; ///< Of the measured requests meanwhile, the share sent to those nodes.
    std::optional<PeriodResult> during;
};

/// How long something was out of date, in milliseconds.
struct StalenessResult {
    std::string what; ///< "replicas", "view top_sellers", "copies of plans", "commits of transfer".
    double mean = 0;
    double p99 = 0;
    double most = 0;
};

/// Rows that a residency rule keeps out of a region, and that are there at some time.
struct Stray {
    RegionId region{};
    double rows = 0; ///< Over all tables; entries of indexes and views count too.
};

struct RuleResult {
    std::string label; ///< "residency of country = DE, FR", "isolation of Acme and Globex".
    bool met = true;
    std::vector<std::string> breaches; ///< Sentences that name the rows, where they are and through what.
    bool residency = false;
    std::vector<Stray> strays;
};

/// The burden of running a design. A time is missing where a node type lacks the rate for it.
struct OperationsResult {
    std::optional<Duration> backup;
    std::optional<Duration> restore;    ///< Of the whole cluster.
    std::optional<Duration> restoreLag; ///< How far one restored shard may be behind the others.
    std::optional<Duration> schemaChange;
    std::vector<std::string> crossShardKeys; ///< "orders.product_id → products".
    std::vector<std::string> backfills;      ///< "tasks.tenant_id".
    std::vector<std::string> rewrites;       ///< "task_by_id: add tenant_id to its filter".
    std::optional<double> connections;       ///< That the most sought node must accept.
    std::optional<double> connectionsUsed;   ///< As a share of its limit.
};

/// The analytic model's view of the cluster at the end of `growth.horizon`.
struct HorizonResult {
    double months = 0;
    double utilization = 0; ///< Of the busiest node; it may pass 1.
    std::optional<double> storage;
    std::optional<double> p99;
};

/// Something that the scenario does to a design or its traffic.
struct EventResult {
    std::string label; ///< "add 2 nodes", "traffic ×3", "node 1 fails".
    Duration at{};
    Duration until{}; ///< The same as `at` for an instant; it may be `never`.
};

struct Detail;

struct DesignResult {
    std::string name;
    std::string summary; ///< "hash by tenant_id, 64 shards on 8 nodes".
    GroupResult overall;
    /// In Metric's order. Latencies are missing if no request succeeded, and Storage if no node type gives one.
    std::array<std::optional<Estimate>, 9> headline;
    bool intervalsHold = true; ///< Not if they come from stretches of a run that events make unlike each other.
    bool overloaded = false;   ///< If so, show that word: the latencies depend on the length of the run.
    double loadImbalance = 1;  ///< The busiest node's offered load over the cluster's.
    double dataImbalance = 1;  ///< The most bytes on a node over the mean.
    std::vector<GroupResult> queries;
    std::vector<GroupResult> clients;
    std::vector<GroupResult> tenants;
    std::vector<ShardResult> shards;
    std::vector<NodeResult> nodes;
    std::vector<RegionResult> regions;
    std::vector<HotKey> hotKeys; ///< Hottest first; at most ten, and none that is too rare to measure.
    Timeline timeline;
    std::vector<EventResult> events; ///< In the order of time.
    std::vector<GoalResult> goals;
    std::vector<RuleResult> rules;
    bool goalsMet = true; ///< And the rules.
    RebalanceResult rebalance;
    std::vector<OutageResult> outages;
    std::vector<StalenessResult> staleness;
    OperationsResult operations;
    std::optional<HorizonResult> horizon;
    std::vector<Finding> findings;        ///< Worst first. A sound design has none.
    std::shared_ptr<const Detail> detail; ///< Only if the comparison was asked for it.

    [[nodiscard]] const std::optional<Estimate>& operator[](Metric metric) const
    {
        return headline.at(indexOf(metric));
    }

    /// Rules count as goals in these two.
    [[nodiscard]] bool hasGoals() const { return !goals.empty() || !rules.empty(); }
    [[nodiscard]] std::vector<std::string> missedGoals() const
    {
        std::vector<std::string> labels;
        const auto add = [&](const auto& judged) {
            for (const auto& result : judged) {
                if (!result.met)
                    labels.push_back(result.label);
            }
        };
        add(goals);
        add(rules);
        return labels;
    }
};

struct Verdict {
    /// Nothing if no design meets the goals, all are overloaded, or a limit that is left out could reverse the choice.
    std::optional<std::size_t> best;
    std::string text;                ///< A sentence or two: which is better, and why.
    std::vector<std::string> askFor; ///< The settings of such limits: "node_type.standard.memory".
};

struct Results {
    std::string title;
    RunSettings run;
    std::vector<DesignResult> designs;
    Verdict verdict;
    std::vector<std::string> notModelled; ///< Short noun phrases.
};

} // namespace shardlab
