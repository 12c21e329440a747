#include "ui/document/runner.h"

#include "models/scenario/read.h"
#include "sim/study/compare.h"

namespace shardlab::ui {

Runner::Runner()
{
    // A second thread lets a job start while the one before it finishes reading a sample, which cannot be stopped.
    m_pool.setMaxThreadCount(2);
    m_delay.setSingleShot(true);
    connect(&m_delay, &QTimer::timeout, this, [this] { m_pool.start([this, job = m_job] { work(job); }); });
}

Runner::~Runner()
{
    supersede();
    m_pool.waitForDone();
}

void Runner::start(std::string text, std::filesystem::path file, std::chrono::milliseconds delay)
{
    supersede();
    m_job.text = std::move(text);
    m_job.file = std::move(file);
    m_delay.start(delay);
    emit progressed(0);
    enter(State::Running);
}

void Runner::cancel()
{
    if (m_state != State::Running)
        return;
    supersede();
    enter(State::Cancelled);
}

void Runner::forget()
{
    supersede();
    m_scenario.reset();
    m_results.reset();
    m_diagnostics.clear();
    enter(State::Cancelled);
}

void Runner::supersede()
{
    m_delay.stop();
    m_pool.clear();
    m_job.stop.request_stop();
    m_job = {m_job.number + 1};
}

void Runner::work(const Job& job)
{
    const auto fail = [&](const std::vector<Diagnostic>& diagnostics) {
        report(job, [this, diagnostics] {
            m_diagnostics = diagnostics;
            enter(State::Invalid);
        });
    };
    try {
        const auto scenario = std::make_shared<const Scenario>(readScenario(job.text, job.file));
        report(job, [this, scenario] {
            m_scenario = scenario;
            m_diagnostics.clear();
            emit changed();
        });
        const auto progress = [&](double share) { report(job, [this, share] { emit progressed(share); }); };
        if (auto results = compare(*scenario, {.stop = job.stop.get_token(), .progress = progress, .detail = true})) {
            report(job, [this, shared = std::make_shared<const Results>(std::move(*results))] {
                m_results = shared;
                enter(State::UpToDate);
            });
        }
    } catch (const InputError& error) {
        fail(error.diagnostics());
    } catch (const std::exception& error) {
        // A bug, or no memory left. Ending the program would take unsaved work with it.
        fail({{{}, tr("The simulation failed: %1").arg(error.what()).toStdString(), {}}});
    }
}

void Runner::report(const Job& job, std::function<void()> apply)
{
    const auto applyIfCurrent = [this, number = job.number, apply = std::move(apply)] {
        if (number == m_job.number)
            apply();
    };
    QMetaObject::invokeMethod(this, applyIfCurrent, Qt::QueuedConnection);
}

void Runner::enter(State state)
{
    m_state = state;
    emit changed();
}

} // namespace shardlab::ui
