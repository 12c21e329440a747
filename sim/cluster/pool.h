#pragma once

#include "models/core/quantities.h"

#include <vector>

namespace shardlab {

/// Reuses the slots of finished things, the last freed first, so that they stay in the cache. It grows by blocks,
/// so things never move, and millions of them never need twice their room.
template <class Id, class Thing>
class Pool {
public:
    /// The most that have been open at once.
    [[nodiscard]] std::size_t size() const { return m_size; }
    [[nodiscard]] Thing& operator[](Id id) { return m_blocks[indexOf(id) / blockSize][indexOf(id) % blockSize]; }

    /// GCC would drop a call to a function that does nothing else.
    [[gnu::always_inline]] void prefetch(Id id)
    {
        const auto* const bytes = reinterpret_cast<const char*>(&(*this)[id]);
        for (std::size_t offset = 0; offset < sizeof(Thing); offset += 64)
            __builtin_prefetch(bytes + offset);
    }

    [[nodiscard]] Id open()
    {
        if (m_free.empty()) [[unlikely]]
            grow();
        const Id id = m_free.back();
        m_free.pop_back();
        return id;
    }

    void close(Id id) { m_free.push_back(id); }
    [[nodiscard]] bool allClosed() const { return m_free.size() == m_size; }

private:
    static constexpr std::size_t blockSize = 1 << 14;

    [[gnu::noinline]] void grow()
    {
        if (m_size % blockSize == 0)
            m_blocks.emplace_back().reserve(blockSize);
        m_blocks.back().emplace_back();
        m_free.push_back(idAt<Id>(m_size++));
    }

    std::vector<std::vector<Thing>> m_blocks;
    std::size_t m_size = 0;
    std::vector<Id> m_free;
};

} // namespace shardlab
