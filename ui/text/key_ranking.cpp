#include "ui/text/key_ranking.h"

#include "models/core/format.h"
#include "ui/text/glyphs.h"
#include "ui/text/key_figures.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace shardlab::text {
namespace {

constexpr std::size_t nameWidth = 32;
constexpr std::size_t valueWidth = 19;

Cell plain(std::string text)
{
    return {{std::move(text)}};
}

void putColumns(Page& page, const DataProfile& profile)
{
    const auto rows = static_cast<double>(profile.rows);
    Grid grid{{{{"Column"}, Align::Left},
               {{"Type"}, Align::Left},
               {{"Distinct"}},
               {{"Empty"}},
               {{"Commonest"}, Align::Left},
               {{"Rows"}}}};
    for (const ColumnProfile& column : profile.columns) {
        const ValueCounts& counts = column.counts;
        auto& row = grid.rows.emplace_back(
            std::vector{plain(shortened(column.name, nameWidth)),
                        column.problem ? Cell{{"set aside", Tone::Bad}} : plain(std::string(nameOf(column.type))),
                        plain(formatDistinct(counts)), plain(formatShare(static_cast<double>(counts.empty) / rows))});
        // A value that is rarer than a sketch's error is no likelier to be the commonest than any other.
        if (!counts.commonest.empty() &&
            counts.commonest.front().count > std::max<std::int64_t>(1, counts.countError)) {
            const CommonValue& first = counts.commonest.front();
            row.push_back(plain(shortened(formatValue(first.parts.front(), column.type), valueWidth)));
            row.push_back(plain(formatCount(static_cast<double>(first.count))));
        }
        row.resize(grid.columns.size(), {{"–", Tone::Faint}});
    }
    page.grid(grid);
}

void putErrors(Page& page, const DataProfile& profile)
{
    double distinctError = 0;
    std::int64_t countError = 0;
    for (const ColumnProfile& column : profile.columns) {
        distinctError = std::max(distinctError, column.counts.distinctError);
        countError = std::max(countError, column.counts.countError);
    }
    if (countError > 0) {
        page.paragraph({fmt::format("Counts marked ≈ come from sketches, with a standard error of up to {}. In those "
                                    "columns a value's count may be short by up to {}.",
                                    formatShare(distinctError), counted(countError, "row")),
                        Tone::Faint});
    }
    if (!profile.sampleIsWhole()) {
        page.paragraph(
            {fmt::format("Trends and ranges are judged from {} drawn evenly.", counted(profile.sample.rows, "row")),
             Tone::Faint});
    }
}

void putFigures(Page& page, const KeyAnalysis& ranking, std::span<const KeyReport> keys)
{
    const std::vector<KeyFigure> figures = keyFigures(ranking);
    Grid grid{{{{"Key"}, Align::Left}}};
    for (const KeyFigure& figure : figures) {
        const std::string_view heading = figure.heading;
        grid.columns.push_back({wrapped(
            heading, std::min(heading.size(), std::max(heading.find(' '), heading.size() - heading.find(' ') - 1)))});
    }
    for (const KeyReport& key : keys) {
        auto& row = grid.rows.emplace_back(std::vector<Cell>{plain(shortened(keyName(key), nameWidth))});
        for (const KeyFigure& figure : figures)
            row.push_back(plain(figure.text(key)));
    }
    page.grid(grid);
}

void putReasons(Page& page, const KeyReport& key, std::size_t place)
{
    page.blankLine();
    page.paragraph({fmt::format("{}. {} ({})", place, keyName(key), key.dealing == Dealing::Hash ? "hash" : "range"),
                    Tone::Strong});
    for (const KeyReason& reason : key.reasons) {
        const Span mark = reason.tone == KeyReason::Tone::Good  ? Span{"   ✓", Tone::Good}
                          : reason.tone == KeyReason::Tone::Bad ? Span{"   ✗", Tone::Bad}
                                                                : Span{"   !", Tone::Yellow};
        page.item({mark}, 4, {reason.text});
    }
}

} // namespace

std::string toKeyRanking(const FileAnalysis& analysis, std::string_view fileName, std::size_t keysShown,
                         PageStyle style)
{
    const DataProfile& profile = analysis.profile;
    const std::span all = analysis.ranking.keys;
    const std::span keys = all.first(std::min(keysShown, all.size()));
    Page page(style);
    page.paragraph({fmt::format("{}: {} of about {}", fileName, counted(profile.rows, "row"),
                                formatBytes({profile.meanRowBytes()})),
                    Tone::Strong});
    page.heading("Columns");
    putColumns(page, profile);
    putErrors(page, profile);
    page.heading("Keys", "best first, for " + counted(analysis.shards, "shard"));
    putFigures(page, analysis.ranking, keys);
    if (keys.size() < all.size())
        page.paragraph({fmt::format("{} of {} keys; --top shows more.", keys.size(), all.size()), Tone::Faint});
    for (std::size_t index = 0; index < keys.size(); ++index)
        putReasons(page, keys[index], index + 1);
    if (!keys.front().routing) {
        page.blankLine();
        page.paragraph({"This judges the data alone. The best key is one that queries name: add them with --queries.",
                        Tone::Faint});
    }
    return page.text();
}

} // namespace shardlab::text
