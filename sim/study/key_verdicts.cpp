#include "sim/study/key_verdicts.h"

#include "models/placement/fan_out.h"
#include "models/placement/fixed_parts.h"
#include "sim/rebalance/contents.h"

#include <cmath>

namespace shardlab {
namespace {

constexpr double rowResolution = 1e-5;
constexpr double trafficResolution = 1e-3;
constexpr int trials = 256;

bool isUnique(const Field* part)
{
    return part->basis().depth == 0;
}

/// How many values a field can have within a run. Those of a period lie far apart.
double valuesWithin(const Field& field, Run values)
{
    if (field.derivation != Derivation::Function || field.type != ValueType::Time)
        return values.size();
    const Run first{values.low, endOfStep(field.function, field.argument, values.low)};
    return 1 + std::ceil((values.size() - 1) / first.size());
}

double mostValues(const Field& field)
{
    if (field.depth == 0)
        return field.values.size();
    const bool counted = field.derivation == Derivation::Dealt || field.derivation == Derivation::Function;
    const double inputs = mostValues(field.parent());
    return counted ? std::min(inputs, valuesWithin(field, field.values)) : inputs;
}

/// The combinations of the parts from `first` on. A part that another one fixes adds none.
double mostCombinations(std::span<const Field* const> parts, std::size_t first)
{
    double count = 1;
    for (std::size_t part = first; part < parts.size(); ++part) {
        const auto fixesIt = [&](const Field* const& other) {
            return other->basis().determines(*parts[part]) &&
                   (&other < &parts[part] || !parts[part]->basis().determines(*other));
        };
        count *= std::ranges::any_of(parts, fixesIt) ? 1 : mostValues(*parts[part]);
    }
    return count;
}

/// Adds up slices by key.
class Census {
public:
    Census(std::span<const Field* const> parts, double rows) : m_parts(parts), m_rows(rows) {}

    void add(const Slice& slice, double scale)
    {
        if (slice.fixed >= m_parts.size()) {
            Key key{};
            std::copy_n(slice.key.begin(), m_parts.size(), key.begin());
            m_exact.emplace_back(key, slice.weight * scale);
            return;
        }
        const double room =
            valuesWithin(*m_parts[slice.fixed], slice.next) * mostCombinations(m_parts, slice.fixed + 1);
        const double rows = slice.weight * m_rows;
        // One column's values are dealt to the rows in turn. Those of several meet at random.
        const double values = m_parts.size() == 1 ? std::min(room, rows) : -room * std::expm1(-rows / room);
        m_light += values;
        m_heaviestLight = std::max(m_heaviestLight, scale * slice.weight / std::max(values, 1.0));
    }

    /// Call it once, after the last slice.
    HeaviestValue settle(const Dataset& data)
    {
        std::ranges::sort(m_exact);
        std::vector<std::pair<Key, double>> merged;
        for (const auto& [key, weight] : m_exact) {
            if (merged.empty() || merged.back().first != key)
                merged.emplace_back(key, 0);
            merged.back().second += weight;
        }
        m_exact = std::move(merged);
        const auto top = std::ranges::max_element(m_exact, {}, &std::pair<Key, double>::second);
        if (top == m_exact.end() || top->second < m_heaviestLight)
            return {m_heaviestLight};
        HeaviestValue heaviest{top->second};
        for (std::size_t part = 0; part < m_parts.size(); ++part)
            heaviest.value += (part > 0 ? ", " : "") + data.describe(top->first.at(part), m_parts[part]->type);
        return heaviest;
    }

    [[nodiscard]] double distinct() const
    {
        if (std::ranges::any_of(m_parts, isUnique))
            return m_rows;
        const double found = static_cast<double>(m_exact.size()) + m_light;
        return m_light == 0 ? found : std::round(std::min({found, m_rows, mostCombinations(m_parts, 0)}));
    }

private:
    std::span<const Field* const> m_parts;
    double m_rows;
    std::vector<std::pair<Key, double>> m_exact;
    double m_light = 0;
    double m_heaviestLight = 0;
};

void judgeTraffic(const Workload& workload, TableId table, std::span<const Expression> key, Router router,
                  KeyVerdicts& verdicts)
{
    const Dataset& data = workload.data();
    const KeyFields fields{data.fields(table, key)};
    const bool insertsMeet = std::ranges::all_of(
        fields.parts, [](const Field* part) { return rises(*part) && part->derivation == Derivation::Function; });
    std::vector<std::pair<const RowSource*, double>> sources;
    double all = 0;
    double fixed = 0;
    double inserts = 0;
    for (const Stream& stream : workload.streams()) {
        for (std::size_t index = 0; index < stream.steps.size(); ++index) {
            const Statement& statement = *stream.steps[index].statement;
            if (statement.table != table)
                continue;
            all += stream.rate;
            if (partsFixedBy(stream.steps[index], key, router, data).count() < key.size())
                continue;
            fixed += statement.keys == 1 ? stream.rate : 0;
            inserts += statement.kind == StatementKind::Insert ? stream.rate : 0;
            if (statement.kind == StatementKind::Insert && std::ranges::any_of(fields.parts, [](const Field* part) {
                    return part->rising != nullptr && part->owner->depth == 0 && (isUnique(part) || rises(*part));
                }))
                continue; // It has a value that no old row has.
            const auto source = std::ranges::find(sources, stream.rows[index], [](auto& one) { return one.first; });
            (source == sources.end() ? sources.emplace_back(stream.rows[index], 0) : *source).second += stream.rate;
        }
    }
    if (all == 0)
        return;
    Census census{fields.parts, static_cast<double>(data.table(table).rows)};
    for (const auto& [source, rate] : sources)
        source->slice(fields, trafficResolution,
                      [&, share = rate / all](const Slice& slice) { census.add(slice, share); });
    verdicts.busiest = census.settle(data);
    verdicts.fixed = fixed / all;
    verdicts.inserts = inserts / all;
    if (insertsMeet && verdicts.inserts > verdicts.busiest.share)
        verdicts.busiest = {verdicts.inserts};
}

bool reachesOneShard(const Stream& stream, std::span<const Route> routes, Dice& dice, FanOut& reached)
{
    reached.clear();
    std::vector<Row> rows{stream.rows.front()->draw(dice)};
    for (std::size_t step = 1; step < stream.steps.size(); ++step)
        rows.push_back(stream.drawLaterRow(step, rows.front(), dice));
    for (const Route& route : routes) {
        if (route.aim == Aim::NewOwner || route.everywhere.size() > 1)
            return route.store->shards.size() == 1;
        const Run interval = route.step->range != nullptr ? route.step->drawInterval(dice) : Run{};
        for (std::uint32_t key = 0; key < route.step->statement->keys; ++key) {
            const Row row = key == 0               ? rows[route.statement]
                            : route.statement == 0 ? stream.rows.front()->draw(dice)
                                                   : stream.drawLaterRow(route.statement, rows.front(), dice);
            reached.add(route, route.join ? route.join->follow(row, dice) : row, interval);
            if (reached.targets().size() > 1)
                return false;
        }
    }
    return true;
}

} // namespace

KeyVerdicts judgeKey(const Workload& workload, TableId table, std::span<const Expression> key, Router router)
{
    const Dataset& data = workload.data();
    const KeyFields fields{data.fields(table, key)};
    Census census{fields.parts, data.rowNumber(table).values.size()};
    Slicer{data.rowNumber(table), fields, rowResolution}.run([&](const Slice& slice) { census.add(slice, 1); });
    KeyVerdicts verdicts{.rises = rises(*fields.parts.front()), .largest = census.settle(data)};
    verdicts.distinct = census.distinct();
    judgeTraffic(workload, table, key, router, verdicts);
    return verdicts;
}

std::optional<KeyVerdicts> judgeKey(const Workload& workload, const Design& design, TableId table)
{
    const Sharding& sharding = design.tables[indexOf(table)];
    if (sharding.copied)
        return std::nullopt;
    std::vector<Expression> key = sharding.key;
    if (sharding.zoneKey)
        key.insert(key.begin(), *sharding.zoneKey);
    KeyVerdicts verdicts = judgeKey(workload, table, key, design.router);
    verdicts.rises = rises(workload.data().field(table, sharding.key.front()));
    return verdicts;
}

double oneShardShare(const Routes& routes)
{
    FanOut reached{routes.layout().shardCount()};
    double all = 0;
    double single = 0;
    for (const Stream& stream : routes.layout().workload().streams()) {
        // Without their scans, which are slow to divide among shards.
        std::deque<Step> steps;
        std::vector<Route> visits;
        for (const Route& route : routes.planOf(stream.query).routes) {
            if (route.aim != Aim::ByKey && route.aim != Aim::NewOwner)
                continue;
            visits.emplace_back(route).step =
                &steps.emplace_back(Step{route.step->statement, {}, route.step->range, route.step->service});
        }
        Dice dice{1};
        int count = 0;
        for (int trial = 0; trial < trials; ++trial)
            count += reachesOneShard(stream, visits, dice, reached) ? 1 : 0;
        all += stream.rate;
        single += stream.rate * count / trials;
    }
    return single / all;
}

} // namespace shardlab
