#include "ui/controls/file_drops.h"

#include <QApplication>
#include <QDropEvent>
#include <QMimeData>
#include <QWidget>

namespace shardlab::ui {
namespace {

using Files = std::vector<std::filesystem::path>;

Files localFiles(const QMimeData& dragged)
{
    Files files;
    for (const QUrl& url : dragged.urls()) {
        if (url.isLocalFile())
            files.emplace_back(url.toLocalFile().toStdString());
    }
    return files;
}

class FileDrops : public QObject {
public:
    FileDrops(QWidget* window, std::function<void(const Files&)> take) : QObject(window), m_take(std::move(take)) {}

protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (event->type() != QEvent::DragEnter && event->type() != QEvent::DragMove && event->type() != QEvent::Drop)
            return false;
        const auto* widget = qobject_cast<QWidget*>(watched);
        auto& drag = dynamic_cast<QDropEvent&>(*event);
        const Files files = localFiles(*drag.mimeData());
        if (widget == nullptr || widget->window() != parent() || files.empty())
            return false;
        drag.setDropAction(Qt::CopyAction); // After a move, its source would delete the file.
        drag.setAccepted(drag.dropAction() == Qt::CopyAction);
        // Later, so that a question does not hold up the program that the files came from.
        if (event->type() == QEvent::Drop && drag.isAccepted())
            QMetaObject::invokeMethod(this, [this, files] { m_take(files); }, Qt::QueuedConnection);
        return true;
    }

private:
    std::function<void(const Files&)> m_take;
};

} // namespace

void acceptFileDrops(QWidget* window, std::function<void(const Files&)> take)
{
    window->setAcceptDrops(true);
    qApp->installEventFilter(new FileDrops(window, std::move(take)));
}

} // namespace shardlab::ui
