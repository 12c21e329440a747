#pragma once

#include <QWidget>

#include <functional>

namespace shardlab::ui {

class Viewing;

/// Shows the pages' time cursor on a widget that has an axis of time of its own. That widget owns it.
class CursorLine : public QWidget {
public:
    /// `middleAt` gives the place on `host` of a time in seconds.
    CursorLine(QWidget* host, std::shared_ptr<Viewing> viewing, std::function<QPoint(double)> middleAt);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void follow();

    std::shared_ptr<Viewing> m_viewing;
    std::function<QPoint(double)> m_middleAt;
};

} // namespace shardlab::ui
