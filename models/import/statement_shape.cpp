#include "models/import/statement_shape.h"

#include "models/import/conditions.h"
#include "models/import/sql_tokens.h"
#include "models/import/sql_tree.h"

#include <algorithm>
#include <array>
#include <map>
#include <span>

namespace shardlab::sql {
namespace {

constexpr std::size_t maxUses = 32;
constexpr int maxViewDepth = 8;
constexpr int maxViews = 256; ///< Those that name no table add no use, and could multiply without end.

/// Something in a FROM: a table, or the result of a subquery, CTE, view or function.
struct Source {
    std::string alias;
    std::optional<std::size_t> use;
    std::vector<std::pair<std::string, std::optional<UsedColumn>>> outputs;
    std::vector<Source> starred; ///< Those whose columns it passes on by a star.
};

struct Scope {
    const Scope* outer = nullptr;
    std::vector<Source> sources;
    std::map<std::string, Source> ctes;
};

enum class Certainty : std::uint8_t { Lacking, Possible, Certain };

struct Match {
    Certainty certainty = Certainty::Lacking;
    std::optional<UsedColumn> column;
};

bool addOnce(std::vector<std::string>& names, const std::string& name)
{
    const bool isNew = std::ranges::count(names, name) == 0;
    if (isNew)
        names.push_back(name);
    return isNew;
}

bool aggregates(const Node& node)
{
    static constexpr std::array<std::string_view, 6> names{"count",     "sum",      "avg",
                                                           "array_agg", "json_agg", "string_agg"};
    return node.field == "groupClause" || node.field == "distinctClause" ||
           std::ranges::count(names, node["funcname"].lastName()) > 0 || std::ranges::any_of(node.children, aggregates);
}

class ShapeReader {
public:
    explicit ShapeReader(const Knowledge& knowledge) : m_knowledge(knowledge) {}

    StatementShape read(const Node& statement) &&
    {
        visit(statement, nullptr);
        m_shape.limited = statement["limitCount"].exists() && !aggregates(statement);
        if (m_shape.uses.size() > maxUses)
            return {.setAside = "over 32 tables"};
        if (m_shape.uses.empty())
            return {.setAside = m_sawCatalogue ? "system tables only" : "no table named"};
        while (spreadFixedColumns()) {
        }
        return std::move(m_shape);
    }

private:
    Source visit(const Node& node, const Scope* outer)
    {
        Scope scope{outer};
        for (const Node& cte : node["withClause"]["ctes"].children)
            scope.ctes[cte["ctename"].text] = visit(cte["ctequery"], &scope);
        if (node["larg"].exists()) {
            Source first = visit(node["larg"], &scope);
            visit(node["rarg"], &scope);
            return first;
        }
        if (node["relation"].exists())
            addTarget(node, scope);
        for (const std::string_view clause : {"fromClause", "usingClause"}) {
            for (const Node& item : node[clause].children)
                addFrom(item, scope);
        }
        addFrom(node["sourceRelation"], scope);
        for (const std::string_view clause : {"whereClause", "joinCondition"})
            addConditions(node[clause], scope);
        for (const std::string_view clause : {"targetList", "havingClause", "valuesLists"})
            addSubqueries(node[clause], scope);
        return resultOf(node[node["relation"].exists() ? "returningList" : "targetList"], scope);
    }

    Source addUse(const Node& rangeVar, StatementKind kind)
    {
        const TableName name = tableNameOf(rangeVar);
        if (isSystemTable(name)) {
            m_sawCatalogue = true;
            return {};
        }
        m_shape.uses.push_back({.table = name, .kind = kind});
        return {.use = m_shape.uses.size() - 1};
    }

    static void name(Source source, const Node& item, Scope& scope)
    {
        source.alias = item["alias"].exists() ? item["alias"]["aliasname"].text : item["relname"].text;
        scope.sources.push_back(std::move(source));
    }

    void addTarget(const Node& node, Scope& scope)
    {
        const StatementKind kind = node.type == "InsertStmt"   ? StatementKind::Insert
                                   : node.type == "DeleteStmt" ? StatementKind::Delete
                                                               : StatementKind::Update;
        if (node["selectStmt"].exists())
            visit(node["selectStmt"], &scope);
        const Source source = addUse(node["relation"], kind);
        name(source, node["relation"], scope);
        if (!source.use)
            return;
        TableUse& use = m_shape.uses[*source.use];
        for (const Node& column : node[kind == StatementKind::Insert ? "cols" : "targetList"].children)
            addOnce(use.written, column["name"].text);
        use.keys = std::max(1, static_cast<int>(node["selectStmt"]["valuesLists"].children.size()));
    }

    Source sourceNamed(const Node& rangeVar, const Scope& scope)
    {
        const TableName table = tableNameOf(rangeVar);
        for (const Scope* level = &scope; level != nullptr && table.schema.empty(); level = level->outer) {
            if (const auto cte = level->ctes.find(table.name); cte != level->ctes.end())
                return cte->second;
        }
        const Node* view = m_knowledge.view ? m_knowledge.view(table) : nullptr;
        if (view == nullptr || m_viewDepth == maxViewDepth || m_shape.uses.size() > maxUses || ++m_views > maxViews)
            return addUse(rangeVar, StatementKind::Read);
        ++m_viewDepth;
        Source result = visit(*view, nullptr);
        --m_viewDepth;
        return result;
    }

    void addFrom(const Node& item, Scope& scope)
    {
        if (item.type == "RangeVar")
            name(sourceNamed(item, scope), item, scope);
        else if (item.type == "RangeSubselect")
            name(visit(item["subquery"], &scope), item, scope);
        else if (item.type == "RangeTableSample")
            addFrom(item["relation"], scope);
        else if (item.type == "JoinExpr")
            addJoin(item, scope);
    }

    void addJoin(const Node& join, Scope& scope)
    {
        const std::size_t start = scope.sources.size();
        addFrom(join["larg"], scope);
        const std::size_t middle = scope.sources.size();
        addFrom(join["rarg"], scope);
        const std::span<const Source> sources = scope.sources;
        for (const std::string& column : join["usingClause"].names()) {
            const auto left = bestMatch(sources.subspan(start, middle - start), column).column;
            const auto right = bestMatch(sources.subspan(middle), column).column;
            if (left && right)
                m_shape.joins.push_back({*left, *right});
        }
        addConditions(join["quals"], scope);
    }

    void addSubqueries(const Node& node, const Scope& scope)
    {
        if (node.type != "SubLink") {
            for (const Node& child : node.children)
                addSubqueries(child, scope);
            return;
        }
        const Source result = visit(node["subselect"], &scope);
        const auto tested = resolve(node["testexpr"], scope);
        if (tested && !result.outputs.empty() && result.outputs.front().second)
            m_shape.joins.push_back({*tested, *result.outputs.front().second});
    }

    void addConditions(const Node& expression, const Scope& scope)
    {
        const Conditions found = conditionsOf(expression, [&](const Node& node) { return resolve(node, scope); });
        for (const auto& [column, values] : found.fixed) {
            TableUse& use = m_shape.uses[column.use];
            addOnce(use.fixed, column.name);
            use.fixedDirectly = true;
            use.keys = use.keys && values ? std::max(use.keys, values) : std::nullopt;
        }
        for (const auto& [use, range] : found.ranged)
            m_shape.uses[use].ranges.push_back(range);
        m_shape.joins.insert(m_shape.joins.end(), found.joins.begin(), found.joins.end());
        addSubqueries(expression, scope);
    }

    [[nodiscard]] Source resultOf(const Node& targets, const Scope& scope) const
    {
        Source result;
        for (const Node& target : targets.children) {
            const std::vector<std::string> parts = target["val"]["fields"].names();
            if (parts.empty() || !parts.back().empty()) {
                const bool renamed = target["name"].exists() || parts.empty();
                result.outputs.emplace_back(renamed ? target["name"].text : parts.back(),
                                            resolve(target["val"], scope));
                continue;
            }
            for (const Source& source : scope.sources) {
                if (result.starred.size() < maxUses && (parts.size() == 1 || parts[parts.size() - 2] == source.alias))
                    passOn(source, result);
            }
        }
        return result;
    }

    static void passOn(const Source& source, Source& result)
    {
        if (source.use)
            result.starred.push_back(source);
        result.starred.insert(result.starred.end(), source.starred.begin(), source.starred.end());
        for (const auto& output : source.outputs) {
            if (std::ranges::count(result.outputs, output) == 0)
                result.outputs.push_back(output);
        }
    }

    [[nodiscard]] Match matchIn(const Source& source, const std::string& column) const
    {
        if (source.use) {
            const auto has =
                m_knowledge.hasColumn ? m_knowledge.hasColumn(m_shape.uses[*source.use].table, column) : std::nullopt;
            return {!has   ? Certainty::Possible
                    : *has ? Certainty::Certain
                           : Certainty::Lacking,
                    UsedColumn{*source.use, column}};
        }
        for (const auto& [output, origin] : source.outputs) {
            if (output == column)
                return {Certainty::Certain, origin};
        }
        return bestMatch(source.starred, column);
    }

    /// Among equally likely sources, the first.
    [[nodiscard]] Match bestMatch(std::span<const Source> sources, const std::string& column) const
    {
        std::optional<Match> best;
        for (const Source& source : sources) {
            if (Match match = matchIn(source, column); !best || match.certainty > best->certainty)
                best = std::move(match);
        }
        return best.value_or(Match{});
    }

    [[nodiscard]] std::optional<UsedColumn> resolve(const Node& node, const Scope& scope) const
    {
        const std::vector<std::string> parts = node["fields"].names();
        if (node.type != "ColumnRef" || parts.back().empty())
            return std::nullopt;
        for (const Scope* level = &scope; level != nullptr; level = level->outer) {
            if (parts.size() > 1) {
                const auto source = std::ranges::find(level->sources, parts[parts.size() - 2], &Source::alias);
                if (source != level->sources.end())
                    return matchIn(*source, parts.back()).column;
            } else if (Match match = bestMatch(level->sources, parts.back()); match.certainty != Certainty::Lacking) {
                return std::move(match.column);
            }
        }
        return parts.size() == 1 ? bestMatch(scope.sources, parts.back()).column : std::nullopt;
    }

    /// A column that is joined to a fixed one is fixed too. Returns whether it found any.
    bool spreadFixedColumns()
    {
        bool found = false;
        for (const auto& [left, right] : m_shape.joins) {
            for (const auto& [from, to] : {std::pair{left, right}, std::pair{right, left}}) {
                const TableUse& known = m_shape.uses[from.use];
                TableUse& other = m_shape.uses[to.use];
                if (other.kind == StatementKind::Insert || std::ranges::count(known.fixed, from.name) == 0 ||
                    !addOnce(other.fixed, to.name))
                    continue;
                other.keys = other.fixedDirectly ? other.keys : known.keys;
                found = true;
            }
        }
        return found;
    }

    const Knowledge& m_knowledge;
    StatementShape m_shape;
    bool m_sawCatalogue = false;
    int m_viewDepth = 0;
    int m_views = 0;
};

} // namespace

std::vector<std::string> StatementShape::columnsOf(std::size_t use) const
{
    std::vector<std::string> columns = uses[use].fixed;
    for (const RangeFilter& range : uses[use].ranges)
        columns.push_back(range.column);
    for (const auto& [left, right] : joins) {
        if (left.use == use || right.use == use)
            columns.push_back(left.use == use ? left.name : right.name);
    }
    columns.insert(columns.end(), uses[use].written.begin(), uses[use].written.end());
    return columns;
}

StatementShape shapeOf(const std::string& statement, const Knowledge& knowledge)
{
    if (statement.starts_with("<insufficient privilege>"))
        return {.setAside = "text hidden from all but pg_read_all_stats"};
    const Parsed parsed = parse(statement);
    if (!parsed.problem.empty())
        return {.setAside = "not parsed: " + parsed.problem};
    const bool wraps = parsed.statement.type == "PrepareStmt" || parsed.statement.type == "DeclareCursorStmt";
    const Node& node = wraps ? parsed.statement["query"] : parsed.statement;
    for (const std::string_view type : {"SelectStmt", "InsertStmt", "UpdateStmt", "DeleteStmt", "MergeStmt"}) {
        if (node.type == type)
            return ShapeReader{knowledge}.read(node);
    }
    if (node.type == "TransactionStmt")
        return {.setAside = "transaction control"};
    if (node.type == "CallStmt" || node.type == "DoStmt" || node.type == "ExecuteStmt")
        return {.setAside = "a call that hides its statements"};
    return {.setAside = "no SELECT, INSERT, UPDATE, DELETE or MERGE"};
}

TableName tableNameOf(const Node& rangeVar)
{
    return {rangeVar["schemaname"].text, rangeVar["relname"].text};
}

bool isSystemTable(const TableName& table)
{
    return table.schema.starts_with("pg_") || table.schema == "information_schema" || table.name.starts_with("pg_");
}

} // namespace shardlab::sql
