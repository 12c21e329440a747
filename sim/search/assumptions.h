#pragma once

#include "sim/search/inputs.h"

namespace shardlab {

/// A fact of the scenario that may be wrong, with the numbers that would all be wrong together.
struct Assumption {
    std::string label; ///< "traffic of web".
    std::vector<Item> amounts;
};

struct Assumptions {
    std::vector<Assumption> open;
    std::vector<std::string> measured; ///< The labels of those whose numbers are all marked `# measured`.
};

/// Traffic and its mix, each query's work, sizes, skews, round trips and hit rates. Throws InputError.
[[nodiscard]] Assumptions listAssumptions(const ScenarioSource& source, const Scenario& scenario);

} // namespace shardlab
