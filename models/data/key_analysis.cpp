#include "models/data/key_analysis.h"

#include "models/data/key_candidates.h"
#include "models/data/key_reasons.h"
#include "models/data/key_routing.h"
#include "models/data/key_skew.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace shardlab {
namespace {

/// The share of the busiest shard in each thing that a key divides.
struct Busiest {
    double rows = 0;
    double requests = 0;
    double inserts = 0;
};

/// The rows that show what is written together, in the order of writing.
struct Writing {
    const Sample* rows = nullptr;
    std::vector<std::uint32_t> order;
};

Writing writingOf(const DataProfile& profile, std::optional<std::size_t> timeColumn)
{
    Writing writing{timeColumn || profile.runs.rows == 0 ? &profile.sample : &profile.runs};
    writing.order.resize(writing.rows->rows);
    std::iota(writing.order.begin(), writing.order.end(), 0);
    if (timeColumn) {
        const auto& times = writing.rows->columns[*timeColumn].cells;
        std::ranges::stable_sort(writing.order, {}, [&](std::uint32_t row) { return times[row]; });
    }
    return writing;
}

std::string_view unitOf(const SampleColumn& times)
{
    std::int64_t step = 0;
    for (const Value& value : times.values)
        step = isEmpty(value) ? step : std::gcd(step, std::get<std::int64_t>(value));
    constexpr std::int64_t second = 1'000'000;
    constexpr std::array<std::pair<std::int64_t, std::string_view>, 4> units{
        {{86'400 * second, "day"}, {3'600 * second, "hour"}, {60 * second, "minute"}, {second, "second"}}};
    const auto* unit = std::ranges::find_if(units, [step](const auto& each) { return step % each.first == 0; });
    return unit == units.end() ? "" : unit->second;
}

/// Works out the report of one key.
class KeyJudge {
public:
    KeyJudge(const DataProfile& profile, const KeyOptions& options, const Writing& writing, const ColumnList& key)
        : m_profile(profile),
          m_options(options),
          m_order(profile.sample, key),
          m_boundaries(m_order.evenBoundaries(options.shards)),
          m_report{.columns = key}
    {
        for (const std::size_t index : key) {
            const ColumnProfile& column = profile.columns[index];
            m_report.names.push_back(column.name);
            m_traits.width += column.meanWidth;
            m_traits.measures = m_traits.measures || column.type == ValueType::Decimal;
            m_traits.lists = m_traits.lists || (formatValue(column.lowest, column.type).starts_with('[') &&
                                                formatValue(column.highest, column.type).starts_with('['));
        }
        judgeData();
        judgeTraffic();
        judgeMoments(writing);
    }

    KeyReport report() &&
    {
        const std::vector<QueryShape>& queries = m_options.queries;
        const auto prunesMore = [this](const QueryShape& query) {
            return reachOf(query, m_report.names, Dealing::Range, m_ranges).all <
                   reachOf(query, m_report.names, Dealing::Hash, m_ranges).all;
        };
        // Ranges need upkeep, so where they prune nothing they must be clearly more even.
        const double margin = std::ranges::any_of(queries, prunesMore) ? 1 : 1.1;
        if (hasQueries() && usableShare(Dealing::Range) > margin * usableShare(Dealing::Hash))
            m_report.dealing = Dealing::Range;
        if (hasQueries())
            m_report.routing = routeQueries(queries, m_report.names, m_report.dealing, m_profile, m_ranges);
        m_report.score = usableShare(m_report.dealing) * fitness();
        m_report.reasons = reasonsFor(m_report, m_traits, m_countedRows, m_options.shards);
        return std::move(m_report);
    }

private:
    [[nodiscard]] double shards() const { return static_cast<double>(m_options.shards); }

    [[nodiscard]] bool hasQueries() const
    {
        return std::ranges::any_of(m_options.queries, [](const QueryShape& query) { return query.weight > 0; });
    }

    [[nodiscard]] KeySkew skewOf(const ValueShares& shares) const
    {
        KeySkew skew{{}, shares.top(1), shares.top(10), shares.fullestHashed(m_options.shards) * shards()};
        for (const auto& [parts, share] : shares.leaders())
            skew.leaders.emplace_back(m_profile.describe(m_report.columns, parts), share);
        skew.largest = skew.leaders.front().first;
        return skew;
    }

    /// Rows weigh the same if `weights` is empty.
    [[nodiscard]] std::vector<double> sharesByRange(const KeyOrder& order, const std::vector<double>& weights) const
    {
        const std::vector<std::uint32_t> ranges = order.rangesUnder(m_boundaries);
        std::vector<double> shares(m_options.shards);
        for (std::size_t row = 0; row < order.ranks().size(); ++row)
            shares[ranges[order.ranks()[row]]] += weights.empty() ? 1 : weights[row];
        const double total = std::reduce(shares.begin(), shares.end());
        for (double& share : shares)
            share /= total;
        return shares;
    }

    /// How far the rows of one value of the first part lie apart.
    void judgeStraddling()
    {
        const SampleColumn& first = m_profile.sample.columns[m_report.columns.front()];
        const std::vector<std::uint32_t> ranges = m_order.rangesUnder(m_boundaries);
        std::vector<std::pair<std::uint32_t, std::uint32_t>> spans(first.values.size(), {UINT32_MAX, 0});
        for (std::size_t row = 0; row < first.cells.size(); ++row) {
            auto& [low, high] = spans[first.cells[row]];
            low = std::min(low, ranges[m_order.ranks()[row]]);
            high = std::max(high, ranges[m_order.ranks()[row]]);
        }
        double rows = 0;
        double reached = 0;
        for (const std::uint32_t value : first.cells) {
            if (const auto [low, high] = spans[value]; low < high) {
                ++rows;
                reached += high - low + 1;
            }
        }
        m_ranges.straddling = rows / static_cast<double>(first.cells.size());
        m_ranges.straddled = rows > 0 ? reached / rows : 2;
    }

    void judgeData()
    {
        const ColumnList& key = m_report.columns;
        const auto compound = std::ranges::find(m_profile.compounds, key, &CompoundProfile::columns);
        const bool counted = key.size() == 1 || compound != m_profile.compounds.end();
        m_report.counts = !counted          ? m_order.counts()
                          : key.size() == 1 ? m_profile.columns[key[0]].counts
                                            : compound->counts;
        m_countedRows = counted ? m_profile.rows : m_profile.sample.rows;
        m_report.unique = m_report.counts.distinct == m_countedRows;

        const ValueShares shares(m_report.counts, m_countedRows);
        m_report.data = skewOf(shares);
        m_report.evenShards = shares.evenShardsPacked();
        m_report.evenShardsHashed = shares.evenShardsHashed();
        m_ranges.requests = m_ranges.inserts = sharesByRange(m_order, {});
        judgeStraddling();
        m_hashed.rows = m_hashed.requests = m_hashed.inserts = shares.fullestHashed(m_options.shards);
        m_ranged.rows = m_ranged.requests = m_ranged.inserts = shares.fullestPacked(m_options.shards);
    }

    void judgeTraffic()
    {
        if (!m_options.traffic)
            return;
        const KeyOrder order(m_options.traffic->rows, m_report.columns);
        const ValueShares shares(order, m_options.traffic->weights);
        m_report.traffic = skewOf(shares);
        m_ranges.requests = sharesByRange(order, m_options.traffic->weights);
        m_hashed.requests = shares.fullestHashed(m_options.shards);
        m_ranged.requests = std::ranges::max(m_ranges.requests);
    }

    void judgeMoments(const Writing& writing)
    {
        const KeyOrder order = writing.rows == &m_profile.sample ? m_order : KeyOrder(*writing.rows, m_report.columns);
        std::vector<std::uint32_t> ranks = writing.order;
        for (std::uint32_t& row : ranks)
            row = order.ranks()[row];
        const MomentSkew moment = m_report.moment = momentSkew(ranks, order.rangesUnder(m_boundaries));
        m_report.monotonicity = m_options.timeColumn ? m_order.monotonicity(writing.order) : m_order.monotonicity();

        const double value = beyondChance(moment.valueShare, m_report.data.largestShare, std::ssize(ranks));
        const double range = beyondChance(moment.rangeShare, std::ranges::max(m_ranges.inserts), std::ssize(ranks));
        const bool monotonic = std::abs(m_report.monotonicity) >= monotonicAbove;
        m_traits.hotValue = value * shards() > 1 && value > 2 * m_report.data.largestShare;
        m_traits.hotRange = range > 2.5 * std::ranges::max(m_ranges.inserts);
        const SampleColumn& first = m_profile.sample.columns[m_report.columns.front()];
        if (m_report.columns.size() == 1 && first.type == ValueType::Time && std::abs(m_report.monotonicity) > 0.95)
            m_traits.timeUnit = unitOf(first);

        m_hashed.inserts = m_traits.timeUnit.empty() ? std::max(m_hashed.inserts, value + (1 - value) / shards()) : 1;
        m_ranged.inserts = std::max(m_ranged.inserts, range);
        if (monotonic) {
            // New rows go where the latest went.
            std::ranges::fill(m_ranges.inserts, 0.0);
            m_ranges.inserts[m_report.monotonicity > 0 ? m_boundaries.size() : 0] = 1;
        }
    }

    /// The share of the cluster that is in use when its fullest shard is full, or its busiest is saturated.
    [[nodiscard]] double usableShare(Dealing dealing) const
    {
        const Busiest& busiest = dealing == Dealing::Hash ? m_hashed : m_ranged;
        const std::vector<QueryShape> assumed{{.weight = 4, .fixed = m_report.names},
                                              {.kind = QueryShape::Kind::Insert}};
        double load = 0;
        double total = 0;
        for (const QueryShape& query : hasQueries() ? m_options.queries : assumed) {
            const ShardReach reach = reachOf(query, m_report.names, dealing, m_ranges);
            const double each = query.kind == QueryShape::Kind::Insert ? busiest.inserts : busiest.requests;
            const bool byFirstPart =
                dealing == Dealing::Range && std::ranges::count(query.fixed, m_report.names.front()) > 0;
            const double several = byFirstPart && !query.severalValues ? m_ranges.straddled : 2;
            // A row that moves is also deleted from one shard and inserted into another.
            const double operations = reach.one + several * reach.several + (changesKey(query, m_report.names) ? 2 : 0);
            load += query.weight * std::min(1.0, reach.all + operations * each);
            total += query.weight;
        }
        return std::min(1.0, 1 / (shards() * std::max(busiest.rows, load / total)));
    }

    /// What speaks against a key apart from its load. Without queries, its name must tell if rows are found by it.
    [[nodiscard]] double fitness() const
    {
        const ColumnProfile& first = m_profile.columns[m_report.columns.front()];
        const double likely = hasQueries() || namesAnIdentifier(first.name) ? 1
                              : first.type == ValueType::Time               ? 0.6
                                                                            : 0.8;
        return likely * (m_traits.measures ? 0.25 : 1) * (m_traits.lists ? 0 : 1) * (m_traits.isLong() ? 0.5 : 1) *
               std::pow(0.95, m_report.columns.size() - 1);
    }

    const DataProfile& m_profile;
    const KeyOptions& m_options;
    KeyOrder m_order;
    std::vector<std::vector<Value>> m_boundaries;
    KeyReport m_report;
    KeyTraits m_traits;
    std::int64_t m_countedRows = 0;
    RangeShares m_ranges;
    Busiest m_hashed;
    Busiest m_ranged;
};

} // namespace

KeyAnalysis analyzeKeys(const DataProfile& profile, const KeyOptions& options)
{
    KeyAnalysis analysis;
    std::vector<ColumnList> keys = options.keys;
    for (const ColumnList& key : keys) {
        for (const std::size_t column : key)
            requireSound(profile.columns[column]);
    }
    if (options.timeColumn)
        requireSound(profile.columns[*options.timeColumn]);
    if (keys.empty()) {
        for (std::size_t index = 0; index < profile.columns.size(); ++index) {
            if (const auto& problem = profile.columns[index].problem)
                analysis.setAside.push_back(*problem);
            else
                keys.push_back({index});
        }
        std::ranges::move(compoundsToRank(profile, options.queries), std::back_inserter(keys));
    }
    const Writing writing = writingOf(profile, options.timeColumn);
    for (const ColumnList& key : keys)
        analysis.keys.push_back(KeyJudge(profile, options, writing, key).report());
    std::ranges::stable_sort(analysis.keys, std::greater(), &KeyReport::score);
    return analysis;
}

} // namespace shardlab
