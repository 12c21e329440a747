#include "ui/controls/wording.h"
#include "ui/figures/charts.h"
#include "ui/figures/frame.h"

#include <algorithm>

namespace shardlab::ui {
namespace {

constexpr double rowHeight = 21;
constexpr double textScale = 0.92;
constexpr double gap = 6;

/// Where the columns go. Those that do not fit continue below, beside a repeat of the labels.
struct Columns {
    double labels = 0;
    double pitch = 0;
    std::size_t perBand = 1;
    std::size_t bands = 0;
    double bandHeight = 0;

    Columns(const SheetChart& chart, double width)
    {
        const QFontMetricsF font(scaledFont(textScale));
        labels = std::min(170.0, width / 4); // So that tables over one another line up.
        double needed = 0;
        for (const Label& design : chart.designs)
            needed =
                std::clamp(font.horizontalAdvance(design.text) + Canvas::dotWidth, needed, std::max(needed, 130.0));
        for (const text::Sheet::Row& row : chart.sheet.rows) {
            labels = std::max(labels, std::min(font.horizontalAdvance(qt(row.label)) + 4, width * 0.45));
            for (const text::Span& cell : row.cells)
                needed = std::max(needed, font.horizontalAdvance(qt(cell.text)));
        }
        const std::size_t count = chart.designs.size();
        const auto fit = static_cast<std::size_t>(std::max(1.0, (width - labels) / (needed + 12)));
        bands = (count + fit - 1) / fit;
        perBand = (count + bands - 1) / bands;
        pitch = (width - labels) / static_cast<double>(perBand);
        bandHeight =
            chart.sheet.rows.empty() ? 0 : (rowHeight * static_cast<double>(chart.sheet.rows.size() + 1)) + gap;
    }

    [[nodiscard]] double height() const { return bandHeight * static_cast<double>(bands); }
};

QString remarkText(const SheetChart& chart, const text::Sheet::Remark& remark)
{
    return Ui::tr("%1: %2").arg(chart.designs.at(remark.design).text, qt(remark.text));
}

double remarkHeight(const QString& remark, double width)
{
    const QRectF room(0, 0, width - Canvas::dotWidth, 0);
    return QFontMetricsF(scaledFont(textScale)).boundingRect(room, Qt::TextWordWrap, remark).height() + gap;
}

QColor colorOf(text::Tone tone, const Theme& theme)
{
    if (tone == text::Tone::Bad)
        return theme.bad;
    return tone == text::Tone::Faint ? theme.muted : theme.text;
}

void drawBand(Canvas& canvas, QRectF line, const SheetChart& chart, const Columns& columns, std::size_t first)
{
    const Theme& theme = canvas.theme();
    const std::size_t end = std::min(first + columns.perBand, chart.designs.size());
    const auto cellAt = [&](std::size_t design) {
        return QRectF(line.left() + columns.labels + (columns.pitch * static_cast<double>(design - first)), line.top(),
                      columns.pitch, rowHeight);
    };
    for (std::size_t design = first; design < end; ++design) {
        const Label& label = chart.designs[design];
        QRectF box = cellAt(design);
        box.setLeft(std::max(box.left() + gap, box.right() - canvas.widthOf(label.text) - Canvas::dotWidth - 1));
        canvas.dottedText(box, colorOf(label.ink, theme), label.text, theme.text);
    }
    for (const text::Sheet::Row& row : chart.sheet.rows) {
        line.translate(0, rowHeight);
        canvas.line(line.topLeft(), line.topRight(), theme.grid);
        canvas.text({line.topLeft(), QSizeF(columns.labels, rowHeight)}, qt(row.label), theme.muted);
        for (std::size_t design = first; design < end; ++design) {
            const text::Span& cell = row.cells.at(design);
            canvas.text(cellAt(design), qt(cell.text), colorOf(cell.tone, theme), Qt::AlignRight);
        }
    }
}

} // namespace

Drawing drawChart(Canvas& canvas, QRectF area, const SheetChart& chart)
{
    canvas.setFont(textScale);
    const Columns columns(chart, area.width());
    for (std::size_t band = 0; band < columns.bands && !chart.sheet.rows.empty(); ++band) {
        drawBand(canvas, area, chart, columns, band * columns.perBand);
        area.translate(0, columns.bandHeight);
    }
    for (const text::Sheet::Remark& remark : chart.sheet.remarks) {
        const QString words = remarkText(chart, remark);
        area.setHeight(remarkHeight(words, area.width()));
        canvas.dottedText({area.topLeft(), QSizeF(area.width(), canvas.lineHeight())},
                          colorOf(chart.designs.at(remark.design).ink, canvas.theme()), {}, canvas.theme().text);
        canvas.painter().setPen(canvas.theme().text);
        canvas.painter().drawText(area.adjusted(Canvas::dotWidth, 0, 0, 0), Qt::TextWordWrap, words);
        area.translate(0, area.height());
    }
    return {};
}

double chartHeight(const SheetChart& chart, double width)
{
    double height = Columns(chart, width).height();
    for (const text::Sheet::Remark& remark : chart.sheet.remarks)
        height += remarkHeight(remarkText(chart, remark), width);
    return height;
}

} // namespace shardlab::ui
