#include "sim/search/calibration.h"
#include "sim/search/nnls.h"
#include "tests/sim/search/source.h"
#include "tests/support/run.h"

using namespace shardlab;

namespace {

/// Two one-worker nodes. `q` asks one of them, and `all` both; the scenario guesses 1 ms for each.
Draft guessed()
{
    return Draft{}
        .set("design.d.nodes", 2)
        .set("query.all", "{ table = 't' }")
        .set("query.put", "{ table = 't', kind = 'insert' }");
}

/// By the utilization law, for 2 ms, 3 ms and a background of 5%.
std::string lawful(const std::vector<std::pair<double, double>>& rates)
{
    std::string table = "time,q,all,utilization\n";
    for (const auto& [one, all] : rates)
        table += fmt::format("noon,{},{},{:.4f}\n", one, all, 0.05 + (one * 2e-3 + 2 * all * 3e-3) / 2);
    return table;
}

const std::vector<std::pair<double, double>> varied{{100, 10}, {300, 20}, {200, 90}, {50, 120}, {400, 60}, {20, 5}};

} // namespace

class CalibrationTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    Calibration fit(const std::string& table, const Draft& draft = guessed())
    {
        return calibrate(sourceOf(draft), 0, m_scratch.write("today.csv", table)).value();
    }

private slots:
    void noUnknownGoesBelowZero()
    {
        // Unconstrained, (2, -1) fits exactly. With the second at zero, the first is the mean of 2 and 1.
        const LeastSquares squares = solveNonNegative({{{1, 0}, 2}, {{0, 1}, -1}, {{1, 1}, 1}}, {1, 1});
        VERIFY_NEAR(squares.solution[0], 1.5, 1e-6);
        QCOMPARE(squares.solution[1], 0.0);
        VERIFY_NEAR(squares.squaredError, 1.5, 1e-6);
    }

    void followsTheUtilizationLaw()
    {
        const Calibration result = fit(lawful(varied));
        VERIFY_NEAR(result.queries[0].fitted.value, 2, 1e-3);
        VERIFY_NEAR(result.queries[1].fitted.value, 3, 1e-3);
        VERIFY_NEAR(result.background, 0.05, 1e-2);
        QCOMPARE_LT(result.series.front().error, 1e-3);
    }

    void marksWhatItWritesAsMeasured()
    {
        const Draft draft = guessed().set("query.q.service", "{ p50 = '1ms', p99 = '4ms' }");
        const std::string text = withCalibration(draft.text(), fit(lawful(varied), draft));
        const Scenario scenario = readScenario(text, "draft.toml");
        VERIFY_NEAR(toMilliseconds(scenario.queries[0].steps[0].service.mean), 2, 0.01);
        VERIFY_NEAR(toMilliseconds(scenario.queries[1].steps[0].service.mean), 3, 0.01);
        QCOMPARE(QString::fromStdString(text).count("# measured: fitted to 6 rows of today.csv"), 2);
    }

    void saysWhenItCannotTellQueriesApart()
    {
        const Calibration result = fit(lawful({{100, 10}, {200, 20}, {300, 30}, {400, 40}, {150, 15}, {50, 5}}));
        QCOMPARE(result.settledCount(), 0U);
        QVERIFY2(result.notes.front().find("cannot tell q from all") != std::string::npos,
                 result.notes.front().c_str());
        QCOMPARE(withCalibration(guessed().text(), result), guessed().text());
    }

    void latencyTellsThemApart()
    {
        // One M/G/1 node with exponential times of 2 ms and 5 ms: Pollaczek and Khinchine's wait, and a round trip.
        std::string table = "q,put,utilization,q latency,put_latency_ms\n";
        for (const double rate : {40, 80, 120, 160, 200, 240}) {
            const double load = rate * (2e-3 + 5e-3 / 5);
            const double wait = 1e3 * rate * (4e-6 + 25e-6 / 5) / (1 - load);
            table +=
                fmt::format("{},{},{:.2f}%,{:.0f}us,{:.3f}\n", rate, rate / 5, 100 * load, 1e3 * (3 + wait), 6 + wait);
        }
        const Calibration result = fit(table, guessed().set("design.d.nodes", 1));
        QCOMPARE(result.settledCount(), 2U);
        VERIFY_NEAR(result.queries[0].fitted.value, 2, 0.02);
        VERIFY_NEAR(result.queries[1].fitted.value, 5, 0.02);
    }

    void recoversTheTimesOfASimulatedSystem()
    {
        Draft system =
            guessed().set("run.duration", "'210s'").set("design.d.replicas", 2).set("node_type.n.workers", 2);
        const Draft scenario = system;
        system.set("query.q.service", "'1.7ms'").set("query.put.service", "'4ms'");
        std::string table = "q,put,cpu,latency\n";
        for (const auto& [reads, writes] : varied) {
            const DesignResult day =
                run(system.set("clients.c", fmt::format("{{ rate = {}, mix = {{ q = {}, put = {} }} }}", reads + writes,
                                                        reads, writes)));
            table += fmt::format("{},{},{:.5f},{:.4f}\n", reads, writes,
                                 (day.nodes[0].utilization + day.nodes[1].utilization) / 2, meanOf(day.overall));
        }
        const Calibration result = fit(table, scenario);
        VERIFY_NEAR(result.queries[0].fitted.value, 1.7, 0.04);
        VERIFY_NEAR(result.queries[1].fitted.value, 4, 0.04);
    }

    void readsWhatASpreadsheetSaves()
    {
        const Calibration result = fit("\xEF\xBB\xBFLoad test\r\n\r\nQ;All;Utilization "
                                       "(%)\r\n100;10;18,0\r\n300;20;41,0\r\n200;90;52,0\r\n50;120;46,0\r\n"
                                       "400;60;63,0\r\n20;5;8,5\r\n;7;9,5\r\n");
        VERIFY_NEAR(result.queries[1].fitted.value, 3, 1e-3);
        QCOMPARE(result.source, "6 rows of today.csv");
    }

    void refusesWhatItCannotUse_data()
    {
        QTest::addColumn<QString>("table");
        QTest::newRow("no column is named after a query") << "reads,utilization\n1,0.5\n";
        QTest::newRow("no column named \"utilization\"") << "q,all\n1,5\n";
        QTest::newRow("today.csv:3: q: cannot be") << "q,utilization\n1,0.5\n-4,0.5\n";
        QTest::newRow("up to 100%") << "q,utilization\n1,340%\n";
        QTest::newRow("Give a time") << "q,utilization,latency\n1,0.5,3GB\n";
        QTest::newRow("\"1.200\" could have a thousands separator") << "q;utilization\n1.200;26.2%\n950;21.5%\n";
        QTest::newRow("Write thousands without a separator") << "q,utilization\n1.200,26%\n";
        QTest::newRow("measure the same") << "q,utilization,cpu\n1,0.5,0.5\n";
    }

    void refusesWhatItCannotUse()
    {
        QFETCH(QString, table);
        const QString refusal = refusalOf([&] { return fit(table.toStdString()); });
        QVERIFY2(refusal.contains(QTest::currentDataTag()), qPrintable(refusal));
    }
};

QTEST_APPLESS_MAIN(CalibrationTest)
#include "tst_calibration.moc"
