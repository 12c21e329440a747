#pragma once

#include "models/placement/fan_out.h"
#include "sim/metrics/results.h"

namespace shardlab {

[[nodiscard]] std::string describeValue(const Dataset& data, const Expression& part, std::int64_t number);
/// One part of a key, such as "tenant_id = 4812".
[[nodiscard]] std::string describePart(const Dataset& data, const Expression& part, std::int64_t number);

/// These parts of it, between commas.
[[nodiscard]] std::string nameKey(const Dataset& data, const StoreLayout& store, const Key& key, PartSet parts);
/// The same for all the tables whose keys mean the same.
[[nodiscard]] std::uint64_t identityOf(const StoreLayout& store, const Key& key);
/// Whether it fixes the start of a table's key.
[[nodiscard]] inline bool namesKey(const Route& route)
{
    return route.known.fixed[0] && route.store->side == nullptr;
}

/// Finds the commonest keys among statements, in fixed memory.
///
/// Keys hash to small sets, in each of which a newcomer wears down the weakest entry before it takes its place (after
/// Misra and Gries, 1982). A key with more than about one statement in 5,000 is in no danger, so its count is exact.
class HotKeys {
public:
    /// Counts what a statement fixes of its key, which may be nothing.
    void count(const Route& route, const Row& row);
    void countStatement() { ++m_statements; }
    HotKeys& operator+=(const HotKeys& other);

    [[nodiscard]] std::vector<HotKey> hottest(const Dataset& data) const;

private:
    static constexpr std::size_t ways = 4;
    static constexpr std::size_t sets = 2048;

    struct Counter {
        std::uint64_t hash = 0;
        std::uint32_t strength = 0;
        std::uint32_t hits = 0;
    };
    struct Name {
        const Route* route = nullptr;
        Key key{};
        std::uint64_t statement = 0; ///< The last that asked for it, which counts once however often it did.
    };

    void add(std::uint64_t hash, std::uint32_t hits, const Name& name);

    std::vector<Counter> m_counters = std::vector<Counter>(ways * sets);
    std::vector<Name> m_names = std::vector<Name>(ways * sets);
    std::uint64_t m_statements = 0;
};

} // namespace shardlab
