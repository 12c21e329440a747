#pragma once

#include "ui/figures/figure.h"

namespace shardlab::ui {

/// The designs that a figure shows: all that some results have, or a few. Each keeps its colour whichever are left out.
/// It refers to the results, and is never empty.
class Lineup {
public:
    struct Entry {
        const DesignResult& design;
        Label label;
        std::size_t index; ///< Among the results' designs.
    };

    Lineup(const Results& results) : Lineup(results, {}, {}) {}
    /// With none `shown`, all are.
    Lineup(const Results& results, std::span<const std::size_t> shown, std::span<const std::size_t> faded);

    [[nodiscard]] const Results& results() const { return *m_results; }
    [[nodiscard]] auto begin() const { return m_entries.begin(); }
    [[nodiscard]] auto end() const { return m_entries.end(); }
    [[nodiscard]] std::size_t size() const { return m_entries.size(); }
    [[nodiscard]] const Entry& operator[](std::size_t panel) const { return m_entries.at(panel); }

    /// The entry of the design with this number, or else the first.
    [[nodiscard]] const Entry& orFirst(std::optional<std::size_t> index) const;
    /// Whether all were run with CompareOptions::detail.
    [[nodiscard]] bool hasDetail() const;

private:
    const Results* m_results;
    std::vector<Entry> m_entries;
};

/// Stands in for a chart that needs the detail of a run that gathered none.
[[nodiscard]] Notice noDetail();

} // namespace shardlab::ui
