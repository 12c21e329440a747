#pragma once

#include "sim/metrics/results.h"
#include "sim/study/open_limits.h"

#include <filesystem>
#include <functional>
#include <stop_token>

/// How much a design can take, how small it can be, and how long it lasts. A design *holds* if a run of it, events and
/// all, meets the goals and rules, overloads no node and has room for its data.
namespace shardlab {

/// What readScenario takes. A plan reads it again for each size that it tries.
struct ScenarioSource {
    std::string text;
    std::filesystem::path file;
    std::vector<std::string> overrides;
};

/// Which of the two models a figure comes from.
enum class Basis : std::uint8_t { Estimated, Simulated };

/// The largest factor on today's traffic at which a design holds, to 2%.
struct Headroom {
    double factor = 0;    ///< 0 if it holds under no traffic at all.
    bool atLeast = false; ///< It still holds at the largest factor that is tried.
    Basis basis = Basis::Simulated;
    std::string limit; ///< What gives way past it: "p99 is 21.3 ms, over its goal of 20 ms".
};

/// A point on the curve of latency against load.
struct LoadPoint {
    double factor = 1;
    std::optional<double> p50; ///< Nothing if it is overloaded.
    std::optional<double> p99;
    double utilization = 0; ///< Of the busiest node.
    bool holds = false;
    Basis basis = Basis::Estimated;
};

/// The node that is nearest to running out of one resource, by the estimate.
struct ResourceLimit {
    Resource resource = Resource::Compute;
    NodeId node{};
    double used = 0;             ///< Today, as a share of what the node has.
    double ceiling = 1;          ///< The goal for that share, or else all of it.
    std::optional<double> month; ///< When growth takes it to the ceiling, if that is within the horizon.
};

/// When growth breaks one goal, by the estimate.
struct GoalLimit {
    std::string label;
    std::optional<double> month;
};

/// The fewest nodes for a design's common shards to start with; its tiers and tables on their own nodes stay as they
/// are.
struct Sizing {
    std::optional<std::size_t> nodes;    ///< Nothing if no number holds.
    std::vector<DesignSetting> settings; ///< What an heir of the design sets to have that many.
    double cost = 0;                     ///< Of the whole design, a month.
    Basis basis = Basis::Simulated;
    std::string proviso;  ///< What the design lacks to survive a loss, and is given for it: "2 copies and failover".
    std::string obstacle; ///< If no number holds, a sentence on why.
    std::vector<std::string> keyValues; ///< As for a Finding.
};

/// Nodes that are added in time for growth.
struct Expansion {
    double due = 0;   ///< The month by which its moves must be done.
    double start = 0; ///< The month in which they must begin, and the new nodes be paid for.
    std::size_t from = 0;
    std::size_t to = 0;
    std::string reason; ///< What would give way without it.
    Bytes bytesMoved;
    double shareMoved = 0;
    std::optional<double> seconds; ///< Nothing if a move cannot catch up with the writes.
    double cost = 0;               ///< A month, afterwards.
    Basis basis = Basis::Simulated;
};

/// A cluster in one month, by the estimate.
struct MonthPoint {
    double month = 0;
    std::size_t nodes = 0;
    double cost = 0;
    std::array<std::optional<double>, resourceCount> used; ///< By Resource, on the node that is nearest to its limit.
};

struct GrowthPlan {
    double horizon = 0;
    std::optional<double> runway; ///< Months until it no longer holds; nothing if that is past the horizon.
    Basis basis = Basis::Simulated;
    std::string limit; ///< What gives way then.
    std::vector<GoalLimit> goals;
    std::vector<Expansion> expansions;
    std::optional<double> deadEnd;      ///< The month from which no number of nodes holds.
    std::string obstacle;               ///< A sentence on why.
    std::vector<std::string> keyValues; ///< As for a Finding.
    std::vector<MonthPoint> unchanged;  ///< Each month to the horizon, with no expansion.
    std::vector<MonthPoint> expanded;   ///< The same with them.
    double totalCost = 0;               ///< With the expansions, up to the horizon or the dead end.
};

struct DesignCapacity {
    std::string name;
    std::string summary;
    std::size_t nodes = 0; ///< That its common shards start on.
    double cost = 0;
    bool holds = false; ///< Today.
    Headroom headroom;
    std::vector<LoadPoint> curve;      ///< By factor.
    std::vector<ResourceLimit> limits; ///< Of the resources that are modelled; the one that gives out first leads.
    Sizing fewest;
    Sizing withNodeDown;
    std::optional<Sizing> withRegionDown; ///< Only where the scenario has several regions.
    std::optional<GrowthPlan> growth;
};

enum class UnshardedKind : std::uint8_t { OneServer, ReadReplicas, Cache };

/// A design without shards that holds today.
struct Unsharded {
    UnshardedKind kind = UnshardedKind::OneServer;
    std::string text;                    ///< "One server is enough: don't shard yet. ..."
    std::vector<DesignSetting> settings; ///< Of a design that extends none.
    double cost = 0;
    double headroom = 0;
    std::optional<double> runway;
    Basis basis = Basis::Simulated;
    std::vector<OpenLimit> openLimits; ///< If there are any, it holds only if the figures that they ask for allow.
};

struct CapacityPlan {
    std::string title;
    std::vector<Goal> goals;
    std::vector<DesignCapacity> designs;
    std::optional<Unsharded> unsharded; ///< The simplest, and among those the cheapest.
    std::vector<std::string> notModelled;
};

struct PlanOptions {
    std::vector<std::size_t> designs; ///< Which to plan; empty for all. The plan keeps the file's order.
    unsigned threads = 0;             ///< 0 for one a core. The plan does not depend on it.
    std::stop_token stop;
    /// Told the share done, about every 50 ms, on the calling thread.
    std::function<void(double)> progress;
};

/// Nothing if it was stopped. Throws InputError.
[[nodiscard]] std::optional<CapacityPlan> planCapacity(const ScenarioSource& source, const PlanOptions& options = {});

/// One design's `fewest`, on the calling thread. Nothing if it was stopped. Throws InputError.
[[nodiscard]] std::optional<Sizing> fewestNodes(const ScenarioSource& source, std::size_t design,
                                                const std::stop_token& stop = {});

/// "1.24×", "35.0×". It rounds down, so as to promise no more than was found.
[[nodiscard]] std::string formatHeadroom(double factor);

} // namespace shardlab
