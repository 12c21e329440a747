#pragma once

#include "models/workload/service_sampler.h"

#include <algorithm>

namespace shardlab {

/// A move goes in pieces of 256 kB, or in 200 a second if it is faster than that. This is how long one lasts.
[[nodiscard]] inline Duration copyPieceAt(BytesPerSecond rate)
{
    return toDuration(1e9 * std::max(256e3 / rate.count, 0.005));
}

} // namespace shardlab
