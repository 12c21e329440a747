#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace shardlab::text {

/// One line that shows as the plain text does, in a paragraph or a table's cell.
[[nodiscard]] std::string escapeMarkdown(std::string_view text);

/// The first row holds the headings, and all cells are plain text. Columns after the first `textColumns` align right.
[[nodiscard]] std::string markdownTable(const std::vector<std::vector<std::string>>& rows, std::size_t textColumns);

} // namespace shardlab::text
