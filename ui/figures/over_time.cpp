#include "ui/figures/over_time.h"

#include "ui/controls/wording.h"
#include "ui/figures/scale.h"

#include <algorithm>

namespace shardlab::ui {
namespace {

Marker markerOf(const EventResult& event)
{
    return {toSeconds(event.at), toSeconds(event.until), qt(event.label)};
}

} // namespace

Axis timeAxis(const Lineup& lineup)
{
    const Timeline& first = lineup[0].design.timeline;
    return {Unit::Seconds, toSeconds(first.start), toSeconds(first.end)};
}

std::size_t stepAt(const Axis& time, std::size_t steps, double seconds)
{
    return Bands(steps, static_cast<double>(steps)).at(fractionOf(time, seconds));
}

Stretch stretchOf(const Axis& time, std::size_t steps, std::size_t step)
{
    const double length = (time.high - time.low) / static_cast<double>(steps);
    return {time.low + (length * static_cast<double>(step)), time.low + (length * static_cast<double>(step + 1))};
}

std::vector<Marker> markersOf(text::Designs designs)
{
    std::vector<Marker> markers;
    for (const auto& [event, names] : text::eventsOf(designs))
        markers.push_back(markerOf(event));
    return markers;
}

LineChart trafficChart(const Lineup& lineup, std::optional<std::size_t> emphasized, const TrafficOf& trafficOf,
                       const std::function<double(const TrafficStep&)>& valueOf)
{
    LineChart chart{.x = timeAxis(lineup)};
    for (const text::SharedEvent& shared : text::eventsOf(lineup.results().designs)) {
        const auto meets = [&](const Lineup::Entry& entry) {
            return std::ranges::count(shared.designs, entry.design.name) > 0;
        };
        if (std::ranges::any_of(lineup, meets))
            chart.markers.push_back(markerOf(shared.event));
    }
    for (const auto& [design, label, index] : lineup) {
        Line line{label, {}, index == emphasized};
        const std::span<const TrafficStep> steps = trafficOf(design);
        for (const TrafficStep& traffic : steps) {
            const Stretch time = stretchOf(chart.x, steps.size(), line.points.size());
            line.points.emplace_back((time.from + time.to) / 2, valueOf(traffic));
        }
        chart.lines.push_back(std::move(line));
    }
    return chart;
}

} // namespace shardlab::ui
