#include "sim/metrics/detail.h"
#include "sim/metrics/noise.h"
#include "tests/support/run.h"
#include "ui/text/json.h"

#include <numeric>

using namespace shardlab;

namespace {

DesignResult runInDetail(const Draft& draft)
{
    return compare(draft.read(), {.detail = true}).value().designs.front();
}

double meanOfRow(const Series& series, std::size_t row)
{
    double sum = 0;
    for (std::size_t step = 0; step < series.steps; ++step)
        sum += series.at(row, step);
    return sum / static_cast<double>(series.steps);
}

Use meanOf(std::span<const Use> uses)
{
    const Use sum =
        std::accumulate(uses.begin(), uses.end(), Use{}, [](Use all, const Use& use) { return all += use; });
    const auto count = static_cast<float>(uses.size());
    return {sum.reads / count, sum.writes / count, sum.busyWorkers / count, sum.counted};
}

/// Three reads of 1 ms to each update of 4 ms, on four shards.
Draft readsAndWrites()
{
    return Draft{}
        .idle()
        .constant()
        .set("design.d.shards", 4)
        .set("clients.c.mix", "{ q = 3, w = 1 }")
        .append("[query.w]\ntable = 't'\nkind = 'update'\nwhere = ['id']\nservice = '4ms'\ndistribution = 'constant'");
}

/// Half of the rows, and so of the requests, are in DE.
Draft countries()
{
    return Draft{}
        .idle()
        .set("table.t.columns.country", "{ kind = 'category', values = { DE = 50, FR = 30, US = 20 } }")
        .set("query.q.where", "['country']")
        .set("design.d.key", "['country']")
        .set("design.d.shards", 2);
}

} // namespace

class DetailTest : public QObject {
    Q_OBJECT

private slots:
    void itChangesNoOtherFigure_data()
    {
        QTest::addColumn<QString>("file");
        for (const char* file : {"scenarios/multi-tenant", "scenarios/transactions", "scenarios/three-continents",
                                 "tests/ui/changing", "tests/ui/tangled"})
            QTest::newRow(file) << file;
    }

    void itChangesNoOtherFigure()
    {
        QFETCH(const QString, file);
        const std::filesystem::path path = SHARDLAB_SOURCE_DIR "/" + file.toStdString() + ".toml";
        Scenario scenario = readScenario(loadScenarioText(path), path);
        if (file.startsWith("scenarios"))
            scenario.run = {.duration = std::chrono::seconds(3), .seed = 1, .replications = 2};
        const Results plain = runAll(scenario);
        const Results detailed = compare(scenario, {.detail = true}).value();
        QVERIFY(!plain.designs.front().detail && detailed.designs.front().detail);
        QVERIFY(text::toJson(plain, {.series = true}) == text::toJson(detailed, {.series = true}));
    }

    // Each shard gets 9,400 reads and 3,100 writes, so 7% is four standard errors.
    void readsAndWritesFollowTheMix()
    {
        const DesignResult result = runInDetail(readsAndWrites().set("run.replications", 2));
        for (std::size_t shard = 0; shard < 4; ++shard) {
            VERIFY_NEAR(meanOfRow(result.detail->reads, shard), 500 * 0.75 / 4, 0.07);
            VERIFY_NEAR(meanOfRow(result.detail->writes, shard), 500 * 0.25 / 4, 0.07);
            VERIFY_NEAR(meanOfRow(result.detail->reads, shard) + meanOfRow(result.detail->writes, shard),
                        meanOfRow(result.timeline.shards.operationsPerSecond, shard), 1e-5);
            const Use updates = meanOf(result.detail->queries.of(idAt<ShardId>(shard), 1));
            QCOMPARE(updates.reads, 0.0F);
            VERIFY_NEAR(updates.busyWorkers, meanOfRow(result.detail->writes, shard) * 0.004, 1e-5);
        }
    }

    void theShardsOfANodeMakeUpItsLoad()
    {
        const DesignResult result = runInDetail(readsAndWrites().set("design.d.nodes", 2).set("design.d.replicas", 2));
        QCOMPARE(result.detail->work.size(), 8U);
        std::array<double, 2> busy{};
        for (const ShardWork& work : result.detail->work)
            busy.at(indexOf(work.node)) += work.busyWorkers;
        for (std::size_t node = 0; node < 2; ++node) {
            VERIFY_NEAR(busy.at(node), result.nodes[node].utilization * 512, 1e-3);
            VERIFY_NEAR(busy.at(node), (375 * 0.001 / 2) + (125 * 0.004), 0.04); // Half the reads, and every write.
        }
    }

    void aKeyGetsItsShareOfTheRequests()
    {
        // 2,000,000 requests, so that only an eighth of them are sampled.
        const DesignResult result = runInDetail(countries().set("clients.c.rate", 20'000));
        QCOMPARE(result.detail->keys.size(), 3U);
        const auto germany = std::ranges::find(result.detail->keys, "country = DE", &KeyUse::key);
        QVERIFY(germany != result.detail->keys.end());
        QCOMPARE(germany->shard, result.hotKeys.front().shard);
        VERIFY_NEAR(meanOf(germany->uses).reads, 10'000, 0.02);
        VERIFY_NEAR(meanOf(germany->uses).busyWorkers, 10, 0.02);

        const LargeKey& largest = result.detail->arrangements.front()->largeKeys.front();
        QCOMPARE(largest.key, "country = DE");
        QCOMPARE(largest.shard, germany->shard);
        VERIFY_NEAR(largest.bytes.count, 50e9, 1e-6);
    }

    void aThinnedSampleStillEstimatesTheRate()
    {
        // 1,500,000 keys, of which a run keeps at most 400,000.
        const DesignResult result = runInDetail(countries().set("query.q.keys", 30));
        const auto germany = std::ranges::find(result.detail->keys, "country = DE", &KeyUse::key);
        QCOMPARE_LT(meanOf(germany->uses).counted, 200'000U);
        VERIFY_NEAR(meanOf(germany->uses).reads, 500 * 30 * 0.5, 0.03);
    }

    void aKeyIsHotOnlyWhileItIsHeated()
    {
        const DesignResult result = runInDetail(
            Draft{}
                .idle()
                .set("design.d.shards", 4)
                .append("[[event]]\nat = '60s'\nfor = '25s'\naction = 'heat_key'\nkey = { id = 7 }\nshare = '20%'"));
        QCOMPARE(result.detail->keys.size(), 1U);
        const KeyUse& key = result.detail->keys.front();
        QCOMPARE(key.key, "id = 7");
        VERIFY_NEAR(meanOf(std::span(key.uses).subspan(10, 5)).reads, 100, 0.08);
        QCOMPARE(meanOf(std::span(key.uses).first(10)).counted + meanOf(std::span(key.uses).last(5)).counted, 0U);
    }

    void rangesAreCutWhereverTheyEverAre()
    {
        const DesignResult result =
            runInDetail(Draft{}.idle().append("strategy = 'range'\nshards = 2\nboundaries = [40_000_001]\n"
                                              "[[event]]\nat = '60s'\naction = 'split_shard'\nshard = 0"));
        const Detail& detail = *result.detail;
        QCOMPARE(detail.ranges.key, "id");
        QCOMPARE(detail.ranges.starts.size(), 3U);
        QCOMPARE(detail.ranges.starts[0], "…");
        VERIFY_NEAR(std::stod(detail.ranges.starts[1]), 20e6, 0.01);
        QCOMPARE(detail.ranges.starts[2], "40000001");
        QCOMPARE(detail.arrangements.front()->rangeShards, (std::vector{ShardId{0}, ShardId{0}, ShardId{1}}));
        QCOMPARE(detail.arrangements.back()->rangeShards, (std::vector{ShardId{0}, ShardId{2}, ShardId{1}}));
        QCOMPARE(detail.arrangements.front()->shards.size(), 2U);
        QCOMPARE(detail.arrangements.back()->shards.size(), 3U);
    }

    void aShardChangesNodeWhenItsMoveEnds()
    {
        const DesignResult result =
            runInDetail(Draft{}
                            .idle()
                            .set("table.t.rows", 1'000'000)
                            .set("design.d.nodes", 2)
                            .append("shards = 2\n[[event]]\nat = '30s'\naction = 'move_shard'\nshard = 0\nnode = 1"));
        const MoveResult& move = result.rebalance.moves.at(0);
        QCOMPARE(move.shard, ShardId{0});
        const auto step = static_cast<std::size_t>(toSeconds(move.end)) - 10; // Steps of 1 s, after the warm-up.
        QCOMPARE(result.detail->arrangements.at(step - 1)->map.primaryOf(ShardId{0}), NodeId{0});
        QCOMPARE(result.detail->arrangements.at(step)->map.primaryOf(ShardId{0}), NodeId{1});
    }

    void linksCarryTheWritesAndTheirReplication()
    {
        const DesignResult result =
            runInDetail(Draft{}
                            .idle()
                            .constant()
                            .set("network.between", "[{ regions = ['eu', 'us'], rtt = '80ms' }]")
                            .set("query.q.kind", "'update'")
                            .set("clients.c.region", "'us'")
                            .set("design.d.nodes", "{ eu = 1, us = 1 }")
                            .append("replicas = 2\nprimary_region = 'eu'"));
        const std::size_t eu = result.regions[0].name == "eu" ? 0 : 1;
        const Link& asked = result.detail->links.at(((1 - eu) * 2) + eu);
        const Link& copied = result.detail->links.at((eu * 2) + 1 - eu);
        for (const Link& link : {asked, copied}) {
            VERIFY_NEAR(link.operationsPerSecond, 500, 0.02);
            VERIFY_NEAR(link.bytes.count, link.operationsPerSecond * 1000, 1e-9);
            VERIFY_NEAR(link.latency.value_or(0), 81, 1e-9);
        }
        QCOMPARE(asked.replicationPerSecond, 0.0);
        QCOMPARE(copied.replicationPerSecond, copied.operationsPerSecond);
        QVERIFY(!result.detail->links.front().latency && !result.detail->links.back().latency);
    }

    // The slowest of k exponential times is below -ln(1 - q^(1/k)) means with chance q.
    void latencyGrowsWithShardsAsTheSlowestOfThemDoes()
    {
        const DesignResult result = runInDetail(Draft{}
                                                    .idle()
                                                    .set("network.jitter", 0.0)
                                                    .set("design.d.shards", 16)
                                                    .set("clients.c.mix", "{ q = 1, all = 1 }")
                                                    .append("[query.all]\ntable = 't'\nservice = '1ms'\nmerge = '0s'"));
        const std::vector<FanOutLatency>& fanOuts = result.detail->overall.fanOuts;
        QCOMPARE(fanOuts.size(), 2U);
        QCOMPARE(fanOuts.back().shards, 16.0);
        for (const FanOutLatency& fanOut : fanOuts) {
            VERIFY_NEAR(fanOut.p50, 1 - std::log(1 - std::pow(0.5, 1 / fanOut.shards)), 0.02);
            VERIFY_NEAR(fanOut.p99, 1 - std::log(1 - std::pow(0.99, 1 / fanOut.shards)), 0.05);
        }
        QCOMPARE(result.detail->byQuery[1].fanOuts.at(0).requests, result.queries[1].requests.succeeded);
    }

    void eachQueryHasItsOwnLatencyOverTime()
    {
        const DesignResult result =
            runInDetail(readsAndWrites()
                            .set("network.jitter", 0.0)
                            .append("[[event]]\nat = '60s'\naction = 'slow_node'\nnode = 0\nfactor = 3"));
        const std::vector<TrafficStep>& updates = result.detail->byQuery[1].traffic;
        QCOMPARE(updates.size(), 50U); // 12,500 requests make no more steps of 200.
        VERIFY_NEAR(updates.front().p99.value_or(0), 1 + 4, 1e-6);
        VERIFY_NEAR(updates.back().p50.value_or(0), 1 + 12, 1e-6);
        VERIFY_NEAR(result.detail->byQuery[0].traffic.back().p50.value_or(0), 1 + 3, 1e-6);
    }

    // Two intervals of ±3 and ±4 give their difference one of ±5.
    void aDifferenceIsNoiseWithinItsOwnInterval()
    {
        QVERIFY(withinNoise({10, 7, 13}, {14.9, 10.9, 18.9}));
        QVERIFY(!withinNoise({15.1, 11.1, 19.1}, {10, 7, 13}));
        QVERIFY(!withinNoise({10, 0, 10.1}, {11, 10.9, 30})); // Only the sides that face each other count.
        QVERIFY(withinNoise({0, 0, 0}, {0, 0, 0}) && !withinNoise({100, 100, 100}, {101, 101, 101}));
    }
};

QTEST_GUILESS_MAIN(DetailTest)
#include "tst_detail.moc"
