#pragma once

#include "models/data/key_analysis.h"
#include "models/scenario/design.h"

namespace shardlab {

class Workload;

/// The ranked keys of one table of a scenario.
struct TableKeys {
    /// Its columns are the table's own, and the ancestors' columns and the functions that queries or designs use.
    DataProfile profile;
    KeyAnalysis ranking;
    std::int64_t shards = 0; ///< That the keys were judged for.
    std::size_t statements = 0;
};

/// Judges keys by the table's rows and the scenario's traffic, for the shards and the router of a design. Nothing if it
/// was stopped.
[[nodiscard]] std::optional<TableKeys> rankTableKeys(const Workload& workload, TableId table, const Design& design,
                                                     const std::stop_token& stop = {});

} // namespace shardlab
