#include "models/core/zipf.h"
#include "models/import/scenario_text.h"
#include "models/import/sources.h"
#include "models/scenario/edit.h"
#include "models/scenario/settings.h"
#include "models/scenario/syntax.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace shardlab::importing {
namespace {

constexpr double mostCategories = 8;
constexpr double heavyShare = 0.03;
constexpr std::size_t mostHeavy = 3;
constexpr double leastSkew = 0.1;

/// The values themselves stay in production: they are a, b, c here.
std::optional<std::string> categoryOf(const CatalogColumn& column)
{
    if (!column.spread || column.type == ValueType::Integer || column.distinct > mostCategories ||
        static_cast<double>(column.spread->commonShares.size()) < column.distinct)
        return std::nullopt;
    std::vector<std::string> values;
    for (const double share : column.spread->commonShares)
        values.push_back(fmt::format("{:c} = {}", static_cast<char>('a' + values.size() % 26),
                                     tomlNumber(std::max(100 * share, 1e-6))));
    if (column.spread->emptyShare > 0)
        values.push_back("empty = " + tomlNumber(std::max(100 * column.spread->emptyShare, 1e-6)));
    return fmt::format("kind = \"category\", values = {{ {} }}", fmt::join(values, ", "));
}

/// A Zipf curve fits the commonest value. If that would invent a second one that is not there, or the rows with no
/// value are many, those are listed apart and the curve fits the rest.
std::string skewOf(const CatalogColumn& column, std::int64_t distinct)
{
    const ColumnSpread& spread = *column.spread;
    std::vector<double> shares = spread.commonShares;
    if (spread.emptyShare >= heavyShare)
        shares.insert(std::ranges::upper_bound(shares, spread.emptyShare, std::greater{}), spread.emptyShare);
    std::vector<std::string> heavy;
    bool emptyIsListed = false;
    double rest = 1;
    double skew = 0;
    for (std::size_t rank = 0; rank < shares.size() && std::ssize(heavy) + 1 < distinct && rest > 0.01; ++rank) {
        skew = zipfExponent(distinct, 1, std::min(shares[rank] / rest, 0.999)).value_or(0);
        const double second = rank + 1 < shares.size() ? shares[rank + 1] : 0;
        const bool fits = std::abs(shares[rank] * std::pow(2, -skew) - second) < 0.2 * second;
        if (fits || shares[rank] < heavyShare || heavy.size() == mostHeavy || shares[rank] > 0.99 * rest)
            break;
        // A named value is one tenant in all columns of a name, so the empty one always has the same number.
        const bool empty = shares[rank] == spread.emptyShare && !std::exchange(emptyIsListed, true);
        heavy.push_back(fmt::format("{} = {{ {}rows = {} }}", empty ? 1 : heavy.size() + 2,
                                    empty ? "name = " + tomlString("no " + column.name) + ", " : "",
                                    tomlShare(shares[rank])));
        rest -= shares[rank];
        skew = 0;
    }
    std::string text = skew >= leastSkew ? fmt::format(", skew = {:.2f}, largest = \"scattered\"", skew) : "";
    return heavy.empty() ? text : text + fmt::format(", heavy = {{ {} }}", fmt::join(heavy, ", "));
}

std::string settingsOf(const Catalog& catalog, const CatalogTable& table, const CatalogColumn& column)
{
    const auto skew = [&column](double distinct) {
        return column.spread && !column.unique ? skewOf(column, std::llround(distinct)) : "";
    };
    if (column.reference) {
        const CatalogTable& parent = catalog.tables[column.reference->table];
        return "kind = \"reference\", table = " + tomlString(parent.name) + skew(parent.rows.value);
    }
    if (column.referred || (column.unique && column.type == ValueType::Integer))
        return "kind = \"sequence\"";
    if (column.type == ValueType::Time)
        return "kind = \"timestamp\", span = " + tomlDuration(extentOf(table, column));
    if (column.unique)
        return "kind = \"uuid\"";
    return categoryOf(column).value_or("kind = \"integer\", distinct = " + tomlCount(column.distinct) +
                                       skew(column.distinct));
}

std::string markOf(Evidence evidence)
{
    switch (evidence) {
    case Evidence::Schema: return "measured: a foreign key of the schema";
    case Evidence::Join: return "assumed: a foreign key inferred from a join";
    default: return "assumed: a foreign key inferred from its name";
    }
}

std::string markOf(const CatalogTable& table, const CatalogColumn& column)
{
    const std::string own = column.spread ? "measured" : "assumed";
    if (column.reference && column.reference->evidence == Evidence::Schema)
        return own + (column.spread ? "" : ": even") + "; a foreign key of the schema";
    if (column.reference)
        return column.spread ? "measured; that it is a foreign key is inferred" : markOf(column.reference->evidence);
    const DataProfile* profile = table.profile();
    const bool estimated =
        profile != nullptr && table.rows.value > static_cast<double>(profile->rows) && !column.unique;
    return estimated ? "assumed: extrapolated from " + table.sourceName() : own;
}

std::string relativePath(const std::filesystem::path& file, const std::filesystem::path& scenarioFile)
{
    // Links among the folders are followed, since ".." does so too.
    const auto realFolder = [](const std::filesystem::path& path) {
        return weakly_canonical(absolute(path).parent_path());
    };
    return (realFolder(file) / file.filename()).lexically_proximate(realFolder(scenarioFile)).generic_string();
}

template <class Choice>
std::optional<std::size_t> indexIn(std::optional<Choice> choice)
{
    return choice ? std::optional{indexOf(*choice)} : std::nullopt;
}

void writeSample(MarkedText& out, const Catalog& catalog, const CatalogTable& table,
                 const std::filesystem::path& scenarioFile)
{
    out.set("sample", tomlString(relativePath(table.source->path, scenarioFile)));
    const ReadOptions& reading = table.source->reading;
    for (const auto& [key, choice] :
         {std::pair{"dates", indexIn(reading.dates)}, std::pair{"decimal_mark", indexIn(reading.decimalMark)}}) {
        if (choice)
            out.set(key, tomlString(findSetting(Section::Table, key)->choices.at(*choice)));
    }
    if (reading.header)
        out.set("header", *reading.header ? "true" : "false");
    for (const CatalogColumn& column : table.columns) {
        if (!column.reference || !column.copyOf.empty())
            continue;
        const CatalogTable& parent = catalog.tables[column.reference->table];
        out.set("references." + tomlKey(column.name),
                tomlString(parent.name + '.' + parent.columns[column.reference->column].name),
                markOf(column.reference->evidence));
    }
}

} // namespace

void writeTable(MarkedText& out, const Catalog& catalog, std::size_t index, const std::filesystem::path& scenarioFile)
{
    const CatalogTable& table = catalog.tables[index];
    out.section("table", table.name,
                table.sampled               ? ""
                : table.source != nullptr   ? "Generated from the statistics in " + table.sourceName() + '.'
                : table.declared != nullptr ? "No file has its rows or statistics."
                                            : "No file covers it: its columns are those that the queries name.");
    if (table.sampled)
        writeSample(out, catalog, table, scenarioFile);
    out.set("rows", tomlCount(table.rows.value), table.rows.mark);
    out.set("row_size", tomlBytes(table.rowSize.value), table.rowSize.mark);
    for (std::size_t place = 0; place < table.columns.size(); ++place) {
        const CatalogColumn& column = table.columns[place];
        if (!column.copyOf.empty())
            out.comment(fmt::format("Its {} is taken to be {}.", column.name, catalog.spelled(index, {place})));
        else if (column.used && !table.sampled)
            out.set("columns." + tomlKey(column.name), "{ " + settingsOf(catalog, table, column) + " }",
                    markOf(table, column));
    }
}

} // namespace shardlab::importing
