#include "models/scenario/expressions.h"

#include "models/core/format.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace shardlab {
namespace {

struct FunctionInfo {
    std::string_view name;
    Function function;
    std::optional<ValueType> takes; ///< Nothing for any type.
    ValueType gives;
    std::int64_t maxArgument = 0; ///< 0 if it takes the column alone.
};

constexpr std::int64_t maxOperand = 10'000'000'000'000;
constexpr std::int64_t maxGeneratedAffix = 4;

constexpr auto functions = std::to_array<FunctionInfo>({
    {"year", Function::Year, ValueType::Time, ValueType::Time},
    {"month", Function::Month, ValueType::Time, ValueType::Time},
    {"week", Function::Week, ValueType::Time, ValueType::Time},
    {"day", Function::Day, ValueType::Time, ValueType::Time},
    {"hour", Function::Hour, ValueType::Time, ValueType::Time},
    {"prefix", Function::Prefix, std::nullopt, ValueType::Text, 1000},
    {"suffix", Function::Suffix, std::nullopt, ValueType::Text, 1000},
    {"mod", Function::Modulo, ValueType::Integer, ValueType::Integer, maxOperand},
    {"div", Function::Divide, ValueType::Integer, ValueType::Integer, maxOperand},
    {"hash", Function::Hash, std::nullopt, ValueType::Integer, maxOperand},
});

std::string_view pluralOf(ValueType type)
{
    constexpr std::array<std::string_view, 5> plurals{"integers", "times", "UUIDs", "text", "decimals"};
    return plurals[indexOf(type)];
}

std::string_view trimmed(std::string_view text)
{
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

Resolution failure(std::string problem, std::string remedy)
{
    return {.problem = std::move(problem), .remedy = std::move(remedy)};
}

/// The column of that name, or else the one with the longest name that, with a dot, starts the text.
std::optional<ColumnId> leadingColumn(std::string_view text, const Table& table)
{
    std::optional<ColumnId> best;
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        const std::string& name = table.columns[index].name;
        if (text == name)
            return idAt<ColumnId>(index);
        if (text.starts_with(name) && text[name.size()] == '.' &&
            (table.sample == nullptr || table.columns[index].kind == ColumnKind::Reference) &&
            (!best || name.size() > table.columns[indexOf(*best)].name.size()))
            best = idAt<ColumnId>(index);
    }
    return best;
}

/// The dotted path to the nearest ancestor's column of that name.
std::optional<std::string> pathToAncestor(std::string_view name, TableId start, const Draft& draft)
{
    std::vector<std::pair<TableId, std::string>> queue{{start, ""}};
    std::set<TableId> queued;
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const auto [id, prefix] = queue[next];
        const auto& columns = draft.table(id).columns;
        if (std::ranges::count(columns, name, &Column::name) > 0)
            return prefix + std::string{name};
        for (std::size_t index = 0; index < columns.size(); ++index) {
            const Column& column = columns[index];
            if (column.kind == ColumnKind::Reference && !draft.brokenColumns.contains({id, idAt<ColumnId>(index)}) &&
                queued.insert(column.parent).second)
                queue.emplace_back(column.parent, prefix + column.name + '.');
        }
    }
    return std::nullopt;
}

Resolution missingColumn(std::string_view name, TableId id, const Draft& draft)
{
    if (draft.tablesWithUnknownColumns.contains(id))
        return {};
    const Table& table = draft.table(id);
    const auto names = namesOf(table.columns, &Column::name);
    const auto path = pathToAncestor(name, id, draft);
    const std::string_view first = table.sample ? name : name.substr(0, name.find('.'));
    return {.problem = fmt::format("table {} has no column {}", quote(table.name), quote(name)),
            .remedy = path ? fmt::format("Did you mean {}, its ancestor's?", quote(*path)) : suggest(first, names),
            .columnIsMissing = true,
            .isNearMiss = path || nearest(first, names)};
}

/// A reference to a sample stands for the parent's key, which may itself be such a reference.
Resolution throughKeys(Expression expression, const Column* column, const Draft& draft)
{
    while (const std::optional<ColumnId> key = column->parentKey) {
        if (draft.brokenColumns.contains({column->parent, *key}))
            return {};
        expression.path.push_back(*key);
        column = &draft.table(column->parent).columns[indexOf(*key)];
        expression.type = column->type;
    }
    return {std::move(expression)};
}

Resolution resolvePath(std::string_view text, TableId table, Naming naming, const Draft& draft)
{
    const auto inherited = naming == Naming::Inherited ? pathToAncestor(text, table, draft) : std::nullopt;
    std::string_view rest = inherited ? *inherited : text;
    Expression expression{.text = std::string{text}};
    while (const auto id = leadingColumn(rest, draft.table(table))) {
        if (draft.brokenColumns.contains({table, *id}))
            return {};
        const Column& column = draft.table(table).columns[indexOf(*id)];
        expression.path.push_back(*id);
        expression.type = column.type;
        if (rest == column.name)
            return throughKeys(std::move(expression), &column, draft);
        if (column.kind != ColumnKind::Reference) {
            return failure(fmt::format("{} is not a reference, so no path leads through it", quote(column.name)),
                           fmt::format("Did you mean {} alone?", quote(column.name)));
        }
        rest.remove_prefix(column.name.size() + 1);
        table = column.parent;
    }
    return missingColumn(rest, table, draft);
}

Resolution apply(const FunctionInfo& info, Expression expression, TableId table, const Draft& draft)
{
    const Column& column = columnAt(expression.path, table, draft);
    if (info.takes && *info.takes != column.type) {
        return failure(fmt::format("{} takes {}, and {} holds {}", info.name, pluralOf(*info.takes), quote(column.name),
                                   pluralOf(column.type)),
                       "Use another column, or another function");
    }
    const bool affix = info.function == Function::Prefix || info.function == Function::Suffix;
    if (affix && column.kind == ColumnKind::Timestamp)
        return failure(fmt::format("{} cannot take a generated time", info.name), "Use year, month, week, day or hour");
    if (affix && column.kind != ColumnKind::Sampled && column.kind != ColumnKind::Category &&
        expression.argument > maxGeneratedAffix) {
        return failure(
            fmt::format("{} takes at most {} characters of a generated column", info.name, maxGeneratedAffix),
            "Take fewer, or use mod, div or hash");
    }
    expression.function = info.function;
    expression.type = info.gives;
    return {std::move(expression)};
}

Resolution resolveCall(std::string_view text, TableId table, Naming naming, const Draft& draft)
{
    const std::size_t open = text.find('(');
    const std::string_view name = trimmed(text.substr(0, open));
    const auto* const info = std::ranges::find(functions, name, &FunctionInfo::name);
    if (info == functions.end()) {
        const auto names = namesOf(functions, &FunctionInfo::name);
        return failure(fmt::format("there is no function {}", quote(name)), suggest(name, names));
    }
    const std::string usage = fmt::format("Write {}(column{})", name, info->maxArgument > 0 ? ", n" : "");
    if (!text.ends_with(')'))
        return failure(fmt::format("{} does not end in a bracket", quote(text)), usage);

    std::string_view inner = text.substr(open + 1, text.size() - open - 2);
    std::int64_t argument = 0;
    if (info->maxArgument > 0) {
        const std::size_t comma = inner.rfind(',');
        std::string digits{comma == std::string_view::npos ? "" : trimmed(inner.substr(comma + 1))};
        std::erase(digits, '_');
        argument = std::get<std::int64_t>(parseValue(digits, ValueType::Integer).value_or(Value{}));
        if (argument < 1 || argument > info->maxArgument) {
            return failure(fmt::format("{} needs a number from 1 to {}", quote(text),
                                       formatCount(static_cast<double>(info->maxArgument))),
                           usage);
        }
        inner = inner.substr(0, comma);
    }

    Resolution column = resolvePath(trimmed(inner), table, naming, draft);
    if (column.columnIsMissing && inner.find('(') != std::string_view::npos)
        return failure("functions cannot be nested", usage);
    if (column.columnIsMissing && inner.find(',') != std::string_view::npos)
        return failure(fmt::format("{} has too many arguments", quote(text)), usage);
    if (!column.expression)
        return column;
    column.expression->text = text;
    column.expression->argument = argument;
    return apply(*info, std::move(*column.expression), table, draft);
}

} // namespace

Resolution resolve(std::string_view text, TableId table, Naming naming, const Draft& draft)
{
    // A sample's column may have brackets in its name, so the whole text is tried first.
    Resolution whole = resolvePath(text, table, naming, draft);
    if (!whole.columnIsMissing || text.find('(') == std::string_view::npos)
        return whole;
    Resolution call = resolveCall(trimmed(text), table, naming, draft);
    if (naming == Naming::Column && call.expression)
        return failure("cannot be a function of a column", "Name the column itself");
    return whole.isNearMiss && !call.expression && draft.table(table).sample ? whole : call;
}

std::optional<Expression> accept(Resolution resolution, TableId table, const Item& place, Draft& draft)
{
    if (!resolution.problem.empty())
        draft.mistakes.add(place, std::move(resolution.problem), std::move(resolution.remedy));
    const SampleColumn* sample = resolution.expression ? sampleAt(resolution.expression->path, table, draft) : nullptr;
    if (sample != nullptr && sample->problem) {
        draft.mistakes.add(*sample->problem);
        return std::nullopt;
    }
    return std::move(resolution.expression);
}

std::optional<Expression> readExpression(const Item& item, TableId table, Naming naming, Draft& draft)
{
    return accept(resolve(item.text, table, naming, draft), table, item, draft);
}

TableId ownerOf(const ColumnPath& path, TableId table, const Draft& draft)
{
    for (const ColumnId step : std::span{path}.first(path.size() - 1))
        table = draft.table(table).columns[indexOf(step)].parent;
    return table;
}

const Column& columnAt(const ColumnPath& path, TableId table, const Draft& draft)
{
    return draft.table(ownerOf(path, table, draft)).columns[indexOf(path.back())];
}

const SampleColumn* sampleAt(const ColumnPath& path, TableId table, const Draft& draft)
{
    const auto& sample = draft.table(ownerOf(path, table, draft)).sample;
    return sample && !columnAt(path, table, draft).parentRows ? &sample->columns[indexOf(path.back())] : nullptr;
}

std::string spelledOut(const Expression& expression, TableId table, const Draft& draft)
{
    std::string path;
    for (const ColumnId step : expression.path) {
        const Column& column = draft.table(table).columns[indexOf(step)];
        path += (path.empty() ? "" : ".") + column.name;
        table = column.parent;
    }
    const auto* const info = std::ranges::find(functions, expression.function, &FunctionInfo::function);
    if (info == functions.end())
        return path;
    return info->maxArgument > 0 ? fmt::format("{}({}, {})", info->name, path, expression.argument)
                                 : fmt::format("{}({})", info->name, path);
}

bool sameValue(const Expression& first, const Expression& second)
{
    return first.path == second.path && first.function == second.function && first.argument == second.argument;
}

void extendKey(std::vector<Expression>& key, const Expression& part, const Item& place, Mistakes& mistakes)
{
    if (std::ranges::any_of(key, [&part](const Expression& other) { return sameValue(part, other); }))
        mistakes.add(place, show(place) + " is in the key twice", "Remove one of the two");
    key.push_back(part);
}

std::optional<Value> readValue(std::string_view text, const Expression& expression, const Item& place,
                               Mistakes& mistakes)
{
    auto value = parseValue(text, expression.type);
    if (!value) {
        constexpr std::array<std::string_view, 5> forms{
            "a whole number", R"(a date, such as "2025-03" or "2025-03-01")", "a UUID, or its first hexadecimal digits",
            "a string", "a number"};
        mistakes.add(place, fmt::format("{} is not a value of {}", quote(text), quote(expression.text)),
                     fmt::format("Give {}", forms[indexOf(expression.type)]));
    }
    return value;
}

std::optional<Value> readValue(const Item& item, const Expression& expression, Mistakes& mistakes)
{
    if (item.isScalar())
        return readValue(item.text, expression, item, mistakes);
    mistakes.add(item, fmt::format("{} is not a value of {}", show(item), quote(expression.text)),
                 "Give a string, a number or a date");
    return std::nullopt;
}

std::optional<KeyValue> readKeyValue(const Item& item, std::span<const Expression> key, Parts parts, Mistakes& mistakes)
{
    const auto given = item.asList();
    if (key.empty())
        return std::nullopt;
    if (parts == Parts::All && given.size() != key.size()) {
        mistakes.add(item, fmt::format("has a value whose parts number {}, and the key's {}", given.size(), key.size()),
                     "Give a list with a value for each of " + showSome(namesOf(key, &Expression::text)));
        return std::nullopt;
    }
    if (given.empty() || given.size() > key.size()) {
        mistakes.add(item, fmt::format("a boundary has {} parts, and the key {}", given.size(), key.size()),
                     "Give a value for the key's first part, or a list for its first few");
        return std::nullopt;
    }
    KeyValue values;
    for (std::size_t part = 0; part < given.size(); ++part) {
        if (const auto value = readValue(given[part], key[part], mistakes))
            values.push_back(*value);
    }
    return values.size() == given.size() ? std::optional{values} : std::nullopt;
}

} // namespace shardlab
