#pragma once

#include <algorithm>
#include <cstdint>

namespace shardlab {

/// The last of `low` to `high` that passes a test which, once failed, stays failed; `low - 1` if none does. It looks
/// outward from a guess in ever longer steps and then halves, so that a good guess costs two tests.
[[nodiscard]] std::int64_t lastPassing(std::int64_t low, std::int64_t high, std::int64_t guess, auto passes)
{
    std::int64_t good = low - 1;
    std::int64_t bad = high + 1;
    std::int64_t next = guess;
    for (std::int64_t walked = 0; bad - good > 1;) {
        next = std::clamp(next, good + 1, bad - 1);
        const bool passed = passes(next);
        (passed ? good : bad) = next;
        const std::int64_t step = std::max<std::int64_t>(walked, 1);
        walked += step;
        next = good >= low && bad <= high ? good + (bad - good) / 2 : next + (passed ? step : -step);
    }
    return good;
}

} // namespace shardlab
