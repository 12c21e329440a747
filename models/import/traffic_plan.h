#pragma once

#include "models/import/catalog.h"

/// Statements of SQL, as the queries of a scenario.
namespace shardlab::importing {

struct PlannedRange {
    Walk column;
    double width = 1; ///< Microseconds, or a count.
    bool latest = false;
    bool widthIsAssumed = true;
    friend bool operator==(const PlannedRange&, const PlannedRange&) = default;
};

/// What decides where a step goes.
struct StepAim {
    std::size_t table = 0;
    StatementKind kind = StatementKind::Read;
    std::vector<Walk> where;
    std::optional<PlannedRange> range;
    int keys = 1;
    bool keysAreAssumed = false;
    std::vector<std::size_t> joins;
    std::vector<std::size_t> sets;
    friend bool operator==(const StepAim&, const StepAim&) = default;
};

/// Times are in milliseconds.
struct PlannedStep : StepAim {
    double service = 0; ///< For the table, and as much again for each that it joins.
    double scan = 0;
    std::optional<double> variation;
    bool timed = false;

    [[nodiscard]] double work() const { return service * static_cast<double>(1 + joins.size()) + scan; }
};

struct PlannedQuery {
    std::string name;
    std::vector<PlannedStep> steps;
    bool transaction = false;
    double calls = 0;
    std::vector<std::size_t> statements; ///< Indexes into the file's; none if the query is assumed.
};

/// The mean over requests of `cost(step)`, summed over their steps.
template <class Cost>
[[nodiscard]] double meanOverRequests(std::span<const PlannedQuery> queries, Cost cost)
{
    double sum = 0;
    double calls = 0;
    for (const PlannedQuery& query : queries) {
        for (const PlannedStep& step : query.steps)
            sum += query.calls * cost(step);
        calls += query.calls;
    }
    return sum / calls;
}

/// The steps of one statement, without their times.
[[nodiscard]] std::vector<PlannedStep> stepsOf(const sql::StatementShape& shape, const LoggedStatement& statement,
                                               Catalog& catalog);

/// Whether it finds its rows by their keys, so that there is nothing to scan.
[[nodiscard]] bool isPointStep(const StepAim& step, const Catalog& catalog);

/// From the lowest value of a column of times or integers to its highest: microseconds, or a count.
[[nodiscard]] double extentOf(const CatalogTable& table, const CatalogColumn& column);

/// The queries of a file, the most called first. It fills in why a statement is set aside. Throws InputError.
[[nodiscard]] std::vector<PlannedQuery> planQueries(const QueryFile& file, std::span<sql::StatementShape> shapes,
                                                    std::span<const StatementGroup> groups, Catalog& catalog);

/// A plain mix, for tables that come without any statements.
[[nodiscard]] std::vector<PlannedQuery> assumeQueries(Catalog& catalog);

/// "orders_by_customer_id", "insert_orders".
[[nodiscard]] std::string nameOf(const StepAim& step, const Catalog& catalog);

} // namespace shardlab::importing
