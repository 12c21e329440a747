#include "models/placement/key_router.h"

#include "models/core/format.h"
#include "models/placement/real_hash.h"
#include "models/scenario/engine.h"
#include "models/scenario/mistakes.h"

#include <fmt/format.h>

#include <algorithm>

namespace shardlab {
namespace {

/// The last part takes any further bars.
std::vector<std::string_view> splitAtBars(std::string_view text, std::size_t most)
{
    std::vector<std::string_view> parts;
    for (std::size_t bar = text.find('|'); bar != std::string_view::npos && parts.size() + 1 < most;
         bar = text.find('|')) {
        parts.push_back(text.substr(0, bar));
        text.remove_prefix(bar + 1);
    }
    parts.push_back(text);
    return parts;
}

HashKind hashNamed(std::string_view system)
{
    const auto real = std::span{hashes}.subspan(1, indexOf(HashKind::Unpublished) - 1);
    const std::string name = engineDefault(system, {"hash"}).value_or(std::string{system});
    if (const auto found = std::ranges::find(real, name, &HashInfo::name); found != real.end())
        return idAt<HashKind>(1 + (found - real.begin()));
    std::vector<std::string> names = namesOf(real, &HashInfo::name);
    if (std::ranges::count(engineNames, system) == 0)
        throw InputError({"--engine"}, "cannot be " + quote(system), suggest(system, names));
    throw InputError({"--engine"},
                     fmt::format("{} {}", system,
                                 name == system ? "places keys by range or by a map, with no hash"
                                                : "does not publish its hash, so where a key lands cannot be told"),
                     "Use one of " + showSome(names));
}

std::vector<KeyType> typesNamed(std::string_view text, const HashInfo& hash)
{
    const std::vector<std::string> names{keyTypeNames.begin(), keyTypeNames.end()};
    std::vector<KeyType> types;
    for (const std::string_view name : splitAtBars(text, maxKeyParts + 1)) {
        const auto found = std::ranges::find(names, name);
        if (found == names.end())
            throw InputError({"--type"}, "cannot be " + quote(name), suggest(name, names));
        types.push_back(idAt<KeyType>(found - names.begin()));
    }
    if (types.size() > hash.mostParts) {
        throw InputError({"--type"},
                         fmt::format("{} takes a key of at most {}", hash.name, counted(hash.mostParts, "part")),
                         "Name fewer types");
    }
    return types;
}

} // namespace

KeyRouter::KeyRouter(std::string_view system, std::size_t shards, std::string_view types)
    : m_kind(hashNamed(system)), m_types(typesNamed(types, infoOf(m_kind))), m_space(m_kind, shards)
{
    if (m_kind == HashKind::VitessHash && !isInteger(m_types.front()))
        throw InputError({"--type"}, "vitess-hash takes only integers", "Use --engine vitess-xxhash");
    if (const std::size_t most = infoOf(m_kind).mostShards; shards > most)
        throw InputError({"--shards"}, fmt::format("{} has at most {}", system, counted(most, "shard")), "Give fewer");
    m_ranges = m_space.firstRanges();
}

RoutedKey KeyRouter::route(std::string_view key, const Origin& origin) const
{
    const std::vector<std::string_view> parts = splitAtBars(key, m_types.size());
    if (parts.size() < m_types.size()) {
        throw InputError(origin, quote(key) + " has too few parts for the key",
                         fmt::format(R"(Join {} values with "|")", m_types.size()));
    }
    std::vector<KeyCell> cells;
    for (const KeyType type : m_types) {
        const std::string_view text = parts[cells.size()];
        const auto cell = parseKeyCell(text, type);
        if (!cell) {
            throw InputError(origin,
                             fmt::format("{} is not of the type {}", quote(text), keyTypeNames.at(indexOf(type))),
                             "Mend it, or give another --type");
        }
        cells.push_back(*cell);
    }
    const auto after = std::ranges::upper_bound(m_ranges.starts, m_space.positionOf(realHash(m_kind, cells)));
    return {showHash(m_kind, cells), m_ranges.owners[after - m_ranges.starts.begin() - 1]};
}

} // namespace shardlab
