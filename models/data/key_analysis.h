#pragma once

#include "models/data/profile.h"

namespace shardlab {

/// A statement on the table, as far as routing cares. Columns go by name; one that the table lacks routes nothing.
struct QueryShape {
    enum class Kind : std::uint8_t { Read, Insert, Update, Delete };

    double weight = 1; ///< Calls, or any measure in proportion to them.
    Kind kind = Kind::Read;
    std::vector<std::string> fixed; ///< By equality. An insert fixes every column, listed or not.
    std::string ranged;             ///< Confined to an interval; may be empty.
    std::vector<std::string> sets;  ///< The columns that an update changes.
    bool severalValues = false;     ///< It asks for a list of values, as with IN.
};

/// Rows that stand for the requests to a table: each has the share of them that its weight has.
struct RequestedRows {
    Sample rows; ///< With the table's columns.
    std::vector<double> weights;
};

struct KeyOptions {
    std::vector<ColumnList> keys; ///< The candidates. If empty: every column, and promising compounds.
    std::vector<QueryShape> queries;
    std::optional<RequestedRows> traffic;  ///< Without it, traffic follows the data.
    std::optional<std::size_t> timeColumn; ///< Tells when rows were written. Without it, the file's order does.
    std::int64_t shards = 16;              ///< The size of cluster that keys are judged for.
};

/// How keys are dealt to shards.
enum class Dealing : std::uint8_t { Hash, Range };

/// How unevenly rows or requests fall on a key's values. Empty keys count as one value, since they share a shard.
struct KeySkew {
    std::string largest; ///< The value that has the most; "" is the empty one.
    double largestShare = 0;
    double topTenShare = 0;
    double imbalance = 1;                                ///< The fullest shard over the mean, expected under hashing.
    std::vector<std::pair<std::string, double>> leaders; ///< The few values that have the most, with their shares.
};

/// The typical stretch of `runRows` consecutive writes.
struct MomentSkew {
    double valueShare = 0; ///< What its commonest value takes: no placement spreads that.
    double rangeShare = 0; ///< What its busiest shard takes, when the key is cut into even ranges.
};

/// Shares of some statements; they sum to 1.
struct ShardReach {
    double one = 0;
    double several = 0;
    double all = 0;
};

struct KeyRouting {
    ShardReach total;
    double readCalls = 0; ///< The sums of the weights.
    double writeCalls = 0;
    std::optional<ShardReach> reads; ///< Nothing if there are none.
    std::optional<ShardReach> writes;
    double keyUpdates = 0;             ///< Share of writes that change the key, and so may move a row.
    double singleWritesWithoutKey = 0; ///< Share of writes that are to one row and do not fix the key.
    double multiWritesWithoutKey = 0;  ///< The same for writes to many rows.
    std::vector<double> readsByRange;  ///< For each even range of the key, the share of reads that reach it.
    std::vector<double> writesByRange;
};

struct KeyReason {
    enum class Tone : std::uint8_t { Good, Caution, Bad };

    Tone tone = Tone::Good;
    std::string text; ///< A sentence. It may quote the user's values.
};

struct KeyReport {
    ColumnList columns;
    std::vector<std::string> names;
    ValueCounts counts;
    bool unique = false;
    double monotonicity = 0;
    KeySkew data;
    std::optional<KeySkew> traffic;
    MomentSkew moment;
    std::int64_t evenShards = 1;       ///< The most that it fills to within 20% of the mean, with the best placement.
    std::int64_t evenShardsHashed = 1; ///< The same under hashing.
    Dealing dealing = Dealing::Hash;   ///< The one that scores higher; `routing` and `score` are under it.
    std::optional<KeyRouting> routing; ///< Given queries.
    double score = 0;                  ///< From 0 to 1: about the share of the cluster that the key puts to use.
    std::vector<KeyReason> reasons;    ///< The gravest first.
};

struct KeyAnalysis {
    std::vector<KeyReport> keys;      ///< Best first.
    std::vector<Diagnostic> setAside; ///< Columns that cannot be trusted, and so are in no key.
};

/// Ranks keys. A compound that the profile did not count is counted in its sample. Throws InputError if a named key
/// has a column with a problem.
[[nodiscard]] KeyAnalysis analyzeKeys(const DataProfile& profile, const KeyOptions& options = {});

/// A few compounds that may beat their first column: it groups rows, and the second divides the groups.
[[nodiscard]] std::vector<ColumnList> promisingCompounds(const DataProfile& profile,
                                                         const std::vector<QueryShape>& queries);

} // namespace shardlab
