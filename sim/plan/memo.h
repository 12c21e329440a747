#pragma once

#include <map>
#include <mutex>
#include <optional>

namespace shardlab {

/// Works each value out once, however many threads ask. A thread waits only for the value that it wants.
template <class Key, class Result>
class Memo {
public:
    const Result& at(const Key& key, auto make)
    {
        std::unique_lock all{m_mutex};
        Slot& slot = m_slots[key];
        all.unlock();
        const std::scoped_lock one{slot.mutex};
        if (!slot.result)
            slot.result.emplace(make());
        return *slot.result;
    }

private:
    struct Slot {
        std::mutex mutex;
        std::optional<Result> result;
    };

    std::mutex m_mutex;
    std::map<Key, Slot> m_slots;
};

} // namespace shardlab
