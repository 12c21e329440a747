#pragma once

#include "sim/plan/capacity.h"

/// For commands that write a changed copy of a scenario.
namespace shardlab::app {

/// Throws InputError if it is the scenario or a file that the scenario names, or if it has no folder to go in; and
/// std::system_error if it cannot be written there.
void checkScenarioOutput(const std::filesystem::path& output, const ScenarioSource& source);

/// Its relative paths go on naming the same files. Throws std::system_error.
void writeScenario(const std::filesystem::path& output, std::string text, const ScenarioSource& source);

} // namespace shardlab::app
