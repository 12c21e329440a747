#pragma once

#include "models/data/key_analysis.h"

namespace shardlab::text {

/// One figure of every key, as the terminal and the window both show it.
struct KeyFigure {
    const char* heading;
    const char* help;
    std::string (*text)(const KeyReport& key);
    bool secondary = false; ///< It may be left out for lack of room.
};

/// Those that the keys have: some need queries or traffic.
[[nodiscard]] std::vector<KeyFigure> keyFigures(const KeyAnalysis& analysis);

/// "customer_id, invoice_no".
[[nodiscard]] std::string keyName(const KeyReport& key);

/// "4,372", or "≈4,370,000" from a sketch.
[[nodiscard]] std::string formatDistinct(const ValueCounts& counts);

/// "rises", "falls", or a dash.
[[nodiscard]] std::string formatTrend(double monotonicity);

} // namespace shardlab::text
