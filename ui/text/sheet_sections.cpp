#include "ui/text/cells.h"
#include "ui/text/glyphs.h"
#include "ui/text/sections.h"

#include <algorithm>

namespace shardlab::text {
namespace {

constexpr std::size_t mostOutages = 3;

void putSheet(Page& page, Designs designs, const Sheet& sheet)
{
    std::vector<std::string> names(designs.size());
    std::ranges::transform(designs, names.begin(), &DesignResult::name);
    text::putSheet(page, names, sheet);
}

} // namespace

void putSheet(Page& page, std::span<const std::string> designs, const Sheet& sheet)
{
    if (sheet.empty())
        return;
    page.heading(sheet.title, sheet.note);
    Grid grid{{nameColumn()}};
    std::size_t width = 0;
    for (const std::string& design : designs) {
        grid.columns.push_back({{shortName(design)}});
        width = std::max(width, widthOf(shortName(design)));
    }
    for (const Sheet::Row& row : sheet.rows) {
        std::vector<Cell>& cells = grid.rows.emplace_back(1, Cell{{shortened(row.label, 30)}});
        for (const Span& cell : row.cells)
            cells.push_back({cell});
    }
    if (!grid.rows.empty())
        page.grid(grid);
    if (!grid.rows.empty() && !sheet.remarks.empty())
        page.blankLine();
    std::optional<std::size_t> named;
    for (const Sheet::Remark& remark : sheet.remarks) {
        page.item(named == remark.design ? Cell{} : nameCell(designs[remark.design]), width, {remark.text}, "• ");
        named = remark.design;
    }
}

void putChanges(Page& page, Designs designs, bool details)
{
    putSheet(page, designs, rebalanceSheet(designs));
    const std::vector<Sheet> outages = outageSheets(designs);
    const std::size_t shown = details ? outages.size() : std::min(outages.size(), mostOutages);
    for (const Sheet& outage : std::span(outages).first(shown))
        putSheet(page, designs, outage);
    noteCut(page, shown, outages.size(), "--details");
}

void putUpkeep(Page& page, Designs designs, bool details)
{
    putSheet(page, designs, consistencySheet(designs));
    putSheet(page, designs, limitsSheet(designs));
    Sheet operating = operatingSheet(designs);
    if (!details && !operating.remarks.empty()) {
        operating.remarks.clear();
        operating.note = "--details names what is counted";
    }
    putSheet(page, designs, operating);
    putSheet(page, designs, growthSheet(designs));
}

} // namespace shardlab::text
