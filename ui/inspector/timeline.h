#pragma once

#include "ui/document/event_times.h"
#include "ui/document/task.h"

#include <QWidget>

class QMenu;
class QToolButton;

namespace shardlab {
struct Scenario;
}

namespace shardlab::ui {

class Canvas;
class Document;

/// The traffic over the run, with the events as handles to drag. A drag is one edit, made when it ends.
class TimelinePanel : public QWidget {
public:
    explicit TimelinePanel(Document& document);

    [[nodiscard]] QSize sizeHint() const override;
    /// Where a moment of the run is drawn.
    [[nodiscard]] QPoint pointAt(Duration time) const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Handle {
        QString title;
        EventTimes times;
        bool open = false; ///< It lasts to the end of the run, wherever it starts.
        bool faulty = false;
        bool spared = false; ///< The selected design does not meet it.
        QRectF label;        ///< As last drawn; empty if there was no room.
    };

    struct Grip {
        std::size_t handle = 0;
        bool end = false;
    };

    struct Drag {
        Grip grip;
        EventTimes from;
        int x = 0;
    };

    void readEvents();
    void readTraffic();
    void select(std::optional<std::size_t> handle);
    void selectNeighbour(int step);
    [[nodiscard]] QString describe(const Handle& handle) const;

    [[nodiscard]] QRectF plot() const;
    [[nodiscard]] double xOf(Duration time) const;
    [[nodiscard]] Duration grain() const;
    [[nodiscard]] Duration timeAt(double x) const;
    [[nodiscard]] std::optional<Grip> gripAt(QPointF point) const;
    [[nodiscard]] EventTimes shifted(Grip grip, EventTimes times, Duration by) const;

    void retime(std::size_t handle, const EventTimes& times);
    void remove(std::size_t handle);
    void edit(std::size_t handle);
    void offerEvents(QMenu& menu, Duration at);
    void showMenu(QPoint point, std::optional<Grip> grip);

    void drawAxis(Canvas& canvas) const;
    void drawTraffic(Canvas& canvas) const;
    void drawHandles(Canvas& canvas);

    Document& m_document;
    QToolButton* m_add;
    std::vector<Handle> m_handles; ///< In the file's order.
    Duration m_run{};
    std::optional<std::size_t> m_selected;
    std::optional<Drag> m_drag;
    std::shared_ptr<const Scenario> m_scenario;
    std::vector<double> m_traffic;
    Task m_task;
};

} // namespace shardlab::ui
