#pragma once

#include "models/placement/hash_space.h"

namespace shardlab {

struct RoutedKey {
    std::string hash; ///< As the system shows it.
    std::uint32_t shard = 0;
};

/// Says where a real system puts keys that are given as text, in a new cluster.
class KeyRouter {
public:
    /// `system` is an engine or a hash, and `types` joins the types of a key's parts with bars. Throws InputError,
    /// whose origin is the option at fault.
    KeyRouter(std::string_view system, std::size_t shards, std::string_view types);

    /// The parts of a compound key are joined with bars. Throws InputError, at that origin, if it is not of the types.
    [[nodiscard]] RoutedKey route(std::string_view key, const Origin& origin) const;

private:
    HashKind m_kind;
    std::vector<KeyType> m_types;
    HashSpace m_space;
    FirstRanges m_ranges;
};

} // namespace shardlab
