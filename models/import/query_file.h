#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace shardlab {

/// Of one call, in milliseconds.
struct StatementTiming {
    double mean = 0;
    std::optional<double> deviation;
};

/// Statements that differ only in their values are one. Users know it by its place in the list, from 1.
struct LoggedStatement {
    int line = 0;
    std::string text; ///< It may hold literals: show it through sql::masked.
    std::string name; ///< From a `-- name:` comment.
    double calls = 0;
    std::optional<StatementTiming> timing;
    std::optional<double> rowsPerCall;
    bool nested = false; ///< A function or a trigger ran it.
};

/// Statements that run in turn and commit together.
struct StatementGroup {
    std::string name;
    std::vector<std::size_t> statements; ///< Indexes; one may repeat.
    std::optional<double> calls;         ///< Without it, as often as its rarest statement allows.
};

struct QueryFile {
    std::filesystem::path path;
    bool countsCalls = false; ///< Otherwise a statement's calls are only how often the file has it.
    std::vector<LoggedStatement> statements;
    std::vector<StatementGroup> transactions; ///< From BEGIN to COMMIT in a file of SQL.
    double commits = 0;                       ///< As an export counts them.
};

[[nodiscard]] bool isStatementsExport(const std::filesystem::path& file);

/// Reads an export of pg_stat_statements, or a file of SQL. If it is stopped, it gives what it has. Throws InputError.
[[nodiscard]] QueryFile readQueryFile(const std::filesystem::path& file, const std::stop_token& stop = {});

} // namespace shardlab
