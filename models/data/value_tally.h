#pragma once

#include "models/data/profile.h"

#include <span>

namespace shardlab {

/// The memory that the tallies of one pass share, and what they may expect.
struct TallyRoom {
    std::size_t sketchSlots = 0; ///< What each may always have.
    std::size_t spareSlots = 0;  ///< Beyond that, for those that ask first.
    double rowsToCome = 0;
};

/// Counts values by their 64-bit codes: exactly while it has room, and then as a sketch of fixed size.
///
/// The sketch keeps two kinds of value. Those whose code is below a falling threshold are an even sample of all values,
/// which gives their number (Wegman's adaptive sampling). Those that are frequent are kept by lossy counting (Manku and
/// Motwani, 2002), which bounds what any count has missed.
class ValueTally {
public:
    /// The code of an empty key. All others must look random.
    static constexpr std::uint64_t emptyCode = 0;

    /// `partsAt` gives the value behind a code, by its index. It is asked only for the few that may be commonest.
    void add(std::span<const std::uint64_t> codes, const std::function<std::vector<Value>(std::size_t)>& partsAt,
             TallyRoom& room);

    [[nodiscard]] bool hasValues() const { return m_rows > m_empty; }
    [[nodiscard]] ValueCounts counts() const;

    /// Whether values repeat so seldom that the tally, still small, will soon want a slot for each row.
    [[nodiscard]] bool willOutgrow(const TallyRoom& room) const
    {
        return m_floor == 0 && m_slots.size() <= room.sketchSlots && 4 * m_used >= room.sketchSlots &&
               static_cast<double>(m_used) > 0.965 * static_cast<double>(m_rows);
    }

private:
    struct Slot {
        std::uint64_t code = emptyCode;
        std::uint32_t count = 0;
        std::uint32_t missed = 0; ///< At most so many of its rows passed before it got this slot. See `namedBit`.
    };

    /// Set in `missed` while the value is among the names.
    static constexpr std::uint32_t namedBit = 1U << 31;

    struct Name {
        std::uint64_t code = 0;
        CommonValue value;
    };

    [[nodiscard]] static std::size_t placeOf(std::uint64_t code, std::span<const Slot> slots);
    /// The code of a vacant slot wraps around, and is not.
    [[nodiscard]] bool isSampled(std::uint64_t code) const { return code - 1 < m_threshold; }
    [[nodiscard]] double sampledAmong(std::span<const Slot> slots) const;
    [[nodiscard]] std::vector<Name> namesByCount(std::vector<Name> names) const;

    [[nodiscard]] std::size_t mostUsed() const;

    std::size_t countPlainly(std::span<const std::uint64_t> codes, std::size_t index);
    void makeRoom(TallyRoom& room);
    void refill(std::span<const Slot> slots);
    void thin(std::size_t size);
    void forgetRarerNames();

    std::vector<Slot> m_slots = std::vector<Slot>(256);
    std::size_t m_used = 0;
    std::int64_t m_rows = 0;
    std::int64_t m_empty = 0;
    std::uint64_t m_threshold = UINT64_MAX;
    std::uint32_t m_floor = 0; ///< No value without a slot has had more rows. Zero while all is exact.
    std::vector<Name> m_names;
    std::uint32_t m_countToName = 1;
};

} // namespace shardlab
