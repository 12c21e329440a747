#include "models/workload/empty_references.h"

#include "models/data/new_values.h"

namespace shardlab {

std::optional<std::int64_t> standInForEmpty(const Dataset& data, const Expression& key)
{
    const auto isKey = [&](const Column& column) {
        return key.text == column.name || key.text.ends_with('.' + column.name);
    };
    for (std::size_t index = 0; index < data.tableCount(); ++index) {
        const Table& table = data.table(idAt<TableId>(index));
        for (std::size_t id = 0; table.sample && id < table.columns.size(); ++id) {
            const Column& column = table.columns[id];
            const SampleColumn& cells = table.sample->columns[id];
            if (!column.parentRows || !isEmpty(cells.values.front()))
                continue;
            const std::vector<Column>& theirs = data.table(column.parent).columns;
            const auto parentKey = column.parentKey ? theirs.begin() + static_cast<std::ptrdiff_t>(*column.parentKey)
                                                    : std::ranges::find(theirs, ColumnKind::Sequence, &Column::kind);
            if (parentKey->type != key.type || (!isKey(column) && !isKey(*parentKey)))
                continue;
            const Field& field =
                data.column(idAt<TableId>(index), {idAt<ColumnId>(id), idAt<ColumnId>(parentKey - theirs.begin())});
            return field.deriveFrom(*field.chain.front(),
                                    1 + (std::ranges::find(cells.cells, 0U) - cells.cells.begin()));
        }
    }
    return std::nullopt;
}

} // namespace shardlab
