#pragma once

#include "ui/figures/figure.h"

#include <QRectF>

namespace shardlab::ui {

/// The part of every figure that is in view.
struct Zoom {
    std::optional<Stretch> time;  ///< Seconds.
    std::array<Stretch, 3> items; ///< In Item's order, as shares of however many a panel has.

    [[nodiscard]] Stretch of(Item item) const { return items.at(indexOf(item)); }
    /// The part of an axis of time that is in view, or all of it if none is. Other axes stay as they are.
    [[nodiscard]] Axis applyTo(Axis axis) const;

    friend bool operator==(const Zoom&, const Zoom&) = default;
};

/// A part of a drawing that can be zoomed: along time, along its items, or both.
struct Plot {
    QRectF box;
    std::optional<Axis> time; ///< The whole of it. It runs across.
    std::optional<Item> item; ///< They run down if there is time, and else across.
    std::size_t items = 0;
    bool wrapped = false; ///< Its items lie in several rows, so no box drawn over it holds a run of them.
};

/// The zoom at which what now lies in `box` fills the plot. A box that reaches past the plot pans, or zooms out.
[[nodiscard]] Zoom zoomedTo(const QRectF& box, const Plot& plot, Zoom zoom);

} // namespace shardlab::ui
