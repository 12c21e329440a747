#include "models/import/import_arguments.h"

#include "models/data/cell.h"
#include "models/import/export_reader.h"
#include "models/import/sql_tokens.h"
#include "models/scenario/mistakes.h"
#include "models/scenario/units.h"

#include <algorithm>
#include <cmath>
#include <sstream>

namespace shardlab {
namespace {

/// The name is empty if there is no equals sign.
std::pair<std::string, std::string> splitAt(const std::string& text, std::size_t equals)
{
    if (equals == std::string::npos)
        return {{}, text};
    return {text.substr(0, equals), text.substr(equals + 1)};
}

/// "200M", "2e8", "200,000,000".
double amountIn(const std::string& text, std::string key)
{
    std::string digits = sql::lowered(text);
    std::erase_if(digits, [](char letter) { return letter == '_' || letter == ' '; });
    const std::size_t suffix = digits.empty() ? std::string::npos : std::string_view{"kmbt"}.find(digits.back());
    if (suffix != std::string::npos)
        digits.pop_back();
    const std::optional<double> number = importing::numberIn(digits);
    if (!number || *number <= 0)
        throw InputError({.key = std::move(key)}, quote(text) + " is not a number above 0",
                         "Write it as 5000, 5k or 200M");
    return *number * (suffix == std::string::npos ? 1 : std::pow(1000, suffix + 1));
}

StatementGroup groupIn(const std::string& text)
{
    auto [name, list] = splitAt(text, text.rfind('='));
    StatementGroup group{name};
    std::ranges::replace(list, ',', ' ');
    std::istringstream words{list};
    for (std::string word; words >> word;) {
        const std::int64_t number = readWhole(word).value_or(0);
        if (number < 1)
            throw InputError({.key = "transaction"}, quote(word) + " is not a statement's number",
                             "Write it as checkout=4,11,8");
        group.statements.push_back(number - 1);
    }
    if (group.statements.size() < 2)
        throw InputError({.key = "transaction"}, quote(text) + " has fewer than two statements",
                         "Write it as checkout=4,11,8");
    return group;
}

std::pair<std::string, std::string> tableIn(const std::string& text)
{
    auto parts = splitAt(text, text.find('='));
    if (parts.first.empty() || parts.second.empty())
        throw InputError({.key = "table"}, quote(text) + " lacks a name or a file", "Write it as orders=export.csv");
    return parts;
}

} // namespace

std::vector<SourceRequest> ImportArguments::requests() const
{
    std::vector<SourceRequest> all;
    const auto add = [&all](const std::filesystem::path& path, std::optional<SourceKind> kind) {
        const auto known = std::ranges::find_if(all, [&path](const SourceRequest& other) {
            std::error_code leftToTheReader;
            return equivalent(other.path, path, leftToTheReader);
        });
        if (known != all.end() && kind == SourceKind::Rows)
            *known = {path, kind};
        else if (known == all.end() || (kind && known->kind != kind)) // A file of SQL may hold a schema and queries.
            all.push_back({path, kind});
    };
    for (const std::string& file : schemas)
        add(file, SourceKind::Schema);
    for (const std::string& file : statistics)
        add(file, SourceKind::Statistics);
    for (const std::string& file : files)
        add(file, std::nullopt);
    for (const std::string& table : tables)
        add(tableIn(table).second, SourceKind::Rows);
    if (!queries.empty()) {
        std::erase_if(
            all, [this](const SourceRequest& other) { return other.path == queries && isStatementsExport(queries); });
        add(queries, SourceKind::Queries);
    }
    return all;
}

ImportOptions ImportArguments::options() const
{
    ImportOptions result{.scenarioFile = output.empty() ? "scenario.toml" : output,
                         .engine = engine,
                         .nodeType = nodeType,
                         .useSamples = !noSamples};
    for (const std::string& table : tables) {
        const auto [name, file] = tableIn(table);
        result.tableNames[file] = name;
    }
    for (const std::string& entry : rows) {
        const auto [name, count] = splitAt(entry, entry.rfind('='));
        result.rows[name] = amountIn(count, "rows");
    }
    std::ranges::transform(transactions, std::back_inserter(result.transactions), groupIn);
    if (!rate.empty() && !period.empty())
        throw InputError({.key = "period"}, "has no use beside a rate", "Give one of the two");
    if (!rate.empty())
        result.rate = amountIn(rate, "rate");
    if (!period.empty()) {
        const double length = parseQuantity(period, SettingType::TimeSpan).value_or(0);
        if (length < 1e6 || length > 1e18)
            throw InputError({.key = "period"}, quote(period) + " is not a length of time",
                             "Write it as 90s, 24h or 7d");
        result.period = Duration{std::llround(length)};
    }
    if (nodes > 0)
        result.nodes = static_cast<int>(nodes);
    return result;
}

std::string statementNumbers(std::span<const std::size_t> indexes)
{
    std::string text;
    for (const std::size_t index : indexes)
        text += (text.empty() ? "" : ",") + std::to_string(index + 1);
    return text;
}

} // namespace shardlab
