#include "tests/bench/window_stalls.h"

#include "models/scenario/edit.h"
#include "ui/controls/theme.h"
#include "ui/document/design_text.h"
#include "ui/pages/figure_view.h"
#include "ui/report/write.h"
#include "ui/window/main_window.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QElapsedTimer>
#include <QPlainTextEdit>
#include <QScrollArea>
#include <QScrollBar>
#include <QTabBar>
#include <QTabWidget>
#include <QTemporaryDir>
#include <QTest>
#include <QTreeWidget>

#include <algorithm>
#include <ctime>

namespace shardlab::bench {
namespace {

using namespace ui;
namespace fs = std::filesystem;

constexpr QSize usualSize(1440, 900);
constexpr QSize leastSize(1280, 720);

double millisecondsOn(clockid_t clock)
{
    timespec time{};
    clock_gettime(clock, &time);
    return (1e3 * static_cast<double>(time.tv_sec)) + (1e-6 * static_cast<double>(time.tv_nsec));
}

double onThisThread()
{
    return millisecondsOn(CLOCK_THREAD_CPUTIME_ID);
}

double onOtherThreads()
{
    return millisecondsOn(CLOCK_PROCESS_CPUTIME_ID) - onThisThread();
}

void keepHighest(std::vector<Timing>& timings, const std::string& step, double milliseconds)
{
    auto found = std::ranges::find(timings, step, &Timing::step);
    if (found == timings.end())
        timings.push_back({step, milliseconds});
    else
        found->milliseconds = std::max(found->milliseconds, milliseconds);
}

class Bench {
public:
    Bench(fs::path scenario, fs::path pictures) : m_scenario(std::move(scenario)), m_pictures(std::move(pictures))
    {
        m_window.resize(usualSize);
        m_window.show();
        drain();
    }

    WindowTimes measure()
    {
        edit("Open", [&] { document().open(m_scenario); });
        QTabBar& pages = *m_window.findChild<QTabBar*>("pages");
        for (int page = pages.count() - 1; page >= 0; --page) {
            if (pages.isTabVisible(page))
                visit(pages, page);
        }
        edit("Change one design", [&] { addNode(); });
        edit("Undo", [&] { document().history().undo(); });
        time("Change the theme", [] { applyAppearance(Appearance::Dark); });
        time("Change the theme", [] { applyAppearance(Appearance::Light); });
        writeReports();
        workEditors();
        return std::move(m_times);
    }

private:
    Document& document() { return m_window.document(); }

    template <class Widget>
    QList<Widget*> visible()
    {
        QList<Widget*> found;
        for (QWidget* widget : m_window.findChildren<QWidget*>()) {
            if (auto* wanted = dynamic_cast<Widget*>(widget); wanted != nullptr && widget->isVisible())
                found.append(wanted);
        }
        return found;
    }

    template <class Widget = QAbstractButton>
    Widget* named(const QString& name)
    {
        const QList<Widget*> all = visible<Widget>();
        const auto found = std::ranges::find(all, name, &QWidget::accessibleName);
        if (found == all.end())
            throw InputError({.file = m_scenario.string()}, "the window has no control " + name.toStdString(), {});
        return *found;
    }

    void addNode()
    {
        const std::string& design = document().selectedDesign();
        const Outline nodes = settingsOfDesign(document().outline(), design)["nodes"];
        const Outline& count = nodes.entries.empty() ? nodes : nodes.entries.front();
        KeyPath path{"design", design, "nodes"};
        if (!nodes.entries.empty())
            path.push_back(count.key);
        document().edit(
            {}, [&](const std::string& text) { return withValue(text, path, std::to_string(count.integer() + 1)); });
    }

    void visit(QTabBar& pages, int page)
    {
        const std::string title = pages.tabText(page).toStdString();
        const std::string step = "Page: " + title;
        time(step, [&] { pages.setCurrentIndex(page); });
        awaitBackground(step, m_pictures.empty() ? 2'000 : 60'000);
        portray(title);
        for (QComboBox* choice : m_window.findChildren<QComboBox*>("pageChoice")) {
            for (int index = std::min(choice->count(), 5) - 1; index >= 0 && choice->isVisible(); --index) {
                choice->setCurrentIndex(index);
                time(step, [&] { emit choice->activated(index); });
            }
        }
        for (FigureView* view : visible<FigureView>()) {
            for (const double across : {0.3, 0.6}) {
                const QPointF point(view->width() * across, view->height() * 0.55);
                QMouseEvent move(QEvent::MouseMove, point, view->mapToGlobal(point), {}, {}, {});
                time("Point at a chart", [&] { QApplication::sendEvent(view, &move); });
            }
            for (const Qt::Key key : {Qt::Key_Plus, Qt::Key_0})
                time("Zoom", [&] { QTest::keyClick(view, key); });
            QEvent leave(QEvent::Leave);
            time("Point at a chart", [&] { QApplication::sendEvent(view, &leave); });
        }
        for (const QSize size : {leastSize, usualSize})
            time("Resize", [&] { m_window.resize(size); });
        for (const std::string& design : {document().designs().back(), document().designs().front()})
            time("Select a design", [&] { document().select(design); });
    }

    void workEditors()
    {
        QTabWidget& editors = *named<QTabWidget>("Editors");
        for (int editor = editors.count() - 1; editor >= 0; --editor) {
            const QString title = editors.tabText(editor);
            const std::string step = "Editor: " + title.toStdString();
            time(step, [&] { editors.setCurrentIndex(editor); });
            if (!m_pictures.empty())
                picture("editor-" + title.toStdString());
            const auto press = [&](QWidget* control, Qt::Key key) {
                time(step, [&] { QTest::keyClick(control, key); });
                document().runner().cancel();
            };
            const int before = document().history().index();
            if (title == "Text") {
                press(named<QPlainTextEdit>("Scenario text"), Qt::Key_Space);
            } else if (title == "Data") {
                press(named<QTreeWidget>("Tables"), Qt::Key_Down);
                press(named("Add table"), Qt::Key_Space);
            } else if (title == "Workload") {
                for (const char* button : {"Add query", "Remove query", "Clients"})
                    press(named(button), Qt::Key_Space);
            } else if (title == "Design") {
                for (const char* strategy : {"Lookup", "Range"})
                    press(named(strategy), Qt::Key_Space);
            }
            while (document().history().index() > before)
                time(step, [&] { document().history().undo(); });
            document().runner().cancel();
        }
    }

    /// Without the capacity plan, whose time is that of `shardlab plan`.
    void writeReports()
    {
        const report::Study study = report::study({document().text(), document().file()}, {}, false).value();
        const double begun = onThisThread();
        const auto made = std::make_shared<const report::Report>(report::compose(study, {}).report);
        const double composing = onThisThread() - begun;
        const QTemporaryDir scratch;
        const fs::path stem =
            (m_pictures.empty() ? fs::path(scratch.path().toStdString()) : m_pictures) / m_scenario.stem();
        for (const std::string format : {"pdf", "html", "md", "csv", "json"}) {
            const double start = millisecondsOn(CLOCK_PROCESS_CPUTIME_ID);
            time("Export a report",
                 [&] { report::write(study, made, stem.string() + "-report." + format, [this] { beat(); }); });
            m_times.reports.push_back({format, composing + millisecondsOn(CLOCK_PROCESS_CPUTIME_ID) - start});
        }
    }

    /// As the window looks in both themes, and then with the whole page in view.
    void portray(const std::string& page)
    {
        if (m_pictures.empty())
            return;
        applyAppearance(Appearance::Dark);
        m_window.resize(leastSize);
        picture(page + "-dark");
        applyAppearance(Appearance::Light);
        m_window.resize(usualSize);
        drain();
        for (const QScrollArea* area : visible<QScrollArea>()) {
            if (area->width() > usualSize.width() / 2)
                m_window.resize(usualSize + QSize(0, std::min(area->verticalScrollBar()->maximum(), 1'000)));
        }
        picture(page);
        m_window.resize(usualSize);
        drain();
    }

    void picture(const std::string& name)
    {
        drain();
        m_window.grab().save(QString::fromStdString(m_pictures / (m_scenario.stem().string() + '-' + name + ".png")));
    }

    void beat()
    {
        const double now = onThisThread();
        m_stall = std::max(m_stall, now - std::exchange(m_lastBeat, now));
    }

    /// Runs the event loop until `done`, which is asked after each turn.
    void runUntil(const std::function<bool()>& done)
    {
        QEventLoop loop;
        QTimer turn;
        turn.setTimerType(Qt::PreciseTimer);
        turn.callOnTimeout([&] {
            QApplication::sendPostedEvents();
            beat();
            if (done())
                loop.quit();
        });
        turn.start(1);
        loop.exec();
    }

    /// Until the GUI thread has had next to nothing to do for a few turns.
    void drain()
    {
        runUntil([quiet = 0, last = onThisThread()]() mutable {
            const double now = onThisThread();
            quiet = now - std::exchange(last, now) < 0.5 ? quiet + 1 : 0;
            return quiet == 3;
        });
    }

    void time(const std::string& step, const std::function<void()>& act)
    {
        m_stall = 0;
        m_lastBeat = onThisThread();
        act();
        drain();
        keepHighest(m_times.stalls, step, m_stall);
    }

    /// Some pages have work of their own.
    void awaitBackground(const std::string& step, int mostMilliseconds)
    {
        time(step, [limit = QDeadlineTimer(mostMilliseconds), this] {
            for (double used = 1; used >= 1 && !limit.hasExpired();) {
                const double before = onOtherThreads();
                runUntil([slice = QDeadlineTimer(150)] { return slice.hasExpired(); });
                used = onOtherThreads() - before;
            }
        });
    }

    void edit(const std::string& step, const std::function<void()>& act)
    {
        const Runner& runner = document().runner();
        const std::array<std::string, 3> stages{": first figures", ": first picture", ": final"};
        time(step, [&] {
            QElapsedTimer clock;
            clock.start();
            act();
            // Until the runner speaks again, its standings are those from before the edit.
            bool answered = false;
            const QObject listener;
            QObject::connect(&runner, &Runner::changed, &listener, [&] { answered = true; });
            runUntil([&, stage = std::size_t{0}]() mutable {
                const auto found = runner.standings().find(document().selectedDesign());
                const Standing standing = answered && found != runner.standings().end() ? found->second : Standing{};
                const bool picture = standing.basis != Standing::Basis::Stale;
                const std::array reached{picture || standing.glance, picture, runner.state() != Runner::State::Running};
                for (; stage < stages.size() && reached.at(stage); ++stage)
                    m_times.waits.push_back({step + stages.at(stage), static_cast<double>(clock.elapsed())});
                return reached.back();
            });
        });
        if (!runner.diagnostics().empty())
            throw InputError(runner.diagnostics());
    }

    fs::path m_scenario;
    fs::path m_pictures;
    MainWindow m_window;
    WindowTimes m_times;
    double m_lastBeat = 0;
    double m_stall = 0;
};

} // namespace

WindowTimes timeWindow(const fs::path& scenario, const fs::path& pictures)
{
    return Bench(scenario, pictures).measure();
}

} // namespace shardlab::bench
