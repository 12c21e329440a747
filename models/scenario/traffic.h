#pragma once

#include "models/core/diagnostic.h"
#include "models/scenario/tables.h"

namespace shardlab {

enum class StatementKind : std::uint8_t { Read, Insert, Update, Delete };
enum class ServiceShape : std::uint8_t { Exponential, Constant, Lognormal, Pareto };

/// A service time given by its p50 and p99 arrives here as the lognormal that has them.
struct ServiceTime {
    Duration mean{};
    ServiceShape shape = ServiceShape::Exponential;
    double variation = 1; ///< Lognormal: the coefficient of variation.
    double tailIndex = 2; ///< Pareto: above 1.
    double slowShare = 0;
    Duration slow{};
};

struct HotValue {
    Value value;
    double share = 0;
    friend bool operator==(const HotValue&, const HotValue&) = default;
};

struct Pick {
    ColumnPath by;
    double skew = 0;
    Order hottest = Order::Scattered;
    std::int64_t among = 0;      ///< The Zipf law's ranks, if not one for each value. Further ones fall on all alike.
    std::vector<HotValue> heavy; ///< Values with shares of their own.
    Origin origin;
};

struct Interval {
    Expression column;      ///< A bare column of integers or times.
    std::int64_t width = 1; ///< In the column's values: microseconds, for a time.
    bool latest = false;    ///< It ends at the highest value instead of lying anywhere.
    bool picked = false;    ///< It starts at a value that the statement's pick draws.
    bool varies = false;    ///< Its width is drawn evenly from 1 to `width`.
};

/// A table that a read also needs: a parent or a child of its own, by one reference or a path of them.
struct Join {
    TableId table{};
    Duration service{}; ///< Further mean work, wherever it is done.
};

struct Statement {
    Origin origin;
    TableId table{};
    StatementKind kind = StatementKind::Read;
    std::vector<Expression> where;
    std::vector<Expression> knows;
    std::optional<Pick> pick;
    std::optional<Interval> range;
    std::uint32_t keys = 1;
    ServiceTime service;
    Duration scan{};
    Duration merge{}; ///< Client time for each reply, when there are several.
    std::vector<Join> joins;
    std::vector<ColumnId> sets;    ///< The columns that an update changes.
    bool locks = false;            ///< A write holds its row for its whole service time.
    std::optional<Bytes> transfer; ///< What it moves over nodes' network cards in all; else a row for each key.
};

struct Query {
    std::string name;
    std::vector<Statement> steps; ///< One, unless the file lists `steps`.
    bool transaction = false;
};

/// One entry of `only`, as it applies to one table.
struct Confinement {
    Origin origin;
    Expression column;
    std::vector<Value> values;
};

struct MixEntry {
    QueryId query{};
    double share = 0; ///< Above zero; a mix sums to 1.
    /// For each step of the query, the entries of `only` whose column its table has. A bare name that the table lacks
    /// means the column of that name in its nearest ancestor.
    std::vector<std::vector<Confinement>> only;
};

/// Traffic that follows a cosine between `low` times the rate and the rate itself, which it reaches at `peak`.
struct Cycle {
    Duration period{};
    Duration peak{}; ///< From the start of the run, within one period; the clients' time zone is taken into account.
    double low = 0;
};

struct Trace; ///< See trace.h.

struct Clients {
    std::string name;
    Origin origin;
    double rate = 0;         ///< Open loop, if `users` is zero.
    std::uint32_t users = 0; ///< Closed loop.
    Duration think{};
    std::vector<MixEntry> mix;
    RegionId region{};
    std::optional<Duration> timeout;
    std::uint32_t retries = 0;
    Duration backoff{};
    double backoffFactor = 1; ///< Each further retry waits this many times longer.
    double backoffJitter = 0; ///< Up to this share of each wait is taken off at random.
    std::optional<Cycle> cycle;
    std::uint32_t instances = 1; ///< Processes, each with connections and a copy of the shard map of its own.
    /// Requests to replay. `rate` and `mix` are then their averages, and raising `rate` plays them faster.
    std::shared_ptr<const Trace> trace;
};

} // namespace shardlab
