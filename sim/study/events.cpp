#include "sim/study/events.h"

#include <fmt/core.h>

#include <algorithm>

namespace shardlab {
namespace {

std::string labelOf(const Event& event, const Scenario& scenario)
{
    std::string whose;
    for (const ClientId clients : event.clients)
        whose += (whose.empty() ? " of " : ", ") + scenario.clients[indexOf(clients)].name;
    switch (event.action) {
    case Action::ScaleTraffic: return fmt::format("traffic{} ×{:g}", whose, event.factor);
    case Action::HeatKey: return "a key turns hot";
    case Action::ColdCache: break;
    }
    return "caches go cold";
}

std::string labelOf(const Reshape& reshape, const Scenario& scenario)
{
    const std::string nodes = reshape.nodes.size() == 1 ? "a node" : fmt::format("{} nodes", reshape.nodes.size());
    switch (reshape.kind) {
    case ReshapeKind::AddNodes: return "add " + nodes;
    case ReshapeKind::RemoveNodes: return "remove " + nodes;
    case ReshapeKind::Balance: return "balance";
    case ReshapeKind::MoveShard: return fmt::format("move shard {}", indexOf(reshape.shard));
    case ReshapeKind::MoveKey: return "move a key";
    case ReshapeKind::Split: return fmt::format("split shard {}", indexOf(reshape.shard));
    case ReshapeKind::Merge: return fmt::format("merge shard {}", indexOf(reshape.shard));
    case ReshapeKind::Reshard: break;
    }
    return "reshard to " + scenario.designs.at(reshape.target).name;
}

} // namespace

std::vector<EventResult> listEvents(const Scenario& scenario, const Design& design)
{
    std::vector<EventResult> events;
    events.reserve(scenario.events.size() + design.outages.size() + design.reshapes.size());
    for (const Event& event : scenario.events)
        events.push_back({labelOf(event, scenario), event.at, event.until});
    for (const Outage& outage : design.outages)
        events.push_back({outage.label, outage.at, outage.until});
    for (const Reshape& reshape : design.reshapes)
        events.push_back({labelOf(reshape, scenario), reshape.at, reshape.at});
    std::ranges::stable_sort(events, {}, &EventResult::at);
    return events;
}

} // namespace shardlab
