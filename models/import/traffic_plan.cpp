#include "models/import/traffic_plan.h"

#include "models/core/format.h"
#include "models/import/names.h"
#include "models/scenario/mistakes.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

namespace shardlab::importing {
namespace {

constexpr std::size_t maxQueries = 40;
constexpr std::size_t maxSteps = 64;
constexpr double assumedService = 1;
constexpr double assumedScan = 20;
constexpr double leastService = 0.001;
constexpr double longestService = 3'600'000;
constexpr double callsForVariation = 30;

/// What a statement costs however few rows it meets: the median time of the reads by key, or else the least of all.
double overheadOf(const QueryFile& file, std::span<const std::vector<PlannedStep>> steps, const Catalog& catalog)
{
    std::vector<double> byKey;
    double least = assumedService;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        const auto& timing = file.statements[index].timing;
        if (!timing || steps[index].empty())
            continue;
        const PlannedStep& step = steps[index].front();
        least = std::min(least, timing->mean);
        if (steps[index].size() == 1 && step.kind == StatementKind::Read && step.keys == 1 && step.joins.empty() &&
            isPointStep(step, catalog))
            byKey.push_back(timing->mean);
    }
    std::ranges::sort(byKey);
    return byKey.empty() ? least : byKey[(byKey.size() - 1) / 2];
}

/// Every shard that is asked pays `service` in full, and the shards share `scan`. With a LIMIT, each of them must find
/// its own first rows, so nothing is shared.
void splitTime(std::span<PlannedStep> steps, const LoggedStatement& statement, bool limited, double overhead,
               const Catalog& catalog)
{
    const auto scans = [&](const PlannedStep& step) {
        return step.keys > 1 || (!isPointStep(step, catalog) && !limited);
    };
    const auto scanning = static_cast<double>(std::ranges::count_if(steps, scans));
    double tables = 0;
    for (const PlannedStep& step : steps)
        tables += static_cast<double>(1 + step.joins.size());
    const double mean = std::min(statement.timing ? statement.timing->mean : 0, longestService);
    const double service = std::max(scanning > 0 ? std::min(mean / tables, overhead) : mean / tables, leastService);
    const double scan = scanning > 0 && mean > 1.05 * service * tables ? (mean - service * tables) / scanning : 0;
    for (PlannedStep& step : steps) {
        step.timed = statement.timing.has_value();
        step.service = step.timed ? (scan > 0 ? service : std::max(mean / tables, leastService)) : assumedService;
        step.scan = !scans(step) ? 0 : step.timed ? scan : step.where.empty() ? assumedScan : 0;
        if (step.timed && statement.timing->deviation && mean > 0 && statement.calls >= callsForVariation)
            step.variation = *statement.timing->deviation / mean;
    }
}

bool writes(const PlannedStep& step)
{
    return step.kind != StatementKind::Read;
}

class QueryMaker {
public:
    QueryMaker(const QueryFile& file, std::span<sql::StatementShape> shapes, Catalog& catalog)
        : m_file(file), m_shapes(shapes), m_catalog(catalog)
    {
        for (std::size_t index = 0; index < shapes.size(); ++index) {
            m_steps.push_back(stepsOf(shapes[index], file.statements[index], catalog));
            m_callsLeft.push_back(file.statements[index].calls);
        }
        const double overhead = overheadOf(file, m_steps, catalog);
        for (std::size_t index = 0; index < shapes.size(); ++index)
            splitTime(m_steps[index], file.statements[index], shapes[index].limited, overhead, catalog);
    }

    /// It takes its calls from those of its statements.
    void addGroup(StatementGroup group)
    {
        if (!group.calls)
            check(group);
        std::erase_if(group.statements, [this](std::size_t index) { return m_steps[index].empty(); });
        std::size_t steps = 0;
        for (const std::size_t index : group.statements)
            steps += m_steps[index].size();
        if (steps > maxSteps) {
            return m_catalog.note(fmt::format(
                "A transaction of {} steps is past the limit of {}, so its statements run singly.", steps, maxSteps));
        }
        PlannedQuery query{.name = group.name, .calls = group.calls.value_or(std::numeric_limits<double>::max())};
        for (const std::size_t index : group.statements) {
            const auto repeats = static_cast<double>(std::ranges::count(group.statements, index));
            query.calls = std::min(query.calls, m_callsLeft[index] / repeats);
            query.steps.insert(query.steps.end(), m_steps[index].begin(), m_steps[index].end());
        }
        if (query.steps.empty() || query.calls <= 0)
            return;
        for (const std::size_t index : group.statements)
            m_callsLeft[index] -= query.calls;
        query.statements = std::move(group.statements);
        query.transaction = std::ranges::any_of(query.steps, writes);
        m_queries.push_back(std::move(query));
    }

    std::vector<PlannedQuery> finish() &&
    {
        for (std::size_t index = 0; index < m_steps.size(); ++index) {
            const LoggedStatement& statement = m_file.statements[index];
            if (!m_steps[index].empty() && m_callsLeft[index] > 1e-9 * statement.calls) {
                const bool several = std::ranges::count_if(m_steps[index], writes) > 1;
                m_queries.push_back({statement.name, m_steps[index], several, m_callsLeft[index], {index}});
            }
        }
        if (m_queries.size() > maxQueries) {
            mergeAlike();
            keepWeightiest();
        }
        std::ranges::stable_sort(m_queries, std::greater{}, &PlannedQuery::calls);
        std::set<std::size_t> kept;
        for (const PlannedQuery& query : m_queries)
            kept.insert(query.statements.begin(), query.statements.end());
        for (std::size_t index = 0; index < m_steps.size(); ++index) {
            if (!m_steps[index].empty() && !kept.contains(index))
                m_shapes[index].setAside = fmt::format("too rare to be among the {} queries kept", maxQueries);
        }
        return std::move(m_queries);
    }

private:
    void check(const StatementGroup& group) const
    {
        for (const std::size_t index : group.statements) {
            const auto refuse = [&](const std::string& problem, std::string remedy) {
                return InputError({m_file.path.string(), index < m_steps.size() ? m_file.statements[index].line : 0},
                                  fmt::format("statement {} cannot be in a transaction: {}", index + 1, problem),
                                  std::move(remedy));
            };
            if (index >= m_steps.size())
                throw refuse("the file has " + counted(m_steps.size(), "statement"), "Use the numbers of the list");
            if (m_steps[index].empty())
                throw refuse("it is set aside (" + m_shapes[index].setAside + ')', "Leave it out");
            if (m_callsLeft[index] <= 0)
                throw refuse("other transactions take all of its calls", "Leave it out, or put this transaction first");
        }
    }

    static double workOf(const PlannedQuery& query)
    {
        double work = 0;
        for (const PlannedStep& step : query.steps)
            work += step.work();
        return work;
    }

    /// Those that go to the same shards, and take about as long.
    void mergeAlike()
    {
        std::vector<PlannedQuery> merged;
        std::map<std::size_t, std::vector<std::size_t>> byFirstTable;
        for (PlannedQuery& query : m_queries) {
            std::vector<std::size_t>& rivals = byFirstTable[query.steps.front().table];
            const auto alike = std::ranges::find_if(rivals, [&](std::size_t index) {
                const PlannedQuery& other = merged[index];
                return std::ranges::equal(query.steps, other.steps, std::equal_to<StepAim>{}) &&
                       query.transaction == other.transaction && std::abs(std::log2(workOf(query) / workOf(other))) < 2;
            });
            if (alike == rivals.end()) {
                rivals.push_back(merged.size());
                merged.push_back(std::move(query));
                continue;
            }
            PlannedQuery* const twin = &merged[*alike];
            twin->calls += query.calls;
            for (std::size_t index = 0; index < query.steps.size(); ++index) {
                PlannedStep& step = twin->steps[index];
                step.service = std::lerp(step.service, query.steps[index].service, query.calls / twin->calls);
                step.scan = std::lerp(step.scan, query.steps[index].scan, query.calls / twin->calls);
            }
            twin->statements.insert(twin->statements.end(), query.statements.begin(), query.statements.end());
        }
        m_queries = std::move(merged);
    }

    /// By share of the calls or of the time, whichever is larger, so that a rare report is not lost.
    void keepWeightiest()
    {
        const auto totals = [this] {
            std::pair<double, double> sums;
            for (const PlannedQuery& query : m_queries)
                sums = {sums.first + query.calls, sums.second + query.calls * workOf(query)};
            return sums;
        };
        const auto all = totals();
        std::ranges::stable_sort(m_queries, std::greater{}, [&all](const PlannedQuery& query) {
            return query.calls * std::max(1 / all.first, workOf(query) / all.second);
        });
        if (m_queries.size() <= maxQueries)
            return;
        m_queries.resize(maxQueries);
        const auto [calls, work] = totals();
        m_catalog.note(fmt::format("The {} queries kept have {} of the calls and {} of the time.", maxQueries,
                                   formatShare(calls / all.first), formatShare(work / all.second)));
    }

    const QueryFile& m_file;
    std::span<sql::StatementShape> m_shapes;
    Catalog& m_catalog;
    std::vector<std::vector<PlannedStep>> m_steps; ///< By statement; none if it is set aside.
    std::vector<double> m_callsLeft;
    std::vector<PlannedQuery> m_queries;
};

void nameQueries(std::vector<PlannedQuery>& queries, const Catalog& catalog)
{
    std::vector<std::string> taken;
    for (PlannedQuery& query : queries) {
        const auto write = std::ranges::find_if(query.steps, writes);
        const std::string own = nameOf(write != query.steps.end() ? *write : query.steps.front(), catalog);
        const bool group = query.transaction && query.statements.size() > 1;
        taken.push_back(query.name = unusedName(!query.name.empty() ? query.name
                                                : group             ? own + "_transaction"
                                                                    : own,
                                                taken));
    }
}

/// The column that groups rows as an owner would: a reference, or else an id that repeats.
std::optional<std::size_t> ownerColumn(const CatalogTable& table)
{
    const auto merit = [](const CatalogColumn& column) {
        const bool groups = column.problem.empty() && !column.unique && column.distinct >= 16 &&
                            column.largestShare() < 0.35 && column.type != ValueType::Time &&
                            column.type != ValueType::Decimal;
        return groups ? 1 + (looksLikeId(column.name) ? 1 : 0) + (column.reference ? 2 : 0) : 0;
    };
    const auto best = std::ranges::max_element(table.columns, {}, merit);
    return merit(*best) > 0 ? std::optional<std::size_t>{best - table.columns.begin()} : std::nullopt;
}

} // namespace

std::vector<PlannedQuery> planQueries(const QueryFile& file, std::span<sql::StatementShape> shapes,
                                      std::span<const StatementGroup> groups, Catalog& catalog)
{
    QueryMaker maker{file, shapes, catalog};
    for (const std::span<const StatementGroup> some : {groups, std::span{file.transactions}}) {
        for (const StatementGroup& group : some)
            maker.addGroup(group);
    }
    std::vector<PlannedQuery> queries = std::move(maker).finish();
    nameQueries(queries, catalog);
    return queries;
}

std::vector<PlannedQuery> assumeQueries(Catalog& catalog)
{
    std::vector<PlannedQuery> queries;
    for (std::size_t index = 0; index < catalog.tables.size(); ++index) {
        const CatalogTable& table = catalog.tables[index];
        if (!table.included || queries.size() + 4 > maxQueries)
            continue;
        const auto add = [&](sql::TableUse use, double calls) {
            use.table = table.id;
            std::vector<PlannedStep> steps = stepsOf({{std::move(use)}}, {}, catalog);
            splitTime(steps, {}, false, assumedService, catalog);
            queries.push_back({.steps = std::move(steps), .calls = calls});
        };
        if (table.key)
            add({.fixed = {table.columns[*table.key].name}}, 50);
        if (const auto owner = ownerColumn(table))
            add({.fixed = {table.columns[*owner].name}}, 30);
        if (!table.key || table.rows.value >= 1000) // Small tables are lists of plans or countries.
            add({.kind = StatementKind::Insert}, 19);
        const auto time = std::ranges::find_if(table.columns, [](const CatalogColumn& column) {
            return column.type == ValueType::Time && column.problem.empty();
        });
        if (time != table.columns.end())
            add({.ranges = {{.column = time->name, .hasLow = true}}}, 1);
    }
    nameQueries(queries, catalog);
    return queries;
}

} // namespace shardlab::importing
