#pragma once

#include "app/command.h"

namespace shardlab::app {

[[nodiscard]] Command runCommand();
[[nodiscard]] Command analyzeCommand();

} // namespace shardlab::app
