// Prints how soon the window opens and answers, the longest that its thread is ever busy, and what reports take.
// Usage: window_latency [--pictures FOLDER] [SCENARIO...]
// Without scenarios it opens each bundled one, and works through large ones of its own.

#include "models/core/diagnostic.h"
#include "tests/bench/window_cases.h"
#include "tests/bench/window_stalls.h"
#include "ui/document/examples.h"
#include "ui/pages/figure_view.h"
#include "ui/window/application.h"
#include "ui/window/start_page.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QElapsedTimer>
#include <QLoggingCategory>
#include <QProcess>
#include <QTemporaryDir>
#include <QTimer>

#include <fmt/core.h>

#include <algorithm>
#include <ctime>

using namespace shardlab;
using namespace shardlab::bench;
namespace fs = std::filesystem;

namespace {

/// With this argument the program is the window, until that has drawn its first picture.
constexpr std::string_view firstPicture = "--first-picture";

class FirstPicture : public QObject {
public:
    using QObject::QObject;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (event->type() == QEvent::Paint &&
            (dynamic_cast<ui::FigureView*>(watched) != nullptr || dynamic_cast<ui::StartPage*>(watched) != nullptr)) {
            QTimer::singleShot(0, [] {
                fmt::print("{}\n", 1'000 * std::clock() / CLOCKS_PER_SEC);
                std::fflush(stdout);
                std::_Exit(0);
            });
        }
        return false;
    }
};

void printStart(const std::string& name, const fs::path& file)
{
    QStringList arguments{QString::fromUtf8(firstPicture)};
    if (!file.empty())
        arguments.append(QString::fromStdString(file.string()));
    QProcess window;
    QElapsedTimer clock;
    clock.start();
    window.start(QApplication::applicationFilePath(), arguments);
    if (!window.waitForReadyRead())
        throw InputError({.file = name}, "the window showed no picture", {});
    fmt::print("| {} | {} | {} |\n", name, clock.elapsed(), window.readLine().toInt());
    std::fflush(stdout);
    window.waitForFinished();
}

void printStarts(const std::vector<fs::path>& files)
{
    fmt::print("| From the start of the process to the first picture, ms | Clock | CPU |\n| --- | --: | --: |\n");
    printStart("No file", {});
    for (const fs::path& file : files)
        printStart(file.stem().string(), file);
}

void printTable(const char* title, const std::vector<fs::path>& files, const std::vector<WindowTimes>& times,
                std::vector<Timing> WindowTimes::* table)
{
    std::string names;
    std::string rules;
    std::vector<std::string> steps;
    for (std::size_t column = 0; column < files.size(); ++column) {
        names += fmt::format(" {} |", files[column].stem().string());
        rules += " --: |";
        for (const Timing& timing : times[column].*table) {
            if (std::ranges::count(steps, timing.step) == 0)
                steps.push_back(timing.step);
        }
    }
    if (table == &WindowTimes::stalls)
        std::ranges::sort(steps);
    fmt::print("\n| {} |{}\n| --- |{}\n", title, names, rules);
    for (const std::string& step : steps) {
        fmt::print("| {} |", step);
        for (const WindowTimes& column : times) {
            const auto found = std::ranges::find(column.*table, step, &Timing::step);
            fmt::print(" {} |", found == (column.*table).end() ? "" : fmt::format("{:.0f}", found->milliseconds));
        }
        fmt::print("\n");
    }
}

void measure(std::vector<fs::path> files, const fs::path& pictures, const fs::path& scratch)
{
    if (files.empty()) {
        std::ranges::transform(ui::examples(), std::back_inserter(files), &ui::Example::file);
        printStarts(files);
        files = writeWindowCases(pictures.empty() ? scratch : pictures);
        files.insert(files.begin(), ui::bundledFolder("examples") / "multi-tenant.toml");
    } else {
        printStarts(files);
    }
    std::vector<WindowTimes> times;
    std::ranges::transform(files, std::back_inserter(times),
                           [&](const fs::path& file) { return timeWindow(file, pictures); });
    printTable("Longest stall of the GUI thread, ms of CPU", files, times, &WindowTimes::stalls);
    printTable("Wait, ms by the clock", files, times, &WindowTimes::waits);
    printTable("Writing a report, ms of CPU", files, times, &WindowTimes::reports);
}

} // namespace

int main(int argc, char** argv)
{
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    if (argc > 1 && argv[1] == firstPicture) {
        qAddPreRoutine([] { qApp->installEventFilter(new FirstPicture(qApp)); });
        return runWindow(argc, argv, argc > 2 ? std::optional<fs::path>{argv[2]} : std::nullopt);
    }
    const QTemporaryDir scratch;
    for (const char* folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"})
        qputenv(folder, scratch.path().toUtf8());
    QLoggingCategory::setFilterRules("default.warning=false"); // Of what a window off the screen cannot do.
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Shardlab");
    QCommandLineParser parser;
    parser.addOption({"pictures", "Saves each page there, in both themes.", "FOLDER"});
    parser.process(application);
    std::vector<fs::path> files;
    for (const QString& file : parser.positionalArguments())
        files.emplace_back(file.toStdString());
    try {
        measure(std::move(files), parser.value("pictures").toStdString(), scratch.path().toStdString());
    } catch (const InputError& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 2;
    }
    return 0;
}
