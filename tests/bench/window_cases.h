#pragma once

#include <filesystem>
#include <vector>

namespace shardlab::bench {

/// Writes scenarios that are each large in another way, with their data, and returns their files.
[[nodiscard]] std::vector<std::filesystem::path> writeWindowCases(const std::filesystem::path& folder);

} // namespace shardlab::bench
