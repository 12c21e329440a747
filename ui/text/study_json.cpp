#include "models/scenario/metric.h"
#include "sim/search/calibration.h"
#include "sim/search/explanation.h"
#include "sim/search/luck.h"
#include "sim/search/sensitivity.h"
#include "sim/search/sweep.h"
#include "ui/text/json_parts.h"
#include "ui/text/studies.h"

namespace shardlab::text {
namespace {

Json candidateJson(const SearchResult& search, const Candidate& candidate)
{
    const bool built = candidate.shortfall != Shortfall::Invalid;
    return {{"name", candidate.name},
            {"family", search.familyLabels[candidate.family]},
            {"shards", candidate.shardCount},
            {"nodes", candidate.nodes},
            {"node_type", candidate.typeName},
            {"basis", candidate.run ? "simulated" : "estimated"},
            {"cost", built ? Json(candidate.forecast.cost) : Json()},
            {"p99_ms", orNull(candidate.p99())},
            {"utilization", built ? Json(candidate.utilization()) : Json()},
            {"bytes_moved_to_grow", candidate.movedToGrow ? wholeBytes(candidate.movedToGrow->count) : Json()},
            {"goals_met", candidate.shortfall == Shortfall::None},
            {"shortfall", candidate.shortfall == Shortfall::None ? Json() : Json(nameOf(candidate.shortfall))},
            {"reason", textOrNull(candidate.reason)}};
}

Json cellJson(const std::string& name, const SweepCell& cell)
{
    Json json{{"name", name},
              {"overloaded", cell.overloaded},
              {"goals_met", cell.missedGoals.empty()},
              {"missed", cell.missedGoals}};
    Json intervals = Json::object();
    for (const MetricInfo& info : metrics) {
        const auto figure = cell.figure(info.metric);
        const std::string key = std::string{info.key} + (info.unit == MetricUnit::Milliseconds ? "_ms" : "");
        json[key] = orNull(figure);
        if (const auto& estimate = cell.headline.at(indexOf(info.metric)); figure && estimate->low < estimate->high)
            intervals[key] = {estimate->low, estimate->high};
    }
    json["bytes_moved"] = wholeBytes(cell.bytesMoved.count);
    json["intervals"] = intervals;
    return json;
}

Json deviationJson(const Deviation& deviation)
{
    return {{"utilization_change", orNull(deviation.utilization)},
            {"p99_change", orNull(deviation.p99)},
            {"winner_stays_to", deviation.reached},
            {"winner_changes_at", orNull(deviation.turn)},
            {"value", textOrNull(deviation.value)},
            {"winner", textOrNull(deviation.successor)}};
}

Json dealJson(const SimulatedDeal& deal)
{
    return {{"luck", deal.luck},
            {"utilization", deal.utilization},
            {"p99_ms", orNull(deal.p99)},
            {"goals_met", deal.shortfall.empty()},
            {"reason", textOrNull(deal.shortfall)},
            {"keys_on_busiest_node", deal.neighbours}};
}

} // namespace

std::string toJson(const SearchResult& search)
{
    const auto at = [&](std::size_t index) { return candidateJson(search, search.candidates[index]); };
    Json best = listOf(search.best, at);
    for (std::size_t index = 0; index < search.designs.size(); ++index)
        best[index]["name"] = search.designs[index].name;
    return asLine(
        {{"format", 1},
         {"title", search.title},
         {"verdict", search.verdict},
         {"winner", search.winner() != nullptr ? Json(search.designs.front().name) : Json()},
         {"settings_needed", listOf(search.openLimits, [](const OpenLimit& limit) { return Json(limit.setting); })},
         {"notes", search.notes},
         {"judged", search.judgedCount()},
         {"simulated", search.simulatedCount()},
         {"unsettled", search.unsettled},
         {"best", best},
         {"front", listOf(search.front, at)},
         {"families", listOf(search.standings,
                             [&](const FamilyStanding& standing) {
                                 return Json{{"family", standing.label},
                                             {"tried", standing.tried},
                                             {"why", standing.why},
                                             {"closest", at(standing.closest)}};
                             })},
         {"candidates",
          listOf(search.candidates, [&](const Candidate& each) { return candidateJson(search, each); })}});
}

std::string toJson(const Sweep& sweep)
{
    Json points = Json::array();
    for (std::size_t index = 0; index < sweep.points.size(); ++index) {
        const auto& point = sweep.points[index];
        if (!point)
            continue;
        Json json{{"values", Json::array()},
                  {"problem", textOrNull(point->problem)},
                  {"best", point->best ? Json(sweep.designs[*point->best]) : Json()},
                  {"designs", Json::array()}};
        for (std::size_t axis = 0; axis < sweep.axes.size(); ++axis)
            json["values"].push_back(sweep.axes[axis].values[sweep.valueAt(index, axis)]);
        for (std::size_t design = 0; design < point->designs.size(); ++design)
            json["designs"].push_back(cellJson(sweep.designs[design], point->designs[design]));
        points.push_back(std::move(json));
    }
    return asLine(
        {{"format", 1},
         {"title", sweep.title},
         {"axes",
          listOf(sweep.axes, [](const SweepAxis& axis) { return Json{{"path", axis.path}, {"values", axis.values}}; })},
         {"complete", points.size() == sweep.points.size()},
         {"points", points}});
}

std::string toJson(const Sensitivity& sensitivity)
{
    return asLine({{"format", 1},
                   {"title", sensitivity.title},
                   {"summary", sensitivity.summary},
                   {"winner", textOrNull(sensitivity.winner)},
                   {"subject", sensitivity.subject},
                   {"assumptions", listOf(sensitivity.effects,
                                          [](const AssumptionEffect& effect) {
                                              return Json{{"label", effect.label},
                                                          {"path", effect.path},
                                                          {"value", effect.value},
                                                          {"lower", deviationJson(effect.lower)},
                                                          {"higher", deviationJson(effect.higher)}};
                                          })},
                   {"measured", sensitivity.measured}});
}

std::string toJson(const Luck& luck)
{
    return asLine({{"format", 1}, {"title", luck.title}, {"designs", listOf(luck.designs, [](const DesignLuck& design) {
                                                              return Json{{"name", design.name},
                                                                          {"summary", design.summary},
                                                                          {"utilizations", design.utilizations},
                                                                          {"share_that_meets_goals", design.holding},
                                                                          {"own", dealJson(design.own)},
                                                                          {"median", dealJson(design.typical)},
                                                                          {"unlucky", dealJson(design.unlucky)}};
                                                          })}});
}

std::string toJson(const Calibration& calibration)
{
    const auto queryJson = [](const FittedQuery& query) {
        return Json{{"name", query.name},
                    {"scenario_ms", query.stated},
                    {"fitted_ms", query.fitted.value},
                    {"interval_ms", {query.fitted.low, query.fitted.high}},
                    {"settled", query.doubt.empty()},
                    {"doubt", textOrNull(query.doubt)}};
    };
    const auto pointJson = [](const FitPoint& point) {
        return Json{{"line", point.line},
                    {"measured", point.measured},
                    {"fitted", point.fitted},
                    {"residual", point.measured - point.fitted}};
    };
    return asLine({{"format", 1},
                   {"design", calibration.design},
                   {"queries", listOf(calibration.queries, queryJson)},
                   {"background", calibration.background},
                   {"columns", listOf(calibration.series,
                                      [&](const FitSeries& series) {
                                          return Json{{"name", series.name},
                                                      {"error", series.error},
                                                      {"rows", listOf(series.points, pointJson)}};
                                      })},
                   {"notes", calibration.notes}});
}

} // namespace shardlab::text
