#include "models/workload/deal.h"

#include <cmath>
#include <numeric>

namespace shardlab {
namespace {

Distribution countValues(const SampleColumn& column, std::optional<std::int64_t> parents)
{
    std::vector<WeightedValue> counts(column.values.size());
    for (const std::uint32_t cell : column.cells)
        counts[cell] = {parents ? std::get<std::int64_t>(column.values[cell]) : cell + 1, counts[cell].share + 1};
    return Distribution::listed(parents.value_or(std::ssize(column.values)), counts);
}

} // namespace

Deal::Deal(Distribution distribution, std::int64_t rows, std::uint64_t seed)
    : m_distribution(std::move(distribution)),
      m_rows(rows),
      m_rowShare(1 / static_cast<double>(rows)),
      m_order(rows, seed)
{
}

Deal::Deal(const SampleColumn& column) : Deal(countValues(column, std::nullopt), std::ssize(column.cells), 0)
{
    index(column);
}

Deal::Deal(const SampleColumn& column, std::int64_t parents)
    : Deal(countValues(column, parents), std::ssize(column.cells), 0)
{
    index(column);
    for (const Value& parent : column.values)
        m_parents.push_back(std::get<std::int64_t>(parent));
}

void Deal::index(const SampleColumn& column)
{
    m_cells = column.cells;
    m_valueStarts.assign(column.values.size() + 1, 0);
    for (const std::uint32_t cell : m_cells)
        ++m_valueStarts[cell + 1];
    std::partial_sum(m_valueStarts.begin(), m_valueStarts.end(), m_valueStarts.begin());
    std::vector<std::uint32_t> next = m_valueStarts;
    m_rowsByValue.resize(m_cells.size());
    for (std::uint32_t row = 0; row < m_cells.size(); ++row)
        m_rowsByValue[next[m_cells[row]]++] = row + 1;
}

std::size_t Deal::placeOf(std::int64_t value) const
{
    return m_parents.empty() ? value - 1 : std::ranges::lower_bound(m_parents, value) - m_parents.begin();
}

std::int64_t Deal::turnAt(double position) const
{
    return static_cast<std::int64_t>(std::ceil(position * static_cast<double>(m_rows) - 0.5));
}

double Deal::dealtShareOf(std::int64_t value) const
{
    const auto [start, end] = m_distribution.positionsOf(value);
    return static_cast<double>(turnAt(end) - turnAt(start)) * m_rowShare;
}

std::int64_t Deal::rowOf(std::int64_t value, std::uint64_t bits) const
{
    if (!m_cells.empty()) {
        const auto rows = sampledRows({value, value});
        // A childless parent must not always get the same row, which would make that one hot.
        return rows.empty() ? m_rowsByValue[mix(bits, value) % m_rowsByValue.size()]
                            : rows[scaleDown(bits, rows.size())];
    }
    const auto [start, end] = m_distribution.positionsOf(value);
    const std::int64_t first = turnAt(start);
    const auto offset = static_cast<std::int64_t>(scaleDown(bits, static_cast<std::uint64_t>(turnAt(end) - first)));
    return m_order.backward(std::min(first + offset, m_rows - 1)) + 1;
}

std::span<const std::uint32_t> Deal::sampledRows(Run values) const
{
    const std::uint32_t start = m_valueStarts[placeOf(values.low)];
    return std::span{m_rowsByValue}.subspan(start, m_valueStarts[placeOf(values.high + 1)] - start);
}

} // namespace shardlab
