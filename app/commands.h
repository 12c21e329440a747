#pragma once

#include "app/command.h"

namespace shardlab::app {

[[nodiscard]] Command runCommand();
[[nodiscard]] Command analyzeCommand();
[[nodiscard]] Command routeCommand();
[[nodiscard]] Command importCommand();
[[nodiscard]] Command planCommand();
[[nodiscard]] Command reportCommand();
[[nodiscard]] Command diffCommand();

} // namespace shardlab::app
