#pragma once

#include <span>
#include <string>
#include <vector>

/// How long work will take, told before it starts.
namespace shardlab {

struct History;
struct Scenario;
class RunEstimator;

/// What a study does with one design.
struct Repeats {
    std::size_t design = 0;
    double runs = 1;   ///< In lengths of the scenario's own run, with all its replications.
    double setUps = 1; ///< How often its data is placed, for a run or for an estimate.
};

/// The same for each of `designs`, or for all if that is empty.
[[nodiscard]] std::vector<Repeats> repeatsOf(const Scenario& scenario, std::span<const std::size_t> designs,
                                             double runs = 1, double setUps = 1);

struct Effort {
    double requests = 0;
    double operations = 0; ///< On nodes, replicas included.
    double pieces = 0;     ///< Of moves, where nodes feel them.
    double setUpSeconds = 0;
    double jobs = 0; ///< That can run side by side.

    Effort& operator+=(const Effort& other);
    /// On so many threads, or with 0 one a core. It is right to within a few times.
    [[nodiscard]] double seconds(unsigned threads) const;
};

/// Of one design's run with all its replications, set-up aside. The estimator must be that history's.
[[nodiscard]] Effort effortOf(const History& history, const RunEstimator& estimator);

/// Work that is sure to be short is only bounded from above, since a closer look costs as much as a set-up. Throws
/// InputError as a run would.
[[nodiscard]] Effort effortOf(const Scenario& scenario, std::span<const Repeats> repeats);

/// "about 3 hours". Empty for under a minute.
[[nodiscard]] std::string describeWait(const Effort& effort, unsigned threads);

/// How long it will take, why, and what to change, beginning with the caller's `advice` if that is not empty. Empty for
/// under a minute.
[[nodiscard]] std::string forewarningOf(const Effort& effort, unsigned threads, std::string_view advice);

} // namespace shardlab
