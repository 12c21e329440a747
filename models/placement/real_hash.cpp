#include "models/placement/real_hash.h"

#include "models/placement/digests.h"

#include <boost/endian/conversion.hpp>
#include <boost/locale/utf.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

namespace shardlab {
namespace {

using boost::endian::order;
using Cells = std::span<const KeyCell>;

constexpr std::int64_t postgresEpoch = 946'684'800'000'000; ///< 2000-01-01, in microseconds.

std::int64_t millisecondsOf(const KeyCell& cell)
{
    return std::chrono::floor<std::chrono::milliseconds>(std::chrono::microseconds{cell.number}).count();
}

std::string_view bytesOf(const KeyCell& cell)
{
    return {reinterpret_cast<const char*>(cell.bytes.data()), cell.type == KeyType::Uuid ? 16U : 12U};
}

/// Bytes to hash. A key of usual length takes no allocation.
class Message {
public:
    [[nodiscard]] std::string_view bytes() const { return {m_buffer.data(), m_buffer.size()}; }

    Message& add(std::string_view bytes)
    {
        m_buffer.append(bytes.data(), bytes.data() + bytes.size());
        return *this;
    }

    template <class Word, order Order = order::little>
    Message& put(auto number)
    {
        const std::size_t size = m_buffer.size();
        m_buffer.resize(size + sizeof(Word));
        boost::endian::endian_store<Word, sizeof(Word), Order>(reinterpret_cast<std::uint8_t*>(&m_buffer[size]),
                                                               static_cast<Word>(number));
        return *this;
    }

    Message& addText(Cells key)
    {
        std::array<char, 40> buffer; // NOLINT(*-member-init)
        for (const KeyCell& cell : key)
            (&cell == key.data() ? *this : add(":")).add(textOf(cell, buffer));
        return *this;
    }

    /// As Java's serializers and the CQL protocol write a value.
    Message& addBigEndian(const KeyCell& cell)
    {
        switch (cell.isNull ? KeyType::Text : cell.type) {
        case KeyType::Int32: return put<std::uint32_t, order::big>(cell.number);
        case KeyType::Int64:
        case KeyType::Uint64: return put<std::uint64_t, order::big>(cell.number);
        case KeyType::Timestamp: return put<std::uint64_t, order::big>(millisecondsOf(cell));
        case KeyType::Uuid:
        case KeyType::ObjectId: return add(bytesOf(cell));
        case KeyType::Text: break;
        }
        return add(cell.text);
    }

private:
    fmt::basic_memory_buffer<char, 256> m_buffer;
};

std::uint64_t signExtended(std::uint32_t hash)
{
    return static_cast<std::uint64_t>(std::int64_t{static_cast<std::int32_t>(hash)});
}

std::uint64_t mongoHash(const KeyCell& cell)
{
    Message message;
    const auto typed = [&](int code) -> Message& { return message.put<std::uint32_t>(0).put<std::uint32_t>(code); };
    if (cell.isNull)
        typed(5);
    else if (cell.decimal)
        typed(10).put<std::int64_t>(std::clamp(*cell.decimal, -0x1p63, 0x1.fffffffffffffp62));
    else if (isInteger(cell.type))
        typed(10).put<std::int64_t>(cell.number);
    else if (cell.type == KeyType::Text)
        typed(15).put<std::uint32_t>(cell.text.size() + 1).add(cell.text).put<std::uint8_t>(0);
    else if (cell.type == KeyType::Uuid)
        typed(30).put<std::uint32_t>(16).put<std::uint8_t>(4).add(bytesOf(cell));
    else if (cell.type == KeyType::ObjectId)
        typed(35).add(bytesOf(cell));
    else
        typed(45).put<std::int64_t>(millisecondsOf(cell));
    const auto words = digest::md5(message.bytes());
    return std::uint64_t{words[1]} << 32 | words[0];
}

std::uint64_t postgresColumnHash(const KeyCell& cell, std::uint64_t seed)
{
    if (cell.isNull || cell.type == KeyType::Text)
        return digest::postgresLookup3(cell.text, seed);
    if (cell.type == KeyType::Uuid || cell.type == KeyType::ObjectId)
        return digest::postgresLookup3(bytesOf(cell), seed);
    // Folded so that a value hashes alike as an int4 and as an int8.
    const std::int64_t number = cell.type == KeyType::Timestamp ? cell.number - postgresEpoch : cell.number;
    const std::int64_t folded = number ^ ((number < 0 ? ~number : number) >> 32);
    return digest::postgresLookup3(Message{}.put<std::uint32_t>(folded).bytes(), seed);
}

std::uint64_t postgresRowHash(Cells key)
{
    std::uint64_t row = 0;
    for (const KeyCell& cell : key) {
        if (!cell.isNull)
            row ^= postgresColumnHash(cell, 0x7a5b22367996dcfd) + 0x49a0f4dd15e5a8e3 + (row << 54) + (row >> 7);
    }
    return row;
}

std::uint64_t cassandraToken(Cells key)
{
    Message message;
    for (const KeyCell& cell : key.size() > 1 ? key : Cells{}) {
        Message part;
        part.addBigEndian(cell);
        message.put<std::uint16_t, order::big>(part.bytes().size()).add(part.bytes()).put<std::uint8_t>(0);
    }
    if (key.size() == 1)
        message.addBigEndian(key.front());
    constexpr std::uint64_t lowest = std::uint64_t{1} << 63;
    const std::uint64_t token = digest::murmur3Long(message.bytes(), digest::Tail::Signed)[0];
    return token == lowest ? lowest - 1 : token;
}

std::uint64_t redisSlot(std::string_view key)
{
    const std::size_t open = key.find('{');
    const std::size_t close = key.find('}', open);
    const bool tagged = close != std::string_view::npos && close > open + 1;
    return digest::crc16Xmodem(tagged ? key.substr(open + 1, close - open - 1) : key) % 16384;
}

std::uint64_t elasticsearchHash(std::string_view text)
{
    namespace utf = boost::locale::utf;
    Message message;
    for (const char* next = text.data(); next != text.data() + text.size();) {
        const utf::code_point point = utf::utf_traits<char>::decode(next, text.data() + text.size());
        std::array<char16_t, 2> units{};
        char16_t* const end =
            utf::utf_traits<char16_t>::encode(utf::is_valid_codepoint(point) ? point : 0xfffd, units.data());
        std::for_each(units.data(), end, [&](char16_t unit) { message.put<std::uint16_t>(unit); });
    }
    return signExtended(digest::murmur3Short(message.bytes()));
}

template <class Digest>
std::uint64_t ofRecordKey(Cells key, Digest digest)
{
    const bool binary = key.size() == 1 && (isInteger(key.front().type) || key.front().type == KeyType::Timestamp);
    Message message;
    return digest((binary ? message.addBigEndian(key.front()) : message.addText(key)).bytes());
}

/// One level of an effective partition key of version 2, as Azure's SDKs work it out: the high half, then the low.
std::array<std::uint64_t, 2> cosmosKey(const KeyCell& cell)
{
    Message message;
    if (cell.isNull) {
        message.put<std::uint8_t>(1);
    } else if (cell.decimal || isInteger(cell.type)) {
        const double whole = cell.type == KeyType::Uint64 ? static_cast<double>(static_cast<std::uint64_t>(cell.number))
                                                          : static_cast<double>(cell.number);
        message.put<std::uint8_t>(5).put<std::uint64_t>(std::bit_cast<std::uint64_t>(cell.decimal.value_or(whole)));
    } else {
        message.put<std::uint8_t>(8).addText({&cell, 1}).put<std::uint8_t>(0xff);
    }
    const auto [low, high] = digest::murmur3Long(message.bytes());
    return {high << 2 >> 2, low};
}

std::uint64_t textHash(HashKind kind, Cells key)
{
    Message message;
    const std::string_view text = message.addText(key).bytes();
    switch (kind) {
    case HashKind::Redis: return redisSlot(text);
    case HashKind::Elasticsearch:
    case HashKind::ElasticsearchModulo: return elasticsearchHash(text);
    case HashKind::Ketama: return digest::md5(text)[0];
    case HashKind::Jump: return digest::murmur3Long(text)[0];
    default: return boost::endian::endian_reverse(digest::xxh64(text));
    }
}

} // namespace

std::string_view textOf(const KeyCell& cell, std::array<char, 40>& buffer)
{
    if (cell.isNull || cell.type == KeyType::Text)
        return cell.text;
    char* end = buffer.data();
    if (cell.type == KeyType::Uint64) {
        end = std::to_chars(end, end + buffer.size(), static_cast<std::uint64_t>(cell.number)).ptr;
    } else if (isInteger(cell.type)) {
        end = std::to_chars(end, end + buffer.size(), cell.number).ptr;
    } else if (cell.type == KeyType::Timestamp) {
        end += formatValue(cell.number, ValueType::Time).copy(end, buffer.size());
    } else {
        constexpr std::string_view digits = "0123456789abcdef";
        for (std::size_t index = 0; index < bytesOf(cell).size(); ++index) {
            if (cell.type == KeyType::Uuid && index >= 4 && index <= 10 && index % 2 == 0)
                *end++ = '-';
            *end++ = digits[cell.bytes[index] / 16];
            *end++ = digits[cell.bytes[index] % 16];
        }
    }
    return {buffer.data(), end};
}

std::uint64_t realHash(HashKind kind, Cells key)
{
    const KeyCell& first = key.front();
    const auto bits = static_cast<std::uint64_t>(first.number);
    const bool oneInteger = key.size() == 1 && isInteger(first.type) && !first.isNull;
    switch (kind) {
    case HashKind::MongoDb: return mongoHash(first);
    case HashKind::CosmosDb: return cosmosKey(first)[0];
    case HashKind::Postgres: return postgresRowHash(key);
    case HashKind::Citus: // Only an index table has several parts.
        return signExtended(
            static_cast<std::uint32_t>(key.size() == 1 ? postgresColumnHash(first, 0) : postgresRowHash(key)));
    case HashKind::Cassandra: return cassandraToken(key);
    case HashKind::Kafka: return ofRecordKey(key, digest::murmur2) & 0x7fffffff;
    case HashKind::Librdkafka: return ofRecordKey(key, digest::crc32);
    case HashKind::VitessHash: return oneInteger ? digest::desOfBlock(bits) : textHash(kind, key);
    case HashKind::Jump: return oneInteger ? bits : textHash(kind, key);
    default: return textHash(kind, key);
    }
}

std::string showHash(HashKind kind, Cells key)
{
    const std::uint64_t hash = realHash(kind, key);
    switch (kind) {
    case HashKind::VitessHash:
    case HashKind::VitessXxhash: return fmt::format("{:016x}", hash);
    case HashKind::Postgres:
    case HashKind::Jump: return std::to_string(hash);
    case HashKind::CosmosDb: break;
    default: return std::to_string(static_cast<std::int64_t>(hash));
    }
    std::string levels;
    for (const KeyCell& cell : key)
        levels += fmt::format("{:016X}", fmt::join(cosmosKey(cell), ""));
    return levels;
}

} // namespace shardlab
