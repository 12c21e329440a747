#pragma once

#include <QObject>

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace shardlab::ui {

/// Threads that do jobs for the GUI thread. All that passes between the two goes through here, under one standard
/// mutex, which ThreadSanitizer can see where it cannot see Qt's.
///
/// They run at the usual priority. The only lower one that Qt offers on Linux is "idle", under which a run of a quarter
/// of a second does not end while other programs keep the cores busy.
class Workers : public QObject {
public:
    using Job = std::function<void()>;

    /// Threads are started as they are needed. With one, jobs are done in order.
    explicit Workers(std::size_t mostThreads) : m_mostThreads(mostThreads) {}
    /// Waits for the jobs, and drops the replies that are still to be made.
    ~Workers() override;
    Q_DISABLE_COPY_MOVE(Workers)

    void start(Job job);
    /// Drops the jobs that have not begun.
    void clear();
    void waitForDone();
    /// From any thread: has the GUI thread call `reply`, after those that came before it.
    void post(Job reply);

protected:
    void customEvent(QEvent* event) override;

private:
    void serve(const std::stop_token& stop);

    std::size_t m_mostThreads;
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::deque<Job> m_jobs;
    std::deque<Job> m_replies;
    std::size_t m_busy = 0;
    std::vector<std::jthread> m_threads; ///< Last, so that they have ended before the rest goes.
};

} // namespace shardlab::ui
