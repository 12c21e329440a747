#pragma once

#include "sim/search/screen.h"

namespace shardlab {

/// One design that the search has judged.
struct Candidate {
    std::size_t family = 0;
    NodeTypeId type{};
    std::uint32_t nodes = 0;
    std::uint32_t shards = 0;            ///< 0 to leave it out.
    std::optional<std::size_t> original; ///< The scenario's design that it is, unchanged.

    std::string name;
    std::size_t shardCount = 0; ///< As it turns out, since an engine may have a count of its own.
    std::string typeName;
    bool typeIsChoice = false; ///< The scenario has others.
    std::size_t extras = 0;    ///< Its family's.
    Forecast forecast;
    /// What moves when one more node joins; nothing if no data can, or if the candidate is out anyway.
    std::optional<Bytes> movedToGrow;

    std::shared_ptr<const DesignResult> run; ///< Null unless it was simulated.
    /// By the simulation if there was one, else by the estimate.
    Shortfall shortfall = Shortfall::None;
    std::string reason;

    /// "32 shards on 8 nodes (large)".
    [[nodiscard]] std::string size() const;
    [[nodiscard]] bool confirmed() const { return run && shortfall == Shortfall::None; }
    /// It has been simulated, or need not be.
    [[nodiscard]] bool settled() const { return run || forecast.certain; }
    /// These two are simulated, else estimated. One that is overloaded has no p99.
    [[nodiscard]] std::optional<double> p99() const;
    [[nodiscard]] double utilization() const;

    /// Lower is better: by cost, or without prices by nodes; and then by p99, of which each index or directory must
    /// save 5% to be worth having. Until it is simulated, its p99 is multiplied by `hope`.
    [[nodiscard]] std::tuple<double, std::uint32_t, double> rank(double hope = 1) const;
};

} // namespace shardlab
