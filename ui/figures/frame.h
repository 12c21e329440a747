#pragma once

#include "ui/controls/canvas.h"
#include "ui/figures/scale.h"

/// What surrounds a plot: axes, legend and goal line. Heat maps need their own, and Qt Charts' would read users' text
/// as HTML, so every chart has these.
namespace shardlab::ui {

inline constexpr double axisHeight = 19;

[[nodiscard]] QColor colorOf(Ink ink, const Theme& theme);
[[nodiscard]] double opacityOf(Ink ink);
/// The theme's heatColor, from a table, for the thousands of cells of a map.
[[nodiscard]] QRgb heatRgb(double heat);

[[nodiscard]] double xOf(const QRectF& plot, const Axis& axis, double value);
[[nodiscard]] double yOf(const QRectF& plot, const Axis& axis, double value);

/// The room that an axis's labels take beside a plot.
[[nodiscard]] double labelWidth(const Canvas& canvas, const Axis& axis);

void drawGrid(Canvas& canvas, const QRectF& plot, const Axis& axis);
/// On the left or the right of the plot.
void drawSideAxis(Canvas& canvas, const QRectF& plot, const Axis& axis, Qt::Edge side = Qt::LeftEdge);
/// It leaves out the labels that would touch `taken`.
void drawBottomAxis(Canvas& canvas, const QRectF& plot, const Axis& axis, const QRectF& taken = {});
/// The grid, both axes and their titles. Returns the plot, which leaves `headroom` free above it.
[[nodiscard]] QRectF drawAxes(Canvas& canvas, QRectF area, const Axis& x, const Axis& y, double headroom);
[[nodiscard]] double titlesHeight(const Axis& x, const Axis& y);
void drawDot(Canvas& canvas, QPointF middle, double radius, const QColor& color, bool hollow = false);
/// The colours of heat, with their axis on the right.
void drawHeatKey(Canvas& canvas, const QRectF& bar, const Axis& heat);
/// For text on that colour of heat.
[[nodiscard]] QColor inkOnHeat(double heat);
/// Numbers the nodes or shards that run down the left of the plot, or along its bottom.
void drawItemAxis(Canvas& canvas, const QRectF& plot, const Bands& bands, const Tags& tags, Qt::Edge side);
void drawLimit(Canvas& canvas, const QRectF& plot, const Axis& axis, const Limit& limit);

/// A line where each starts, a wash over the time that it lasts, and above the plot the labels that there is room for.
void drawMarkers(Canvas& canvas, const QRectF& plot, const Axis& time, const std::vector<Marker>& markers);
/// A line of text for each marker that touches this stretch of time.
[[nodiscard]] QString describeMarkers(const std::vector<Marker>& markers, double from, double to);

template <class Labelled>
[[nodiscard]] std::vector<Label> labelsOf(const std::vector<Labelled>& list)
{
    std::vector<Label> labels;
    labels.reserve(list.size());
    for (const Labelled& entry : list)
        labels.push_back(entry.label);
    return labels;
}

[[nodiscard]] double legendHeight(const std::vector<Label>& labels, double width);
/// Draws at the top of `area`, and returns the rest of it.
[[nodiscard]] QRectF drawLegend(Canvas& canvas, const QRectF& area, const std::vector<Label>& labels);

} // namespace shardlab::ui
