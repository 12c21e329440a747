#pragma once

#include "ui/controls/canvas.h"
#include "ui/figures/figure.h"

namespace shardlab::ui {

inline constexpr double keyWidth = 60; ///< For the colour key or the goal, on the right of the last panel.

/// Where the panels of a chart go, one for each design. Charts share it, so that one lines up under another.
struct PanelGrid {
    int columns = 1;
    int rows = 1;

    PanelGrid(std::size_t panels, double width, double leastPanel = 112);

    [[nodiscard]] double heightFor(double plotHeight) const;

    /// Draws each panel's title, and returns where its plot goes. There is room for an axis under each.
    std::vector<QRectF> layOut(Canvas& canvas, const QRectF& area, const std::vector<Label>& labels, double gap) const;
};

} // namespace shardlab::ui
