#include "models/core/format.h"
#include "models/scenario/expressions.h"
#include "models/scenario/shares.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace shardlab {
namespace {

constexpr double normalP99 = 2.3263478740408408; ///< The 99th percentile of the standard normal distribution.
constexpr double maxTailRatio = 1000;

void fitLognormal(const Fields& fields, ServiceTime& service, Mistakes& mistakes)
{
    for (const std::string_view key : {"distribution", "cv", "tail_index"}) {
        if (const Item* item = fields.item(key);
            item != nullptr && (key != "distribution" || item->text != "lognormal"))
            mistakes.add(*item, "has no use, since p50 and p99 fix a lognormal",
                         "Remove it, or give service as a mean");
    }
    const Fields percentiles = fields.nested(Section::Percentiles, "service");
    if (!percentiles.sound("p50") || !percentiles.sound("p99"))
        return;
    const double ratio = percentiles.number("p99") / percentiles.number("p50");
    if (ratio < 1 || ratio > maxTailRatio) {
        mistakes.add(percentiles.blame({"p99"}),
                     fmt::format("cannot be {} when p50 is {}", percentiles.text("p99"), percentiles.text("p50")),
                     fmt::format("Give from 1 to {} times p50", maxTailRatio));
        return;
    }
    const double variance = std::pow(std::log(ratio) / normalP99, 2);
    service.shape = ServiceShape::Lognormal;
    service.mean = Duration{std::llround(percentiles.number("p50") * std::exp(variance / 2))};
    service.variation = std::sqrt(std::expm1(variance));
}

ServiceTime readService(const Fields& fields, Mistakes& mistakes)
{
    const Fields slow = fields.nested(Section::Slow, "slow");
    ServiceTime service{.mean = fields.duration("service"),
                        .shape = fields.choice<ServiceShape>("distribution"),
                        .variation = fields.number("cv"),
                        .tailIndex = fields.number("tail_index"),
                        .slowShare = slow.number("share"),
                        .slow = slow.duration("service")};
    if (const Item* item = fields.item("service"); item != nullptr && item->isTable())
        fitLognormal(fields, service, mistakes);
    return service;
}

std::optional<Expression> readColumnName(const Item* name, std::optional<TableId> table, Draft& draft)
{
    return name != nullptr && table ? readExpression(*name, *table, Naming::Column, draft) : std::nullopt;
}

std::vector<HotValue> readHotValues(const Fields& fields, const Expression& by, Mistakes& mistakes)
{
    std::vector<HotValue> hot;
    double total = 0;
    for (const Item& entry : fields.entries("heavy")) {
        const auto value = readValue(entry.key, by, entry, mistakes);
        if (!fields.checkEntry("heavy", entry) || !value)
            continue;
        if (std::ranges::count(hot, *value, &HotValue::value) > 0)
            mistakes.add(entry, quote(entry.key) + " already has a share", "List it once");
        total += hot.emplace_back(HotValue{*value, quantityOf(entry, SettingType::Share)}).share;
    }
    if (total > 1 + 1e-9)
        mistakes.add(fields.blame({"heavy"}), "the shares sum to " + formatShare(total), "Keep them to 100% at most");
    return hot;
}

std::optional<Pick> readPick(const Fields& fields, std::optional<TableId> table, Draft& draft)
{
    const auto by = readColumnName(fields.item("by"), table, draft);
    const std::int64_t among = fields.integer("among");
    const std::int64_t values = by ? columnAt(by->path, *table, draft).distinct : 0;
    const double skew = readSkew(fields, among > 0 ? among : values, draft.mistakes);
    if (!by)
        return std::nullopt;
    return Pick{by->path,
                skew,
                fields.choice<Order>("hottest"),
                among,
                readHotValues(fields, *by, draft.mistakes),
                draft.mistakes.originOf(fields.blame({"heavy"}))};
}

/// From the lowest value to the highest, in the column's units. Nothing if a mistake leaves it unknown.
std::optional<double> extentOf(const Expression& expression, TableId table, const Draft& draft)
{
    if (const SampleColumn* sample = sampleAt(expression.path, table, draft)) {
        const auto lowest = std::ranges::upper_bound(sample->values, Value{emptyNumber});
        if (lowest == sample->values.end())
            return 0;
        return static_cast<double>(std::get<std::int64_t>(sample->values.back())) -
               static_cast<double>(std::get<std::int64_t>(*lowest)) + 1;
    }
    const Column& column = columnAt(expression.path, table, draft);
    const std::int64_t extent = column.type == ValueType::Time ? column.span.count() / 1000 : column.distinct;
    return extent > 0 ? std::optional{static_cast<double>(extent)} : std::nullopt;
}

std::optional<Interval> readRange(const Fields& fields, std::optional<TableId> table, Draft& draft)
{
    const auto column = readColumnName(fields.item("column"), table, draft);
    const Item* item = fields.item("width");
    if (!column || item == nullptr)
        return std::nullopt;
    const bool times = column->type == ValueType::Time;
    if (!times && column->type != ValueType::Integer) {
        draft.mistakes.add(fields.blame({"column"}), quote(column->text) + " holds neither integers nor times",
                           "Use another column, or fix this one in where");
        return std::nullopt;
    }
    const Setting bounds = times ? Setting{.type = SettingType::TimeSpan, .least = "1us", .most = "200y"}
                                 : Setting{.type = SettingType::Integer, .least = "1", .most = "1e18"};
    if (!checkValue(*item, bounds, bounds.type, draft.mistakes))
        return std::nullopt;
    const std::int64_t width = times ? std::llround(quantityOf(*item, bounds.type) / 1000) : integerOf(*item);
    if (const auto extent = extentOf(*column, *table, draft); extent && static_cast<double>(width) > *extent) {
        draft.mistakes.add(*item, fmt::format("{} is wider than the values of {}", show(*item), quote(column->text)),
                           "Give at most " + (times ? formatMilliseconds(*extent / 1000) : formatCount(*extent)));
    }
    return Interval{*column, width, fields.flag("latest"), fields.flag("picked"), fields.flag("varies")};
}

std::vector<Expression> readFilter(std::span<const Item> items, const Statement& statement, Draft& draft)
{
    std::vector<Expression> expressions;
    for (const Item& item : items) {
        const auto expression = readExpression(item, statement.table, Naming::Expression, draft);
        if (!expression)
            continue;
        const auto same = [&expression](const Expression& other) { return sameValue(*expression, other); };
        if (std::ranges::any_of(expressions, same) || std::ranges::any_of(statement.where, same))
            draft.mistakes.add(item, show(item) + " is already fixed", "Name it once, in where or in knows");
        else if (statement.range && same(statement.range->column))
            draft.mistakes.add(item, show(item) + " is also the column of the range", "Remove one of the two");
        expressions.push_back(*expression);
    }
    return expressions;
}

/// The table and its ancestors. Nothing if a mistake leaves some unknown.
std::optional<std::set<TableId>> familyOf(TableId table, const Draft& draft)
{
    std::set<TableId> family{table};
    for (std::vector<TableId> open{table}; !open.empty();) {
        const TableId next = open.back();
        open.pop_back();
        const auto broken = draft.brokenColumns.lower_bound({next, {}});
        if (draft.tablesWithUnknownColumns.contains(next) ||
            (broken != draft.brokenColumns.end() && broken->first == next))
            return std::nullopt;
        for (const Column& column : draft.table(next).columns) {
            if (column.kind == ColumnKind::Reference && family.insert(column.parent).second)
                open.push_back(column.parent);
        }
    }
    return family;
}

bool areRelated(TableId first, TableId second, const Draft& draft)
{
    const auto one = familyOf(first, draft);
    const auto other = familyOf(second, draft);
    return !one || !other || std::ranges::find_first_of(*one, *other) != one->end();
}

std::vector<Join> readJoins(std::span<const Item> items, const Statement& statement, Draft& draft)
{
    std::vector<Join> joins;
    for (const Item& item : items) {
        const Fields fields{Section::Join, item.isScalar() ? nullptr : &item, draft.mistakes};
        const Item* name = item.isScalar() ? &item : fields.item("table");
        const auto table = draft.findTable(name);
        if (!table)
            continue;
        if (*table == statement.table || std::ranges::count(joins, *table, &Join::table) > 0) {
            draft.mistakes.add(*name, "the statement already reads " + show(*name),
                               "Name each table once, and add further work to its service");
        } else if (!areRelated(*table, statement.table, draft)) {
            draft.mistakes.add(
                *name,
                fmt::format("no reference links {} with {}", show(*name), quote(draft.table(statement.table).name)),
                R"(Give one of them a column of kind = "reference" to the other, or use steps)");
        }
        joins.push_back({*table, fields.given<Duration>("service").value_or(statement.service.mean)});
    }
    return joins;
}

std::vector<ColumnId> readSets(std::span<const Item> items, TableId table, Draft& draft)
{
    std::vector<ColumnId> columns;
    for (const Item& item : items) {
        const auto column = readExpression(item, table, Naming::Column, draft);
        // A sample's reference leads on to its parent's key, and is the table's own column all the same.
        if (column && draft.table(table).columns[indexOf(column->path.front())].name != item.text)
            draft.mistakes.add(item, show(item) + " is a column of another table", "Update that in a step of its own");
        else if (column && std::ranges::count(columns, column->path.front()) == 0)
            columns.push_back(column->path.front());
    }
    return columns;
}

Statement readStatement(const Item& item, const Fields& fields, Draft& draft)
{
    if (!fields.has("table"))
        draft.mistakes.add(item, "table is missing", "Add it: the name of the table that this works on");
    const auto table = draft.findTable(fields.item("table"));
    Statement statement{.origin = draft.mistakes.originOf(item),
                        .table = table.value_or(TableId{}),
                        .kind = fields.choice<StatementKind>("kind"),
                        .pick = readPick(fields.nested(Section::Pick, "pick"), table, draft),
                        .range = readRange(fields.nested(Section::Range, "range"), table, draft),
                        .keys = fields.count("keys"),
                        .service = readService(fields, draft.mistakes),
                        .scan = fields.duration("scan"),
                        .merge = fields.duration("merge"),
                        .locks = fields.flag("lock"),
                        .transfer = fields.given<Bytes>("transfer")};
    if (const auto& range = statement.range;
        range && range->picked &&
        (range->latest || (statement.pick ? statement.pick->by != range->column.path : !fields.has("pick")))) {
        draft.mistakes.add(
            fields.blame({"range"}), "cannot start at a picked value",
            fmt::format("Give the statement pick = {{ by = {} }}, and the range no latest", quote(range->column.text)));
    }
    if (table) {
        statement.where = readFilter(fields.entries("where"), statement, draft);
        statement.knows = readFilter(fields.entries("knows"), statement, draft);
        statement.joins = readJoins(fields.entries("join"), statement, draft);
        statement.sets = readSets(fields.entries("sets"), *table, draft);
    }
    if (!table || !fields.sound("kind"))
        draft.brokenQueries.insert(idAt<QueryId>(draft.scenario.queries.size()));
    return statement;
}

std::vector<Statement> readSteps(const Item& item, const Fields& fields, Draft& draft)
{
    if (!fields.has("steps"))
        return {readStatement(item, fields, draft)};
    if (!fields.sound("steps"))
        draft.brokenQueries.insert(idAt<QueryId>(draft.scenario.queries.size()));
    for (const Setting* setting : settingsOf(Section::Statement)) {
        if (const Item* stray = fields.item(setting->key))
            draft.mistakes.add(*stray, "has no use beside steps", "Move it into the steps that it is meant for");
    }
    std::vector<Statement> steps;
    for (const Item& step : fields.entries("steps"))
        steps.push_back(readStatement(step, {Section::Statement, &step, draft.mistakes}, draft));
    return steps;
}

Query readQuery(const Item& item, Draft& draft)
{
    const Fields fields{Section::Query, &item, draft.mistakes};
    Query query{item.key, readSteps(item, fields, draft), fields.flag("transaction")};
    const auto reads = [](const Statement& step) { return step.kind == StatementKind::Read; };
    if (query.transaction && std::ranges::all_of(query.steps, reads) &&
        !draft.brokenQueries.contains(idAt<QueryId>(draft.scenario.queries.size()))) {
        draft.mistakes.add(fields.blame({"transaction"}), "has no use, since the query writes nothing",
                           "Remove it, or give a step another kind");
    }
    return query;
}

} // namespace

void readQueries(const Fields& top, Draft& draft)
{
    for (const Item& item : top.entries("query"))
        draft.scenario.queries.push_back(readQuery(item, draft));
}

} // namespace shardlab
