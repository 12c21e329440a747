#pragma once

#include "ui/figures/goals.h"
#include "ui/figures/lineup.h"

/// How long requests take. The line of the design numbered `emphasized` is drawn bolder, and on top.
namespace shardlab::ui {

struct NamedSubject {
    QString name;
    Subject subject;
};

/// All requests first, then each query, client group and tenant.
[[nodiscard]] std::vector<NamedSubject> subjectsOf(const Results& results);

[[nodiscard]] Figure percentileFigure(const Lineup& lineup, Subject subject, std::optional<std::size_t> emphasized);
/// These two are of P50 or P99.
[[nodiscard]] Figure latencyOverTimeFigure(const Lineup& lineup, std::optional<std::size_t> emphasized,
                                           Subject subject = {}, Metric metric = Metric::P99);
[[nodiscard]] Figure latencyByFanOutFigure(const Lineup& lineup, std::optional<std::size_t> emphasized,
                                           Subject subject = {}, Metric metric = Metric::P99);
[[nodiscard]] Figure latencyPartsFigure(const Lineup& lineup, Subject subject);
/// The p99 of each group of clients.
[[nodiscard]] Figure clientLatencyFigure(const Lineup& lineup);

} // namespace shardlab::ui
