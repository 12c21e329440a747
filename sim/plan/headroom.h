#pragma once

#include "sim/plan/specimen.h"

namespace shardlab {

[[nodiscard]] Headroom findHeadroom(const Specimen& specimen, const RunControl& control);

/// From next to no traffic to somewhat past today's and past the headroom: a line by the estimate, and a few runs.
[[nodiscard]] std::vector<LoadPoint> traceLoadCurve(const Specimen& specimen, const Headroom& headroom,
                                                    const RunControl& control);

} // namespace shardlab
