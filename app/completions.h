#pragma once

#include "app/command.h"

#include <span>

/// Scripts that complete commands, options and their values.
namespace shardlab::app {

[[nodiscard]] std::string bashCompletion(std::span<const Command> commands);
[[nodiscard]] std::string zshCompletion(std::span<const Command> commands);
[[nodiscard]] std::string fishCompletion(std::span<const Command> commands);

} // namespace shardlab::app
