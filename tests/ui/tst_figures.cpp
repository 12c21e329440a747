#include "ui/controls/theme.h"
#include "ui/figures/change_figures.h"
#include "ui/figures/draw.h"
#include "ui/figures/latency_figures.h"
#include "ui/figures/load_figures.h"
#include "ui/figures/scale.h"
#include "ui/figures/score.h"

#include <QBuffer>
#include <QPainter>
#include <QSvgGenerator>
#include <QTest>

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

    explicit Drawn(const Figure& figure)
    {
        image.fill(Qt::white);
        QPainter painter(&image);
        probe = drawFigure(painter, area, figure, lightTheme()).probe;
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

} // namespace

class FiguresTest : public QObject {
    Q_OBJECT

private slots:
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
        QVERIFY(!blank.filter("at 15 s\nNode 0 (joins at 30 s): –\n▸ add a node").empty());
        QVERIFY(blank.filter("at 45 s").empty() && blank.filter("coordinator").empty());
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
