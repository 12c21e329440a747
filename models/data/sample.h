#pragma once

#include "models/core/diagnostic.h"
#include "models/core/value.h"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace shardlab {

inline constexpr std::uintmax_t maxSampleBytes = 100'000'000;

struct SampleColumn {
    std::string name;
    ValueType type = ValueType::Text; ///< Integer, Decimal, Time or Text.
    std::vector<Value> values;        ///< Distinct and ascending; text by its UTF-8 bytes.
    std::vector<std::uint32_t> cells; ///< For each row, an index into `values`.

    /// Why the column cannot be trusted: ambiguous dates, ruined ids, a repeated name. It does no harm in a column
    /// that nothing uses, so readSample does not throw it: whoever resolves a column must report it.
    std::optional<Diagnostic> problem;
};

/// A data file, held in memory. It has at least one row and one column.
struct Sample {
    std::int64_t rows = 0;
    std::vector<SampleColumn> columns;
};

struct ReadOptions;

/// Throws InputError, naming the file's line.
[[nodiscard]] Sample readSample(const std::filesystem::path& file);
[[nodiscard]] Sample readSample(const std::filesystem::path& file, const ReadOptions& options);

} // namespace shardlab
