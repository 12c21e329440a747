#include "tests/support/run.h"
#include "ui/text/cautions.h"

#include <fmt/format.h>

using namespace shardlab;

namespace {

QString cautionsFor(const Draft& draft)
{
    return QString::fromStdString(fmt::format("{}", fmt::join(text::cautionsOf(run(draft)), " ")));
}

} // namespace

class CautionsTest : public QObject {
    Q_OBJECT

private slots:
    void aSteadyRunHasNone()
    {
        for (int seed = 1; seed <= 20; ++seed)
            QCOMPARE(cautionsFor(Draft{}.set("run.duration", "'70s'").set("run.seed", seed)), "");
    }

    void aPercentileNeedsTenRequestsBeyondIt()
    {
        // 5,000 requests are enough for p99, and half of what p99.9 needs.
        Draft draft = Draft{}.set("run.duration", "'20s'").set("node_type.n.workers", 8);
        QCOMPARE(cautionsFor(draft), "");
        QVERIFY(cautionsFor(draft.set("goals.p999", "'1s'")).contains("too short for p99.9, which needs 10,000"));
    }

    void aQueueThatIsStillFillingIsWarmingUp()
    {
        // 12,000 users who think for 10 s ask 1,200 a second of a node that does 1,000. The queue settles at 2,000,
        // and closes on that with a time constant of 10 s.
        Draft draft = Draft{}.remove("clients.c.rate").set("clients.c.users", 12'000).set("clients.c.think", "'10s'");
        draft.set("node_type.n.queue_limit", 100'000).set("run.warmup", "'0s'").set("run.duration", "'50s'");
        QVERIFY(cautionsFor(draft).contains("still warming up"));
        QCOMPARE(cautionsFor(draft.set("run.warmup", "'60s'").set("run.duration", "'200s'")), "");
    }

    void nearSaturationTheIntervalsStillHold()
    {
        // M/M/1 at 90%: the latency is exponential, with a mean of 10 ms.
        Scenario scenario = Draft{}.set("clients.c.rate", 900).set("run.duration", "'40s'").read();
        int held = 0;
        for (scenario.run.seed = 1; scenario.run.seed <= 200; ++scenario.run.seed) {
            const Estimate p99 = runAll(scenario).designs.front()[Metric::P99].value_or(Estimate{});
            const double truth = 1 + 10 * std::log(100);
            held += p99.low <= truth && truth <= p99.high ? 1 : 0;
        }
        QCOMPARE_GE(held, 180);
    }
};

QTEST_GUILESS_MAIN(CautionsTest)
#include "tst_cautions.moc"
