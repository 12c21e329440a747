#include "app/watcher.h"

#include "app/console.h"
#include "models/core/format.h"
#include "ui/text/glyphs.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <utility>

namespace shardlab::app {
namespace {

constexpr double quietSeconds = 1;
constexpr std::size_t barWidth = 20;

std::atomic<bool> signalled = false;

void onInterrupt(int signal)
{
    signalled = true;
    std::signal(signal, SIG_DFL);
}

std::string progressLine(const char* activity, double share, double seconds)
{
    const auto filled = static_cast<std::size_t>(share * barWidth);
    std::string line = fmt::format("{} {}{} {:3.0f}%", activity, text::repeated("█", filled),
                                   text::repeated("░", barWidth - filled), std::floor(100 * share));
    if (share > 0) {
        const double left = std::ceil(seconds * (1 - share) / share);
        line += fmt::format(", about {} left",
                            formatMilliseconds(left < 60 ? 1e3 * std::max(left, 1.0) : 6e4 * std::round(left / 60)));
    }
    return line;
}

} // namespace

Watcher::Watcher(const char* activity) : m_activity(activity), m_previousHandler(std::signal(SIGINT, onInterrupt)) {}

Watcher::~Watcher()
{
    std::signal(SIGINT, m_previousHandler);
    if (m_drawn)
        std::fputs("\r\x1b[K", stderr);
}

bool Watcher::interrupted() const
{
    return signalled;
}

void Watcher::report(double shareDone)
{
    if (interrupted())
        m_stop.request_stop();
    // A further pass over a file starts the bar again.
    if (shareDone < std::exchange(m_shareDone, shareDone) - 0.5)
        m_start = std::chrono::steady_clock::now();
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - m_start).count();
    if ((seconds < quietSeconds && !m_drawn) || !isTerminal(stderr))
        return;
    std::fputs(("\r" + progressLine(m_activity, std::clamp(shareDone, 0.0, 1.0), seconds) + "\x1b[K").c_str(), stderr);
    m_drawn = true;
}

} // namespace shardlab::app
