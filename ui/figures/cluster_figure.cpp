#include "sim/metrics/detail.h"
#include "ui/controls/wording.h"
#include "ui/figures/load_figures.h"
#include "ui/figures/nodes.h"
#include "ui/figures/over_time.h"
#include "ui/figures/scale.h"

#include <algorithm>

namespace shardlab::ui {
namespace {

struct Moment {
    Axis run;
    double seconds = 0;
    Series LoadSeries::* measure = nullptr;
};

std::vector<MapNode> nodesAt(const DesignResult& design, const Moment& moment)
{
    const Series& heat = design.timeline.nodes.*moment.measure;
    const std::size_t step = stepAt(moment.run, heat.steps, moment.seconds);
    std::vector<MapNode> nodes;
    nodes.reserve(design.nodes.size());
    for (const NodeResult& node : design.nodes) {
        const bool present = isPresent(node, stretchOf(moment.run, heat.steps, step));
        nodes.push_back(
            {nodes.size(), present ? heat.at(nodes.size(), step) : std::numeric_limits<float>::quiet_NaN()});
        nodes.back().shards.reserve((design.shards.size() / design.nodes.size()) + 1);
    }
    for (const auto& [node, tag] : tagsOf(design))
        nodes[node].tag = tag;
    for (const Downtime& down : design.detail->downtimes) {
        if (toSeconds(down.from) <= moment.seconds && moment.seconds < toSeconds(down.until))
            nodes[indexOf(down.node)].down = true;
    }
    return nodes;
}

void placeShards(std::vector<MapNode>& nodes, const DesignResult& design, const Moment& moment)
{
    const Series& heat = design.timeline.shards.*moment.measure;
    const std::size_t step = stepAt(moment.run, heat.steps, moment.seconds);
    const Arrangement& arrangement = *design.detail->arrangements[step];
    for (const bool replicas : {false, true}) {
        for (const ShardId shard : arrangement.shards) {
            const std::span copies = arrangement.map.copiesOf(shard);
            for (const NodeId node : replicas ? copies.subspan(1) : copies.first(1))
                nodes[indexOf(node)].shards.push_back(
                    {static_cast<std::uint32_t>(shard), heat.at(indexOf(shard), step), replicas});
        }
    }
}

/// A move that is shorter than a step of the timeline shows for all of its step, or nobody would see it.
std::vector<MapMove> movesAt(const DesignResult& design, const Moment& moment)
{
    constexpr std::size_t most = 200;
    const std::size_t steps = design.timeline.shards.bytes.steps;
    const Stretch step = stretchOf(moment.run, steps, stepAt(moment.run, steps, moment.seconds));
    std::vector<MapMove> moves;
    for (const MoveResult& move : design.rebalance.moves) {
        const Stretch copying{toSeconds(move.start), toSeconds(move.copied)};
        const Stretch now = copying.length() < step.length() ? step : Stretch{moment.seconds, moment.seconds};
        if (copying.from > now.to || moves.size() == most)
            break;
        if (copying.to < now.from)
            continue;
        const double progress =
            copying.length() > 0 ? std::clamp((moment.seconds - copying.from) / copying.length(), 0.0, 1.0) : 1;
        moves.push_back({indexOf(move.from), indexOf(move.to), progress,
                         Ui::tr("%1 moves from node %2 to %3: %4 of %5")
                             .arg(qt(move.what), QString::number(indexOf(move.from)), QString::number(indexOf(move.to)),
                                  formatIn(Unit::Share, progress), formatIn(Unit::Bytes, move.bytes.count))});
    }
    return moves;
}

MapPanel panelOf(const Lineup::Entry& entry, const Moment& moment)
{
    const DesignResult& design = entry.design;
    std::vector<MapNode> nodes = nodesAt(design, moment);
    placeShards(nodes, design, moment);
    MapPanel panel{entry.label, {}, movesAt(design, moment)};
    for (const RegionResult& region : design.regions)
        panel.regions.push_back({design.regions.size() > 1 ? qt(region.name) : QString()});
    for (MapNode& node : nodes)
        panel.regions[indexOf(design.nodes[node.node].region)].nodes.push_back(std::move(node));
    std::erase_if(panel.regions, [](const MapRegion& region) { return region.nodes.empty(); });
    return panel;
}

/// It reaches well past the mean, so that even shards do not look hot.
double shardScaleOf(const DesignResult& design, bool bytes)
{
    double sum = 0;
    for (const ShardResult& shard : design.shards)
        sum += bytes ? shard.bytes.count : shard.busyWorkers / design.nodes[indexOf(shard.node)].workers;
    const double scale = std::max<double>(bytes ? design.detail->largestShard : design.detail->hottestShard,
                                          3 * sum / static_cast<double>(design.shards.size()));
    return bytes ? scale : std::min(scale, 1.0);
}

} // namespace

Figure clusterFigure(const Lineup& lineup, Measure measure, std::optional<double> time)
{
    const bool bytes = measure == Measure::Bytes;
    const Axis run = timeAxis(lineup);
    const Moment moment{run, std::clamp(time.value_or(run.high), run.low, run.high),
                        bytes ? &LoadSeries::bytes : &LoadSeries::utilization};
    Figure figure{Ui::tr("Cluster map"), {}, noDetail()};
    if (!lineup.hasDetail())
        return figure;

    // The scales hold for the whole run, so that a colour means the same while the map plays.
    ClusterMap map;
    double node = bytes ? 0 : 1;
    double shard = 0;
    bool replicas = false;
    for (const Lineup::Entry& entry : lineup) {
        const Detail& detail = *entry.design.detail;
        map.panels.push_back(panelOf(entry, moment));
        if (bytes)
            node = std::max<double>(node, std::ranges::max(entry.design.timeline.nodes.bytes.cells));
        shard = std::max(shard, shardScaleOf(entry.design, bytes));
        replicas = replicas || detail.arrangements.front()->map.copiesOf(ShardId{}).size() > 1;
    }
    map.nodeHeat = linearAxis(bytes ? Unit::Bytes : Unit::Share, node);
    map.shardHeat = linearAxis(map.nodeHeat.unit, shard);
    figure.note =
        (bytes ? Ui::tr("data at %1") : Ui::tr("utilization at %1")).arg(formatIn(Unit::Seconds, moment.seconds)) +
        Ui::tr(" · a box is a node, a tile a shard") + (replicas ? Ui::tr(", hollow if a replica") : "");
    figure.chart = std::move(map);
    return figure;
}

} // namespace shardlab::ui
