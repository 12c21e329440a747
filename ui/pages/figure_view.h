#pragma once

#include "ui/figures/draw.h"

#include <QPixmap>
#include <QWidget>

namespace shardlab::ui {

/// A card that shows one figure, and the values under the pointer.
class FigureView : public QWidget {
public:
    FigureView();

    void setFigure(Figure figure);
    [[nodiscard]] const Figure& figure() const { return m_figure; }
    void setStale(bool stale);
    /// Is told of a click on a bar, a point or a cell.
    void onPick(std::function<void(const Pick&)> picked) { m_picked = std::move(picked); }

    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void invalidate();

    Figure m_figure;
    bool m_stale = false;
    QPixmap m_drawing; ///< Kept, so that following the pointer costs one copy.
    Probe m_probe;
    std::function<void(const Pick&)> m_picked;
    std::optional<Reading> m_reading;
};

} // namespace shardlab::ui
