#pragma once

#include "app/command.h"

namespace shardlab::app {

[[nodiscard]] Command runCommand();
[[nodiscard]] Command analyzeCommand();
[[nodiscard]] Command routeCommand();
[[nodiscard]] Command importCommand();
[[nodiscard]] Command planCommand();

} // namespace shardlab::app
