#pragma once

#include "models/scenario/design.h"

#include <array>
#include <span>
#include <string_view>

/// What a scenario needs to know of real systems' hashes. The functions are in models/placement.
namespace shardlab {

/// How a system's own layout changes when it gains or loses a shard.
enum class Regrowth : std::uint8_t {
    Rehash,    ///< It is laid out afresh. Its shards cannot split.
    Halve,     ///< A range is cut at the middle of its hashes.
    HalveData, ///< A range is cut at the middle of its data.
    Chunks,    ///< The fullest shards give chunks to the emptiest.
    Slots,     ///< As redis-cli rebalances.
};

struct HashInfo {
    std::string_view name;
    Regrowth regrowth = Regrowth::Rehash;
    std::size_t mostParts = maxKeyParts;
    std::size_t mostShards = 1'000'000;
    bool nests = false; ///< A compound key's rows lie together by their first part.
};

/// In HashKind's order.
inline constexpr std::array<HashInfo, 16> hashes{{
    {.name = "builtin"},
    {.name = "mongodb", .regrowth = Regrowth::Chunks, .nests = true},
    {.name = "citus", .regrowth = Regrowth::Halve, .mostParts = 1},
    {.name = "postgres", .regrowth = Regrowth::Halve},
    {.name = "vitess-hash", .regrowth = Regrowth::Halve, .mostParts = 1, .mostShards = 65'536},
    {.name = "vitess-xxhash", .regrowth = Regrowth::Halve, .mostParts = 1, .mostShards = 65'536},
    {.name = "cassandra", .regrowth = Regrowth::Chunks},
    {.name = "redis", .regrowth = Regrowth::Slots, .mostShards = 16'384},
    {.name = "elasticsearch"},
    {.name = "elasticsearch-modulo"},
    {.name = "kafka"},
    {.name = "librdkafka"},
    {.name = "cosmosdb", .regrowth = Regrowth::HalveData, .mostParts = 3, .nests = true},
    {.name = "jump"},
    {.name = "ketama", .mostShards = 10'000},
    {.name = "unpublished", .regrowth = Regrowth::HalveData},
}};

[[nodiscard]] constexpr const HashInfo& infoOf(HashKind kind)
{
    return hashes.at(indexOf(kind));
}

/// Whether each shard holds ranges of a hash, which can split, merge and change hands.
[[nodiscard]] inline bool hasHashRanges(const Spreading& spreading)
{
    return spreading.ownLayout && infoOf(spreading.hash).regrowth != Regrowth::Rehash && spreading.salt.ways == 1;
}

/// In KeyType's order.
inline constexpr std::array<std::string_view, 7> keyTypeNames{"int32", "int64",    "uint64",   "text",
                                                              "uuid",  "objectid", "timestamp"};

[[nodiscard]] constexpr bool isInteger(KeyType type)
{
    return type == KeyType::Int32 || type == KeyType::Int64 || type == KeyType::Uint64;
}

/// One part of a key, as a database holds it.
struct KeyCell {
    KeyType type = KeyType::Text;
    bool isNull = false;
    std::int64_t number = 0;              ///< An integer's bits, or microseconds since 1970.
    std::string_view text;                ///< Of the type Text.
    std::array<std::uint8_t, 16> bytes{}; ///< A UUID's, or the twelve of an ObjectId.
    std::optional<double> decimal;        ///< With `text`, for a system that hashes a fraction as a number.
};

/// Nothing if the text is no value of that type. The cell refers to the text.
[[nodiscard]] std::optional<KeyCell> parseKeyCell(std::string_view text, KeyType type);

} // namespace shardlab
