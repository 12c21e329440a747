#include "models/placement/digests.h"

#include <boost/crc.hpp>
#include <boost/endian/conversion.hpp>
#include <nettle/des.h>
#include <nettle/md5.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <bit>

namespace shardlab::digest {
namespace {

const std::uint8_t* dataOf(std::string_view bytes)
{
    return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

/// Takes a little-endian word off the front, padded with zeros.
template <class Word>
Word take(std::string_view& bytes)
{
    Word word = 0;
    const std::size_t count = std::min(bytes.size(), sizeof(Word));
    if (count == sizeof(Word)) {
        word = boost::endian::endian_load<Word, sizeof(Word), boost::endian::order::little>(dataOf(bytes));
    } else {
        for (std::size_t index = 0; index < count; ++index)
            word |= Word{dataOf(bytes)[index]} << (8 * index);
    }
    bytes.remove_prefix(count);
    return word;
}

std::uint64_t takeSigned(std::string_view& bytes)
{
    std::uint64_t word = 0;
    for (int shift = 0; shift < 64 && !bytes.empty(); shift += 8, bytes.remove_prefix(1))
        word ^= static_cast<std::uint64_t>(std::int64_t{static_cast<std::int8_t>(bytes.front())}) << shift;
    return word;
}

template <class Crc>
typename Crc::value_type checksum(std::string_view bytes)
{
    Crc crc;
    crc.process_bytes(bytes.data(), bytes.size());
    return crc.checksum();
}

std::uint64_t avalanche(std::uint64_t bits)
{
    bits = (bits ^ (bits >> 33)) * 0xff51afd7ed558ccd;
    bits = (bits ^ (bits >> 33)) * 0xc4ceb9fe1a85ec53;
    return bits ^ (bits >> 33);
}

struct Lookup3 {
    std::uint32_t a;
    std::uint32_t b;
    std::uint32_t c;

    void mix()
    {
        const auto step = [](std::uint32_t& x, std::uint32_t& y, std::uint32_t z, int turn) {
            x = (x - y) ^ std::rotl(y, turn);
            y += z;
        };
        step(a, c, b, 4);
        step(b, a, c, 6);
        step(c, b, a, 8);
        step(a, c, b, 16);
        step(b, a, c, 19);
        step(c, b, a, 4);
    }

    void finish()
    {
        const auto step = [](std::uint32_t& x, std::uint32_t y, int turn) { x = (x ^ y) - std::rotl(y, turn); };
        step(c, b, 14);
        step(a, c, 11);
        step(b, a, 25);
        step(c, b, 16);
        step(a, c, 4);
        step(b, a, 14);
        step(c, b, 24);
    }
};

} // namespace

std::uint16_t crc16Xmodem(std::string_view bytes)
{
    return static_cast<std::uint16_t>(checksum<boost::crc_xmodem_t>(bytes));
}

std::uint32_t crc32(std::string_view bytes)
{
    return static_cast<std::uint32_t>(checksum<boost::crc_32_type>(bytes));
}

std::array<std::uint32_t, 4> md5(std::string_view bytes)
{
    md5_ctx context;
    md5_init(&context);
    md5_update(&context, bytes.size(), dataOf(bytes));
    std::array<std::uint32_t, 4> words{};
    md5_digest(&context, MD5_DIGEST_SIZE, reinterpret_cast<std::uint8_t*>(words.data()));
    for (std::uint32_t& word : words)
        boost::endian::little_to_native_inplace(word);
    return words;
}

std::uint64_t desOfBlock(std::uint64_t block)
{
    static const des_ctx context = [] {
        des_ctx zeros;
        des_set_key(&zeros, std::array<std::uint8_t, DES_KEY_SIZE>{}.data()); // It calls the key weak, and sets it.
        return zeros;
    }();
    std::array<std::uint8_t, DES_BLOCK_SIZE> bytes{};
    boost::endian::store_big_u64(bytes.data(), block);
    des_encrypt(&context, bytes.size(), bytes.data(), bytes.data());
    return boost::endian::load_big_u64(bytes.data());
}

std::uint64_t xxh64(std::string_view bytes)
{
    return XXH64(bytes.data(), bytes.size(), 0);
}

std::uint32_t murmur2(std::string_view bytes)
{
    constexpr std::uint32_t factor = 0x5bd1e995;
    std::uint32_t hash = 0x9747b28c ^ static_cast<std::uint32_t>(bytes.size());
    while (bytes.size() >= 4) {
        const std::uint32_t word = take<std::uint32_t>(bytes) * factor;
        hash = (hash * factor) ^ ((word ^ (word >> 24)) * factor);
    }
    if (!bytes.empty())
        hash = (hash ^ take<std::uint32_t>(bytes)) * factor;
    hash = (hash ^ (hash >> 13)) * factor;
    return hash ^ (hash >> 15);
}

std::uint32_t murmur3Short(std::string_view bytes)
{
    const auto length = static_cast<std::uint32_t>(bytes.size());
    const auto next = [&bytes] { return std::rotl(take<std::uint32_t>(bytes) * 0xcc9e2d51, 15) * 0x1b873593; };
    std::uint32_t hash = 0;
    while (bytes.size() >= 4)
        hash = std::rotl(hash ^ next(), 13) * 5 + 0xe6546b64;
    hash ^= next() ^ length;
    hash = (hash ^ (hash >> 16)) * 0x85ebca6b;
    hash = (hash ^ (hash >> 13)) * 0xc2b2ae35;
    return hash ^ (hash >> 16);
}

std::array<std::uint64_t, 2> murmur3Long(std::string_view bytes, Tail tail)
{
    constexpr std::uint64_t one = 0x87c37b91114253d5;
    constexpr std::uint64_t two = 0x4cf5ad432745937f;
    const auto scrambleLow = [](std::uint64_t word) { return std::rotl(word * one, 31) * two; };
    const auto scrambleHigh = [](std::uint64_t word) { return std::rotl(word * two, 33) * one; };
    const std::uint64_t length = bytes.size();
    std::uint64_t low = 0;
    std::uint64_t high = 0;
    while (bytes.size() >= 16) {
        low = (std::rotl(low ^ scrambleLow(take<std::uint64_t>(bytes)), 27) + high) * 5 + 0x52dce729;
        high = (std::rotl(high ^ scrambleHigh(take<std::uint64_t>(bytes)), 31) + low) * 5 + 0x38495ab5;
    }
    const auto rest = [&] { return tail == Tail::Signed ? takeSigned(bytes) : take<std::uint64_t>(bytes); };
    low ^= scrambleLow(rest()) ^ length;
    high ^= scrambleHigh(rest()) ^ length;
    low += high;
    high = avalanche(high + low);
    low = avalanche(low) + high;
    return {low, high + low};
}

std::uint64_t postgresLookup3(std::string_view bytes, std::uint64_t seed)
{
    const std::uint32_t start = 0x9e3779b9 + static_cast<std::uint32_t>(bytes.size()) + 3923095;
    Lookup3 state{start, start, start};
    if (seed != 0) {
        state.a += static_cast<std::uint32_t>(seed >> 32);
        state.b += static_cast<std::uint32_t>(seed);
        state.mix();
    }
    for (bool last = false; !last;) {
        last = bytes.size() < 12;
        state.a += take<std::uint32_t>(bytes);
        state.b += take<std::uint32_t>(bytes);
        state.c += take<std::uint32_t>(bytes) << (last ? 8 : 0);
        if (!last)
            state.mix();
    }
    state.finish();
    return std::uint64_t{state.b} << 32 | state.c;
}

} // namespace shardlab::digest
