#include "ui/pages/pages.h"

#include "ui/controls/wording.h"
#include "ui/figures/change_figures.h"
#include "ui/figures/difference_figure.h"
#include "ui/figures/key_figures.h"
#include "ui/figures/latency_figures.h"
#include "ui/figures/over_time.h"
#include "ui/figures/region_figures.h"
#include "ui/pages/player.h"
#include "ui/pages/viewing.h"

#include <QComboBox>

namespace shardlab::ui {
namespace {

using Card = Page::Card;
using Shared = const std::shared_ptr<Viewing>&;
using MakeSheet = text::Sheet (*)(text::Designs);

/// For a figure that is the same whichever design is selected.
Card impartial(Card card)
{
    card.followsSelection = false;
    return card;
}

Card plain(Figure (*figure)(const Lineup&))
{
    return impartial({[figure](const Scene& scene) { return figure(scene.lineup); }});
}

Card withSelected(Figure (*figure)(const Lineup&, std::optional<std::size_t>))
{
    return {[figure](const Scene& scene) { return figure(scene.lineup, scene.selected); }};
}

Card sheet(MakeSheet make)
{
    return impartial(
        {[make](const Scene& scene) { return sheetFigure(scene.lineup, make(scene.lineup.results().designs)); }});
}

Page::Options always(QStringList options)
{
    return [options = std::move(options)](const Results&) { return options; };
}

/// For a list whose options are in the order of an enumeration.
template <class Enum>
Enum chosen(const QComboBox* choice)
{
    return static_cast<Enum>(std::max(choice->currentIndex(), 0));
}

Page* comparePage(Shared viewing)
{
    auto* page = new Page(Ui::tr("Compare"), viewing);
    QComboBox* baseline = page->addChoice(Ui::tr("Baseline"), [](const Results& results) {
        QStringList names;
        for (const DesignResult& design : results.designs)
            names.append(qt(design.name));
        return names;
    });
    page->addRow(4, {plain(nodeHeatFigure)});
    page->addRow(5, {{[](const Scene& scene) { return percentileFigure(scene.lineup, {}, scene.selected); }},
                     plain(fanOutFigure)});
    page->addRow(0, {{[baseline](const Scene& scene) -> std::optional<Figure> {
                          if (baseline->count() < 2)
                              return std::nullopt;
                          return differenceFigure(scene.lineup, chosen<std::size_t>(baseline));
                      },
                      false,
                      [baseline](const Scene& scene, const Pick& pick) {
                          baseline->setCurrentIndex(static_cast<int>(scene.lineup[pick.panel].index));
                      }}});
    return page;
}

Page* balancePage(Shared viewing)
{
    auto* page = new Page(Ui::tr("Balance"), viewing);
    const QComboBox* columns = page->addChoice(Ui::tr("Columns"), always({Ui::tr("Nodes"), Ui::tr("Shards")}));
    const QComboBox* heat = page->addChoice(Ui::tr("Map"), always({Ui::tr("Load"), Ui::tr("Data")}));
    auto* player = new Player(viewing);
    page->addControl(player);
    const auto cluster = [=](const Scene& scene) {
        player->setRun(timeAxis(scene.lineup));
        return clusterFigure(scene.lineup, heat->currentIndex() > 0 ? Measure::Bytes : Measure::Utilization,
                             scene.cursor);
    };
    page->addRow(3, {impartial({.describe = cluster, .followsCursor = true})});
    for (const auto figure : {loadFigure, dataFigure})
        page->addRow(2, {impartial({[=](const Scene& scene) { return figure(scene.lineup, chosen<Item>(columns)); }})});
    return page;
}

/// What the Hotspots page is asked for, and the cell of its map that was last clicked.
class Hotspots {
public:
    Hotspots(const QComboBox* measure, const QComboBox* rows) : m_measure(measure), m_rows(rows) {}

    [[nodiscard]] Measure measure() const { return chosen<Measure>(m_measure); }

    void pick(const Scene& scene, const Pick& pick)
    {
        m_cell = {scene.lineup[pick.panel].design.name, scene.selected, rows(), pick.first, pick.time.value_or(0)};
    }

    /// With no cell clicked, the hottest shard of the selected design.
    [[nodiscard]] Spot spot(const Scene& scene) const
    {
        const std::optional<Spot> spot = clicked(scene);
        return spot ? *spot : hottestSpot(scene.lineup.orFirst(scene.selected), measure());
    }

    [[nodiscard]] Figure map(const Scene& scene) const
    {
        Figure figure = shardHeatFigure(scene.lineup, measure(), rows());
        auto* map = std::get_if<HeatMap>(&figure.chart);
        const std::optional<Spot> spot = clicked(scene);
        for (std::size_t panel = 0; map != nullptr && spot && panel < map->panels.size(); ++panel) {
            if (scene.lineup[panel].index == spot->design)
                map->panels[panel].choice = {m_cell.row, keyTimeOf(scene.lineup, *spot)};
        }
        return figure;
    }

private:
    struct Cell {
        std::string design;
        std::optional<std::size_t> selected; ///< Selecting another design lets go of the cell.
        HeatRows rows = HeatRows::Shards;
        std::size_t row = 0;
        double time = 0;
    };

    [[nodiscard]] HeatRows rows() const { return chosen<HeatRows>(m_rows); }

    [[nodiscard]] std::optional<Spot> clicked(const Scene& scene) const
    {
        for (const Lineup::Entry& entry : scene.lineup) {
            if (entry.design.name == m_cell.design && m_cell.rows == rows() && m_cell.selected == scene.selected)
                return spotAt(scene.lineup, entry, rows(), m_cell.row, m_cell.time);
        }
        return std::nullopt;
    }

    const QComboBox* m_measure;
    const QComboBox* m_rows;
    Cell m_cell;
};

Page* hotspotsPage(Shared viewing)
{
    auto* page = new Page(Ui::tr("Hotspots"), viewing);
    const QComboBox* measure = page->addChoice(
        Ui::tr("Heat"),
        always({Ui::tr("Utilization"), Ui::tr("Reads"), Ui::tr("Writes"), Ui::tr("Operations"), Ui::tr("Bytes")}));
    const QComboBox* rows = page->addChoice(Ui::tr("Rows"), [](const Results& results) {
        return std::ranges::any_of(results.designs, hasKeyRanges) ? QStringList{Ui::tr("Key ranges"), Ui::tr("Shards")}
                                                                  : QStringList{};
    });
    page->addHint(Ui::tr("Click a cell for its keys; drag to zoom"));
    const auto asked = std::make_shared<Hotspots>(measure, rows);
    page->addRow(1, {{[asked](const Scene& scene) { return asked->map(scene); }, false,
                      [asked](const Scene& scene, const Pick& pick) { asked->pick(scene, pick); }}});
    const auto behind = [asked](auto figure) {
        return Card{[=](const Scene& scene) { return figure(scene.lineup, asked->spot(scene), asked->measure()); }};
    };
    page->addRow(0, {behind(keysBehindFigure), behind(queriesBehindFigure)}, 190);
    page->addRow(0, {{[asked](const Scene& scene) -> std::optional<Figure> {
                     const Lineup::Entry& entry = scene.lineup.orFirst(asked->spot(scene).design);
                     if (entry.design.hotKeys.empty())
                         return std::nullopt;
                     return hotKeysFigure(scene.lineup, entry.index);
                 }}});
    return page;
}

Page* latencyPage(Shared viewing)
{
    auto* page = new Page(Ui::tr("Latency"), viewing);
    const QComboBox* requests = page->addChoice(Ui::tr("Requests"), [](const Results& results) {
        QStringList names;
        for (const NamedSubject& subject : subjectsOf(results))
            names.append(subject.name);
        return names;
    });
    const QComboBox* percentile = page->addChoice(Ui::tr("Percentile"), always({"p99", "p50"}));
    const auto subject = [requests](const Scene& scene) {
        return subjectsOf(scene.lineup.results()).at(requests->currentIndex()).subject;
    };
    const auto atPercentile = [=](auto figure) {
        return Card{[=](const Scene& scene) {
            return figure(scene.lineup, scene.selected, subject(scene),
                          percentile->currentIndex() > 0 ? Metric::P50 : Metric::P99);
        }};
    };
    page->addRow(5,
                 {{[=](const Scene& scene) { return percentileFigure(scene.lineup, subject(scene), scene.selected); }},
                  atPercentile(latencyOverTimeFigure)});
    page->addRow(4, {{[=](const Scene& scene) { return latencyPartsFigure(scene.lineup, subject(scene)); }},
                     atPercentile(latencyByFanOutFigure)});
    return page;
}

Page* rebalancePage(Shared viewing)
{
    auto* page = new Page(Ui::tr("Rebalance"), viewing,
                          [](const Results& results) { return !text::rebalanceSheet(results.designs).empty(); });
    page->addHint(Ui::tr("Drag to zoom"));
    page->addRow(1, {plain(movesFigure)});
    page->addRow(1, {withSelected(movedOverTimeFigure), withSelected(latencyWhileMovingFigure)});
    page->addRow(0, {{[](const Scene& scene) -> std::optional<Figure> {
                     Figure errors = errorsOverTimeFigure(scene.lineup, scene.selected);
                     return std::holds_alternative<Notice>(errors.chart) ? std::nullopt
                                                                         : std::optional{std::move(errors)};
                 }}});
    page->addRow(0, {plain(flowsFigure)});
    page->addRow(0, {sheet(text::rebalanceSheet)});
    page->addRow(0, {plain(nodeDataFigure)});
    return page;
}

Page* regionsPage(Shared viewing)
{
    auto* page = new Page(Ui::tr("Regions"), viewing, concernsRegions);
    page->addRow(1, {plain(regionTrafficFigure)});
    page->addRow(1, {plain(regionLatencyFigure)});
    page->addRow(0, {plain(regionSheetFigure)});
    page->addRow(0, {plain(clientLatencyFigure)}, 240);
    return page;
}

Page* failuresPage(Shared viewing)
{
    auto* page = new Page(Ui::tr("Failures"), viewing, [](const Results& results) {
        return std::ranges::any_of(results.designs, [](const DesignResult& design) {
            return !design.outages.empty() || design.overall.requests.failed > 0;
        });
    });
    const QComboBox* choice = page->addChoice(Ui::tr("Outage"), [](const Results& results) {
        QStringList names;
        for (const text::Sheet& outage : text::outageSheets(results.designs))
            names.append(qt(outage.title + ", " + outage.note));
        return names;
    });
    page->addRow(0, {{[choice](const Scene& scene) {
                     const std::vector<text::Sheet> outages = text::outageSheets(scene.lineup.results().designs);
                     return sheetFigure(scene.lineup,
                                        outages.empty() ? text::Sheet{} : outages.at(choice->currentIndex()));
                 }}});
    page->addRow(1, {withSelected(errorsOverTimeFigure)});
    page->addRow(1, {{[](const Scene& scene) { return latencyOverTimeFigure(scene.lineup, scene.selected); }}});
    return page;
}

Page* operatingPage(Shared viewing)
{
    static constexpr std::array<MakeSheet, 4> sheets{text::consistencySheet, text::limitsSheet, text::growthSheet,
                                                     text::operatingSheet};
    auto* page = new Page(Ui::tr("Operating"), viewing, [](const Results& results) {
        return std::ranges::any_of(sheets, [&](MakeSheet make) { return !make(results.designs).empty(); });
    });
    for (const MakeSheet make : sheets)
        page->addRow(0, {sheet(make)});
    page->addSpace();
    return page;
}

} // namespace

std::vector<Page*> makePages(std::shared_ptr<Viewing> viewing)
{
    if (!viewing)
        viewing = std::make_shared<Viewing>();
    std::vector<Page*> pages;
    for (const auto make :
         {comparePage, balancePage, hotspotsPage, latencyPage, rebalancePage, regionsPage, failuresPage, operatingPage})
        pages.push_back(make(viewing));
    return pages;
}

} // namespace shardlab::ui
