#pragma once

#include "ui/figures/figure.h"

namespace shardlab {
struct FitSeries;
struct Luck;
struct SearchResult;
struct Sensitivity;
struct Sweep;
} // namespace shardlab

namespace shardlab::ui {

/// Cost against p99, with what each design on the front moves in order to grow.
[[nodiscard]] Figure frontFigure(const SearchResult& search);

/// Lines over one axis of numbers, and else a grid. All its points must be done.
[[nodiscard]] Figure sweepFigure(const Sweep& sweep, Metric metric, const std::optional<Limit>& goal);

[[nodiscard]] Figure effectFigure(const Sensitivity& sensitivity);
[[nodiscard]] Figure marginFigure(const Sensitivity& sensitivity);
[[nodiscard]] Figure luckFigure(const Luck& luck);

[[nodiscard]] Figure fitFigure(const FitSeries& series);
[[nodiscard]] Figure residualFigure(const FitSeries& series);

} // namespace shardlab::ui
