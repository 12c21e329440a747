// Prints how soon the window answers an edit, and the longest that its thread is ever busy.
// Usage: window_latency SCENARIO...

#include "models/scenario/edit.h"
#include "ui/document/design_text.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QSettings>
#include <QTabBar>
#include <QTabWidget>
#include <QTemporaryDir>

#include <fmt/core.h>

#include <algorithm>
#include <ctime>

using namespace shardlab;
using namespace shardlab::ui;

namespace {

double millisecondsOn(clockid_t clock)
{
    timespec time{};
    clock_gettime(clock, &time);
    return (1e3 * static_cast<double>(time.tv_sec)) + (1e-6 * static_cast<double>(time.tv_nsec));
}

double now()
{
    return millisecondsOn(CLOCK_MONOTONIC);
}

/// The longest gap between the beats of a timer that asks for one every millisecond.
struct Stall {
    double wall = 0;
    double cpu = 0; ///< Of the GUI thread alone, which other programs do not lengthen.
};

class Bench {
public:
    Bench()
    {
        m_window.resize(1440, 900);
        m_window.show();
        rest();
    }

    void measure(const std::string& file)
    {
        fmt::print("\n{}\n\n", file);
        fmt::print("| Step | First figures | First picture | Final | Longest stall |\n"
                   "| --- | --: | --: | --: | --: |\n");
        time("open", [&] { document().open(file); });
        QTabBar& pages = *m_window.findChild<QTabBar*>("pages");
        for (int page = 0; page < pages.count(); ++page) {
            if (!pages.isTabVisible(page))
                continue;
            const std::string title = pages.tabText(page).toStdString();
            time("show " + title, [&] { pages.setCurrentIndex(page); }, false);
            time("add a node, on " + title, [&] { addNode(); });
        }
        pages.setCurrentIndex(0);
        rest();
        time("undo", [&] { document().history().undo(); });
        time("type a comment", [&] { document().type(document().text() + "# More\n"); });
        time("change the seed of all designs", [&] { change({"run", "seed"}, 2); });
        time("select another design", [&] { document().select(document().designs().back()); }, false);
        QTabWidget& editors = *m_window.findChild<QWidget*>("inspector")->findChild<QTabWidget*>();
        for (int editor = editors.count() - 1; editor >= 0; --editor)
            time(
                "show the editor " + editors.tabText(editor).toStdString(), [&] { editors.setCurrentIndex(editor); },
                false);
    }

private:
    Document& document() { return m_window.document(); }

    void change(const KeyPath& path, std::int64_t value)
    {
        document().edit({}, [&](const std::string& text) { return withValue(text, path, std::to_string(value)); });
    }

    void addNode()
    {
        const std::string& design = document().selectedDesign();
        change({"design", design, "nodes"}, settingsOfDesign(document().outline(), design)["nodes"].integer() + 1);
    }

    /// Runs the event loop until `done`, which is asked at each beat, and so after what came before has been drawn.
    void runUntil(const std::function<bool()>& done)
    {
        QEventLoop loop;
        QTimer beat;
        beat.setTimerType(Qt::PreciseTimer);
        beat.callOnTimeout([&] {
            QApplication::sendPostedEvents();
            const Stall last = std::exchange(m_beat, {now(), millisecondsOn(CLOCK_THREAD_CPUTIME_ID)});
            m_stall = {std::max(m_stall.wall, m_beat.wall - last.wall), std::max(m_stall.cpu, m_beat.cpu - last.cpu)};
            if (done())
                loop.quit();
        });
        beat.start(1);
        loop.exec();
    }

    /// Until a quarter of a second passes in which no thread has had much to do, since pages have work of their own.
    void rest()
    {
        for (double used = 1e3; used > 50;) {
            const double before = millisecondsOn(CLOCK_PROCESS_CPUTIME_ID);
            runUntil([end = now() + 250] { return now() > end; });
            used = millisecondsOn(CLOCK_PROCESS_CPUTIME_ID) - before;
        }
    }

    void time(const std::string& step, const std::function<void()>& act, bool edits = true)
    {
        m_stall = {};
        m_beat = {now(), millisecondsOn(CLOCK_THREAD_CPUTIME_ID)};
        const double start = now();
        const double used = millisecondsOn(CLOCK_PROCESS_CPUTIME_ID);
        const Runner& runner = document().runner();
        act();
        // Until the runner speaks again, its standings are those from before the edit.
        bool answered = !edits;
        const QObject listener;
        QObject::connect(&runner, &Runner::changed, &listener, [&] { answered = true; });
        std::array<std::string, 3> cells;
        runUntil([&] {
            const auto found = runner.standings().find(document().selectedDesign());
            const Standing standing = answered && found != runner.standings().end() ? found->second : Standing{};
            const bool picture = standing.basis != Standing::Basis::Stale;
            const std::array reached{picture || standing.glance, picture, runner.state() != Runner::State::Running};
            for (std::size_t stage = 0; stage < cells.size(); ++stage) {
                if (edits && reached.at(stage) && cells.at(stage).empty())
                    cells.at(stage) =
                        fmt::format("{:.0f} ({:.0f})", now() - start, millisecondsOn(CLOCK_PROCESS_CPUTIME_ID) - used);
            }
            return reached.back();
        });
        if (!runner.diagnostics().empty())
            throw InputError(runner.diagnostics());
        rest();
        fmt::print("| {} | {} | {} | {} | {:.0f} ({:.0f}) |\n", step, cells[0], cells[1], cells[2], m_stall.wall,
                   m_stall.cpu);
        std::fflush(stdout);
    }

    MainWindow m_window;
    Stall m_beat; ///< The clocks at the last one.
    Stall m_stall;
};

} // namespace

int main(int argc, char** argv)
{
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    const QTemporaryDir settings;
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, settings.path());
    fmt::print(
        "Milliseconds by the clock, and in brackets of CPU: that of all threads, or for a stall of the GUI thread.\n");
    try {
        for (const QString& file : QApplication::arguments().mid(1))
            Bench().measure(file.toStdString());
    } catch (const InputError& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 2;
    }
    return 0;
}
