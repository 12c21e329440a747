#pragma once

#include "models/import/column_facts.h"
#include "models/import/statement_shape.h"

#include <filesystem>

namespace shardlab::importing {

struct TableStats {
    sql::TableName name;
    std::optional<double> rows; ///< From a column `reltuples` or `n_live_tup`, which pg_stats itself lacks.
    std::vector<ColumnFacts> columns;
};

[[nodiscard]] bool isStatsExport(const std::filesystem::path& file);

/// Reads an export of pg_stats, without the system's own tables. Throws InputError.
[[nodiscard]] std::vector<TableStats> readStats(const std::filesystem::path& file);

} // namespace shardlab::importing
