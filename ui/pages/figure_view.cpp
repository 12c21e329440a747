#include "ui/pages/figure_view.h"

#include "ui/controls/plain_text.h"
#include "ui/controls/wording.h"
#include "ui/figures/frame.h"
#include "ui/figures/stepping.h"
#include "ui/pages/figure_export.h"
#include "ui/pages/viewing.h"

#include <QMenu>
#include <QMouseEvent>
#include <QToolTip>

namespace shardlab::ui {
namespace {

constexpr int menuWidth = 22;
constexpr double leastDrag = 6;
constexpr double zoomStep = 2;

std::optional<QPointF> directionOf(int key)
{
    switch (key) {
    case Qt::Key_Left: return QPointF(-1, 0);
    case Qt::Key_Right: return QPointF(1, 0);
    case Qt::Key_Up: return QPointF(0, -1);
    case Qt::Key_Down: return QPointF(0, 1);
    default: return std::nullopt;
    }
}

void drawCursor(Canvas& canvas, const std::vector<Plot>& plots, const Viewing& viewing)
{
    const std::optional<double> cursor = viewing.cursor();
    for (const Plot& plot : plots) {
        const Axis time = viewing.zoom().applyTo(plot.time.value_or(Axis{}));
        if (!cursor || !plot.time || *cursor < time.low || *cursor > time.high)
            continue;
        const double x = std::min(xOf(plot.box, time, *cursor), plot.box.right() - 1);
        QColor halo = canvas.theme().card;
        halo.setAlphaF(0.6F);
        canvas.painter().fillRect(QRectF(std::floor(x) - 1, plot.box.top(), 3, plot.box.height()), halo);
        canvas.line({x, plot.box.top()}, {x, plot.box.bottom() + 3}, canvas.theme().accent);
        canvas.setFont(0.85);
        const QString name = formatIn(Unit::Seconds, *cursor);
        QRectF tag(0, plot.box.bottom() + 3, canvas.widthOf(name) + 10, canvas.lineHeight() + 1);
        tag.moveLeft(std::max(plot.box.left(), std::min(x - (tag.width() / 2), plot.box.right() - tag.width())));
        canvas.painter().fillRect(QRectF(plot.box.left() - 1, tag.top() + 1, plot.box.width() + 2, tag.height()),
                                  canvas.theme().card);
        drawBottomAxis(canvas, plot.box, time, tag);
        canvas.rounded(tag, 4, canvas.theme().accent);
        canvas.text(tag, name, canvas.theme().card, Qt::AlignHCenter);
    }
}

} // namespace

FigureView::FigureView(std::shared_ptr<Viewing> viewing)
    : m_viewing(viewing ? std::move(viewing) : std::make_shared<Viewing>()),
      m_export(new FigureExport(this, [this] { return Sight{m_figure, size(), m_viewing->zoom()}; }))
{
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    connect(m_viewing.get(), &Viewing::zoomChanged, this, [this] {
        if (!m_drawing.plots.empty())
            invalidate();
    });
    connect(m_viewing.get(), &Viewing::cursorChanged, this, [this] {
        if (!m_drawing.plots.empty())
            update();
    });
}

void FigureView::setFigure(Figure figure)
{
    invalidate();
    m_figure = std::make_shared<const Figure>(std::move(figure));
    setAccessibleName(m_figure->title);
    setAccessibleDescription(m_figure->note);
    updateGeometry();
}

void FigureView::setStale(bool stale)
{
    if (std::exchange(m_stale, stale) != stale)
        update();
}

const Drawing& FigureView::drawing()
{
    if (m_picture.isNull() || m_picture.devicePixelRatio() != devicePixelRatio()) {
        m_picture = QPixmap(size() * devicePixelRatio());
        m_picture.setDevicePixelRatio(devicePixelRatio());
        m_picture.fill(Qt::transparent);
        QPainter painter(&m_picture);
        m_drawing = drawFigure(painter, rect().marginsRemoved(figurePadding), *m_figure, currentTheme(),
                               m_viewing->zoom(), menuWidth);
    }
    return m_drawing;
}

QSize FigureView::minimumSizeHint() const
{
    return QSize(190, heightNeeded(*m_figure, rect().marginsRemoved(figurePadding).width())).grownBy(figurePadding);
}

void FigureView::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = currentTheme();
    const std::optional<Reading> reading = drawing().probe(m_pointer.value_or(QPointF(-100, -100)));
    QPainter painter(this);
    Canvas canvas(painter, theme);
    const bool byKeyboard = hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange);
    canvas.rounded(rect(), Canvas::cardRadius, theme.card, QPen(byKeyboard ? theme.accent : theme.border));
    if (m_pointer && menuButton().contains(m_pointer->toPoint()))
        canvas.rounded(menuButton(), 5, theme.grid);
    for (const double offset : {-4.5, 0.0, 4.5})
        drawDot(canvas, QRectF(menuButton()).center() + QPointF(offset, 0), 1.3, theme.muted);
    painter.setOpacity(m_stale ? Canvas::staleOpacity : 1);
    painter.drawPixmap(0, 0, m_picture);
    painter.setOpacity(1);
    drawCursor(canvas, m_drawing.plots, *m_viewing);
    if (const std::optional<QRectF> box = dragged()) {
        QColor wash = theme.accent;
        wash.setAlphaF(0.25F);
        canvas.rounded(*box, 1, wash, QPen(theme.accent));
    } else if (reading && (reading->mark.width() > 0 || m_drawing.plots.empty())) {
        canvas.rounded(reading->mark.adjusted(-0.5, -0.5, 0.5, 0.5), 1, Qt::transparent, QPen(theme.muted));
    }
}

void FigureView::resizeEvent(QResizeEvent* /*event*/)
{
    invalidate();
    updateGeometry();
}

void FigureView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::StyleChange || event->type() == QEvent::PaletteChange)
        invalidate();
}

void FigureView::hideEvent(QHideEvent* /*event*/)
{
    pointAt({});
}

void FigureView::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton && menuButton().contains(event->pos()))
        showMenu(mapToGlobal(menuButton().bottomLeft()));
    else if (event->button() == Qt::LeftButton)
        m_pressed = event->position();
}

void FigureView::mouseMoveEvent(QMouseEvent* event)
{
    pointAt(event->position());
    const std::optional<Reading> reading = drawing().probe(event->position());
    const bool clickable = (reading && reading->pick && m_picked) || menuButton().contains(event->pos());
    const std::optional<Plot> plot = plotAt(event->position());
    setCursor(clickable ? Qt::PointingHandCursor : plot && !plot->wrapped ? Qt::CrossCursor : Qt::ArrowCursor);
}

void FigureView::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton || !m_pressed)
        return;
    m_pointer = event->position();
    const std::optional<QRectF> box = dragged();
    const std::optional<Plot> plot = plotAt(*std::exchange(m_pressed, std::nullopt));
    if (box && plot)
        m_viewing->setZoom(zoomedTo(*box, *plot, m_viewing->zoom()));
    else
        pickAt(event->position());
    update();
}

void FigureView::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (plotAt(event->position()))
        m_viewing->setZoom({});
}

/// The wheel alone scrolls the page.
void FigureView::wheelEvent(QWheelEvent* event)
{
    const double notches = event->angleDelta().y() / 120.0;
    m_pointer = event->position();
    if (event->modifiers() == Qt::ControlModifier)
        event->setAccepted(zoomBy(std::pow(zoomStep, notches / 2)));
    else
        event->setAccepted(event->modifiers() == Qt::ShiftModifier && pan({-notches, 0}));
}

void FigureView::leaveEvent(QEvent* /*event*/)
{
    pointAt({});
}

void FigureView::focusOutEvent(QFocusEvent* /*event*/)
{
    pointAt({});
}

void FigureView::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const std::optional<QPointF> direction = directionOf(key);
    bool used = true;
    if (event->matches(QKeySequence::Copy)) {
        m_export->copy(FigureFormat::Png);
    } else if (direction && event->modifiers().testFlag(Qt::ShiftModifier)) {
        used = pan(*direction);
    } else if (direction) {
        const std::optional<QPointF> next = stepFrom(drawing(), rect(), m_pointer, *direction);
        used = next.has_value();
        if (next)
            pointAt(next);
    } else if ((key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space) && m_pointer) {
        pickAt(*m_pointer);
    } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        used = zoomBy(key == Qt::Key_Minus ? 1 / zoomStep : zoomStep);
    } else if (key == Qt::Key_0) {
        m_viewing->setZoom({});
    } else {
        used = false;
    }
    event->setAccepted(used);
}

void FigureView::contextMenuEvent(QContextMenuEvent* event)
{
    showMenu(event->reason() == QContextMenuEvent::Mouse ? event->globalPos() : mapToGlobal(menuButton().bottomLeft()));
}

void FigureView::invalidate()
{
    m_picture = {};
    m_drawing = {};
    update();
}

QRect FigureView::menuButton() const
{
    return {width() - menuWidth - 8, figurePadding.top() - 2, menuWidth, menuWidth};
}

void FigureView::showMenu(QPoint where)
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    m_export->addTo(*menu);
    if (currentPlot()) {
        menu->addSeparator();
        menu->addAction(Ui::tr("Zoom &In\t+"), this, [this] { zoomBy(zoomStep); });
        menu->addAction(Ui::tr("Zoom &Out\t−"), this, [this] { zoomBy(1 / zoomStep); });
        menu->addAction(Ui::tr("&Reset Zoom\t0"), this, [this] { m_viewing->setZoom({}); })
            ->setEnabled(m_viewing->zoom() != Zoom{});
    }
    menu->popup(where);
}

std::optional<Plot> FigureView::plotAt(QPointF point)
{
    const std::vector<Plot>& plots = drawing().plots;
    const auto found = std::ranges::find_if(plots, [point](const Plot& plot) { return plot.box.contains(point); });
    return found != plots.end() ? std::optional{*found} : std::nullopt;
}

std::optional<Plot> FigureView::currentPlot()
{
    const std::optional<Plot> pointed = m_pointer ? plotAt(*m_pointer) : std::nullopt;
    return pointed || drawing().plots.empty() ? pointed : drawing().plots.front();
}

/// Over lines it is that of the nearest point, which the reading is for.
std::optional<double> FigureView::timeAt(QPointF point)
{
    const std::optional<Plot> plot = plotAt(point);
    if (!plot || !plot->time)
        return std::nullopt;
    const std::optional<Reading> reading = drawing().probe(point);
    const double x = reading && reading->mark.width() == 0 ? reading->mark.left() : point.x();
    const Axis time = m_viewing->zoom().applyTo(*plot->time);
    return std::lerp(time.low, time.high, (x - plot->box.left()) / plot->box.width());
}

void FigureView::pointAt(std::optional<QPointF> point)
{
    if (!std::exchange(m_pointer, point) && !point)
        return;
    const std::optional<Reading> reading = point && !dragged() ? drawing().probe(*point) : std::nullopt;
    // A description is what a screen reader says when it changes.
    setAccessibleDescription(reading ? reading->text : m_figure->note);
    if (reading)
        QToolTip::showText(mapToGlobal(point->toPoint()), plainToolTip(reading->text), this);
    else if (point && point->y() < menuButton().bottom() && point->x() < menuButton().left()) // It may be cut short.
        QToolTip::showText(mapToGlobal(point->toPoint()),
                           plainToolTip((m_figure->title + '\n' + m_figure->note).trimmed()), this);
    else
        QToolTip::hideText();
    m_viewing->hoverAt(point ? timeAt(*point) : std::nullopt);
    update();
}

void FigureView::pickAt(QPointF point)
{
    const std::optional<Reading> reading = drawing().probe(point);
    if (const std::optional<double> time = timeAt(point))
        m_viewing->pinAt(time);
    if (reading && reading->pick && m_picked)
        m_picked(*reading->pick);
}

bool FigureView::zoomBy(double factor)
{
    const std::optional<Plot> plot = currentPlot();
    if (!plot)
        return false;
    QPointF anchor = m_pointer && plot->box.contains(*m_pointer) ? *m_pointer : plot->box.center();
    if (const std::optional<Reading> reading = drawing().probe(anchor); reading && reading->along)
        anchor.setX(std::lerp(plot->box.left(), plot->box.right(), *reading->along));
    const QRectF box(anchor + ((plot->box.topLeft() - anchor) / factor), plot->box.size() / factor);
    m_viewing->setZoom(zoomedTo(box, *plot, m_viewing->zoom()));
    return true;
}

bool FigureView::pan(QPointF direction)
{
    const std::optional<Plot> plot = currentPlot();
    if (!plot)
        return false;
    const QPointF shift(direction.x() * plot->box.width() / 4, direction.y() * plot->box.height() / 4);
    m_viewing->setZoom(zoomedTo(plot->box.translated(shift), *plot, m_viewing->zoom()));
    return true;
}

/// A drag along one axis leaves the other as it is.
std::optional<QRectF> FigureView::dragged()
{
    const std::optional<Plot> plot = m_pressed && m_pointer ? plotAt(*m_pressed) : std::nullopt;
    if (!plot || plot->wrapped)
        return std::nullopt;
    const QRectF box = QRectF(*m_pressed, *m_pointer).normalized();
    const bool across = box.width() >= leastDrag;
    const bool down = plot->time && plot->item && box.height() >= leastDrag;
    if (!across && !down)
        return std::nullopt;
    const QRectF& whole = plot->box;
    return whole & QRectF(across ? box.left() : whole.left(), down ? box.top() : whole.top(),
                          across ? box.width() : whole.width(), down ? box.height() : whole.height());
}

} // namespace shardlab::ui
