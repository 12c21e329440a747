#pragma once

#include "app/command.h"

namespace shardlab::app {

[[nodiscard]] Command runCommand();
[[nodiscard]] Command analyzeCommand();
[[nodiscard]] Command routeCommand();
[[nodiscard]] Command fitCommand();
[[nodiscard]] Command importCommand();
[[nodiscard]] Command planCommand();
[[nodiscard]] Command reportCommand();
[[nodiscard]] Command diffCommand();
[[nodiscard]] Command searchCommand();
[[nodiscard]] Command sweepCommand();
[[nodiscard]] Command mergeCommand();
[[nodiscard]] Command sensitivityCommand();
[[nodiscard]] Command luckCommand();
[[nodiscard]] Command calibrateCommand();
[[nodiscard]] Command examplesCommand();
[[nodiscard]] Command generateCommand();

} // namespace shardlab::app
