#include "models/import/table_match.h"

#include "models/import/names.h"
#include "models/scenario/mistakes.h"

#include <algorithm>

namespace shardlab::importing {

void noteNames(const sql::StatementShape& shape, std::vector<NamedTable>& tables)
{
    for (std::size_t index = 0; index < shape.uses.size(); ++index) {
        const sql::TableUse& use = shape.uses[index];
        auto table = std::ranges::find(tables, use.table.name, &NamedTable::name);
        if (table == tables.end())
            table = tables.insert(table, {use.table.name});
        for (const std::string& column : shape.columnsOf(index)) {
            if (std::ranges::count(table->columns, column) == 0)
                table->columns.push_back(column);
        }
    }
}

std::optional<std::size_t> matchTable(std::span<const NamedTable> tables, const std::filesystem::path& file,
                                      std::span<const std::string> columns)
{
    if (const auto named = tableOfFile(namesOf(tables, &NamedTable::name), file))
        return named;
    std::optional<std::size_t> best;
    std::ptrdiff_t most = 0;
    for (std::size_t index = 0; index < tables.size(); ++index) {
        const std::vector<std::string>& wanted = tables[index].columns;
        const auto present = [columns](const std::string& column) { return findName(columns, column).has_value(); };
        const std::ptrdiff_t shared = std::ranges::count_if(wanted, present);
        // A lone `id` is in every table, and says nothing.
        if (shared > most && shared >= 2 && 4 * shared >= 3 * std::ssize(wanted)) {
            best = index;
            most = shared;
        }
    }
    return best;
}

} // namespace shardlab::importing
