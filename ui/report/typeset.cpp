#include "ui/report/typeset.h"

#include "ui/controls/theme.h"
#include "ui/controls/wording.h"
#include "ui/figures/draw.h"
#include "ui/report/text_box.h"
#include "ui/report/typeset_table.h"

#include <QFontDatabase>
#include <QPainter>

namespace shardlab::ui::report {
namespace {

using Strips = std::vector<Strip>;

constexpr double bodyPixels = 12;
/// Taller figures are scaled down, to leave room for a heading and the caption.
constexpr double tallestFigure = 860;

/// A strip for each line. No line is left alone at either end of a page.
Strips linesOf(const TextBox& box, double spaceBefore, double indent = 0)
{
    Strips strips;
    for (int line = 0; line < box.lineCount(); ++line) {
        strips.push_back({box.lineHeight(), [=](QPainter& painter) { box.drawLine(painter, {indent, 0}, line); },
                          line == 0 ? spaceBefore : 0,
                          line + 1 < box.lineCount() && (line < 2 || line + 3 >= box.lineCount())});
    }
    return strips;
}

Strips headingOf(const std::string& text, double pixels, double spaceBefore)
{
    Strips strips =
        linesOf({qt(text), {pageFont(pixels, QFont::DemiBold), inkOf(Tone::Plain)}, contentWidth}, spaceBefore);
    for (Strip& strip : strips)
        strip.keepWithNext = true;
    return strips;
}

Strips calloutOf(const Paragraph& paragraph)
{
    constexpr double inset = 12;
    const TextBox box(qt(paragraph.text), {pageFont(14), inkOf(Tone::Plain)}, contentWidth - 2 * inset - 4);
    const double height = box.height() + 2 * inset;
    const QColor edge = paragraph.tone == Tone::Plain ? lightTheme().accent : inkOf(paragraph.tone);
    return {{height,
             [=](QPainter& painter) {
                 painter.fillRect(QRectF(0, 0, contentWidth, height), lightTheme().window);
                 painter.fillRect(QRectF(0, 0, 4, height), edge);
                 box.draw(painter, {inset + 4, inset});
             },
             8}};
}

Strips stripsOf(const Paragraph& paragraph)
{
    switch (paragraph.style) {
    case Paragraph::Style::Subheading: return headingOf(paragraph.text, 13, 18);
    case Paragraph::Style::Callout: return calloutOf(paragraph);
    case Paragraph::Style::Note:
        return linesOf({qt(paragraph.text), {pageFont(10), inkOf(Tone::Faint)}, contentWidth}, 6);
    case Paragraph::Style::Body: break;
    }
    return linesOf({qt(paragraph.text), {pageFont(bodyPixels), inkOf(Tone::Plain)}, contentWidth}, 8);
}

Strips stripsOf(const Bullets& bullets)
{
    constexpr double indent = 16;
    Strips strips;
    for (const Bullet& bullet : bullets.items) {
        const QString lead = bullet.lead.empty() ? QString() : qt(bullet.lead) + ' ';
        const TextBox box(lead + qt(bullet.text),
                          {pageFont(bodyPixels), inkOf(Tone::Plain), Qt::AlignLeft, lead.size()},
                          contentWidth - indent);
        Strips lines = linesOf(box, 6, indent);
        lines.front().paint = [text = lines.front().paint, color = inkOf(bullet.tone),
                               middle = box.lineHeight() / 2](QPainter& painter) {
            text(painter);
            painter.setPen(Qt::NoPen);
            painter.setBrush(color);
            painter.drawEllipse(QPointF(5, middle), 2.5, 2.5);
        };
        strips.insert(strips.end(), lines.begin(), lines.end());
    }
    return strips;
}

Strips stripsOf(const Table& table)
{
    return typesetTable(table);
}

Strips stripsOf(const Picture& picture)
{
    const double height = heightOf(picture);
    const double scale = std::min(1.0, tallestFigure / height);
    Strips strips = linesOf({qt(picture.caption), {pageFont(11), inkOf(Tone::Faint)}, contentWidth}, 6);
    strips.insert(strips.begin(), {height * scale,
                                   [=, &picture](QPainter& painter) {
                                       painter.scale(scale, scale);
                                       drawFigure(painter, {0, 0, contentWidth / scale, height}, picture.figure,
                                                  lightTheme());
                                   },
                                   16, true});
    return strips;
}

Strips stripsOf(const Listing& listing)
{
    QFont font = pageFont(9);
    font.setFamilies({"DejaVu Sans Mono", QFontDatabase::systemFont(QFontDatabase::FixedFont).family()});
    Strips strips;
    for (const QString& line : qt(listing.text).split('\n')) {
        for (Strip& strip :
             linesOf({line, {font, inkOf(Tone::Plain)}, contentWidth - 12}, strips.empty() ? 8 : 0, 12)) {
            strip.paint = [text = strip.paint, height = strip.height](QPainter& painter) {
                painter.fillRect(QRectF(0, 0, 2, height), lightTheme().border);
                text(painter);
            };
            strips.push_back(std::move(strip));
        }
    }
    return strips;
}

void append(Strips& strips, const Strips& more)
{
    strips.insert(strips.end(), more.begin(), more.end());
}

} // namespace

Strips typesetTitle(const Report& report)
{
    Strips strips = headingOf(report.title, 26, 0);
    append(strips, linesOf({qt(report.byline), {pageFont(bodyPixels), inkOf(Tone::Faint)}, contentWidth}, 0));
    return strips;
}

Strips typeset(const Chapter& chapter)
{
    Strips strips = headingOf(chapter.title, 18, chapter.key == summaryKey ? 18 : 30);
    for (const Block& block : chapter.blocks) {
        const Strips more = std::visit([](const auto& each) { return stripsOf(each); }, block);
        // A note belongs to what it follows.
        if (const auto* note = std::get_if<Paragraph>(&block); note != nullptr && note->style == Paragraph::Style::Note)
            strips.back().keepWithNext = true;
        // So does a table to the words that open its chapter.
        if (std::holds_alternative<Table>(block) && &block == chapter.blocks.data() + 1)
            strips.back().keepWithNext = true;
        append(strips, more);
    }
    return strips;
}

} // namespace shardlab::ui::report
