#pragma once

#include "ui/figures/lineup.h"

/// Where work and data land.
namespace shardlab::ui {

enum class Measure : std::uint8_t { Utilization, Reads, Writes, Operations, Bytes };

[[nodiscard]] Unit unitOf(Measure measure);
/// Reads and writes need a run that gathered detail.
[[nodiscard]] const Series& shardSeriesOf(const DesignResult& design, Measure measure);

[[nodiscard]] Figure nodeHeatFigure(const Lineup& lineup);
[[nodiscard]] Figure nodeDataFigure(const Lineup& lineup);

/// What the rows of a heat map of shards are. A design that has no ranges always has a row for each shard.
enum class HeatRows : std::uint8_t { KeyRanges, Shards };

[[nodiscard]] bool hasKeyRanges(const DesignResult& design);
[[nodiscard]] Figure shardHeatFigure(const Lineup& lineup, Measure measure, HeatRows rows = HeatRows::Shards);

/// Those of nodes are stacked by shard, if the run gathered detail.
[[nodiscard]] Figure loadFigure(const Lineup& lineup, Item item);
[[nodiscard]] Figure dataFigure(const Lineup& lineup, Item item);

[[nodiscard]] Figure fanOutFigure(const Lineup& lineup);

/// At a time in seconds, or else at the end of the run. The heat is that of the bytes, or else of the utilization.
[[nodiscard]] Figure clusterFigure(const Lineup& lineup, Measure measure, std::optional<double> time = {});

} // namespace shardlab::ui
