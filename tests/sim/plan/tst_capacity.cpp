#include "sim/plan/edge.h"
#include "sim/study/heir.h"
#include "tests/support/run.h"
#include "ui/text/capacity_text.h"

using namespace shardlab;

namespace {

/// Eight M/M/1 nodes of 1,000 requests a second each, 1 ms from their clients.
Draft cluster(double rate)
{
    return Draft{}
        .set("run.duration", "'60s'")
        .set("run.warmup", "'2s'")
        .set("clients.c.rate", rate)
        .set("design.d.nodes", 8);
}

/// 100 GB on four disks of 100 GB, which may be 80% full.
Draft filling(std::string_view rows)
{
    return cluster(500)
        .set("design.d.nodes", 4)
        .set("node_type.n.storage", "'100GB'")
        .set("goals.storage", "'80%'")
        .set("growth.rows", rows)
        .set("growth.horizon", "'36mo'");
}

CapacityPlan planOf(const Draft& draft, const PlanOptions& options = {})
{
    return planCapacity({draft.text(), "draft.toml"}, options).value();
}

DesignCapacity capacityOf(const Draft& draft)
{
    return planOf(draft).designs.front();
}

bool mentions(const std::string& text, std::string_view words)
{
    return text.find(words) != std::string::npos;
}

} // namespace

#define VERIFY_MENTIONS(text, words) QVERIFY2(mentions(text, words), (text).c_str())

class CapacityTest : public QObject {
    Q_OBJECT

private slots:
    void anEdgeIsFoundFromAnyGuess()
    {
        for (std::int64_t edge = -1; edge <= 20; ++edge) {
            for (std::int64_t guess = -3; guess <= 23; ++guess) {
                int tests = 0;
                QCOMPARE(lastPassing(0, 20, guess, [&](std::int64_t value) { return ++tests > 0 && value <= edge; }),
                         edge);
                QCOMPARE_LE(tests, guess == edge || guess == edge + 1 ? 2 : 10);
            }
        }
    }

    void headroomNodesAndTheCurveFollowMm1()
    {
        // The time in an M/M/1 queue is exponential, so its p99 is ln 100 / (1 - load) ms.
        const double mostANode = 1000 * (1 - std::log(100) / 11);
        const double rate = 5.5 * mostANode;
        const DesignCapacity capacity = capacityOf(cluster(rate).set("goals.p99", "'12ms'"));
        QVERIFY(capacity.holds);
        VERIFY_NEAR(capacity.headroom.factor, 8 / 5.5, 0.035); // A notch of 2%, and the noise of a p99.
        QCOMPARE(capacity.headroom.basis, Basis::Simulated);
        VERIFY_MENTIONS(capacity.headroom.limit, "p99 is");
        QCOMPARE(capacity.fewest.nodes, 6U);
        QCOMPARE(capacity.fewest.cost, 600.0);
        QCOMPARE_GE(std::ranges::count(capacity.curve, Basis::Simulated, &LoadPoint::basis), 3);
        for (const LoadPoint& point : capacity.curve) {
            if (const double load = point.factor * rate / 8000; load < 0.8)
                VERIFY_NEAR(point.p99.value_or(0), 1 + std::log(100) / (1 - load), 0.05);
        }
    }

    void theFewestNodesAreThoseOfRunningEverySize_data()
    {
        QTest::addColumn<QString>("design");
        QTest::newRow("a shard for each node") << "{ key = ['id'], nodes = 2 }";
        QTest::newRow("twelve shards") << "{ key = ['id'], nodes = 12, shards = 12 }";
        QTest::newRow("shards that are listed")
            << "{ key = ['id'], nodes = 2, shard_nodes = [0, 0, 0, 1, 1, 1, 1, 0], node_type = ['n', 'n'] }";
        QTest::newRow("tenants that meet by luck") << "{ key = ['tenant'], nodes = 3 }";
    }

    void theFewestNodesAreThoseOfRunningEverySize()
    {
        QFETCH(QString, design);
        Draft draft = cluster(3000)
                          .set("run.duration", "'20s'")
                          .set("table.t.columns.tenant", "{ kind = 'integer', distinct = 40 }")
                          .set("query.q.where", "['id', 'tenant']")
                          .set("goals.utilization", "'70%'")
                          .set("design.d", design.toStdString());
        const Sizing fewest = fewestNodes({draft.text(), "draft.toml"}, 0).value();
        QVERIFY(runAll(readScenario(withDesign(draft.text(), "e", "d", fewest.settings).text, "draft.toml"))
                    .designs.at(1)
                    .goalsMet);
        if (design.contains("shard_nodes"))
            draft.set("design.d", "{ key = ['id'], shards = 8 }");
        std::size_t nodes = 1;
        while (!run(draft.set("design.d.nodes", static_cast<double>(nodes))).goalsMet)
            ++nodes;
        QCOMPARE(fewest.nodes, nodes);
    }

    void aDeadEndHasItsCause_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("cause");
        QTest::newRow("a hot key") << "query.q.pick" << "{ by = 'id', skew = 1.5, hottest = 'lowest' }"
                                   << "id = 1 alone brings 38%";
        QTest::newRow("two shards") << "design.d.shards" << "2" << "only 2 shards";
        QTest::newRow("a fan-out") << "query.q" << "{ table = 't' }" << "q touches";
        QTest::newRow("the network") << "network.rtt" << "'60ms'" << "even with next to no traffic";
        QTest::newRow("a coordinator") << "design.d.coordinator" << "{ nodes = 1, service = '1ms' }" << "a coordinator";
        QTest::newRow("the budget") << "goals.cost" << "300" << "over the goal of $300";
    }

    void aDeadEndHasItsCause()
    {
        QFETCH(QString, path);
        QFETCH(QString, value);
        QFETCH(QString, cause);
        const Draft draft =
            cluster(4000).set("run.duration", "'10s'").set("goals.p99", "'50ms'").set(path, value.toStdString());
        const Sizing fewest = fewestNodes({draft.text(), "draft.toml"}, 0).value();
        QVERIFY(!fewest.nodes);
        VERIFY_MENTIONS(fewest.obstacle, cause.toStdString());
    }

    void usersWhoWaitSaturateANode()
    {
        // Ten users who think for 100 ms send 99 requests a second, and a node does 1,000. It is 99% busy a little
        // later.
        const Draft draft = cluster(1).set("design.d.nodes", 1).set("clients.c", "{ users = 10, think = '100ms' }");
        const double headroom = capacityOf(draft).headroom.factor;
        QVERIFY2(headroom > 10 && headroom < 13, qPrintable(QString::number(headroom)));
    }

    void theScarcestResourceLeads_data()
    {
        QTest::addColumn<QString>("setting");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("resource");
        // Each node has 12.5 GB, a fifth of it working set, and 250 requests of 1 kB a second.
        QTest::newRow("compute") << "storage" << "'1TB'" << "compute";
        QTest::newRow("storage") << "storage" << "'25GB'" << "storage";
        QTest::newRow("memory") << "memory" << "'5GB'" << "memory";
        QTest::newRow("bandwidth") << "bandwidth" << "'500kB/s'" << "bandwidth";
    }

    void theScarcestResourceLeads()
    {
        QFETCH(QString, setting);
        QFETCH(QString, value);
        QFETCH(QString, resource);
        const ResourceLimit first =
            capacityOf(cluster(2000).set("run.duration", "'5s'").set("node_type.n." + setting, value.toStdString()))
                .limits.at(0);
        QCOMPARE(nameOf(first.resource), resource.toStdString());
        VERIFY_NEAR(first.used, resource == "compute" ? 0.25 : 0.5, 0.01);
    }

    void theWeakestNodeIsNamed()
    {
        const Draft draft = cluster(1000)
                                .set("run.duration", "'5s'")
                                .set("node_type.big.workers", 4)
                                .set("design.d.nodes", 3)
                                .set("design.d.node_type", "['big', 'n', 'big']");
        QCOMPARE(indexOf(capacityOf(draft).limits.at(0).node), 1U);
    }

    void aLossTakesCopiesAndRoom()
    {

        Draft draft = cluster(1800).set("goals.utilization", "'70%'").set("design.d.nodes", 2);
        const DesignCapacity alone = capacityOf(draft);
        QCOMPARE(alone.fewest.nodes, 3U);
        QCOMPARE(alone.withNodeDown.proviso, "2 copies and failover");
        QCOMPARE(alone.withNodeDown.nodes, 6U); // A shard a node: one takes two shards of 1,800 / n.
        QVERIFY(!alone.withRegionDown);
        // With many shards, the rest share a lost node's work.
        QCOMPARE(capacityOf(Draft{draft}.set("design.d.shards", 120)).withNodeDown.nodes, 4U);

        draft.set("network.between", "[{ regions = ['us', 'eu'], rtt = '10ms' }]");
        VERIFY_MENTIONS(capacityOf(draft).withRegionDown->obstacle, "Every node is in us");
        draft.set("design.d", "{ key = ['id'], nodes = { us = 1, eu = 1 }, replicas = 2, failover = '5s' }");
        const Sizing spread = *capacityOf(draft).withRegionDown;
        QCOMPARE(spread.nodes, 6U); // Either region must do it all, which takes three.
        QCOMPARE(spread.proviso, "");
    }

    void growthFillsTheDisksOnTime()
    {
        const DesignCapacity capacity =
            capacityOf(filling("'8%'").set("design.d.shards", 120).set("design.d.rebalance.rate", "'10MB/s'"));
        const GrowthPlan& growth = *capacity.growth;
        const auto monthWhenFull = [](double nodes) { return std::log(0.8 * nodes) / std::log(1.08); };
        VERIFY_NEAR(growth.runway.value_or(0), monthWhenFull(4), 0.02);
        QCOMPARE(capacity.limits.at(0).resource, Resource::Storage);
        VERIFY_NEAR(capacity.limits.at(0).month.value_or(0), monthWhenFull(4), 0.01);
        QVERIFY(!capacity.limits.at(1).month);

        // A year on there are 800 GB, for ten nodes or a few more; at the horizon 1,597 GB, for twenty.
        QCOMPARE(growth.expansions.size(), 2U);
        const Expansion& first = growth.expansions[0];
        QCOMPARE(first.from, 4U);
        QVERIFY(first.to >= 10 && first.to <= 12);
        VERIFY_NEAR(first.shareMoved, 1 - 4.0 / static_cast<double>(first.to), 0.03);
        VERIFY_NEAR(first.bytesMoved.count, 320e9 * first.shareMoved, 0.02);
        VERIFY_NEAR(first.seconds.value_or(0), first.bytesMoved.count / 10e6, 0.01);
        QCOMPARE_LT(first.start, first.due);
        QCOMPARE(growth.expansions[1].to, 20U);
        QVERIFY(!growth.deadEnd);
        for (const MonthPoint& point : growth.expanded)
            QCOMPARE_LE(point.used[indexOf(Resource::Storage)].value_or(1), 0.8);
        const double second = growth.expansions[1].start;
        VERIFY_NEAR(growth.totalCost, 400 * first.start + first.cost * (second - first.start) + 2000 * (36 - second),
                    1e-9);
    }

    void growthEndsAtTheNumberOfShards()
    {
        const GrowthPlan growth = *capacityOf(filling("'8%'").set("design.d.shards", 8)).growth;
        QCOMPARE(growth.expansions.back().to, 8U);
        VERIFY_NEAR(growth.deadEnd.value_or(0), std::log(6.4) / std::log(1.08), 0.02);
        VERIFY_MENTIONS(growth.obstacle, "only 8 shards");
    }

    void trafficGrowsUntilItBreaksAGoal()
    {
        const Draft draft = cluster(2800).set("goals.utilization", "'70%'").set("growth.traffic", "'5%'");
        VERIFY_NEAR(capacityOf(draft).growth->runway.value_or(0), std::log(2) / std::log(1.05), 0.05);
        QVERIFY(!capacityOf(filling("'1%'")).growth->runway);
    }

    void theSimplestThingThatHoldsIsAdvised_data()
    {
        QTest::addColumn<double>("rate");
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("advice");
        QTest::newRow("half a node") << 500.0 << "read" << "One server is enough: don't shard yet.";
        QTest::newRow("two nodes of reads") << 1800.0 << "read" << "with 2 read replicas";
        QTest::newRow("five nodes of reads") << 5000.0 << "read" << "answers 90% of the reads";
        QTest::newRow("two nodes of writes") << 2000.0 << "update" << "";
    }

    void theSimplestThingThatHoldsIsAdvised()
    {
        QFETCH(double, rate);
        QFETCH(QString, kind);
        QFETCH(QString, advice);
        const Draft draft = cluster(rate)
                                .set("run.duration", "'20s'")
                                .set("table.t.rows", 1e6)
                                .set("query.q.kind", tomlString(kind.toStdString()))
                                .set("goals.utilization", "'70%'");
        const std::optional<Unsharded> unsharded = planOf(draft).unsharded;
        QCOMPARE(unsharded.has_value(), !advice.isEmpty());
        if (unsharded) {
            VERIFY_MENTIONS(unsharded->text, advice.toStdString());
            QVERIFY(runAll(readScenario(withDesign(draft.text(), "e", "", unsharded->settings).text, "draft.toml"))
                        .designs.at(1)
                        .goalsMet);
        }
    }

    void oneServerIsNotPromisedWithoutItsDisk()
    {
        const Unsharded unsharded =
            planOf(cluster(300).set("run.duration", "'5s'").set("table.t.rows", 5e9)).unsharded.value();
        VERIFY_MENTIONS(unsharded.text, "may be enough");
        QCOMPARE(unsharded.openLimits.at(0).setting, "node_type.n.storage");
    }

    void aRetryStormIsFoundByRunningIt()
    {
        // After the stall, retries double the load, so only a node that is under half full recovers. The estimate
        // forgets the stall, and would allow 100%.
        const Draft draft =
            cluster(300)
                .set("design.d.nodes", 1)
                .set("run.duration", "'200s'")
                .set("clients.c.timeout", "'100ms'")
                .set("clients.c.retries", 1)
                .set("goals.errors", "'10%'")
                .append("[[event]]\nat = '10s'\naction = 'slow_node'\nnode = 0\nfactor = 1000\nfor = '2s'");
        const double load = 0.3 * capacityOf(draft).headroom.factor;
        QVERIFY2(load > 0.4 && load < 0.52, qPrintable(QString::number(load)));
        const Draft busy = Draft{draft}.set("clients.c.rate", 1200).set("goals.errors", "'3%'");
        QCOMPARE(fewestNodes({busy.text(), "draft.toml"}, 0)->nodes, 3U);
    }

    void anOutageOfAMissingNodeBefallsTheLast()
    {
        const Draft draft = cluster(1000)
                                .set("run.duration", "'10s'")
                                .set("goals.utilization", "'70%'")
                                .append("[[event]]\nat = '3s'\naction = 'fail_node'\nnode = 7\nfor = '1s'");
        QCOMPARE(fewestNodes({draft.text(), "draft.toml"}, 0)->nodes, 2U);
    }

    void threadsChangeNothing()
    {
        const Draft draft = filling("'8%'")
                                .set("run.duration", "'5s'")
                                .set("goals.p99", "'20ms'")
                                .append("[design.e]\nextends = 'd'\nshards = 16");
        QCOMPARE(text::toJson(planOf(draft, {.threads = 1})), text::toJson(planOf(draft, {.threads = 7})));
    }

    void aPlanCanBeStopped()
    {
        std::stop_source stop;
        const Draft draft = cluster(4000)
                                .set("run.duration", "'1y'")
                                .append("[[event]]\nat = '3s'\naction = 'scale_traffic'\nfactor = 1.1");
        QVERIFY(!planCapacity({draft.text(), "draft.toml"},
                              {.stop = stop.get_token(), .progress = [&](double) { stop.request_stop(); }}));
    }
};

QTEST_APPLESS_MAIN(CapacityTest)
#include "tst_capacity.moc"
