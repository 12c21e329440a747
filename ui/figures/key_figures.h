#pragma once

#include "ui/figures/load_figures.h"

/// Which keys and queries make a shard hot.
namespace shardlab::ui {

[[nodiscard]] Figure hotKeysFigure(const Lineup& lineup, std::size_t design);

/// A shard of a design, around a time in seconds or else over the whole run.
struct Spot {
    std::size_t design = 0; ///< Among the results'.
    ShardId shard{};
    std::optional<double> time;
};

/// The design's highest shard by that measure, over the whole run.
[[nodiscard]] Spot hottestSpot(const Lineup::Entry& entry, Measure measure);
/// What a cell of a heat map of shards stands for. Nothing if the design has no such row, or it is blank then.
[[nodiscard]] std::optional<Spot> spotAt(const Lineup& lineup, const Lineup::Entry& entry, HeatRows rows,
                                         std::size_t row, double time);
/// The time around a spot that the keys behind it are given for.
[[nodiscard]] Stretch keyTimeOf(const Lineup& lineup, const Spot& spot);

[[nodiscard]] Figure keysBehindFigure(const Lineup& lineup, const Spot& spot, Measure measure);
/// By their work, if the measure is bytes.
[[nodiscard]] Figure queriesBehindFigure(const Lineup& lineup, const Spot& spot, Measure measure);

} // namespace shardlab::ui
