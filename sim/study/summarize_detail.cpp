#include "sim/study/summarize_detail.h"

#include "sim/metrics/detail_tally.h"

#include <fmt/format.h>

namespace shardlab {
namespace {

constexpr std::size_t mostLargeKeys = 500;

using Place = std::pair<std::size_t, Key>; ///< In the order of the zones, and then of the keys.

Place placeOf(const KeyRange& range)
{
    return {range.zone, range.start};
}

/// The largest table that is sharded by range, in the last of these layouts that has one.
const StoreLayout* rangedTable(std::span<const Cutover* const> cutovers)
{
    const StoreLayout* largest = nullptr;
    for (auto cutover = cutovers.rbegin(); cutover != cutovers.rend() && largest == nullptr; ++cutover) {
        const Layout& layout = (*cutover)->routes->layout();
        const auto bytesOf = [&](const StoreLayout& store) {
            return static_cast<double>(layout.workload().data().table(store.table).rows) * store.rowSize.count;
        };
        for (const StoreLayout& store : layout.stores()) {
            if (!store.sharding->copied && store.sharding->spreading.kind == StrategyKind::Range &&
                (largest == nullptr || bytesOf(store) > bytesOf(*largest)))
                largest = &store;
        }
    }
    return largest;
}

/// None if the table has another key or other zones there.
std::vector<KeyRange> rangesUnder(const Cutover& cutover, const StoreLayout& table)
{
    const StoreLayout& store = cutover.routes->layout().table(table.table);
    const bool alike = store.key.parts == table.key.parts && store.sharding->zones == table.sharding->zones;
    return alike && store.placement != nullptr ? store.placement->ranges() : std::vector<KeyRange>{};
}

std::string nameStart(const Workload& workload, const StoreLayout& table, const Place& place)
{
    const auto& [zone, key] = place;
    std::vector<std::string> values;
    for (std::size_t part = table.key.zoned ? 1 : 0; part < table.parts.size() && key.at(part) != lowestValue; ++part)
        values.push_back(describeValue(workload.data(), table.parts[part], key.at(part)));
    std::string name = values.empty() ? "…" : fmt::format("{}", fmt::join(values, ", "));
    if (table.key.zoned)
        name.insert(0, workload.scenario().network.regions[indexOf(table.sharding->zones[zone].region)] + ": ");
    return name;
}

/// Cuts a table's key wherever any of the cutovers does.
class RangeCuts {
public:
    explicit RangeCuts(std::span<const Cutover* const> cutovers) : m_table(rangedTable(cutovers))
    {
        for (const Cutover* cutover : m_table != nullptr ? cutovers : cutovers.first(0)) {
            const auto known = std::ssize(m_starts);
            std::ranges::transform(rangesUnder(*cutover, *m_table), std::back_inserter(m_starts), placeOf);
            std::ranges::inplace_merge(m_starts, m_starts.begin() + known);
            m_starts.erase(std::ranges::unique(m_starts).begin(), m_starts.end());
        }
    }

    [[nodiscard]] KeyRanges named(const Workload& workload) const
    {
        if (m_table == nullptr)
            return {};
        KeyRanges ranges;
        for (const Expression& part : m_table->sharding->key)
            ranges.key += (ranges.key.empty() ? "" : ", ") + part.text;
        for (const Place& start : m_starts)
            ranges.starts.push_back(nameStart(workload, *m_table, start));
        return ranges;
    }

    [[nodiscard]] std::vector<ShardId> shardsUnder(const Cutover& cutover) const
    {
        std::vector<ShardId> shards;
        const std::vector ranges = m_table != nullptr ? rangesUnder(cutover, *m_table) : std::vector<KeyRange>{};
        for (std::size_t range = 0; range < ranges.size(); ++range) {
            const auto end = range + 1 < ranges.size() ? std::ranges::lower_bound(m_starts, placeOf(ranges[range + 1]))
                                                       : m_starts.end();
            shards.resize(end - m_starts.begin(), ranges[range].shard);
        }
        return shards;
    }

private:
    const StoreLayout* m_table;
    std::vector<Place> m_starts;
};

/// Finds the keys that hold over a twentieth of an even shard. A table is sliced once for each key that it has.
class LargeKeys {
public:
    [[nodiscard]] std::vector<LargeKey> under(const Layout& layout)
    {
        struct Found {
            const StoreLayout* store = nullptr;
            Key key{};
            double bytes = 0;
        };
        const Dataset& data = layout.workload().data();
        std::map<std::uint64_t, Found> byIdentity;
        for (const StoreLayout& store : layout.stores()) {
            if (store.side != nullptr || store.parts.empty() || store.sharding->copied)
                continue;
            const double bytes = static_cast<double>(data.table(store.table).rows) * store.rowSize.count;
            for (const Slice& slice : heavySlices(layout, store)) {
                byIdentity.try_emplace(identityOf(store, slice.key), Found{&store, slice.key}).first->second.bytes +=
                    slice.weight * bytes;
            }
        }
        std::vector<Found> found;
        found.reserve(byIdentity.size());
        for (const auto& [identity, key] : byIdentity)
            found.push_back(key);
        std::ranges::stable_sort(found, std::greater{}, &Found::bytes);
        found.resize(std::min(found.size(), mostLargeKeys));

        std::vector<LargeKey> keys;
        keys.reserve(found.size());
        for (const auto& [store, key, bytes] : found)
            keys.push_back({nameKey(data, *store, key, PartSet().set()), store->placement->shardFor(key), {bytes}});
        return keys;
    }

private:
    const std::vector<Slice>& heavySlices(const Layout& layout, const StoreLayout& store)
    {
        const auto [entry, isNew] = m_slices.try_emplace(store.key.parts);
        if (isNew) {
            const double least = std::max(0.05 / static_cast<double>(store.shards.size()), 1e-4);
            Slicer{layout.workload().data().rowNumber(store.table), store.key, least}.run(
                [&slices = entry->second, &store, least](const Slice& slice) {
                    if (slice.fixed == store.parts.size() && slice.weight >= least && slice.key[0] != unnamed)
                        slices.push_back(slice);
                });
        }
        return entry->second;
    }

    std::map<std::vector<const Field*>, std::vector<Slice>> m_slices;
};

std::vector<ShardId> shardsInUse(const Layout& layout)
{
    std::vector<bool> used(layout.shardCount());
    for (const StoreLayout& store : layout.stores()) {
        for (const ShardId shard : store.shards)
            used[indexOf(shard)] = true;
    }
    std::vector<ShardId> shards;
    for (std::size_t shard = 0; shard < used.size(); ++shard) {
        if (used[shard])
            shards.push_back(idAt<ShardId>(shard));
    }
    return shards;
}

void arrange(const History& history, const TimeSteps& steps, Detail& detail)
{
    // The last instant of a step, and not the first of the next.
    const auto endOf = [&](std::size_t step) { return steps.startOf(step + 1) - Duration{1}; };
    std::vector<const Cutover*> cutovers;
    for (std::size_t step = 0; step < steps.count(); ++step) {
        if (const Cutover* cutover = &history.cutoverAt(endOf(step)); cutovers.empty() || cutover != cutovers.back())
            cutovers.push_back(cutover);
    }
    const RangeCuts cuts(cutovers);
    detail.ranges = cuts.named(history.firstRoutes().layout().workload());

    LargeKeys largeKeys;
    std::pair<const Cutover*, std::ptrdiff_t> state;
    std::shared_ptr<const Arrangement> current;
    for (std::size_t step = 0; step < steps.count(); ++step) {
        const Duration time = endOf(step);
        const Cutover& cutover = history.cutoverAt(time);
        const auto switches = std::ranges::upper_bound(history.switches, time, {}, &Switch::at);
        if (const std::pair next{&cutover, switches - history.switches.begin()}; std::exchange(state, next) != next) {
            const Layout& layout = cutover.routes->layout();
            current = std::make_shared<const Arrangement>(Arrangement{
                history.mapAt(time), shardsInUse(layout), cuts.shardsUnder(cutover), largeKeys.under(layout)});
        }
        detail.arrangements.push_back(current);
    }
}

} // namespace

std::shared_ptr<const Detail> summarizeDetail(const History& history, const Tally& tally, const Timeline& timeline)
{
    const Layout& layout = history.firstRoutes().layout();
    Detail detail = tally.detail->result(tally.runs);
    detail.hottestShard = std::ranges::max(timeline.shards.utilization.cells);
    detail.largestShard = std::ranges::max(timeline.shards.bytes.cells);
    arrange(history, {layout.workload().scenario().run, detail.reads.steps}, detail);
    for (const Outage& outage : layout.design().outages) {
        for (const NodeId node : outage.slowdown ? std::span<const NodeId>{} : outage.nodes)
            detail.downtimes.push_back({node, outage.at, outage.until});
    }
    return std::make_shared<const Detail>(std::move(detail));
}

} // namespace shardlab
