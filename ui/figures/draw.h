#pragma once

#include "ui/figures/zoom.h"

#include <QMargins>

#include <functional>

class QPainter;

namespace shardlab::ui {

struct Theme;

/// Between a figure and the edge of its card or picture.
inline constexpr QMargins figurePadding{14, 12, 14, 8};

/// What a click points at: some bars, points, cells, nodes or shards of one panel, by their numbers.
struct Pick {
    std::size_t panel = 0;
    std::size_t first = 0;
    std::size_t end = 0;
    std::optional<double> time;
};

/// The values under the pointer, and the part of the drawing that they belong to.
struct Reading {
    QRectF mark;
    QString text;
    std::optional<Pick> pick;
    std::optional<double> along; ///< In a wrapped plot, how far through the items in view it is.
};

using Probe = std::function<std::optional<Reading>(QPointF)>;

/// What lies where in a figure that has been drawn. It refers to the figure, which must outlive it.
struct Drawing {
    Probe probe = [](QPointF) { return std::nullopt; };
    std::vector<QPointF> stops; ///< For the arrow keys, if readings are scattered rather than side by side.
    std::vector<Plot> plots;
};

/// Draws on any paint device: a window, an image, SVG or PDF. The heading leaves `corner` free on its right.
Drawing drawFigure(QPainter& painter, const QRectF& area, const Figure& figure, const Theme& theme,
                   const Zoom& zoom = {}, double corner = 0);

/// The least height at which the figure stays readable.
[[nodiscard]] int heightNeeded(const Figure& figure, int width);

} // namespace shardlab::ui
