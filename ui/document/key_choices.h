#pragma once

#include "models/scenario/scenario.h"
#include "ui/document/outline.h"

/// What a scenario's tables could be sharded by.
namespace shardlab::ui {

struct KeyChoice {
    std::string text; ///< "month(project_id.created_at)"
    std::string leaf; ///< The same without the path to an ancestor: "month(created_at)".
    bool expression = false;
};

/// The table's columns, its ancestors', common expressions of them, and whatever a design already uses.
[[nodiscard]] std::vector<KeyChoice> keyChoices(const Scenario& scenario, TableId table);

/// Where the column, with its path, starts and ends in the text of an expression.
[[nodiscard]] std::pair<std::size_t, std::size_t> columnWithin(std::string_view expression);

/// The key as this table has to write it: "tenant_id" may be its "project_id.tenant_id". Empty if it lacks a part.
[[nodiscard]] std::vector<std::string> keyForTable(const Scenario& scenario, TableId table,
                                                   const std::vector<std::string>& key);

struct Zoning {
    std::string column;
    Outline zones; ///< As the `zones` setting.
};

/// Ways to give each region its rows, best first: as a design already does, as the clients' `only` suggests, or by
/// dealing out a category's values. None if the scenario has one region.
[[nodiscard]] std::vector<Zoning> proposeZonings(const Scenario& scenario);

} // namespace shardlab::ui
