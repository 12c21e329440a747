#include "models/placement/matching_rows.h"

#include "models/workload/lead_on.h"

namespace shardlab {
namespace {

constexpr std::size_t mostRememberedBytes = 4'000'000;
constexpr std::size_t bytesOfEntry = 80;
constexpr std::size_t longCategory = 1024;
constexpr std::int64_t mostSourceValues = 1'000'000;

/// The field that deals out a long category of the route's key, if the place of a light value's rows does not depend
/// on the filter. Under a range that holds for the first part alone.
const Field* longCategoryOf(const Route& route)
{
    const KeyFields& key = route.store->key;
    const bool ordered = route.store->sharding->spreading.kind == StrategyKind::Range;
    for (const Field* part : std::span{key.parts}.first(key.zoned ? 0 : ordered ? 1 : key.parts.size())) {
        if (part->derivation != Derivation::Listed || part->list.size() <= longCategory)
            continue;
        const Field& dealt = part->parent();
        const auto related = [&](const Field* other) {
            return other != nullptr && other != part && other->chain[1] == part->chain[1];
        };
        const Field& source = *part->chain[1];
        if (dealt.deal && !dealt.deal->sampled() && source.deal && !source.deal->sampled() &&
            source.values.high <= mostSourceValues && !related(route.step->range) && route.step->range != part &&
            std::ranges::count(route.conditions, part) == 0 && std::ranges::none_of(route.conditions, related) &&
            std::ranges::none_of(key.parts, related))
            return &dealt;
    }
    return nullptr;
}

} // namespace

MatchingRows::Division MatchingRows::divisionFor(const Route& route, double resolution) const
{
    const StoreLayout& store = *route.store;
    Division division{{*store.key.parts.front()->chain.front(), store.key, resolution}};
    const Field* const category = longCategoryOf(route);
    if (category == nullptr)
        return division;

    // Only what is dealt straight to the rows has the shares that its distribution says: the tenant, not its city.
    const Field& source = *category->chain[1];
    const Distribution& shares = source.deal->distribution();
    std::vector<double> categoryShares(category->values.high + 1);
    for (std::int64_t value = 1; value <= source.values.high; ++value)
        categoryShares[category->deriveFrom(source, value)] += shares.shareOf(value);

    std::vector<WeightedValue> heavy;
    std::vector<WeightedValue> light;
    double lightShare = 0;
    for (std::int64_t value = 1; value <= source.values.high; ++value) {
        const bool isLight = categoryShares[category->deriveFrom(source, value)] < resolution;
        (isLight ? light : heavy).push_back({value, shares.shareOf(value)});
        lightShare += isLight ? light.back().share : 0;
    }
    if (lightShare == 0)
        return division;
    division.sliced = heavy.empty() ? 0 : 1 - lightShare;
    division.others = ShardWeights{m_shards};
    division.slicer.setLead(leadOn(source, light));
    division.slicer.run([&](Slice slice) {
        slice.weight *= lightShare;
        store.placement->spread(slice, division.others);
    });
    division.others.settle();
    if (!heavy.empty())
        division.slicer.setLead(leadOn(source, heavy));
    return division;
}

void MatchingRows::weigh(std::span<const ShardId> reached, const Route& route, const Row& row, Run interval)
{
    // Fine enough to see a key that makes one shard slower than the rest, at a cost in step with the operations'.
    const double resolution = 1 / (32 + 4 * static_cast<double>(reached.size()));
    auto found = m_divisions.find(&route);
    if (found == m_divisions.end())
        found = m_divisions.emplace(&route, divisionFor(route, resolution)).first;
    auto& [slicer, sliced, others] = found->second;

    m_weights.clear();
    if (sliced > 0) {
        slicer.setResolution(resolution / sliced);
        for (const Field* condition : route.conditions) {
            const std::int64_t value = row.readExisting(condition->basis());
            slicer.confine(condition->basis(), {value, value});
        }
        if (route.step->range != nullptr)
            slicer.confine(*route.step->range, interval);
        slicer.run([&](const Slice& slice) { route.store->placement->spread(slice, m_weights); });
        m_weights.settle();
    }
    m_answer.clear();
    for (const ShardId shard : reached)
        m_answer.push_back(sliced * m_weights[shard] + (others.touched().empty() ? 0 : others[shard]));
}

std::span<const double> MatchingRows::over(std::span<const ShardId> reached, const Route& route, const Row& row,
                                           Run interval)
{
    std::uint64_t question = mix(mix(std::bit_cast<std::uintptr_t>(&route), reached.size()), indexOf(reached.front()));
    question = mix(mix(question, interval.low), interval.high);
    for (const Field* condition : route.conditions)
        question = mix(question, row.readExisting(condition->basis()));
    if (const auto found = m_remembered.find(question); found != m_remembered.end())
        return found->second;

    weigh(reached, route, row, interval);
    // Starting afresh keeps the questions that never come again from shutting out those that do.
    if (m_rememberedBytes > mostRememberedBytes) {
        m_remembered.clear();
        m_rememberedBytes = 0;
    }
    if (route.step->range == nullptr || route.step->statement->range->latest) {
        m_rememberedBytes += bytesOfEntry + m_answer.size() * sizeof(double);
        m_remembered.emplace(question, m_answer);
    }
    return m_answer;
}

} // namespace shardlab
