#pragma once

#include "models/core/diagnostic.h"
#include "models/import/sql_tree.h"
#include "models/import/statement_shape.h"

#include <filesystem>
#include <map>
#include <stop_token>

namespace shardlab::importing {

struct DeclaredColumn {
    std::string name;
    ValueType type = ValueType::Text;
    int width = 0; ///< Bytes; a guess where the type does not fix it.
};

struct ForeignKey {
    std::vector<std::string> columns;
    sql::TableName parent;
    std::vector<std::string> parentColumns; ///< Empty for its primary key.
};

struct DeclaredTable {
    sql::TableName name;
    std::vector<DeclaredColumn> columns;
    std::vector<std::string> primaryKey;
    std::vector<std::string> uniqueColumns; ///< Each on its own.
    std::vector<ForeignKey> foreignKeys;
    std::optional<sql::TableName> partitionOf;
};

struct Schema {
    std::vector<DeclaredTable> tables;
    std::map<sql::TableName, sql::Node> views;
    std::vector<Diagnostic> notes; ///< Definitions of tables that did not parse.
};

/// Whether two names may be of one table: a missing schema stands for any.
[[nodiscard]] bool maybeSame(const sql::TableName& one, const sql::TableName& other);

/// Whether a file of SQL creates a table that outlasts the session.
[[nodiscard]] bool createsTables(const std::filesystem::path& file);

/// Reads the output of pg_dump, or other DDL. If it is stopped, it gives what it has. Throws InputError.
[[nodiscard]] Schema readSchema(const std::filesystem::path& file, const std::stop_token& stop = {});

} // namespace shardlab::importing
