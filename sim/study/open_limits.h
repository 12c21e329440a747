#pragma once

#include "sim/metrics/results.h"

#include <span>

namespace shardlab {

/// What a node can run out of.
enum class Resource : std::uint8_t { Compute, Storage, Memory, Bandwidth };
inline constexpr std::size_t resourceCount = 4;

/// "compute", "storage", "memory", "bandwidth".
[[nodiscard]] std::string_view nameOf(Resource resource);

/// A limit that the scenario leaves out, and on which a choice between designs hangs.
struct OpenLimit {
    Resource resource = Resource::Storage;
    std::string setting;  ///< To ask for: "node_type.standard.memory".
    double needed = 0;    ///< On the chosen design's neediest node: bytes, or bytes a second.
    std::string question; ///< A sentence that gives both designs' needs, and asks for the setting.
};

/// The limits that could rule out `choice` and leave one of its rivals standing: the choice needs more of one on some
/// node than even a small server has, its node type does not say how much there is, and the rival needs clearly less or
/// is known to have enough. The rivals are designs that also meet the goals; `choice` may be among them.
[[nodiscard]] std::vector<OpenLimit> findOpenLimits(const Scenario& scenario, const DesignResult& choice,
                                                    std::span<const DesignResult* const> rivals);

/// The same for a design that has no rival but could be ruled out all the same.
[[nodiscard]] std::vector<OpenLimit> findUncheckedLimits(const Scenario& scenario, const DesignResult& design);

} // namespace shardlab
