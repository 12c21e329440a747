#pragma once

#include "models/placement/routes.h"

namespace shardlab {

class MatchingRows;

/// The shards that one statement goes to, with the scanning that falls on each. One serves a whole run.
class FanOut {
public:
    /// For a statement that fixes the whole key of one row.
    [[nodiscard]] static Target onlyTarget(const Route& route, const Row& row, Run interval)
    {
        return {route.ownerOf(row), route.rowsAdded, route.step->scanWork(row, interval),
                route.locks ? row.number() : 0};
    }

    explicit FanOut(std::size_t shards);
    ~FanOut();

    void clear();
    /// Adds the shards that could hold one of the statement's rows, within its interval if it has one. Throws
    /// InputError if the rows have reached too many.
    void add(const Route& route, const Row& row, Run interval);

    /// Each shard once.
    [[nodiscard]] std::span<const Target> targets() const { return m_targets; }

private:
    Target& targetFor(ShardId shard);
    [[nodiscard]] ShardId reachedOwner(const Route& route, const Row& row) const;
    void divideScan(const Route& route, const Row& row, Run interval);

    std::vector<Target> m_targets;
    std::vector<std::uint32_t> m_places; ///< By shard: its index in m_targets, if the target there agrees.
    std::vector<ShardId> m_reached;
    std::size_t m_visits = 0; ///< Of rows to shards, since it was cleared.
    std::unique_ptr<MatchingRows> m_matching;
};

} // namespace shardlab
