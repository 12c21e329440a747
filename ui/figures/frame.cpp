#include "ui/figures/frame.h"

#include <algorithm>
#include <cmath>

namespace shardlab::ui {
namespace {

constexpr double labelGap = 6;
constexpr double legendRow = 17;
constexpr double legendScale = 0.85;

struct Tick {
    double position = 0;
    QString label;
};

std::vector<double> sideTicks(const QRectF& plot, const Axis& axis)
{
    return ticksOf(axis, std::clamp(qRound(plot.height() / 28) + 1, 3, 7));
}

void drawTicks(Canvas& canvas, const QRectF& plot, const std::vector<Tick>& ticks, Qt::Edge side,
               std::vector<QRectF> taken = {})
{
    for (const Tick& tick : ticks) {
        QRectF box(0, 0, canvas.widthOf(tick.label), canvas.lineHeight());
        box.moveCenter({tick.position, tick.position});
        if (side == Qt::BottomEdge) {
            box.moveTop(plot.bottom() + 4);
            box.moveLeft(std::max(plot.left(), std::min(box.left(), plot.right() - box.width())));
        } else if (side == Qt::LeftEdge) {
            box.moveRight(plot.left() - labelGap);
        } else {
            box.moveLeft(plot.right() + labelGap);
        }
        if (std::ranges::any_of(taken,
                                [&](const QRectF& other) { return box.adjusted(-6, 1, 6, -1).intersects(other); }))
            continue;
        canvas.text(box, tick.label, canvas.theme().muted);
        taken.push_back(box);
    }
}

std::vector<QRectF> legendBoxes(const std::vector<Label>& labels, double width)
{
    const QFontMetricsF font(scaledFont(legendScale));
    std::vector<QRectF> boxes;
    QPointF next;
    for (const Label& label : labels) {
        const double needed = std::min(width, Canvas::dotWidth + font.horizontalAdvance(label.text) + 2);
        if (next.x() + needed > width)
            next = {0, next.y() + legendRow};
        boxes.emplace_back(next, QSizeF(needed, legendRow));
        next.rx() += needed + 10;
    }
    return boxes;
}

} // namespace

QColor colorOf(Ink ink, const Theme& theme)
{
    static constexpr std::array<QRgb, 5> parts{0xa9b4c6, 0xe15635, 0x6b4fa8, 0xf5c542, 0x982766};
    switch (ink.kind) {
    case Ink::Kind::Design: {
        QColor color = theme.design(ink.index);
        color.setAlphaF(static_cast<float>(opacityOf(ink)));
        return color;
    }
    case Ink::Kind::Part: return parts.at(ink.index % parts.size());
    case Ink::Kind::Muted: return theme.muted;
    case Ink::Kind::Good: return theme.good;
    case Ink::Kind::Bad: return theme.bad;
    }
    return {};
}

double opacityOf(Ink ink)
{
    return ink.faded ? Canvas::staleOpacity : 1;
}

QRgb heatRgb(double heat)
{
    static const auto table = [] {
        std::array<QRgb, 256> colors{};
        for (std::size_t index = 0; index < colors.size(); ++index)
            colors.at(index) = heatColor(static_cast<double>(index) / 255).rgb();
        return colors;
    }();
    return table.at(qRound(heat * 255));
}

double xOf(const QRectF& plot, const Axis& axis, double value)
{
    return plot.left() + (plot.width() * fractionOf(axis, value));
}

double yOf(const QRectF& plot, const Axis& axis, double value)
{
    return plot.bottom() - (plot.height() * fractionOf(axis, value));
}

double labelWidth(const Canvas& canvas, const Axis& axis)
{
    double widest = 0;
    for (const double tick : ticksOf(axis, 7))
        widest = std::max(widest, canvas.widthOf(formatIn(axis.unit, tick)));
    return widest + labelGap;
}

void drawGrid(Canvas& canvas, const QRectF& plot, const Axis& axis)
{
    for (const double tick : sideTicks(plot, axis)) {
        const double y = yOf(plot, axis, tick);
        canvas.line({plot.left(), y}, {plot.right(), y}, canvas.theme().grid);
    }
    canvas.line(plot.bottomLeft(), plot.bottomRight(), canvas.theme().border);
}

void drawSideAxis(Canvas& canvas, const QRectF& plot, const Axis& axis, Qt::Edge side)
{
    std::vector<Tick> ticks;
    for (const double tick : sideTicks(plot, axis))
        ticks.push_back({yOf(plot, axis, tick), formatIn(axis.unit, tick)});
    drawTicks(canvas, plot, ticks, side);
}

void drawBottomAxis(Canvas& canvas, const QRectF& plot, const Axis& axis, const QRectF& taken)
{
    std::vector<Tick> ticks;
    for (const double tick : ticksOf(axis, std::max(4, qRound(plot.width() / (axis.logarithmic ? 40 : 70)))))
        ticks.push_back({xOf(plot, axis, tick), formatIn(axis.unit, tick)});
    drawTicks(canvas, plot, ticks, Qt::BottomEdge, {taken});
}

double titlesHeight(const Axis& x, const Axis& y)
{
    return (x.title.isEmpty() ? 0 : legendRow) + (y.title.isEmpty() ? 0 : legendRow);
}

QRectF drawAxes(Canvas& canvas, QRectF area, const Axis& x, const Axis& y, double headroom)
{
    constexpr double leastSide = 48; // So that charts over one another share their axis of time.
    if (!y.title.isEmpty()) {
        canvas.text({area.topLeft(), QSizeF(area.width(), legendRow - 4)}, y.title, canvas.theme().muted);
        area.adjust(0, legendRow, 0, 0);
    }
    const QRectF plot = area.adjusted(std::max(labelWidth(canvas, y), leastSide), headroom, 0,
                                      -axisHeight - (x.title.isEmpty() ? 0 : legendRow));
    canvas.text({plot.left(), plot.bottom() + axisHeight, plot.width(), legendRow}, x.title, canvas.theme().muted,
                Qt::AlignHCenter);
    drawGrid(canvas, plot, y);
    drawSideAxis(canvas, plot, y);
    drawBottomAxis(canvas, plot, x);
    return plot;
}

void drawDot(Canvas& canvas, QPointF middle, double radius, const QColor& color, bool hollow)
{
    const QRectF box(middle - QPointF(radius, radius), middle + QPointF(radius, radius));
    if (hollow)
        canvas.rounded(box, radius, canvas.theme().card, QPen(color, 1.6));
    else
        canvas.rounded(box, radius, color);
}

void drawHeatKey(Canvas& canvas, const QRectF& bar, const Axis& heat)
{
    QLinearGradient gradient(bar.bottomLeft(), bar.topLeft());
    for (int stop = 0; stop <= 8; ++stop)
        gradient.setColorAt(stop / 8.0, heatColor(stop / 8.0));
    canvas.painter().fillRect(bar, gradient);
    drawSideAxis(canvas, bar, heat, Qt::RightEdge);
}

QColor inkOnHeat(double heat)
{
    return heat > 0.6 ? QColor(0x14, 0x10, 0x20) : QColor(Qt::white);
}

void drawItemAxis(Canvas& canvas, const QRectF& plot, const Bands& bands, const Tags& tags, Qt::Edge side)
{
    const bool along = side == Qt::BottomEdge;
    const double length = along ? plot.width() : plot.height();
    const double room =
        along ? canvas.widthOf(QString::number(bands.end(bands.count() - 1) - 1)) + 9 : canvas.lineHeight();
    const auto count = static_cast<double>(bands.items());
    const auto first = static_cast<double>(bands.begin(0));
    const int most = qRound(std::floor(length / (room * count <= length ? room : room * 1.25)));
    std::vector<Tick> ticks;
    const auto positionOf = [&](double item) {
        return (along ? plot.left() : plot.top()) + (length * (item - first + 0.5) / count);
    };
    // Letters come first, so that a number gives way to them.
    for (const auto& [item, tag] : tags) {
        if (!tag.letter.isEmpty() && bands.holds(item))
            ticks.push_back({positionOf(static_cast<double>(item)), tag.letter});
    }
    for (const double item : ticksOf({Unit::Count, first, first + count - 1}, most)) {
        if (const auto tag = tags.find(qRound(item)); tag == tags.end() || tag->second.letter.isEmpty())
            ticks.push_back({positionOf(item), QString::number(qRound(item))});
    }
    drawTicks(canvas, plot, ticks, side);
}

void drawLimit(Canvas& canvas, const QRectF& plot, const Axis& axis, const Limit& limit)
{
    const double y = yOf(plot, axis, limit.value);
    canvas.line({plot.left(), y}, {plot.right(), y}, canvas.theme().bad, Qt::DashLine);
    if (limit.label.isEmpty())
        return;
    const double top = y - canvas.lineHeight() < plot.top() ? y + 2 : y - canvas.lineHeight() - 1;
    const QRectF box(plot.left() + 1, top, canvas.widthOf(limit.label) + 4, canvas.lineHeight());
    QColor backing = canvas.theme().card;
    backing.setAlphaF(0.8F);
    canvas.rounded(box, 3, backing);
    canvas.text(box, limit.label, canvas.theme().bad, Qt::AlignHCenter);
}

void drawMarkers(Canvas& canvas, const QRectF& plot, const Axis& time, const std::vector<Marker>& markers)
{
    const QColor& ink = canvas.theme().muted;
    QColor wash = ink;
    wash.setAlphaF(0.1F);
    const double top = plot.top() - canvas.lineHeight();
    double free = plot.left();
    for (const Marker& marker : markers) {
        if (marker.to < time.low || marker.from > time.high)
            continue;
        const double left = xOf(plot, time, marker.from);
        canvas.painter().fillRect(QRectF(QPointF(left, plot.top()), QPointF(xOf(plot, time, marker.to), plot.bottom())),
                                  wash);
        canvas.line({left, left < free ? plot.top() : top}, {left, plot.bottom()}, ink, Qt::DotLine);
        const double start = std::max(left, free) + 4;
        if (start > xOf(plot, time, marker.to) + 4 || plot.right() - start < 30)
            continue;
        canvas.text({start, top, plot.right() - start, canvas.lineHeight()}, marker.label, ink);
        free = start + canvas.widthOf(marker.label) + 8;
    }
}

QString describeMarkers(const std::vector<Marker>& markers, double from, double to)
{
    QString text;
    for (const Marker& marker : markers) {
        if (marker.from <= to && marker.to >= from)
            text += "\n▸ " + marker.label;
    }
    return text;
}

double legendHeight(const std::vector<Label>& labels, double width)
{
    return labels.empty() ? 0 : legendBoxes(labels, width).back().bottom() + 6;
}

QRectF drawLegend(Canvas& canvas, const QRectF& area, const std::vector<Label>& labels)
{
    canvas.setFont(legendScale);
    const std::vector<QRectF> boxes = legendBoxes(labels, area.width());
    for (std::size_t index = 0; index < labels.size(); ++index) {
        canvas.dottedText(boxes[index].translated(area.topLeft()), colorOf(labels[index].ink, canvas.theme()),
                          labels[index].text, canvas.theme().text);
    }
    return area.adjusted(0, legendHeight(labels, area.width()), 0, 0);
}

} // namespace shardlab::ui
