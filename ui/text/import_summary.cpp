#include "ui/text/import_summary.h"

#include "models/core/format.h"
#include "models/import/import_arguments.h"
#include "ui/text/glyphs.h"
#include "ui/text/json_parts.h"

#include <fmt/format.h>

#include <algorithm>

namespace shardlab::text {
namespace {

constexpr std::size_t mostStatementsShown = 60;

void addTables(Page& page, const Imported& imported)
{
    page.heading("Tables");
    Grid grid{{{{"Table"}, Align::Left}, {{"Rows"}}, {{"From"}, Align::Left}, {{"Foreign keys"}, Align::Left}}};
    for (const ImportedTable& table : imported.tables) {
        grid.rows.push_back({{{table.name, Tone::Strong}},
                             {{table.rowsAreMeasured ? "" : "assumed ", Tone::Faint}, {formatCount(table.rows)}},
                             {table.file.empty() ? Span{"no file", Tone::Faint} : Span{table.file.filename().string()}},
                             {{table.references.empty() ? "" : table.references.front()}}});
        for (std::size_t index = 1; index < table.references.size(); ++index)
            grid.rows.push_back({{}, {}, {}, {{table.references[index]}}});
    }
    page.grid(grid);
}

void addStatements(Page& page, const Imported& imported)
{
    const std::vector<ImportedStatement>& statements = imported.statements;
    page.heading("Statements", fmt::format("{} kept, {} set aside",
                                           formatCount(static_cast<double>(statements.size() - imported.setAside())),
                                           formatCount(static_cast<double>(imported.setAside()))));
    Grid grid{{{{"No."}}, {{"Calls"}}, {{"Time"}}, {{"Query"}, Align::Left}}};
    std::vector<std::size_t> shown;
    for (std::size_t index = 0; index < statements.size() && shown.size() < mostStatementsShown; ++index) {
        const ImportedStatement& statement = statements[index];
        if (statements.size() > mostStatementsShown && statement.queries.empty())
            continue;
        shown.push_back(index);
        grid.rows.push_back({{{std::to_string(index + 1)}},
                             {{formatCount(statement.calls)}},
                             {{statement.milliseconds ? formatMilliseconds(*statement.milliseconds) : ""}},
                             {statement.queries.empty() ? Span{"set aside", Tone::Faint}
                                                        : Span{shortened(statement.queries.front(), 32)}}});
    }
    const std::size_t room = std::max<std::size_t>(page.roomBeside(grid), 20);
    grid.columns.push_back({{"SQL"}, Align::Left});
    for (std::size_t row = 0; row < shown.size(); ++row)
        grid.rows[row].push_back({{shortened(statements[shown[row]].text, room), Tone::Faint}});
    page.grid(grid);
    if (shown.size() < statements.size())
        page.paragraph({fmt::format("--json lists all {}.", counted(statements.size(), "statement")), Tone::Faint}, 2);
    if (imported.setAside() > 0)
        page.blankLine();
    for (const auto& [reason, count] : imported.reasonsForSettingAside())
        page.paragraph({fmt::format("{} set aside: {}", counted(count, "statement"), reason)}, 2);
}

} // namespace

std::string importSummary(const Imported& imported, const std::filesystem::path& output, PageStyle style)
{
    Page page{style};
    addTables(page, imported);
    if (!imported.statements.empty())
        addStatements(page, imported);
    std::vector<std::string> notes = imported.notes;
    if (!imported.likelyTransaction.empty()) {
        notes.push_back(fmt::format("Some writes ran as often as COMMIT. If they commit together, add --transaction {}",
                                    statementNumbers(imported.likelyTransaction)));
    }
    if (!notes.empty())
        page.heading("Notes");
    for (const std::string& note : notes)
        page.paragraph({note}, 2);
    page.heading("Designs", fmt::format("at {} requests a second{}", formatCount(imported.rate),
                                        imported.rateIsKnown ? "" : ", assumed"));
    page.paragraph({fmt::format("{}", fmt::join(imported.designs, ", "))}, 2);
    page.blankLine();
    page.paragraph({output.empty()
                        ? "Nothing was written. Add -o FILE to write the scenario."
                        : fmt::format("Wrote {}. Compare its designs with shardlab run, or open it in the window.",
                                      output.string())});
    return page.text();
}

std::string importJson(const Imported& imported, const std::filesystem::path& output)
{
    Json document{{"format", 1},
                  {"scenario", textOrNull(output.string())},
                  {"tables", Json::array()},
                  {"statements", Json::array()}};
    for (const ImportedTable& table : imported.tables) {
        document["tables"].push_back({{"name", table.name},
                                      {"file", textOrNull(table.file.string())},
                                      {"rows", static_cast<std::int64_t>(table.rows)},
                                      {"rows_measured", table.rowsAreMeasured},
                                      {"foreign_keys", table.references}});
    }
    for (const ImportedStatement& statement : imported.statements) {
        document["statements"].push_back({{"number", document["statements"].size() + 1},
                                          {"line", statement.line},
                                          {"sql", statement.text},
                                          {"calls", statement.calls},
                                          {"mean_ms", statement.milliseconds ? Json(*statement.milliseconds) : Json{}},
                                          {"queries", statement.queries},
                                          {"set_aside", textOrNull(statement.setAside)}});
    }
    document["rate"] = imported.rate;
    document["designs"] = imported.designs;
    document["notes"] = imported.notes;
    return document.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace shardlab::text
