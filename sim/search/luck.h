#pragma once

#include "sim/metrics/results.h"
#include "sim/search/stages.h"

/// How much of a design's result is owed to which key values happened to be invented.
namespace shardlab {

inline constexpr unsigned usualDeals = 100;
inline constexpr unsigned maxDeals = 10'000;

/// One deal, simulated.
struct SimulatedDeal {
    std::uint64_t luck = 0; ///< The `run.luck` that gives it.
    double utilization = 0; ///< The busiest node's offered load.
    std::optional<double> p99;
    std::string shortfall;               ///< Empty if it meets the goals.
    std::vector<std::string> neighbours; ///< The hot keys on that node.
};

struct DesignLuck {
    std::string name;
    std::vector<double> utilizations; ///< Of the busiest node in each deal, by the estimate; ascending.
    double holding = 0;               ///< The share of the deals in which the estimate has it meet the goals.
    SimulatedDeal own;                ///< The scenario's,
    SimulatedDeal typical;            ///< the median,
    SimulatedDeal unlucky;            ///< and the one that 95% of the deals beat.
    std::string summary;

    [[nodiscard]] double quantile(double share) const;
};

struct Luck {
    std::string title;
    std::optional<double> utilizationGoal;
    std::vector<DesignLuck> designs;
};

/// Deals the invented key values `deals` times: which are the big ones, where they hash, and what follows from them.
/// `designs` are ascending, or empty for all. Nothing if it was stopped. Throws InputError.
[[nodiscard]] std::optional<Luck> studyLuck(const Scenario& scenario, const std::vector<std::size_t>& designs = {},
                                            unsigned deals = usualDeals, const JobOptions& options = {});

} // namespace shardlab
