#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

namespace shardlab {

/// How a table lies in a CSV file.
struct FileLayout {
    char separator = ',';
    int firstLine = 1; ///< Of the header, or of the first row if there is none.
    bool hasHeader = true;
    std::size_t columns = 1;
    std::size_t usualCells = 1; ///< In most rows, counting the empty ones that trailing separators make.
};

/// Judges by the start of the file. Throws InputError if the file is empty.
[[nodiscard]] FileLayout detectLayout(const std::filesystem::path& file, std::optional<bool> hasHeader);

} // namespace shardlab
