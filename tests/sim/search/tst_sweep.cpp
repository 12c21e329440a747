#include "sim/search/journal.h"
#include "sim/search/luck.h"
#include "sim/search/sensitivity.h"
#include "tests/sim/search/source.h"
#include "tests/support/run.h"
#include "ui/text/studies.h"

using namespace shardlab;

namespace {

Draft brief()
{
    return Draft{}.set("run.duration", "'30s'").append("[design.e]\nextends = 'd'\nnodes = 2");
}

SweepRequest grid()
{
    return {{parseAxis("clients.c.rate=100..700:200"), parseAxis("query.q.service=0.5ms,1ms")}};
}

Sweep sweep(const Draft& draft, const SweepRequest& request, unsigned threads = 0)
{
    return runSweep(sourceOf(draft), request, {threads}).value();
}

} // namespace

class SweepTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private slots:
    void readsListsAndRanges_data()
    {
        QTest::addColumn<QString>("written");
        QTest::addColumn<QString>("values");
        QTest::newRow("a list") << "4, 8,12,8" << "4|8|12";
        QTest::newRow("whole numbers") << "1..3,10" << "1|2|3|10";
        QTest::newRow("a step that does not add up exactly") << "0..0.3:0.1" << "0|0.1|0.2|0.3";
        QTest::newRow("mixed units") << "1ms..2ms:500us" << "1ms|1.5ms|2ms";
        QTest::newRow("a factor") << "1_000_000_000..9e9:x3" << "1000000000|3000000000|9000000000";
        QTest::newRow("shares from zero") << "0..50%:25%" << "0%|25%|50%";
        QTest::newRow("commas inside values") << R"(["a", "b"],"c,d",hash)" << R"(["a", "b"]|"c,d"|hash)";
    }

    void readsListsAndRanges()
    {
        QFETCH(QString, written);
        QStringList values;
        for (const std::string& value : parseAxis("a.b=" + written.toStdString()).values)
            values.append(QString::fromStdString(value));
        QTEST(values.join('|'), "values");
    }

    void refusesBeforeItSimulates_data()
    {
        QTest::addColumn<QStringList>("axes");
        QTest::addColumn<QString>("message");
        const auto row = [](const QStringList& axes, const char* message) {
            QTest::newRow(message) << axes << message;
        };
        row({"clients.c.rate"}, "not a dotted key");
        row({"clients.c.rate=1,,2"}, "is missing");
        row({"clients.c.rate=9..1"}, "does not rise");
        row({"query.q.service=1ms..5ms"}, "needs a step");
        row({"query.q.service=1ms..5GB:1ms"}, "one kind of unit");
        row({"clients.c.rate=1..1e15"}, "more than the 10,000");
        row({"clients.c.rate=1..200", "run.seed=1..200"}, "makes 40,000 points");
        row({"clients.c.rat=1,2"}, "rate");
        row({"design.d.nodes=1,many"}, "--vary design.d.nodes=many");
        row({"design.d.shards=2x"}, "no number there");
    }

    void refusesBeforeItSimulates()
    {
        QFETCH(QStringList, axes);
        QFETCH(QString, message);
        const QString refusal = refusalOf([&] {
            SweepRequest request;
            for (const QString& axis : axes)
                request.axes.push_back(parseAxis(axis.toStdString()));
            return sweep(brief().set("run.duration", "'1y'"), request);
        });
        QVERIFY2(refusal.contains(message), qPrintable(refusal));
    }

    void eachPointIsTheRunThatItNames()
    {
        const Sweep whole = sweep(brief(), grid());
        const Results run = runAll(brief().set("clients.c.rate", 500).set("query.q.service", "'0.5ms'").read());
        QCOMPARE(whole.points[4]->designs[1].figure(Metric::P99), run.designs[1][Metric::P99]->value);
        QCOMPARE(text::toJson(sweep(brief(), grid(), 1)), text::toJson(sweep(brief(), grid(), 13)));
    }

    void starsAndMultiplesReachEveryDesign()
    {
        const Sweep doubled = sweep(brief(), {{parseAxis("design.*.nodes=2x"), parseAxis("design.*.replicas=1,2")}});
        QCOMPARE(doubled.points[0]->designs[0].figure(Metric::Cost), 200);
        QCOMPARE(doubled.points[0]->designs[1].figure(Metric::Cost), 400);
    }

    void multiplesRoundCountsAndNothingElse()
    {
        Draft draft = brief().set("table.t.rows", "1.001e3").set("query.count", "{ table = 't' }");
        draft.set("clients.c.mix", "{ q = 1, count = 1 }").set("design.e.nodes", "{ eu = 3 }");
        const auto point = [&](const char* axis) { return *sweep(draft, {{parseAxis(axis)}}).points[0]; };
        QCOMPARE(point("table.t.rows=0.5x").problem, "");
        QCOMPARE(point("design.e.nodes=1.4x").designs[1].figure(Metric::Cost), 400);
        QCOMPARE(point("clients.c.mix.count=0.4x").designs[1].figure(Metric::Utilization),
                 point("clients.c.mix.count=0.4").designs[1].figure(Metric::Utilization));
    }

    void valuesThatClashLeaveAGap()
    {
        const Sweep copies = sweep(brief(), {{parseAxis("design.*.nodes=2,3"), parseAxis("design.*.replicas=1,3")}});
        QVERIFY(!copies.points[1]->problem.empty() && copies.points[3]->problem.empty());
    }

    void partsMergeToTheSameBytes()
    {
        std::vector<std::filesystem::path> files;
        for (const char* part : {"3/3", "1/3", "2/3"}) {
            QVERIFY(files.empty() || refusalOf([&] { return mergeJournals(files); }).contains("the parts lack"));
            SweepRequest request = grid();
            request.part = SweepPart::parse(part);
            request.journal = files.emplace_back(m_scratch / std::string(1, part[0]));
            QCOMPARE_LT(sweep(brief(), request).doneCount(), 4U);
        }
        const Sweep merged = mergeJournals(files);
        const Sweep whole = sweep(brief(), grid());
        QCOMPARE(text::toJson(merged) + text::toCsv(merged), text::toJson(whole) + text::toCsv(whole));
    }

    void resumesWhereverAKillCutsTheFile()
    {
        SweepRequest request = grid();
        request.journal = m_scratch / "cut";
        std::size_t resumed = 0;
        request.resumed = [&](std::size_t done) { resumed = done; };
        const std::string whole = text::toJson(sweep(brief(), request));
        const auto size = file_size(request.journal);
        for (const auto& [kept, done] : {std::pair<std::uintmax_t, std::size_t>{size - 20, 7}, {20, 0}, {0, 0}}) {
            resize_file(request.journal, kept);
            resumed = 0;
            QCOMPARE(text::toJson(sweep(brief(), request)), whole);
            QCOMPARE(resumed, done);
            QCOMPARE(text::toJson(mergeJournals(std::array{request.journal})), whole);
        }
    }

    void neverResumesFromOtherInputs()
    {
        const auto data = m_scratch.write("rows.csv", "id\n1\n2\n3\n");
        ScenarioSource source{brief().set("table.t", "{ sample = 'rows.csv' }").text(), m_scratch / "s.toml"};
        SweepRequest request = grid();
        request.journal = m_scratch / "guarded";
        const auto refusal = [&] { return refusalOf([&] { return runSweep(source, request); }); };
        QCOMPARE(refusal(), "");
        source.overrides = {"run.seed=2"};
        QVERIFY(refusal().contains("another sweep"));
        source.overrides.clear();
        std::ignore = m_scratch.write("rows.csv", "id\n1\n2\n4\n");
        QVERIFY(refusal().contains("another sweep"));
        request.journal = data;
        QVERIFY(refusal().contains("holds no sweep"));
        QCOMPARE(file_size(data), 9U);
    }

    void theWinnerChangesWhereTheoryPutsIt()
    {
        // One node is 50% busy, and passes 70% at 1.4 times the traffic or the work. Two nodes then win.
        Draft draft =
            brief().set("run.duration", "'200s'").set("goals.utilization", "'70%'").set("node_type.n.storage", "'1TB'");
        draft.set("table.t.rows", 1e6);
        const Sensitivity result = studySensitivity(sourceOf(draft)).value();
        QCOMPARE(result.winner, "d");
        for (const AssumptionEffect& effect : std::span{result.effects}.first(2)) {
            QVERIFY(effect.label == "traffic of c" || effect.label == "work of q");
            VERIFY_NEAR(*effect.higher.turn, 1.4, 0.04);
            VERIFY_NEAR(*effect.higher.utilization, effectFactor - 1, 0.01);
            QCOMPARE(effect.higher.successor, "e");
            QVERIFY(!effect.lower.turn);
        }
        QVERIFY(std::isinf(result.effects[2].margin()));

        const ScenarioSource measured{withComment(draft.text(), {"clients", "c", "rate"}, "measured: Monday"),
                                      "draft.toml"};
        QCOMPARE(studySensitivity(measured)->measured, std::vector<std::string>{"traffic of c"});
    }

    void twoWhalesShareOneOfFourNodesInAQuarterOfTheDeals()
    {
        Draft draft =
            Draft{}.set("run.duration", "'30s'").set("clients.c.rate", 1000).set("goals.utilization", "'60%'");
        draft.set("table.t.columns.tenant",
                  "{ kind = 'integer', distinct = 5000, heavy = { 1.traffic = '35%', 2.traffic = '35%' } }");
        draft.set("query.q.where", "['tenant']").set("design.d", "{ key = ['tenant'], nodes = 4 }");
        const DesignLuck luck = studyLuck(draft.read(), {}, 200)->designs.front();
        VERIFY_NEAR(luck.holding, 0.75, 0.17); // Four standard errors.
        VERIFY_NEAR(luck.typical.utilization, 0.35 + 0.3 / 4, 0.05);
        VERIFY_NEAR(luck.unlucky.utilization, 0.7 + 0.3 / 4, 0.05);
        QCOMPARE(luck.unlucky.neighbours.size(), 2U);
        QVERIFY(!run(draft.set("run.luck", static_cast<double>(luck.unlucky.luck))).goalsMet);
    }

    void aSamplesValuesAreNotDealt()
    {
        const auto file = m_scratch.write("real.csv", "id\n1\n1\n1\n2\n2\n3\n4\n");
        Draft draft = brief().set("table.t", "{ sample = " + tomlString(file.string()) + " }");
        const DesignLuck luck = studyLuck(draft.read(), {1}, 10)->designs.front();
        QCOMPARE(luck.utilizations.front(), luck.utilizations.back());
    }
};

QTEST_APPLESS_MAIN(SweepTest)
#include "tst_sweep.moc"
