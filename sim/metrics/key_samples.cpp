#include "sim/metrics/key_samples.h"

#include "sim/metrics/hot_keys.h"

namespace shardlab {
namespace {

constexpr std::size_t mostKeysOfShard = 20;

struct Entry {
    std::uint64_t identity = 0; ///< Of the key on its shard.
    std::size_t sample = 0;
};

/// The entries of each key that is seen often enough. They are first counted in a table of hashes, since most keys
/// of most runs are seen once, and sorting those would take most of the time.
std::vector<std::span<const Entry>> repeatedKeys(std::vector<Entry>& entries)
{
    std::vector<std::uint8_t> counts(std::bit_ceil(2 * entries.size()));
    const auto countOf = [&](const Entry& entry) -> auto& { return counts[entry.identity & (counts.size() - 1)]; };
    for (const Entry& entry : entries) {
        if (countOf(entry) < KeyUse::leastCounted)
            ++countOf(entry);
    }
    std::erase_if(entries, [&](const Entry& entry) { return countOf(entry) < KeyUse::leastCounted; });
    std::ranges::stable_sort(entries, {}, &Entry::identity);

    std::vector<std::span<const Entry>> keys;
    for (auto first = entries.begin(), last = first; first != entries.end(); first = last) {
        last = std::find_if(first, entries.end(), [&](const Entry& next) { return next.identity != first->identity; });
        if (last - first >= KeyUse::leastCounted)
            keys.emplace_back(first, last);
    }
    return keys;
}

} // namespace

void KeySamples::add(const Route& route, const Row& row, const Target& target, std::size_t period, float weight)
{
    if (!namesKey(route) || (m_stride > 1 && m_dice() % m_stride != 0))
        return;
    m_samples.push_back({&route, route.keyOf(row), target.shard, static_cast<std::uint32_t>(period),
                         weight * static_cast<float>(m_stride),
                         static_cast<float>(route.step->service.meanSeconds() + (target.scan / 1e9))});
    if (m_samples.size() >= m_most)
        thin();
}

void KeySamples::thin()
{
    std::erase_if(m_samples, [this](const Sample&) { return m_dice.fraction() < 0.5; });
    for (Sample& sample : m_samples)
        sample.weight *= 2;
    m_stride *= 2;
}

KeySamples& KeySamples::operator+=(const KeySamples& other)
{
    m_samples.insert(m_samples.end(), other.m_samples.begin(), other.m_samples.end());
    return *this;
}

std::vector<KeyUse> KeySamples::commonest(const Dataset& data, double seconds) const
{
    std::vector<Entry> entries;
    entries.reserve(m_samples.size());
    for (const Sample& sample : m_samples)
        entries.push_back({mix(identityOf(*sample.route->store, sample.key), indexOf(sample.shard)), entries.size()});
    std::vector<std::span<const Entry>> repeated = repeatedKeys(entries);
    std::ranges::stable_sort(repeated, {}, [this](std::span<const Entry> key) {
        return std::pair{m_samples[key.front().sample].shard, -std::ssize(key)};
    });

    const auto perSecond = static_cast<float>(KeyUse::periods / seconds);
    std::vector<KeyUse> keys;
    for (const std::span<const Entry> key : repeated) {
        const Sample& first = m_samples[key.front().sample];
        if (keys.size() >= mostKeysOfShard && keys[keys.size() - mostKeysOfShard].shard == first.shard)
            continue;
        keys.push_back({nameKey(data, *first.route->store, first.key, first.route->known.fixed), first.shard});
        for (const Entry& entry : key) {
            const Sample& sample = m_samples[entry.sample];
            const float rate = sample.weight * perSecond;
            keys.back().uses.at(sample.period) +=
                {sample.route->writes ? 0 : rate, sample.route->writes ? rate : 0, rate * sample.work, 1};
        }
    }
    return keys;
}

} // namespace shardlab
