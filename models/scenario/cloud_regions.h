#pragma once

#include "models/core/quantities.h"

#include <optional>
#include <string>
#include <vector>

/// The regions of AWS and Azure whose round trips are built in.
namespace shardlab {

[[nodiscard]] std::vector<std::string> cloudRegions();

/// Nothing unless they are two regions of one cloud.
[[nodiscard]] std::optional<Duration> cloudRoundTrip(std::string_view one, std::string_view other);

} // namespace shardlab
