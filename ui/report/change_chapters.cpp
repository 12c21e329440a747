#include "models/core/format.h"
#include "sim/metrics/detail.h"
#include "ui/figures/capacity_figures.h"
#include "ui/figures/change_figures.h"
#include "ui/figures/latency_figures.h"
#include "ui/figures/region_figures.h"
#include "ui/report/phrases.h"
#include "ui/text/capacity_text.h"
#include "ui/text/cells.h"

#include <fmt/format.h>

namespace shardlab::ui::report {
namespace {

constexpr int lineHeight = 230;

bool moves(const DesignResult& design)
{
    return design.rebalance.moveCount > 0;
}

std::string worstP99Caption(const Results& results)
{
    const auto worst = [](const DesignResult& design) {
        std::optional<double> most;
        for (const TrafficStep& step : design.timeline.traffic)
            most = std::max(most, step.p99);
        return most;
    };
    const std::string range = rangeOf(results, worst, formatMilliseconds);
    return range.empty() ? "No request succeeds."
                         : fmt::format("At its worst moment in the run, p99 reaches {}.", range);
}

void addMoves(Blocks& blocks, const DesignResult& design, std::size_t most)
{
    const RebalanceResult& rebalance = design.rebalance;
    Table table{{{"what"}, {"from node"}, {"to node"}, {"size"}, {"starts at"}, {"switches at"}}};
    for (const MoveResult& move : std::span{rebalance.moves}.first(std::min(most, rebalance.moves.size()))) {
        table.rows.push_back({{move.what},
                              {std::to_string(indexOf(move.from))},
                              {std::to_string(indexOf(move.to))},
                              {formatBytes(move.bytes)},
                              {formatDuration(move.start)},
                              {formatDuration(move.end)}});
    }
    blocks.insert(blocks.end(), {subheading("Moves of " + design.name), std::move(table)});
    if (rebalance.moveCount > most) {
        blocks.emplace_back(note(fmt::format("The first {} of {} moves. The JSON and the CSV list {}.", most,
                                             formatCount(static_cast<double>(rebalance.moveCount)),
                                             rebalance.moves.size() == rebalance.moveCount
                                                 ? "them all"
                                                 : formatCount(static_cast<double>(rebalance.moves.size())))));
    }
}

double shareLeaving(const DesignResult& design)
{
    const std::size_t regions = design.regions.size();
    double all = 0;
    double leaving = 0;
    for (std::size_t link = 0; link < design.detail->links.size(); ++link) {
        const double operations = design.detail->links[link].operationsPerSecond;
        all += operations;
        leaving += link / regions == link % regions ? 0 : operations;
    }
    return all > 0 ? leaving / all : 0;
}

text::Sheet regionSheet(const Results& results)
{
    text::Sheet sheet{"Nodes and clients by region"};
    const DesignResult& first = results.designs.front();
    for (std::size_t region = 0; region < first.regions.size(); ++region) {
        text::Sheet::Row& row = sheet.rows.emplace_back(text::Sheet::Row{"nodes in " + first.regions[region].name});
        for (const DesignResult& design : results.designs) {
            const RegionResult& own = design.regions.at(region);
            row.cells.push_back(own.nodes == 0
                                    ? text::Span{"none", Tone::Faint}
                                    : text::Span{fmt::format("{}, {} busy", own.nodes, formatShare(own.utilization))});
        }
    }
    for (std::size_t clients = 0; clients < first.clients.size(); ++clients) {
        text::Sheet::Row& row =
            sheet.rows.emplace_back(text::Sheet::Row{"p99 of clients " + first.clients[clients].name});
        for (const DesignResult& design : results.designs)
            row.cells.push_back(text::latencyCell(design, design.clients[clients], Metric::P99).front());
    }
    return sheet;
}

text::Sheet ruleSheet(const Results& results)
{
    text::Sheet sheet{"Residency and isolation"};
    for (std::size_t rule = 0; rule < results.designs.front().rules.size(); ++rule) {
        text::Sheet::Row& row = sheet.rows.emplace_back(text::Sheet::Row{results.designs.front().rules[rule].label});
        for (std::size_t design = 0; design < results.designs.size(); ++design) {
            const RuleResult& own = results.designs[design].rules.at(rule);
            row.cells.push_back(own.met ? text::Span{"kept ✓", Tone::Good} : text::Span{"broken ✗", Tone::Bad});
            for (const std::string& breach :
                 std::span{own.breaches}.first(std::min<std::size_t>(own.breaches.size(), 3)))
                sheet.remarks.push_back({design, breach});
        }
    }
    return sheet;
}

} // namespace

Blocks rebalanceOf(const Study& study)
{
    const Results& results = study.results;
    const std::size_t moving = namesWhere(results, moves).size();
    const auto moved = [](const DesignResult& design) { return design.rebalance.shareMoved; };
    const auto least = [](const DesignResult& design) {
        return moves(design) ? std::optional{design.rebalance.leastShare} : std::nullopt;
    };
    const std::optional<std::size_t> best = results.verdict.best;
    Blocks blocks;
    if (moving > 0) {
        addPicture(blocks, movedOverTimeFigure(results, best),
                   fmt::format("The share of the data that moves is {}. The least that the change needs is {}.",
                               rangeOf(results, moved, formatShare), rangeOf(results, least, formatShare)),
                   lineHeight);
        addPicture(blocks, latencyWhileMovingFigure(results, best), worstP99Caption(results), lineHeight);
    }
    addSheet(blocks, results, text::rebalanceSheet(results.designs));
    for (std::size_t design = 0; design < results.designs.size(); ++design) {
        if (moves(results.designs[design]))
            addMoves(blocks, results.designs[design], design == best || moving == 1 ? 32 : 8);
    }
    return blocks;
}

Blocks failuresOf(const Study& study)
{
    const Results& results = study.results;
    const std::vector<text::Sheet> outages = text::outageSheets(results.designs);
    const auto failed = [](const DesignResult& design) { return text::failedShare(design.overall.requests); };
    Blocks blocks;
    if (!namesWhere(results, failed).empty())
        addPicture(blocks, errorsOverTimeFigure(results, results.verdict.best),
                   fmt::format("Over the whole run, the share of requests that fail is {}.",
                               rangeOf(results, failed, formatShare)),
                   lineHeight);
    if (!outages.empty())
        addPicture(blocks, latencyOverTimeFigure(results, results.verdict.best), worstP99Caption(results), lineHeight);
    constexpr std::size_t mostOutages = 8;
    for (const text::Sheet& outage : std::span{outages}.first(std::min(outages.size(), mostOutages)))
        addSheet(blocks, results, outage);
    if (outages.size() > mostOutages)
        blocks.emplace_back(note(fmt::format("The JSON and the CSV have all {} outages.", outages.size())));
    return blocks;
}

Blocks regionsOf(const Study& study)
{
    Blocks blocks;
    if (study.scenario.network.regions.size() > 1) {
        addPicture(blocks, regionTrafficFigure(study.results),
                   fmt::format("The share of operations that leave their region is {}.",
                               rangeOf(study.results, shareLeaving, formatShare)));
        addSheet(blocks, study.results, regionSheet(study.results));
    }
    addSheet(blocks, study.results, ruleSheet(study.results));
    return blocks;
}

Blocks capacityOf(const Study& study)
{
    if (!study.plan)
        return {};
    const CapacityPlan& plan = *study.plan;
    const Results& results = study.results;
    const std::optional<std::size_t> best = results.verdict.best;
    const auto planOf = [&](const DesignResult& design) -> const DesignCapacity& {
        return plan.designs.at(&design - results.designs.data());
    };
    const auto headroom = [&](const DesignResult& design) { return planOf(design).headroom.factor; };
    Blocks blocks;
    addPicture(blocks, loadCurveFigure(plan, best),
               fmt::format("The goals are met up to a multiple of today's traffic: {}.",
                           rangeOf(results, headroom, formatHeadroom)),
               260);
    addSheet(blocks, results, text::capacitySheet(plan), false);

    const std::size_t shown =
        best.value_or(std::ranges::max_element(results.designs, {}, headroom) - results.designs.begin());
    addPicture(blocks, capacityOverTimeFigure(plan, shown),
               fmt::format("{}: {}", plan.designs[shown].name, text::summarizeCapacity(plan.designs[shown])),
               lineHeight);
    const auto total = [&](const DesignResult& design) {
        const std::optional<GrowthPlan>& growth = planOf(design).growth;
        return growth && !growth->deadEnd ? std::optional{growth->totalCost} : std::nullopt;
    };
    const std::string cost = rangeOf(results, total, formatMoney);
    addPicture(blocks, costOverTimeFigure(plan, best),
               cost.empty() ? "No design lasts to the horizon, however many nodes it gains."
                            : fmt::format("With nodes added in time, the cost up to the horizon is {}.", cost),
               lineHeight);
    addSheet(blocks, results, text::scheduleSheet(plan));
    return blocks;
}

Blocks operatingOf(const Study& study)
{
    Blocks blocks;
    for (const auto sheet : {text::operatingSheet, text::consistencySheet, text::limitsSheet})
        addSheet(blocks, study.results, sheet(study.results.designs));
    return blocks;
}

} // namespace shardlab::ui::report
