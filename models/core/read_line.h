#pragma once

#include <iosfwd>
#include <string>

namespace shardlab {

/// Like std::getline, but drops a carriage return before the line break too, and gives up on an endless line: one that
/// comes back longer than `mostBytes` is unfinished.
[[nodiscard]] bool readLine(std::istream& in, std::string& line, std::size_t mostBytes);

} // namespace shardlab
