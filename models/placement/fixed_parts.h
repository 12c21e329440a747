#pragma once

#include "models/placement/layout.h"

namespace shardlab {

/// Which parts of a key of its own table a step fixes. A part with no path stands for the row itself.
[[nodiscard]] PartSet partsFixedBy(const Step& step, std::span<const Expression> key, Router router,
                                   const Dataset& data);

} // namespace shardlab
