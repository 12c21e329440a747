#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace shardlab::bench {

struct Timing {
    std::string step;
    double milliseconds = 0;
};

struct WindowTimes {
    std::vector<Timing> stalls;  ///< The most CPU time that the GUI thread took between two turns of its event loop.
    std::vector<Timing> waits;   ///< By the clock, from an edit to what it shows.
    std::vector<Timing> reports; ///< CPU time to write each format, once the results are there.
};

/// Works a window through every page and editor of a scenario. Saves what it sees in `pictures`, if that is given.
/// Throws InputError.
[[nodiscard]] WindowTimes timeWindow(const std::filesystem::path& scenario, const std::filesystem::path& pictures);

} // namespace shardlab::bench
