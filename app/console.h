#pragma once

#include "ui/text/page.h"

#include <cstdio>
#include <functional>
#include <string_view>

namespace shardlab::app {

/// Turns the signal that a closed pipe sends into a failed write, so that work under way still reaches its file.
void surviveClosedPipes();

/// The width and colours that suit standard output.
[[nodiscard]] text::PageStyle outputStyle();

/// Writes to standard output. Throws std::system_error unless all of it arrived.
void print(std::string_view text);

/// Calls `write` even if the text could not be printed: long work should not be lost to `| head`.
void printAndWrite(std::string_view text, const std::function<void()>& write);

/// Writes one line to standard error. It may quote users' text.
void complain(std::string_view line);

/// Whether the stream is a terminal that understands escape sequences.
[[nodiscard]] bool isTerminal(std::FILE* stream);

} // namespace shardlab::app
