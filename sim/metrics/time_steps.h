#pragma once

#include "models/scenario/scenario.h"
#include "models/workload/dice.h"

#include <algorithm>

namespace shardlab {

/// The measured time, from the end of the warm-up to the end of the run, in equal steps.
class TimeSteps {
public:
    TimeSteps(const RunSettings& run, std::size_t count)
        : m_start(run.warmup), m_length(run.duration - run.warmup), m_count(count)
    {
    }

    [[nodiscard]] std::size_t count() const { return m_count; }
    [[nodiscard]] Duration start() const { return m_start; }
    [[nodiscard]] Duration end() const { return m_start + m_length; }
    [[nodiscard]] double seconds() const { return toSeconds(m_length); }
    [[nodiscard]] double stepSeconds() const { return seconds() / static_cast<double>(m_count); }

    [[nodiscard]] Duration startOf(std::size_t step) const
    {
        return m_start + Duration{static_cast<std::int64_t>((static_cast<Wide>(m_length.count()) * step + m_count - 1) /
                                                            m_count)};
    }

    /// For a time within the measured time.
    [[nodiscard]] std::size_t stepAt(Duration time) const
    {
        return static_cast<std::size_t>(static_cast<Wide>((time - m_start).count()) * m_count /
                                        static_cast<Wide>(m_length.count()));
    }

private:
    Duration m_start;
    Duration m_length;
    std::size_t m_count;
};

/// The largest number that divides `count` and is at most `most`, or else 1.
[[nodiscard]] inline std::size_t divisorWithin(std::size_t count, std::size_t most)
{
    std::size_t divisor = std::clamp<std::size_t>(most, 1, count);
    while (count % divisor != 0)
        --divisor;
    return divisor;
}

/// Remembers the step that it was last moved to, since the next time is nearly always in it too.
struct StepCursor {
    std::size_t step = 0;
    Duration start{};
    Duration end{};

    [[nodiscard]] bool holds(Duration from, Duration until) const { return start <= from && until < end; }

    void moveTo(const TimeSteps& steps, Duration time)
    {
        step = steps.stepAt(time);
        start = steps.startOf(step);
        end = steps.startOf(step + 1);
    }
};

} // namespace shardlab
