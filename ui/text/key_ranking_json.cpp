#include "models/data/key_reasons.h"
#include "ui/text/json_parts.h"
#include "ui/text/key_ranking.h"

#include <cmath>

namespace shardlab::text {
namespace {

constexpr std::size_t commonValuesShown = 10;

/// Values are text, since JSON's numbers lose the digits of long ids in many readers.
void putCounts(Json& json, const DataProfile& profile, const ColumnList& key, const ValueCounts& counts)
{
    json["distinct"] = counts.distinct;
    json["empty_share"] = static_cast<double>(counts.empty) / static_cast<double>(profile.rows);
    Json& values = json["most_common"] = Json::array();
    for (std::size_t index = 0; index < std::min(counts.commonest.size(), commonValuesShown); ++index) {
        const CommonValue& value = counts.commonest[index];
        values.push_back({{"value", profile.describe(key, value.parts)}, {"count", value.count}});
        for (std::size_t part = 0; key.size() > 1 && part < key.size(); ++part)
            values.back()["parts"].push_back(formatValue(value.parts[part], profile.columns[key[part]].type));
    }
    json["exact"] = counts.exact();
    json["distinct_error"] = counts.distinctError;
    json["count_error"] = counts.countError;
}

Json columnJson(const DataProfile& profile, std::size_t index)
{
    const ColumnProfile& column = profile.columns[index];
    Json json{{"name", column.name}, {"type", nameOf(column.type)}};
    putCounts(json, profile, {index}, column.counts);
    json["lowest"] = formatValue(column.lowest, column.type);
    json["highest"] = formatValue(column.highest, column.type);
    json["mean_bytes"] = column.meanWidth;
    json["problem"] = column.problem ? Json(column.problem->text()) : Json();
    return json;
}

Json skewJson(const KeySkew& skew)
{
    return {{"largest", skew.largest},
            {"largest_share", skew.largestShare},
            {"top_ten_share", skew.topTenShare},
            {"hashed_imbalance", skew.imbalance}};
}

Json reachJson(const ShardReach& reach)
{
    return {{"one_shard", reach.one}, {"several_shards", reach.several}, {"all_shards", reach.all}};
}

Json routingJson(const KeyRouting& routing)
{
    Json json = reachJson(routing.total);
    json["reads"] = nullptr;
    json["writes"] = nullptr;
    if (routing.reads) {
        json["reads"] = reachJson(*routing.reads);
        json["reads"]["calls"] = routing.readCalls;
        json["reads"]["by_range"] = routing.readsByRange;
    }
    if (routing.writes) {
        Json& writes = json["writes"] = reachJson(*routing.writes);
        writes["calls"] = routing.writeCalls;
        writes["by_range"] = routing.writesByRange;
        writes["key_updates"] = routing.keyUpdates;
        writes["single_without_key"] = routing.singleWritesWithoutKey;
        writes["multi_without_key"] = routing.multiWritesWithoutKey;
    }
    return json;
}

Json keyJson(const DataProfile& profile, const KeyReport& key)
{
    Json json{{"key", key.names}, {"score", key.score}, {"strategy", key.dealing == Dealing::Hash ? "hash" : "range"}};
    putCounts(json, profile, key.columns, key.counts);
    json["unique"] = key.unique;
    json["monotonicity"] = key.monotonicity;
    json["monotonic"] = std::abs(key.monotonicity) >= monotonicAbove;
    json["data"] = skewJson(key.data);
    json["traffic"] = key.traffic ? skewJson(*key.traffic) : Json();
    json["moment"] = {{"value_share", key.moment.valueShare}, {"range_share", key.moment.rangeShare}};
    json["even_shards"] = {{"placed", key.evenShards}, {"hashed", key.evenShardsHashed}};
    json["queries"] = key.routing ? routingJson(*key.routing) : Json();
    constexpr std::array tones{"good", "caution", "bad"};
    for (const KeyReason& reason : key.reasons)
        json["reasons"].push_back({{"tone", tones[static_cast<std::size_t>(reason.tone)]}, {"text", reason.text}});
    return json;
}

} // namespace

std::string toJson(const FileAnalysis& analysis)
{
    const DataProfile& profile = analysis.profile;
    Json json{{"format", 1},
              {"rows", profile.rows},
              {"sampled_rows", profile.sample.rows},
              {"mean_row_bytes", profile.meanRowBytes()},
              {"shards", analysis.shards}};
    for (const KeyReport& key : analysis.ranking.keys)
        json["keys"].push_back(keyJson(profile, key));
    for (std::size_t index = 0; index < profile.columns.size(); ++index)
        json["columns"].push_back(columnJson(profile, index));
    return asLine(json);
}

} // namespace shardlab::text
