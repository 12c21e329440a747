#pragma once

#include "models/import/statement_shape.h"

#include <filesystem>
#include <span>

namespace shardlab::importing {

/// A table that statements or a schema name, with the columns that they give it.
struct NamedTable {
    std::string name;
    std::vector<std::string> columns;
};

/// Adds the tables and the columns that a statement names.
void noteNames(const sql::StatementShape& shape, std::vector<NamedTable>& tables);

/// The table that a data file holds: the one that it is named after, or else the one that has the most of its columns.
[[nodiscard]] std::optional<std::size_t>
matchTable(std::span<const NamedTable> tables, const std::filesystem::path& file, std::span<const std::string> columns);

} // namespace shardlab::importing
