#include "models/placement/key_router.h"
#include "models/scenario/engine.h"
#include "sim/estimate/estimate.h"
#include "sim/rebalance/plan.h"
#include "tests/support/run.h"

using namespace shardlab;
using namespace std::chrono_literals;

namespace {

/// 100 GB on three nodes, for a short while.
Draft on(std::string_view engine)
{
    Draft draft;
    draft.set("run.duration", "'30s'").set("run.warmup", "'1s'").set("node_type.n.workers", 8).set("design.d.nodes", 3);
    return draft.set("design.d.engine", tomlString(engine));
}

Draft& addNodes(Draft& draft, int count)
{
    return draft.append(fmt::format("[[event]]\nat = '2s'\naction = 'add_nodes'\ncount = {}", count));
}

/// With a key that holds that share of the rows.
Draft& whale(Draft& draft, const char* share)
{
    draft.set("table.t.columns.tenant",
              fmt::format("{{ kind = 'integer', distinct = 1_000_000, heavy.7.rows = '{}' }}", share));
    return draft.set("design.d.key", "['tenant']").set("query.q.where", "['tenant']");
}

std::string mistakeIn(const Draft& draft)
{
    try {
        std::ignore = readScenario(draft.text(), "draft.toml");
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

bool has(std::string_view text, std::string_view words)
{
    return text.find(words) != std::string_view::npos;
}

bool finds(const DesignResult& result, std::string_view words)
{
    return std::ranges::any_of(result.findings, [&](const Finding& finding) { return has(finding.evidence, words); });
}

/// A design after all its moves.
struct Settled {
    explicit Settled(const Draft& draft)
        : scenario(draft.read()), workload(scenario), plan(planRebalancing(workload, scenario.designs.front(), {}))
    {
    }

    [[nodiscard]] const Routes& routes() const { return *plan.history.cutovers.back().routes; }
    [[nodiscard]] std::size_t shardOf(std::int64_t id) const
    {
        return indexOf(routes().layout().table({}).placement->shardFor({id}));
    }
    [[nodiscard]] double shareOn(std::size_t shard) const { return routes().shardBytes()[shard].count / 100e9; }

    Scenario scenario;
    Workload workload;
    RebalancePlan plan;
};

} // namespace

class RealEnginesTest : public QObject {
    Q_OBJECT

private slots:
    void everyEngineRunsAndTakesNodes_data()
    {
        QTest::addColumn<QString>("engine");
        for (const std::string_view engine : engineNames)
            QTest::newRow(std::string{engine}.c_str()) << QString::fromUtf8(engine);
    }

    void everyEngineRunsAndTakesNodes()
    {
        QFETCH(QString, engine);
        Draft draft = on(engine.toStdString());
        if (QStringList{"azure-sql", "postgres", "kafka", "cosmosdb"}.contains(engine))
            draft.set("design.d.shards", 12);
        const DesignResult result = run(addNodes(draft, 1));
        QCOMPARE_GT(result.overall.requests.succeeded, 10'000U);
        QCOMPARE_GT(result.rebalance.shareMoved, 0.15);
        QCOMPARE_LT(result.rebalance.shareMoved, 0.26);
        QCOMPARE(result.findings.back().kind, FindingKind::EngineNote);
    }

    void requestsGoWhereRouteSays()
    {
        for (const char* engine :
             {"mongodb", "citus", "postgres", "vitess", "cassandra", "redis", "kafka", "cosmosdb"}) {
            Draft draft = on(engine);
            draft.set("design.d.shards", 7).set("clients.c.only.id", "[4812]").set("run.duration", "'2s'");
            const std::size_t shard = KeyRouter{engine, 7, "int64"}.route("4812", {}).shard;
            QCOMPARE(sharesOf(run(draft).shards, byOperations).at(shard), 1.0);
            const Settled settled{draft};
            VERIFY_NEAR(Estimator{settled.routes()}.demand({}).at(shard).reads, 500, 1e-6);
        }
    }

    void defaultsGiveWayKeyByKey()
    {
        const Design citus = on("citus").set("design.d.rebalance.rate", "'1GB/s'").read().designs.front();
        QCOMPARE(citus.shardNodes.size(), 32U);
        QCOMPARE(citus.rebalancing.rate.count, 1e9);
        QCOMPARE(citus.rebalancing.by, Evenness::Bytes);
        QCOMPARE(citus.rebalancing.threshold, 0.1);
        QCOMPARE(on("citus").set("design.d.shard_nodes", "[0, 1]").read().designs.front().shardNodes.size(), 2U);

        const Design ring = on("cassandra").set("design.d.placement", "'ring'").read().designs.front();
        QCOMPARE(ring.tables.front().spreading.points, 16U);
        QVERIFY(!ring.tables.front().spreading.ownLayout);

        // 100 GB in ranges of up to 512 MiB, halved from three.
        QCOMPARE(on("cockroachdb").read().designs.front().shardNodes.size(), 192U);
        QCOMPARE(on("cockroachdb").set("design.d.nodes", 1).read().designs.front().replication.copies, 1U);
        QCOMPARE(on("mongodb").set("design.d.nodes", 8).read().designs.front().rebalancing.parallel, 4U);
        const Quota quota = on("dynamodb").set("table.t.row_size", "'5kB'").read().designs.front().quota;
        QCOMPARE(quota.reads, 1500);
        QCOMPARE(quota.writes, 200);
    }

    void anHeirGetsItsOwnEnginesDefaults()
    {
        Draft draft = on("cockroachdb");
        draft.append("strategy = 'range'\nrebalance.parallel = 7\n[design.e]\nextends = 'd'\nengine = 'citus'\n"
                     "[design.f]\nextends = 'e'\nplacement = 'ring'\n[design.g]\nextends = 'f'\nengine = 'redis'\n"
                     "[design.h]\nextends = 'e'\nengine = 'none'");
        const std::vector<Design> designs = draft.read().designs;
        QCOMPARE(designs[1].strategy, StrategyKind::Hash);
        QCOMPARE(designs[1].shardNodes.size(), 32U);
        QCOMPARE(designs[1].replication.copies, 1U);
        QCOMPARE(designs[1].rebalancing.parallel, 7U);
        QVERIFY(!designs[1].rebalancing.splitSize);
        QCOMPARE(designs[2].tables[0].spreading.hash, HashKind::Citus);
        QVERIFY(designs[3].shardPerNode && designs[3].tables[0].spreading.ownLayout);
        QCOMPARE(designs[3].tables[0].spreading.hash, HashKind::Redis);
        QVERIFY(!designs[4].engine && designs[4].tables[0].spreading.hash == HashKind::Builtin);
    }

    void whatAnEngineCannotDoIsRefused()
    {
        QVERIFY(has(mistakeIn(on("redis").set("design.d.strategy", "'range'")),
                    "Redis Cluster does not place rows by range"));
        QVERIFY(has(mistakeIn(on("redis").set("design.d.shards", 20'000)), "cannot take 20,000 shards"));
        QVERIFY(has(mistakeIn(on("elasticsearch").set("design.d.shards", 2000)), "takes at most 1,024"));
        QCOMPARE(mistakeIn(on("elasticsearch").set("design.d.shards", 2000).set("design.d.limits.shards", 2000)), "");
        QVERIFY(
            has(mistakeIn(on("dynamodb").set("table.t.row_size", "'1MB'")), "design.d.engine: a row of \"t\" has 1"));
        QVERIFY(has(mistakeIn(on("citus").set("design.d.key", "['id', 'mod(id, 4)']")), "at most 1 part"));
        QVERIFY(has(mistakeIn(on("kafka").set("design.d.key_type", "'uuid'")), "cannot be stored as uuid"));
        QVERIFY(has(mistakeIn(on("kafka").set("table.t.rows", 3e9).set("design.d.key_type", "'int32'")), "3000000000"));
        QVERIFY(
            has(mistakeIn(on("kafka").append("[[event]]\nat = '1s'\naction = 'split_shard'\nshard = 0")), "no ranges"));
    }

    void aKeyPastItsLimitMissesTheGoals()
    {
        Draft draft = on("cosmosdb");
        QVERIFY(run(whale(draft, "19%")).goalsMet);
        const DesignResult result = run(whale(draft, "21%"));
        QVERIFY(!result.goalsMet);
        QVERIFY(
            finds(result, "tenant = 7 take 21 GB, and Azure Cosmos DB allows at most 20 GB for a logical partition"));
        QVERIFY(run(draft.set("design.d.limits.key_size", "'30GB'")).goalsMet);

        const DesignResult advised = run(on("vitess").set("table.t.rows", 9e8));
        QVERIFY(advised.goalsMet && finds(advised, "Vitess advises at most 250 GB"));
        QVERIFY(finds(run(on("dynamodb")), "hash is not published"));
    }

    /// The slots that redis-cli 7.0.15 gave a new master.
    void redisHandsOverItsLowestSlots()
    {
        const std::map<int, std::vector<Run>> handed{
            {3, {{0, 1364}, {5461, 6826}, {10923, 12287}}},
            {5, {{0, 546}, {3277, 3823}, {6554, 7099}, {9830, 10376}, {13107, 13653}}}};
        for (const auto& [masters, runs] : handed) {
            Draft draft = on("redis");
            const Settled settled{addNodes(draft.set("design.d.nodes", masters), 1)};
            const KeyRouter router{"redis", static_cast<std::size_t>(masters), "int64"};
            for (std::int64_t id = 1; id < 100'000; ++id) {
                const RoutedKey before = router.route(std::to_string(id), {});
                const bool moves =
                    std::ranges::any_of(runs, [&](Run run) { return run.holds(std::stoi(before.hash)); });
                if (settled.shardOf(id) != (moves ? masters : before.shard))
                    QFAIL(before.hash.c_str());
            }
            VERIFY_NEAR(settled.plan.result.shareMoved, masters == 3 ? 0.25 : 2734.0 / 16384, 1e-9);
        }
    }

    void aThirdPartitionLeavesAHalfAndTwoQuarters()
    {
        Draft draft = on("vitess");
        const Settled settled{addNodes(draft.set("design.d.nodes", 2), 1)};
        VERIFY_NEAR(settled.shareOn(0), 0.25, 1e-9);
        VERIFY_NEAR(settled.shareOn(1), 0.5, 1e-9);
        VERIFY_NEAR(settled.plan.result.shareMoved, 0.25, 1e-9);
    }

    void aPostgresPartitionSplitsByDoublingItsModulus()
    {
        const Settled settled{on("postgres").append("[[event]]\nat = '1s'\naction = 'split_shard'\nshard = 1")};
        const KeyRouter bySix{"postgres", 6, "int64"};
        for (std::int64_t id = 1; id < 1000; ++id) {
            const std::size_t remainder = bySix.route(std::to_string(id), {}).shard;
            QCOMPARE(settled.shardOf(id), remainder == 4 ? 3 : remainder % 3);
        }
    }

    void mongoMovesTheLeastByHashAndByRange()
    {
        for (const char* strategy : {"'hash'", "'range'"}) {
            Draft draft = on("mongodb");
            const Settled settled{addNodes(draft.set("design.d.strategy", strategy), 2)};
            VERIFY_NEAR(settled.plan.result.shareMoved, 0.4, 0.01);
            for (std::size_t shard = 0; shard < 5; ++shard)
                VERIFY_NEAR(settled.shareOn(shard), 0.2, 0.01);
        }
    }

    void mongosBalancerEvensDataAroundAJumboKey()
    {
        Draft draft = on("mongodb");
        const Settled settled{whale(draft, "25%")};
        for (std::size_t shard = 0; shard < 3; ++shard)
            VERIFY_NEAR(settled.shareOn(shard), 1.0 / 3, 0.01);
        VERIFY_NEAR(settled.plan.result.shareMoved, 0.5 - 1.0 / 3, 0.02);
        Draft growing = on("mongodb");
        const Settled joined{addNodes(whale(growing, "5%"), 3)};
        QCOMPARE(joined.shardOf(7), KeyRouter("mongodb", 3, "int64").route("7", {}).shard);
        // Under 384 MiB apart, it does nothing.
        QCOMPARE(Settled{draft.set("table.t.rows", 1e6)}.plan.result.moveCount, 0U);
    }

    void leavingNodesHandOverAllTheirRanges()
    {
        for (const char* engine : {"mongodb", "cassandra", "redis", "vitess"}) {
            const Settled settled{on(engine).append("[[event]]\nat = '1s'\naction = 'remove_nodes'\nnodes = [0]")};
            QCOMPARE(settled.shareOn(0), 0.0);
            VERIFY_NEAR(settled.shareOn(1) + settled.shareOn(2), 1, 1e-9);
            VERIFY_NEAR(settled.plan.result.shareMoved, 1.0 / 3, 0.01);
        }
    }

    void managedPartitionsSplitBySizeAndByHeat()
    {
        const Settled large{on("cosmosdb").set("design.d.shards", 1).set("table.t.rows", 160e6)};
        QCOMPARE(large.plan.result.splits, 3U);
        VERIFY_NEAR(large.shareOn(3), 0.4, 1e-6);

        Draft hot = on("dynamodb");
        hot.set("table.t.rows", 1e6).set("clients.c.rate", 11'000).set("run.duration", "'6min'");
        QCOMPARE(Settled{hot}.plan.result.splits, 9U);
    }

    void aHierarchicalKeysPrefixReachesOnlyItsPartitions()
    {
        Draft draft = on("cosmosdb");
        whale(draft, "60%").set("design.d.key", "['tenant', 'id']").set("clients.c.only.tenant", "[8]");
        const DesignResult result = run(draft);
        QVERIFY(result.goalsMet);
        QCOMPARE(result.queries.front().operationsPerRequest, 1.0);
        QCOMPARE_LE(std::ranges::max(result.shards, {}, byBytes).bytes.count, 50e9);
        QCOMPARE_GT(run(draft.set("clients.c.only.tenant", "[7]")).queries.front().operationsPerRequest, 1.5);
    }

    void cloudRegionsHaveRoundTrips()
    {
        Draft draft;
        draft.set("clients.c.region", "'us-east-1'").set("design.d.nodes", "{ eu-west-1 = 1 }");
        const auto roundTrip = [&] { return draft.read().network.roundTrip(RegionId{0}, RegionId{1}); };
        QCOMPARE(roundTrip(), 69'700us);
        draft.set("network.between", "[{ regions = ['eu-west-1', 'us-east-1'], rtt = '80ms' }]");
        QCOMPARE(roundTrip(), 80ms);
        draft.remove("network.between").set("clients.c.region", "'westeurope'");
        QVERIFY(has(mistakeIn(draft), "there is no round trip between"));
        draft.set("design.d.nodes", "{ eastus = 1 }");
        QCOMPARE(roundTrip(), 86ms);
        QVERIFY(has(mistakeIn(draft.set("clients.c.region", "'west-europe'")), "Did you mean \"westeurope\"?"));
    }
};

QTEST_APPLESS_MAIN(RealEnginesTest)
#include "tst_real_engines.moc"
