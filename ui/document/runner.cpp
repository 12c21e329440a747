#include "ui/document/runner.h"

#include "models/scenario/read.h"
#include "ui/document/refinement.h"

#include <condition_variable>

namespace shardlab::ui {
namespace {

using namespace std::chrono_literals;

constexpr auto gapBetweenKeys = 80ms;
constexpr auto pauseBeforeMistakes = 350ms;
/// Most edits are understood sooner than this, and so need not fade the designs that they leave alone.
constexpr auto benefitOfTheDoubt = 100ms;

void sleepUnlessStopped(std::chrono::milliseconds time, const std::stop_token& stop)
{
    std::mutex mutex;
    std::unique_lock lock{mutex};
    std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
}

Scenario readAtPace(const std::string& text, const std::filesystem::path& file, Runner::Pace pace,
                    const std::stop_token& stop)
{
    try {
        return readScenario(text, file);
    } catch (const InputError&) {
        if (pace == Runner::Pace::Typing)
            sleepUnlessStopped(pauseBeforeMistakes, stop);
        throw;
    }
}

} // namespace

Runner::Runner() : m_picture(std::make_unique<Picture>()), m_cache(std::make_unique<ResultCache>())
{
    m_doubt.setSingleShot(true);
    connect(&m_doubt, &QTimer::timeout, this, [this] { markAllStale(m_state); });
    connect(&m_task, &Task::progressed, this, &Runner::progressed);
    connect(&m_task, &Task::failed, this, [this](const std::vector<Diagnostic>& diagnostics) {
        m_diagnostics = diagnostics;
        markAllStale(State::Invalid);
    });
}

Runner::~Runner() = default;

void Runner::start(std::string text, std::filesystem::path file, Pace pace)
{
    const auto delay = pace == Pace::Typing ? gapBetweenKeys : 0ms;
    m_task.start([this, text = std::move(text), file = std::move(file), pace, picture = *m_picture](
                     const TaskControl& control) { return work(text, file, pace, picture, control); },
                 [this](Picture picture) { show(std::move(picture), State::UpToDate); }, delay);
    if (!m_doubt.isActive() || pace == Pace::Typing)
        m_doubt.start(delay + benefitOfTheDoubt);
    enter(State::Running);
}

void Runner::cancel()
{
    if (m_state != State::Running)
        return;
    m_task.cancel();
    if (m_doubt.isActive())
        markAllStale(State::Cancelled);
    else
        enter(State::Cancelled);
}

void Runner::forget()
{
    m_task.cancel();
    m_scenario.reset();
    m_diagnostics.clear();
    show({}, State::Cancelled);
}

const std::shared_ptr<const Results>& Runner::results() const
{
    return m_picture->results;
}

const Standings& Runner::standings() const
{
    return m_picture->standings;
}

/// Runs off the GUI thread.
Picture Runner::work(const std::string& text, const std::filesystem::path& file, Pace pace, Picture picture,
                     const TaskControl& control)
{
    const Outline outline = Outline::parse(text);
    // Taken first, so that a file which changes while it is read has another stamp the next time.
    const std::string stamp = stampOfFiles(outline, file.parent_path());
    const auto scenario = std::make_shared<const Scenario>(readAtPace(text, file, pace, control.stop));
    control.post([this, scenario] {
        m_scenario = scenario;
        m_diagnostics.clear();
    });
    const auto publish = [&](const Picture& next) { control.post([this, next] { show(next, State::Running); }); };
    return refine(std::move(picture), *scenario, runKeysOf(*scenario, outline, stamp), *m_cache,
                  {control.stop, control.progress, publish});
}

void Runner::show(Picture picture, State state)
{
    m_doubt.stop();
    *m_picture = std::move(picture);
    enter(state);
}

void Runner::markAllStale(State state)
{
    m_doubt.stop();
    m_picture->standings.clear();
    enter(state);
}

void Runner::enter(State state)
{
    m_state = state;
    emit changed();
}

} // namespace shardlab::ui
