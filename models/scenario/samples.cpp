#include "models/scenario/samples.h"

#include "models/data/extrapolation.h"
#include "models/data/new_values.h"

#include <fmt/core.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <map>
#include <mutex>

namespace shardlab {
namespace {

/// The deleter of a grown sample, through which it keeps the file's own rows alive and at hand.
struct GrownFrom {
    std::shared_ptr<const Sample> file;

    void operator()(const Sample* grown)
    {
        delete grown;
        file.reset();
    }
};

/// Shared while any scenario holds it, as the file's own rows are.
std::shared_ptr<const Sample> sharedExtrapolation(const std::shared_ptr<const Sample>& sample, std::int64_t rows)
{
    static std::mutex mutex;
    static std::map<std::pair<const Sample*, std::int64_t>, std::weak_ptr<const Sample>> held;

    const std::scoped_lock lock{mutex};
    std::erase_if(held, [](const auto& entry) { return entry.second.expired(); });
    auto& known = held[{sample.get(), rows}];
    auto shared = known.lock();
    if (!shared)
        known = shared = {new Sample(extrapolate(*sample, rows)), GrownFrom{sample}};
    return shared;
}

std::optional<ColumnId> findKey(const Item& entry, std::string_view name, const Table& parent, Mistakes& mistakes)
{
    const auto found = std::ranges::find_if(parent.columns, [&](const Column& column) {
        return name.empty() ? column.kind == ColumnKind::Sequence || (parent.sample && column.unique)
                            : column.name == name;
    });
    if (found == parent.columns.end() && !name.empty()) {
        mistakes.add(entry, fmt::format("table {} has no column {}", quote(parent.name), quote(name)),
                     suggest(name, namesOf(parent.columns, &Column::name)));
    } else if (found == parent.columns.end() || !(parent.sample || found->kind == ColumnKind::Sequence)) {
        mistakes.add(entry, fmt::format("table {} has no key to refer to", quote(parent.name)),
                     parent.sample ? fmt::format("Name one: {}", quote(parent.name + ".COLUMN"))
                                   : R"(Refer to a column of kind = "sequence")");
    } else {
        return idAt<ColumnId>(found - parent.columns.begin());
    }
    return std::nullopt;
}

} // namespace

std::int64_t rowsInFile(const Table& table)
{
    const auto* grown = std::get_deleter<GrownFrom>(table.sample);
    return (grown != nullptr ? grown->file : table.sample)->rows;
}

void adoptSample(Table& table)
{
    const Sample& sample = *table.sample;
    for (const SampleColumn& column : sample.columns) {
        table.columns.push_back({.name = column.name,
                                 .kind = ColumnKind::Sampled,
                                 .type = column.type,
                                 .distinct = estimateDistinct(column, table.rows),
                                 .rises = risesWithRows(column),
                                 .unique = std::ssize(column.values) == sample.rows});
    }
    if (table.rows > sample.rows && sample.rows < mostGrownRows)
        table.sample = sharedExtrapolation(table.sample, table.rows);
}

std::optional<TableId> findSampledParent(const Item& entry, Column& column, Draft& draft)
{
    // A table's name may have dots too, so the longest that fits is meant.
    std::string_view name = entry.text;
    const auto tables = draft.tables.all();
    while (std::ranges::count(tables, name) == 0 && name.find('.') != std::string_view::npos)
        name = name.substr(0, name.rfind('.'));
    const auto index = draft.tables.find(name, entry, draft.mistakes);
    if (!index || draft.tablesWithUnknownColumns.contains(idAt<TableId>(*index)))
        return std::nullopt;
    const Table& parent = draft.scenario.tables[*index];
    const std::string_view key = std::string_view{entry.text}.substr(std::min(name.size() + 1, entry.text.size()));
    const std::optional<ColumnId> found = findKey(entry, key, parent, draft.mistakes);
    if (parent.sample)
        column.parentKey = found;
    return found ? std::optional{idAt<TableId>(*index)} : std::nullopt;
}

void matchParents(const SampleColumn& cells, Column& column, const Table& parent)
{
    const SampleColumn* keys = column.parentKey ? &parent.sample->columns[indexOf(*column.parentKey)] : nullptr;
    std::vector<std::int64_t> rowOfKey(keys != nullptr ? keys->values.size() : 0);
    for (std::size_t row = keys != nullptr ? keys->cells.size() : 0; row > 0; --row)
        rowOfKey[keys->cells[row - 1]] = static_cast<std::int64_t>(row);
    const std::int64_t parents = keys != nullptr ? parent.sample->rows : parent.rows;

    // One file may hold digits alone where the other has letters too.
    const auto asKey = [&](const Value& value) {
        const ValueType type = keys != nullptr ? keys->type : ValueType::Integer;
        return type == cells.type ? std::optional{value} : parseValue(formatValue(value, cells.type), type);
    };
    const auto rowOf = [&](const Value& value) -> std::int64_t {
        if (const std::optional<Value> key = asKey(value); key && keys != nullptr) {
            if (const auto found = std::ranges::lower_bound(keys->values, *key);
                found != keys->values.end() && *found == *key)
                return rowOfKey[found - keys->values.begin()];
        } else if (key && std::get<std::int64_t>(*key) >= 1 && std::get<std::int64_t>(*key) <= parents) {
            return std::get<std::int64_t>(*key);
        }
        // Samples that were drawn apart share few keys. The others are spread over all parents.
        const std::string text = formatValue(value, cells.type);
        return 1 +
               static_cast<std::int64_t>(XXH3_64bits(text.data(), text.size()) % static_cast<std::uint64_t>(parents));
    };
    std::vector<Value> rows(cells.values.size());
    std::ranges::transform(cells.values, rows.begin(), rowOf);
    column.parentRows = std::make_shared<const SampleColumn>(sortedColumn(std::move(rows), cells.cells));
    column.type = ValueType::Integer;
}

} // namespace shardlab
