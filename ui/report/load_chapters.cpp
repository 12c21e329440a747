#include "models/core/format.h"
#include "ui/figures/latency_figures.h"
#include "ui/figures/load_figures.h"
#include "ui/report/phrases.h"
#include "ui/text/cells.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

namespace shardlab::ui::report {
namespace {

constexpr std::size_t mostKeys = 5;
constexpr std::size_t mostQueries = 40;

std::string formatTimes(double factor)
{
    return factor < 10 ? fmt::format("{:.2f}×", factor) : formatCount(std::round(factor)) + "×";
}

FigureOf headline(Metric metric)
{
    return [metric](const DesignResult& design) {
        const bool misleads = design.overloaded && metric < Metric::Errors;
        return design[metric] && !misleads ? std::optional{design[metric]->value} : std::nullopt;
    };
}

std::string overloadsOf(const Results& results)
{
    const auto names = namesWhere(results, &DesignResult::overloaded);
    return names.empty() ? "" : fmt::format(" Overloaded: {}.", listed(names));
}

std::optional<double> hottestShardFactor(const DesignResult& design)
{
    double total = 0;
    double most = 0;
    for (const ShardResult& shard : design.shards) {
        total += shard.busyWorkers;
        most = std::max(most, shard.busyWorkers);
    }
    return total > 0 ? std::optional{most * static_cast<double>(design.shards.size()) / total} : std::nullopt;
}

/// Designs that share a key have the same hottest values, which then stand once.
void addHotKeys(Blocks& blocks, const Results& results)
{
    Table table{{{"key"}, {"lies on"}, {"share of statements"}}, {}, 2};
    std::vector<std::string> keys;
    for (const DesignResult& design : results.designs) {
        for (const HotKey& hot : std::span{design.hotKeys}.first(std::min(mostKeys, design.hotKeys.size()))) {
            const std::size_t row = std::ranges::find(keys, hot.key) - keys.begin();
            if (row == keys.size()) {
                keys.push_back(hot.key);
                table.rows.push_back({{hot.key}, {}, {formatShare(hot.share)}});
            }
            std::string& places = table.rows[row][1].text;
            places += fmt::format("{}{}: {}", places.empty() ? "" : "; ", design.name, text::placeOf(design, hot));
        }
    }
    if (!table.rows.empty())
        blocks.insert(blocks.end(), {subheading("The hottest keys"), std::move(table)});
}

std::string partsCaption(const Results& results)
{
    const auto shareOf = [](double LatencyParts::* part) {
        return [part](const DesignResult& design) -> std::optional<double> {
            const std::optional<Latency>& latency = design.overall.latency;
            if (!latency || design.overloaded || (*latency)[Metric::Mean] == 0)
                return std::nullopt;
            return latency->parts.*part / (*latency)[Metric::Mean];
        };
    };
    const std::string queue = rangeOf(results, shareOf(&LatencyParts::queue), formatShare);
    return queue.empty() ? "No design keeps up, so queues take nearly all the time."
                         : fmt::format("Of the mean latency, queues take {}, and the network {}.", queue,
                                       rangeOf(results, shareOf(&LatencyParts::network), formatShare));
}

std::string fanOutCaption(const Results& results)
{
    const DesignResult* worst = &results.designs.front();
    const GroupResult* widest = &worst->queries.front();
    for (const DesignResult& design : results.designs) {
        for (const GroupResult& query : design.queries) {
            if (query.operationsPerRequest > widest->operationsPerRequest)
                std::tie(worst, widest) = std::pair{&design, &query};
        }
    }
    if (widest->operationsPerRequest <= 1)
        return "Every request goes to one shard.";
    const auto average = [](const DesignResult& design) { return design.overall.operationsPerRequest; };
    return fmt::format(
        "The widest is {} under {}, which touches {} shards. Over all requests, the shards touched average {}.",
        widest->name, worst->name, text::formatRatio(widest->operationsPerRequest),
        rangeOf(results, average, text::formatRatio));
}

void addQueries(Blocks& blocks, const Results& results)
{
    const std::vector<GroupResult>& queries = results.designs.front().queries;
    std::vector<std::size_t> order(queries.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t query) { return queries[query].requests.offered; });
    text::Sheet sheet{"p99 by query", "the commonest query first, with its share of the requests"};
    if (order.size() > mostQueries) {
        sheet.note += fmt::format("; the CSV has all {}", order.size());
        order.resize(mostQueries);
    }
    const double all = std::max(static_cast<double>(results.designs.front().overall.requests.offered), 1.0);
    for (const std::size_t query : order) {
        text::Sheet::Row& row = sheet.rows.emplace_back();
        row.label = fmt::format("{} ({})", queries[query].name,
                                formatShare(static_cast<double>(queries[query].requests.offered) / all));
        for (const DesignResult& design : results.designs)
            row.cells.push_back(text::latencyCell(design, design.queries[query], Metric::P99).front());
    }
    addSheet(blocks, results, sheet);
}

} // namespace

Blocks balanceOf(const Study& study)
{
    const Results& results = study.results;
    Blocks blocks;
    addPicture(blocks, loadFigure(results, Item::Node),
               fmt::format("The busiest node runs at {}. Against the average node, its load is {}.{}",
                           rangeOf(results, headline(Metric::Utilization), formatShare),
                           rangeOf(results, &DesignResult::loadImbalance, formatTimes), overloadsOf(results)),
               190);
    const auto fullest = [](const DesignResult& design) {
        return std::ranges::max(design.nodes, {}, &NodeResult::bytes).bytes.count;
    };
    addPicture(blocks, dataFigure(results, Item::Node),
               fmt::format("The fullest node holds {}. Against the mean, that is {}.",
                           rangeOf(results, fullest, [](double bytes) { return formatBytes({bytes}); }),
                           rangeOf(results, &DesignResult::dataImbalance, formatTimes)),
               190);
    const auto peak = [](const DesignResult& design) {
        float most = 0;
        for (const float cell : design.timeline.nodes.utilization.cells)
            most = cell > most ? cell : most;
        return most;
    };
    addPicture(blocks, nodeHeatFigure(results),
               fmt::format("A bright row is a node that stays busy. At its busiest moment, a node reaches {}.",
                           rangeOf(results, peak, formatShare)),
               200);
    return blocks;
}

Blocks hotspotsOf(const Study& study)
{
    const Results& results = study.results;
    Blocks blocks;
    if (const std::string factor = rangeOf(results, hottestShardFactor, formatTimes); !factor.empty())
        addPicture(blocks, shardHeatFigure(results, Measure::Utilization),
                   fmt::format("Against the average shard, the work of the hottest is {}.", factor), 260);
    addHotKeys(blocks, results);
    return blocks;
}

Blocks latencyOf(const Study& study)
{
    const Results& results = study.results;
    const std::string p99 = rangeOf(results, headline(Metric::P99), formatMilliseconds);
    const std::string spread = p99.empty()
                                   ? "No design keeps up."
                                   : fmt::format("The median is {}, and p99 {}.",
                                                 rangeOf(results, headline(Metric::P50), formatMilliseconds), p99);
    const std::string overloads = overloadsOf(results);
    Blocks blocks;
    addPicture(blocks, percentileFigure(results, {}, results.verdict.best),
               spread + overloads +
                   (overloads.empty() ? "" : " Latency under overload grows with the length of the run."),
               270);
    addPicture(blocks, latencyPartsFigure(results, {}), partsCaption(results));
    addPicture(blocks, fanOutFigure(results), fanOutCaption(results), 220);
    addQueries(blocks, results);
    return blocks;
}

} // namespace shardlab::ui::report
