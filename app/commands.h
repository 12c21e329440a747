#pragma once

#include "app/command.h"

namespace shardlab::app {

[[nodiscard]] Command runCommand();
[[nodiscard]] Command analyzeCommand();
[[nodiscard]] Command routeCommand();

} // namespace shardlab::app
