#include "models/data/value_tally.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace shardlab {
namespace {

constexpr double fullLoad = 0.625;
constexpr std::size_t lookAhead = 16;

} // namespace

std::size_t ValueTally::placeOf(std::uint64_t code) const
{
    std::size_t place = homeOf(code);
    while (m_slots[place].code != code && m_slots[place].code != emptyCode)
        place = place + 1 == m_slots.size() ? 0 : place + 1;
    return place;
}

void ValueTally::add(std::span<const std::uint64_t> codes,
                     const std::function<std::vector<Value>(std::size_t)>& partsAt, TallyRoom& room)
{
    m_rows += std::ssize(codes);
    for (const std::uint64_t code : codes.first(std::min(lookAhead, codes.size())))
        __builtin_prefetch(&m_slots[homeOf(code)]);
    for (std::size_t index = 0; index < codes.size(); ++index) {
        __builtin_prefetch(&m_slots[homeOf(codes[std::min(index + lookAhead, codes.size() - 1)])]);
        const std::uint64_t code = codes[index];
        if (code == emptyCode) {
            ++m_empty;
            continue;
        }
        Slot& slot = m_slots[placeOf(code)];
        const bool isNew = slot.code == emptyCode;
        if (isNew) {
            slot = {code, 0, m_floor & INT32_MAX};
            ++m_used;
            m_sampled += isSampled(code) ? 1 : 0;
        }
        if (++slot.count >= m_countToName && !slot.named) {
            slot.named = 1;
            m_names.push_back({code, {partsAt(index)}});
            if (m_names.size() == 2 * commonValuesKept)
                forgetRarerNames();
        }
        if (isNew && static_cast<double>(m_used) > fullLoad * static_cast<double>(m_slots.size()))
            makeRoom(room);
    }
}

void ValueTally::makeRoom(TallyRoom& room)
{
    const std::size_t size = m_slots.size();
    const auto spareIn = [&](std::size_t slots) { return slots - std::min(slots, room.sketchSlots); };
    std::size_t wanted = std::min(4 * size, room.sketchSlots);
    if (size >= room.sketchSlots) {
        // Values that seldom repeat get all the room that they will need at once.
        const double novelty = static_cast<double>(m_used) / static_cast<double>(m_rows);
        const double most = static_cast<double>(m_used) + 1.05 * novelty * room.rowsToCome;
        const double values = novelty > 0.9 ? most : std::min(most, 4.0 * static_cast<double>(m_used));
        wanted = std::max(static_cast<std::size_t>(values / fullLoad), size + size / 4);
    }
    if (m_floor > 0 || spareIn(wanted) - spareIn(size) > room.spareSlots) {
        room.spareSlots += room.spareSlots > 0 ? spareIn(size) : 0;
        thin(room.sketchSlots);
        return;
    }
    room.spareSlots -= spareIn(wanted) - spareIn(size);
    refill(std::exchange(m_slots, std::vector<Slot>(wanted)));
}

void ValueTally::refill(std::span<const Slot> slots)
{
    m_used = 0;
    m_sampled = 0;
    for (const Slot& slot : slots) {
        if (slot.code != emptyCode) {
            m_slots[placeOf(slot.code)] = slot;
            ++m_used;
            m_sampled += isSampled(slot.code) ? 1 : 0;
        }
    }
}

void ValueTally::thin(std::size_t size)
{
    const double sampleSize = static_cast<double>(size) / 5;
    if (const auto sampled = static_cast<double>(m_sampled); sampled > sampleSize)
        m_threshold = static_cast<std::uint64_t>(static_cast<double>(m_threshold) * (sampleSize / sampled));
    ++m_floor;
    const auto most = [](const Slot& slot) { return slot.count + slot.missed; };
    const auto stays = [&](const Slot& slot) {
        // Without branches, which would be guessed wrong half the time. A vacant slot's code wraps around.
        return static_cast<unsigned>(slot.code - 1 < m_threshold) | static_cast<unsigned>(most(slot) > m_floor) |
               slot.named;
    };
    std::size_t count = 0;
    for (const Slot slot : m_slots) {
        m_slots[count] = slot;
        count += stays(slot);
    }
    std::vector<Slot> kept(m_slots.begin(), m_slots.begin() + static_cast<std::ptrdiff_t>(count));
    if (const std::size_t frequent = size / 16; count > size / 5 + 2 * frequent) {
        std::ranges::nth_element(kept, kept.begin() + static_cast<std::ptrdiff_t>(frequent), std::greater(), most);
        m_floor = std::max(m_floor, most(kept[frequent]));
        std::erase_if(kept, [&](const Slot& slot) { return stays(slot) == 0; });
    }
    if (m_slots.size() == size)
        std::ranges::fill(m_slots, Slot{});
    else
        m_slots = std::vector<Slot>(size);
    refill(kept);
}

std::vector<ValueTally::Name> ValueTally::namesByCount(std::vector<Name> names) const
{
    for (Name& name : names)
        name.value.count = m_slots[placeOf(name.code)].count;
    std::ranges::sort(names, [](const Name& one, const Name& other) { return commonerFirst(one.value, other.value); });
    return names;
}

void ValueTally::forgetRarerNames()
{
    m_names = namesByCount(std::move(m_names));
    for (const Name& name : std::span(m_names).subspan(commonValuesKept))
        m_slots[placeOf(name.code)].named = 0;
    m_names.resize(commonValuesKept);
    m_countToName = static_cast<std::uint32_t>(m_names.back().value.count) + 1;
}

ValueCounts ValueTally::counts() const
{
    ValueCounts counts{.distinct = static_cast<std::int64_t>(m_used), .empty = m_empty, .countError = m_floor};
    for (Name& name : namesByCount(m_names)) {
        if (counts.commonest.size() < commonValuesKept)
            counts.commonest.push_back(std::move(name.value));
    }
    if (m_floor > 0) {
        const double share = std::ldexp(static_cast<double>(m_threshold), -64);
        const auto sampled = static_cast<double>(m_sampled);
        const std::int64_t filled = m_rows - m_empty;
        const bool noneRepeats = counts.commonest.front().count == 1;
        counts.distinct = noneRepeats ? filled : std::min<std::int64_t>(filled, std::llround(sampled / share));
        counts.distinctError = std::sqrt((1 - share) / sampled);
    }
    return counts;
}

} // namespace shardlab
