#pragma once

#include "sim/plan/capacity.h"
#include "sim/search/candidate.h"
#include "sim/search/design_writer.h"
#include "sim/search/stages.h"

/// Finds the cheapest design that meets a scenario's goals. The estimate prunes, and simulation decides.
namespace shardlab {

/// How the designs of one key, strategy and set of indexes fared.
struct FamilyStanding {
    std::string label;
    std::size_t tried = 0;
    std::size_t closest = 0; ///< Its best candidate, or the one that misses the goals by least.
    std::string why;         ///< It lost, or won.
};

/// Its lists hold indexes into `candidates`.
struct SearchResult {
    std::string title;
    std::vector<Goal> goals;
    std::vector<Candidate> candidates;
    std::vector<std::string> familyLabels;

    /// Simulated, and they meet the goals. Best first, and each of another family.
    std::vector<std::size_t> best;
    /// The same, by cost: each is clearly faster than every cheaper one, or moves clearly less when it grows.
    std::vector<std::size_t> front;
    std::vector<FamilyStanding> standings; ///< Best first.
    /// If there are any, `best` is provisional, and no winner is named.
    std::vector<OpenLimit> openLimits;
    std::size_t unsettled = 0; ///< Those that might have won, but for which no simulation was left.

    std::string verdict;
    std::vector<std::string> notes;

    std::vector<NewDesign> designs; ///< Those of `best`, as they are written.
    std::string scenario;           ///< The text with these in front of its own designs. Empty if there are none.

    [[nodiscard]] const Candidate* winner() const
    {
        return best.empty() || !openLimits.empty() ? nullptr : &candidates[best.front()];
    }
    [[nodiscard]] std::size_t simulatedCount() const;
    /// Of the candidates that could be built.
    [[nodiscard]] std::size_t judgedCount() const;
};

enum class Pruning : std::uint8_t {
    ByEstimate,
    None, ///< Simulates every candidate, to check the other against.
};

/// Nothing if it was stopped. Throws InputError.
[[nodiscard]] std::optional<SearchResult> searchDesigns(const ScenarioSource& source, const JobOptions& control = {},
                                                        Pruning pruning = Pruning::ByEstimate);

} // namespace shardlab
