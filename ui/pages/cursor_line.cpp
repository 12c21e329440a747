#include "ui/pages/cursor_line.h"

#include "ui/controls/theme.h"
#include "ui/pages/viewing.h"

#include <QEvent>
#include <QPainter>

namespace shardlab::ui {

CursorLine::CursorLine(QWidget* host, std::shared_ptr<Viewing> viewing, std::function<QPoint(double)> middleAt)
    : QWidget(host), m_viewing(std::move(viewing)), m_middleAt(std::move(middleAt))
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
    host->installEventFilter(this);
    connect(m_viewing.get(), &Viewing::cursorChanged, this, &CursorLine::follow);
    follow();
}

/// The host's axis may have changed whenever it paints.
bool CursorLine::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Paint && isVisible())
        QMetaObject::invokeMethod(this, [this] { follow(); }, Qt::QueuedConnection);
    return false;
}

void CursorLine::paintEvent(QPaintEvent* /*event*/)
{
    QPainter(this).fillRect(rect(), currentTheme().text);
}

void CursorLine::follow()
{
    const std::optional<double> cursor = m_viewing->cursor();
    if (cursor) {
        QRect line(0, 0, 1, parentWidget()->height() / 2);
        line.moveCenter(m_middleAt(*cursor));
        setGeometry(line);
    }
    setVisible(cursor.has_value());
}

} // namespace shardlab::ui
