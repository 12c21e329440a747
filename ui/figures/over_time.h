#pragma once

#include "ui/figures/lineup.h"

#include <functional>

/// What the figures with an axis of time share.
namespace shardlab::ui {

[[nodiscard]] Axis timeAxis(const Lineup& lineup);
/// Which of so many equal steps of an axis holds a time: the first or the last if it lies outside.
[[nodiscard]] std::size_t stepAt(const Axis& time, std::size_t steps, double seconds);
[[nodiscard]] Stretch stretchOf(const Axis& time, std::size_t steps, std::size_t step);

/// The events that these designs meet.
[[nodiscard]] std::vector<Marker> markersOf(text::Designs designs);

using TrafficOf = std::function<std::span<const TrafficStep>(const DesignResult&)>;

/// A line for each design and a marker for each event. The caller gives it its y axis.
[[nodiscard]] LineChart trafficChart(const Lineup& lineup, std::optional<std::size_t> emphasized,
                                     const TrafficOf& trafficOf,
                                     const std::function<double(const TrafficStep&)>& valueOf);

} // namespace shardlab::ui
