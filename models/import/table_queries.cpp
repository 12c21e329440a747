#include "models/import/table_queries.h"

#include "models/import/names.h"
#include "models/import/table_match.h"
#include "models/scenario/mistakes.h"

#include <algorithm>

namespace shardlab {
namespace {

using namespace importing;

QueryShape::Kind kindOf(StatementKind kind)
{
    switch (kind) {
    case StatementKind::Insert: return QueryShape::Kind::Insert;
    case StatementKind::Update: return QueryShape::Kind::Update;
    case StatementKind::Delete: return QueryShape::Kind::Delete;
    default: return QueryShape::Kind::Read;
    }
}

QueryShape queryShapeOf(const sql::TableUse& use, double calls, std::span<const std::string> columns)
{
    const auto spelled = [columns](const std::string& name) {
        const auto found = findName(columns, name);
        return found ? columns[*found] : name;
    };
    QueryShape shape{.weight = calls, .kind = kindOf(use.kind), .severalValues = use.keys != 1};
    std::ranges::transform(use.fixed, std::back_inserter(shape.fixed), spelled);
    if (use.kind == StatementKind::Update)
        std::ranges::transform(use.written, std::back_inserter(shape.sets), spelled);
    if (!use.ranges.empty())
        shape.ranged = spelled(use.ranges.front().column);
    return shape;
}

std::string chooseTable(const QueryFile& queries, const std::filesystem::path& dataFile,
                        std::span<const std::string> columns, const std::string& wanted)
{
    std::vector<NamedTable> tables;
    for (const LoggedStatement& statement : queries.statements)
        noteNames(sql::shapeOf(statement.text), tables);
    const std::vector<std::string> names = namesOf(tables, &NamedTable::name);
    auto found = wanted.empty() ? matchTable(tables, dataFile, columns) : findName(names, wanted);
    if (!found && wanted.empty() && names.size() == 1)
        found = 0;
    if (!found) {
        throw InputError({queries.path.string()},
                         "no statement is on the table " +
                             (wanted.empty() ? "of " + quote(dataFile.filename().string()) : quote(wanted)),
                         names.empty() ? "Give statements that read or write it"
                                       : "Name the data file after its table; the statements have " + showSome(names));
    }
    return names[*found];
}

} // namespace

TableQueries queriesOnTable(const QueryFile& queries, const std::filesystem::path& dataFile,
                            std::span<const std::string> columns, const std::string& table)
{
    TableQueries result{chooseTable(queries, dataFile, columns, table)};
    const sql::Knowledge knowledge{[&](const sql::TableName& name, const std::string& column) {
        return name.name == result.table ? std::optional{findName(columns, column).has_value()} : std::nullopt;
    }};
    for (const LoggedStatement& statement : queries.statements) {
        const sql::StatementShape shape = sql::shapeOf(statement.text, knowledge);
        const std::size_t before = result.queries.size();
        for (const sql::TableUse& use : shape.uses) {
            if (use.table.name == result.table)
                result.queries.push_back(queryShapeOf(use, statement.calls, columns));
        }
        if (result.queries.size() == before)
            ++(shape.uses.empty() ? result.setAside : result.onOtherTables);
    }
    return result;
}

} // namespace shardlab
