#pragma once

#include "models/core/diagnostic.h"
#include "ui/document/workers.h"

#include <QObject>
#include <QTimer>

#include <functional>
#include <stop_token>

namespace shardlab::ui {

/// What a function that runs off the GUI thread is given. It may be copied to further threads.
struct TaskControl {
    std::stop_token stop;
    std::function<void(double)> progress; ///< Takes the share done, and emits Task::progressed.
    /// Runs a function on the GUI thread, unless the work has been superseded by then. For results along the way.
    std::function<void(std::function<void()>)> post;
};

/// Runs one function at a time off the GUI thread. Starting another stops the one before, and drops whatever that still
/// reports. The destructor waits for the work, which should therefore heed its stop token.
///
///     m_task.start([scenario](const TaskControl& control) { return plan(*scenario, control.stop); },
///                  [this](Plan plan) { present(plan); });
class Task : public QObject {
    Q_OBJECT

public:
    explicit Task(QObject* parent = nullptr);
    ~Task() override;
    Q_DISABLE_COPY_MOVE(Task)

    /// After `delay`, calls `work(control)` on another thread and then `done(result)` on this one. If `work` throws,
    /// `failed` is emitted instead; if it was stopped, neither happens.
    template <typename Work, typename Done>
    void start(Work work, Done done, std::chrono::milliseconds delay = {})
    {
        schedule(
            [work = std::move(work), done = std::move(done)](const TaskControl& control) -> std::function<void()> {
                auto result = std::make_shared<decltype(work(control))>(work(control));
                return [done, result] { done(std::move(*result)); };
            },
            delay);
    }

    void cancel();
    [[nodiscard]] bool isRunning() const { return m_running; }

signals:
    void runningChanged(bool running);
    void progressed(double share);
    /// An InputError's diagnostics, or one that describes any other exception.
    void failed(const std::vector<shardlab::Diagnostic>& diagnostics);

private:
    /// Returns what is to be done with its result.
    using Job = std::function<std::function<void()>(const TaskControl&)>;

    void schedule(Job job, std::chrono::milliseconds delay);
    void launch();
    void supersede();
    void setRunning(bool running);

    Job m_waiting;
    std::stop_source m_stop;
    bool m_running = false;
    QTimer m_delay;
    Workers m_workers{3}; ///< Spare ones let a job start while those before it finish a step that cannot be stopped.
};

} // namespace shardlab::ui
