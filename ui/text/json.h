#pragma once

#include "sim/metrics/results.h"

#include <string>

namespace shardlab::text {

struct JsonOptions {
    bool series = false; ///< Adds each design's timeline, which can be many times the rest.
};

/// One line of JSON, as docs/json.md describes it. A figure that is missing or not finite is null.
[[nodiscard]] std::string toJson(const Results& results, JsonOptions options = {});

} // namespace shardlab::text
