#include "ui/text/key_figures.h"

#include "models/core/format.h"
#include "models/data/key_reasons.h"

#include <fmt/format.h>

#include <cmath>

namespace shardlab::text {
namespace {

constexpr std::int64_t longestInFull = 9'999'999;

std::string roughly(std::int64_t count)
{
    const auto amount = static_cast<double>(count);
    if (count > longestInFull)
        return amount < 999.5e6 ? fmt::format("{:.3g} M", amount / 1e6) : fmt::format("{:.4g} bn", amount / 1e9);
    const double step = std::pow(10.0, std::max(0.0, std::floor(std::log10(std::max<std::int64_t>(count, 1))) - 2));
    return formatCount(step * std::round(amount / step));
}

} // namespace

std::vector<KeyFigure> keyFigures(const KeyAnalysis& analysis)
{
    std::vector<KeyFigure> figures{
        {"Score", "About the share of the cluster that the key puts to use, from 0 to 100",
         [](const KeyReport& key) { return fmt::format("{:.0f}", 100 * key.score); }},
        {"Distinct values", "Not counting the empty one",
         [](const KeyReport& key) { return formatDistinct(key.counts); }},
        {"Largest value", "Its share of the rows; the empty value counts",
         [](const KeyReport& key) { return formatShare(key.data.largestShare); }},
        {"Fills shards", "The most shards that it fills to within 20% of the mean, with the best placement",
         [](const KeyReport& key) { return roughly(key.evenShards); }, true},
        {"Over time", "Whether new rows have ever higher or lower values",
         [](const KeyReport& key) { return formatTrend(key.monotonicity); }, true},
        {"At once", "The share of consecutive writes that the commonest value among them takes",
         [](const KeyReport& key) { return formatShare(key.moment.valueShare); }, true},
    };
    if (analysis.keys.empty())
        return figures;
    if (analysis.keys.front().traffic) {
        figures.push_back({"Busiest value", "Its share of the traffic",
                           [](const KeyReport& key) { return formatShare(key.traffic->largestShare); }});
    }
    if (analysis.keys.front().routing) {
        figures.push_back({"One shard", "The share of queries that reach one shard",
                           [](const KeyReport& key) { return formatShare(key.routing->total.one); }});
        figures.push_back({"All shards", "The share of queries that go to every shard",
                           [](const KeyReport& key) { return formatShare(key.routing->total.all); }});
    }
    return figures;
}

std::string keyName(const KeyReport& key)
{
    return fmt::to_string(fmt::join(key.names, ", "));
}

std::string formatDistinct(const ValueCounts& counts)
{
    if (counts.distinctError > 0)
        return "≈" + roughly(counts.distinct);
    return counts.distinct > longestInFull ? roughly(counts.distinct)
                                           : formatCount(static_cast<double>(counts.distinct));
}

std::string formatTrend(double monotonicity)
{
    return monotonicity >= monotonicAbove ? "rises" : monotonicity <= -monotonicAbove ? "falls" : "–";
}

} // namespace shardlab::text
