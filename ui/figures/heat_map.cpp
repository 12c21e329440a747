#include "sim/metrics/detail.h"
#include "ui/controls/wording.h"
#include "ui/figures/charts.h"
#include "ui/figures/frame.h"
#include "ui/figures/mosaic.h"
#include "ui/figures/panel_grid.h"
#include "ui/figures/scale.h"

#include <QImage>

#include <algorithm>
#include <cmath>
#include <set>

namespace shardlab::ui {
namespace {

constexpr double eventsHeight = 16;
constexpr double widestRange = 96;

/// The cells of one panel that are in view. Those at either end of the time may be so only in part.
class Cells {
public:
    Cells(const HeatMap& chart, const HeatPanel& panel, const QRectF& plot, const Zoom& zoom)
        : m_series(&panel.series),
          m_plot(plot),
          m_whole{chart.time.low, chart.time.high},
          m_time(zoom.applyTo(chart.time)),
          m_rows(m_series->rows, plot.height() / bandPixels, zoom.of(chart.item)),
          m_steps(m_series->steps, plot.width(),
                  {fractionOf(chart.time, m_time.low), fractionOf(chart.time, m_time.high)})
    {
    }

    [[nodiscard]] const Bands& rows() const { return m_rows; }
    [[nodiscard]] const Axis& time() const { return m_time; }

    /// Where the time of a column starts.
    [[nodiscard]] double startOf(std::size_t column) const
    {
        const double step = static_cast<double>(m_steps.begin(0)) +
                            (static_cast<double>(column * m_steps.items()) / static_cast<double>(m_steps.count()));
        return m_whole.from + (m_whole.length() * step / static_cast<double>(m_series->steps));
    }

    [[nodiscard]] std::size_t columnAt(double seconds) const
    {
        return m_steps.at((seconds - startOf(0)) / (startOf(m_steps.count()) - startOf(0)));
    }

    [[nodiscard]] QRectF boxOf(std::size_t band, Stretch time) const
    {
        const double height = m_plot.height() / static_cast<double>(m_rows.count());
        const double left = xOf(m_plot, m_time, time.from);
        return {left, m_plot.top() + (height * static_cast<double>(band)), xOf(m_plot, m_time, time.to) - left, height};
    }

    /// The row and the value of the hottest entry that a cell covers; NaN if all are.
    [[nodiscard]] std::pair<std::size_t, float> hottest(std::size_t band, std::size_t column) const
    {
        std::pair<std::size_t, float> best{m_rows.begin(band), -1};
        const std::size_t end = m_rows.end(band);
        for (std::size_t step = m_steps.begin(column), last = m_steps.end(column); step < last; ++step) {
            const float* values = &m_series->cells[step * m_series->rows];
            for (std::size_t row = m_rows.begin(band); row < end; ++row) {
                if (values[row] > best.second)
                    best = {row, values[row]};
            }
        }
        return {best.first, best.second < 0 ? std::numeric_limits<float>::quiet_NaN() : best.second};
    }

    void draw(Canvas& canvas, const Axis& heat) const
    {
        // Fewer shades let more neighbours share a rectangle.
        const double shades = drawsVectors(canvas.painter()) ? 48 : 1024;
        QImage image(static_cast<int>(m_steps.count()), static_cast<int>(m_rows.count()), QImage::Format_RGB32);
        for (int x = 0; x < image.width(); ++x) {
            for (int y = 0; y < image.height(); ++y) {
                const float value = hottest(y, x).second;
                image.setPixel(x, y,
                               std::isnan(value) ? canvas.theme().grid.rgb()
                                                 : heatRgb(std::round(fractionOf(heat, value) * shades) / shades));
            }
        }
        // Enlarged and cut here, since viewers of SVG and PDF would blur a small image, and SVG ignores clipping.
        const QSize size = (m_plot.size() * canvas.painter().device()->devicePixelRatio()).toSize();
        image = image.scaled(image.width(), size.height());
        QImage shown(size, QImage::Format_RGB32);
        std::vector<std::size_t> columns(size.width());
        for (int x = 0; x < size.width(); ++x)
            columns[x] = columnAt(std::lerp(m_time.low, m_time.high, (x + 0.5) / size.width()));
        for (int y = 0; y < shown.height(); ++y) {
            const auto* source = reinterpret_cast<const QRgb*>(image.constScanLine(y));
            std::ranges::transform(columns, reinterpret_cast<QRgb*>(shown.scanLine(y)),
                                   [source](std::size_t column) { return source[column]; });
        }
        drawMosaic(canvas.painter(), m_plot, shown);
    }

private:
    const Series* m_series;
    QRectF m_plot;
    Stretch m_whole;
    Axis m_time;
    Bands m_rows;
    Bands m_steps;
};

Reading readAt(const HeatMap& chart, std::size_t index, const Cells& cells, QPointF share)
{
    const HeatPanel& panel = chart.panels[index];
    const std::size_t band = cells.rows().at(share.y());
    const std::size_t column = cells.columnAt(std::lerp(cells.time().low, cells.time().high, share.x()));
    const auto [row, value] = cells.hottest(band, column);
    const Stretch time{cells.startOf(column), cells.startOf(column + 1)};
    const QString name = panel.ranges ? describeRange(*panel.ranges, row, row + 1)
                                      : cells.rows().describe(chart.item, band, row, panel.tags);
    Reading reading{cells.boxOf(band, time), Ui::tr("%1, from %2\n%3: %4")
                                                     .arg(panel.label.text, formatIn(Unit::Seconds, time.from), name,
                                                          formatIn(chart.heat.unit, value)) +
                                                 describeMarkers(panel.markers, time.from - time.length(), time.to)};
    if (!std::isnan(value))
        reading.pick = Pick{index, row, row + 1, (time.from + time.to) / 2};
    return reading;
}

void drawPointer(Canvas& canvas, QPointF tip)
{
    canvas.painter().setPen(Qt::NoPen);
    canvas.painter().setBrush(canvas.theme().text);
    canvas.painter().drawPolygon(QPolygonF({tip, tip + QPointF(-3.5, -5), tip + QPointF(3.5, -5)}));
}

/// "add 2 nodes at 20 s · node 1 fails at 40 s": the panels have no room for names.
QString eventsOf(const HeatMap& chart)
{
    std::set<std::pair<double, QString>> events;
    for (const HeatPanel& panel : chart.panels) {
        for (const Marker& marker : panel.markers)
            events.emplace(marker.from, marker.label);
    }
    QStringList names;
    for (const auto& [time, label] : events)
        names.append(Ui::tr("%1 at %2").arg(label, formatIn(Unit::Seconds, time)));
    return names.join(" · ");
}

/// Draws at the bottom of `area`, and returns the rest of it.
QRectF drawEvents(Canvas& canvas, const QRectF& area, const HeatMap& chart)
{
    const QString events = eventsOf(chart);
    if (events.isEmpty())
        return area;
    const QRectF line(area.left() + 12, area.bottom() - eventsHeight, area.width() - 12, eventsHeight);
    drawPointer(canvas, {area.left() + 4, line.center().y() + 3});
    canvas.text(line, events, canvas.theme().muted);
    return area.adjusted(0, 0, 0, -eventsHeight);
}

/// Each name stands level with the middle of the range that it starts.
void drawRangeAxis(Canvas& canvas, const QRectF& plot, const Bands& rows, const KeyRanges& ranges, double width)
{
    const double pitch = plot.height() / static_cast<double>(rows.items());
    const auto stride = static_cast<std::size_t>(std::ceil((canvas.lineHeight() + 3) / pitch));
    for (std::size_t row = stride / 2; row < rows.items(); row += stride) {
        const QRectF box(plot.left() - width, plot.top() + (pitch * static_cast<double>(row)), width - 5, pitch);
        canvas.text(box, qt(ranges.starts[rows.begin(0) + row]), canvas.theme().muted, Qt::AlignRight);
    }
}

/// A dark ring within a light one, which shows on any heat.
void drawChoice(Canvas& canvas, const QRectF& plot, const Cells& cells, const Choice& choice)
{
    const Bands& rows = cells.rows();
    if (choice.row < rows.begin(0) || choice.row >= rows.begin(0) + rows.items() ||
        choice.time.to <= cells.time().low || choice.time.from >= cells.time().high)
        return;
    const double share = (static_cast<double>(choice.row - rows.begin(0)) + 0.5) / static_cast<double>(rows.items());
    const QRectF box = cells.boxOf(rows.at(share), choice.time).adjusted(-2, -2, 2, 2) & plot.adjusted(-2, -2, 2, 2);
    canvas.rounded(box.adjusted(-1, -1, 1, 1), 3, Qt::transparent, QPen(QColor(0x14, 0x10, 0x20), 1));
    canvas.rounded(box, 2, Qt::transparent, QPen(Qt::white, 1.5));
}

/// The room for the names of rows, and whether each panel needs its own.
struct Sides {
    double width = 0;
    bool each = false;

    explicit Sides(const HeatMap& chart)
    {
        const QFontMetricsF font(scaledFont(0.85));
        for (const HeatPanel& panel : chart.panels) {
            const std::size_t rows = panel.series.rows;
            width = std::max(width, font.horizontalAdvance(QString::number(rows)) + 8);
            for (std::size_t row = 0; panel.ranges && row < rows; row += (rows / 8) + 1)
                width =
                    std::max(width, std::min(font.horizontalAdvance(qt(panel.ranges->starts[row])) + 8, widestRange));
            each = each || rows != chart.panels.front().series.rows || panel.ranges ||
                   std::ranges::any_of(panel.tags, [](const auto& tag) { return !tag.second.letter.isEmpty(); });
        }
    }

    [[nodiscard]] PanelGrid gridFor(const HeatMap& chart, double across) const
    {
        return {chart.panels.size(), across, std::max(112.0, each ? 90 + width : 0)};
    }
};

} // namespace

Drawing drawChart(Canvas& canvas, QRectF area, const HeatMap& chart, const Zoom& zoom)
{
    const Sides sides(chart);
    const PanelGrid grid = sides.gridFor(chart, area.width());
    area.adjust(std::max(sideWidth, sides.width), 0, -std::max(keyWidth, labelWidth(canvas, chart.heat) + 20), 0);
    area = drawEvents(canvas, area, chart);
    const std::vector<QRectF> plots =
        grid.layOut(canvas, area, labelsOf(chart.panels), sides.each ? sides.width + 6 : 14);
    Drawing drawing;
    std::vector<Cells> all;
    for (std::size_t index = 0; index < plots.size(); ++index) {
        const HeatPanel& panel = chart.panels[index];
        const QRectF& plot = plots[index];
        const Cells& cells = all.emplace_back(chart, panel, plot, zoom);
        drawing.plots.push_back({plot, chart.time, chart.item, panel.series.rows});
        canvas.painter().setOpacity(opacityOf(panel.label.ink));
        cells.draw(canvas, chart.heat);
        canvas.painter().setOpacity(1);
        for (const Marker& marker : panel.markers) {
            if (marker.from >= cells.time().low && marker.from <= cells.time().high)
                drawPointer(canvas, {xOf(plot, cells.time(), marker.from), plot.top()});
        }
        if (panel.choice)
            drawChoice(canvas, plot, cells, *panel.choice);
        if (panel.ranges)
            drawRangeAxis(canvas, plot, cells.rows(), *panel.ranges, sides.width);
        else if (sides.each || index % grid.columns == 0)
            drawItemAxis(canvas, plot, cells.rows(), panel.tags, Qt::LeftEdge);
        if (index % grid.columns == 0 || panel.ranges || (sides.each && sides.width > sideWidth))
            nameItems(canvas, {plot.left(), plot.bottom() + 5},
                      panel.ranges ? std::nullopt : std::optional{chart.item});
        drawBottomAxis(canvas, plot, cells.time());
    }
    drawHeatKey(canvas, {area.right() + 12, plots.front().top(), 8, plots.front().height()}, chart.heat);
    drawing.probe = probeOf(plots, [&chart, all, plots](std::size_t panel, QPointF pointer) {
        const QPointF inside = pointer - plots[panel].topLeft();
        return readAt(chart, panel, all[panel],
                      {inside.x() / plots[panel].width(), inside.y() / plots[panel].height()});
    });
    return drawing;
}

double chartHeight(const HeatMap& chart, double width)
{
    return Sides(chart).gridFor(chart, width).heightFor(chart.item == Item::Node ? 80 : 150) +
           (eventsOf(chart).isEmpty() ? 0 : eventsHeight);
}

} // namespace shardlab::ui
