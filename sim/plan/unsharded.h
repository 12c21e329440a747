#pragma once

#include "sim/plan/sizes.h"

namespace shardlab {

/// Tries one server of each type, then one with read replicas, then one behind a cache. Nothing if none holds with a
/// tenth more traffic than today.
[[nodiscard]] std::optional<Unsharded> findUnsharded(const Bench& bench, const RunControl& control);

} // namespace shardlab
