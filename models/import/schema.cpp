#include "models/import/schema.h"

#include "models/data/rows.h"
#include "models/import/sql_script.h"
#include "models/import/sql_tokens.h"
#include "models/import/table_index.h"

#include <algorithm>
#include <array>

namespace shardlab::importing {
namespace {

using sql::Node;

DeclaredColumn columnOf(const Node& definition)
{
    static const auto types = std::to_array<DeclaredColumn>({
        {"int2", ValueType::Integer, 2},
        {"smallserial", ValueType::Integer, 2},
        {"int4", ValueType::Integer, 4},
        {"serial", ValueType::Integer, 4},
        {"int8", ValueType::Integer, 8},
        {"bigserial", ValueType::Integer, 8},
        {"numeric", ValueType::Decimal, 8},
        {"float4", ValueType::Decimal, 4},
        {"float8", ValueType::Decimal, 8},
        {"money", ValueType::Decimal, 8},
        {"date", ValueType::Time, 4},
        {"timestamp", ValueType::Time, 8},
        {"timestamptz", ValueType::Time, 8},
        {"uuid", ValueType::Uuid, 16},
        {"bool", ValueType::Text, 1},
        {"json", ValueType::Text, 200},
        {"jsonb", ValueType::Text, 200},
        {"bytea", ValueType::Text, 200},
    });
    const Node& type = definition["typeName"];
    const auto* const known = std::ranges::find(types, type["names"].lastName(), &DeclaredColumn::name);
    if (known == types.end() || type["arrayBounds"].exists())
        return {definition["colname"].text, ValueType::Text, 30};
    return {definition["colname"].text, known->type, known->width};
}

/// `column` is the one whose definition holds the constraint, if any does.
void addConstraint(const Node& constraint, const std::string& column, DeclaredTable& table)
{
    const std::string& kind = constraint["contype"].text;
    const std::vector<std::string> columns =
        column.empty() ? constraint[kind == "CONSTR_FOREIGN" ? "fk_attrs" : "keys"].names() : std::vector{column};
    if (kind == "CONSTR_PRIMARY")
        table.primaryKey = columns;
    if ((kind == "CONSTR_PRIMARY" || kind == "CONSTR_UNIQUE") && columns.size() == 1)
        table.uniqueColumns.push_back(columns.front());
    if (kind == "CONSTR_FOREIGN")
        table.foreignKeys.push_back({columns, sql::tableNameOf(constraint["pktable"]), constraint["pk_attrs"].names()});
}

void addElement(const Node& element, DeclaredTable& table)
{
    if (element.type == "Constraint")
        addConstraint(element, {}, table);
    if (element.type != "ColumnDef" || !element["typeName"].exists())
        return;
    table.columns.push_back(columnOf(element));
    for (const Node& constraint : element["constraints"].children)
        addConstraint(constraint, table.columns.back().name, table);
}

class SchemaBuilder {
public:
    explicit SchemaBuilder(Schema& schema) : m_schema(schema) {}

    /// Returns the table that the statement makes or changes, if any.
    const DeclaredTable* apply(const Node& statement)
    {
        if (statement.type == "CreateStmt")
            return &create(statement);
        if (statement.type == "ViewStmt")
            m_schema.views[sql::tableNameOf(statement["view"])] = statement["query"];
        DeclaredTable* table = find(statement["relation"]);
        if (table != nullptr)
            alter(statement, *table);
        return table;
    }

private:
    DeclaredTable* find(const Node& rangeVar)
    {
        const auto index = m_index.firstLike(sql::tableNameOf(rangeVar));
        return index ? &m_schema.tables[*index] : nullptr;
    }

    /// As in PostgreSQL, columns of one name merge.
    static void inherit(const DeclaredTable& parent, DeclaredTable& table)
    {
        for (const DeclaredColumn& column : parent.columns) {
            if (table.columns.size() <= maxColumns &&
                std::ranges::count(table.columns, column.name, &DeclaredColumn::name) == 0)
                table.columns.push_back(column);
        }
    }

    DeclaredTable& create(const Node& statement)
    {
        DeclaredTable table{sql::tableNameOf(statement["relation"])};
        for (const Node& parent : statement["inhRelations"].children) {
            if (statement["partbound"].exists())
                table.partitionOf = sql::tableNameOf(parent);
            else if (const DeclaredTable* inherited = find(parent))
                inherit(*inherited, table);
        }
        for (const Node& element : statement["tableElts"].children)
            addElement(element, table);
        if (const auto earlier = m_index.find(table.name))
            return m_schema.tables[*earlier] = std::move(table);
        m_index.add(table.name, m_schema.tables.size());
        return m_schema.tables.emplace_back(std::move(table));
    }

    void alter(const Node& statement, DeclaredTable& table)
    {
        for (const Node& command : statement["cmds"].children) {
            const std::string& kind = command["subtype"].text;
            if (kind == "AT_AddColumn" || kind == "AT_AddConstraint")
                addElement(command["def"], table);
            if (DeclaredTable* part = kind == "AT_AttachPartition" ? find(command["def"]["name"]) : nullptr)
                part->partitionOf = table.name;
        }
        const std::vector<Node>& indexed = statement["indexParams"].children;
        if (statement["unique"].exists() && indexed.size() == 1 && !statement["whereClause"].exists())
            table.uniqueColumns.push_back(indexed.front()["name"].text);
    }

    Schema& m_schema;
    TableIndex m_index;
};

std::string openingOf(const sql::ScriptStatement& statement)
{
    return sql::lowered(sql::masked(std::string_view{statement.text}.substr(0, 200)));
}

bool createsTable(const std::string& opening)
{
    return opening.starts_with("create table ") || opening.starts_with("create unlogged table ");
}

} // namespace

bool maybeSame(const sql::TableName& one, const sql::TableName& other)
{
    return one.name == other.name && (one.schema == other.schema || one.schema.empty() || other.schema.empty());
}

bool createsTables(const std::filesystem::path& file)
{
    bool found = false;
    int left = 20'000; // A dump has its types and functions first; a log of queries may go on for ever.
    sql::readScript(file, [&](const sql::ScriptStatement& statement) {
        found = createsTable(openingOf(statement));
        return !found && --left > 0;
    });
    return found;
}

Schema readSchema(const std::filesystem::path& file, const std::stop_token& stop)
{
    Schema schema;
    SchemaBuilder builder{schema};
    CatalogSize size;
    sql::readScript(file, [&](const sql::ScriptStatement& statement) {
        const std::string opening = openingOf(statement);
        const bool defines = createsTable(opening) || opening.starts_with("alter table ");
        if (defines || opening.starts_with("create ")) {
            const sql::Parsed parsed = sql::parse(statement.text);
            const DeclaredTable* table = builder.apply(parsed.statement);
            const std::size_t columns = table != nullptr ? table->columns.size() : 0;
            size = {schema.tables.size() + schema.notes.size(), columns,
                    size.columns + (parsed.statement.type == "CreateStmt" ? columns : 0)};
            size.check({file.string(), statement.line});
            if (defines && !parsed.problem.empty()) {
                schema.notes.push_back({{file.string(), statement.line},
                                        "the definition is left out: " + parsed.problem,
                                        "Write it as PostgreSQL 15 would"});
            }
        }
        return !stop.stop_requested();
    });
    if (schema.tables.empty() && !schema.notes.empty())
        throw InputError(schema.notes);
    if (schema.tables.empty() && !stop.stop_requested())
        throw InputError({file.string()}, "the file creates no table",
                         "Give the plain output of pg_dump --schema-only");
    return schema;
}

} // namespace shardlab::importing
