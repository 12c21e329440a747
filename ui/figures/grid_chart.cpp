#include "ui/figures/charts.h"
#include "ui/figures/frame.h"
#include "ui/figures/panel_grid.h"
#include "ui/figures/scale.h"

#include <algorithm>
#include <cmath>

namespace shardlab::ui {
namespace {

constexpr double titleRow = 17;
constexpr double panelGap = 14;

/// Then the titles of the axes stand in the corners on the left.
bool isLabelled(const GridChart& chart)
{
    return !chart.panels.front().label.text.isEmpty();
}

/// With more columns there is no room to write the values of several panels.
bool isWritten(const GridChart& chart)
{
    return chart.panels.size() == 1 || chart.columns.size() <= (chart.panels.size() > 4 ? 3 : 5);
}

double namesWidth(const GridChart& chart, double width)
{
    const QFontMetricsF font(scaledFont(0.85));
    double widest = 0;
    if (isLabelled(chart))
        widest = std::max(font.horizontalAdvance(chart.rowTitle), font.horizontalAdvance(chart.columnTitle));
    for (const QString& row : chart.rows)
        widest = std::max(widest, font.horizontalAdvance(row));
    return std::clamp(widest + 9, 38.0, std::max(38.0, width / 4));
}

PanelGrid gridOf(const GridChart& chart, double width)
{
    const double across = (isWritten(chart) ? 52.0 : 11.0) * static_cast<double>(chart.columns.size());
    return {chart.panels.size(), width - namesWidth(chart, width), std::max(across + panelGap, 112.0)};
}

QRectF cellOf(const GridChart& chart, const QRectF& plot, std::size_t index)
{
    const std::size_t row = index / chart.columns.size();
    const QSizeF size(plot.width() / static_cast<double>(chart.columns.size()),
                      plot.height() / static_cast<double>(chart.rows.size()));
    return {plot.topLeft() + QPointF(size.width() * static_cast<double>(index % chart.columns.size()),
                                     size.height() * static_cast<double>(row)),
            size};
}

QString textOf(const GridChart& chart, const GridCell& cell)
{
    return cell.text.isEmpty() ? formatIn(chart.heat.unit, cell.value) : cell.text;
}

void drawCell(Canvas& canvas, QRectF box, const GridChart& chart, const GridCell& cell)
{
    const Theme& theme = canvas.theme();
    const bool blank = std::isnan(cell.value);
    const double heat = blank ? 0 : fractionOf(chart.heat, cell.value);
    const QColor ink = blank ? (cell.flagged ? theme.bad : theme.muted) : inkOnHeat(heat);
    const double gap = std::min(box.width(), box.height()) > 14 ? 1 : 0.5;
    box.adjust(gap, gap, -gap, -gap);
    canvas.rounded(box, 3 * gap, blank ? (cell.flagged ? theme.badWash : theme.grid) : heatColor(heat));
    if (cell.flagged) { // A corner, since no colour would stand out from all those of heat.
        const double side = std::min({9.0, box.width() / 2, box.height() / 2});
        canvas.painter().setBrush(ink);
        canvas.painter().drawPolygon(
            QPolygonF({box.topRight(), box.topRight() - QPointF(side, 0), box.topRight() + QPointF(0, side)}));
    }
    if (box.height() < canvas.lineHeight() - 2 || box.width() < 16 || !isWritten(chart))
        return;
    if (const QString text = textOf(chart, cell); canvas.widthOf(text) <= box.width())
        canvas.text(box, text, ink, Qt::AlignHCenter);
}

/// Every name if there is room, and else every second or third.
void drawNames(Canvas& canvas, const QRectF& plot, const GridChart& chart, double side)
{
    const QRectF first = cellOf(chart, plot, 0);
    const auto strideFor = [](double needed, double room) {
        return static_cast<std::size_t>(std::ceil(needed / std::max(room, 0.1)));
    };
    const std::size_t down = strideFor(canvas.lineHeight() - 2, first.height());
    for (std::size_t row = 0; side > 0 && row < chart.rows.size(); row += down) {
        const QRectF cell = cellOf(chart, plot, row * chart.columns.size());
        canvas.text({plot.left() - side, cell.top(), side - 6, cell.height()}, chart.rows[row], canvas.theme().muted,
                    Qt::AlignRight);
    }
    double widest = 0;
    for (const QString& name : chart.columns)
        widest = std::max(widest, canvas.widthOf(name));
    const std::size_t along = strideFor(isWritten(chart) ? std::min(widest + 4, 36.0) : widest + 8, first.width());
    for (std::size_t column = 0; column < chart.columns.size(); column += along) {
        QRectF box(0, 0, (first.width() * static_cast<double>(along)) - 3, canvas.lineHeight());
        box.moveCenter({cellOf(chart, plot, column).center().x(), plot.bottom() + 4 + (box.height() / 2)});
        // A name wider than its column starts at it, and must not reach the next panel.
        const bool wide = widest > first.width() + panelGap && along > 1;
        if (wide)
            box.moveLeft(cellOf(chart, plot, column).left());
        if (!wide || box.left() + canvas.widthOf(chart.columns[column]) < plot.right() + (panelGap / 2))
            canvas.text(box, chart.columns[column], canvas.theme().muted, wide ? Qt::AlignLeft : Qt::AlignHCenter);
    }
}

std::optional<Reading> readAt(const GridChart& chart, std::size_t panel, const QRectF& plot, QPointF pointer)
{
    for (std::size_t index = 0; index < chart.panels[panel].cells.size(); ++index) {
        const QRectF box = cellOf(chart, plot, index);
        if (!box.contains(pointer))
            continue;
        const GridCell& cell = chart.panels[panel].cells[index];
        QStringList lines{chart.panels[panel].label.text,
                          QString("%1 %2, %3 %4: %5")
                              .arg(chart.rowTitle, chart.rows[index / chart.columns.size()], chart.columnTitle,
                                   chart.columns[index % chart.columns.size()], textOf(chart, cell)),
                          cell.details};
        lines.removeAll(QString());
        return Reading{box, lines.join('\n'), Pick{panel, index, index + 1}};
    }
    return std::nullopt;
}

} // namespace

Drawing drawChart(Canvas& canvas, QRectF area, const GridChart& chart)
{
    const QColor& muted = canvas.theme().muted;
    const double side = namesWidth(chart, area.width());
    const PanelGrid grid = gridOf(chart, area.width());
    if (!isLabelled(chart)) {
        canvas.text({area.topLeft(), QSizeF(area.width(), titleRow - 4)}, chart.rowTitle, muted);
        area.adjust(0, titleRow - 6, 0, 0);
    } else {
        canvas.text({area.topLeft(), QSizeF(side - 6, titleRow - 1)}, chart.rowTitle, muted, Qt::AlignRight);
    }
    area.adjust(side, 0, -std::max(keyWidth, labelWidth(canvas, chart.heat) + 20),
                isLabelled(chart) ? 0 : 6 - titleRow);
    const std::vector<QRectF> plots = grid.layOut(canvas, area, labelsOf(chart.panels), panelGap);
    for (std::size_t panel = 0; panel < plots.size(); ++panel) {
        canvas.painter().setOpacity(opacityOf(chart.panels[panel].label.ink));
        for (std::size_t index = 0; index < chart.panels[panel].cells.size(); ++index)
            drawCell(canvas, cellOf(chart, plots[panel], index), chart, chart.panels[panel].cells[index]);
        canvas.painter().setOpacity(1);
        drawNames(canvas, plots[panel], chart, panel % grid.columns == 0 ? side : 0);
    }
    if (isLabelled(chart)) {
        canvas.text({area.left() - side, plots.back().bottom() + 4, side - 6, canvas.lineHeight()}, chart.columnTitle,
                    muted, Qt::AlignRight);
    } else {
        canvas.text({area.left(), area.bottom() - 6, area.width(), titleRow}, chart.columnTitle, muted,
                    Qt::AlignHCenter);
    }
    drawHeatKey(canvas, {area.right() + 12, plots.front().top(), 8, plots.front().height()}, chart.heat);
    return {probeOf(plots, [&chart, plots](std::size_t panel, QPointF pointer) {
        return readAt(chart, panel, plots[panel], pointer);
    })};
}

double chartHeight(const GridChart& chart, double width)
{
    const double down = (isWritten(chart) ? 22.0 : 12.0) * static_cast<double>(chart.rows.size());
    return gridOf(chart, width).heightFor(std::clamp(down, 48.0, isWritten(chart) ? 320.0 : 160.0)) +
           (isLabelled(chart) ? 0 : titleRow);
}

} // namespace shardlab::ui
