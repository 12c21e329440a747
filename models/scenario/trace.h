#pragma once

#include "models/scenario/traffic.h"

namespace shardlab {

/// Recorded requests: the stretch of a file that a run plays. A run that gets past its end starts it again.
struct Trace {
    struct Request {
        double at = 0;           ///< In the trace's own seconds.
        std::uint32_t key = 0;   ///< An index into the values of `keys`.
        std::uint32_t entry = 0; ///< An index into the client group's mix.
    };

    Origin origin;
    std::string fileName;
    std::shared_ptr<const Sample> file;
    const SampleColumn* keys = nullptr; ///< One of the file's columns.
    /// The keys are not values of the columns, but stand for them: in their order, evenly spaced.
    bool numbered = false;
    std::vector<Expression> columns; ///< For each entry of the mix, the column that a key is a value of.
    std::vector<Request> requests;   ///< In the order of time; at least one.
    double length = 0;               ///< In its own seconds; past the last request.

    /// Requests a second, at the speed at which it was recorded.
    [[nodiscard]] double rate() const { return static_cast<double>(requests.size()) / length; }
};

} // namespace shardlab
