#pragma once

#include "ui/controls/canvas.h"
#include "ui/figures/figure.h"

/// Fills a plot's area with its data. This is the only use of Qt Charts, which is given numbers and never text.
namespace shardlab::ui {

void plotLines(Canvas& canvas, const QRectF& plot, const LineChart& chart);

/// The first category is at the top, and its bars take `thickness` of its height. The right edge is `highest`.
void plotBars(Canvas& canvas, const QRectF& plot, const BarChart& chart, double highest, double thickness);

} // namespace shardlab::ui
