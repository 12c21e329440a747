#pragma once

#include "sim/plan/capacity.h"

namespace shardlab {

/// A hash of this version of the program, the scenario's text, its overrides and these further ones, and the bytes of
/// every file that any of them names. Where the files lie does not count.
[[nodiscard]] std::string fingerprintOf(const ScenarioSource& source, std::span<const std::string> overrides);

} // namespace shardlab
