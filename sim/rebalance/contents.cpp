#include "sim/rebalance/contents.h"

#include "sim/cluster/schedule.h"

#include <bit>

namespace shardlab {
namespace {

constexpr std::size_t mostCachedSlices = 3'000'000;

/// Puts the rows at other values of one part of their key. Neighbours that are then alike become one, since each may go
/// on to be cut at many boundaries.
void displace(std::vector<Slice>& slices, const KeyFields& key, std::size_t part, Run values)
{
    std::size_t kept = 0;
    for (Slice slice : slices) {
        if (slice.fixed >= part && values.low < values.high && (part > 0 || !key.zoned)) {
            slice.fixed = part;
            slice.next = values;
        } else if (slice.fixed >= part) {
            slice.key.at(part) = values.high;
            if (slice.fixed == part && part + 1 < key.parts.size())
                slice.next = key.parts[part + 1]->values;
            slice.fixed = std::max(slice.fixed, part + 1);
        }
        if (kept > 0 && sameKeys(slices[kept - 1], slice, key.parts.size()))
            slices[kept - 1].weight += slice.weight;
        else
            slices[kept++] = slice;
    }
    slices.resize(kept);
}

/// Sums lists of slices. Several often have the same keys, such as a table's old rows and its new ones, or the traffic
/// of two queries. Those become one list, so that each key is placed once.
class SliceSum {
public:
    void add(std::span<const Slice> shares, double amount, std::size_t parts)
    {
        const auto same = [parts](const Slice& one, const Slice& other) { return sameKeys(one, other, parts); };
        for (const auto& [first, count] : m_lists) {
            const std::span list = std::span{m_slices}.subspan(first, count);
            if (!std::ranges::equal(list, shares, same))
                continue;
            for (std::size_t index = 0; index < count; ++index)
                list[index].weight += shares[index].weight * amount;
            return;
        }
        m_lists.emplace_back(m_slices.size(), shares.size());
        m_slices.insert(m_slices.end(), shares.begin(), shares.end());
        for (Slice& slice : std::span{m_slices}.last(shares.size()))
            slice.weight *= amount;
    }

    [[nodiscard]] std::vector<Slice> take() && { return std::move(m_slices); }

private:
    std::vector<Slice> m_slices;
    std::vector<std::pair<std::size_t, std::size_t>> m_lists; ///< Where each starts, and its length.
};

/// Whether a route goes to fewer shards the more finely its keys are divided.
bool isKeyed(const Route& route)
{
    if (route.aim != Aim::ByKey || route.join || route.store->sharding->copied)
        return false;
    const std::size_t first = route.store->key.zoned ? 1 : 0;
    if (route.store->sharding->spreading.kind == StrategyKind::Range)
        return route.known.fixed[first] || route.bounded[first];
    return (route.known.fixed >> first).count() + first == route.store->parts.size();
}

double amountOf(const Route& route, Measure measure)
{
    const Statement& statement = *route.step->statement;
    if (measure == Measure::Work)
        return statement.keys * route.step->service.meanSeconds() + (route.primary ? toSeconds(statement.scan) : 0);
    if (measure == Measure::Writes)
        return route.writes ? statement.keys * route.store->rowSize.count : 0;
    return statement.keys;
}

} // namespace

bool rises(const Field& field)
{
    return field.rising != nullptr && field.owner->depth == 0 && field.rising->derivation != Derivation::Uuid &&
           std::all_of(field.chain.begin() + std::ssize(field.rising->chain), field.chain.end(),
                       [](const Field* below) { return below->keepsOrder(); });
}

double totalWeight(std::span<const Slice> slices)
{
    double total = 0;
    for (const Slice& slice : slices)
        total += slice.weight;
    return total;
}

Contents::Contents(const Workload& workload) : m_workload(workload)
{
    for (std::size_t index = 0; index < workload.scenario().clients.size(); ++index)
        m_paces.push_back(clientPace(workload.scenario(), idAt<ClientId>(index)));
    for (const Stream& stream : workload.streams()) {
        for (const Step& step : stream.steps) {
            const StatementKind kind = step.statement->kind;
            m_hasWrites = m_hasWrites || kind != StatementKind::Read;
            m_changes = m_changes || kind == StatementKind::Insert || kind == StatementKind::Delete;
        }
    }
}

/// Past the run's end, the traffic stays as it was then.
double Contents::rateOf(const Stream& stream, Duration at) const
{
    constexpr Duration moment = std::chrono::microseconds{1};
    const Duration from = std::min(at, m_workload.scenario().run.duration - moment);
    return stream.rate * m_paces[indexOf(stream.clients)].progress(from, from + moment) / toSeconds(moment);
}

double Contents::requestsSent(const Stream& stream, Duration at) const
{
    const Duration within = std::min(at, m_workload.scenario().run.duration);
    return stream.rate * m_paces[indexOf(stream.clients)].progress({}, within) +
           rateOf(stream, at) * toSeconds(at - within);
}

double Contents::rowsWritten(TableId table, StatementKind kind, Duration at) const
{
    double rows = 0;
    for (const Stream& stream : m_workload.streams()) {
        for (const Step& step : stream.steps) {
            if (step.statement->table == table && step.statement->kind == kind)
                rows += requestsSent(stream, at) * step.statement->keys;
        }
    }
    return rows;
}

Bytes Contents::bytesOf(const StoreLayout& store, Duration at) const
{
    const double rows = static_cast<double>(m_workload.data().table(store.table).rows) +
                        rowsWritten(store.table, StatementKind::Insert, at) -
                        rowsWritten(store.table, StatementKind::Delete, at);
    return {std::max(rows, 0.0) * store.rowSize.count};
}

/// From the first inserted row's value of a rising part to the last one's.
Run Contents::newValues(const Field& part, TableId table, Duration at) const
{
    const Field& rowNumber = m_workload.data().rowNumber(table);
    const double inserted = std::clamp(rowsWritten(table, StatementKind::Insert, at), 1.0, 1e18);
    return {Row{&rowNumber, 1, 0, 1}.read(part),
            Row{&rowNumber, 1, 0, static_cast<std::int64_t>(inserted), 0, at.count() / 1000}.read(part)};
}

std::span<const Slice> Contents::sharesOf(const Portion& portion, double resolution)
{
    if (m_cached > mostCachedSlices) {
        m_cache.clear();
        m_cached = 0;
    }
    const KeyFields& key = *portion.key;
    const auto [entry, fresh] = m_cache.try_emplace({portion.source, key.parts, key.named, key.zoned, resolution});
    std::vector<Slice>& shares = entry->second;
    if (fresh) {
        const auto keep = [&](const Slice& slice) { shares.push_back(slice); };
        if (portion.source != nullptr)
            portion.source->slice(key, resolution, keep);
        else
            Slicer{m_workload.data().rowNumber(portion.table), key, resolution}.run(keep);
        m_cached += shares.size();
    }
    return shares;
}

void Contents::addStored(std::vector<Portion>& portions, const StoreLayout& store, Duration at) const
{
    // Deletes are taken to thin out the first rows evenly, and then the inserted ones.
    const double inserted = rowsWritten(store.table, StatementKind::Insert, at) * store.rowSize.count;
    const double all = bytesOf(store, at).count;
    portions.push_back({nullptr, &store.key, store.table, all - inserted});
    std::map<const RowSource*, std::size_t> places; // Many streams draw their rows alike.
    std::vector<std::pair<const RowSource*, double>> sources;
    for (const Stream& stream : m_workload.streams()) {
        for (std::size_t step = 0; step < stream.steps.size(); ++step) {
            const Statement& statement = *stream.steps[step].statement;
            if (statement.table != store.table || statement.kind != StatementKind::Insert || inserted <= 0)
                continue;
            if (places.try_emplace(stream.rows[step], sources.size()).second)
                sources.emplace_back(stream.rows[step], 0);
            sources[places[stream.rows[step]]].second += requestsSent(stream, at) * statement.keys;
        }
    }
    Portion portion{.key = &store.key, .table = store.table};
    for (std::size_t part = 0; part < store.key.parts.size(); ++part) {
        if (const Field& field = *store.key.parts[part]; rises(field))
            portion.displaced.emplace_back(part, newValues(field, store.table, at));
    }
    for (const auto& [source, rows] : sources) {
        portion.source = source;
        portion.amount = inserted > 0 ? rows * store.rowSize.count * std::min(all / inserted, 1.0) : 0;
        portions.push_back(portion);
    }
}

void Contents::addTraffic(std::vector<Portion>& portions, const Layout& layout, const Stream& stream,
                          const Route& route, double amount, Duration at) const
{
    // A later statement is about the first one's rows, which have its key if the tables are co-located.
    const StoreLayout& first = layout.table(stream.steps.front().statement->table);
    const bool follows = stream.steps[route.statement].relation && first.group == route.store->group;
    const std::size_t source = follows ? 0 : route.statement;
    const StoreLayout& store = follows ? first : *route.store;
    const std::size_t old = portions.size();
    double unheated = 1;
    for (const Heat& heat : stream.heats) {
        const Duration time = std::min(at, m_workload.scenario().run.duration - Duration{1});
        const double share = source == 0 && heat.at <= time && time < heat.until ? std::min(heat.share, unheated) : 0;
        portions.push_back({heat.rows, &store.key, store.table, amount * share});
        unheated -= share;
    }
    portions.push_back({stream.rows[source], &store.key, store.table, amount * unheated});

    const Statement& statement = *stream.steps[route.statement].statement;
    for (std::size_t part = 0; part < store.key.parts.size(); ++part) {
        const Field& field = *route.store->key.parts[part];
        std::optional<Run> values;
        if (statement.kind == StatementKind::Insert && rises(field)) {
            const std::int64_t newest = newValues(field, statement.table, at).high;
            // Each has a key of its own, which a hash scatters. To a range they are as one.
            const bool scattered = &field == field.rising && store.sharding->spreading.kind != StrategyKind::Range;
            values = {newest, newest + (scattered ? 1 : 0)};
        } else if (route.bounded[part] && statement.range->latest) {
            const Field& column = *route.step->range;
            values = {
                field.deriveFrom(column, std::max(column.values.low, column.values.high - statement.range->width)),
                field.deriveFrom(column, column.values.high)};
        }
        for (std::size_t index = old; values && index < portions.size(); ++index)
            portions[index].displaced.emplace_back(part, *values);
    }
}

std::vector<Slice> Contents::slicesOfGroup(const Scheme& scheme, StoreId group, Measure measure, Duration at)
{
    const Layout& layout = scheme.layout();
    std::vector<Portion> portions;
    for (const StoreLayout& store : layout.stores()) {
        if (measure == Measure::Bytes && store.group == group && !store.sharding->copied)
            addStored(portions, store, at);
    }
    for (const Stream& stream : measure == Measure::Bytes ? std::span<const Stream>{} : m_workload.streams()) {
        const QueryPlan& plan = scheme.routes()->planOf(stream.query);
        for (const std::vector<Route>* routes : {&plan.routes, &plan.background}) {
            for (const Route& route : *routes) {
                if (isKeyed(route) && route.store->group == group)
                    addTraffic(portions, layout, stream, route,
                               rateOf(stream, at) * route.chance * amountOf(route, measure), at);
            }
        }
    }
    std::erase_if(portions, [](const Portion& portion) { return portion.amount <= 0; });

    double total = 0;
    for (const Portion& portion : portions)
        total += portion.amount;
    SliceSum sum;
    std::vector<Slice> displaced;
    for (const Portion& portion : portions) {
        // Among many, a small one is sliced less finely: its keys are that much less of the whole.
        const double smallness = std::min(total / portion.amount, static_cast<double>(portions.size()));
        const auto coarsening = std::bit_floor(static_cast<std::size_t>(std::max(smallness / 4, 1.0)));
        std::span shares = sharesOf(portion, layout.resolution() * static_cast<double>(coarsening));
        if (!portion.displaced.empty()) {
            displaced.assign(shares.begin(), shares.end());
            for (const auto& [part, values] : portion.displaced)
                displace(displaced, *portion.key, part, values);
            shares = displaced;
        }
        sum.add(shares, portion.amount, portion.key->parts.size());
    }
    return std::move(sum).take();
}

std::vector<Slice> Contents::slices(const Scheme& scheme, DivisionId id, Measure measure, Duration at)
{
    std::vector<Slice> found = slicesOfGroup(scheme, id.group, measure, at);
    if (const StoreLayout& store = scheme.layout().store(id.group); store.key.zoned)
        std::erase_if(found, [&](const Slice& slice) { return divisionOf(store, slice.key) != id; });
    return found;
}

ShardWeights Contents::byShard(const Scheme& scheme, Measure measure, Duration at)
{
    ShardWeights weights{scheme.layout().shardCount()};
    for (const StoreLayout& store : scheme.layout().stores()) {
        if (!store.sharding->copied) {
            if (&store != &scheme.layout().store(store.group))
                continue;
            for (const Slice& slice : slicesOfGroup(scheme, store.group, measure, at))
                store.placement->spread(slice, weights);
        } else if (measure == Measure::Bytes) {
            const Bytes whole = bytesOf(store, at);
            for (const ShardId shard : store.shards)
                weights.add(shard, whole.count);
        }
    }
    weights.settle();
    return weights;
}

std::vector<Bytes> Contents::shardBytes(const Scheme& scheme, Duration at)
{
    const std::span first = scheme.routes()->shardBytes();
    std::vector<Bytes> bytes{first.begin(), first.end()};
    if (m_changes) {
        const ShardWeights weights = byShard(scheme, Measure::Bytes, at);
        for (std::size_t shard = 0; shard < bytes.size(); ++shard)
            bytes[shard] = {weights[idAt<ShardId>(shard)]};
    }
    return bytes;
}

} // namespace shardlab
