#pragma once

#include "models/core/quantities.h"

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>
#include <queue>
#include <span>
#include <utility>
#include <vector>

namespace shardlab {

/// Hands out events in order of their `time` and, within one time, in the order in which they were added.
///
/// A calendar queue (Brown, 1988): a ring of buckets, each sorted only when it is reached. Events past the ring's end
/// wait unsorted, by half turns of the ring, and those added to the bucket being read wait in a heap. So a badly chosen
/// width costs time but never order.
template <class Event>
class EventQueue {
public:
    /// It is fastest when a bucket holds tens or hundreds of events, and most are due beyond it but within the horizon.
    EventQueue(Duration bucketWidth, Duration horizon)
        : m_shift(static_cast<int>(std::bit_width(static_cast<std::uint64_t>(bucketWidth.count()) | 1U)) - 1),
          m_buckets(std::bit_ceil(std::clamp<std::size_t>(horizon.count() >> m_shift, 64, 1 << 11))),
          m_mask(std::ssize(m_buckets) - 1),
          m_ringEnd(halfTurnOf(m_open) + m_mask + 1)
    {
    }

    [[nodiscard]] std::size_t size() const { return m_size; }

    /// `write(event)` makes the event in its place, since copying one that was just made stalls the processor. The time
    /// must not be earlier than that of the last event taken, or than the last limit by which none was due.
    template <class Write>
    void add(Duration time, Write write)
    {
        ++m_size;
        const std::int64_t bucket = bucketOf(time);
        if (bucket > m_open && bucket < m_ringEnd) [[likely]] {
            Event& added = m_buckets[bucket & m_mask].emplace_back();
            __builtin_prefetch(reinterpret_cast<const char*>(&added + 1) + sizeof(Event), 1);
            return write(added);
        }
        Event event{};
        write(event);
        addOutsideRing(event);
    }

    /// The next event, if it is due by `limit`. It is valid until the queue changes.
    [[nodiscard]] const Event* due(Duration limit)
    {
        if (m_next == m_run.size() && m_soon.empty() && (m_size == 0 || !openUpTo(limit)))
            return nullptr;
        const Event* const next = nextIsSoon() ? &m_soon.top().event : &m_run[m_next];
        return next->time <= limit ? next : nullptr;
    }

    /// Gives most events once, a little before they are due, so that what they need can be fetched early.
    [[nodiscard]] std::span<const Event> approaching()
    {
        return std::exchange(m_shown, true) ? std::span<const Event>{} : m_run;
    }

    /// Removes the event that was due.
    void pop()
    {
        --m_size;
        if (nextIsSoon()) [[unlikely]]
            popSoon();
        else
            ++m_next;
    }

private:
    struct Numbered {
        Event event;
        std::uint64_t sequence;
        bool operator<(const Numbered& other) const
        {
            return std::pair{other.event.time, other.sequence} < std::pair{event.time, sequence};
        }
    };

    [[nodiscard]] std::int64_t bucketOf(Duration time) const { return time.count() >> m_shift; }

    /// Its first bucket.
    [[nodiscard]] std::int64_t halfTurnOf(std::int64_t bucket) const { return bucket & ~(m_mask / 2); }

    [[nodiscard]] bool nextIsSoon() const
    {
        return !m_soon.empty() && (m_next == m_run.size() || m_soon.top().event.time < m_run[m_next].time);
    }

    [[gnu::noinline]] void addOutsideRing(const Event& event)
    {
        if (bucketOf(event.time) <= m_open)
            return m_soon.push({event, m_sequence++});
        m_far[halfTurnOf(bucketOf(event.time))].push_back(event);
        ++m_farSize;
    }
    [[gnu::noinline]] void popSoon() { m_soon.pop(); }

    /// Opens the next bucket that has events, unless it starts after the limit.
    [[gnu::noinline]] bool openUpTo(Duration limit)
    {
        while (m_next == m_run.size() && m_open < bucketOf(limit))
            openNext(limit);
        return m_next < m_run.size();
    }

    void openNext(Duration limit)
    {
        m_open = m_size == m_farSize ? std::min(m_far.begin()->first, bucketOf(limit)) : m_open + 1;
        m_ringEnd = halfTurnOf(m_open) + m_mask + 1;
        for (; !m_far.empty() && m_far.begin()->first < m_ringEnd; m_far.erase(m_far.begin())) {
            for (const Event& event : m_far.begin()->second)
                m_buckets[bucketOf(event.time) & m_mask].push_back(event);
            m_farSize -= m_far.begin()->second.size();
        }

        std::vector<Event>& bucket = m_buckets[m_open & m_mask];
        if (bucket.empty())
            return;
        sortIntoRun(bucket);
        m_next = 0;
        m_shown = false;
        bucket.clear();
        // Otherwise every bucket would in time keep room for the largest burst.
        if (bucket.capacity() * m_buckets.size() > retainedEvents)
            bucket.shrink_to_fit();
    }

    /// Counting by the leading bits of the time leaves next to nothing for an insertion sort to do.
    void sortIntoRun(const std::vector<Event>& bucket)
    {
        const int bits = std::min(m_shift, static_cast<int>(std::bit_width(bucket.size())) + 1);
        const auto binOf = [this, bits](const Event& event) {
            return static_cast<std::size_t>(event.time.count() >> (m_shift - bits)) & ((std::size_t{1} << bits) - 1);
        };
        m_counts.assign(std::size_t{1} << bits, 0);
        std::uint32_t fullest = 0;
        for (const Event& event : bucket)
            fullest = std::max(fullest, ++m_counts[binOf(event)]);
        std::exclusive_scan(m_counts.begin(), m_counts.end(), m_counts.begin(), 0U);
        m_run.resize(bucket.size());
        for (const Event& event : bucket)
            m_run[m_counts[binOf(event)]++] = event;

        if (fullest > 64) {
            if (!std::ranges::is_sorted(m_run, {}, &Event::time))
                std::ranges::stable_sort(m_run, {}, &Event::time);
            return;
        }
        for (std::size_t index = 1; index < m_run.size(); ++index) {
            for (std::size_t place = index; place > 0 && m_run[place].time < m_run[place - 1].time; --place)
                std::swap(m_run[place], m_run[place - 1]);
        }
    }

    static constexpr std::size_t retainedEvents = 1 << 21;

    int m_shift;
    std::vector<std::vector<Event>> m_buckets;
    std::int64_t m_mask;
    std::int64_t m_open = -1;
    std::int64_t m_ringEnd;
    std::vector<Event> m_run; ///< The open bucket, sorted.
    std::size_t m_next = 0;
    bool m_shown = true;
    std::priority_queue<Numbered> m_soon;
    std::map<std::int64_t, std::vector<Event>> m_far;
    std::size_t m_farSize = 0;
    std::uint64_t m_sequence = 0;
    std::size_t m_size = 0;
    std::vector<std::uint32_t> m_counts;
};

} // namespace shardlab
