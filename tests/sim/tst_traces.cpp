#include "models/core/zipf.h"
#include "models/workload/trace_fit.h"
#include "sim/cluster/arrivals.h"
#include "sim/estimate/estimate.h"
#include "sim/rebalance/plan.h"
#include "tests/support/run.h"

#include <QTemporaryDir>

#include <fstream>

using namespace shardlab;
using namespace std::chrono_literals;

namespace {

/// The arrivals of a run, as "milliseconds query key".
std::string played(const Draft& draft, std::uint64_t seed = 1)
{
    const Scenario scenario = draft.read();
    const Workload workload{scenario};
    Arrivals arrivals{workload, seed};
    std::string text;
    for (Arrival next = arrivals.nextOpen(); next.time != never; next = arrivals.nextOpen()) {
        const Stream& stream = workload.streams()[next.stream];
        const Field& key = *stream.steps.front().where.front();
        Dice dice{next.seed};
        text +=
            fmt::format("{}{:g} {} {}", text.empty() ? "" : ", ", toMilliseconds(next.time),
                        scenario.queries[indexOf(stream.query)].name,
                        workload.data().describe(stream.drawFirstRow(next.time, next.seed, dice).read(key), key.type));
    }
    return text;
}

QString mistakeIn(const Draft& draft)
{
    try {
        const Scenario scenario = readScenario(draft.text(), "draft.toml");
        const Workload workload{scenario};
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

} // namespace

class TracesTest : public QObject {
    Q_OBJECT

private:
    /// Ten seconds, with a read `q` and an update `w`.
    Draft tracing(std::string_view content)
    {
        const std::string file = m_folder.filePath(QString{"trace%1.csv"}.arg(++m_files)).toStdString();
        std::ofstream{file} << content;
        Draft draft;
        draft.set("run.duration", "'10s'").set("run.warmup", "'0s'").remove("clients.c.rate");
        draft.set("query.w", "{ table = 't', kind = 'update', where = ['id'] }");
        return draft.set("clients.c.trace.file", tomlString(file));
    }

    /// 50,000 reads in ten seconds, of Zipf 0.9 over 20,000 of the keys.
    Draft skewed()
    {
        const Distribution law = Distribution::zipf(20'000, 0.9, Order::Lowest);
        Dice dice{3};
        std::string content = "time,key,operation\n";
        for (int request = 0; request < 50'000; ++request)
            content += fmt::format("{},{},q\n", request / 5000, law.draw(dice) * 1000);
        return tracing(content).set("node_type.n.workers", 8).set("design.d.nodes", 4);
    }

    QTemporaryDir m_folder;
    int m_files = 0;

private slots:
    void requestsKeepTheirTimesKeysAndOperations()
    {
        Draft draft = tracing("time,key,operation\n100,7,q\n101,9,w\n101,7,q\n104,5,q\n103,8,w\n");
        QCOMPARE(played(draft), "0 q 7, 1000 w 9, 1500 q 7, 3000 w 8, 4000 q 5");
        QCOMPARE(played(draft, 2), played(draft));
        QCOMPARE(played(Draft{draft}.set("clients.c.trace.spread", "false")),
                 "0 q 7, 1000 w 9, 1000 q 7, 3000 w 8, 4000 q 5");
        QCOMPARE(played(Draft{draft}.set("clients.c.trace.speed", 10)), "0 q 7, 100 w 9, 150 q 7, 300 w 8, 400 q 5");
        QCOMPARE(played(Draft{draft}.set("clients.c.trace.unit", "'1ms'")), "0 q 7, 1 w 9, 1.5 q 7, 3 w 8, 4 q 5");
        QCOMPARE(played(Draft{draft}.set("run.duration", "'2s'")), "0 q 7, 1000 w 9, 1500 q 7");
        draft.set("clients.c.trace.skip", "'3s'").set("clients.c.trace.repeat", "true").set("run.duration", "'4s'");
        QCOMPARE(played(draft), "0 w 8, 1000 q 5, 2000 w 8, 3000 q 5");
        draft.append("[[event]]\nat = '1s'\naction = 'scale_traffic'\nfactor = 2\nfor = '1s'");
        QCOMPARE(played(draft), "0 w 8, 1000 q 5, 1500 w 8, 2000 q 5, 3000 w 8");
    }

    void otherFormsOfTimeKeyAndOperationAreRead()
    {
        Draft draft = tracing("at;op;user\n2025-03-01 12:00:00.25;GET;bob\n2025-03-01 12:00:01;SET;ann\n");
        draft.set("clients.c.trace.time", "'at'")
            .set("clients.c.trace.key", "'user'")
            .set("clients.c.trace.operation", "'op'");
        draft.set("clients.c.trace.queries.SET", "'w'").set("clients.c.trace.query", "'q'");
        QCOMPARE(played(Draft{draft}.set("clients.c.trace.keys", "'numbered'")), "0 q 75000001, 750 w 25000001");
        draft.set("table.t.columns.id", "{ kind = 'category', values = ['ann', 'bob', 'eve'] }");
        QCOMPARE(played(draft), "0 q bob, 750 w ann");
        QCOMPARE(played(tracing("Time,KEY\n1700000000.5,3\n1700000000.75,4\n").set("clients.c.trace.query", "'q'")),
                 "0 q 3, 250 q 4");
    }

    void mistakesNameTheirCause()
    {
        const auto mistake = [this](std::string_view content) { return mistakeIn(tracing(content)); };
        QVERIFY(mistake("when,key,operation\n1,2,q\n").contains("has no column \"time\""));
        QVERIFY(mistake("time,key,operation\n1,2,q\n,3,q\n").contains("request 2 of"));
        QVERIFY(mistake("time,key,operation\n1,2,GET\n").contains("no query is given for \"GET\""));
        QVERIFY(mistake("time,key,operation\n1,0,q\n").contains("has the key \"0\", which is no value of \"id\""));
        QVERIFY(mistake("time,key,operation\n1,1,q\n99000000000,1,q\n").contains("over a century"));
        QVERIFY(mistake("time,key,operation\n1700000000000,1,q\n").contains("may not be seconds"));
        QVERIFY(mistake("time,key,operation\n45730.5,1,q\n").contains("may not be seconds"));
        const Draft sound = tracing("time,key,operation\n1,2,q\n");
        QCOMPARE(mistakeIn(sound), "");
        QVERIFY(mistakeIn(Draft{sound}.set("clients.c.rate", 5)).contains("cannot go with trace"));
        QVERIFY(mistakeIn(Draft{sound}.set("clients.c.trace.skip", "'1h'")).contains("would play no request"));
        QVERIFY(mistakeIn(Draft{sound}.set("query.q.keys", 2)).contains("takes 2 keys"));
        QVERIFY(mistakeIn(Draft{sound}.set("clients.c.trace.file", "'absent.csv'")).contains("absent.csv"));
        std::filesystem::resize_file(m_folder.filePath(QString{"trace%1.csv"}.arg(m_files)).toStdString(),
                                     maxSampleBytes + 1);
        QVERIFY(mistakeIn(sound).contains("past the limit of 100 MB for a trace"));
    }

    void everyDesignAndTheEstimateMeetTheSameLoad()
    {
        Draft draft = skewed();
        draft.append("[design.e]\nextends = 'd'\nstrategy = 'range'\n[clients.other]\nrate = 100\nmix.w = 1");
        const Scenario scenario = draft.read();
        const Workload workload{scenario};
        const Results results = runAll(scenario);
        for (std::size_t index = 0; index < 2; ++index) {
            const DesignResult& result = results.designs[index];
            QCOMPARE(result.clients[0].requests.offered, 50'000U);
            VERIFY_NEAR(result.clients[1].requests.offered, 1000, 0.13);
            const auto demand = Estimator{Routes{workload, scenario.designs[index]}}.demand({});
            for (std::size_t shard = 0; shard < 4; ++shard) // The other group's 250 are random.
                QCOMPARE_LT(std::abs(static_cast<double>(result.shards[shard].operations) -
                                     10 * (demand[shard].reads + demand[shard].writes)),
                            65);
        }
        QCOMPARE(results.designs[0].hotKeys.at(0).key, "id = 1000");
        const Results half = runAll(draft.set("run.duration", "'5s'").read());
        QVERIFY(half.notModelled.back().starts_with("the 25,000 requests of trace"));
    }

    void rangesSplitUnderATracesLoad()
    {
        Draft draft = skewed();
        draft.set("design.d.strategy", "'range'").set("design.d.rebalance", "{ split_load = 1500, every = '1s' }");
        const Scenario scenario = draft.read();
        const Workload workload{scenario};
        const RebalancePlan plan = planRebalancing(workload, scenario.designs.front(), {});
        QCOMPARE(plan.result.splits, 3U);
        const auto demand = Estimator{*plan.history.cutovers.back().routes}.demand({});
        QCOMPARE_LT(std::ranges::max(demand, {}, &ShardDemand::reads).reads, 1500);
    }

    void aFitFindsTheLawThatMadeTheTrace()
    {
        const Draft draft = skewed();
        const std::string text = withFittedTraces(draft.text(), "draft.toml");
        const Scenario fitted = readScenario(text, "draft.toml");
        QVERIFY(!fitted.clients[0].trace);
        QCOMPARE(fitted.clients[0].rate, 5000.0);
        const Pick pick = fitted.queries[0].steps[0].pick.value();
        VERIFY_NEAR(pick.skew, 0.9, 0.03);
        VERIFY_NEAR(pick.among, 20'000, 0.1);
        QCOMPARE(pick.heavy.at(0).value, Value{1000});
        VERIFY_NEAR(pick.heavy.at(0).share, 1 / zipfSum(1, 20'000, 0.9), 0.08);
        const DesignResult result = runAll(fitted).designs.front();
        QCOMPARE(result.hotKeys.at(0).key, "id = 1000");
        VERIFY_NEAR(result.loadImbalance, run(draft).loadImbalance, 0.06);
        QVERIFY_THROWS_EXCEPTION(InputError, std::ignore = withFittedTraces(text, "draft.toml"));
    }

    void aPicksRanksMayBeFewerOrMoreThanItsValues()
    {
        const Distribution few = Distribution::popularity(1000, 1, Order::Lowest, {{2, 0.5}}, 4, 0);
        VERIFY_NEAR(few.shareOf(1), 0.5 * (1 / 2.0) / (1 / 2.0 + 1 / 3.0 + 1 / 4.0), 1e-9);
        VERIFY_NEAR(few.shareOf(4), few.shareOf(1) / 2, 1e-9);
        QCOMPARE(few.shareOf(5), 0.0);
        // YCSB's own constant for ten billion items.
        const Distribution folded = Distribution::popularity(1'000'000, 0.99, Order::Lowest, {}, 10'000'000'000, 0);
        VERIFY_NEAR(folded.shareOf(1), 1 / 26.46902820178302, 1e-4);
    }
};

QTEST_APPLESS_MAIN(TracesTest)
#include "tst_traces.moc"
