#include "sim/metrics/hot_keys.h"

#include "models/workload/empty_references.h"

#include <fmt/core.h>

#include <numeric>

namespace shardlab {

std::string describeValue(const Dataset& data, const Expression& part, std::int64_t number)
{
    // A boundary may lie past the last text.
    if (part.type == ValueType::Text && number >= std::ssize(data.textHashes()))
        return "(past all)";
    std::string value = data.describe(number, part.type);
    if (value.empty() || standInForEmpty(data, part) == number)
        value = "(empty)";
    else if (part.function == Function::Year || part.function == Function::Month)
        value.resize(part.function == Function::Year ? 4 : 7);
    else if (part.type == ValueType::Uuid)
        value = value.substr(0, 13) + "…";
    return value;
}

std::string describePart(const Dataset& data, const Expression& part, std::int64_t number)
{
    // A key is counted over all tables that share it, so the path from any one of them would mislead.
    const bool inherited = part.path.size() > 1 && !part.text.ends_with(')');
    return fmt::format("{} = {}", inherited ? part.text.substr(part.text.rfind('.') + 1) : part.text,
                       describeValue(data, part, number));
}

std::string nameKey(const Dataset& data, const StoreLayout& store, const Key& key, PartSet parts)
{
    std::string text;
    for (std::size_t part = 0; part < store.parts.size(); ++part) {
        // Under geo, `within` may repeat the zone's column.
        if (parts[part] && (part == 0 || store.key.parts[part] != store.key.parts[0]))
            text += (text.empty() ? "" : ", ") + describePart(data, store.parts[part], key.at(part));
    }
    return text;
}

std::uint64_t identityOf(const StoreLayout& store, const Key& key)
{
    std::uint64_t hash = store.keyIdentity;
    for (std::size_t part = 0; part < store.parts.size(); ++part)
        hash = mix(hash, static_cast<std::uint64_t>(key.at(part)));
    return hash;
}

void HotKeys::count(const Route& route, const Row& row)
{
    if (!namesKey(route))
        return;
    const Key key = route.keyOf(row);
    add(identityOf(*route.store, key), 1, {&route, key, m_statements});
}

void HotKeys::add(std::uint64_t hash, std::uint32_t hits, const Name& name)
{
    const std::size_t first = (hash % sets) * ways;
    std::size_t weakest = first;
    for (std::size_t index = first; index < first + ways; ++index) {
        Counter& counter = m_counters[index];
        if (counter.hash == hash && counter.hits > 0) {
            if (std::exchange(m_names[index].statement, name.statement) == name.statement && name.statement != 0)
                return;
            counter.strength += hits;
            counter.hits += hits;
            m_names[index].route = name.route; // The latest knows where the key is now.
            return;
        }
        weakest = counter.strength < m_counters[weakest].strength ? index : weakest;
    }
    if (m_counters[weakest].strength > hits) {
        m_counters[weakest].strength -= hits;
    } else {
        m_counters[weakest] = {hash, hits, hits};
        m_names[weakest] = name;
    }
}

HotKeys& HotKeys::operator+=(const HotKeys& other)
{
    for (std::size_t index = 0; index < m_counters.size(); ++index) {
        if (other.m_counters[index].hits > 0)
            add(other.m_counters[index].hash, other.m_counters[index].hits,
                {other.m_names[index].route, other.m_names[index].key});
    }
    m_statements += other.m_statements;
    return *this;
}

std::vector<HotKey> HotKeys::hottest(const Dataset& data) const
{
    constexpr std::size_t most = 10;
    constexpr std::uint32_t leastHits = 100; // Fewer would leave its share uncertain by over 20%.
    std::vector<std::size_t> order(m_counters.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](std::size_t index) { return m_counters[index].hits < leastHits; });
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t index) { return m_counters[index].hits; });
    order.resize(std::min(order.size(), most));

    std::vector<HotKey> keys;
    for (const std::size_t index : order) {
        const Route* const route = m_names[index].route;
        const Key& key = m_names[index].key;
        KeyBounds bounds = route->known;
        bounds.low = key;
        for (std::size_t part = 0; part < route->store->parts.size(); ++part) {
            if (bounds.fixed[part])
                bounds.high.at(part) = key.at(part);
        }
        std::vector<ShardId> shards;
        route->store->placement->shardsFor(bounds, shards);
        keys.push_back({nameKey(data, *route->store, key, bounds.fixed),
                        m_counters[index].hits / static_cast<double>(m_statements), shards.front(), shards.size()});
    }
    return keys;
}

} // namespace shardlab
