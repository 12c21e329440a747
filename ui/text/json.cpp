#include "ui/text/json.h"

#include "models/scenario/metric.h"
#include "sim/study/findings.h"
#include "sim/study/heir.h"
#include "ui/text/cautions.h"
#include "ui/text/json_parts.h"

namespace shardlab::text {
namespace {

/// Null for a time that never comes.
Json secondsOrNull(const std::optional<Duration>& time)
{
    return time && *time < never ? Json(toSeconds(*time)) : Json();
}

template <class Items, class Convert>
Json byName(const Items& items, Convert convert)
{
    Json::object_t object;
    object.reserve(items.size());
    for (const auto& item : items)
        object.emplace_back(item.name, convert(item));
    return object;
}

Json groupJson(const GroupResult& group)
{
    const RequestCounts& requests = group.requests;
    Json json{{"requests",
               {{"offered", requests.offered},
                {"succeeded", requests.succeeded},
                {"failed", requests.failed},
                {"rejected", requests.rejected},
                {"timed_out", requests.timedOut},
                {"unavailable", requests.unavailable},
                {"throttled", requests.throttled},
                {"storage_full", requests.storageFull}}},
              {"latency_ms", nullptr},
              {"latency_parts_ms", nullptr},
              {"latency_curve", Json::array()},
              {"operations_per_request", group.operationsPerRequest},
              {"cross_shard_commits", group.crossShardCommits}};
    if (!group.latency)
        return json;
    const Latency& latency = *group.latency;
    for (const MetricInfo& info : std::span(metrics).first(latency.figures.size()))
        json["latency_ms"][info.key] = latency[info.metric];
    json["latency_parts_ms"] = {{"network", latency.parts.network},
                                {"queue", latency.parts.queue},
                                {"service", latency.parts.service},
                                {"slowest_shard", latency.parts.slowestShard},
                                {"retries", latency.parts.retries}};
    json["latency_curve"] = listOf(latency.curve, [](const CurvePoint& point) {
        return Json{{"quantile", point.quantile}, {"latency_ms", point.latency}};
    });
    return json;
}

Json headlineJson(const DesignResult& design)
{
    Json json;
    for (const MetricInfo& info : metrics) {
        const auto& figure = design[info.metric];
        json[info.key] = figure ? Json{{"value", figure->value}, {"low", figure->low}, {"high", figure->high}} : Json();
    }
    return json;
}

/// Built in place, since there may be 100,000 and an initializer list costs two more allocations a field.
Json shardJson(const ShardResult& shard)
{
    Json::object_t json;
    json.reserve(4);
    json.emplace_back("node", indexOf(shard.node));
    json.emplace_back("operations", shard.operations);
    json.emplace_back("busy_workers", shard.busyWorkers);
    json.emplace_back("bytes", wholeBytes(shard.bytes.count));
    return json;
}

Json nodeJson(const NodeResult& node, const DesignResult& design)
{
    static constexpr std::array roles{"data", "coordinator", "directory"};
    return {{"role", roles.at(indexOf(node.role))},
            {"region", design.regions.at(indexOf(node.region)).name},
            {"type", node.type},
            {"workers", node.workers},
            {"operations", node.operations},
            {"utilization", node.utilization},
            {"offered_load", node.offeredLoad},
            {"overloaded", node.overloaded},
            {"bytes", wholeBytes(node.bytes.count)},
            {"storage_used", orNull(node.storageUsed)},
            {"bandwidth_used", orNull(node.bandwidthUsed)},
            {"memory_needed", orNull(node.memoryNeeded)},
            {"joins_seconds", toSeconds(node.joins)},
            {"leaves_seconds", secondsOrNull(node.leaves)}};
}

Json regionJson(const RegionResult& region)
{
    return {{"name", region.name},
            {"nodes", region.nodes},
            {"operations", region.operations},
            {"utilization", region.utilization},
            {"bytes", wholeBytes(region.bytes.count)}};
}

Json goalJson(const GoalResult& result)
{
    static constexpr std::array scopes{"overall", "query", "clients", "tenant"};
    return {{"label", result.label},
            {"metric", infoOf(result.goal.metric).key},
            {"scope", scopes.at(indexOf(result.goal.scope))},
            {"limit", result.goal.limit},
            {"actual", orNull(result.actual)},
            {"met", result.met}};
}

Json ruleJson(const RuleResult& rule)
{
    return {{"label", rule.label}, {"met", rule.met}, {"breaches", rule.breaches}};
}

Json eventJson(const EventResult& event)
{
    return {
        {"label", event.label}, {"start_seconds", toSeconds(event.at)}, {"end_seconds", secondsOrNull(event.until)}};
}

Json periodJson(const std::optional<PeriodResult>& period)
{
    if (!period)
        return {};
    return {{"p50_ms", orNull(period->p50)},
            {"p99_ms", orNull(period->p99)},
            {"errors", period->errors},
            {"estimated", period->estimated}};
}

Json moveJson(const MoveResult& move)
{
    return {{"what", move.what},
            {"from", indexOf(move.from)},
            {"to", indexOf(move.to)},
            {"bytes", wholeBytes(move.bytes.count)},
            {"start_seconds", secondsOrNull(move.start)},
            {"copied_seconds", secondsOrNull(move.copied)},
            {"end_seconds", secondsOrNull(move.end)}};
}

Json rebalanceJson(const RebalanceResult& rebalance)
{
    Json json{{"bytes_moved", wholeBytes(rebalance.bytesMoved.count)},
              {"share_moved", rebalance.shareMoved},
              {"least_share", rebalance.leastShare},
              {"start_seconds", secondsOrNull(rebalance.start)},
              {"seconds", rebalance.end < never ? Json(toSeconds(rebalance.end - rebalance.start)) : Json()},
              {"finished", rebalance.finished},
              {"unavailable_seconds", secondsOrNull(rebalance.unavailable)},
              {"peak_extra_disk_bytes", wholeBytes(rebalance.peakExtraDisk.count)},
              {"transfer_cost", rebalance.transferCost},
              {"before", periodJson(rebalance.before)},
              {"during", periodJson(rebalance.during)},
              {"after", periodJson(rebalance.after)},
              {"remarks", rebalance.remarks},
              {"splits", rebalance.splits},
              {"merges", rebalance.merges},
              {"move_count", rebalance.moveCount}};
    json["moves"] = listOf(rebalance.moves, moveJson);
    return json;
}

Json outageJson(const OutageResult& outage)
{
    return {{"label", outage.label},
            {"start_seconds", toSeconds(outage.at)},
            {"end_seconds", secondsOrNull(outage.until)},
            {"keys_hit", outage.keysHit},
            {"keys_lost", outage.keysLost},
            {"tenants_hit", orNull(outage.tenantsHit)},
            {"named_tenants_hit", outage.namedTenantsHit},
            {"requests_hit", orNull(outage.requestsHit)},
            {"during", periodJson(outage.during)}};
}

Json stalenessJson(const StalenessResult& stale)
{
    return {{"what", stale.what}, {"mean_ms", stale.mean}, {"p99_ms", stale.p99}, {"max_ms", stale.most}};
}

Json operatingJson(const OperationsResult& operations)
{
    return {{"backup_seconds", secondsOrNull(operations.backup)},
            {"restore_seconds", secondsOrNull(operations.restore)},
            {"restore_lag_seconds", secondsOrNull(operations.restoreLag)},
            {"schema_change_seconds", secondsOrNull(operations.schemaChange)},
            {"cross_shard_keys", operations.crossShardKeys},
            {"backfills", operations.backfills},
            {"rewrites", operations.rewrites},
            {"connections", orNull(operations.connections)},
            {"connections_used", orNull(operations.connectionsUsed)}};
}

Json horizonJson(const std::optional<HorizonResult>& horizon)
{
    if (!horizon)
        return {};
    return {{"months", horizon->months},
            {"utilization", horizon->utilization},
            {"storage", orNull(horizon->storage)},
            {"p99_ms", orNull(horizon->p99)}};
}

/// Rounded to steps of 1 / `scale`, since a float widened to a double prints ten digits of noise.
Json seriesJson(const Series& series, double scale)
{
    Json rows = Json::array();
    for (std::size_t row = 0; row < series.rows; ++row) {
        Json& steps = rows.emplace_back(Json::array());
        for (std::size_t step = 0; step < series.steps; ++step) {
            const double cell = series.at(row, step);
            steps.push_back(scale == 1 ? wholeBytes(cell) : Json(std::round(cell * scale) / scale));
        }
    }
    return rows;
}

Json loadJson(const LoadSeries& load)
{
    Json json;
    json["operations_per_second"] = seriesJson(load.operationsPerSecond, 1e3);
    json["utilization"] = seriesJson(load.utilization, 1e6);
    json["bytes"] = seriesJson(load.bytes, 1);
    return json;
}

Json timelineJson(const Timeline& timeline)
{
    Json json{{"start_seconds", toSeconds(timeline.start)}, {"end_seconds", toSeconds(timeline.end)}};
    json["traffic"] = listOf(timeline.traffic, [](const TrafficStep& step) {
        return Json{{"offered_per_second", step.offeredPerSecond},
                    {"failed_per_second", step.failedPerSecond},
                    {"p50_ms", orNull(step.p50)},
                    {"p99_ms", orNull(step.p99)}};
    });
    json["regions"] = loadJson(timeline.regions);
    json["nodes"] = loadJson(timeline.nodes);
    json["shards"] = loadJson(timeline.shards);
    return json;
}

Json findingJson(const Finding& finding)
{
    const auto remedyJson = [](const Remedy& remedy) {
        return Json{{"label", remedy.label}, {"settings", settingsJson(remedy.settings)}};
    };
    return {{"kind", nameOf(finding.kind)},
            {"severity", nameOf(finding.severity)},
            {"title", finding.title},
            {"evidence", finding.evidence},
            {"remedies", listOf(finding.remedies, remedyJson)}};
}

Json designJson(const DesignResult& design, JsonOptions options)
{
    Json json{{"name", design.name},
              {"summary", design.summary},
              {"overloaded", design.overloaded},
              {"goals_met", design.goalsMet}};
    // An ordered object copies its members when it grows.
    json.get_ref<Json::object_t&>().reserve(40);
    json.update(groupJson(design.overall));
    json["headline"] = headlineJson(design);
    json["intervals_hold"] = design.intervalsHold;
    json["goals"] = listOf(design.goals, goalJson);
    json["rules"] = listOf(design.rules, ruleJson);
    json["load_imbalance"] = design.loadImbalance;
    json["data_imbalance"] = design.dataImbalance;
    json["findings"] = listOf(design.findings, findingJson);
    json["observations"] = listOf(design.findings, [](const Finding& finding) { return finding.evidence; });
    json["cautions"] = cautionsOf(design);
    json["hot_keys"] = listOf(design.hotKeys, [](const HotKey& hot) {
        return Json{
            {"key", hot.key}, {"share", hot.share}, {"shard", indexOf(hot.shard)}, {"shard_count", hot.shardCount}};
    });
    json["queries"] = byName(design.queries, groupJson);
    json["clients"] = byName(design.clients, groupJson);
    json["tenants"] = byName(design.tenants, groupJson);
    json["events"] = listOf(design.events, eventJson);
    json["rebalance"] = rebalanceJson(design.rebalance);
    json["outages"] = listOf(design.outages, outageJson);
    json["staleness"] = listOf(design.staleness, stalenessJson);
    json["operating"] = operatingJson(design.operations);
    json["horizon"] = horizonJson(design.horizon);
    json["regions"] = listOf(design.regions, regionJson);
    json["nodes"] = listOf(design.nodes, [&](const NodeResult& node) { return nodeJson(node, design); });
    json["shards"] = listOf(design.shards, shardJson);
    if (options.series)
        json["timeline"] = timelineJson(design.timeline);
    return json;
}

} // namespace

Json settingsJson(std::span<const DesignSetting> settings)
{
    return listOf(settings, formatSetting);
}

std::string asLine(const Json& json)
{
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string toJson(const Results& results, JsonOptions options)
{
    const auto& best = results.verdict.best;
    Json json{{"format", 1},
              {"title", results.title},
              {"run",
               {{"duration_seconds", toSeconds(results.run.duration)},
                {"warmup_seconds", toSeconds(results.run.warmup)},
                {"seed", results.run.seed},
                {"replications", results.run.replications}}},
              {"verdict",
               {{"best", best ? Json(results.designs.at(*best).name) : Json()},
                {"text", results.verdict.text},
                {"ask_for", results.verdict.askFor}}},
              {"not_modelled", results.notModelled}};
    json["designs"] = listOf(results.designs, [=](const DesignResult& design) { return designJson(design, options); });
    return asLine(json);
}

} // namespace shardlab::text
