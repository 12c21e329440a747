#pragma once

#include "ui/figures/lineup.h"

/// What moves and what fails. `selected` numbers the design whose line is drawn bolder.
namespace shardlab::ui {

/// The sheet is of all the results' designs. Nothing if it is empty.
[[nodiscard]] std::optional<Figure> sheetFigure(const Lineup& lineup, const text::Sheet& sheet);

/// Each move along time.
[[nodiscard]] Figure movesFigure(const Lineup& lineup);
/// The bytes that go from each node, or each run of nodes, to each other.
[[nodiscard]] Figure flowsFigure(const Lineup& lineup);
[[nodiscard]] Figure movedOverTimeFigure(const Lineup& lineup, std::optional<std::size_t> selected);
/// Latency over time, with the time shaded in which the selected design moves data.
[[nodiscard]] Figure latencyWhileMovingFigure(const Lineup& lineup, std::optional<std::size_t> selected);
[[nodiscard]] Figure errorsOverTimeFigure(const Lineup& lineup, std::optional<std::size_t> selected);

} // namespace shardlab::ui
