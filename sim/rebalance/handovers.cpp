#include "sim/rebalance/handovers.h"

#include <numeric>

namespace shardlab {
namespace {

/// Past this, each shard sends to a few others in place of all. What each sends, keeps and takes stays exact.
constexpr std::size_t mostPairs = 100'000;
/// Leaves the share that moves with a standard error under 0.1% of the data.
constexpr std::int64_t sampledRows = 1 << 18;

using Amounts = std::vector<std::pair<ShardId, double>>;

Amounts listed(const ShardWeights& weights)
{
    Amounts amounts;
    for (const ShardId shard : weights.touched())
        amounts.emplace_back(shard, weights[shard]);
    return amounts;
}

/// How much of one measure goes from each shard to each other.
class Matrix {
public:
    void add(ShardId from, ShardId to, double amount)
    {
        if (amount > 0)
            m_cells[{from, to}] += amount;
    }

    /// The first keys of one side are the first of the other.
    void addInOrder(Amounts from, Amounts to)
    {
        auto taker = to.begin();
        for (auto& [shard, left] : from) {
            for (const double dust = left * 1e-12; left > dust && taker != to.end();) {
                const double amount = std::min(left, taker->second);
                add(shard, taker->first, amount > dust ? amount : 0);
                left -= amount;
                taker->second -= amount;
                taker += taker->second <= 0 ? 1 : 0;
            }
        }
    }

    /// Where a key was says nothing of where it goes.
    void addIndependent(Amounts from, Amounts to, std::size_t pairsAllowed = mostPairs)
    {
        double total = 0;
        for (const auto& [shard, amount] : to)
            total += amount;
        if (from.size() * to.size() <= pairsAllowed) {
            for (const auto& [giver, given] : from) {
                for (const auto& [taker, taken] : to)
                    add(giver, taker, given * taken / total);
            }
            return;
        }
        std::map<ShardId, double*> takers;
        for (auto& [shard, amount] : to)
            takers[shard] = &amount;
        for (auto& [shard, amount] : from) {
            if (const auto same = takers.find(shard); same != takers.end()) {
                const double stays = amount * *same->second / total;
                add(shard, shard, stays);
                amount -= stays;
                *same->second -= stays;
            }
        }
        std::ranges::rotate(to, to.begin() + std::ssize(to) / 2); // So that no shard is paired with itself again.
        addInOrder(std::move(from), std::move(to));
    }

    [[nodiscard]] const auto& cells() const { return m_cells; }

private:
    std::map<std::pair<ShardId, ShardId>, double> m_cells;
};

Amounts everyNth(std::span<const ShardId> shards, std::size_t first, std::size_t step, double amount)
{
    Amounts amounts;
    for (std::size_t index = first; index < shards.size(); index += step)
        amounts.emplace_back(shards[index], amount);
    return amounts;
}

/// A hash's remainders by two numbers agree modulo their greatest common divisor, and are otherwise independent.
void addModulo(Matrix& matrix, std::span<const ShardId> before, std::span<const ShardId> after, double weight)
{
    const std::size_t classes = std::gcd(before.size(), after.size());
    for (std::size_t first = 0; first < classes; ++first) {
        matrix.addIndependent(everyNth(before, first, classes, weight / static_cast<double>(before.size())),
                              everyNth(after, first, classes, weight / static_cast<double>(after.size())),
                              mostPairs / classes);
    }
}

/// Jump hashing moves the least between places in the list, whichever shards stand there.
void addJump(Matrix& matrix, std::span<const ShardId> before, std::span<const ShardId> after, double weight)
{
    const std::size_t fewer = std::min(before.size(), after.size());
    const double each = weight / static_cast<double>(std::max(before.size(), after.size()));
    for (std::size_t place = 0; place < fewer; ++place)
        matrix.add(before[place], after[place], each);
    const double rest = weight / static_cast<double>(fewer) - each;
    if (before.size() < after.size())
        matrix.addIndependent(everyNth(before, 0, 1, rest), everyNth(after, fewer, 1, each));
    else
        matrix.addIndependent(everyNth(before, fewer, 1, each), everyNth(after, 0, 1, rest));
}

/// No shard both gives and takes.
void addLeast(Matrix& matrix, const ShardWeights& before, const ShardWeights& after, double weight)
{
    const auto surplus = [&](const ShardWeights& one, const ShardWeights& other) {
        Amounts amounts;
        for (const ShardId shard : one.touched()) {
            if (one[shard] > other[shard] * (1 + 1e-9))
                amounts.emplace_back(shard, (one[shard] - other[shard]) * weight);
        }
        return amounts;
    };
    for (const ShardId shard : before.touched())
        matrix.add(shard, shard, std::min(before[shard], after[shard]) * weight);
    matrix.addIndependent(surplus(before, after), surplus(after, before));
}

/// Between two divisions into ranges of the same keys.
void addOverlaps(Matrix& matrix, const Division& before, const Division& after, std::span<const Slice> slices)
{
    const std::vector<Key> cuts = mergedBoundaries(before.boundaries, after.boundaries);
    const auto pieces = byRange(after.rangeParts(), cuts, after.arrange(slices));
    matrix.add(before.shards.front(), after.shards.front(), totalWeight(pieces.front()));
    for (std::size_t place = 0; place < cuts.size(); ++place)
        matrix.add(before.ownerFrom(cuts[place]), after.ownerFrom(cuts[place]), totalWeight(pieces[place + 1]));
}

class Tracer {
public:
    Tracer(const Scheme& before, const Scheme& after, Contents& contents, Duration at)
        : m_before(before), m_after(after), m_contents(contents), m_at(at), m_shards(after.layout().shardCount())
    {
    }

    /// Heavy keys are followed one by one, and light ones by what is known of their strategy.
    void addSlices(Matrix& matrix, DivisionId id, Measure measure)
    {
        const Division& before = m_before.division(id);
        const Division& after = m_after.division(id);
        const auto repeats = [](const Division& division) {
            return division.distinctShards().size() < division.shards.size();
        };
        if (after.order || repeats(before) || repeats(after))
            return addOverlaps(matrix, before, after, m_contents.slices(m_after, id, measure, m_at));
        ShardWeights from{m_shards};
        ShardWeights to{m_shards};
        double light = 0;
        for (const Slice& slice : m_contents.slices(m_after, id, measure, m_at)) {
            if (slice.fixed == after.parts.end) {
                matrix.add(before.placement->shardFor(slice.key), after.placement->shardFor(slice.key), slice.weight);
            } else if (after.kind == StrategyKind::Range) {
                before.placement->spread(slice, from);
                after.placement->spread(slice, to);
                matrix.addInOrder(listed(from), listed(to));
                from.clear();
                to.clear();
            } else {
                light += slice.weight;
            }
        }
        if (light <= 0)
            return;
        const HashPlacement hash = m_after.layout().store(id.group).sharding->spreading.placement;
        const bool rehashed = after.kind == StrategyKind::Hash && before.placement != after.placement;
        if (rehashed && hash == HashPlacement::Modulo)
            addModulo(matrix, before.shards, after.shards, light);
        else if (rehashed && hash == HashPlacement::Jump)
            addJump(matrix, before.shards, after.shards, light);
        else
            addLeast(matrix, before.lightShares(m_shards), after.lightShares(m_shards), light);
    }

    /// Two keys may be tied in any way, so this follows rows: one from each equal stretch, inserted ones too.
    void addRows(Matrix& matrix, StoreId id) const
    {
        const StoreLayout& before = m_before.layout().store(id);
        const StoreLayout& after = m_after.layout().store(id);
        const Field& rowNumber = m_after.layout().workload().data().rowNumber(after.table);
        const std::int64_t old = rowNumber.values.high;
        const double inserted = std::min(m_contents.rowsWritten(after.table, StatementKind::Insert, m_at), 1e18);
        const double rows = static_cast<double>(old) + std::floor(inserted);
        const double count = std::min(rows, static_cast<double>(sampledRows));
        const double each = m_contents.bytesOf(after, m_at).count / count;
        Dice dice{1};
        for (std::int64_t stretch = 0; stretch < static_cast<std::int64_t>(count); ++stretch) {
            Row row{&rowNumber,
                    1 + static_cast<std::int64_t>((static_cast<double>(stretch) + dice.fraction()) * rows / count)};
            if (row.value > old) {
                row.inserted = row.value - old;
                row.elapsedMicroseconds = static_cast<std::int64_t>(toSeconds(m_at) * 1e6 *
                                                                    static_cast<double>(row.inserted) / (inserted + 1));
                row.value = 1 + dice.below(old);
            }
            matrix.add(ownerOf(before, row), ownerOf(after, row), each);
        }
    }

private:
    const Scheme& m_before;
    const Scheme& m_after;
    Contents& m_contents;
    Duration m_at;
    std::size_t m_shards;
};

/// Sets each handover's share of what its source has in a matrix. Without any, it is the same as of its bytes.
void setShares(std::vector<Handover>& handovers, double Handover::* share, const Matrix& matrix, std::size_t shards)
{
    ShardWeights totals{shards};
    for (const auto& [pair, amount] : matrix.cells())
        totals.add(pair.first, amount);
    ShardWeights bytes{shards};
    for (const Handover& handover : handovers)
        bytes.add(handover.from, handover.bytes.count);
    for (Handover& handover : handovers) {
        if (totals[handover.from] <= 0)
            handover.*share = handover.bytes.count / bytes[handover.from];
        else if (const auto cell = matrix.cells().find({handover.from, handover.to}); cell != matrix.cells().end())
            handover.*share = cell->second / totals[handover.from];
    }
}

} // namespace

std::vector<Handover> handoversBetween(const Scheme& before, const Scheme& after, Descent descent, Contents& contents,
                                       Duration at)
{
    Tracer tracer{before, after, contents, at};
    const auto byRows = [&](const StoreLayout& store) {
        const Spreading& spreading = store.sharding->spreading;
        return descent == Descent::Unrelated || spreading.salt.ways > 1 ||
               (spreading.ownLayout && !hasHashRanges(spreading));
    };
    const auto matrixOf = [&](Measure measure) {
        Matrix matrix;
        for (const DivisionId id : after.divisions()) {
            if (!byRows(after.layout().store(id.group)))
                tracer.addSlices(matrix, id, measure);
        }
        return matrix;
    };

    Matrix bytes = matrixOf(Measure::Bytes);
    const std::span stores = after.layout().stores();
    for (std::size_t index = 0; index < stores.size(); ++index) {
        if (isOnCommonShards(stores[index]) && !stores[index].sharding->copied && byRows(stores[index]))
            tracer.addRows(bytes, idAt<StoreId>(index));
    }
    std::vector<Handover> handovers;
    for (const auto& [pair, amount] : bytes.cells())
        handovers.push_back({pair.first, pair.second, {amount}});
    // Operations matter only to a move that pauses them.
    const Rebalancing& settings = after.design().rebalancing;
    if (settings.mode != MoveMode::Online || settings.freeze > Duration{})
        setShares(handovers, &Handover::operations, matrixOf(Measure::Operations), after.layout().shardCount());
    setShares(handovers, &Handover::writes, matrixOf(Measure::Writes), after.layout().shardCount());
    return handovers;
}

} // namespace shardlab
