#include "app/window_command.h"

#include "app/console.h"
#include "ui/window/application.h"

#include <QString>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace shardlab::app {
namespace {

constexpr auto withoutAWindow = "To compare designs in the terminal: shardlab run FILE";

QtMessageHandler passMessageOn = nullptr;

/// Qt aborts when it cannot reach the display, and advises reinstalling the program.
void exitIfNoDisplay(QtMsgType type, const QMessageLogContext& context, const QString& message)
{
    if (type == QtFatalMsg && message.contains("platform plugin")) {
        complain(std::string("shardlab: cannot connect to the display. ") + withoutAWindow);
        std::_Exit(static_cast<int>(ExitStatus::SystemFailure));
    }
    passMessageOn(type, context, message);
}

} // namespace

ExitStatus windowCommand(int& argc, char** argv, const std::string& file)
{
#if defined(Q_OS_UNIX) && !defined(Q_OS_DARWIN)
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, qEnvironmentVariableIsEmpty)) {
        complain(std::string("shardlab: the window needs a display, and DISPLAY is not set. ") + withoutAWindow);
        return ExitStatus::SystemFailure;
    }
#endif
    passMessageOn = qInstallMessageHandler(exitIfNoDisplay);
    return static_cast<ExitStatus>(
        runWindow(argc, argv, file.empty() ? std::nullopt : std::optional<std::filesystem::path>{file}));
}

} // namespace shardlab::app
