#pragma once

#include "models/scenario/hashes.h"

/// The bytes that each real system makes of a key, and their hash.
namespace shardlab {

/// A signed hash is sign-extended. A system that takes one value gets the parts' texts joined by colons; one that
/// nests gets the first part alone.
[[nodiscard]] std::uint64_t realHash(HashKind kind, std::span<const KeyCell> key);

/// As the system itself shows it: a slot, a token, a keyspace id or an effective partition key.
[[nodiscard]] std::string showHash(HashKind kind, std::span<const KeyCell> key);

/// A cell as text, in a buffer of the caller's if it is not text already.
[[nodiscard]] std::string_view textOf(const KeyCell& cell, std::array<char, 40>& buffer);

} // namespace shardlab
