#pragma once

#include "sim/plan/capacity.h"
#include "sim/search/axis.h"
#include "sim/search/stages.h"

/// Simulates a scenario at each point of a grid of settings.
namespace shardlab {

/// The headline of one simulated design.
struct SweepCell {
    std::array<std::optional<Estimate>, 9> headline; ///< As in a DesignResult.
    bool overloaded = false;
    std::vector<std::string> missedGoals;
    Bytes bytesMoved;

    /// Nothing also for the latency of an overloaded design, which depends on the length of the run.
    [[nodiscard]] std::optional<double> figure(Metric metric) const;
};

struct SweepPoint {
    std::vector<SweepCell> designs; ///< Empty if there is a problem.
    std::optional<std::size_t> best;
    std::string problem; ///< Why these values make no scenario.
};

struct Sweep {
    std::string title;
    std::string fingerprint; ///< Of all that the points depend on.
    std::vector<SweepAxis> axes;
    std::vector<std::string> designs;
    std::vector<std::optional<SweepPoint>> points; ///< The last axis runs fastest. Nothing for one that is not done.

    /// Which of an axis's values a point has.
    [[nodiscard]] std::size_t valueAt(std::size_t point, std::size_t axis) const;
    [[nodiscard]] std::size_t doneCount() const;
};

/// Every `count`th point, starting with the `number`th.
struct SweepPart {
    std::size_t number = 1;
    std::size_t count = 1;

    /// Reads "3/16". Throws InputError.
    [[nodiscard]] static SweepPart parse(const std::string& text);
};

struct SweepRequest {
    std::vector<SweepAxis> axes;
    std::vector<std::size_t> designs; ///< Ascending; empty for all.
    SweepPart part;
    /// Keeps each point as it is done. Those that it has already are not simulated again.
    std::filesystem::path journal;
    /// Without a journal: where to keep one until the sweep is complete. May be empty too.
    std::filesystem::path scratchFolder;
    /// Told how many points a journal had already, if any.
    std::function<void(std::size_t)> resumed;
};

/// Nothing if it was stopped. Throws InputError, or std::system_error if the journal cannot be written.
[[nodiscard]] std::optional<Sweep> runSweep(const ScenarioSource& source, const SweepRequest& request,
                                            const JobOptions& control = {});

} // namespace shardlab
