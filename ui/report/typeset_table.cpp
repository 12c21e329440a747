#include "ui/report/typeset_table.h"

#include "ui/controls/canvas.h"
#include "ui/controls/wording.h"
#include "ui/report/text_box.h"

#include <numeric>

namespace shardlab::ui::report {
namespace {

constexpr double gutter = 12;
constexpr double padding = 4;
constexpr double cellPixels = 11;
constexpr double belowPixels = 10;

QFont fontOf(const Cell& cell, bool heading)
{
    return pageFont(cellPixels, heading || cell.tone == Tone::Strong ? QFont::DemiBold : QFont::Normal);
}

double widthOf(const Cell& cell, bool heading, bool wrapped)
{
    const auto widest = [&](const std::string& text, const QFont& font) {
        QFont unkerned = font;
        unkerned.setStyleStrategy(QFont::PreferNoShaping);
        const QFontMetricsF metrics(unkerned);
        double most = 0;
        for (const QString& part : qt(text).split(wrapped ? ' ' : '\n'))
            most = std::max(most, metrics.horizontalAdvance(part));
        return most;
    };
    return std::max(widest(cell.text, fontOf(cell, heading)), widest(cell.below, pageFont(belowPixels))) +
           (cell.design ? Canvas::dotWidth : 0) + 2;
}

/// Figures never wrap. Where all does not fit, the widest columns of text give way first.
std::vector<double> columnWidths(const Table& table)
{
    const std::size_t count = table.headings.size();
    std::vector<double> wanted(count);
    std::vector<double> least(count);
    for (std::size_t column = 0; column < count; ++column) {
        const bool text = column < table.textColumns;
        wanted[column] = widthOf(table.headings[column], true, false);
        least[column] = std::min(widthOf(table.headings[column], true, true), 100.0);
        for (const std::vector<Cell>& row : table.rows) {
            const double width = widthOf(row[column], false, false);
            wanted[column] = std::max(wanted[column], width);
            least[column] = std::max(least[column], text ? 0 : std::min(width, 130.0));
        }
    }
    const double room = contentWidth - gutter * static_cast<double>(count - 1);
    std::vector<double> widths(count);
    double total = room + 1;
    for (int cap = contentWidth; cap > 60 && total > room; cap -= 4) {
        for (std::size_t column = 0; column < count; ++column)
            widths[column] =
                std::max(least[column], std::min<double>(wanted[column], column < table.textColumns ? cap : cap / 3));
        total = std::accumulate(widths.begin(), widths.end(), 0.0);
    }
    for (double& width : widths)
        width = total > room ? width * room / total : width + (room - total) / static_cast<double>(count);
    return widths;
}

Strip rowStrip(const std::vector<Cell>& cells, const std::vector<double>& widths, std::size_t textColumns, bool heading)
{
    struct Placed {
        TextBox box;
        QPointF at;
    };
    std::vector<Placed> texts;
    std::vector<std::pair<QPointF, QColor>> dots;
    double left = 0;
    double height = 0;
    for (std::size_t column = 0; column < cells.size(); left += widths[column++] + gutter) {
        const Cell& cell = cells[column];
        const Qt::Alignment alignment = column < textColumns ? Qt::AlignLeft : Qt::AlignRight;
        const double indent = cell.design ? Canvas::dotWidth : 0;
        const double width = widths[column] - indent;
        const TextBox box(qt(cell.text), {fontOf(cell, heading), inkOf(cell.tone), alignment}, width);
        texts.push_back({box, {left + indent, padding}});
        double bottom = padding + box.height();
        if (!cell.below.empty()) {
            texts.push_back({{qt(cell.below), {pageFont(belowPixels), inkOf(Tone::Faint), alignment}, width},
                             {left + indent, bottom}});
            bottom += texts.back().box.height();
        }
        if (cell.design) {
            const double slack =
                std::max(0.0, widths[column] - widthOf({cell.text, cell.tone, {}, cell.design}, heading, false));
            dots.emplace_back(QPointF(left + 4 + (column < textColumns ? 0 : slack), padding + box.lineHeight() / 2),
                              lightTheme().design(*cell.design));
        }
        height = std::max(height, bottom + padding);
    }
    return {height, [=](QPainter& painter) {
                for (const auto& [box, at] : texts)
                    box.draw(painter, at);
                painter.setPen(Qt::NoPen);
                for (const auto& [middle, color] : dots) {
                    painter.setBrush(color);
                    painter.drawEllipse(middle, 4, 4);
                }
                painter.setPen(QPen(heading ? lightTheme().muted : lightTheme().border, 0.7));
                painter.drawLine(QLineF(0, height, contentWidth, height));
            }};
}

} // namespace

std::vector<Strip> typesetTable(const Table& table)
{
    const std::vector<double> widths = columnWidths(table);
    Strip top = rowStrip(table.headings, widths, table.textColumns, true);
    top.spaceBefore = 6;
    top.keepWithNext = true;
    const auto heading = std::make_shared<const Strip>(top);
    std::vector<Strip> strips{top};
    const std::size_t count = table.rows.size();
    for (std::size_t row = 0; row < count; ++row) {
        Strip& strip = strips.emplace_back(rowStrip(table.rows[row], widths, table.textColumns, false));
        strip.heading = heading;
        // A short table stays whole, and a long one leaves three rows or more on either page.
        strip.keepWithNext = row + 1 < count && (count <= 12 || row < 2 || row + 3 >= count);
    }
    return strips;
}

} // namespace shardlab::ui::report
