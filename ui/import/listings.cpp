#include "ui/import/listings.h"

#include "models/core/format.h"
#include "models/data/column_type.h"
#include "models/import/sql_tokens.h"
#include "ui/controls/wording.h"

namespace shardlab::ui {
namespace {

using Cells = std::vector<Listing::Cell>;
using Tone = Listing::Tone;
using Source = std::shared_ptr<const SourceFile>;

QString count(auto number)
{
    return qt(formatCount(static_cast<double>(number)));
}

QString joined(const std::vector<std::string>& texts)
{
    QStringList parts;
    for (const std::string& text : texts)
        parts.append(qt(text));
    return parts.join(", ");
}

QString nameOf(SourceKind kind)
{
    switch (kind) {
    case SourceKind::Schema: return Ui::tr("Schema");
    case SourceKind::Statistics: return Ui::tr("Statistics");
    case SourceKind::Queries: return Ui::tr("Queries");
    default: return Ui::tr("Rows");
    }
}

QString nameOf(const sql::TableName& table)
{
    return qt(table.schema.empty() || table.schema == "public" ? table.name : table.schema + '.' + table.name);
}

Listing previewOf(const DataProfile& profile, const Source& source)
{
    Listing listing{.rows = profile.preview.size()};
    for (const ColumnProfile& column : profile.columns) {
        const QString facts =
            Ui::tr("%1 distinct values, %2 empty").arg(count(column.counts.distinct), count(column.counts.empty));
        listing.columns.push_back(
            {qt(column.name) + '\n' + (column.problem ? Ui::tr("⚠ not usable") : qt(shardlab::nameOf(column.type))),
             column.type == ValueType::Integer || column.type == ValueType::Decimal,
             column.problem ? qt(column.problem->text()) : facts});
    }
    listing.cells = [&profile, source](std::size_t row) {
        Cells cells(profile.columns.size());
        for (std::size_t index = 0; index < std::min(cells.size(), profile.preview[row].size()); ++index)
            cells[index] = {qt(profile.preview[row][index]), profile.columns[index].problem ? Tone::Bad : Tone::Plain};
        return cells;
    };
    return listing;
}

Listing previewOf(const importing::Schema& schema, const Source& source)
{
    return {{{Ui::tr("Table")}, {Ui::tr("Columns"), true}, {Ui::tr("Primary key")}, {Ui::tr("Foreign keys")}},
            schema.tables.size(),
            [&schema, source](std::size_t row) {
                const importing::DeclaredTable& table = schema.tables[row];
                QStringList keys;
                for (const importing::ForeignKey& key : table.foreignKeys)
                    keys.append(joined(key.columns) + " → " + nameOf(key.parent));
                const Listing::Cell last =
                    table.partitionOf
                        ? Listing::Cell{Ui::tr("a partition of %1").arg(nameOf(*table.partitionOf)), Tone::Muted}
                        : Listing::Cell{keys.join("; ")};
                return Cells{{nameOf(table.name)}, {count(table.columns.size())}, {joined(table.primaryKey)}, last};
            }};
}

Listing previewOf(const std::vector<importing::TableStats>& tables, const Source& source)
{
    std::vector<std::pair<const importing::TableStats*, const importing::ColumnFacts*>> rows;
    for (const importing::TableStats& table : tables) {
        for (const importing::ColumnFacts& column : table.columns)
            rows.emplace_back(&table, &column);
    }
    return {{{Ui::tr("Table")},
             {Ui::tr("Column")},
             {Ui::tr("Type")},
             {Ui::tr("Distinct"), true},
             {Ui::tr("Empty"), true},
             {Ui::tr("Commonest value"), true}},
            rows.size(),
            [rows, source](std::size_t row) {
                const auto [table, column] = rows[row];
                const importing::ColumnSpread& spread = *column->spread;
                return Cells{{nameOf(table->name), Tone::Muted},
                             {qt(column->name)},
                             {qt(shardlab::nameOf(column->type))},
                             {spread.distinctShare ? Ui::tr("%1 of rows").arg(qt(formatShare(spread.distinct)))
                                                   : count(spread.distinct)},
                             {qt(formatShare(spread.emptyShare))},
                             {spread.commonShares.empty() ? QString() : qt(formatShare(spread.commonShares.front()))}};
            }};
}

Listing previewOf(const QueryFile& file, const Source& source)
{
    return {{{Ui::tr("Line"), true}, {Ui::tr("Calls"), true}, {Ui::tr("SQL")}},
            file.statements.size(),
            [&file, source](std::size_t row) {
                const LoggedStatement& statement = file.statements[row];
                return Cells{
                    {count(statement.line), Tone::Muted}, {count(statement.calls)}, {qt(sql::masked(statement.text))}};
            }};
}

} // namespace

Listing filesListing(const ImportSession& session)
{
    return {{{Ui::tr("File")}, {Ui::tr("Holds"), true}},
            session.files().size(),
            [files = session.files()](std::size_t row) {
                const ImportSession::File& file = files[row];
                const Listing::Cell state = file.source ? Listing::Cell{nameOf(file.source->kind()), Tone::Muted}
                                            : file.problem.isEmpty()
                                                ? Listing::Cell{Ui::tr("Reading…"), Tone::Muted}
                                                : Listing::Cell{Ui::tr("⚠ Problem"), Tone::Bad, file.problem};
                return Cells{{qt(file.request.path.filename().string()), Tone::Plain, qt(file.request.path.string())},
                             state};
            }};
}

Listing previewListing(const Source& source)
{
    return std::visit([&source](const auto& content) { return previewOf(content, source); }, source->content);
}

QString describeSource(const SourceFile& source)
{
    if (const auto* profile = std::get_if<DataProfile>(&source.content))
        return Ui::tr("Rows: %1. Columns: %2.").arg(count(profile->rows), count(profile->columns.size()));
    if (const auto* schema = std::get_if<importing::Schema>(&source.content))
        return Ui::tr("A schema. Tables: %1.").arg(count(schema->tables.size()));
    if (const auto* file = std::get_if<QueryFile>(&source.content))
        return Ui::tr("Different statements: %1.").arg(count(file->statements.size()));
    return Ui::tr("An export of pg_stats. None of the values in it go into the scenario.");
}

Listing tablesListing(ImportSession& session)
{
    const std::shared_ptr<const Imported> imported = session.imported();
    const auto setRows = [&session, imported](std::size_t row, const QString& text) {
        session.setRows(imported->tables[row].name, text.toStdString());
    };
    return {{{Ui::tr("Table")},
             {Ui::tr("Rows in production"), true, {}, setRows},
             {Ui::tr("Size is")},
             {Ui::tr("From")},
             {Ui::tr("Foreign keys")}},
            imported ? imported->tables.size() : 0,
            [imported](std::size_t row) {
                const ImportedTable& table = imported->tables[row];
                return Cells{{qt(table.name)},
                             {count(table.rows), Tone::Accent, Ui::tr("Type the true size, such as 200M")},
                             {table.rowsAreMeasured ? Ui::tr("measured") : Ui::tr("assumed"), Tone::Muted},
                             table.file.empty() ? Listing::Cell{Ui::tr("no file"), Tone::Muted}
                                                : Listing::Cell{qt(table.file.filename().string())},
                             {joined(table.references)}};
            }};
}

Listing statementsListing(const std::shared_ptr<const Imported>& imported)
{
    return {
        {{Ui::tr("No."), true}, {Ui::tr("Calls"), true}, {Ui::tr("Time"), true}, {Ui::tr("Becomes")}, {Ui::tr("SQL")}},
        imported ? imported->statements.size() : 0,
        [imported](std::size_t row) {
            const ImportedStatement& statement = imported->statements[row];
            const Tone tone = statement.queries.empty() ? Tone::Muted : Tone::Plain;
            return Cells{{count(row + 1), Tone::Muted},
                         {count(statement.calls), tone},
                         {statement.milliseconds ? qt(formatMilliseconds(*statement.milliseconds)) : QString(), tone},
                         {statement.queries.empty() ? Ui::tr("Set aside: %1").arg(qt(statement.setAside))
                                                    : joined(statement.queries),
                          tone},
                         {qt(statement.text), tone}};
        }};
}

QString describeStatements(const Imported& imported)
{
    if (imported.statements.empty())
        return Ui::tr("Add an export of pg_stat_statements or a file of SQL. Until then, the queries are assumed.");
    QStringList reasons;
    for (const auto& [reason, statements] : imported.reasonsForSettingAside())
        reasons.append(Ui::tr("%1 (%2)").arg(qt(reason), count(statements)));
    const QString kept = count(imported.statements.size() - imported.setAside());
    return reasons.empty()
               ? Ui::tr("%1 kept, none set aside.").arg(kept)
               : Ui::tr("%1 kept, %2 set aside: %3.").arg(kept, count(imported.setAside()), reasons.join("; "));
}

} // namespace shardlab::ui
