#pragma once

#include "ui/controls/canvas.h"
#include "ui/figures/draw.h"

/// How each kind of chart is drawn under its heading, and the least height that it needs at a given width.
namespace shardlab::ui {

Drawing drawChart(Canvas& canvas, QRectF area, const LineChart& whole, const Zoom& zoom);
Drawing drawChart(Canvas& canvas, QRectF area, const BarChart& chart);
Drawing drawChart(Canvas& canvas, QRectF area, const ColumnPanels& chart, const Zoom& zoom);
Drawing drawChart(Canvas& canvas, QRectF area, const HeatMap& chart, const Zoom& zoom);
Drawing drawChart(Canvas& canvas, QRectF area, const ScatterChart& chart);
Drawing drawChart(Canvas& canvas, QRectF area, const GridChart& chart);
Drawing drawChart(Canvas& canvas, QRectF area, const MoveChart& chart, const Zoom& zoom);
Drawing drawChart(Canvas& canvas, QRectF area, const ClusterMap& chart, const Zoom& zoom);
Drawing drawChart(Canvas& canvas, QRectF area, const SheetChart& chart);

[[nodiscard]] double chartHeight(const LineChart& chart, double width);
[[nodiscard]] double chartHeight(const BarChart& chart, double width);
[[nodiscard]] double chartHeight(const ColumnPanels& chart, double width);
[[nodiscard]] double chartHeight(const HeatMap& chart, double width);
[[nodiscard]] double chartHeight(const ScatterChart& chart, double width);
[[nodiscard]] double chartHeight(const GridChart& chart, double width);
[[nodiscard]] double chartHeight(const MoveChart& chart, double width);
[[nodiscard]] double chartHeight(const ClusterMap& chart, double width);
[[nodiscard]] double chartHeight(const SheetChart& chart, double width);

} // namespace shardlab::ui
