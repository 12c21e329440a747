#pragma once

#include "app/command.h"

#include <span>

namespace shardlab::app {

/// shardlab(1), in roff.
[[nodiscard]] std::string manualPage(std::span<const Command> commands);

} // namespace shardlab::app
