#pragma once

#include "ui/figures/figure.h"

#include <cmath>

namespace shardlab::ui {

[[nodiscard]] QString formatIn(Unit unit, double value);
[[nodiscard]] double ninesOf(double quantile);

/// "created_at from 2025-11 to 2025-12", for the ranges from `first` up to `end`.
[[nodiscard]] QString describeRange(const KeyRanges& ranges, std::size_t first, std::size_t end);

/// From zero to a round number that is at least `highest`.
[[nodiscard]] Axis linearAxis(Unit unit, double highest);
/// Between the round numbers that enclose two positive values.
[[nodiscard]] Axis logarithmicAxis(Unit unit, double lowest, double highest);

/// How far along the axis a value lies, clamped to between 0 and 1.
[[nodiscard]] double fractionOf(const Axis& axis, double value);

/// Round values on the axis, ascending: about `most` at most.
[[nodiscard]] std::vector<double> ticksOf(const Axis& axis, int most);

/// Splits a list into runs of neighbours, so that it fits the pixels there are. A band is drawn as the largest of its
/// items: a mean would hide one hot shard among thousands.
class Bands {
public:
    /// Of the items that lie in the `shown` share of the list, wholly or in part.
    Bands(std::size_t items, double most, Stretch shown = {});

    [[nodiscard]] std::size_t count() const { return m_count; }
    [[nodiscard]] std::size_t items() const { return m_items; }
    [[nodiscard]] bool holds(std::size_t item) const { return item >= m_first && item < m_first + m_items; }
    [[nodiscard]] std::size_t begin(std::size_t band) const { return m_first + (band * m_items / m_count); }
    [[nodiscard]] std::size_t end(std::size_t band) const { return begin(band + 1); }
    /// The band that lies this share of the way along.
    [[nodiscard]] std::size_t at(double fraction) const;

    template <class ValueOf>
    [[nodiscard]] std::size_t largestIn(std::size_t band, ValueOf valueOf) const
    {
        std::size_t largest = begin(band);
        for (std::size_t item = largest + 1, last = end(band); item < last; ++item) {
            if (valueOf(item) > valueOf(largest) || std::isnan(valueOf(largest)))
                largest = item;
        }
        return largest;
    }

    /// "Node 3", "Node 8 (coordinator)", or "Shard 4812, the highest of 4800 to 4999".
    [[nodiscard]] QString describe(Item kind, std::size_t band, std::size_t item, const Tags& tags) const;

private:
    std::size_t m_first;
    std::size_t m_items;
    std::size_t m_count;
};

} // namespace shardlab::ui
