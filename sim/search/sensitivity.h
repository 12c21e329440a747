#pragma once

#include "sim/plan/capacity.h"
#include "sim/search/stages.h"

/// Which of a scenario's assumptions its verdict hangs on.
namespace shardlab {

/// Each assumption's effect is estimated with it this many times larger, and as many times smaller.
inline constexpr double effectFactor = 1.25;
/// The winner is followed until an assumption is this many times off.
inline constexpr double farthestFactor = 4;

/// An assumption that is wrong in one direction.
struct Deviation {
    /// At `effectFactor`, by the estimate: the change in the subject's busiest node and p99, as shares of themselves.
    std::optional<double> utilization;
    std::optional<double> p99;
    /// The factor nearest to 1 at which simulation names another winner, to 3%. Nothing if there is none.
    std::optional<double> turn;
    std::string value;     ///< What the assumption's first number is there.
    std::string successor; ///< Empty if there is then no winner.
    double reached = 1;    ///< The farthest factor at which the winner is known to stay.
};

struct AssumptionEffect {
    std::string label;
    std::string path;  ///< Of its first number,
    std::string value; ///< and that number.
    Deviation lower;
    Deviation higher;

    /// The nearer turn, as a factor above 1; infinite if there is none.
    [[nodiscard]] double margin() const;
    [[nodiscard]] double size() const; ///< The largest of its effects.
};

struct Sensitivity {
    std::string title;
    std::string winner;  ///< Empty if there is none; the turns are then where one appears.
    std::string subject; ///< Whose effects are given: the winner, or else the design that is least busy.
    std::string summary; ///< A sentence or two.
    std::vector<AssumptionEffect> effects; ///< By margin, and then by size.
    std::vector<std::string> measured;     ///< Left alone, since the scenario marks them so.
};

/// `designs` are ascending, or empty for all. Nothing if it was stopped. Throws InputError.
[[nodiscard]] std::optional<Sensitivity> studySensitivity(const ScenarioSource& source,
                                                          const std::vector<std::size_t>& designs = {},
                                                          const JobOptions& options = {});

/// "20% higher", "3.1 times as high", "35% lower".
[[nodiscard]] std::string describeFactor(double factor);

} // namespace shardlab
