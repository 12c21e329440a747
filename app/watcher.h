#pragma once

#include <chrono>
#include <functional>
#include <stop_token>

namespace shardlab::app {

/// While it lives, Ctrl-C asks long work to stop, and a terminal shows how far the work has come. A second Ctrl-C ends
/// the program at once.
class Watcher {
public:
    explicit Watcher(const char* activity);
    ~Watcher();
    Watcher(const Watcher&) = delete;
    Watcher& operator=(const Watcher&) = delete;

    [[nodiscard]] std::stop_token stopToken() const { return m_stop.get_token(); }
    [[nodiscard]] bool interrupted() const;

    /// Call it often: a signal handler may not request a stop, so Ctrl-C takes effect here.
    void report(double shareDone);

private:
    const char* m_activity;
    std::stop_source m_stop;
    std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
    void (*m_previousHandler)(int);
    double m_shareDone = 0;
    bool m_drawn = false;
};

/// Ctrl-C has stopped the command.
struct Interruption : std::exception {};

/// Calls `work(stopToken, progress)` under a Watcher, and returns the value of the std::optional that it returns.
/// `progress` is for the calling thread alone. Throws Interruption after Ctrl-C.
template <typename Work>
auto watched(Work work, const char* activity = "Simulating")
{
    Watcher watcher(activity);
    auto result = work(watcher.stopToken(), std::function<void(double)>([&](double share) { watcher.report(share); }));
    if (!result || watcher.interrupted())
        throw Interruption();
    return *std::move(result);
}

} // namespace shardlab::app
