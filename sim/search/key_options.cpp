#include "sim/search/key_options.h"

#include "models/scenario/mistakes.h"
#include "models/workload/pace.h"

#include <algorithm>
#include <deque>
#include <utility>

namespace shardlab {
namespace {

constexpr std::size_t mostColumns = 8;
constexpr std::size_t mostCompounds = 8;
constexpr std::size_t mostIndexes = 3;
constexpr std::size_t mostPathsTried = 2000;
/// A table that is never written, and has less than this share of the data, is copied where it lacks the key.
constexpr double smallTable = 0.01;
/// An index leads to one shard, which is only so if about one row has each of its keys.
constexpr double mostRowsForEntry = 2;

using NamedKey = std::vector<NamedPart>;

struct RatedStatement {
    const Statement* statement;
    double rate;
};

/// With requests a second, roughly.
std::vector<RatedStatement> busiestStatements(const Scenario& scenario)
{
    std::vector<double> rates(scenario.queries.size());
    for (const Clients& clients : scenario.clients) {
        const double rate = roughRate(clients);
        for (const MixEntry& entry : clients.mix)
            rates[indexOf(entry.query)] += rate * entry.share;
    }
    std::vector<RatedStatement> statements;
    for (std::size_t query = 0; query < rates.size(); ++query) {
        for (const Statement& step : rates[query] > 0 ? scenario.queries[query].steps : std::span<const Statement>{})
            statements.push_back({&step, rates[query]});
    }
    std::ranges::stable_sort(statements, std::greater{}, &RatedStatement::rate);
    return statements;
}

class TableGraph {
public:
    explicit TableGraph(const Scenario& scenario) : m_scenario(scenario), m_statements(busiestStatements(scenario)) {}

    [[nodiscard]] std::span<const RatedStatement> statements() const { return m_statements; }
    [[nodiscard]] const Table& table(TableId id) const { return m_scenario.tables[indexOf(id)]; }

    [[nodiscard]] const Column& columnOf(const NamedPart& part) const
    {
        return table(ownerOf(part)).columns[indexOf(part.expression.path.back())];
    }

    [[nodiscard]] double distinct(const NamedPart& part) const { return static_cast<double>(columnOf(part).distinct); }

    [[nodiscard]] bool isUnique(TableId id, double distinct) const
    {
        const std::int64_t rows = table(id).sample ? table(id).sample->rows : table(id).rows;
        return distinct * mostRowsForEntry >= static_cast<double>(rows);
    }

    [[nodiscard]] NamedPart part(TableId id, const ColumnPath& path) const
    {
        NamedPart made{id, {.path = path}};
        for (const ColumnId step : path) {
            const Column& column = table(id).columns[indexOf(step)];
            made.expression.text += (made.expression.text.empty() ? "" : ".") + column.name;
            id = column.parent;
        }
        return made;
    }

    /// Columns of one name hold the same values, as do a reference and the sequence that it refers to.
    [[nodiscard]] bool sameColumn(const NamedPart& one, const NamedPart& other) const
    {
        const auto ours = numbered(one);
        const auto theirs = numbered(other);
        return ours && theirs ? ours == theirs : columnOf(one).name == columnOf(other).name;
    }

    [[nodiscard]] bool same(const NamedPart& one, const NamedPart& other) const
    {
        return sameColumn(one, other) && one.expression.function == other.expression.function &&
               one.expression.argument == other.expression.argument;
    }

    [[nodiscard]] KeyOption option(const NamedKey& key) const
    {
        KeyOption option;
        std::size_t shortest = std::numeric_limits<std::size_t>::max();
        for (std::size_t index = 0; index < m_scenario.tables.size(); ++index) {
            std::vector<Expression> own;
            std::size_t length = 0;
            for (const NamedPart& wanted : key) {
                const auto found = spell(wanted, idAt<TableId>(index));
                if (!found)
                    break;
                length += own.emplace_back(*found).path.size();
            }
            if (own.size() == key.size() && length < std::exchange(shortest, std::min(shortest, length)))
                option.parts = namesOf(own, &Expression::text);
            option.tables.push_back(own.empty() ? fallback(idAt<TableId>(index)) : own);
        }
        for (const NamedPart& each : key)
            option.distinct *= distinct(each);
        return option;
    }

private:
    [[nodiscard]] TableId ownerOf(const NamedPart& part) const
    {
        TableId id = part.table;
        for (std::size_t step = 0; step + 1 < part.expression.path.size(); ++step)
            id = table(id).columns[indexOf(part.expression.path[step])].parent;
        return id;
    }

    /// The table whose rows a part counts.
    [[nodiscard]] std::optional<TableId> numbered(const NamedPart& part) const
    {
        const Column& column = columnOf(part);
        if (column.kind == ColumnKind::Reference)
            return column.parent;
        return column.kind == ColumnKind::Sequence ? std::optional{ownerOf(part)} : std::nullopt;
    }

    /// By the shortest path from a table to the same values.
    [[nodiscard]] std::optional<Expression> spell(const NamedPart& wanted, TableId from) const
    {
        if (from == wanted.table)
            return wanted.expression;
        std::deque<std::pair<TableId, ColumnPath>> open{{from, {}}};
        for (std::size_t tried = 0; !open.empty() && tried < mostPathsTried; ++tried, open.pop_front()) {
            const auto& [owner, lead] = open.front();
            for (std::size_t index = 0; index < table(owner).columns.size(); ++index) {
                ColumnPath path = lead;
                path.push_back(idAt<ColumnId>(index));
                if (const NamedPart found = part(from, path); sameColumn(found, wanted))
                    return wrapped(found.expression, wanted);
                if (const Column& column = table(owner).columns[index]; column.kind == ColumnKind::Reference)
                    open.emplace_back(column.parent, path);
            }
        }
        return std::nullopt;
    }

    /// In the function that the model has, if any.
    [[nodiscard]] Expression wrapped(const Expression& column, const NamedPart& model) const
    {
        Expression result = model.expression;
        const std::string inner = part(model.table, result.path).expression.text;
        const std::size_t at = result.text.find(inner, result.function == Function::None ? 0 : result.text.find('('));
        result.text = at == std::string::npos ? column.text : result.text.replace(at, inner.size(), column.text);
        result.path = column.path;
        return result;
    }

    [[nodiscard]] std::vector<Expression> fallback(TableId id) const
    {
        const auto bytesOf = [](const Table& each) { return static_cast<double>(each.rows) * each.rowSize.count; };
        double bytes = 0;
        for (const Table& each : m_scenario.tables)
            bytes += bytesOf(each);
        const auto writes = [id](const RatedStatement& step) {
            return step.statement->table == id && step.statement->kind != StatementKind::Read;
        };
        if (bytesOf(table(id)) < smallTable * bytes && std::ranges::none_of(m_statements, writes))
            return {};
        for (const auto& [statement, rate] : m_statements) {
            if (statement->table == id && !statement->where.empty())
                return {statement->where.front()};
        }
        const auto& columns = table(id).columns;
        const auto finest = std::ranges::max_element(columns, {}, &Column::distinct) - columns.begin();
        return {part(id, {idAt<ColumnId>(finest)}).expression};
    }

    const Scenario& m_scenario;
    std::vector<RatedStatement> m_statements;
};

/// By the traffic that knows them. Every table's ids come last, since they spread anything.
NamedKey knownColumns(const Scenario& scenario, const TableGraph& schema)
{
    std::vector<std::pair<NamedPart, double>> weights;
    const auto add = [&](const NamedPart& part, double rate) {
        const auto known =
            std::ranges::find_if(weights, [&](const auto& each) { return schema.same(each.first, part); });
        (known != weights.end() ? *known : weights.emplace_back(part, 0)).second += rate;
    };
    for (const auto& [statement, rate] : schema.statements()) {
        for (const auto* list : {&statement->where, &statement->knows}) {
            for (const Expression& column : *list)
                add({statement->table, column}, rate);
        }
        if (statement->range)
            add({statement->table, statement->range->column}, rate);
    }
    for (std::size_t table = 0; table < scenario.tables.size(); ++table) {
        const auto& columns = scenario.tables[table].columns;
        for (std::size_t index = 0; index < columns.size(); ++index) {
            if (columns[index].kind == ColumnKind::Sequence || columns[index].kind == ColumnKind::Uuid)
                add(schema.part(idAt<TableId>(table), {idAt<ColumnId>(index)}), 0);
        }
    }
    std::ranges::stable_sort(weights, std::greater{}, [](const auto& each) { return each.second; });
    NamedKey columns;
    for (std::size_t index = 0; index < std::min(weights.size(), mostColumns); ++index)
        columns.push_back(weights[index].first);
    return columns;
}

/// Whole filters, and then pairs whose second part can split the rows of the first.
std::vector<NamedKey> compounds(const TableGraph& schema, const NamedKey& columns)
{
    std::vector<NamedKey> keys;
    for (const auto& [statement, rate] : schema.statements()) {
        if (statement->where.size() < 2 || statement->where.size() > maxKeyParts)
            continue;
        NamedKey& key = keys.emplace_back();
        for (const Expression& column : statement->where)
            key.push_back({statement->table, column});
    }
    for (const NamedPart& first : columns) {
        for (const NamedPart& second : columns) {
            const Column& lead = schema.columnOf(first);
            const bool coarse =
                lead.kind == ColumnKind::Reference || !schema.isUnique(first.table, schema.distinct(first));
            if (coarse && !schema.sameColumn(first, second) && schema.columnOf(second).follows.empty())
                keys.push_back({first, second});
        }
    }
    return keys;
}

bool routes(const Statement& statement, std::span<const Expression> key, StrategyKind strategy, Router router)
{
    const auto fixed = [&](const Expression& part) {
        const auto fixes = [&](const Expression& known) {
            return known.path == part.path && (known.function == Function::None || known.text == part.text);
        };
        return std::ranges::any_of(statement.where, fixes) ||
               (router == Router::Application && std::ranges::any_of(statement.knows, fixes));
    };
    return key.empty() || std::ranges::all_of(strategy == StrategyKind::Range ? key.first(1) : key, fixed);
}

} // namespace

std::vector<KeyOption> keyOptions(const Scenario& scenario)
{
    const TableGraph schema{scenario};
    std::vector<KeyOption> options;
    const auto add = [&](const NamedKey& key) {
        KeyOption option = schema.option(key);
        const bool fresh = !option.parts.empty() && std::ranges::count(options, option.parts, &KeyOption::parts) == 0;
        if (fresh)
            options.push_back(std::move(option));
        return fresh;
    };
    std::ranges::for_each(scenario.search->keys, add);
    if (!scenario.search->keys.empty())
        return options;

    const NamedKey columns = knownColumns(scenario, schema);
    for (const NamedPart& column : columns)
        add({column});
    std::size_t added = 0;
    for (const NamedKey& key : compounds(schema, columns))
        added += added < mostCompounds && add(key) ? 1 : 0;
    for (const Design& design : scenario.designs) {
        const auto keyed = std::ranges::find(
            design.tables, design.keyText, [](const Sharding& table) { return namesOf(table.key, &Expression::text); });
        NamedKey key;
        for (const Expression& part : keyed != design.tables.end() ? keyed->key : std::span<const Expression>{})
            key.push_back({idAt<TableId>(keyed - design.tables.begin()), part});
        add(key);
    }
    return options;
}

std::vector<IndexOption> indexOptions(const Scenario& scenario, const KeyOption& key, StrategyKind strategy)
{
    const TableGraph schema{scenario};
    const Router router = scenario.designs[scenario.search->base].router;
    std::vector<IndexOption> options;
    for (const auto& [statement, rate] : schema.statements()) {
        const TableId table = statement->table;
        if (statement->kind != StatementKind::Read || statement->where.empty() || options.size() == mostIndexes ||
            routes(*statement, key.tables[indexOf(table)], strategy, router))
            continue;
        std::vector<Expression> parts = statement->where;
        const auto distinct = [&](const Expression& part) { return schema.distinct({table, part}); };
        std::ranges::stable_sort(parts, std::greater{}, distinct);
        IndexOption index{table};
        double values = 1;
        for (const Expression& part : parts) {
            if (!index.key.empty() && (schema.isUnique(table, values) || index.key.size() == maxKeyParts))
                break;
            index.key.push_back(part.text);
            values *= part.function == Function::None ? distinct(part) : 1;
        }
        const auto same = [&](const IndexOption& other) { return other.table == table && other.key == index.key; };
        if (schema.isUnique(table, values) && std::ranges::none_of(options, same))
            options.push_back(std::move(index));
    }
    return options;
}

} // namespace shardlab
