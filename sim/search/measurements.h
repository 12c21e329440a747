#pragma once

#include "models/scenario/scenario.h"

#include <filesystem>

namespace shardlab {

inline constexpr std::size_t maxMeasuredRows = 20'000;
inline constexpr std::size_t maxMeasuredQueries = 100;

/// One period of a real system's life. Its lists follow Measurements::queries.
struct MeasuredRow {
    int line = 0;
    std::vector<double> rates;         ///< Requests a second.
    std::optional<double> utilization; ///< The mean over the data nodes.
    /// Means, in milliseconds: of each query, and last of all requests.
    std::vector<std::optional<double>> latencies;
};

struct Measurements {
    std::vector<QueryId> queries; ///< Those that the file gives a rate for.
    std::vector<MeasuredRow> rows;
    std::vector<std::string> notes; ///< On what was left out.
};

/// Takes a column of rates named after each query, "utilization", and any of "latency" and "QUERY latency".
/// Throws InputError.
[[nodiscard]] Measurements readMeasurements(const std::filesystem::path& file, const Scenario& scenario);

} // namespace shardlab
