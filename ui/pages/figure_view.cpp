#include "ui/pages/figure_view.h"

#include "ui/controls/canvas.h"
#include "ui/controls/plain_text.h"

#include <QMouseEvent>
#include <QToolTip>

namespace shardlab::ui {
namespace {

constexpr QMargins padding{14, 12, 14, 8};

} // namespace

FigureView::FigureView()
{
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void FigureView::setFigure(Figure figure)
{
    m_figure = std::move(figure);
    setAccessibleName(m_figure.title);
    setAccessibleDescription(m_figure.note);
    invalidate();
}

void FigureView::setStale(bool stale)
{
    if (std::exchange(m_stale, stale) != stale)
        update();
}

QSize FigureView::minimumSizeHint() const
{
    return QSize(190, heightNeeded(m_figure, rect().marginsRemoved(padding).width())).grownBy(padding);
}

void FigureView::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = currentTheme();
    if (m_drawing.isNull() || m_drawing.devicePixelRatio() != devicePixelRatio()) {
        m_drawing = QPixmap(size() * devicePixelRatio());
        m_drawing.setDevicePixelRatio(devicePixelRatio());
        m_drawing.fill(Qt::transparent);
        QPainter painter(&m_drawing);
        m_probe = drawFigure(painter, rect().marginsRemoved(padding), m_figure, theme).probe;
    }
    QPainter painter(this);
    Canvas canvas(painter, theme);
    canvas.rounded(rect(), Canvas::cardRadius, theme.card, QPen(theme.border));
    painter.setOpacity(m_stale ? Canvas::staleOpacity : 1);
    painter.drawPixmap(0, 0, m_drawing);
    if (m_reading) {
        painter.setOpacity(0.7);
        canvas.rounded(m_reading->mark.adjusted(-0.5, -0.5, 0.5, 0.5), 1, Qt::transparent, QPen(theme.muted));
    }
}

void FigureView::resizeEvent(QResizeEvent* /*event*/)
{
    invalidate();
}

void FigureView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::StyleChange || event->type() == QEvent::PaletteChange)
        invalidate();
}

void FigureView::mouseMoveEvent(QMouseEvent* event)
{
    m_reading = m_probe ? m_probe(event->position()) : std::nullopt;
    QToolTip::showText(event->globalPosition().toPoint(), m_reading ? plainToolTip(m_reading->text) : QString(), this);
    update();
}

void FigureView::mouseReleaseEvent(QMouseEvent* event)
{
    const std::optional<Reading> reading = m_probe ? m_probe(event->position()) : std::nullopt;
    if (event->button() == Qt::LeftButton && reading && reading->pick && m_picked)
        m_picked(*reading->pick);
}

void FigureView::leaveEvent(QEvent* /*event*/)
{
    m_reading.reset();
    update();
}

void FigureView::invalidate()
{
    m_drawing = {};
    m_probe = {};
    m_reading.reset();
    updateGeometry();
    update();
}

} // namespace shardlab::ui
