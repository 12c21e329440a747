#include "app/console.h"

#include "ui/text/comparison.h"
#include "ui/text/glyphs.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>

namespace shardlab::app {
namespace {

/// Longer lines of prose are hard to read.
constexpr std::size_t mostWidth = 120;

std::string_view environment(const char* name)
{
    const char* value = std::getenv(name);
    return value ? value : "";
}

} // namespace

void surviveClosedPipes()
{
    std::signal(SIGPIPE, SIG_IGN);
}

bool isTerminal(std::FILE* stream)
{
    return isatty(fileno(stream)) == 1 && environment("TERM") != "dumb";
}

text::PageStyle outputStyle()
{
    text::PageStyle style{.color = isTerminal(stdout) && environment("NO_COLOR").empty()};
    winsize size{};
    if (const long columns = std::strtol(std::string(environment("COLUMNS")).c_str(), nullptr, 10); columns > 0)
        style.width = columns;
    else if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
        style.width = size.ws_col;
    style.width = std::clamp(style.width, text::leastWidth, mostWidth);
    return style;
}

void print(std::string_view text)
{
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
        throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

void printAndWrite(std::string_view text, const std::function<void()>& write)
{
    try {
        print(text);
    } catch (const std::system_error&) {
        write();
        throw;
    }
    write();
}

void complain(std::string_view line)
{
    std::fputs((text::printable(line) + "\n").c_str(), stderr);
}

} // namespace shardlab::app
