#include "models/import/names.h"
#include "models/import/traffic_plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace shardlab::importing {
namespace {

constexpr double day = 86'400e6;
constexpr double assumedSpan = 730 * day;
constexpr double assumedTimeWidth = 7 * day;
constexpr double assumedCountWidth = 100;
constexpr int assumedKeys = 10;
constexpr int maxKeys = 10'000;
constexpr std::size_t maxListed = 16; ///< Filters, joins and changed columns of a step.

class StepMaker {
public:
    StepMaker(const sql::StatementShape& shape, const LoggedStatement& statement, Catalog& catalog)
        : m_shape(shape), m_statement(statement), m_catalog(catalog)
    {
        for (const sql::TableUse& use : shape.uses)
            m_tables.push_back(*catalog.find(use.table));
    }

    /// Its reads come first: what it writes rests on them.
    std::vector<PlannedStep> make()
    {
        std::vector<std::size_t> reads(m_shape.uses.size());
        std::iota(reads.begin(), reads.end(), 0);
        std::erase_if(reads, [this](std::size_t use) { return m_shape.uses[use].kind != StatementKind::Read; });
        std::vector<PlannedStep> steps;
        while (!reads.empty())
            steps.push_back(takeRead(reads));
        for (std::size_t use = 0; use < m_shape.uses.size(); ++use) {
            if (m_shape.uses[use].kind != StatementKind::Read)
                steps.push_back(stepOn(use));
        }
        return steps;
    }

private:
    [[nodiscard]] std::vector<std::size_t> joinedWith(std::size_t use) const
    {
        std::vector<std::size_t> group{use};
        for (std::size_t next = 0; next < group.size(); ++next) {
            for (const auto& [left, right] : m_shape.joins) {
                const std::size_t other = left.use == group[next] ? right.use : left.use;
                if ((left.use == group[next] || right.use == group[next]) && std::ranges::count(group, other) == 0)
                    group.push_back(other);
            }
        }
        return group;
    }

    /// A join starts where the filter is. Of two filtered tables it starts at the child, which has a path to the other.
    PlannedStep takeRead(std::vector<std::size_t>& reads)
    {
        std::vector<std::size_t> group = joinedWith(reads.front());
        std::erase_if(group, [&reads](std::size_t use) { return std::ranges::count(reads, use) == 0; });
        const std::size_t main = std::ranges::max(group, {}, [this](std::size_t index) {
            const sql::TableUse& use = m_shape.uses[index];
            const bool filtered = use.fixedDirectly || !use.ranges.empty();
            return std::tuple{filtered, !filtered && !use.fixed.empty(), m_catalog.lineage(m_tables[index]).size()};
        });
        PlannedStep step = stepOn(main);
        std::erase(reads, main);
        for (const std::size_t use : group) {
            const std::size_t table = m_tables[use];
            if (table == step.table || std::ranges::count(step.joins, table) > 0 || step.joins.size() == maxListed ||
                !m_catalog.areRelated(step.table, table))
                continue;
            step.joins.push_back(table);
            std::erase(reads, use);
            if (const auto way = m_catalog.walkTo(step.table, table); way && m_shape.uses[use].fixedDirectly)
                addFilters(step, use, *way);
        }
        return step;
    }

    PlannedStep stepOn(std::size_t index)
    {
        const sql::TableUse& use = m_shape.uses[index];
        PlannedStep step{{.table = m_tables[index], .kind = use.kind}};
        if (use.kind == StatementKind::Insert) {
            step.keys = std::min(*use.keys, maxKeys);
            return step;
        }
        addFilters(step, index, {});
        for (const sql::RangeFilter& range : use.ranges) {
            if (!step.range)
                addRange(step, range);
        }
        for (const std::string& name : use.written) {
            const auto column = m_catalog.tables[step.table].findColumn(name);
            if (column && step.sets.size() < maxListed)
                step.sets.push_back(*column);
        }
        return step;
    }

    std::optional<std::size_t> usableColumn(std::size_t index, const std::string& name)
    {
        const CatalogTable& table = m_catalog.tables[index];
        const auto column = table.findColumn(name);
        if (!column) {
            m_catalog.note(fmt::format("Statements filter {} by {}, which {} lacks, so that filter is left out.",
                                       table.name, name, table.source != nullptr ? table.sourceName() : "the schema"));
        }
        return column && table.columns[*column].problem.empty() ? column : std::nullopt;
    }

    [[nodiscard]] bool fixes(const PlannedStep& step, const Walk& walk) const
    {
        const Walk wanted = m_catalog.resolved(step.table, walk);
        return std::ranges::any_of(step.where,
                                   [&](const Walk& other) { return m_catalog.resolved(step.table, other) == wanted; });
    }

    /// A write also knows what its subqueries have found.
    [[nodiscard]] std::vector<std::string> fixedColumns(std::size_t index) const
    {
        std::vector<std::string> names = m_shape.uses[index].fixed;
        for (const auto& [left, right] : m_shape.joins) {
            const sql::TableUse& other = m_shape.uses[left.use == index ? right.use : left.use];
            if ((left.use == index || right.use == index) && m_shape.uses[index].kind != StatementKind::Read &&
                other.fixedDirectly)
                names.push_back(left.use == index ? left.name : right.name);
        }
        return names;
    }

    void addFilters(PlannedStep& step, std::size_t index, const Walk& way)
    {
        const sql::TableUse& use = m_shape.uses[index];
        const std::size_t before = step.where.size();
        for (const std::string& name : fixedColumns(index)) {
            const auto column = usableColumn(m_tables[index], name);
            Walk walk = way;
            walk.push_back(column.value_or(0));
            if (column && !fixes(step, walk) && step.where.size() < maxListed)
                step.where.push_back(std::move(walk));
        }
        if (step.where.size() == before)
            return;
        // The length of an array is hidden, but when it holds keys it is the number of rows that came back.
        const bool counted = m_statement.rowsPerCall && m_shape.uses.size() == 1 && isPointStep(step, m_catalog);
        const double guess =
            counted ? std::clamp<double>(std::round(*m_statement.rowsPerCall), 1, maxKeys) : assumedKeys;
        step.keys = std::clamp(use.keys.value_or(static_cast<int>(guess)), step.keys, maxKeys);
        step.keysAreAssumed = !use.keys && !counted;
    }

    void addRange(PlannedStep& step, const sql::RangeFilter& range)
    {
        const CatalogTable& table = m_catalog.tables[step.table];
        const auto index = usableColumn(step.table, range.column);
        if (!index || fixes(step, {*index}))
            return;
        const CatalogColumn& column = table.columns[*index];
        const bool times = column.type == ValueType::Time;
        const double extent = extentOf(table, column);
        if ((!times && column.type != ValueType::Integer) || column.reference || !column.copyOf.empty() || extent < 2)
            return;
        const bool spelledOut = times && range.width;
        const double rows = m_statement.rowsPerCall && column.unique ? *m_statement.rowsPerCall : assumedCountWidth;
        const double width = spelledOut ? static_cast<double>(range.width->count()) / 1000
                             : times    ? assumedTimeWidth
                                        : rows;
        step.range = {.column = {*index},
                      .width = std::max(1.0, std::min(width, spelledOut ? 0.99 * extent : extent / 4)),
                      .latest = times && range.hasLow && (range.fromNow || !range.hasHigh),
                      .widthIsAssumed = !spelledOut};
    }

    const sql::StatementShape& m_shape;
    const LoggedStatement& m_statement;
    Catalog& m_catalog;
    std::vector<std::size_t> m_tables; ///< By use.
};

} // namespace

std::vector<PlannedStep> stepsOf(const sql::StatementShape& shape, const LoggedStatement& statement, Catalog& catalog)
{
    return StepMaker{shape, statement, catalog}.make();
}

bool isPointStep(const StepAim& step, const Catalog& catalog)
{
    const CatalogTable& table = catalog.tables[step.table];
    const auto fixed = [&](const std::string& name) {
        const auto column = table.findColumn(name);
        return column && std::ranges::count(step.where, Walk{*column}) > 0;
    };
    const auto unique = [&table](const Walk& walk) { return walk.size() == 1 && table.columns[walk.front()].unique; };
    return step.kind == StatementKind::Insert || std::ranges::any_of(step.where, unique) ||
           (table.declared != nullptr && !table.declared->primaryKey.empty() &&
            std::ranges::all_of(table.declared->primaryKey, fixed));
}

double extentOf(const CatalogTable& table, const CatalogColumn& column)
{
    const double measured = column.spread ? column.spread->extent.value_or(0) : 0;
    if (table.sampled)
        return measured;
    if (column.type == ValueType::Time && !column.referred)
        return std::clamp(measured > 0 ? measured : assumedSpan, 1e6, 100 * 365 * day);
    return column.unique || column.referred ? table.rows.value : column.distinct;
}

std::string nameOf(const StepAim& step, const Catalog& catalog)
{
    const auto words = [](const std::string& name) { return snakeCase(name).empty() ? "x" : snakeCase(name); };
    const std::string table = words(catalog.tables[step.table].name);
    if (step.kind == StatementKind::Insert)
        return "insert_" + table;
    std::string name = (step.kind == StatementKind::Update   ? "update_"
                        : step.kind == StatementKind::Delete ? "delete_"
                                                             : "") +
                       table;
    if (!step.joins.empty())
        name += "_with_" + words(catalog.tables[step.joins.front()].name);
    else if (!step.where.empty())
        name += "_by_" + words(catalog.columnAt(step.table, step.where.front()).name);
    else if (step.range)
        name += "_in_" + words(catalog.columnAt(step.table, step.range->column).name) + "_range";
    else
        name += "_scan";
    return step.keys > 1 ? name + "_list" : name;
}

} // namespace shardlab::importing
