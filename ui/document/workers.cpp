#include "ui/document/workers.h"

#include <QCoreApplication>
#include <QEvent>

#include <utility>

namespace shardlab::ui {
namespace {

Workers::Job takeFirst(std::deque<Workers::Job>& queue)
{
    Workers::Job first = std::move(queue.front());
    queue.pop_front();
    return first;
}

} // namespace

Workers::~Workers()
{
    waitForDone();
}

void Workers::start(Job job)
{
    const std::scoped_lock lock{m_mutex};
    m_jobs.push_back(std::move(job));
    if (m_threads.size() < std::min(m_mostThreads, m_busy + m_jobs.size()))
        m_threads.emplace_back([this](const std::stop_token& stop) { serve(stop); });
    m_changed.notify_all();
}

void Workers::clear()
{
    const std::scoped_lock lock{m_mutex};
    m_jobs.clear();
}

void Workers::waitForDone()
{
    std::unique_lock lock{m_mutex};
    m_changed.wait(lock, [this] { return m_jobs.empty() && m_busy == 0; });
}

void Workers::post(Job reply)
{
    const std::scoped_lock lock{m_mutex};
    m_replies.push_back(std::move(reply));
    QCoreApplication::postEvent(this, new QEvent(QEvent::User));
}

void Workers::customEvent(QEvent* /*event*/)
{
    std::unique_lock lock{m_mutex};
    const Job reply = takeFirst(m_replies);
    lock.unlock();
    reply();
}

void Workers::serve(const std::stop_token& stop)
{
    std::unique_lock lock{m_mutex};
    while (m_changed.wait(lock, stop, [this] { return !m_jobs.empty(); })) {
        Job job = takeFirst(m_jobs);
        ++m_busy;
        lock.unlock();
        std::exchange(job, {})(); // What it holds is freed here too, outside the lock.
        lock.lock();
        --m_busy;
        m_changed.notify_all();
    }
}

} // namespace shardlab::ui
