#pragma once

#include "models/scenario/scenario.h"

#include <algorithm>
#include <span>

namespace shardlab {

/// The numbers of the designs that were asked for, in the file's order; of all, if none was.
[[nodiscard]] inline std::vector<std::size_t> chosenOrAll(const Scenario& scenario, std::span<const std::size_t> asked)
{
    std::vector<std::size_t> chosen;
    for (std::size_t index = 0; index < scenario.designs.size(); ++index) {
        if (asked.empty() || std::ranges::count(asked, index) > 0)
            chosen.push_back(index);
    }
    return chosen;
}

} // namespace shardlab
