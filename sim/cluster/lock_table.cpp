#include "sim/cluster/lock_table.h"

#include <bit>
#include <utility>

namespace shardlab {

void LockTable::sweep(Duration now)
{
    std::vector<Lock> held = std::exchange(m_locks, {});
    std::erase_if(held, [now](const Lock& lock) { return lock.freeAt <= now; });
    m_locks.resize(std::bit_ceil(2048 + 6 * held.size()));
    m_used = 0;
    for (const Lock& lock : held)
        find(lock.row) = lock;
}

} // namespace shardlab
