#include "models/data/row_keeper.h"

#include "models/data/cell.h"
#include "models/data/column_builder.h"

#include <algorithm>

namespace shardlab {
namespace {

constexpr std::size_t maxBytes = 16'000'000;

} // namespace

RowKeeper::RowKeeper(std::size_t wholeCells, std::size_t cells, std::size_t leastRows)
    : m_wholeCells(wholeCells), m_cells(cells), m_leastRows(leastRows)
{
}

void RowKeeper::keep(CellSpan row, double priority, double weight)
{
    m_scratch.resize(std::max(m_scratch.size(), row.size() * (longestUnabridged + 1)));
    char* end = m_scratch.data();
    const auto put = [&end](std::string_view text) {
        *end = static_cast<char>(text.size());
        end = std::ranges::copy(text, end + 1).out;
    };
    for (const std::string_view cell : row) {
        if (cell.size() <= longestUnabridged)
            put(cell);
        else
            put(abridged(cell));
    }
    m_rows.push_back({priority, weight, {m_scratch.data(), end}});
    m_bytes += m_rows.back().cells.size();
    const std::size_t mostCells = m_threshold == 0 ? m_wholeCells : 2 * m_cells;
    if (m_bytes > maxBytes || (m_rows.size() > 2 * m_leastRows && m_rows.size() * row.size() > mostCells))
        thin(row.size());
}

void RowKeeper::thin(std::size_t columns)
{
    std::vector<double> priorities(m_rows.size());
    std::ranges::transform(m_rows, priorities.begin(), &Kept::priority);
    const auto last = priorities.begin() + static_cast<std::ptrdiff_t>(
                                               std::min(std::max(m_cells / columns, m_leastRows), m_rows.size() / 2));
    std::ranges::nth_element(priorities, last, std::greater());
    m_threshold = *last;
    std::erase_if(m_rows, [this](const Kept& row) { return row.priority <= m_threshold; });
    m_bytes = 0;
    for (const Kept& row : m_rows)
        m_bytes += row.cells.size();
}

Sample RowKeeper::sample(std::span<const ColumnProfile> columns) const
{
    std::vector<std::string_view> rests;
    rests.reserve(m_rows.size());
    for (const Kept& row : m_rows)
        rests.emplace_back(row.cells);
    Sample sample{std::ssize(m_rows)};
    for (const ColumnProfile& profile : columns) {
        ColumnBuilder builder;
        for (std::string_view& rest : rests) {
            // A row from before the column appeared ends early.
            const std::string_view cell = rest.empty() ? rest : rest.substr(1, rest.front());
            rest.remove_prefix(rest.empty() ? 0 : cell.size() + 1);
            builder.add(cell);
        }
        SampleColumn& column = sample.columns.emplace_back(std::move(builder).finish(profile.format));
        column.name = profile.name;
        column.problem = profile.problem;
    }
    return sample;
}

std::vector<double> RowKeeper::weights() const
{
    std::vector<double> weights;
    weights.reserve(m_rows.size());
    for (const Kept& row : m_rows)
        weights.push_back(std::max(row.weight, m_threshold));
    return weights;
}

} // namespace shardlab
