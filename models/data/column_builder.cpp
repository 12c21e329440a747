#include "models/data/column_builder.h"

#include <algorithm>
#include <utility>

namespace shardlab {
namespace {

constexpr std::uint32_t vacant = UINT32_MAX;

/// Fills `values` with the distinct keys in order, and returns the place there of each.
template <class Key, class KeyOf>
std::vector<std::uint32_t> rankAll(std::size_t count, KeyOf keyOf, std::vector<Value>& values)
{
    std::vector<std::pair<Key, std::uint32_t>> ascending;
    ascending.reserve(count);
    for (std::uint32_t index = 0; index < count; ++index)
        ascending.emplace_back(keyOf(index), index);
    std::ranges::sort(ascending, {}, &std::pair<Key, std::uint32_t>::first);
    values.reserve(count);
    std::vector<std::uint32_t> ranks(count);
    for (std::size_t place = 0; place < count; ++place) {
        const auto& [key, index] = ascending[place];
        if (place == 0 || ascending[place - 1].first != key)
            values.emplace_back(std::conditional_t<std::is_integral_v<Key>, Key, std::string>(key));
        ranks[index] = static_cast<std::uint32_t>(values.size() - 1);
    }
    return ranks;
}

} // namespace

void ColumnBuilder::add(std::string_view text)
{
    if (2 * m_starts.size() >= m_slots.size())
        grow();
    std::uint32_t& slot = slotOf(text);
    if (slot == vacant) {
        slot = static_cast<std::uint32_t>(m_starts.size() - 1);
        m_text += text;
        m_starts.push_back(m_text.size());
    }
    m_cells.push_back(slot);
}

SampleColumn ColumnBuilder::finish(const ColumnFormat& format) &&
{
    m_slots = std::vector<std::uint32_t>();
    SampleColumn column{.type = format.type, .cells = std::move(m_cells)};
    const std::size_t count = m_starts.size() - 1;
    const auto textOf = [this](std::uint32_t index) { return spelling(index); };
    const auto numberOf = [&](std::uint32_t index) { return std::get<std::int64_t>(format.read(spelling(index))); };
    const auto ranks = format.type == ValueType::Text ? rankAll<std::string_view>(count, textOf, column.values)
                                                      : rankAll<std::int64_t>(count, numberOf, column.values);
    for (std::uint32_t& cell : column.cells)
        cell = ranks[cell];
    *this = {};
    return column;
}

std::string_view ColumnBuilder::spelling(std::uint32_t index) const
{
    return {m_text.data() + m_starts[index], m_starts[index + 1] - m_starts[index]};
}

std::uint32_t& ColumnBuilder::slotOf(std::string_view text)
{
    for (std::size_t probe = std::hash<std::string_view>{}(text);; ++probe) {
        std::uint32_t& slot = m_slots[probe & (m_slots.size() - 1)];
        if (slot == vacant || spelling(slot) == text)
            return slot;
    }
}

void ColumnBuilder::grow()
{
    m_slots.assign(std::max<std::size_t>(16, 4 * m_slots.size()), vacant);
    for (std::uint32_t index = 0; index + 1 < m_starts.size(); ++index)
        slotOf(spelling(index)) = index;
}

} // namespace shardlab
