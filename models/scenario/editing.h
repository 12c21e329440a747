#pragma once

#include "models/scenario/outline.h"

/// What the edits of edit.h are made of. The text is valid TOML throughout.
namespace shardlab::editing {

using Keys = std::span<const std::string>;

/// The innermost block that a path leads into, and its assignment to that very path, if it has one.
struct Place {
    Block block;
    std::optional<std::size_t> index;

    [[nodiscard]] const Assignment* assignment() const { return index ? &block.assignments[*index] : nullptr; }
};

[[nodiscard]] std::size_t sharedLength(Keys first, Keys second);
[[nodiscard]] bool startsWith(Keys path, Keys prefix);
[[nodiscard]] std::string spliced(std::string_view text, std::size_t begin, std::size_t end,
                                  std::string_view insert = {});
[[nodiscard]] std::size_t lineStart(std::string_view text, std::size_t offset);

/// Before the line break.
[[nodiscard]] std::size_t lineEnd(std::string_view text, std::size_t offset);
[[nodiscard]] std::size_t nextLine(std::string_view text, std::size_t offset);

/// The first letter on the line that is not white space, from `offset` on; a line break if there is none.
[[nodiscard]] char firstLetter(std::string_view text, std::size_t offset);

/// With the text's own line breaks.
[[nodiscard]] std::string matchingLineBreaks(std::string_view insert, std::string_view text);
[[nodiscard]] Place locate(std::string_view text, const KeyPath& path);

/// The comma that follows a value in a list or in braces, if one does.
[[nodiscard]] std::optional<std::size_t> commaAfter(std::string_view text, std::size_t offset);

/// Without whatever is at the path.
[[nodiscard]] std::string removed(std::string_view text, const KeyPath& path);

} // namespace shardlab::editing
