#include "models/import/conditions.h"

#include "models/import/export_reader.h"
#include "models/import/sql_tokens.h"
#include "models/import/sql_tree.h"

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <sstream>

namespace shardlab::sql {
namespace {

using namespace std::chrono_literals;

constexpr Duration day = 24h;
constexpr Duration longestWidth = 100 * 365 * day;

std::optional<Duration> unitNamed(std::string_view word)
{
    static constexpr auto units = std::to_array<std::pair<std::string_view, Duration>>(
        {{"sec", 1s}, {"min", 1min}, {"h", 1h}, {"d", day}, {"w", 7 * day}, {"mon", 30 * day}, {"y", 365 * day}});
    const auto* const unit = std::ranges::find_if(units, [&](const auto& one) { return word.starts_with(one.first); });
    return unit == units.end() ? std::nullopt : std::optional{unit->second};
}

const std::string& stringIn(const Node& node)
{
    return node.find("A_Const")["sval"]["sval"].text;
}

/// Of `now() - interval '7 days'`.
std::optional<Duration> intervalIn(const Node& value)
{
    std::istringstream words{lowered(stringIn(value["rexpr"]))};
    double count = 0;
    std::string word;
    const auto unit = words >> count >> word ? unitNamed(word) : std::nullopt;
    if (!unit || count <= 0 || count * *unit > longestWidth)
        return std::nullopt;
    return std::chrono::duration_cast<Duration>(count * *unit);
}

bool namesThePresent(const Node& node)
{
    const std::string function = node["funcname"].lastName();
    return node.type == "SQLValueFunction" || function == "now" || function.ends_with("_timestamp") ||
           std::ranges::any_of(node.children, namesThePresent);
}

/// A subquery counts as a value: it is answered first.
bool isValue(const Node& node)
{
    return node.type == "SubLink" || (node.type != "ColumnRef" && std::ranges::all_of(node.children, isValue));
}

struct Operand {
    UsedColumn column;
    std::optional<Duration> period; ///< If the column is a time that is cut down to its day, month or the like.
};

class ConditionReader {
public:
    explicit ConditionReader(const ColumnResolver& resolve) : m_resolve(resolve) {}

    Conditions read(const Node& expression) &&
    {
        add(expression);
        return std::move(m_found);
    }

private:
    void add(const Node& node)
    {
        const std::string& kind = node["kind"].text;
        const std::string symbol = node["name"].lastName();
        const Node& right = node["rexpr"];
        if (node["boolop"].text == "AND_EXPR") {
            for (const Node& part : node["args"].children)
                add(part);
        } else if (node["boolop"].text == "OR_EXPR") {
            addAlternatives(node["args"].children);
        } else if (kind == "AEXPR_IN" && symbol == "=" && isValue(right)) {
            addFixed(node["lexpr"], static_cast<int>(right["items"].children.size()));
        } else if (kind == "AEXPR_OP_ANY" && symbol == "=" && isValue(right)) {
            const auto listed = static_cast<int>(right.find("A_ArrayExpr")["elements"].children.size());
            addFixed(node["lexpr"], listed > 0 ? std::optional{listed} : std::nullopt);
        } else if (kind == "AEXPR_BETWEEN" && right["items"].children.size() == 2) {
            addBound(node["lexpr"], right["items"].children.front(), true);
            addBound(node["lexpr"], right["items"].children.back(), false);
        } else if ((kind == "AEXPR_OP" && symbol == "=") || kind == "AEXPR_NOT_DISTINCT") {
            addEquality(node["lexpr"], right);
        } else if (kind == "AEXPR_OP" && (symbol == "<" || symbol == "<=" || symbol == ">" || symbol == ">=")) {
            addBound(node["lexpr"], right, symbol.starts_with('>'));
            addBound(right, node["lexpr"], symbol.starts_with('<'));
        }
    }

    [[nodiscard]] std::optional<Operand> operand(const Node& node) const
    {
        if (node.type == "ColumnRef") {
            const auto column = m_resolve(node);
            return column ? std::optional{Operand{*column}} : std::nullopt;
        }
        const std::vector<Node>& arguments = node["args"].children;
        const bool cast = node.type == "TypeCast";
        const std::string function = cast ? node["typeName"]["names"].lastName() : node["funcname"].lastName();
        const bool truncates = function == "date" || function == "date_trunc";
        if (!cast && (arguments.empty() || (!truncates && function != "lower" && function != "upper")))
            return std::nullopt;
        auto inner = operand(cast ? node["arg"] : arguments.back());
        if (inner && truncates)
            inner->period = cast ? day : unitNamed(lowered(stringIn(arguments.front()))).value_or(day);
        return inner;
    }

    void addEquality(const Node& left, const Node& right)
    {
        if (left.type == "RowExpr" && left["args"].children.size() == right["args"].children.size()) {
            for (std::size_t part = 0; part < left["args"].children.size(); ++part)
                addEquality(left["args"].children[part], right["args"].children[part]);
        } else if (isValue(right)) {
            addFixed(left, 1);
        } else if (isValue(left)) {
            addFixed(right, 1);
        } else if (const auto one = operand(left), other = operand(right);
                   one && other && one->column.use != other->column.use) {
            m_found.joins.push_back({one->column, other->column});
        }
    }

    void addFixed(const Node& node, std::optional<int> values)
    {
        if (node.type == "RowExpr") {
            for (const Node& part : node["args"].children)
                addFixed(part, values);
        } else if (const auto found = operand(node); found && found->period) {
            m_found.ranged.push_back({found->column.use, {found->column.name, true, true, false, found->period}});
        } else if (found) {
            m_found.fixed.push_back({found->column, values});
        }
    }

    void addBound(const Node& node, const Node& value, bool low)
    {
        const bool compound = node.type == "RowExpr" && !node["args"].children.empty();
        const auto found = operand(compound ? node["args"].children.front() : node);
        if (!found || !isValue(value))
            return;
        auto ranged = std::ranges::find_if(m_found.ranged, [&](const Conditions::Ranged& one) {
            return UsedColumn{one.use, one.range.column} == found->column;
        });
        if (ranged == m_found.ranged.end())
            ranged = m_found.ranged.insert(ranged, {found->column.use, {found->column.name}});
        RangeFilter& range = ranged->range;
        (low ? range.hasLow : range.hasHigh) = true;
        if (low && namesThePresent(value)) {
            range.fromNow = true;
            range.width = intervalIn(value);
        } else if (const auto time = importing::timeIn(stringIn(value))) {
            const auto [other, isFirst] = m_literalBounds.try_emplace({ranged->use, range.column}, *time);
            const std::chrono::microseconds width{std::abs(*time - other->second)};
            if (!isFirst && width > 0s && width < std::chrono::duration_cast<std::chrono::microseconds>(longestWidth))
                range.width = width;
        }
    }

    /// Only a column that every alternative fixes stays fixed, and then to a list.
    void addAlternatives(const std::vector<Node>& alternatives)
    {
        std::vector<Conditions::Fixed> common = conditionsOf(alternatives.front(), m_resolve).fixed;
        for (const Node& alternative : std::span{alternatives}.subspan(1)) {
            const Conditions next = conditionsOf(alternative, m_resolve);
            std::vector<Conditions::Fixed> kept;
            for (const Conditions::Fixed& fixed : common) {
                const auto same = std::ranges::find(next.fixed, fixed.column, &Conditions::Fixed::column);
                if (same == next.fixed.end())
                    continue;
                const bool counted = fixed.values && same->values;
                kept.push_back({fixed.column, counted ? std::optional{*fixed.values + *same->values} : std::nullopt});
            }
            common = std::move(kept);
        }
        m_found.fixed.insert(m_found.fixed.end(), common.begin(), common.end());
    }

    const ColumnResolver& m_resolve;
    Conditions m_found;
    std::map<std::pair<std::size_t, std::string>, std::int64_t> m_literalBounds;
};

} // namespace

Conditions conditionsOf(const Node& expression, const ColumnResolver& resolve)
{
    return ConditionReader{resolve}.read(expression);
}

} // namespace shardlab::sql
