#include "models/data/value_tally.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace shardlab {
namespace {

/// A sketch is always nearly full, so it pays more for long probes, and less for room.
constexpr double fullLoad = 0.7;
constexpr double fullSketchLoad = 0.55;
constexpr std::size_t lookAhead = 16;

std::size_t homeOf(std::uint64_t code, std::size_t slots)
{
    return (code & UINT32_MAX) * slots >> 32;
}

} // namespace

inline std::size_t ValueTally::placeOf(std::uint64_t code, std::span<const Slot> slots)
{
    std::size_t place = homeOf(code, slots.size());
    // One branch for both ends of the search: which of them it will be is hard to predict.
    while (std::min(slots[place].code, slots[place].code ^ code) != 0)
        place = place + 1 == slots.size() ? 0 : place + 1;
    return place;
}

std::size_t ValueTally::mostUsed() const
{
    return static_cast<std::size_t>((m_floor > 0 ? fullSketchLoad : fullLoad) * static_cast<double>(m_slots.size()));
}

/// Counts from `index` on, and returns the index after the first code that earns a name or fills the table.
std::size_t ValueTally::countPlainly(std::span<const std::uint64_t> codes, std::size_t index)
{
    // Copies, which the compiler may keep in registers.
    const std::span slots = m_slots;
    const std::size_t most = mostUsed();
    const std::uint32_t floor = m_floor;
    const std::uint32_t countToName = m_countToName;
    std::size_t used = m_used;
    for (std::size_t ahead = index; ahead < std::min(index + lookAhead, codes.size()); ++ahead)
        __builtin_prefetch(&slots[homeOf(codes[ahead], slots.size())]);
    while (index < codes.size()) {
        __builtin_prefetch(&slots[homeOf(codes[std::min(index + lookAhead, codes.size() - 1)], slots.size())]);
        const std::uint64_t code = codes[index++];
        if (code == emptyCode) {
            ++m_empty;
            continue;
        }
        Slot& slot = slots[placeOf(code, slots)];
        const auto isNew = static_cast<std::uint32_t>(slot.code == emptyCode);
        slot.code = code;
        slot.missed |= floor * isNew;
        used += isNew;
        const std::uint32_t unnamedCount = ++slot.count * (1 - slot.missed / namedBit);
        if (unnamedCount >= countToName || used > most)
            break;
    }
    m_used = used;
    return index;
}

void ValueTally::add(std::span<const std::uint64_t> codes,
                     const std::function<std::vector<Value>(std::size_t)>& partsAt, TallyRoom& room)
{
    m_rows += std::ssize(codes);
    for (std::size_t next = 0; next < codes.size();) {
        next = countPlainly(codes, next);
        Slot& last = m_slots[placeOf(codes[next - 1], m_slots)];
        if (last.count >= m_countToName && last.missed < namedBit) {
            last.missed |= namedBit;
            m_names.push_back({last.code, {partsAt(next - 1)}});
            if (m_names.size() == 2 * commonValuesKept)
                forgetRarerNames();
        }
        if (m_used > mostUsed())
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
    for (const Slot& slot : slots) {
        if (slot.code != emptyCode) {
            m_slots[placeOf(slot.code, m_slots)] = slot;
            ++m_used;
        }
    }
}

double ValueTally::sampledAmong(std::span<const Slot> slots) const
{
    std::size_t count = 0;
    for (const Slot& slot : slots)
        count += static_cast<std::size_t>(isSampled(slot.code));
    return static_cast<double>(count);
}

void ValueTally::thin(std::size_t size)
{
    ++m_floor;
    // That of a named value is above any floor.
    const auto most = [](const Slot& slot) { return slot.count + slot.missed; };
    const auto gather = [&](std::span<Slot> slots) {
        std::size_t count = 0;
        for (const Slot slot : slots) {
            slots[count] = slot;
            count += static_cast<unsigned>(isSampled(slot.code)) | static_cast<unsigned>(most(slot) > m_floor);
        }
        return slots.first(count);
    };
    std::span<Slot> kept = gather(m_slots);
    const double sampleSize = static_cast<double>(size) / 6;
    if (const double sampled = sampledAmong(kept); sampled > sampleSize) {
        m_threshold = static_cast<std::uint64_t>(static_cast<double>(m_threshold) * (sampleSize / sampled));
        kept = gather(kept);
    }
    if (const std::size_t frequent = std::max(size / 16, 2 * commonValuesKept); kept.size() > size / 6 + 2 * frequent) {
        std::ranges::nth_element(kept, kept.begin() + static_cast<std::ptrdiff_t>(frequent), std::greater(), most);
        m_floor = std::max(m_floor, most(kept[frequent]));
        kept = gather(kept);
    }
    const std::vector<Slot> survivors(kept.begin(), kept.end());
    if (m_slots.size() == size)
        std::ranges::fill(m_slots, Slot{});
    else
        m_slots = std::vector<Slot>(size);
    refill(survivors);
}

std::vector<ValueTally::Name> ValueTally::namesByCount(std::vector<Name> names) const
{
    for (Name& name : names)
        name.value.count = m_slots[placeOf(name.code, m_slots)].count;
    std::ranges::sort(names, [](const Name& one, const Name& other) { return commonerFirst(one.value, other.value); });
    return names;
}

void ValueTally::forgetRarerNames()
{
    m_names = namesByCount(std::move(m_names));
    for (const Name& name : std::span(m_names).subspan(commonValuesKept))
        m_slots[placeOf(name.code, m_slots)].missed &= ~namedBit;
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
        const double sampled = sampledAmong(m_slots);
        const std::int64_t filled = m_rows - m_empty;
        const bool noneRepeats = counts.commonest.front().count == 1;
        counts.distinct = noneRepeats ? filled : std::min<std::int64_t>(filled, std::llround(sampled / share));
        counts.distinctError = std::sqrt((1 - share) / sampled);
    }
    return counts;
}

} // namespace shardlab
