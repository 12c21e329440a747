#pragma once

#include <cstdint>

namespace shardlab::app {

enum class ExitStatus : std::uint8_t {
    Success = 0,
    GoalMissed = 1,
    BadInput = 2,
    Bug = 3,
    SystemFailure = 4, ///< No memory, no display, or nowhere to write.
    Interrupted = 130,
    PipeClosed = 141, ///< As shells report the signal.
};

} // namespace shardlab::app
