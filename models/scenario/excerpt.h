#pragma once

#include <functional>
#include <string>

namespace shardlab {

/// Rewrites the part of a valid text that holds the sections under `key`, or all of it if they are not under headers.
/// Each edit parses what it is given, so a long run of them in a large file is much quicker this way.
[[nodiscard]] std::string withinSections(const std::string& text, const std::string& key,
                                         const std::function<std::string(const std::string&)>& rewrite);

} // namespace shardlab
