#include "sim/plan/growth.h"

#include "sim/plan/edge.h"
#include "sim/plan/limits.h"
#include "sim/plan/sizing.h"

namespace shardlab {
namespace {

/// An expansion is sized to last the first of these, in months, that some number of nodes allows.
constexpr std::array lifetimes{12.0, 6.0, 3.0, 1.0};
constexpr double secondsAMonth = 30 * 86'400;
constexpr std::size_t mostExpansions = 40;

/// The months in which rows or traffic grow by 2%, between a tenth and one.
double monthsANotch(const Growth& growth)
{
    const double months = std::log(1.02) / std::log1p(std::max({growth.rows, growth.traffic, 1e-9}));
    return std::clamp(std::floor(months * 10) / 10, 0.1, 1.0);
}

/// The smaller design, with nothing happening to it but the arrival of the nodes that the larger has more.
Design expanding(Design design, const Design& larger)
{
    design.outages.clear();
    design.laterNodes.clear();
    design.rebalancing.every.reset();
    design.reshapes = {{.origin = design.origin, .kind = ReshapeKind::AddNodes}};
    std::map<RegionId, std::ptrdiff_t> there;
    for (const auto& [region, nodes] : commonNodesByRegion(design))
        there[region] = static_cast<std::ptrdiff_t>(nodes);
    for (const Node& node : std::span{larger.nodes}.first(countCommonNodes(larger))) {
        if (there[node.region]-- > 0)
            continue;
        design.reshapes.front().nodes.push_back(idAt<NodeId>(design.nodes.size() + design.laterNodes.size()));
        design.laterNodes.push_back(node);
    }
    return design;
}

/// The moves are planned on today's rows under that month's traffic, and their bytes and time then grown.
void planMoves(const Specimen& from, const Specimen& to, Expansion& expansion, const RunControl& control)
{
    Scenario scenario = scenarioUnder(from.scenario(), expanding(from.design(), to.design()), {expansion.due});
    scenario.events.clear();
    const Workload workload{scenario};
    const RebalanceResult moves = planRebalancing(workload, scenario.designs.back(), control.stop).result;
    if (control.stop.stop_requested())
        throw PlanStopped{};
    const double rows = std::pow(1 + from.scenario().growth->rows, expansion.due);
    expansion.bytesMoved = {moves.bytesMoved.count * rows};
    expansion.shareMoved = moves.shareMoved;
    if (moves.end != never)
        expansion.seconds = toSeconds(moves.end - moves.start) * rows;
    expansion.start = std::max(expansion.due - expansion.seconds.value_or(0) / secondsAMonth, 0.0);
}

double endOf(const Expansion& expansion)
{
    return expansion.start + expansion.seconds.value_or(0) / secondsAMonth;
}

class Scheduler {
public:
    Scheduler(const DesignSizes& sizes, const RunControl& control)
        : m_sizes(sizes), m_control(control), m_stages{&sizes.own(control)}
    {
    }

    GrowthPlan run()
    {
        const Specimen& own = *m_stages.front();
        Runway runway = findRunway(own, 0, m_control);
        m_plan = {m_sizes.scenario().growth->months, runway.month, runway.basis, runway.limit,
                  findGoalLimits(own, m_control)};
        while (runway.month && m_plan.expansions.size() < mostExpansions) {
            const std::optional<double> lastsUntil = expand(runway);
            if (!lastsUntil)
                break;
            runway = findRunway(*m_stages.back(), *lastsUntil, m_control);
        }
        chart();
        return std::move(m_plan);
    }

private:
    /// The fewest nodes from `least` up for the longest lifetime that any number allows, and the month in which that
    /// ends.
    [[nodiscard]] std::pair<Sizing, double> nextSize(double due, std::size_t least) const
    {
        const auto lasting = [&](double lifetime) {
            const double until = std::min(due + lifetime, m_plan.horizon);
            return std::pair{findFewest(m_sizes, {until}, Loss::None, least, m_control), until};
        };
        if (Sizing today = due == 0 ? findFewest(m_sizes, {}, Loss::None, 1, m_control) : Sizing{};
            !today.obstacle.empty())
            return {std::move(today), 0};
        auto longest = lasting(lifetimes.front());
        if (longest.first.nodes)
            return longest;
        auto shortest = lasting(lifetimes.back());
        for (std::size_t index = 1; shortest.first.nodes && index + 1 < lifetimes.size(); ++index) {
            if (auto between = lasting(lifetimes.at(index)); between.first.nodes)
                return between;
        }
        return shortest;
    }

    /// Returns the month up to which the larger cluster is known to hold; nothing at a dead end.
    std::optional<double> expand(const Runway& runway)
    {
        const Specimen& present = *m_stages.back();
        const std::size_t nodes = countCommonNodes(present.design());
        auto [sizing, until] = nextSize(*runway.month, nodes + 1);
        if (!sizing.nodes) {
            m_plan.deadEnd = runway.month;
            m_plan.obstacle = std::move(sizing.obstacle);
            m_plan.keyValues = std::move(sizing.keyValues);
            return std::nullopt;
        }
        Expansion expansion{.due = *runway.month,
                            .from = nodes,
                            .to = *sizing.nodes,
                            .reason = runway.limit,
                            .cost = sizing.cost,
                            .basis = sizing.basis};
        m_stages.push_back(m_sizes.sized(*sizing.nodes, m_control));
        planMoves(present, *m_stages.back(), expansion, m_control);
        if (!m_plan.expansions.empty()) // It must wait for the moves of the one before.
            expansion.start = std::clamp(endOf(m_plan.expansions.back()), expansion.start, expansion.due);
        m_plan.expansions.push_back(std::move(expansion));
        return until;
    }

    void chart()
    {
        const double end = m_plan.deadEnd.value_or(m_plan.horizon);
        const double step = std::ceil(m_plan.horizon / 60);
        for (int count = 0; count * step < m_plan.horizon + step; ++count)
            m_plan.unchanged.push_back(monthOf(*m_stages.front(), std::min(count * step, m_plan.horizon), m_control));

        double from = 0;
        for (std::size_t stage = 0; stage < m_stages.size(); ++stage) {
            const double until =
                stage < m_plan.expansions.size() ? std::max(m_plan.expansions[stage].start, from) : std::max(end, from);
            const auto add = [&](double month) {
                m_plan.expanded.push_back(monthOf(*m_stages[stage], month, m_control));
            };
            add(from);
            for (const MonthPoint& point : m_plan.unchanged) {
                if (point.month > from && point.month < until)
                    add(point.month);
            }
            if (until > from)
                add(until);
            m_plan.totalCost += m_plan.expanded.back().cost * (until - from);
            from = until;
        }
    }

    const DesignSizes& m_sizes;
    const RunControl& m_control;
    std::vector<const Specimen*> m_stages; ///< The cluster today, and after each expansion.
    GrowthPlan m_plan;
};

} // namespace

Runway findRunway(const Specimen& specimen, double from, const RunControl& control)
{
    if (const Trial& now = specimen.simulate({from}, Loss::None, control); !now.holds())
        return {from, now.basis, now.complaint()};
    const Growth& growth = *specimen.scenario().growth;
    const double guess = firstFailingMonth(specimen.scenario(), from, [&](Demand demand) {
                             return specimen.estimate(demand, Loss::None, control).holds();
                         }).value_or(growth.months + 1);

    // Runs try months a notch apart, laid so that the estimate's last good tenth is one of them.
    const double notch = monthsANotch(growth);
    const double anchor = std::clamp(guess - 0.1, from, growth.months);
    const auto monthAt = [&](std::int64_t step) {
        return std::clamp(std::round(10 * (anchor + notch * static_cast<double>(step))) / 10, from, growth.months);
    };
    const auto confirm = [&](std::int64_t step) { return specimen.confirm({monthAt(step)}, Loss::None, control); };
    const auto low = static_cast<std::int64_t>(std::floor((from - anchor) / notch));
    const auto high = static_cast<std::int64_t>(std::ceil((growth.months - anchor) / notch));
    const std::int64_t last = lastPassing(low, high, 0, [&](std::int64_t step) { return confirm(step).holds(); });
    if (last == high)
        return {std::nullopt, confirm(last).basis};
    return {monthAt(last), confirm(last).basis, confirm(last + 1).complaint()};
}

GrowthPlan planGrowth(const DesignSizes& sizes, const RunControl& control)
{
    return Scheduler{sizes, control}.run();
}

} // namespace shardlab
