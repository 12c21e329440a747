#pragma once

#include "ui/text/page.h"

#include <optional>

/// What has changed between two saved results.
namespace shardlab::text {

/// A change that is not within the noise of the two runs.
struct Change {
    enum class Kind : std::uint8_t { Better, Worse, Other };

    std::string design;
    std::string figure; ///< "p99", "shards touched by order_by_id".
    std::string before;
    std::string after;
    std::optional<double> ratio; ///< Of the new figure to the old.
    Kind kind = Kind::Other;
    bool breaks = false; ///< A goal or rule that held is now missed, or the design is now overloaded.
};

struct Difference {
    std::vector<Change> changes;
    std::vector<std::string> added; ///< Designs, matched by name.
    std::vector<std::string> removed;
    std::vector<std::string> unchanged;
    std::optional<std::string> bestBefore;
    std::optional<std::string> bestAfter;
    std::string verdict; ///< Of the new results.
};

/// The text of `run --json`, and the name of its file.
struct SavedResults {
    std::string file;
    std::string json;
};

/// Throws InputError if either is not such a file.
[[nodiscard]] Difference differenceOf(const SavedResults& before, const SavedResults& after);

[[nodiscard]] std::string toDifferenceText(const Difference& difference, PageStyle style);
[[nodiscard]] std::string toMarkdown(const Difference& difference);
[[nodiscard]] std::string toJson(const Difference& difference);

} // namespace shardlab::text
