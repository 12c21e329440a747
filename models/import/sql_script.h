#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <string>

namespace shardlab::sql {

struct ScriptStatement {
    int line = 0;
    std::string text;                 ///< Without its semicolon.
    std::deque<std::string> comments; ///< The last `--` comments above it, without the dashes.
};

/// Streams a file of SQL as psql would: meta-commands and the rows of a COPY are passed over. `take` returns whether
/// to go on. Throws InputError.
void readScript(const std::filesystem::path& file, const std::function<bool(const ScriptStatement&)>& take);

} // namespace shardlab::sql
