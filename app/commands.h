#pragma once

#include "app/command.h"

namespace shardlab::app {

[[nodiscard]] Command runCommand();

} // namespace shardlab::app
