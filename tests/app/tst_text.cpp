#include "ui/text/comparison.h"
#include "ui/text/glyphs.h"
#include "ui/text/json.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTest>

#include <limits>

using namespace shardlab;
using namespace shardlab::text;
using namespace std::chrono_literals;

namespace {

GroupResult group(const std::string& name)
{
    return {
        name, {.offered = 100, .succeeded = 99, .failed = 1}, Latency{{2, 1.5, 4, 5.29, 9}, {0.5, 0.25, 1, 0.25}}, 8};
}

DesignResult design(const std::string& name, const std::string& userText)
{
    DesignResult result{.name = name, .summary = "hash by " + userText, .overall = group("")};
    result.headline.fill(Estimate{0.5, 0.5, 0.5});
    result.headline[indexOf(Metric::P99)] = {5.29, 5.21, 5.41};
    result.queries = result.clients = result.tenants = {group("read"), group(userText)};
    result.shards.resize(100);
    result.nodes.assign(100, {.type = userText, .utilization = 0.25, .bytes = {1e9}});
    result.regions = {{"eu", 100}, {userText}};
    result.hotKeys = {{"name = " + userText, 0.1}};
    result.goals = {{{Metric::P99, 20}, "p99", 5.29, true}, {{Metric::P99, 4, Scope::Query}, "p99 of read", 5.29}};
    result.goalsMet = false;
    result.findings = {{.title = "A key is hot", .evidence = "The key " + userText + " is hot."}};
    return result;
}

/// With something to say in every section.
DesignResult eventful(const std::string& name, const std::string& userText)
{
    DesignResult result = design(name, userText);
    result.nodes[1].joins = 20s;
    result.nodes[2].leaves = 90s;
    result.nodes[3].role = NodeRole::Coordinator;
    result.nodes[3].memoryNeeded = 1.5;
    result.rules = {{"residency of " + userText, false, {userText + " is on node 4.", "And on node 5."}}};
    result.events = {{"region " + userText + " fails", 20s, 40s}};
    result.rebalance = {.moves = {{userText, NodeId{2}, NodeId{1}, {5e9}, 20s, 2h + 20s}},
                        .moveCount = 1,
                        .bytesMoved = {5e9},
                        .shareMoved = 0.8,
                        .leastShare = 0.2,
                        .start = 20s,
                        .end = 2h + 20s,
                        .finished = false,
                        .before = PeriodResult{false, 1, 7},
                        .after = PeriodResult{true, 1, 3},
                        .remarks = {userText + " cannot be split."}};
    result.outages = {{result.events[0].label, 20s, 40s, 0.25, 0, 0.5, {userText}}};
    result.staleness = {{"view " + userText, 1, 40, 90}};
    result.operations = {.backup = 3h, .backfills = {userText + ".id"}};
    result.horizon = {18, 1.2};
    return result;
}

Results results(int designs, const std::string& userText = "tenant", decltype(design) make = design)
{
    Results all{.title = userText, .verdict = {{}, userText + " is best."}, .notModelled = {"locks"}};
    for (int index = 0; index < designs; ++index)
        all.designs.push_back(make(userText + std::to_string(index), userText));
    return all;
}

QString comparison(const Results& all, ComparisonOptions options = {})
{
    return QString::fromStdString(toComparison(all, options));
}

} // namespace

class TextTest : public QObject {
    Q_OBJECT

private slots:
    /// Widths are those of Unicode's East Asian Width property.
    void widthsAreInTerminalColumns()
    {
        QCOMPARE(widthOf("東京"), 4U);
        QCOMPARE(widthOf("e\u0301"), 1U);
        QCOMPARE(shortened("東京都千代田区", 9), "東京…田区");
        QCOMPARE(wrapped("one two three", 7), (std::vector<std::string>{"one two", "three"}));
        QCOMPARE(wrapped("東京都", 5), (std::vector<std::string>{"東京", "都"}));
    }

    void wideCharactersLineUp()
    {
        Page page({});
        page.grid({{{.align = Align::Left}, {}}, {{{{"東京"}}, {{"1"}}}, {{{"Bonn!"}}, {{"22"}}}}});
        QCOMPARE(page.text(), "  東京     1\n  Bonn!   22\n");
    }

    void noLineIsWiderThanThePage_data()
    {
        QTest::addColumn<int>("designs");
        QTest::addColumn<int>("width");
        for (const int designs : {1, 8}) {
            for (const int width : {static_cast<int>(leastWidth), 80, 100})
                QTest::addRow("%d designs in %d columns", designs, width) << designs << width;
        }
    }

    void noLineIsWiderThanThePage()
    {
        QFETCH(int, designs);
        QFETCH(int, width);
        const PageStyle style{static_cast<std::size_t>(width)};
        for (const std::string& name : {std::string("by_tenant"), repeated("長い名前", 40)}) {
            for (const QString& line : comparison(results(designs, name, eventful), {style, true}).split('\n'))
                QVERIFY2(widthOf(line.toStdString()) <= style.width, qPrintable(line));
        }
    }

    void usersTextCannotSteerTheTerminal()
    {
        // NOLINTNEXTLINE(misc-misleading-bidirectional): that is the input under test.
        const std::string text = toComparison(results(2, "a\x1b[2J\r\a\u009b\u202e\xff", eventful), {.details = true});
        for (const char* bytes : {"\x1b", "\r", "\a", "\u009b", "\xae", "\xff"})
            QCOMPARE(text.find(bytes), std::string::npos);
    }

    void colorAddsNothingButColor()
    {
        QString colored = comparison(results(2), {{.color = true}});
        QVERIFY(colored.contains("\x1b[31m✗"));
        const QRegularExpression codesAndPadding("\x1b\\[\\d+m| ");
        QCOMPARE(colored.remove(codesAndPadding), comparison(results(2)).remove(' '));
    }

    void figuresCarryIntervalsAndGoals()
    {
        const QString text = comparison(results(1));
        QVERIFY(text.contains("5.29 ±0.12 ms ✓"));
        QVERIFY(text.contains("≤ 20 ms"));
        QVERIFY(text.contains("p99 of read is 5.29 ms, above 4 ms"));
    }

    void aLopsidedIntervalIsGivenByItsEnds()
    {
        Results all = results(1);
        all.designs[0].headline[indexOf(Metric::P50)] = {6, 5, 80};
        QVERIFY(comparison(all).contains("5 ms to 80 ms"));
    }

    void anOverloadedDesignShowsNoLatency()
    {
        Results all = results(1);
        all.designs[0].overloaded = true;
        all.designs[0].goals.clear();
        const QString text = comparison(all, {.details = true});
        QVERIFY(text.contains("overloaded"));
        QVERIFY(!text.contains("5.29"));
    }

    void oneHotNodeAmongManyStandsOut()
    {
        Results all = results(1);
        all.designs[0].nodes.back().utilization = 1;
        QVERIFY(comparison(all).contains("▂▂▂▇"));
    }

    void sectionsWithNothingToSayAreLeftOut()
    {
        const QString steady = comparison(results(2));
        const QString changing = comparison(results(2, "tenant", eventful));
        for (const char* title : {"Events", "Rebalancing", "Outage", "Consistency", "Limits", "Operating", "Growth"})
            QVERIFY2(!steady.contains(title) && changing.contains(title), title);
        QVERIFY(!changing.contains("transfer cost"));
    }

    void whatTheRunDidNotCoverIsMarked()
    {
        Results all = results(1, "tenant", eventful);
        const QString text = comparison(all).simplified();
        for (const char* words : {"takes ~2 h", "p99 before 7 ms", "p99 after ~3 ms", "~ is estimated"})
            QVERIFY2(text.contains(words), words);

        const auto seconds = [&] {
            return QJsonDocument::fromJson(
                QByteArray::fromStdString(toJson(all)))["designs"][0]["rebalance"]["seconds"];
        };
        QCOMPARE(seconds().toDouble(), 7200);
        all.designs[0].rebalance.end = never;
        QVERIFY(comparison(all).contains("never ends"));
        QVERIFY(seconds().isNull());
    }

    void aBrokenRuleIsAMissedGoal()
    {
        Results all = results(1, "tenant", eventful);
        all.designs[0].goals.clear();
        QVERIFY(comparison(all).contains("✗ tenant0"));
        QVERIFY(comparison(all).contains("residency of tenant: tenant is on node 4."));
        QVERIFY(!comparison(all).contains("node 5"));
        QVERIFY(comparison(all, {.details = true}).contains("And on node 5."));
    }

    void otherNodesDoNotPassForIdleDataNodes()
    {
        Results all = results(1, "tenant", eventful);
        for (const std::size_t node : {1, 2, 3})
            all.designs[0].nodes[node].utilization = 0;
        const QString text = comparison(all, {.details = true}).simplified();
        for (const char* words :
             {"▇ 25% ▇", "joining · 0%", "leaving · 0%", "coordinator · 0%", "2 leaves at 1 min 30 s"})
            QVERIFY2(text.contains(words), words);
    }

    void jsonSurvivesBadTextAndNumbers()
    {
        Results all = results(1, "a\"\n\xff");
        all.designs[0].loadImbalance = std::numeric_limits<double>::quiet_NaN();
        all.designs[0].overall.latency.reset();
        all.designs[0].shards[0].bytes = {1e21};
        const QJsonDocument json = QJsonDocument::fromJson(QByteArray::fromStdString(toJson(all)));
        QCOMPARE(json["title"].toString(), "a\"\n\ufffd");
        QVERIFY(json["designs"][0]["load_imbalance"].isNull());
        QVERIFY(json["designs"][0]["latency_ms"].isNull());
        QCOMPARE(json["designs"][0]["shards"][0]["bytes"].toDouble(), 1e21);
    }
};

QTEST_APPLESS_MAIN(TextTest)
#include "tst_text.moc"
