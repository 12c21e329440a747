#include "ui/controls/wording.h"
#include "ui/figures/charts.h"
#include "ui/figures/frame.h"
#include "ui/figures/panel_grid.h"
#include "ui/figures/scale.h"
#include "ui/text/cells.h"

#include <algorithm>

namespace shardlab::ui {
namespace {

constexpr double leastPanel = 195;
constexpr double namedRow = 12; ///< The least height at which a row has room for its name.
constexpr double tallestRow = 22;

/// The rows of one panel that are in view. Where they outnumber the pixels, a band stands for several.
struct Rows {
    const MovePanel* panel;
    QRectF plot;
    Axis time;
    Bands bands;

    [[nodiscard]] double pitch() const
    {
        return std::min(plot.height() / static_cast<double>(bands.count()), tallestRow);
    }
    [[nodiscard]] std::span<const MoveResult> movesOf(std::size_t band) const
    {
        return std::span(panel->moves).subspan(bands.begin(band), bands.end(band) - bands.begin(band));
    }
    [[nodiscard]] QRectF boxOf(std::size_t band, Duration from, Duration until) const
    {
        const double left = xOf(plot, time, toSeconds(from));
        return {left, plot.top() + (pitch() * static_cast<double>(band)), xOf(plot, time, toSeconds(until)) - left,
                pitch()};
    }
};

QString nameOf(const MoveResult& move)
{
    return Ui::tr("%1: node %2 → %3")
        .arg(qt(move.what), QString::number(indexOf(move.from)), QString::number(indexOf(move.to)));
}

/// Beside the bar on whichever side has room: the whole name or else only the nodes. Failing that, these go on the bar.
void drawName(Canvas& canvas, const QRectF& plot, const QRectF& bar, const MoveResult& move)
{
    const QString nodes = Ui::tr("node %1 → %2").arg(indexOf(move.from)).arg(indexOf(move.to));
    for (const QString& name : {nameOf(move), nodes}) {
        QRectF box(bar.right() + 4, bar.top(), canvas.widthOf(name), bar.height());
        if (box.right() > plot.right())
            box.moveRight(bar.left() - 4);
        if (box.left() >= plot.left())
            return canvas.text(box, name, canvas.theme().text);
    }
    const QRectF box(bar.left() + 6, bar.top(), canvas.widthOf(nodes), bar.height());
    canvas.rounded(box.adjusted(-2, 2, 2, -2), 3, canvas.theme().card);
    canvas.text(box, nodes, canvas.theme().text);
}

void drawBand(Canvas& canvas, const Rows& rows, std::size_t band)
{
    const std::span<const MoveResult> moves = rows.movesOf(band);
    const Duration start = moves.front().start;
    const Duration copied = std::ranges::max_element(moves, {}, &MoveResult::copied)->copied;
    const Duration end = std::ranges::max_element(moves, {}, &MoveResult::end)->end;
    if (toSeconds(end) < rows.time.low || toSeconds(start) > rows.time.high)
        return;
    const double gap = rows.pitch() < 4 ? 0 : rows.pitch() / 8;
    QColor ink = end < never ? colorOf(rows.panel->label.ink, canvas.theme()) : canvas.theme().bad;
    QRectF copying = rows.boxOf(band, start, copied).adjusted(0, gap, 0, -gap);
    copying.setWidth(std::max(copying.width(), 2.0));
    if (toSeconds(copied) >= rows.time.low)
        canvas.painter().fillRect(copying, ink);
    ink.setAlphaF(ink.alphaF() * 0.25F);
    canvas.painter().fillRect(rows.boxOf(band, copied, end).adjusted(0, gap, 0, -gap), ink);
    if (rows.pitch() >= namedRow)
        drawName(canvas, rows.plot, copying.adjusted(0, -gap, 0, gap), moves.front());
}

std::optional<Reading> readAt(const Rows& rows, QPointF pointer)
{
    const auto band = static_cast<std::size_t>((pointer.y() - rows.plot.top()) / rows.pitch());
    if (band >= rows.bands.count())
        return std::nullopt;
    const std::span<const MoveResult> moves = rows.movesOf(band);
    const MoveResult& move = *std::ranges::max_element(moves, {}, &MoveResult::bytes);
    QStringList lines{rows.panel->label.text, nameOf(move),
                      Ui::tr("%1, copied %2")
                          .arg(formatIn(Unit::Bytes, move.bytes.count), qt(text::formatSpan(move.start, move.copied))),
                      move.end < never ? Ui::tr("Switches at %1").arg(formatIn(Unit::Seconds, toSeconds(move.end)))
                                       : Ui::tr("Never switches")};
    if (moves.size() > 1)
        lines.append(Ui::tr("The largest of %1 moves").arg(moves.size()));
    return Reading{rows.boxOf(band, {}, never), lines.join('\n')};
}

} // namespace

Drawing drawChart(Canvas& canvas, QRectF area, const MoveChart& chart, const Zoom& zoom)
{
    const PanelGrid grid(chart.panels.size(), area.width() + keyWidth, leastPanel);
    const std::vector<QRectF> plots = grid.layOut(canvas, area, labelsOf(chart.panels), 18);
    Drawing drawing;
    std::vector<Rows> all;
    for (std::size_t index = 0; index < plots.size(); ++index) {
        const MovePanel& panel = chart.panels[index];
        const QRectF& plot = plots[index];
        const Rows& rows =
            all.emplace_back(Rows{&panel,
                                  plot,
                                  zoom.applyTo(chart.time),
                                  {panel.moves.size(), plot.height() / bandPixels, zoom.of(Item::Move)}});
        drawing.plots.push_back({plot, chart.time, Item::Move, panel.moves.size()});
        canvas.setFont(0.85);
        canvas.rounded(plot, 3, canvas.theme().window);
        drawBottomAxis(canvas, plot, rows.time);
        if (chart.runEnds > rows.time.low && chart.runEnds < rows.time.high) {
            const double x = xOf(plot, rows.time, chart.runEnds);
            canvas.line({x, plot.top()}, {x, plot.bottom()}, canvas.theme().muted, Qt::DotLine);
        }
        if (panel.moves.empty())
            canvas.text(plot, Ui::tr("Nothing moves"), canvas.theme().muted, Qt::AlignHCenter);
        canvas.setFont(rows.pitch() < 15 ? 0.75 : 0.85);
        for (std::size_t band = 0; band < rows.bands.count(); ++band)
            drawBand(canvas, rows, band);
    }
    drawing.probe = probeOf(plots, [all](std::size_t panel, QPointF pointer) { return readAt(all[panel], pointer); });
    return drawing;
}

double chartHeight(const MoveChart& chart, double width)
{
    constexpr std::size_t mostNamed = 18;
    std::size_t rows = 0;
    for (const MovePanel& panel : chart.panels)
        rows = std::max(rows, panel.moves.size() <= mostNamed ? panel.moves.size() : 11);
    return PanelGrid(chart.panels.size(), width + keyWidth, leastPanel)
        .heightFor(std::max(static_cast<double>(rows) * (namedRow + 1), 66.0));
}

} // namespace shardlab::ui
