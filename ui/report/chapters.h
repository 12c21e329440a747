#pragma once

#include "ui/report/report.h"
#include "ui/report/study.h"

/// The blocks of each chapter. One with nothing to say has none.
namespace shardlab::ui::report {

using Blocks = std::vector<Block>;

[[nodiscard]] Blocks summaryOf(const Study& study);
[[nodiscard]] Blocks findingsOf(const Study& study);
[[nodiscard]] Blocks alternativesOf(const Study& study);

[[nodiscard]] Blocks balanceOf(const Study& study);
[[nodiscard]] Blocks hotspotsOf(const Study& study);
[[nodiscard]] Blocks latencyOf(const Study& study);

[[nodiscard]] Blocks rebalanceOf(const Study& study);
[[nodiscard]] Blocks failuresOf(const Study& study);
[[nodiscard]] Blocks regionsOf(const Study& study);
[[nodiscard]] Blocks capacityOf(const Study& study);
[[nodiscard]] Blocks operatingOf(const Study& study);

[[nodiscard]] bool hasMeasurements(const Study& study);
[[nodiscard]] Blocks assumptionsOf(const Study& study);
[[nodiscard]] Blocks limitsOf(const Study& study);
/// `options` are those of the command beyond the study's own.
[[nodiscard]] Blocks reproductionOf(const Study& study, const std::vector<std::string>& options);

} // namespace shardlab::ui::report
