#pragma once

#include "sim/study/preview.h"

#include <map>
#include <string>

namespace shardlab::ui {

/// How far a design's results answer for the scenario as it now reads.
struct Standing {
    enum class Basis : std::uint8_t {
        Stale,   ///< They are those of an earlier text, or there are none.
        Partial, ///< They come from the start of the run, and their timeline is spread over the whole of it.
        Final,   ///< They are what `shardlab run` gives.
    };

    Basis basis = Basis::Stale;
    Duration covered{};           ///< How much of the run a Partial result has simulated.
    std::optional<Glance> glance; ///< Until it is Final: an estimate for the present text.
};

using Standings = std::map<std::string, Standing>; ///< By the design's name.

} // namespace shardlab::ui
