#include "sim/study/jobs.h"

#include <future>
#include <numeric>
#include <thread>

namespace shardlab {

void runInParallel(std::size_t count, const JobOptions& options,
                   const std::function<void(std::size_t, const RunControl&)>& job)
{
    std::stop_source stop;
    const std::stop_callback passOn{options.stop, [&] { stop.request_stop(); }};
    std::vector<std::atomic<double>> progress(count);
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        try {
            for (std::size_t index = next++; index < count && !stop.stop_requested(); index = next++) {
                job(index, {stop.get_token(), &progress[index]});
                progress[index] = 1;
            }
        } catch (...) {
            stop.request_stop();
            throw;
        }
    };

    const std::size_t threads =
        options.threads > 0 ? options.threads : std::max(1U, std::thread::hardware_concurrency());
    std::vector<std::future<void>> workers;
    while (workers.size() < std::min(threads, count))
        workers.push_back(std::async(std::launch::async, work));
    for (std::future<void>& worker : workers) {
        while (worker.wait_for(std::chrono::milliseconds{50}) == std::future_status::timeout) {
            if (options.progress)
                options.progress(std::accumulate(progress.begin(), progress.end(), 0.0) / static_cast<double>(count));
        }
        worker.get();
    }
}

} // namespace shardlab
