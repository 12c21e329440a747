#pragma once

#include <array>
#include <cstdint>
#include <string_view>

/// The hash functions that real systems are built on, over plain bytes.
namespace shardlab::digest {

[[nodiscard]] std::uint16_t crc16Xmodem(std::string_view bytes);
[[nodiscard]] std::uint32_t crc32(std::string_view bytes);
/// As four little-endian words.
[[nodiscard]] std::array<std::uint32_t, 4> md5(std::string_view bytes);
/// One big-endian block under a key of zeros.
[[nodiscard]] std::uint64_t desOfBlock(std::uint64_t block);
[[nodiscard]] std::uint64_t xxh64(std::string_view bytes);

/// With Kafka's seed.
[[nodiscard]] std::uint32_t murmur2(std::string_view bytes);
/// MurmurHash3's x86_32.
[[nodiscard]] std::uint32_t murmur3Short(std::string_view bytes);

/// Cassandra sign-extends the bytes after the last whole block, which no library's MurmurHash3 does.
enum class Tail : std::uint8_t { Unsigned, Signed };
/// The two halves of MurmurHash3's x64_128.
[[nodiscard]] std::array<std::uint64_t, 2> murmur3Long(std::string_view bytes, Tail tail = Tail::Unsigned);

/// Jenkins's lookup3, with PostgreSQL's start values and tail.
[[nodiscard]] std::uint64_t postgresLookup3(std::string_view bytes, std::uint64_t seed);

} // namespace shardlab::digest
