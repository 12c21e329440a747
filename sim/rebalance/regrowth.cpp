#include "sim/rebalance/regrowth.h"

#include "models/placement/even_split.h"
#include "sim/rebalance/contents.h"

#include <queue>
#include <ranges>

namespace shardlab {
namespace {

/// Real chunks are far more, but these even out the shards to under half a percent.
constexpr std::size_t chunksPerShard = 256;
constexpr std::size_t mostChunks = 1 << 17;
/// Chunks move until the shards differ by this share of their mean at most.
constexpr double tolerance = 0.002;

/// A range of keys, by its lowest.
struct Chunk {
    Key low{};
    ShardId owner{};
    double weight = 0;
    bool jumbo = false;
};

/// The division's ranges, cut further at those keys.
std::vector<Chunk> chunksOf(const Division& division, std::vector<Key> cuts)
{
    cuts = mergedBoundaries(std::move(cuts), division.boundaries);
    std::vector<Chunk> chunks{{HashOrder::keyAt(lowestValue), division.shards.front()}};
    for (const Key& key : cuts)
        chunks.push_back({key, division.ownerFrom(key)});
    return chunks;
}

/// Joins neighbours that have one owner. Shards with no range come last.
void adopt(Division& division, std::span<const Chunk> chunks, std::span<const ShardId> shards)
{
    division.shards.clear();
    division.boundaries.clear();
    for (const Chunk& chunk : chunks) {
        if (!division.shards.empty() && division.shards.back() == chunk.owner)
            continue;
        if (!division.shards.empty())
            division.boundaries.push_back(chunk.low);
        division.shards.push_back(chunk.owner);
    }
    const std::set<ShardId> owners{division.shards.begin(), division.shards.end()};
    std::ranges::copy_if(shards, std::back_inserter(division.shards),
                         [&](ShardId shard) { return !owners.contains(shard); });
    division.placement.reset();
}

/// What each shard has, lowest chunk last. Those that are to stay are all there.
struct Stock {
    std::vector<Chunk*> chunks;
    double weight = 0;
    bool stays = false;
};

std::map<ShardId, Stock> stocksOf(std::vector<Chunk>& chunks, std::span<const ShardId> shards)
{
    std::map<ShardId, Stock> stocks;
    for (const ShardId shard : shards)
        stocks[shard].stays = true;
    for (Chunk& chunk : std::views::reverse(chunks)) {
        stocks[chunk.owner].chunks.push_back(&chunk);
        stocks[chunk.owner].weight += chunk.weight;
    }
    return stocks;
}

/// The fullest shard gives the emptiest its lowest chunk that narrows the gap between them, again and again.
void evenChunks(std::vector<Chunk>& chunks, std::span<const ShardId> shards)
{
    std::map<ShardId, Stock> stocks = stocksOf(chunks, shards);
    std::set<std::pair<double, ShardId>> levels;
    double total = 0;
    for (const auto& [shard, stock] : stocks) {
        total += stock.weight;
        if (stock.stays)
            levels.emplace(stock.weight, shard);
    }
    const auto give = [&](Chunk& chunk) {
        chunk.owner = levels.extract(levels.begin()).value().second;
        levels.emplace(stocks[chunk.owner].weight += chunk.weight, chunk.owner);
    };
    for (Chunk& chunk : chunks) {
        if (!stocks[chunk.owner].stays)
            give(chunk);
    }
    const double slack = tolerance * total / static_cast<double>(shards.size());
    while (levels.size() > 1) {
        const auto [weight, shard] = levels.extract(std::prev(levels.end())).value();
        const double gap = weight - levels.begin()->first;
        Stock& stock = stocks[shard];
        const auto narrows = [gap](const Chunk& chunk) {
            return !chunk.jumbo && chunk.weight > 0 && chunk.weight < 0.9 * gap;
        };
        while (!stock.chunks.empty() && !narrows(*stock.chunks.back()))
            stock.chunks.pop_back();
        if (gap <= slack || stock.chunks.empty())
            continue;
        give(*stock.chunks.back());
        levels.emplace(stock.weight -= stock.chunks.back()->weight, shard);
        stock.chunks.pop_back();
    }
}

std::vector<Chunk> movedChunks(const Division& division, std::span<const ShardId> shards, std::span<const Slice> keys,
                               std::optional<double> jumbo)
{
    const std::vector<Slice> slices = keys.empty() && division.order
                                          ? std::vector<Slice>{{.next = division.order->everywhere(), .weight = 1}}
                                          : division.arrange(keys);
    const std::size_t count = std::min(chunksPerShard * shards.size(), std::max(mostChunks, 4 * shards.size()));
    const std::vector<Key> cuts =
        mergedBoundaries(evenSplit(slices, division.rangeParts(), count), division.boundaries);
    std::vector<Chunk> chunks = chunksOf(division, cuts);
    const auto pieces = byRange(division.rangeParts(), cuts, slices);
    for (std::size_t place = 0; place < chunks.size(); ++place) {
        double stuck = 0;
        for (const Slice& slice : pieces[place])
            stuck += jumbo && slice.fixed == division.rangeParts().end && slice.weight > *jumbo ? slice.weight : 0;
        chunks[place].weight = totalWeight(pieces[place]);
        chunks[place].jumbo = stuck > chunks[place].weight / 2;
    }
    evenChunks(chunks, shards);
    return chunks;
}

/// Each master is due an equal whole number of slots, and those that lack the most get the remainder. The one with the
/// largest surplus gives first, from its lowest slot up.
std::vector<Chunk> movedSlots(const Division& division, std::span<const ShardId> shards)
{
    const std::int64_t slots = division.order->space().size();
    std::vector<Key> cuts;
    for (std::int64_t slot = 1; slot < slots; ++slot)
        cuts.push_back(HashOrder::keyAt(slot));
    std::vector<Chunk> chunks = chunksOf(division, std::move(cuts));
    std::map<ShardId, Stock> stocks = stocksOf(chunks, shards);
    std::vector<std::pair<std::int64_t, ShardId>> surpluses;
    surpluses.reserve(stocks.size());
    for (const auto& [shard, stock] : stocks)
        surpluses.emplace_back(std::ssize(stock.chunks) - (stock.stays ? slots / std::ssize(shards) : 0), shard);
    std::ranges::sort(surpluses);
    for (std::int64_t left = slots % std::ssize(shards); left > 0;) {
        const bool anyLack = std::ranges::any_of(
            surpluses, [&](const auto& each) { return each.first <= 0 && stocks[each.second].stays; });
        for (auto& [surplus, shard] : surpluses) {
            if (left > 0 && stocks[shard].stays && (surplus <= 0 || !anyLack)) {
                --surplus;
                --left;
            }
        }
    }
    std::ranges::sort(surpluses);
    for (auto taker = surpluses.begin(), giver = surpluses.end() - 1; taker->first < 0;) {
        std::vector<Chunk*>& given = stocks[giver->second].chunks;
        given.back()->owner = taker->second;
        given.pop_back();
        taker += ++taker->first == 0 ? 1 : 0;
        giver -= --giver->first == 0 ? 1 : 0;
    }
    return chunks;
}

/// A new shard takes the upper half of the widest range. The range of one that goes joins the one below it.
std::vector<Chunk> halvedRanges(const Division& division, std::span<const ShardId> shards)
{
    std::vector<Chunk> chunks = chunksOf(division, {});
    const std::set<ShardId> staying{shards.begin(), shards.end()};
    std::erase_if(chunks, [&](const Chunk& chunk) { return !staying.contains(chunk.owner); });
    if (chunks.empty())
        chunks.push_back({{}, shards.front()});
    chunks.front().low = HashOrder::keyAt(0);

    std::priority_queue<std::pair<std::int64_t, std::int64_t>> widest; // The width, and less the start: lowest first.
    std::set<ShardId> owners;
    for (std::size_t place = 0; place < chunks.size(); ++place) {
        const std::int64_t end = place + 1 < chunks.size() ? chunks[place + 1].low[0] : division.order->space().size();
        widest.emplace(end - chunks[place].low[0], -chunks[place].low[0]);
        owners.insert(chunks[place].owner);
    }
    for (const ShardId shard : shards) {
        const auto [width, start] = widest.top();
        if (owners.contains(shard) || width < 2)
            continue;
        widest.pop();
        widest.emplace(width / 2, start);
        widest.emplace(width - width / 2, start - width / 2);
        chunks.push_back({HashOrder::keyAt(width / 2 - start), shard});
    }
    std::ranges::sort(chunks, {}, &Chunk::low);
    return chunks;
}

} // namespace

void regrow(Division& division, Regrowth regrowth, std::span<const ShardId> shards, std::span<const Slice> slices,
            std::optional<double> jumbo)
{
    if (regrowth == Regrowth::Chunks)
        adopt(division, movedChunks(division, shards, slices, jumbo), shards);
    else
        adopt(division, regrowth == Regrowth::Slots ? movedSlots(division, shards) : halvedRanges(division, shards),
              shards);
}

} // namespace shardlab
