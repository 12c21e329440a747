#include "models/workload/cumulative.h"

namespace shardlab {
namespace {

double distance(std::int64_t from, std::int64_t to)
{
    return static_cast<double>(static_cast<std::uint64_t>(to) - static_cast<std::uint64_t>(from));
}

} // namespace

Cumulative::Cumulative(std::span<const WeightedRun> runs)
{
    struct Change {
        std::int64_t value;
        double weight;
        int opens; ///< 1 or -1 at the ends of a longer run, whose weight is then for each value.
    };
    std::vector<Change> changes;
    m_last = std::numeric_limits<std::int64_t>::min();
    for (const auto& [values, weight] : runs) {
        m_last = std::max(m_last, values.high);
        if (values.low == values.high) {
            changes.push_back({values.low, weight, 0});
        } else {
            const double each = weight / distance(values.low, values.high + 1);
            changes.push_back({values.low, each, 1});
            changes.push_back({values.high + 1, -each, -1});
        }
    }
    std::ranges::stable_sort(changes, {}, &Change::value);

    int open = 0;
    for (const Change& change : changes) {
        if (m_knots.empty()) {
            m_knots.push_back({change.value, 0, 0, 0});
        } else if (const Knot last = m_knots.back(); last.value != change.value) {
            const double before = last.before + last.at + last.density * distance(last.value, change.value);
            m_knots.push_back({change.value, before, 0, last.density});
        }
        Knot& knot = m_knots.back();
        (change.opens == 0 ? knot.at : knot.density) += change.weight;
        open += change.opens;
        knot.density = open == 0 ? 0 : std::max(knot.density, 0.0);
    }
}

double Cumulative::below(std::int64_t value) const
{
    if (m_knots.empty() || value <= m_knots.front().value)
        return 0;
    // A search without branches, since every scan asks for another value.
    std::size_t index = 0;
    for (std::size_t size = m_knots.size(); size > 1; size -= size / 2)
        index += (size / 2) * static_cast<std::size_t>(m_knots[index + size / 2].value < value);
    const Knot& knot = m_knots[index];
    return knot.before + knot.at + knot.density * distance(knot.value, value);
}

double Cumulative::within(Run values) const
{
    return std::max(0.0, (values.high >= m_last ? total() : below(values.high + 1)) - below(values.low));
}

std::int64_t Cumulative::valueAt(double weight) const
{
    const auto after = std::ranges::upper_bound(m_knots, std::max(weight, 0.0), {}, &Knot::before);
    if (after == m_knots.end())
        return m_last;
    const Knot& knot = *(after - 1);
    const double past = weight - knot.before - knot.at;
    if (past <= 0 || knot.density == 0)
        return knot.value;
    return knot.value +
           static_cast<std::int64_t>(std::min(past / knot.density, distance(knot.value, after->value - 1)));
}

} // namespace shardlab
