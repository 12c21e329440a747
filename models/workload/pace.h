#pragma once

#include "models/scenario/scenario.h"

#include <algorithm>

namespace shardlab {

/// Whether every request arrives at its own time, whatever became of the others.
[[nodiscard]] inline bool isOpen(const Scenario& scenario)
{
    return std::ranges::all_of(scenario.clients, [](const Clients& clients) { return clients.users == 0; });
}

/// Requests a second; for a closed loop, if they took a millisecond.
[[nodiscard]] inline double roughRate(const Clients& clients)
{
    return clients.users == 0 ? clients.rate : clients.users / (toSeconds(clients.think) + 1e-3);
}

} // namespace shardlab
