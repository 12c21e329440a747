#include "ui/text/capacity_text.h"

#include "ui/text/cells.h"
#include "ui/text/sections.h"

#include <fmt/format.h>

#include <algorithm>

namespace shardlab::text {
namespace {

using Figure = std::optional<Span>;

constexpr std::array resources{Resource::Compute, Resource::Storage, Resource::Memory, Resource::Bandwidth};

const char* markOf(Basis basis)
{
    return basis == Basis::Estimated ? "~" : "";
}

/// Left out if no design has a figure for it.
void addRow(Sheet& sheet, const CapacityPlan& plan, std::string label,
            const std::function<Figure(const DesignCapacity&)>& figureOf)
{
    Sheet::Row row{std::move(label)};
    bool any = false;
    for (const DesignCapacity& design : plan.designs) {
        const Figure figure = figureOf(design);
        any = any || figure;
        row.cells.push_back(figure.value_or(noFigure().front()));
    }
    if (any)
        sheet.rows.push_back(std::move(row));
}

Figure moneyCell(double amount)
{
    return amount > 0 ? Figure{{formatMoney(amount)}} : std::nullopt;
}

Figure headroomCell(const DesignCapacity& design)
{
    const Headroom& headroom = design.headroom;
    if (headroom.factor == 0)
        return Span{"none", Tone::Bad};
    return Span{
        fmt::format("{}{}{}", headroom.atLeast ? "over " : "", markOf(headroom.basis), formatHeadroom(headroom.factor)),
        design.holds ? Tone::Plain : Tone::Bad};
}

Figure sizingCell(const Sizing& sizing)
{
    if (!sizing.nodes)
        return Span{"none holds", Tone::Bad};
    return Span{markOf(sizing.basis) + formatCount(static_cast<double>(*sizing.nodes))};
}

Span monthCell(std::optional<double> month, const char* mark)
{
    if (!month)
        return {"later", Tone::Faint};
    return *month == 0 ? Span{"now", Tone::Bad} : Span{fmt::format("{}{:.1f}", mark, *month)};
}

Figure runwayCell(const DesignCapacity& design)
{
    if (!design.growth)
        return std::nullopt;
    const GrowthPlan& growth = *design.growth;
    if (!growth.runway)
        return Span{fmt::format("over {:.3g} months", growth.horizon)};
    return design.holds ? Span{fmt::format("{}{:.1f} months", markOf(growth.basis), *growth.runway)}
                        : Span{"none", Tone::Bad};
}

Figure firstLimitCell(const DesignCapacity& design)
{
    const ResourceLimit& first = design.limits.front();
    return Span{fmt::format("{}, node {}", nameOf(first.resource), indexOf(first.node))};
}

const ResourceLimit* limitOn(const DesignCapacity& design, Resource resource)
{
    const auto found = std::ranges::find(design.limits, resource, &ResourceLimit::resource);
    return found == design.limits.end() ? nullptr : &*found;
}

/// What it takes to survive the loss of a node or a region, if there is more to that than a number.
std::string describeLoss(const char* what, const Sizing& sizing, const Sizing& fewest)
{
    const std::string given = sizing.proviso.empty() ? "" : ", given " + sizing.proviso;
    if (!sizing.nodes && sizing.obstacle == fewest.obstacle)
        return {};
    if (!sizing.nodes)
        return fmt::format("It does not survive a {} down{}. {}", what, given, sizing.obstacle);
    if (given.empty())
        return {};
    return fmt::format("It survives a {} down on {}{}{}.", what, counted(*sizing.nodes, "node"), given,
                       sizing.cost > 0 ? fmt::format(": {} a month", formatMoney(sizing.cost)) : "");
}

std::string describeHeadroom(const DesignCapacity& design)
{
    const Headroom& headroom = design.headroom;
    if (headroom.atLeast)
        return fmt::format("It holds at {} today's traffic, the most that is tried.", formatHeadroom(headroom.factor));
    if (headroom.factor == 0)
        return fmt::format("It misses however little traffic there is: {}.", headroom.limit);
    return fmt::format("It holds {}up to {} today's traffic. Past that, {}.", design.holds ? "" : "only ",
                       formatHeadroom(headroom.factor), headroom.limit);
}

/// Growth is counted in months, so a move is told in days at the most.
std::string formatMoveTime(double seconds)
{
    constexpr double day = 86'400;
    if (seconds > 2 * day)
        return formatCount(seconds / day) + " days";
    const double unit = seconds > 600 ? 60 : 1;
    return formatDuration(std::chrono::seconds{std::llround(std::ceil(seconds / unit) * unit)});
}

std::string describeExpansion(const Expansion& expansion)
{
    std::string text = expansion.due == 0 ? "Now" : fmt::format("By month {:.1f}", expansion.due);
    text += fmt::format(", go from {} to {}{}", formatCount(static_cast<double>(expansion.from)),
                        markOf(expansion.basis), counted(expansion.to, "node"));
    text += expansion.cost > 0 ? fmt::format(" ({} a month)", formatMoney(expansion.cost)) : "";
    text += fmt::format(", or {}. ", expansion.reason);
    if (expansion.bytesMoved.count == 0)
        return text + "The balancer moves nothing to them: the shards must be placed by hand.";
    text += fmt::format("It moves {}, {} of the data, ", formatBytes(expansion.bytesMoved),
                        formatShare(expansion.shareMoved));
    if (!expansion.seconds)
        return text + "and never catches up with the writes: raise rebalance.rate.";
    text += "in " + formatMoveTime(*expansion.seconds);
    if (expansion.due > 0 && *expansion.seconds / (30 * 86'400) > expansion.due - expansion.start + 0.1)
        text += ", which is more time than there is: raise rebalance.rate";
    else if (expansion.due - expansion.start >= 0.1)
        text += expansion.start > 0 ? fmt::format(", so start in month {:.1f}", expansion.start) : ", so start now";
    return text + '.';
}

void addMonthRows(Sheet& sheet, const CapacityPlan& plan)
{
    for (const Resource resource : resources) {
        addRow(sheet, plan, fmt::format("Out of {}", nameOf(resource)), [&](const DesignCapacity& design) {
            const ResourceLimit* limit = limitOn(design, resource);
            return limit != nullptr ? Figure{monthCell(limit->month, "~")} : std::nullopt;
        });
    }
    const std::vector<GoalLimit>& goals = plan.designs.front().growth->goals;
    for (std::size_t goal = 0; goal < goals.size(); ++goal) {
        addRow(sheet, plan, "Misses " + goals[goal].label,
               [&](const DesignCapacity& design) { return monthCell(design.growth->goals[goal].month, "~"); });
    }
}

Sheet loadSheet(const CapacityPlan& plan)
{
    Sheet sheet{"Latency against load", "p99 at multiples of today's traffic, simulated"};
    for (std::size_t design = 0; design < plan.designs.size(); ++design) {
        std::vector<std::string> points;
        for (const LoadPoint& point : plan.designs[design].curve) {
            if (point.basis == Basis::Simulated)
                points.push_back(fmt::format("{} at {}",
                                             point.p99               ? formatMilliseconds(*point.p99)
                                             : point.utilization > 0 ? "overloaded"
                                                                     : "no request",
                                             formatHeadroom(point.factor)));
        }
        if (!points.empty())
            sheet.remarks.push_back({design, fmt::format("{}", fmt::join(points, ", "))});
    }
    return sheet;
}

} // namespace

std::vector<Sheet::Row> capacityHeadline(const DesignCapacity& design)
{
    std::vector<Sheet::Row> rows;
    for (const auto& [label, figure] : {std::pair{"headroom", headroomCell(design)},
                                        {"runway", runwayCell(design)},
                                        {"fewest nodes", sizingCell(design.fewest)},
                                        {"with a node down", sizingCell(design.withNodeDown)},
                                        {"gives out first", firstLimitCell(design)}}) {
        if (figure)
            rows.push_back({label, {*figure}});
    }
    return rows;
}

std::vector<std::string> capacityRemarks(const DesignCapacity& design)
{
    std::vector remarks{describeHeadroom(design), design.fewest.obstacle,
                        describeLoss("node", design.withNodeDown, design.fewest)};
    if (design.withRegionDown)
        remarks.push_back(describeLoss("region", *design.withRegionDown, design.fewest));
    std::erase(remarks, "");
    return remarks;
}

Sheet capacitySheet(const CapacityPlan& plan)
{
    Sheet sheet{"Capacity", "simulated; ~ is the estimate alone"};
    addRow(sheet, plan, "Today", [](const DesignCapacity& design) {
        return design.holds ? Span{"holds", Tone::Good} : Span{"misses", Tone::Bad};
    });
    addRow(sheet, plan, "Headroom", headroomCell);
    addRow(sheet, plan, "Runway", runwayCell);
    addRow(sheet, plan, "Gives out first", firstLimitCell);
    for (const Resource resource : resources) {
        addRow(sheet, plan, fmt::format("Most {} used", nameOf(resource)), [&](const DesignCapacity& design) -> Figure {
            const ResourceLimit* limit = limitOn(design, resource);
            if (limit == nullptr)
                return std::nullopt;
            const std::string used = formatShare(limit->used);
            return Span{used.starts_with('<') ? used : "~" + used,
                        limit->used > limit->ceiling ? Tone::Bad : Tone::Plain};
        });
    }
    addRow(sheet, plan, "Nodes",
           [](const DesignCapacity& design) { return Span{formatCount(static_cast<double>(design.nodes))}; });
    addRow(sheet, plan, "Fewest nodes", [](const DesignCapacity& design) { return sizingCell(design.fewest); });
    addRow(sheet, plan, "With a node down",
           [](const DesignCapacity& design) { return sizingCell(design.withNodeDown); });
    addRow(sheet, plan, "With a region down", [](const DesignCapacity& design) {
        return design.withRegionDown ? sizingCell(*design.withRegionDown) : std::nullopt;
    });
    addRow(sheet, plan, "Cost a month", [](const DesignCapacity& design) { return moneyCell(design.cost); });
    addRow(sheet, plan, "On the fewest nodes",
           [](const DesignCapacity& design) { return moneyCell(design.fewest.cost); });

    for (std::size_t index = 0; index < plan.designs.size(); ++index) {
        for (std::string& remark : capacityRemarks(plan.designs[index]))
            sheet.remarks.push_back({index, std::move(remark)});
    }
    return sheet;
}

Sheet scheduleSheet(const CapacityPlan& plan)
{
    if (!plan.designs.front().growth)
        return {};
    Sheet sheet{"Growth", fmt::format("months from now, up to {:.3g}; ~ is the estimate alone",
                                      plan.designs.front().growth->horizon)};
    addMonthRows(sheet, plan);
    const auto atHorizon = [](auto figureOf) {
        return [figureOf](const DesignCapacity& design) {
            return design.growth->deadEnd ? std::nullopt : figureOf(*design.growth);
        };
    };
    addRow(sheet, plan, "Nodes at the horizon", atHorizon([](const GrowthPlan& growth) {
               return Figure{{formatCount(static_cast<double>(growth.expanded.back().nodes))}};
           }));
    addRow(sheet, plan, "Cost a month by then",
           atHorizon([](const GrowthPlan& growth) { return moneyCell(growth.expanded.back().cost); }));
    addRow(sheet, plan, "Cost in all", atHorizon([](const GrowthPlan& growth) { return moneyCell(growth.totalCost); }));

    for (std::size_t index = 0; index < plan.designs.size(); ++index) {
        const GrowthPlan& growth = *plan.designs[index].growth;
        for (const Expansion& expansion : growth.expansions)
            sheet.remarks.push_back({index, describeExpansion(expansion)});
        if (growth.deadEnd == 0 && !plan.designs[index].fewest.nodes)
            sheet.remarks.push_back({index, "No expansion mends it."});
        else if (growth.deadEnd)
            sheet.remarks.push_back(
                {index, fmt::format("Its growth ends in month {:.1f}. {}", *growth.deadEnd, growth.obstacle)});
    }
    return sheet;
}

std::string summarizeCapacity(const DesignCapacity& design)
{
    std::string text = describeHeadroom(design) + ' ';
    if (const std::optional<std::size_t> fewest = design.fewest.nodes; !fewest)
        text += design.fewest.obstacle;
    else if (*fewest == design.nodes)
        text += fewest == 1 ? "Its one node is enough." : "It has no node to spare.";
    else
        text += fmt::format("It has {}, and {} {}.", counted(design.nodes, "node"),
                            design.holds ? "would hold on" : "needs", formatCount(static_cast<double>(*fewest)));
    if (design.growth && design.holds) {
        text += design.growth->runway ? fmt::format(" Growth breaks it after {:.1f} months.", *design.growth->runway)
                                      : fmt::format(" It outlasts {:.3g} months of growth.", design.growth->horizon);
    }
    return text;
}

std::string toPlanText(const CapacityPlan& plan, PageStyle style)
{
    Page page(style);
    page.paragraph({plan.title, Tone::Strong});
    page.paragraph({plan.goals.empty()
                        ? "There are no [goals], so a design holds while it keeps up and has room for its data."
                        : "A design holds while it meets the goals, keeps up and has room for its data.",
                    Tone::Faint});
    if (plan.unsharded) {
        page.blankLine();
        page.paragraph({plan.unsharded->text, Tone::Strong});
    }
    std::vector<std::string> names;
    std::size_t width = 0;
    for (const DesignCapacity& design : plan.designs)
        width = std::max(width, widthOf(nameCell(names.emplace_back(design.name))));
    page.heading(plan.designs.size() == 1 ? "Design" : "Designs");
    for (const DesignCapacity& design : plan.designs)
        page.item(nameCell(design.name), width, {design.summary});
    for (const Sheet& sheet : {capacitySheet(plan), loadSheet(plan), scheduleSheet(plan)})
        putSheet(page, names, sheet);
    putNotModelled(page, plan.notModelled);
    return page.text();
}

} // namespace shardlab::text
