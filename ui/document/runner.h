#pragma once

#include "sim/metrics/results.h"
#include "ui/document/standing.h"
#include "ui/document/task.h"

#include <filesystem>

namespace shardlab::ui {

struct Picture;
class ResultCache;

/// Reads and simulates a scenario's text off the GUI thread. Only the designs that have changed run again. The last
/// good scenario and results stay until there are new ones.
class Runner : public QObject {
    Q_OBJECT

public:
    enum class State : std::uint8_t { Running, UpToDate, Cancelled, Invalid };
    /// While someone types, the work waits for a gap between keys, and a mistake for a real pause.
    enum class Pace : std::uint8_t { AtOnce, Typing };

    Runner();
    ~Runner() override;
    Q_DISABLE_COPY_MOVE(Runner)

    void start(std::string text, std::filesystem::path file, Pace pace = Pace::AtOnce);
    void cancel();
    /// Drops the scenario and the results, for when another file is opened.
    void forget();

    [[nodiscard]] State state() const { return m_state; }
    [[nodiscard]] const std::shared_ptr<const Scenario>& scenario() const { return m_scenario; }
    /// They are those of `shardlab run` only in the state UpToDate; otherwise see `standings`.
    [[nodiscard]] const std::shared_ptr<const Results>& results() const;
    /// A design that is not listed is stale.
    [[nodiscard]] const Standings& standings() const;
    [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return m_diagnostics; }

signals:
    void changed();
    void progressed(double share);

private:
    Picture work(const std::string& text, const std::filesystem::path& file, Pace pace, Picture picture,
                 const TaskControl& control);
    void show(Picture picture, State state);
    void markAllStale(State state);
    void enter(State state);

    State m_state = State::Cancelled;
    std::shared_ptr<const Scenario> m_scenario;
    std::unique_ptr<Picture> m_picture;
    std::vector<Diagnostic> m_diagnostics;
    std::unique_ptr<ResultCache> m_cache;
    QTimer m_doubt; ///< Runs from an edit until it is known which designs that has changed.
    Task m_task;    ///< Last, so that its work has ended before the rest goes.
};

} // namespace shardlab::ui
