#pragma once

#include "ui/controls/canvas.h"
#include "ui/figures/draw.h"

namespace shardlab::ui {

inline constexpr double bandPixels = 2;
inline constexpr double sideWidth = 38; ///< The least room for labels on the left of the first panel.
inline constexpr double keyWidth = 60;  ///< For the colour key or the goal, on the right of the last panel.

/// Where the panels of a chart go, one for each design. Charts share it, so that one lines up under another.
struct PanelGrid {
    int columns = 1;
    int rows = 1;

    PanelGrid(std::size_t panels, double width, double leastPanel = 112);

    [[nodiscard]] double heightFor(double plotHeight) const;

    /// Draws each panel's title, and returns where its plot goes. There is room for an axis under each.
    std::vector<QRectF> layOut(Canvas& canvas, const QRectF& area, const std::vector<Label>& labels, double gap) const;
};

/// Says what the numbers on an axis of nodes or shards are, left of `corner`; or, for no item, that they are keys.
void nameItems(Canvas& canvas, QPointF corner, std::optional<Item> item);

/// Asks `read` about the panel that the pointer is in.
[[nodiscard]] Probe probeOf(std::vector<QRectF> plots,
                            std::function<std::optional<Reading>(std::size_t, QPointF)> read);

} // namespace shardlab::ui
