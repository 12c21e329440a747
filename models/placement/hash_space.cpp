#include "models/placement/hash_space.h"

#include "models/placement/digests.h"
#include "models/workload/dice.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace shardlab {
namespace {

/// A position keeps the leading 60 bits of a hash of 64, so that any two can be added.
constexpr int droppedBits = 4;
constexpr std::int64_t wideSize = std::int64_t{1} << (64 - droppedBits);
constexpr std::uint64_t signBit = std::uint64_t{1} << 63;
/// How often the modulus of a PostgreSQL partition may double.
constexpr int doublings = 16;

std::int64_t narrowed(std::uint64_t bits)
{
    return static_cast<std::int64_t>(bits >> droppedBits);
}

std::uint64_t reversed(std::uint64_t bits)
{
    bits = (bits & 0x5555) << 1 | (bits >> 1 & 0x5555);
    bits = (bits & 0x3333) << 2 | (bits >> 2 & 0x3333);
    bits = (bits & 0x0f0f) << 4 | (bits >> 4 & 0x0f0f);
    return (bits & 0xff) << 8 | bits >> 8;
}

std::int64_t sizeOf(HashKind kind, std::int64_t shards)
{
    switch (kind) {
    case HashKind::Citus:
    case HashKind::Ketama: return std::int64_t{1} << 32;
    case HashKind::Postgres: return shards << doublings;
    case HashKind::Redis: return 16384;
    case HashKind::Elasticsearch: // Its default count of routing shards.
        return shards << std::max(1, 10 - static_cast<int>(std::bit_width(static_cast<std::uint64_t>(shards - 1))));
    case HashKind::ElasticsearchModulo:
    case HashKind::Kafka:
    case HashKind::Librdkafka:
    case HashKind::Jump: return shards;
    default: return wideSize;
    }
}

/// libmemcached's weighted ring, for the hosts shard-0, shard-1 and so on.
FirstRanges ketamaRanges(std::uint32_t servers)
{
    // Its rounding in single precision leaves some counts of servers a digest short.
    const auto count = static_cast<float>(servers);
    const auto digests = static_cast<int>(1 / count * 160 / 4 * count);
    std::vector<std::pair<std::uint32_t, std::uint32_t>> points;
    for (std::uint32_t server = 0; server < servers; ++server) {
        for (int index = 0; index < digests; ++index) {
            for (const std::uint32_t point : digest::md5(fmt::format("shard-{}-{}", server, index)))
                points.emplace_back(point, server);
        }
    }
    std::ranges::sort(points);
    FirstRanges ranges{{0}};
    for (const auto& [point, server] : points) {
        ranges.owners.push_back(server);
        ranges.starts.push_back(std::int64_t{point} + 1);
    }
    ranges.owners.push_back(points.front().second);
    return ranges;
}

} // namespace

HashSpace::HashSpace(HashKind kind, std::size_t shards)
    : m_kind(kind), m_shards(static_cast<std::int64_t>(shards)), m_size(sizeOf(kind, m_shards))
{
}

std::int64_t HashSpace::positionOf(std::uint64_t hash) const
{
    const auto number = static_cast<std::int64_t>(hash);
    const auto shards = static_cast<std::uint64_t>(m_shards);
    switch (m_kind) {
    case HashKind::MongoDb:
    case HashKind::Cassandra: return narrowed(hash ^ signBit);
    case HashKind::CosmosDb: return narrowed(hash << 2);
    case HashKind::Citus: return number + m_size / 2;
    case HashKind::Redis:
    case HashKind::Ketama: return number;
    case HashKind::Postgres: // The halves of a remainder's range are then its two remainders by twice the modulus.
        return static_cast<std::int64_t>((hash % shards) << doublings | reversed(hash / shards));
    case HashKind::Elasticsearch:
    case HashKind::ElasticsearchModulo:
    case HashKind::Kafka:
    case HashKind::Librdkafka: {
        const std::int64_t remainder = number % m_size;
        return remainder < 0 ? remainder + m_size : remainder;
    }
    case HashKind::Jump: return jumpHash(hash, m_shards);
    default: return narrowed(hash);
    }
}

/// Of any range but the first.
std::int64_t HashSpace::startOf(std::int64_t range) const
{
    switch (m_kind) {
    case HashKind::MongoDb: {
        const std::int64_t halfWidth = std::numeric_limits<std::int64_t>::max() / m_shards;
        return positionOf(static_cast<std::uint64_t>((2 * range - m_shards) * halfWidth));
    }
    case HashKind::Cassandra: return narrowed(static_cast<std::uint64_t>((Wide{1} << 64) / m_shards * range));
    case HashKind::VitessHash:
    case HashKind::VitessXxhash: {
        const std::int64_t prefixes = m_shards <= 256 ? 256 : 65536;
        return range * prefixes / m_shards * (m_size / prefixes);
    }
    case HashKind::Redis: return (2 * range * m_size + m_shards) / (2 * m_shards);
    default: return range * (m_size / m_shards);
    }
}

FirstRanges HashSpace::firstRanges() const
{
    if (m_kind == HashKind::Ketama)
        return ketamaRanges(static_cast<std::uint32_t>(m_shards));
    // A Cassandra node owns the range that ends at its token, so the first has the highest.
    const std::int64_t turn = m_kind == HashKind::Cassandra ? 1 : 0;
    FirstRanges ranges;
    for (std::int64_t range = 0; range < m_shards; ++range) {
        ranges.starts.push_back(range == 0 ? 0 : startOf(range));
        ranges.owners.push_back(static_cast<std::uint32_t>((range + turn) % m_shards));
    }
    return ranges;
}

} // namespace shardlab
