#pragma once

#include "ui/figures/draw.h"

#include <QPixmap>
#include <QWidget>

namespace shardlab::ui {

class FigureExport;
class Viewing;

/// A card that shows one figure. It can be read, zoomed, copied and saved, by pointer or by keyboard.
class FigureView : public QWidget {
public:
    /// Views that share a `viewing` zoom together and have one time cursor. Without one, it has its own.
    explicit FigureView(std::shared_ptr<Viewing> viewing = {});

    void setFigure(Figure figure);
    [[nodiscard]] const Figure& figure() const { return *m_figure; }
    void setStale(bool stale);
    /// Is told of a click on a bar, a point or a cell, and of Enter there.
    void onPick(std::function<void(const Pick&)> picked) { m_picked = std::move(picked); }

    /// Draws it first if need be.
    [[nodiscard]] const Drawing& drawing();
    [[nodiscard]] FigureExport& exports() const { return *m_export; }

    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void invalidate();
    [[nodiscard]] QRect menuButton() const;
    void showMenu(QPoint where);
    [[nodiscard]] std::optional<Plot> plotAt(QPointF point);
    [[nodiscard]] std::optional<double> timeAt(QPointF point);
    /// Reads the figure there, or stops reading it.
    void pointAt(std::optional<QPointF> point);
    void pickAt(QPointF point);
    /// These are about the plot under the pointer, or else the first. False if there is none.
    bool zoomBy(double factor);
    bool pan(QPointF direction);
    [[nodiscard]] std::optional<Plot> currentPlot();
    /// The box that the pointer has been dragged over, if far enough.
    [[nodiscard]] std::optional<QRectF> dragged();

    std::shared_ptr<Viewing> m_viewing;
    std::shared_ptr<const Figure> m_figure = std::make_shared<Figure>();
    FigureExport* m_export;
    std::function<void(const Pick&)> m_picked;
    bool m_stale = false;
    QPixmap m_picture; ///< Kept, so that following the pointer costs one copy.
    Drawing m_drawing;
    std::optional<QPointF> m_pointer; ///< The mouse's, or the one that the arrow keys move.
    std::optional<QPointF> m_pressed;
};

} // namespace shardlab::ui
