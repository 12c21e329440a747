#pragma once

#include "models/scenario/design.h"

#include <span>

/// What can be said of a shard key at once, from the data and the queries, without a run.
namespace shardlab {

class Routes;
class Workload;

struct HeaviestValue {
    double share = 0;
    std::string value; ///< As a user would write it. Empty if none stands out, or if it is always the newest.
};

struct KeyVerdicts {
    /// Exact for up to 100,000 values and for a key with a unique part; else an estimate.
    double distinct = 0;
    bool rises = false;    ///< Each new row sorts last by the key's first part.
    HeaviestValue largest; ///< By its share of the table's rows.
    HeaviestValue busiest; ///< By its share of the statements on the table. Only those that fix the key can count.
    /// The share of the statements on the table that fix the whole key of one row, and so go to one shard under any
    /// strategy. Nothing if no client uses the table.
    std::optional<double> fixed;
    double inserts = 0; ///< The share of those statements that add rows.
};

/// For any key of one to five parts. A part that is a function giving text must occur somewhere in the scenario.
[[nodiscard]] KeyVerdicts judgeKey(const Workload& workload, TableId table, std::span<const Expression> key,
                                   Router router = Router::Application);

/// The same for the key that a design gives a table, its zone column first. Nothing if the table is copied.
[[nodiscard]] std::optional<KeyVerdicts> judgeKey(const Workload& workload, const Design& design, TableId table);

/// The share of all requests that wait for one shard only, over all their statements, joins and index tables.
/// Each query is tried on 256 seeded rows.
[[nodiscard]] double oneShardShare(const Routes& routes);

} // namespace shardlab
