#pragma once

#include "models/core/quantities.h"

#include <vector>

namespace shardlab {

/// When the lock on each row falls free. Locks that have done so are dropped whenever the table fills.
class LockTable {
public:
    /// `row` is a hash. The reference is valid until the next call, and `now` must not go back.
    [[nodiscard]] Duration& freeAt(std::uint64_t row, Duration now)
    {
        if (4 * m_used >= m_locks.size()) [[unlikely]]
            sweep(now);
        return find(row).freeAt;
    }

    [[nodiscard]] std::size_t size() const { return m_used; }

private:
    struct Lock {
        std::uint64_t row = 0;
        Duration freeAt = vacant;
    };
    static constexpr Duration vacant{-1};

    /// Adds it if it is not there.
    [[nodiscard]] Lock& find(std::uint64_t row)
    {
        const std::size_t mask = m_locks.size() - 1;
        std::size_t slot = row & mask;
        while (m_locks[slot].freeAt != vacant && m_locks[slot].row != row)
            slot = (slot + 1) & mask;
        if (m_locks[slot].freeAt == vacant) {
            m_locks[slot] = {row, {}};
            ++m_used;
        }
        return m_locks[slot];
    }

    void sweep(Duration now);

    std::vector<Lock> m_locks;
    std::size_t m_used = 0;
};

} // namespace shardlab
