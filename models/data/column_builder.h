#pragma once

#include "models/data/column_type.h"
#include "models/data/sample.h"

namespace shardlab {

/// Gathers the cells of a sample's column. It keeps each different text once, so that it is also read once.
class ColumnBuilder {
public:
    void add(std::string_view text);

    [[nodiscard]] std::size_t rows() const { return m_cells.size(); }

    /// 7 and 7.0 become one value. The name and the problem are left to the caller.
    [[nodiscard]] SampleColumn finish(const ColumnFormat& format) &&;

private:
    [[nodiscard]] std::string_view spelling(std::uint32_t index) const;
    std::uint32_t& slotOf(std::string_view text);
    void grow();

    /// Open addressing into the spellings. With a column of ids, std::unordered_map would double the memory.
    std::vector<std::uint32_t> m_slots;
    std::string m_text;                   ///< The spellings, end to end.
    std::vector<std::size_t> m_starts{0}; ///< Of each spelling, and then the end.
    std::vector<std::uint32_t> m_cells;
};

} // namespace shardlab
