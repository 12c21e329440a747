#pragma once

#include "models/data/key_analysis.h"

namespace shardlab {

/// Beyond this, a key is said to rise or fall with time. It is MongoDB's threshold too.
inline constexpr double monotonicAbove = 0.7;

/// What is known of a key besides the figures of its report.
struct KeyTraits {
    bool hotValue = false;     ///< One value takes far more of each moment's writes than of all rows.
    bool hotRange = false;     ///< The same for one range.
    std::string_view timeUnit; ///< "minute", for a time of writing that has no finer part.
    bool measures = false;     ///< A part has fractions.
    bool lists = false;        ///< A part holds arrays.
    double width = 0;

    [[nodiscard]] bool isLong() const { return width > 64; }
};

/// The gravest first.
[[nodiscard]] std::vector<KeyReason> reasonsFor(const KeyReport& key, const KeyTraits& traits, std::int64_t rows,
                                                std::int64_t shards);

} // namespace shardlab
