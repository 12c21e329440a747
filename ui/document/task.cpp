#include "ui/document/task.h"

#include <utility>

namespace shardlab::ui {

Task::Task(QObject* parent) : QObject(parent)
{
    m_delay.setSingleShot(true);
    connect(&m_delay, &QTimer::timeout, this, &Task::launch);
}

Task::~Task()
{
    supersede();
    m_workers.waitForDone();
}

void Task::cancel()
{
    supersede();
    setRunning(false);
}

void Task::schedule(Job job, std::chrono::milliseconds delay)
{
    supersede();
    m_waiting = std::move(job);
    if (delay.count() > 0)
        m_delay.start(delay);
    else
        launch();
    emit progressed(0);
    setRunning(true);
}

void Task::launch()
{
    TaskControl control{m_stop.get_token()};
    control.post = [this, stop = control.stop](std::function<void()> apply) {
        m_workers.post([stop, apply = std::move(apply)] {
            if (!stop.stop_requested())
                apply();
        });
    };
    control.progress = [this, post = control.post](double share) { post([this, share] { emit progressed(share); }); };

    m_workers.start([this, control, job = std::exchange(m_waiting, {})] {
        std::function<void()> finish;
        const auto fail = [&](const std::vector<Diagnostic>& diagnostics) {
            finish = [this, diagnostics] { emit failed(diagnostics); };
        };
        try {
            finish = job(control);
        } catch (const InputError& error) {
            fail(error.diagnostics());
        } catch (const std::exception& error) {
            // A bug, or no memory left. Ending the program would take unsaved work with it.
            fail({{{}, tr("Shardlab could not finish this: %1").arg(error.what()).toStdString(), {}}});
        }
        control.post([this, finish] {
            setRunning(false);
            finish();
        });
    });
}

void Task::supersede()
{
    m_delay.stop();
    m_workers.clear();
    m_waiting = {};
    std::exchange(m_stop, {}).request_stop();
}

void Task::setRunning(bool running)
{
    if (std::exchange(m_running, running) != running)
        emit runningChanged(running);
}

} // namespace shardlab::ui
