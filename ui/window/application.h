#pragma once

#include <filesystem>
#include <optional>

namespace shardlab {

/// Shows the window on a scenario, or on its start page, until it is closed. Returns the exit status.
/// Throws InputError if the file cannot be read; mistakes in it are shown in the window.
int runWindow(int& argc, char** argv, const std::optional<std::filesystem::path>& file);

} // namespace shardlab
