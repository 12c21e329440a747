#pragma once

#include "sim/metrics/results.h"
#include "ui/document/standing.h"

#include <algorithm>

namespace shardlab::ui {

/// What every view of the results is given. Only the designs that an edit changed run again, and their results arrive
/// one by one, so designs may differ in their standing. All have the same queries, regions and span of time.
struct Shown {
    std::shared_ptr<const Results> results; ///< Null until a run has finished.
    std::string selected;                   ///< A design's name. Stale results may not have it.
    bool stale = false;                     ///< No design's results answer for the present text.
    Standings standings;                    ///< A design that is not listed has the standing that `stale` implies.

    [[nodiscard]] Standing standingOf(const std::string& design) const
    {
        const auto found = standings.find(design);
        return found != standings.end() ? found->second
                                        : Standing{stale ? Standing::Basis::Stale : Standing::Basis::Final};
    }

    /// Whether to fade what is drawn for this design.
    [[nodiscard]] bool isStale(const std::string& design) const
    {
        return standingOf(design).basis == Standing::Basis::Stale;
    }

    [[nodiscard]] std::optional<std::size_t> find(const std::string& design) const
    {
        if (!results)
            return std::nullopt;
        const auto found = std::ranges::find(results->designs, design, &DesignResult::name);
        if (found == results->designs.end())
            return std::nullopt;
        return found - results->designs.begin();
    }

    [[nodiscard]] std::optional<std::size_t> selectedIndex() const { return find(selected); }
    [[nodiscard]] bool sameContent(const Shown& other) const
    {
        return results == other.results && selected == other.selected;
    }
};

} // namespace shardlab::ui
