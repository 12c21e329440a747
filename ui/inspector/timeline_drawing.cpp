#include "models/core/format.h"
#include "ui/controls/canvas.h"
#include "ui/controls/wording.h"
#include "ui/inspector/timeline.h"

#include <QPainterPath>
#include <QToolButton>

#include <numeric>

namespace shardlab::ui {
namespace {

constexpr double margin = 16;

QColor faded(QColor color, double opacity)
{
    color.setAlphaF(static_cast<float>(opacity));
    return color;
}

} // namespace

QSize TimelinePanel::sizeHint() const
{
    return {400, fontMetrics().height() * 3 + 48};
}

QRectF TimelinePanel::plot() const
{
    const double line = fontMetrics().height();
    const double heading = fontMetrics().horizontalAdvance(Ui::tr("up to 000,000/s"));
    return QRectF(rect()).adjusted(margin + heading + 6, line + 14, -margin - 8, -line - 7);
}

double TimelinePanel::xOf(Duration time) const
{
    return plot().left() + plot().width() * toSeconds(std::min(time, m_run)) / toSeconds(m_run);
}

QPoint TimelinePanel::pointAt(Duration time) const
{
    return QPointF(xOf(time), plot().center().y()).toPoint();
}

void TimelinePanel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const Theme& theme = currentTheme();
    Canvas canvas(painter, theme);
    canvas.rounded(rect(), Canvas::cardRadius, theme.card, QPen(hasFocus() ? theme.accent : theme.border));
    painter.setOpacity(isEnabled() ? 1 : Canvas::staleOpacity);
    canvas.setFont(1, QFont::DemiBold);
    canvas.text({margin, 8, plot().left() - margin, canvas.lineHeight()}, Ui::tr("Timeline"), theme.text);
    canvas.setFont(0.88);
    drawAxis(canvas);
    drawTraffic(canvas);
    drawHandles(canvas);
}

void TimelinePanel::drawAxis(Canvas& canvas) const
{
    const QRectF area = plot();
    const Theme& theme = canvas.theme();
    canvas.line(area.bottomLeft(), area.bottomRight(), theme.border);
    const Duration step = roundStep(m_run, std::max(2, static_cast<int>(area.width() / 110)));
    for (Duration time{}; time <= m_run; time += step) {
        const QString label = time == Duration{} ? "0" : qt(formatDuration(time));
        const double half = canvas.widthOf(label) / 2;
        const double x = xOf(time);
        canvas.line({x, area.bottom()}, {x, area.bottom() + 3}, theme.border);
        canvas.text({std::min(x - half, width() - 4 - 2 * half), area.bottom() + 4, 2 * half, canvas.lineHeight()},
                    label, theme.muted);
    }
}

void TimelinePanel::drawTraffic(Canvas& canvas) const
{
    const double peak = m_traffic.empty() ? 0 : std::ranges::max(m_traffic);
    if (peak <= 0)
        return;
    const QRectF area = plot();
    const QColor color = canvas.theme().muted;
    const QRectF words(margin, area.top() + 2, area.left() - margin - 4, canvas.lineHeight());
    canvas.text(words, Ui::tr("requests"), color);
    canvas.text(words.translated(0, words.height()), Ui::tr("up to %1/s").arg(qt(formatCount(peak))), color);
    QPolygonF curve;
    for (const double rate : m_traffic) {
        curve.append(
            {area.left() + area.width() * static_cast<double>(curve.size()) / static_cast<double>(m_traffic.size() - 1),
             area.bottom() - (area.height() - 6) * rate / peak});
    }
    QPainter& painter = canvas.painter();
    painter.setPen(Qt::NoPen);
    painter.setBrush(faded(color, 0.07));
    painter.drawPolygon(QPolygonF(curve) << area.bottomRight() << area.bottomLeft());
    painter.setPen(QPen(faded(color, 0.75), 1.3));
    painter.drawPolyline(curve);
}

void TimelinePanel::drawHandles(Canvas& canvas)
{
    const QRectF area = plot();
    const Theme& theme = canvas.theme();
    std::vector<std::size_t> order(m_handles.size());
    std::iota(order.begin(), order.end(), 0);
    // The selected one has the first claim to room for its label.
    std::ranges::stable_sort(
        order, {}, [this](std::size_t index) { return std::pair{index != m_selected, m_handles[index].times.at}; });
    std::vector<QRectF> taken{m_add->geometry()};
    double lastX = -1;
    canvas.setFont(0.88, QFont::DemiBold);
    for (const std::size_t index : order) {
        Handle& handle = m_handles[index];
        const bool selected = index == m_selected;
        const QColor color = handle.faulty ? theme.bad : handle.spared ? theme.muted : theme.accent;
        const double x = std::round(xOf(handle.times.at));
        handle.label = {};
        if (std::exchange(lastX, x) == x && m_handles.size() > 100)
            continue;
        if (handle.times.until) {
            const double end = std::round(xOf(*handle.times.until));
            canvas.painter().fillRect(QRectF(QPointF(x, area.top()), QPointF(end, area.bottom())),
                                      faded(color, selected ? 0.2 : 0.09));
            canvas.rounded({end - 1.5, area.center().y() - 7, 3, 14}, 1.5, faded(color, selected ? 1 : 0.55));
        }
        canvas.rounded({x - 1, area.top() - 4, 2, area.height() + 4}, 1, color);
        canvas.rounded({x - 4, area.top() - 6, 8, 8}, 4, selected ? color : theme.card, QPen(color, 2));

        const QString text = selected ? describe(handle) : handle.title;
        const double width = std::min(canvas.widthOf(text), area.width() / 2);
        // Above the plot, or else just inside it.
        for (const double top : {area.top() - canvas.lineHeight() - 6, area.top() + 1}) {
            const bool above = top < area.top();
            const double left = std::min(above ? x - 4 : x + 7, (above ? m_add->x() - 6 : area.right()) - width);
            const QRectF box(left, top, width, canvas.lineHeight());
            if (std::ranges::none_of(
                    taken, [&](const QRectF& other) { return other.intersects(box.adjusted(-4, 0, 4, 0)); })) {
                canvas.text(box, text, color);
                taken.push_back(handle.label = box);
                break;
            }
        }
    }
}

} // namespace shardlab::ui
