#pragma once

#include "models/data/key_analysis.h"

namespace shardlab {

/// So many requests of a trace are read.
inline constexpr std::int64_t maxTraceRequests = 1'000'000;

/// Reads a profiled file again, for the traffic that one of its columns gives each row. Nothing if it was stopped.
/// Throws InputError.
[[nodiscard]] std::optional<RequestedRows> rowsByWeight(const std::filesystem::path& file, const DataProfile& profile,
                                                        std::size_t column, const ProfileOptions& options);

/// The same for a trace: a data file with a row for each request. It is matched to the table on the finest column that
/// both have, and a value's requests are shared among its rows. Adds a note that says how well it matched.
[[nodiscard]] std::optional<RequestedRows> rowsByTrace(const std::filesystem::path& file, DataProfile& profile,
                                                       const std::filesystem::path& trace,
                                                       const ProfileOptions& options);

} // namespace shardlab
