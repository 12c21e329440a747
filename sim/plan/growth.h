#pragma once

#include "sim/plan/sizes.h"

namespace shardlab {

struct Runway {
    std::optional<double> month; ///< Nothing if it lasts to the horizon.
    Basis basis = Basis::Simulated;
    std::string limit;
};

/// Until when a cluster holds under the scenario's growth, looking from some month on.
[[nodiscard]] Runway findRunway(const Specimen& specimen, double from, const RunControl& control);

/// For a scenario that has `growth`.
[[nodiscard]] GrowthPlan planGrowth(const DesignSizes& sizes, const RunControl& control);

} // namespace shardlab
