#include "sim/plan/trial_length.h"
#include "sim/search/study_effort.h"
#include "tests/sim/search/source.h"

using namespace shardlab;

namespace {

/// 500 requests a second for ten million seconds.
Draft longRun()
{
    return Draft().set("run.duration", "'10000000s'").set("design.d.nodes", 100);
}
constexpr double requests = 5e9;

Effort effortOfRun(const Draft& draft)
{
    const Scenario scenario = draft.read();
    return effortOf(scenario, repeatsOf(scenario, {}));
}

QString warningOf(const Draft& draft)
{
    return QString::fromStdString(forewarningOf(effortOfRun(draft), 1, {}));
}

} // namespace

class EffortTest : public QObject {
    Q_OBJECT

private slots:
    void aShortRunSaysNothing() { QCOMPARE(warningOf(Draft()), ""); }

    void operationsAreRateTimesDurationTimesFanOut()
    {
        VERIFY_NEAR(effortOfRun(longRun()).operations, requests, 1e-6);
        VERIFY_NEAR(effortOfRun(longRun().remove("query.q.where")).operations, 100 * requests, 1e-6);
        VERIFY_NEAR(effortOfRun(longRun().set("run.replications", 4)).operations, 4 * requests, 1e-6);
        VERIFY_NEAR(effortOfRun(longRun().append("[design.e]\nextends = 'd'")).operations, 2 * requests, 1e-6);
        VERIFY_NEAR(effortOfRun(longRun().set("query.q.kind", "'update'").append("replicas = 3")).operations,
                    3 * requests, 1e-6);
        const char* tripled = "[[event]]\nat = '5000000s'\naction = 'scale_traffic'\nfactor = 3";
        VERIFY_NEAR(effortOfRun(longRun().append(tripled)).operations, 2 * requests, 1e-3);
    }

    /// By its words the query could go to all 10,000 shards, but its interval lies in one or two.
    void aPrunedScanIsNoCauseForAlarm()
    {
        const Draft draft = Draft()
                                .remove("query.q.where")
                                .set("query.q.range", "{ column = 'id', width = 10 }")
                                .append("strategy = 'range'\nshards = 10_000");
        VERIFY_NEAR(effortOfRun(draft).operations, 500 * 1010, 0.01);
        QCOMPARE(warningOf(draft), "");
    }

    /// One worker answers 1,000 a second, however many users ask.
    void aClosedLoopSendsOnlyWhatIsAnswered()
    {
        const Draft draft = longRun()
                                .set("design.d.nodes", 1)
                                .remove("clients.c.rate")
                                .set("clients.c.users", 100)
                                .set("clients.c.think", "'0s'");
        VERIFY_NEAR(effortOfRun(draft).operations, 1000 * 1e7, 0.05);
    }

    void theWarningNamesTheCause()
    {
        QCOMPARE(warningOf(longRun()), "this will take about 8 minutes, for 5 billion operations. To be done sooner, "
                                       "shorten run.duration, or lower run.replications or the clients' rates");
        const QString wide = warningOf(longRun().remove("query.q.where"));
        QVERIFY2(wide.contains("about 14 hours") && wide.contains("100 for each request"), qPrintable(wide));
    }

    /// Half of 1,000 TB moves, in pieces of 256 kB.
    void movesCountWhereNodesFeelThem()
    {
        Draft draft = longRun()
                          .set("design.d.nodes", 10)
                          .set("clients.c.rate", 1)
                          .set("table.t.rows", "1_000_000_000_000")
                          .append("shards = 20\nrebalance = { parallel = 10, rate = '10MB/s' }")
                          .append("[[event]]\nat = '20s'\naction = 'add_nodes'\ncount = 10");
        QCOMPARE(warningOf(draft), "");
        draft.set("node_type.n.bandwidth", "'1GB/s'");
        VERIFY_NEAR(effortOfRun(draft).pieces, 0.5e15 / 256e3, 1e-3);
        QVERIFY(warningOf(draft).contains("rebalance.parallel"));
    }

    void aSweepCountsItsOwnValuesAndItsOwnPart()
    {
        SweepRequest request{.axes = {parseAxis("clients.c.rate=500,1000,1500"), parseAxis("run.seed=1..4")}};
        VERIFY_NEAR(effortOfSweep(sourceOf(longRun()), request).operations, 4 * (1 + 2 + 3) * requests, 1e-6);
        request.part = {1, 4};
        VERIFY_NEAR(effortOfSweep(sourceOf(longRun()), request).operations, (1 + 2 + 3) * requests, 1e-6);
    }

    void aPlanShortensOnlySteadyRuns()
    {
        const Scenario steady = longRun().read();
        QCOMPARE(describeWait(effortOf(steady, repeatsOfPlan(steady, {})), 1), "");
        const Scenario eventful = longRun().append("[[event]]\nat = '20s'\naction = 'fail_node'\nnode = 0").read();
        QCOMPARE_GT(effortOf(eventful, repeatsOfPlan(eventful, {})).operations, 5 * requests);
    }
};

QTEST_GUILESS_MAIN(EffortTest)
#include "tst_effort.moc"
