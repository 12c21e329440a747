#pragma once

#include "sim/cluster/request.h"
#include "sim/metrics/tally.h"

namespace shardlab {

/// Draws the rows of a request's statements and finds their shards. Rows are not kept: a request's seed gives them
/// again, for a later leg or another attempt.
class RequestRouter {
public:
    /// The keys of `keySampling` in every 65,536 measured requests are counted in the tally.
    RequestRouter(const Scenario& scenario, Tally& tally, std::uint32_t keySampling);

    /// The shards of the request's present leg, which goes by key or to a new owner. Valid until the next call.
    [[nodiscard]] std::span<const Target> aim(Request& request, Duration now);

    /// All the scanning of the request's present leg, in nanoseconds.
    [[nodiscard]] static double scanWork(const Request& request);

    /// How many shards the statement that a request is about to send will go to.
    [[nodiscard]] std::size_t countTargets(const Request& request);

    /// What `aim` would give for the first attempt at the leg that a plan aims ahead.
    [[nodiscard]] Target aimAhead(const Stream& stream, const Leg& leg, std::uint64_t seed, Duration arrival)
    {
        const Route& route = *leg.route;
        Dice dice{seed};
        Row row = stream.drawFirstRow(arrival, seed, dice);
        if (isSampled(seed, arrival)) [[unlikely]] {
            m_hotKeys.countStatement();
            countKey(route, row, {}, arrival);
        }
        return leg.costly ? rememberedTarget(route, row, {}) : FanOut::onlyTarget(route, row, {});
    }

    [[nodiscard]] static Row firstRow(const Request& request);

private:
    struct Owner {
        const Placement* placement = nullptr;
        std::int64_t key = 0;
        ShardId shard{};
    };

    [[nodiscard]] Target rememberedTarget(const Route& route, const Row& row, Run interval);
    [[nodiscard]] bool isSampled(std::uint64_t seed, Duration arrival) const
    {
        return static_cast<std::uint16_t>(seed) < m_keySampling && arrival >= m_warmup;
    }
    void countKey(const Route& route, const Row& row, Run interval, Duration arrival);
    void sampleKey(const Route& route, const Row& row, std::span<const Target> targets, Duration arrival);
    [[nodiscard]] static Row drawRow(const Request& request, const Route& route, Dice& dice);

    HotKeys& m_hotKeys;
    DetailTally* m_detail;
    std::uint32_t m_keySampling;
    Duration m_warmup;
    std::vector<std::int64_t> m_inserted; ///< For each table.
    FanOut m_fanOut;
    Target m_only;
    std::vector<Owner> m_owners; ///< Of the latest keys of costly legs, by a hash.
};

} // namespace shardlab
