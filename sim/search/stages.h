#pragma once

#include "sim/study/jobs.h"

#include <cmath>
#include <thread>
#include <utility>

/// For studies that run one lot of jobs after another.
namespace shardlab {

[[nodiscard]] inline unsigned threadsOf(const JobOptions& options)
{
    return options.threads > 0 ? options.threads : std::max(1U, std::thread::hardware_concurrency());
}

/// For jobs that take the whole study from one share done to another.
[[nodiscard]] inline JobOptions stageOf(JobOptions options, double from, double to)
{
    if (options.progress)
        options.progress = [whole = options.progress, from, to](double share) { whole(std::lerp(from, to, share)); };
    return options;
}

/// At most `count` of them, two or more, from the first to the last.
[[nodiscard]] inline std::vector<std::size_t> evenlySpaced(const std::vector<std::size_t>& all, std::size_t count)
{
    std::vector<std::size_t> some(std::min(count, all.size()));
    for (std::size_t step = 0; step < some.size(); ++step)
        some[step] = all[all.size() <= count ? step : step * (all.size() - 1) / (count - 1)];
    return some;
}

/// False if it was stopped.
template <class Job>
[[nodiscard]] bool runStage(std::size_t count, const JobOptions& options, Job job)
{
    if (options.progress)
        options.progress(0); // Jobs too short to report would otherwise keep Ctrl-C from being noticed.
    runInParallel(count, options, [&](std::size_t index, const RunControl& control) { job(index, control.stop); });
    return !options.stop.stop_requested();
}

} // namespace shardlab
