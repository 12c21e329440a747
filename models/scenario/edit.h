#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Changes to a scenario's text that leave its comments, order and layout alone.
namespace shardlab {

/// The keys from the top of the file down to a setting: {"design", "by_date", "nodes"}. An entry of a
/// list goes by its number: {"event", "0", "at"}.
using KeyPath = std::vector<std::string>;

/// `value` is TOML, such as `12` or `["tenant_id"]`. Adds the key, and its section, if they are missing. A line that
/// was marked `# measured` and changes its value is marked `# assumed`.
/// Throws InputError if the text or the result is not TOML.
[[nodiscard]] std::string withValue(std::string_view text, const KeyPath& path, std::string_view value);

/// Removes a key, an entry of a list, or a whole section with the comment just above it; the text is unchanged if it
/// has none. Throws InputError if the text is not TOML.
[[nodiscard]] std::string withoutKey(std::string_view text, const KeyPath& path);

/// Adds `value` to the end of a list, which may be missing. A table, such as `{ at = "1min" }`, becomes a section of
/// its own in a list at the top of the file: `[[event]]`. Throws InputError as withValue does, or if it is no list.
[[nodiscard]] std::string withAppended(std::string_view text, const KeyPath& list, std::string_view value);

/// Adds `[design.by_tenant]` after the sections that are most like it. `lines` are TOML, comments allowed, and
/// `comment` goes above the header. Throws InputError if the path is taken, or the text or the lines are not TOML.
[[nodiscard]] std::string withSection(std::string_view text, const KeyPath& path, std::string_view lines,
                                      std::string_view comment = {});

/// Gives the last key of a path another name, wherever it is spelt; values that refer to it stay as they are.
/// Throws InputError if the text is not TOML, or the name is taken.
[[nodiscard]] std::string withRenamedKey(std::string_view text, const KeyPath& path, std::string_view name);

/// Another name for the last key of a path, or another string as its value.
struct Respelling {
    enum class Part : std::uint8_t { Name, String };
    KeyPath path; ///< As it is before any of the respellings.
    Part part = Part::Name;
    std::string text; ///< Without quotes.
};

/// Makes them all in one pass. Throws InputError if the text or the result is not TOML.
[[nodiscard]] std::string respelled(std::string_view text, std::span<const Respelling> respellings);

/// Sets the comment at the end of the line that holds a value, such as "measured: 25,900 rows"; an empty one removes
/// it. The text is unchanged if there is no such line. Throws InputError if the text is not TOML.
[[nodiscard]] std::string withComment(std::string_view text, const KeyPath& path, std::string_view comment);

/// The TOML that the text has at a path, if any; a section comes as an inline table.
/// Throws InputError if the text is not TOML.
[[nodiscard]] std::optional<std::string> valueAt(std::string_view text, const KeyPath& path);

[[nodiscard]] std::string tomlString(std::string_view text);
[[nodiscard]] std::string tomlStrings(std::span<const std::string> texts);

} // namespace shardlab
