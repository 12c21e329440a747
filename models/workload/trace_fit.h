#pragma once

#include <filesystem>
#include <span>
#include <string>

/// Ordinary settings that come close to a trace.
namespace shardlab {

/// A Zipf law over that many values.
struct Popularity {
    double skew = 0;
    std::int64_t among = 1;
};

/// The law under which as many requests would touch as many keys, and any two of them share a key as often.
/// `counts` are the requests of each key but the `skipped` hottest, and `most` bounds the number of values.
[[nodiscard]] Popularity fitPopularity(std::span<const double> counts, std::int64_t skipped, std::int64_t most);

/// The scenario at `file` with a rate, a mix and picks in place of each trace. Throws InputError, also if it has none.
[[nodiscard]] std::string withFittedTraces(std::string text, const std::filesystem::path& file);

} // namespace shardlab
