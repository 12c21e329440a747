#include "ui/report/report.h"

#include "ui/figures/draw.h"

namespace shardlab::ui::report {
namespace {

using Change = std::function<void(std::string&)>;

void visitTexts(Paragraph& paragraph, const Change& change)
{
    change(paragraph.text);
}

void visitTexts(Bullets& bullets, const Change& change)
{
    for (Bullet& bullet : bullets.items) {
        change(bullet.lead);
        change(bullet.text);
    }
}

void visitTexts(Table& table, const Change& change)
{
    const auto visitRow = [&](std::vector<Cell>& row) {
        for (Cell& cell : row) {
            change(cell.text);
            change(cell.below);
        }
    };
    visitRow(table.headings);
    std::ranges::for_each(table.rows, visitRow);
}

void visitTexts(Picture& picture, const Change& change)
{
    change(picture.caption);
}

void visitTexts(Listing& listing, const Change& change)
{
    change(listing.text);
}

} // namespace

int heightOf(const Picture& picture)
{
    return std::max(picture.leastHeight, heightNeeded(picture.figure, contentWidth));
}

void forEachText(Report& report, const Change& change)
{
    change(report.title);
    change(report.byline);
    for (Chapter& chapter : report.chapters) {
        for (Block& block : chapter.blocks)
            std::visit([&](auto& each) { visitTexts(each, change); }, block);
    }
}

} // namespace shardlab::ui::report
