#pragma once

#include "models/data/column_type.h"
#include "models/data/sample.h"

#include <functional>
#include <stop_token>

namespace shardlab {

/// Counts are exact in files of up to this many rows.
inline constexpr std::int64_t exactRows = 1'000'000;

/// How many of a key's commonest values a profile lists.
inline constexpr std::size_t commonValuesKept = 100;

/// Indexes of columns, the most significant first.
using ColumnList = std::vector<std::size_t>;

struct CommonValue {
    std::vector<Value> parts; ///< One for each column of the key. Text past 120 bytes is abridged.
    std::int64_t count = 0;
};

[[nodiscard]] inline bool commonerFirst(const CommonValue& one, const CommonValue& other)
{
    return one.count != other.count ? one.count > other.count : one.parts < other.parts;
}

/// How rows spread over the values of one column, or of several together. An empty cell is not a value.
struct ValueCounts {
    std::int64_t distinct = 0;
    std::int64_t empty = 0;             ///< Rows in which every part is empty.
    std::vector<CommonValue> commonest; ///< Most rows first; equals in the order of their values.
    double distinctError = 0;           ///< The relative standard error of `distinct`; 0 if it is exact.
    std::int64_t countError = 0;        ///< No count in `commonest` is short by more; none is ever too high.

    [[nodiscard]] bool exact() const { return distinctError == 0 && countError == 0; }
};

struct ColumnProfile {
    std::string name;
    ValueType type = ValueType::Text;  ///< Integer, Decimal, Time or Text.
    std::optional<Diagnostic> problem; ///< As in SampleColumn: whoever uses the column must report it.
    ColumnFormat format;               ///< Reads further cells of it.
    ValueCounts counts;
    Value lowest; ///< Of the cells that are not empty; the empty value if there are none.
    Value highest;
    double monotonicity = 0; ///< Rank correlation with row order, from -1 to 1, over `DataProfile::sample`.
    double meanWidth = 0;    ///< Bytes of text a row.
};

struct CompoundProfile {
    ColumnList columns;
    ValueCounts counts;
};

/// What one streaming read of a data file finds. Its size does not grow with the file.
struct DataProfile {
    std::int64_t rows = 0;
    std::vector<ColumnProfile> columns;
    std::vector<CompoundProfile> compounds;
    std::vector<std::vector<std::string>> preview; ///< The first rows, as written.
    std::vector<Diagnostic> notes;                 ///< What was taken for granted, such as a missing header.

    Sample sample; ///< Every row of a small file; of a large one, rows drawn evenly. In the file's order.
    Sample runs;   ///< If `sample` is not whole: stretches of `runRows` consecutive rows, from all over the file.

    [[nodiscard]] bool sampleIsWhole() const { return sample.rows == rows; }
    [[nodiscard]] double meanRowBytes() const;

    /// A key's value as text; the parts of a compound have commas between them.
    [[nodiscard]] std::string describe(const ColumnList& key, const std::vector<Value>& parts) const;
};

inline constexpr std::int64_t runRows = 250;

struct ProfileOptions {
    ReadOptions reading;
    std::vector<ColumnList> compounds; ///< To be counted besides the single columns.
    std::size_t previewRows = 20;
    std::optional<std::int64_t> firstRows; ///< Read about this many and no more, for a quick look.
    std::stop_token stop;
    std::function<void(double)> progress; ///< The share done; called on the caller's thread.
};

/// Profiles every column of a file of any size. Nothing if it was stopped. Throws InputError.
[[nodiscard]] std::optional<DataProfile> profileFile(const std::filesystem::path& file,
                                                     const ProfileOptions& options = {});

/// The same for rows in memory. They become the profile's `sample`, and every figure is exact.
[[nodiscard]] DataProfile profileSample(Sample sample);

} // namespace shardlab
