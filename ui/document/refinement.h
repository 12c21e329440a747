#pragma once

#include "ui/document/result_cache.h"
#include "ui/document/run_keys.h"
#include "ui/document/standing.h"

#include <functional>
#include <stop_token>

namespace shardlab::ui {

/// Results that can be shown, and how far each design's answer for the scenario.
struct Picture {
    struct Source {
        std::string key; ///< The run key if the result is final, else empty.
        ResultCache::Result result;
    };

    std::shared_ptr<const Results> results;
    Standings standings;
    std::string facts;           ///< The run key of the facts behind `results`.
    std::vector<Source> sources; ///< What each of its designs is a copy of.
};

struct RefinementControl {
    std::stop_token stop;
    std::function<void(double)> progress;
    std::function<void(const Picture&)> publish; ///< Told of each picture before the last.
};

/// Brings a picture up to date with a scenario. Designs whose results are known do not run. The others are estimated,
/// then simulated for ever longer parts of the run if it is a long one, and then for all of it. If it is stopped, the
/// picture is of no use. Throws InputError as `compare` does.
[[nodiscard]] Picture refine(Picture picture, const Scenario& scenario, const RunKeys& keys, ResultCache& cache,
                             const RefinementControl& control);

} // namespace shardlab::ui
