#pragma once

#include "sim/engine/pace.h"

#include <algorithm>
#include <memory>

namespace shardlab {

enum class Outcome : std::uint8_t { Succeeded, Rejected, Unavailable, TimedOut, Throttled, StorageFull };

/// One first-come-first-served queue with several workers and a bounded line, which may slow down or stop.
///
/// It works out when a job will finish as soon as the job arrives (Kiefer and Wolfowitz, 1955). That is exact because
/// later jobs cannot overtake, none is withdrawn, and the server's pace is known ahead.
class Server {
public:
    /// A job holds a worker from `start` to `finish`, which are equal if it never got one.
    struct Visit {
        Duration start;
        Duration finish;
        Outcome outcome;
    };

    /// While `pace` is zero the server is down: it drops the jobs that it holds, and refuses others.
    Server(std::uint32_t workers, std::uint32_t queueLimit, Pace pace = {});

    /// When a job that arrives now would get a worker.
    [[nodiscard]] Duration nextStart(Duration arrival) const { return std::max(arrival, m_freeAt[0]); }

    /// Jobs must be admitted in the order of their arrival.
    [[nodiscard]] Visit admit(Duration arrival, Duration work)
    {
        const Duration start = nextStart(arrival);
        const Visit visit{start, start + work, Outcome::Succeeded};
        if (visit.finish >= m_normalUntil || m_starts[(m_waited - m_watched) & m_mask] > arrival) [[unlikely]] {
            // Field by field: returned whole, it would send the common case through memory too, and stall it.
            const Visit careful = admitCarefully(arrival, work);
            return {careful.start, careful.finish, careful.outcome};
        }
        occupy(arrival, visit);
        return visit;
    }

    /// How many waiting jobs it keeps room for: at most twice its longest line so far, or else 8.
    [[nodiscard]] std::size_t room() const { return std::size_t{m_mask} + 1; }

private:
    static constexpr std::uint32_t mostSorted = 16;

    Visit admitCarefully(Duration arrival, Duration work);
    [[nodiscard]] bool lineIsFull(Duration arrival);
    void replaceInHeap(Duration finish);

    void occupy(Duration arrival, const Visit& visit)
    {
        m_starts[m_waited & m_mask] = visit.start;
        m_waited += visit.start > arrival ? 1 : 0;
        if (m_workers > mostSorted) [[unlikely]]
            return replaceInHeap(visit.finish);
        // An insertion without branches; a sentinel lies past the last worker.
        Duration* const freeAt = m_freeAt.get();
        std::int64_t earlier = freeAt[0].count();
        for (std::size_t worker = 0, count = m_workers; worker < count; ++worker) {
            const std::int64_t later = freeAt[worker + 1].count();
            freeAt[worker] = Duration{std::min(std::max(earlier, visit.finish.count()), later)};
            earlier = later;
        }
    }

    // NOLINTBEGIN(modernize-avoid-c-arrays): unlike vectors, these keep a server within one cache line
    std::unique_ptr<Duration[]> m_freeAt; ///< When each worker falls free: ascending, or for many a heap.
    /// A ring of when the last jobs that had to wait start. Those are in order, so the line holds at least n jobs if
    /// the nth from last has not started. The ring grows only when the line does.
    std::unique_ptr<Duration[]> m_starts;
    // NOLINTEND(modernize-avoid-c-arrays)
    Duration m_normalUntil{};
    std::uint32_t m_waited = 0;
    std::uint32_t m_mask = 7;
    std::uint32_t m_watched;
    std::uint32_t m_workers;
    std::uint32_t m_queueLimit;
    std::unique_ptr<const Pace> m_pace;
};

} // namespace shardlab
