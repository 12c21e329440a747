#include "ui/figures/region_figures.h"

#include "sim/metrics/detail.h"
#include "ui/controls/wording.h"
#include "ui/figures/change_figures.h"
#include "ui/figures/scale.h"
#include "ui/text/cells.h"

#include <algorithm>
#include <set>

namespace shardlab::ui {
namespace {

using CellOf = std::function<GridCell(const DesignResult&, const Link&)>;

/// Returns the highest value too.
std::pair<GridChart, double> linkGrid(const Lineup& lineup, const CellOf& cellOf)
{
    GridChart chart{Ui::tr("from"), Ui::tr("to")};
    for (const RegionResult& region : lineup[0].design.regions)
        chart.rows.push_back(qt(region.name));
    chart.columns = chart.rows;
    double highest = 0;
    for (const Lineup::Entry& entry : lineup) {
        GridPanel& panel = chart.panels.emplace_back(GridPanel{entry.label});
        for (const Link& link : entry.design.detail->links) {
            panel.cells.push_back(link.operationsPerSecond > 0 ? cellOf(entry.design, link) : GridCell{});
            highest = std::fmax(highest, panel.cells.back().value);
        }
    }
    return {std::move(chart), highest};
}

/// The sums of the links between different regions, and the operations of all.
std::pair<Link, double> crossingOf(const DesignResult& design)
{
    Link crossing;
    double all = 0;
    for (std::size_t index = 0; design.detail && index < design.detail->links.size(); ++index) {
        const Link& link = design.detail->links[index];
        all += link.operationsPerSecond;
        if (index / design.regions.size() != index % design.regions.size()) {
            crossing.operationsPerSecond += link.operationsPerSecond;
            crossing.bytes.count += link.bytes.count;
        }
    }
    return {crossing, all};
}

class RegionSheet {
public:
    explicit RegionSheet(text::Designs designs) : m_designs(designs)
    {
        const std::vector<RuleResult>& rules = designs.front().rules;
        for (std::size_t rule = 0; rule < rules.size(); ++rule) {
            if (rules[rule].residency)
                addRule(rule);
        }
        add(Ui::tr("operations that cross regions"), [](const DesignResult& design) {
            const auto [crossing, all] = crossingOf(design);
            return all > 0 ? text::Span{formatShare(crossing.operationsPerSecond / all)} : text::noFigure().front();
        });
        add(Ui::tr("data that they carry"), [](const DesignResult& design) {
            return text::Span{formatBytes({crossingOf(design).first.bytes.count}) + "/s"};
        });
        for (std::size_t region = 0; region < designs.front().regions.size(); ++region) {
            add(Ui::tr("data in %1").arg(nameOf(region)), [region](const DesignResult& design) {
                const RegionResult& held = design.regions[region];
                return held.nodes > 0 ? text::Span{formatBytes(held.bytes)} : text::noFigure().front();
            });
        }
    }

    [[nodiscard]] const text::Sheet& sheet() const { return m_sheet; }

private:
    [[nodiscard]] QString nameOf(std::size_t region) const { return qt(m_designs.front().regions[region].name); }

    void add(const QString& label, const std::function<text::Span(const DesignResult&)>& cellOf)
    {
        text::Sheet::Row& row = m_sheet.rows.emplace_back(text::Sheet::Row{label.toStdString()});
        std::ranges::transform(m_designs, std::back_inserter(row.cells), cellOf);
    }

    void addRule(std::size_t rule)
    {
        add(qt(m_designs.front().rules[rule].label), [rule](const DesignResult& design) {
            return design.rules.at(rule).met ? text::Span{Ui::tr("✓ kept").toStdString(), text::Tone::Good}
                                             : text::Span{Ui::tr("✗ breached").toStdString(), text::Tone::Bad};
        });
        std::set<RegionId> regions;
        for (std::size_t design = 0; design < m_designs.size(); ++design) {
            for (const Stray& stray : m_designs[design].rules[rule].strays)
                regions.insert(stray.region);
            for (const std::string& breach : m_designs[design].rules[rule].breaches)
                m_sheet.remarks.push_back({design, breach});
        }
        for (const RegionId region : regions) {
            add(Ui::tr("   its rows in %1").arg(nameOf(indexOf(region))), [rule, region](const DesignResult& design) {
                const std::vector<Stray>& strays = design.rules[rule].strays;
                const auto stray = std::ranges::find(strays, region, &Stray::region);
                return stray != strays.end() ? text::Span{formatCount(stray->rows), text::Tone::Bad}
                                             : text::noFigure().front();
            });
        }
    }

    text::Designs m_designs;
    text::Sheet m_sheet;
};

bool hasResidency(const Results& results)
{
    return std::ranges::any_of(results.designs.front().rules, &RuleResult::residency);
}

} // namespace

bool concernsRegions(const Results& results)
{
    return results.designs.front().regions.size() > 1 || hasResidency(results);
}

Figure regionTrafficFigure(const Lineup& lineup)
{
    Figure figure{Ui::tr("Traffic between regions"), Ui::tr("operations a second, replication included"), noDetail()};
    if (!lineup.hasDetail())
        return figure;
    auto [chart, highest] = linkGrid(lineup, [](const DesignResult&, const Link& link) {
        QString details = Ui::tr("%1 a second").arg(formatIn(Unit::Bytes, link.bytes.count));
        if (link.replicationPerSecond > 0)
            details += '\n' + Ui::tr("%1 of it is replication")
                                  .arg(formatIn(Unit::Share, link.replicationPerSecond / link.operationsPerSecond));
        return GridCell{link.operationsPerSecond, {}, details};
    });
    chart.heat = linearAxis(Unit::PerSecond, highest);
    figure.chart = std::move(chart);
    return figure;
}

Figure regionLatencyFigure(const Lineup& lineup)
{
    Figure figure{Ui::tr("Latency between regions"),
                  Ui::tr("mean of an operation: the round trip and its time at the node"), noDetail()};
    if (!lineup.hasDetail())
        return figure;
    auto [chart, highest] = linkGrid(lineup, [](const DesignResult& design, const Link& link) {
        const QString details = Ui::tr("The round trip takes %1").arg(formatIn(Unit::Milliseconds, link.roundTrip));
        if (design.overloaded || !link.latency)
            return GridCell{qQNaN(), design.overloaded ? Ui::tr("overload") : Ui::tr("all fail"), details, true};
        return GridCell{*link.latency, {}, details};
    });
    chart.heat = linearAxis(Unit::Milliseconds, highest);
    figure.chart = std::move(chart);
    return figure;
}

Figure regionSheetFigure(const Lineup& lineup)
{
    Figure figure = sheetFigure(lineup, RegionSheet(lineup.results().designs).sheet()).value_or(Figure{});
    figure.title = hasResidency(lineup.results()) ? Ui::tr("Residency and regions") : Ui::tr("What lies where");
    return figure;
}

} // namespace shardlab::ui
