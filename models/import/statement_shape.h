#pragma once

#include "models/scenario/traffic.h"

#include <functional>
#include <optional>
#include <string>
#include <vector>

/// What a statement of SQL means for routing: the tables that it touches, and how it narrows each.
namespace shardlab::sql {

struct Node;

struct TableName {
    std::string schema; ///< Empty if it is not given.
    std::string name;
    friend auto operator<=>(const TableName&, const TableName&) = default;
};

struct RangeFilter {
    std::string column;
    bool hasLow = false;
    bool hasHigh = false;
    bool fromNow = false;          ///< A bound is reckoned from the present time.
    std::optional<Duration> width; ///< Where the statement spells it out.
};

struct TableUse {
    TableName table;
    StatementKind kind = StatementKind::Read;
    std::vector<std::string> fixed; ///< By equality or a list, directly or through a join.
    bool fixedDirectly = false;
    std::vector<RangeFilter> ranges;
    std::optional<int> keys = 1;      ///< The length of its list of values or rows; nothing for an array parameter.
    std::vector<std::string> written; ///< The columns that an update sets, or that an insert names.
};

struct UsedColumn {
    std::size_t use = 0; ///< An index into the statement's uses.
    std::string name;
    friend bool operator==(const UsedColumn&, const UsedColumn&) = default;
};

struct JoinCondition {
    UsedColumn left;
    UsedColumn right;
};

struct StatementShape {
    std::vector<TableUse> uses; ///< Subqueries, CTEs and views are flattened.
    std::vector<JoinCondition> joins;
    bool limited = false; ///< It stops after a number of rows, and aggregates nothing.
    std::string setAside; ///< Why it is no part of a workload. If so, the rest is empty.

    /// Those that it filters on, joins by or writes; one may repeat.
    [[nodiscard]] std::vector<std::string> columnsOf(std::size_t use) const;
};

/// What is known of the database. Either part may be left out.
struct Knowledge {
    /// Nothing if the table's columns are unknown.
    std::function<std::optional<bool>(const TableName&, const std::string& column)> hasColumn;
    /// A view's SELECT, or null.
    std::function<const Node*(const TableName&)> view;
};

[[nodiscard]] StatementShape shapeOf(const std::string& statement, const Knowledge& knowledge = {});

[[nodiscard]] TableName tableNameOf(const Node& rangeVar);
[[nodiscard]] bool isSystemTable(const TableName& table);

} // namespace shardlab::sql
