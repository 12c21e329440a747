#include "sim/estimate/footprint.h"

#include "models/placement/fan_out.h"

#include <numeric>

namespace shardlab {
namespace {

double sumOf(const std::vector<double>& column)
{
    return std::accumulate(column.begin(), column.end(), 0.0);
}

/// The field whose value says most about where a route goes and what it scans, among those that a Row can be known by.
const Field& driverOf(const Route& route)
{
    const std::vector<const Field*>& parts = route.store->key.parts;
    const Field* chosen = route.step->selectivity && !route.step->where.empty() ? route.step->where.front() : nullptr;
    for (std::size_t part = parts.size(); part-- > 0;) {
        if (route.known.fixed[part] && !route.store->parts[part].path.empty())
            chosen = parts[part];
    }
    if (chosen == nullptr)
        return *parts.front()->chain.front();
    for (const Field* field : route.step->where)
        chosen = field->basis().determines(*chosen) ? &field->basis() : chosen;
    return **(std::find_if(chosen->chain.begin() + 1, chosen->chain.end(),
                           [](const Field* field) { return field->derivation != Derivation::Dealt; }) -
              1);
}

/// Sends evenly spaced requests through the simulator's own FanOut, and sums where they go.
class Survey {
public:
    Survey(const Layout& layout, const Route& route, const DrawnRows& rows)
        : m_route(route),
          m_rows(rows),
          m_driver(driverOf(route)),
          m_fanOut(layout.shardCount()),
          m_shards(layout.shardCount())
    {
    }

    /// Keys with less than `least` of the rows, such as each row of a sample, take turns to stand for that much.
    Footprint run(double points, double least)
    {
        m_sum = {std::vector<double>(m_shards)};
        if (m_route.step->scanScale > 0)
            m_sum.scan = m_sum.scanSquares = m_sum.visits;
        m_shapes.clear();
        const bool sliding = m_route.step->range != nullptr &&
                             (!m_route.step->statement->range->latest || m_route.step->statement->range->varies);
        if (m_route.conditions.empty()) {
            sendSpaced({1, 1}, 1, sliding ? points : 1);
        } else {
            Slice owed;
            const auto sendSlice = [&](const Slice& slice) {
                const Run values = slice.fixed == 1 ? Run{slice.key[0], slice.key[0]} : slice.next;
                const bool varies = slice.fixed == 0 || sliding || m_route.conditions.size() > 1;
                sendSpaced(values, slice.weight, slice.weight * (varies ? points : std::min(points, 256.0)));
            };
            m_rows.slice({{&m_driver}}, 1 / points, [&](const Slice& slice) {
                if (slice.fixed == 0 || slice.weight >= least)
                    return sendSlice(slice);
                owed = {slice.key, 1, {}, owed.weight + slice.weight};
                if (owed.weight >= least)
                    sendSlice(std::exchange(owed, {}));
            });
            if (owed.weight > 0)
                sendSlice(owed);
        }
        for (const auto& [size, sum] : m_shapes)
            m_sum.shapes.push_back(
                {sum.share, sum.width / sum.share, sum.heaviestScan / sum.share, sum.otherScan / sum.share});
        return std::move(m_sum);
    }

private:
    void sendSpaced(Run values, double weight, double wanted)
    {
        const auto count = static_cast<std::int64_t>(std::ceil(wanted));
        for (std::int64_t index = 0; index < count; ++index) {
            const double place = (static_cast<double>(index) + 0.5) / static_cast<double>(count);
            Row row{&m_driver, std::min(values.low + static_cast<std::int64_t>(place * values.size()), values.high),
                    m_dice()};
            for (int tries = 0; tries < 32 && m_rows.hops.empty() && !m_rows.source->allows(row); ++tries)
                row = {&m_driver, values.low + m_dice.below(values.high - values.low + 1), m_dice()};
            // Steps of the golden ratio cover the intervals evenly, whatever the values do meanwhile.
            m_turn += 0x9e3779b97f4a7c15;
            const double start = m_route.conditions.empty() ? place : toFraction(m_turn);
            send(row, m_route.step->range != nullptr ? m_route.step->intervalAt(start) : Run{},
                 weight / static_cast<double>(count));
        }
    }

    void send(const Row& row, Run interval, double weight)
    {
        m_fanOut.clear();
        m_fanOut.add(m_route, row, interval);
        double heaviest = 0;
        double total = 0;
        for (const Target& target : m_fanOut.targets()) {
            m_sum.visits[indexOf(target.shard)] += weight;
            if (target.scan <= 0)
                continue;
            const double scan = target.scan / m_route.step->scanScale;
            m_sum.scan[indexOf(target.shard)] += weight * scan;
            m_sum.scanSquares[indexOf(target.shard)] += weight * scan * scan;
            heaviest = std::max(heaviest, scan);
            total += scan;
        }
        const auto width = static_cast<double>(m_fanOut.targets().size());
        const double work = 1e9 * m_route.step->service.meanSeconds() + heaviest * m_route.step->scanScale;
        FanShape& sum = m_shapes.try_emplace({std::ilogb(width), std::ilogb(1 + work)}, FanShape{0, 0}).first->second;
        sum.share += weight;
        sum.width += weight * width;
        sum.heaviestScan += weight * heaviest;
        sum.otherScan += width > 1 ? weight * (total - heaviest) / (width - 1) : 0;
    }

    const Route& m_route;
    const DrawnRows& m_rows;
    const Field& m_driver;
    FanOut m_fanOut;
    std::size_t m_shards;
    Dice m_dice{1};
    std::uint64_t m_turn = 0;
    Footprint m_sum;
    std::map<std::pair<int, int>, FanShape> m_shapes; ///< Sums, by the binary order of width and of work.
};

/// As many points as give each shard a few hundred visits, within a bound on the time that all routes take.
Footprint survey(const Layout& layout, const Route& route, const DrawnRows& rows)
{
    const double budget = std::clamp(256.0 * static_cast<double>(layout.shardCount()), 16'000.0,
                                     16'000 + 4e6 / static_cast<double>(layout.workload().streams().size()));
    Survey survey{layout, route, rows};
    const double width = sumOf(survey.run(8, 1.0 / 64).visits);
    const double points = std::max(budget / width, 16.0);
    return survey.run(points, std::min(1 / points, width / 500'000));
}

/// Among many sources of rows, one with little of the traffic is sliced less finely: its keys are that much less of it.
double coarseningOf(const Workload& workload, const RowSource* source)
{
    std::map<const RowSource*, std::pair<double, double>> traffic; // Requests, and work.
    std::pair<double, double> all;
    for (const Stream& stream : workload.streams()) {
        double work = 0;
        for (const Step& step : stream.steps)
            work += step.statement->keys * step.service.meanSeconds() + toSeconds(step.statement->scan);
        for (const RowSource* rows : stream.rows)
            traffic[rows] = {traffic[rows].first + stream.rate, traffic[rows].second + stream.rate * work};
        all = {all.first + stream.rate, all.second + stream.rate * work};
    }
    const auto own = traffic.find(source);
    if (own == traffic.end() || own->second.second <= 0)
        return 1;
    const double smallness =
        std::min({all.first / own->second.first, all.second / own->second.second, static_cast<double>(traffic.size())});
    return std::max(smallness / 4, 1.0);
}

/// Turns the footprint of one key into that of a statement with several, which visits each shard once.
void repeat(Footprint& footprint, double keys)
{
    const double single = sumOf(footprint.visits);
    for (double& visits : footprint.visits)
        visits = 1 - std::pow(1 - std::min(visits, 1.0), keys);
    for (std::size_t shard = 0; shard < footprint.scan.size(); ++shard) {
        footprint.scanSquares[shard] =
            keys * (footprint.scanSquares[shard] + (keys - 1) * footprint.scan[shard] * footprint.scan[shard]);
        footprint.scan[shard] *= keys;
    }
    const double width = sumOf(footprint.visits);
    if (width > single) {
        const double scan = sumOf(footprint.scan) / width;
        footprint.shapes = {{1, width, scan, scan}};
        return;
    }
    for (FanShape& shape : footprint.shapes)
        shape = {shape.share, shape.width, keys * shape.heaviestScan, keys * shape.otherScan};
}

} // namespace

const Footprint& Footprints::of(const Route& route, const DrawnRows& rows)
{
    const Step& step = *route.step;
    const bool scans = step.scanScale > 0;
    const bool blind = route.aim == Aim::AnyShard || !route.everywhere.empty();
    const Interval range = step.range != nullptr ? step.statement->range.value_or(Interval{}) : Interval{};
    const auto [known, added] = m_known.try_emplace(
        {blind ? DrawnRows{} : rows, route.store, route.aim, route.known.fixed.to_ulong(), route.bounded.to_ulong(),
         step.statement->keys, scans, route.rowsAdded != 0, scans ? step.where : std::vector<const Field*>{},
         step.range, range.width, range.latest, range.picked, range.varies});
    if (added) {
        known->second = measure(route, rows);
        known->second.width = sumOf(known->second.visits);
    }
    return known->second;
}

Footprint Footprints::measure(const Route& route, const DrawnRows& rows)
{
    const StoreLayout& store = *route.store;
    const Step& step = *route.step;
    const double keys = step.statement->keys;
    const double meanScan =
        step.scanScale > 0 ? static_cast<double>(step.statement->scan.count()) / keys / step.scanScale : 0;
    Footprint footprint;
    if (store.sharding->copied || !route.everywhere.empty()) {
        const bool one = route.aim == Aim::AnyShard;
        const auto count = static_cast<double>(store.shards.size());
        footprint.visits.resize(m_layout.shardCount());
        for (const ShardId shard : store.shards)
            footprint.visits[indexOf(shard)] = one ? 1 / count : 1;
        footprint.shapes = {{1, one ? 1 : count}};
        footprint.rows = route.rowsAdded != 0 ? footprint.visits : footprint.rows;
        return footprint;
    }

    const bool oneShard = route.oneShard || route.aim == Aim::NewOwner;
    if (!oneShard || step.selectivity) {
        footprint = survey(m_layout, route, rows);
    } else {
        footprint.shapes = {{1, 1, meanScan}};
        for (const double share : meanScan > 0 ? ownersOf(store, rows) : std::vector<double>{}) {
            footprint.scan.push_back(share * meanScan);
            footprint.scanSquares.push_back(share * meanScan * meanScan);
        }
    }
    if (oneShard)
        footprint.visits = ownersOf(store, rows);
    if (route.rowsAdded != 0)
        footprint.rows = ownersOf(store, rows);
    if (keys > 1)
        repeat(footprint, keys);
    return footprint;
}

const std::vector<double>& Footprints::ownersOf(const StoreLayout& store, const DrawnRows& rows)
{
    // New rows lie as the old ones do, unless the key rises.
    const bool rises = std::ranges::any_of(store.key.parts, [](const Field* part) { return part->rising != nullptr; });
    std::vector<double>& owners = m_owners[{&store, rises ? rows : DrawnRows{rows.source, rows.hops}}];
    if (!owners.empty())
        return owners;
    // A key that is left in a run has under a thousandth of a shard's due, or of a node's if there are very many.
    const double resolution = std::max(1e-3 / static_cast<double>(store.shards.size()), 1e-5) *
                              coarseningOf(m_layout.workload(), rows.source);
    ShardWeights weights{m_layout.shardCount()};
    rows.sliceAsWritten(m_layout, store.key, resolution,
                        [&](const Slice& slice) { store.placement->spread(slice, weights); });
    weights.settle();
    owners.resize(m_layout.shardCount());
    for (const ShardId shard : weights.touched())
        owners[indexOf(shard)] = weights[shard];
    return owners;
}

const Footprint& Footprints::joining(std::span<const Footprint* const> writes, double width)
{
    Footprint& commit = m_commits.emplace_back(Footprint{std::vector<double>(m_layout.shardCount())});
    for (const Footprint* write : writes)
        std::ranges::transform(commit.visits, write->visits, commit.visits.begin(),
                               [](double earlier, double own) { return earlier + own - earlier * own; });
    const double total = sumOf(commit.visits);
    for (double& visits : commit.visits)
        visits *= width / total;
    commit.shapes = {{1, width}};
    commit.width = width;
    return commit;
}

} // namespace shardlab
