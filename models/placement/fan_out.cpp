#include "models/placement/fan_out.h"

#include "models/placement/matching_rows.h"

namespace shardlab {

FanOut::FanOut(std::size_t shards) : m_places(shards), m_matching(std::make_unique<MatchingRows>(shards)) {}

FanOut::~FanOut() = default;

void FanOut::clear()
{
    m_targets.clear();
    m_visits = 0;
}

Target& FanOut::targetFor(ShardId shard)
{
    std::uint32_t& place = m_places[indexOf(shard)];
    if (place >= m_targets.size() || m_targets[place].shard != shard) {
        place = static_cast<std::uint32_t>(m_targets.size());
        m_targets.emplace_back().shard = shard;
    }
    return m_targets[place];
}

void FanOut::add(const Route& route, const Row& row, Run interval)
{
    if (m_visits > 10'000'000) {
        throw InputError(route.step->statement->origin, "its keys would reach more than 10,000,000 shards between them",
                         "Ask for fewer keys, or fix the shard key");
    }
    if (route.store->sharding->copied) {
        m_visits += route.store->shards.size();
        const double scan = route.step->scanWork(row, interval);
        const std::int64_t lockedRow = route.locks ? row.number() : 0;
        for (const ShardId shard : route.store->shards) {
            Target& target = targetFor(shard);
            target = {shard, target.rowsAdded + route.rowsAdded, target.scan + scan, lockedRow};
        }
        return;
    }
    KeyBounds bounds = route.known;
    bounds.low = route.keyOf(row);
    for (std::size_t part = 0; part < route.store->key.parts.size(); ++part) {
        if (bounds.fixed[part]) {
            bounds.high.at(part) = bounds.low.at(part);
        } else if (route.bounded[part]) {
            bounds.low.at(part) = route.store->key.parts[part]->deriveFrom(*route.step->range, interval.low);
            bounds.high.at(part) = route.store->key.parts[part]->deriveFrom(*route.step->range, interval.high);
        }
    }
    m_reached.clear();
    route.store->placement->shardsFor(bounds, m_reached);
    for (const ShardId shard : m_reached)
        targetFor(shard);
    m_visits += m_reached.size();

    if (route.step->scanScale > 0)
        divideScan(route, row, interval);
    if (route.rowsAdded != 0 || route.locks) {
        Target& owner = targetFor(reachedOwner(route, row));
        owner.rowsAdded += route.rowsAdded;
        owner.lockedRow = route.locks ? row.number() : 0;
    }
}

/// The row is drawn apart from the statement's interval, so its shard may not be among those reached.
ShardId FanOut::reachedOwner(const Route& route, const Row& row) const
{
    if (m_reached.size() == 1)
        return m_reached.front();
    const ShardId owner = route.ownerOf(row);
    return route.bounded.none() || std::ranges::count(m_reached, owner) > 0 ? owner : m_reached.front();
}

void FanOut::divideScan(const Route& route, const Row& row, Run interval)
{
    const double work = route.step->scanWork(row, interval);
    if (m_reached.size() == 1 || route.division == ScanDivision::Owner) {
        targetFor(reachedOwner(route, row)).scan += work;
        return;
    }
    const std::span matching = route.division == ScanDivision::ByFilter
                                   ? m_matching->over(m_reached, route, row, interval)
                                   : std::span<const double>{};
    const auto rowsAt = [&](std::size_t index) {
        return matching.empty() ? (*route.tableShares)[m_reached[index]] : matching[index];
    };
    double total = 0;
    for (std::size_t index = 0; index < m_reached.size(); ++index)
        total += rowsAt(index);
    for (std::size_t index = 0; index < m_reached.size(); ++index) {
        targetFor(m_reached[index]).scan +=
            work * (total > 0 ? rowsAt(index) / total : 1 / static_cast<double>(m_reached.size()));
    }
}

} // namespace shardlab
