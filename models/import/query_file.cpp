#include "models/import/query_file.h"

#include "models/core/diagnostic.h"
#include "models/core/format.h"
#include "models/data/cell.h"
#include "models/import/export_reader.h"
#include "models/import/sql_script.h"
#include "models/import/sql_tokens.h"
#include "models/scenario/units.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>

namespace shardlab {
namespace {

using importing::ExportReader;

constexpr std::size_t maxStatements = 50'000;
constexpr std::size_t maxTextBytes = 200'000'000;
constexpr std::size_t maxGroupedStatements = 10'000'000;

enum class Boundary : std::uint8_t { None, Begin, Commit, Rollback };

Boundary boundaryOf(const std::string& statement)
{
    const std::string words = sql::lowered(sql::masked(statement)) + ' ';
    if (words.starts_with("begin ") || words.starts_with("start transaction "))
        return Boundary::Begin;
    if (words.starts_with("commit ") || words.starts_with("end "))
        return Boundary::Commit;
    const bool rollsBack = words.starts_with("rollback ") || words.starts_with("abort ");
    return rollsBack && words.find(" to ") == std::string::npos ? Boundary::Rollback : Boundary::None;
}

/// The mean and the deviation over the calls of both.
void absorb(LoggedStatement& into, const LoggedStatement& other)
{
    const double calls = into.calls + other.calls;
    const double share = calls > 0 ? other.calls / calls : 0;
    if (into.timing && other.timing) {
        const double gap = other.timing->mean - into.timing->mean;
        if (into.timing->deviation && other.timing->deviation) {
            into.timing->deviation = std::sqrt(
                std::lerp(std::pow(*into.timing->deviation, 2), std::pow(*other.timing->deviation, 2), share) +
                share * (1 - share) * gap * gap);
        }
        into.timing->mean += share * gap;
    } else if (other.timing) {
        into.timing = other.timing;
    }
    if (into.rowsPerCall && other.rowsPerCall)
        into.rowsPerCall = std::lerp(*into.rowsPerCall, *other.rowsPerCall, share);
    into.calls = calls;
}

class StatementList {
public:
    explicit StatementList(QueryFile& file) : m_file(file) {}

    std::size_t add(LoggedStatement statement)
    {
        const auto [entry, isNew] = m_known.try_emplace(sql::masked(statement.text), m_file.statements.size());
        if (!isNew) {
            absorb(m_file.statements[entry->second], statement);
        } else if (m_known.size() > maxStatements) {
            refuse(statement.line, "the file has over " + counted(maxStatements, "different statement"));
        } else if (m_bytes + statement.text.size() > maxTextBytes) {
            refuse(statement.line, "the different statements come to over " + formatBytes({maxTextBytes}));
        } else {
            m_bytes += statement.text.size();
            m_file.statements.push_back(std::move(statement));
        }
        return entry->second;
    }

    void addStep(StatementGroup& group, LoggedStatement statement)
    {
        if (m_grouped + group.statements.size() >= maxGroupedStatements)
            refuse(statement.line, "the different transactions have over " + counted(maxGroupedStatements, "step"));
        statement.calls *= *group.calls;
        group.statements.push_back(add(std::move(statement)));
    }

    void addTransaction(StatementGroup group, int line)
    {
        if (group.statements.size() < 2)
            return;
        const auto [entry, isNew] = m_groups.try_emplace(group.statements, m_file.transactions.size());
        if (!isNew) {
            *m_file.transactions[entry->second].calls += *group.calls;
        } else if (m_groups.size() > maxStatements) {
            refuse(line, "the file has over " + counted(maxStatements, "different transaction"));
        } else {
            m_grouped += group.statements.size();
            m_file.transactions.push_back(std::move(group));
        }
    }

private:
    [[noreturn]] void refuse(int line, std::string problem) const
    {
        throw InputError({m_file.path.string(), line}, std::move(problem), "Keep those with the most calls and time");
    }

    QueryFile& m_file;
    std::map<std::string, std::size_t> m_known;
    std::map<std::vector<std::size_t>, std::size_t> m_groups;
    std::size_t m_bytes = 0;
    std::size_t m_grouped = 0;
};

/// PostgreSQL 13 renamed total_time to total_exec_time, and so on, and began to count planning apart.
std::optional<StatementTiming> timingOf(const ExportReader& row, double calls)
{
    const auto figure = [&row](const std::string& name) {
        const auto value = row.number(name + "_exec_time");
        return value ? value : row.number(name + "_time");
    };
    const auto total = figure("total");
    const auto mean = total && calls > 0 ? *total / calls : figure("mean");
    if (!mean)
        return std::nullopt;
    return StatementTiming{*mean + row.number("total_plan_time").value_or(0) / std::max(calls, 1.0), figure("stddev")};
}

void readExport(QueryFile& file, const std::stop_token& stop)
{
    file.countsCalls = true;
    StatementList list{file};
    for (ExportReader row{file.path}; !stop.stop_requested() && row.next();) {
        const auto calls = row.number("calls");
        if (!calls)
            row.fail("calls", "the cell is empty");
        const auto rows = row.number("rows");
        LoggedStatement statement{.line = row.line(),
                                  .text = sql::withPlainSpaces(row.text("query")),
                                  .calls = *calls,
                                  .timing = timingOf(row, *calls),
                                  .rowsPerCall = rows && *calls > 0 ? std::optional{*rows / *calls} : std::nullopt,
                                  .nested = sql::lowered(row.text("toplevel")).starts_with('f')};
        file.commits += boundaryOf(statement.text) == Boundary::Commit ? *calls : 0;
        list.add(std::move(statement));
    }
}

/// Comments such as `-- name: checkout`, `-- calls: 120` and `-- time: 2ms`.
LoggedStatement annotated(const sql::ScriptStatement& script, QueryFile& file)
{
    LoggedStatement statement{.line = script.line, .text = script.text, .calls = 1};
    for (const std::string& comment : script.comments) {
        const std::size_t colon = std::min(comment.find(':'), comment.size() - 1) + 1;
        std::istringstream words{comment.substr(0, colon) + ' ' + comment.substr(colon)};
        std::string label;
        std::string value;
        std::string unit;
        words >> label >> value >> unit;
        label = sql::lowered(label);
        const auto refuse = [&](const char* example) {
            return InputError({file.path.string(), script.line},
                              "the comment " + quotedCell(comment) + " is not understood",
                              std::string{"Write it as "} + example);
        };
        if (label == "name:") {
            statement.name = value;
        } else if (label == "calls:") {
            const auto calls = importing::numberIn(!unit.empty() && isDigit(unit.front()) ? value + ' ' + unit : value);
            if (!calls || *calls < 0 || *calls > 1e15)
                throw refuse("-- calls: 120");
            statement.calls = *calls;
            file.countsCalls = true;
        } else if (label == "time:") {
            const auto time = parseQuantity(value + unit, SettingType::TimeSpan);
            if (!time || *time <= 0)
                throw refuse("-- time: 2ms");
            statement.timing = {*time / 1e6};
        }
    }
    return statement;
}

void readSql(QueryFile& file, const std::stop_token& stop)
{
    StatementList list{file};
    std::optional<StatementGroup> open;
    int openLine = 0;
    sql::readScript(file.path, [&](const sql::ScriptStatement& script) {
        LoggedStatement statement = annotated(script, file);
        const Boundary boundary = boundaryOf(script.text);
        if (boundary == Boundary::Begin && !open) {
            open = {statement.name, {}, statement.calls};
            openLine = script.line;
        } else if (boundary == Boundary::None && open) {
            list.addStep(*open, std::move(statement));
        } else if (boundary == Boundary::None) {
            list.add(std::move(statement));
        } else if (open && boundary != Boundary::Begin) {
            if (boundary == Boundary::Commit)
                list.addTransaction(std::move(*open), openLine);
            open.reset();
        }
        return !stop.stop_requested();
    });
    if (open && !stop.stop_requested()) {
        throw InputError({file.path.string(), openLine}, "the transaction that begins here never ends",
                         "Add a COMMIT; the file may have been cut short");
    }
}

} // namespace

bool isStatementsExport(const std::filesystem::path& file)
{
    return importing::hasHeaderWith(file, {"query", "calls"});
}

QueryFile readQueryFile(const std::filesystem::path& file, const std::stop_token& stop)
{
    QueryFile result{.path = file};
    if (isStatementsExport(file)) {
        readExport(result, stop);
    } else if (importing::hasHeaderWith(file, {"query"})) {
        throw InputError({file.string()}, "the export has no column \"calls\"",
                         "Export all columns: SELECT * FROM pg_stat_statements");
    } else {
        readSql(result, stop);
    }
    if (result.statements.empty() && !stop.stop_requested())
        throw InputError({file.string()}, "the file has no statements", "Give an export of pg_stat_statements, or SQL");
    return result;
}

} // namespace shardlab
