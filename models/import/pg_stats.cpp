#include "models/import/pg_stats.h"

#include "models/data/cell.h"
#include "models/import/export_reader.h"
#include "models/import/sql_tokens.h"
#include "models/import/table_index.h"

#include <algorithm>
#include <numeric>

namespace shardlab::importing {
namespace {

/// ANALYZE takes a column for unique when its sample has no value twice.
constexpr double uniqueShare = 0.999;

/// The elements of {a,"b c"}, or of a JSON array.
std::vector<std::string> elementsOf(std::string_view array)
{
    if (array.size() <= 2)
        return {};
    std::vector<std::string> elements(1);
    bool quoted = false;
    for (std::size_t at = 1; at + 1 < array.size(); ++at) {
        if (array[at] == '"')
            quoted = !quoted;
        else if (array[at] == ',' && !quoted)
            elements.emplace_back();
        else if (array[at] != ' ' || quoted)
            elements.back() += array[at] == '\\' ? array[++at] : array[at];
    }
    return elements;
}

bool isUuid(const std::string& text)
{
    return text.size() == 36 && text[8] == '-' && text.find_first_not_of("0123456789abcdef-") == std::string::npos;
}

/// pg_stats has no types, but its bounds and common values show them.
void judgeValues(const std::vector<std::string>& values, ColumnFacts& column)
{
    if (values.empty())
        return;
    const auto spanAs = [&](ValueType type, auto read) {
        std::vector<std::int64_t> numbers;
        for (const std::string& value : values) {
            if (const std::optional<std::int64_t> number = read(value))
                numbers.push_back(*number);
            else if (!value.ends_with("infinity"))
                return false;
        }
        if (numbers.empty())
            return false;
        const auto [lowest, highest] = std::ranges::minmax(numbers);
        column.type = type;
        column.spread->extent = static_cast<double>(highest) - static_cast<double>(lowest) + 1;
        return true;
    };
    const auto whole = [](const std::string& text) {
        return text.find('.') == std::string::npos ? readWhole(text) : std::nullopt;
    };
    if (spanAs(ValueType::Integer, whole) || spanAs(ValueType::Time, timeIn))
        return;
    if (std::ranges::all_of(values, isUuid))
        column.type = ValueType::Uuid;
    else if (std::ranges::all_of(values, [](const std::string& text) { return numberIn(text).has_value(); }))
        column.type = ValueType::Decimal;
}

std::vector<double> commonSharesOf(const ExportReader& row)
{
    constexpr std::string_view name = "most_common_freqs";
    std::vector<double> shares;
    for (const std::string& element : elementsOf(row.text(name))) {
        const auto share = numberIn(element);
        if (!share || *share < 0 || *share > 1)
            row.fail(name, quotedCell(element) + " is not a share from 0 to 1");
        shares.push_back(*share);
    }
    if (std::reduce(shares.begin(), shares.end()) > 1.01)
        row.fail(name, "the shares sum to more than 1");
    std::ranges::sort(shares, std::greater{});
    return shares;
}

ColumnFacts columnOf(const ExportReader& row)
{
    // Below zero it is a share of the rows, and zero means unknown.
    const double distinct = row.number("n_distinct", -1).value_or(0);
    const double empty = row.number("null_frac", 0, 1).value_or(0);
    ColumnFacts column{.name = row.text("attname"),
                       .unique = -distinct >= uniqueShare,
                       .width = row.number("avg_width").value_or(0) * (1 - empty),
                       .spread = ColumnSpread{.distinct = distinct == 0 ? 1 : std::abs(distinct),
                                              .distinctShare = distinct < 0,
                                              .emptyShare = empty,
                                              .commonShares = commonSharesOf(row),
                                              .monotonicity = row.number("correlation", -1.01, 1.01).value_or(0)}};
    std::vector<std::string> values = elementsOf(row.text("histogram_bounds"));
    std::ranges::move(elementsOf(row.text("most_common_vals")), std::back_inserter(values));
    judgeValues(values, column);
    return column;
}

} // namespace

bool isStatsExport(const std::filesystem::path& file)
{
    return hasHeaderWith(file, {"attname", "n_distinct"});
}

std::vector<TableStats> readStats(const std::filesystem::path& file)
{
    if (!hasHeaderWith(file, {"tablename", "attname", "n_distinct"})) {
        throw InputError({file.string()}, "the file lacks one of the columns tablename, attname and n_distinct",
                         "Export all columns of pg_stats, as CSV with a header");
    }
    std::vector<TableStats> tables;
    TableIndex index;
    std::size_t columns = 0;
    for (ExportReader row{file}; row.next();) {
        const sql::TableName name{row.text("schemaname"), row.text("tablename")};
        if (sql::isSystemTable(name))
            continue;
        if (name.name.empty() || row.text("attname").empty())
            row.fail(name.name.empty() ? "tablename" : "attname", "the cell is empty");
        index.add(name, tables.size());
        const std::size_t number = *index.find(name);
        TableStats& table = number < tables.size() ? tables[number] : tables.emplace_back(TableStats{name});
        // reltuples is -1 until the table has been vacuumed or analysed.
        for (const auto rows : {row.number("n_live_tup"), row.number("reltuples", -1)})
            table.rows = rows >= 1 ? rows : table.rows;
        // A parent has one row for itself, and one that includes its heirs.
        ColumnFacts column = columnOf(row);
        const auto twin = std::ranges::find(table.columns, column.name, &ColumnFacts::name);
        if (twin == table.columns.end())
            table.columns.push_back(std::move(column));
        else if (sql::lowered(row.text("inherited")).starts_with('t'))
            *twin = std::move(column);
        CatalogSize{tables.size(), table.columns.size(), ++columns}.check({file.string(), row.line()});
    }
    if (tables.empty())
        throw InputError({file.string()}, "the export describes no table of yours", "Run ANALYZE, and export again");
    return tables;
}

} // namespace shardlab::importing
