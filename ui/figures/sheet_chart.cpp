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
    double aside = 0; ///< Of the pitch.
    std::size_t perBand = 1;
    std::size_t bands = 0;
    double bandHeight = 0;

    Columns(const SheetChart& chart, double width)
    {
        const QFontMetricsF font(scaledFont(textScale));
        double needed = 0;
        for (const Label& design : chart.designs)
            needed =
                std::clamp(font.horizontalAdvance(design.text) + Canvas::dotWidth, needed, std::max(needed, 130.0));
        for (const text::Sheet::Row& row : chart.sheet.rows) {
            labels = std::max(labels, std::min(font.horizontalAdvance(qt(row.label)) + 4, width * 0.45));
            for (const text::Span& cell : row.cells)
                needed = std::max(needed, font.horizontalAdvance(qt(cell.text)));
        }
        double figures = 0;
        for (std::size_t row = 0; row < chart.asides.size(); ++row) {
            for (std::size_t design = 0; design < chart.designs.size(); ++design) {
                figures = std::max(figures, font.horizontalAdvance(qt(chart.sheet.rows[row].cells[design].text)));
                aside = std::max(aside, font.horizontalAdvance(chart.asides[row][design].text) + gap + 4);
            }
        }
        needed = std::max(needed, figures + aside);
        const std::size_t count = chart.designs.size();
        needed += 12;
        const auto fit = static_cast<std::size_t>(std::max(1.0, (width - labels) / needed));
        bands = (count + fit - 1) / fit;
        perBand = (count + bands - 1) / bands;
        // Where there is room, the same for all, so that tables over one another line up.
        labels = std::max(labels, std::min({170.0, width / 4, width - (needed * static_cast<double>(perBand))}));
        pitch = (width - labels) / static_cast<double>(perBand);
        bandHeight =
            chart.sheet.rows.empty() ? 0 : (rowHeight * static_cast<double>(chart.sheet.rows.size() + 1)) + gap;
    }

    /// Row 0 holds the designs' names.
    [[nodiscard]] QRectF cellAt(QPointF corner, std::size_t row, std::size_t design) const
    {
        const std::size_t band = design / perBand;
        return {corner.x() + labels + (pitch * static_cast<double>(design % perBand)),
                corner.y() + (bandHeight * static_cast<double>(band)) + (rowHeight * static_cast<double>(row)), pitch,
                rowHeight};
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
    if (tone == text::Tone::Good)
        return theme.good;
    return tone == text::Tone::Faint ? theme.muted : theme.text;
}

void drawColumn(Canvas& canvas, const QRectF& area, const SheetChart& chart, const Columns& columns, std::size_t design)
{
    const Theme& theme = canvas.theme();
    const Label& label = chart.designs[design];
    QRectF box = columns.cellAt(area.topLeft(), 0, design);
    box.setLeft(std::max(box.left() + gap,
                         box.right() - (columns.aside / 2) - canvas.widthOf(label.text) - Canvas::dotWidth - 1));
    canvas.dottedText(box, colorOf(label.ink, theme), label.text, theme.text);
    for (std::size_t row = 0; row < chart.sheet.rows.size(); ++row) {
        box = columns.cellAt(area.topLeft(), row + 1, design);
        if (design % columns.perBand == 0) {
            canvas.line({area.left(), box.top()}, {area.right(), box.top()}, theme.grid);
            canvas.text({area.left(), box.top(), columns.labels, rowHeight}, qt(chart.sheet.rows[row].label),
                        theme.muted);
        }
        const text::Span& cell = chart.sheet.rows[row].cells.at(design);
        canvas.painter().setOpacity(opacityOf(label.ink));
        canvas.text(box.adjusted(0, 0, -columns.aside, 0), qt(cell.text), colorOf(cell.tone, theme), Qt::AlignRight);
        if (!chart.asides.empty()) {
            const Aside& aside = chart.asides[row][design];
            box.setLeft(box.right() - columns.aside + gap + 2);
            canvas.text(box, aside.text, colorOf(aside.tone, theme));
        }
        canvas.painter().setOpacity(1);
    }
}

std::optional<Reading> readAt(const SheetChart& chart, const Columns& columns, QPointF corner, QPointF pointer)
{
    for (std::size_t design = 0; design < chart.designs.size(); ++design) {
        for (std::size_t row = 0; row < chart.sheet.rows.size(); ++row) {
            const QRectF box = columns.cellAt(corner, row + 1, design);
            if (!box.contains(pointer))
                continue;
            const text::Sheet::Row& line = chart.sheet.rows[row];
            QString words =
                Ui::tr("%1\n%2: %3").arg(chart.designs[design].text, qt(line.label), qt(line.cells[design].text));
            if (!chart.asides.empty() && !chart.asides[row][design].details.isEmpty())
                words += '\n' + chart.asides[row][design].details;
            return Reading{box.adjusted(gap, 0, 3, 0), words, Pick{design, row, row + 1}};
        }
    }
    return std::nullopt;
}

} // namespace

Drawing drawChart(Canvas& canvas, QRectF area, const SheetChart& chart)
{
    canvas.setFont(textScale);
    const Columns columns(chart, area.width());
    for (std::size_t design = 0; design < chart.designs.size() && !chart.sheet.rows.empty(); ++design)
        drawColumn(canvas, area, chart, columns, design);
    const QPointF corner = area.topLeft();
    area.translate(0, columns.height());
    for (const text::Sheet::Remark& remark : chart.sheet.remarks) {
        const QString words = remarkText(chart, remark);
        area.setHeight(remarkHeight(words, area.width()));
        canvas.dottedText({area.topLeft(), QSizeF(area.width(), canvas.lineHeight())},
                          colorOf(chart.designs.at(remark.design).ink, canvas.theme()), {}, canvas.theme().text);
        canvas.painter().setPen(canvas.theme().text);
        canvas.painter().drawText(area.adjusted(Canvas::dotWidth, 0, 0, 0), Qt::TextWordWrap, words);
        area.translate(0, area.height());
    }
    return {[&chart, columns, corner](QPointF pointer) { return readAt(chart, columns, corner, pointer); }};
}

double chartHeight(const SheetChart& chart, double width)
{
    double height = Columns(chart, width).height();
    for (const text::Sheet::Remark& remark : chart.sheet.remarks)
        height += remarkHeight(remarkText(chart, remark), width);
    return height;
}

} // namespace shardlab::ui
