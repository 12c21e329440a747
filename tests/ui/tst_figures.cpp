#include "ui/controls/theme.h"
#include "ui/figures/change_figures.h"
#include "ui/figures/difference_figure.h"
#include "ui/figures/draw.h"
#include "ui/figures/frame.h"
#include "ui/figures/latency_figures.h"
#include "ui/figures/load_figures.h"
#include "ui/figures/scale.h"
#include "ui/figures/score.h"
#include "ui/text/csv.h"

#include <QBuffer>
#include <QPainter>
#include <QSvgGenerator>
#include <QTest>

#include <numeric>

using namespace shardlab;
using namespace shardlab::ui;

namespace {

constexpr QRect area(0, 0, 640, 300);

/// One node, and shards that are idle but for `hot`.
DesignResult designWith(std::string name, std::size_t shards, std::size_t hot)
{
    constexpr std::size_t steps = 4;
    DesignResult design{.name = std::move(name)};
    design.nodes.push_back({.workers = 1});
    design.shards.resize(shards);
    design.shards[hot].busyWorkers = 1;
    design.timeline.end = std::chrono::seconds(60);
    Series& heat = design.timeline.shards.utilization;
    heat = {shards, steps, std::vector<float>(shards * steps)};
    for (std::size_t step = 0; step < steps; ++step)
        heat.at(hot, step) = 1;
    design.overall.latency = Latency{.curve = {{0.5, 2}, {0.9, 5}, {0.99, 20}}};
    design.headline[indexOf(Metric::P99)] = Estimate{20, 19, 21};
    return design;
}

struct Drawn {
    QImage image{area.size(), QImage::Format_RGB32};
    Probe probe;

    explicit Drawn(const Figure& figure, const Zoom& zoom = {})
    {
        image.fill(Qt::white);
        QPainter painter(&image);
        probe = drawFigure(painter, area, figure, lightTheme(), zoom).probe;
    }

    /// What the pointer is told over the pixels of one colour.
    [[nodiscard]] QSet<QString> readingsOver(const QColor& color) const
    {
        QSet<QString> readings;
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                if (image.pixelColor(x, y) != color)
                    continue;
                if (const std::optional<Reading> reading = probe({x + 0.5, y + 0.5}))
                    readings.insert(reading->text);
            }
        }
        return readings;
    }
};

using Matrix = std::array<std::array<double, 3>, 3>;

/// In CIELAB, as someone sees it whose sight mixes linear red, green and blue so.
std::array<double, 3> labOf(const QColor& color, const Matrix& sight)
{
    constexpr Matrix toXyzOverWhite{{{0.4339, 0.3762, 0.1899}, {0.2126, 0.7152, 0.0722}, {0.0177, 0.1095, 0.8728}}};
    std::array<double, 3> values{color.redF(), color.greenF(), color.blueF()};
    for (double& value : values)
        value = value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
    for (const Matrix& matrix : {sight, toXyzOverWhite}) {
        std::ranges::transform(matrix, values.begin(), [before = values](const std::array<double, 3>& row) {
            return std::clamp(std::inner_product(row.begin(), row.end(), before.begin(), 0.0), 0.0, 1.0);
        });
    }
    for (double& value : values)
        value = value > 0.008856 ? std::cbrt(value) : (7.787 * value) + (16.0 / 116);
    return {(116 * values[1]) - 16, 500 * (values[0] - values[1]), 200 * (values[1] - values[2])};
}

} // namespace

class FiguresTest : public QObject {
    Q_OBJECT

private slots:
    void ofManyQueriesTheBusiestAreShown()
    {
        Results results{.designs = {designWith("d", 3, 0)}};
        for (int index = 0; index < 200; ++index) {
            GroupResult& query = results.designs[0].queries.emplace_back();
            query.name = std::to_string(index);
            query.requests.offered = index == 150 ? 50 : 10;
            query.operationsPerRequest = index == 70 ? 64 : 1;
        }
        const Figure figure = fanOutFigure(results);
        const auto& chart = std::get<BarChart>(figure.chart);
        QCOMPARE(figure.note, "the 10 busiest of 200");
        QCOMPARE(chart.categories[0], "70");
        QCOMPARE(chart.categories[1], "150");
        QCOMPARE(chart.sets[0].values[0], 64.0);
    }

    void aLongListOfRewritesIsCutShort()
    {
        std::vector designs{designWith("d", 3, 0)};
        designs[0].operations.rewrites.assign(67, "q");
        QCOMPARE(text::operatingSheet(designs).remarks.at(0).text,
                 "Rewrite q; q; q; q; q; q; q; and 60 more, which the JSON lists.");
    }

    void oneHotShardStaysVisible_data()
    {
        QTest::addColumn<int>("shards");
        QTest::addColumn<int>("hot");
        QTest::newRow("three shards") << 3 << 1;
        QTest::newRow("the first of 16,384") << 16'384 << 0;
        QTest::newRow("one of 100,000") << 100'000 << 54'321;
        QTest::newRow("the last of 100,000") << 100'000 << 99'999;
    }

    void oneHotShardStaysVisible()
    {
        QFETCH(int, shards);
        QFETCH(int, hot);
        const Results results{.designs = {designWith("a", shards, hot)}};
        const QRegularExpression named(QString("Shard %1\\b.*: 100%").arg(hot));

        const Figure heat = shardHeatFigure(results, Measure::Utilization);
        QVERIFY(!Drawn(heat).readingsOver(heatColor(1)).values().filter(named).empty());
        const Figure columns = loadFigure(results, Item::Shard);
        QVERIFY(!Drawn(columns).readingsOver(lightTheme().design(0)).values().filter(named).empty());
    }

    void aNodeOutsideTheClusterIsBlankAndNotIdle()
    {
        DesignResult design = designWith("a", 3, 0);
        design.nodes = {{.utilization = 0.25, .joins = std::chrono::seconds(30)}, {.role = NodeRole::Coordinator}};
        design.timeline.nodes.utilization = {2, 4, std::vector<float>(8)};
        design.events = {{"add a node", design.nodes[0].joins, design.nodes[0].joins}};
        const Results results{.designs = {design}};

        const Figure heat = nodeHeatFigure(results);
        const QStringList blank = Drawn(heat).readingsOver(lightTheme().grid).values();
        QVERIFY(!blank.filter("from 15 s\nNode 0 (joins at 30 s): –\n▸ add a node").empty());
        QVERIFY(blank.filter("from 45 s").empty() && blank.filter("coordinator").empty());
        QVERIFY(heat.note.endsWith("C coordinator"));
        QCOMPARE(std::get<ColumnPanels>(loadFigure(results, Item::Node).chart).panels[0].values[0], 0.5);
    }

    void dataMovedRisesWithEachMove()
    {
        using std::chrono::seconds;
        Results results{.run = {.duration = seconds(60)}, .designs = {designWith("a", 3, 0), designWith("b", 3, 0)}};
        results.designs[0].rebalance = {
            .moves = {{.bytes = {100}, .start = seconds(10), .end = seconds(40), .copied = seconds(30)},
                      {.bytes = {40}, .start = seconds(20), .end = seconds(40), .copied = seconds(40)}},
            .moveCount = 2,
            .bytesMoved = {140},
            .shareMoved = 0.2,
            .end = seconds(40)};
        const auto points = std::get<LineChart>(movedOverTimeFigure(results, {}).chart).lines[0].points;
        for (const QPointF point : {QPointF(10, 0), QPointF(25, 85), QPointF(60, 140)})
            QCOMPARE(std::ranges::count(points, point), 1);
        QCOMPARE(scoreOf(results.designs[0], results.designs).entries.at(2).value, "20%");
        QCOMPARE(scoreOf(results.designs[1], results.designs).entries.at(2).label, "moved");
    }

    void aBrokenRuleShowsOnTheCard()
    {
        DesignResult design = designWith("a", 3, 0);
        design.rules = {{"residency of DE", false}};
        design.goalsMet = false;
        QCOMPARE(scoreOf(design).status, "Breaks a rule");
        QVERIFY(scoreOf(design).details.contains("Missed – residency of DE"));
    }

    void barsLieWhereTheirLabelsSay()
    {
        const Figure figure{
            {}, {}, BarChart{Unit::Count, {"first", "second"}, {{{"a", {0}}, {64, 0}}, {{"b", {1}}, {0, 8}}}}};
        const Drawn drawn(figure);
        QCOMPARE(drawn.readingsOver(lightTheme().design(0)), QSet<QString>{"first\na: 64\nb: 0"});
        QCOMPARE(drawn.readingsOver(lightTheme().design(1)), QSet<QString>{"second\na: 0\nb: 8"});
    }

    void anOverloadedDesignIsGivenNoLatency()
    {
        Results results{.designs = {designWith("copes", 3, 0), designWith("drowns", 3, 0)}};
        results.designs[1].overloaded = true;
        const auto chart = std::get<LineChart>(percentileFigure(results, {}, {}).chart);
        QCOMPARE(chart.lines[0].points.size(), 3U);
        QVERIFY(chart.lines[1].points.empty());
        QCOMPARE(chart.lines[1].label.text, "drowns (overloaded)");
        QCOMPARE(scoreOf(results.designs[0]).entries.front().value, "20 ms");
        QCOMPARE(scoreOf(results.designs[1]).entries.front().value, "overloaded");

        results.designs[0].overloaded = true;
        QVERIFY(std::holds_alternative<Notice>(percentileFigure(results, {}, {}).chart));
    }

    void failuresDoNotFlatterLatency()
    {
        Results results{.designs = {designWith("a", 3, 0)}};
        results.designs[0].overall.requests = {.offered = 200, .succeeded = 150, .failed = 50};
        results.designs[0].timeline.traffic = {{100, 0, 2, 20}, {100, 50, 1, 3}};
        const Line line = std::get<LineChart>(latencyOverTimeFigure(results, {}).chart).lines[0];
        QCOMPARE(line.label.text, "a (25% fail)");
        QCOMPARE(line.points[0].y(), 20);
        QVERIFY(qIsNaN(line.points[1].y()));
    }

    void aFigureDrawsToSvgWithNamesAsText()
    {
        const Results results{.designs = {designWith("<b>a</b> & %2", 3, 0)}};
        QBuffer svg;
        QSvgGenerator generator;
        generator.setOutputDevice(&svg);
        generator.setSize(area.size());
        generator.setResolution(96);
        QPainter painter(&generator);
        drawFigure(painter, area, percentileFigure(results, {}, {}), lightTheme());
        painter.end();
        QVERIFY(svg.data().contains("&lt;b&gt;a&lt;/b&gt; &amp; %2"));
        QVERIFY(svg.data().contains(">p99<"));
        QVERIFY(!svg.data().contains("<image"));
    }

    void aZoomTellsOneOfManyShardsFromItsNeighbours()
    {
        const Results results{.designs = {designWith("a", 16'384, 5'000)}};
        Zoom zoom;
        zoom.items.at(indexOf(Item::Shard)) = {4'990.0 / 16'384, 5'010.0 / 16'384};
        zoom.time = {20, 25};
        const Figure heat = shardHeatFigure(results, Measure::Utilization);
        QCOMPARE(Drawn(heat, zoom).readingsOver(heatColor(1)), QSet<QString>{"a, from 15 s\nShard 5000: 100%"});
    }

    void aZoomStaysWithinTheWhole()
    {
        const Plot plot{{0, 0, 100, 100}, Axis{Unit::Seconds, 10, 60}, Item::Shard, 8};
        const Zoom corner = zoomedTo({80, 0, 20, 1}, plot, {});
        QVERIFY(corner.time == (Stretch{50, 60}));
        QVERIFY(corner.of(Item::Shard) == (Stretch{0, 0.25})); // No fewer than two.
        QVERIFY(zoomedTo({50, -50, 100, 100}, plot, corner) == corner);
        QVERIFY(zoomedTo({-500, -500, 1000, 1000}, plot, corner) == Zoom{});
    }

    void aDifferenceWithinNoiseIsMarked()
    {
        Results results{.designs = {designWith("a", 3, 0), designWith("b", 3, 0), designWith("c", 3, 0)}};
        results.designs[1].headline[indexOf(Metric::P99)] = Estimate{21, 20, 22};
        results.designs[2].headline[indexOf(Metric::P99)] = Estimate{22, 21, 23};
        const auto marks = [&] {
            const std::vector<Aside> row = std::get<SheetChart>(differenceFigure(results, 0).chart).asides.at(0);
            return row[1].text + " | " + row[2].text;
        };
        QCOMPARE(marks(), "≈ noise | ▲ 10%");
        results.designs[1].intervalsHold = false;
        results.designs[2].overloaded = true;
        QCOMPARE(marks(), "△ 5% ? | ");
    }

    // The matrices are those of Machado, Oliveira and Fernandes (2009) at full severity.
    void coloursStayApartForTheColourBlind_data()
    {
        QTest::addColumn<Matrix>("sight");
        QTest::newRow("protanopia") << Matrix{
            {{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}}};
        QTest::newRow("deuteranopia") << Matrix{
            {{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}}};
        QTest::newRow("tritanopia") << Matrix{
            {{1.255528, -0.076749, -0.178779}, {-0.078411, 0.930809, 0.147602}, {0.004733, 0.691367, 0.303900}}};
    }

    void coloursStayApartForTheColourBlind()
    {
        QFETCH(const Matrix, sight);
        for (const Theme* theme : {&lightTheme(), &darkTheme()}) {
            for (const auto& [kind, count] : {std::pair{Ink::Kind::Design, 8U}, {Ink::Kind::Part, 5U}}) {
                for (std::size_t one = 0; one < count; ++one) {
                    for (std::size_t other = 0; other < one; ++other) {
                        const auto [l, a, b] = labOf(colorOf({one, kind}, *theme), sight);
                        const auto lab = labOf(colorOf({other, kind}, *theme), sight);
                        // About five times the least difference that people notice.
                        QCOMPARE_GT(std::hypot(l - lab[0], a - lab[1], b - lab[2]), 12);
                    }
                }
            }
        }
        for (int step = 0; step < 8; ++step)
            QCOMPARE_LT(labOf(heatColor(step / 8.0), sight)[0], labOf(heatColor((step + 1) / 8.0), sight)[0]);
    }

    void aTableKeepsTextAsText()
    {
        QCOMPARE(text::toTabbed({{"=1+1", " @x", "a;-b", "say \"hi\"", "plain", -1.5, 0.1F, qQNaN()}}),
                 "\"'=1+1\"\t\"' @x\"\t\"a;-b\"\t\"say \"\"hi\"\"\"\tplain\t-1.5\t0.1\t\r\n");
    }

    void axesEndOnRoundNumbers()
    {
        QCOMPARE(ticksOf(linearAxis(Unit::Count, 87), 6), (std::vector<double>{0, 20, 40, 60, 80, 100}));
        QCOMPARE(ticksOf({Unit::Seconds, 30, 300}, 6), (std::vector<double>{60, 120, 180, 240, 300}));
        QCOMPARE(ticksOf(logarithmicAxis(Unit::Milliseconds, 1.3, 740), 5), (std::vector<double>{1, 10, 100, 1000}));
        QCOMPARE(formatIn(Unit::Percentile, ninesOf(0.999)), "p99.9");
        QCOMPARE(formatIn(Unit::Percentile, ninesOf(0.5)), "p50");
    }
};

QTEST_MAIN(FiguresTest)
#include "tst_figures.moc"
