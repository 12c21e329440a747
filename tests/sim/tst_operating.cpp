#include "tests/support/run.h"

using namespace shardlab;
using namespace std::chrono_literals;

namespace {

Draft brief()
{
    return Draft{}.idle().set("run.duration", "'20s'").set("clients.c.rate", 50);
}

/// 30% of the rows are German, and must stay in the EU, as they do at first.
Draft zoned()
{
    return brief()
        .set("network.between", "[{ regions = ['eu', 'us'], rtt = '80ms' }]")
        .set("table.t.columns.country", "{ kind = 'category', values = { DE = 3, US = 7 } }")
        .set("goals.residency", "[{ rows = { country = ['DE'] }, regions = ['eu'] }]")
        .set("design.d.key", "['country']")
        .set("design.d.nodes", "{ eu = 2, us = 2 }")
        .set("design.d.strategy", "'geo'")
        .set("design.d.zones", "{ eu = ['DE'], us = ['US'] }")
        .set("design.d.within", "{ key = ['id'] }");
}

Draft tenants()
{
    return brief()
        .set("table.t.columns.tenant",
             "{ kind = 'integer', distinct = 1_000_000, heavy = { 7 = { name = 'Acme' }, 8 = { name = 'Globex' } } }")
        .set("design.d.key", "['tenant']")
        .set("design.d.nodes", 4);
}

std::string breachOf(const Draft& draft)
{
    const DesignResult result = run(draft);
    const RuleResult& rule = result.rules.at(0);
    return rule.met != result.goalsMet ? "the goals disagree" : rule.met ? "" : rule.breaches.at(0);
}

} // namespace

class OperatingTest : public QObject {
    Q_OBJECT

private slots:
    void residencyIsBrokenByAReplicaAnIndexOrAMove()
    {
        QCOMPARE(breachOf(zoned()), "");
        QCOMPARE(breachOf(zoned().set("design.d.replicas", 2)), "");
        QCOMPARE(breachOf(zoned().set("design.d.replicas", 2).set("design.d.replica_regions", "['eu', 'us']")),
                 "30,000,000 rows of t with country = DE are in us, through a replica.");
        QCOMPARE(breachOf(zoned().set("design.d.index.by_id", "{ table = 't', key = ['id'] }")),
                 "15,000,000 rows of t with country = DE are in us, through index by_id.");
        // The move ends long after the run does.
        QCOMPARE(
            breachOf(zoned().append("[[event]]\nat = '0s'\naction = 'reshard'\nto = "
                                    "'flat'\ndesigns = ['d']\n[design.flat]\nkey = ['id']\nnodes = { eu = 2, us = 2 }"))
                .substr(0, 68),
            "15,000,000 rows of t with country = DE are in us, after the move at ");
    }

    void isolationSeesLightTenantsReplicasAndMoves()
    {
        Draft pinned = tenants().set("design.d.strategy", "'lookup'").set("goals.isolation", "[['Acme']]");
        QVERIFY(breachOf(pinned).starts_with("Rows of Acme and of other tenants in t share node"));
        QCOMPARE(breachOf(pinned.set("design.d.pin", "{ 7 = 'node' }")), "");

        Draft apart = tenants()
                          .set("design.d.strategy", "'lookup'")
                          .set("design.d.directory", "{ 7 = 0, 8 = 1 }")
                          .set("goals.isolation", "[['Acme', 'Globex']]");
        QCOMPARE(breachOf(apart), "");
        QVERIFY(breachOf(Draft{apart}.set("design.d.replicas", 3))
                    .starts_with("Rows of Acme and of Globex in t share node"));
        // 25 GB at 50 MB/s.
        QCOMPARE(breachOf(apart.append("[[event]]\nat = '0s'\naction = 'move_shard'\nshard = 1\nnode = 0")),
                 "Rows of Acme and of Globex in t share node 0, after the move at 8 min 20 s.");
    }

    void anOutageHitsItsShareOfKeysButEveryScatteredTenant()
    {
        Draft draft = tenants().append("[[event]]\nat = '12s'\naction = 'fail_node'\nnode = 1\nfor = '5s'");
        const OutageResult byTenant = run(draft).outages.at(0);
        VERIFY_NEAR(byTenant.keysHit, 0.25, 1e-3);
        VERIFY_NEAR(byTenant.keysLost, 0.25, 1e-3);
        VERIFY_NEAR(byTenant.tenantsHit.value_or(0), 0.25, 0.1); // Four standard errors of 5,000 tenants.
        const OutageResult byId =
            run(draft.set("design.d.key", "['id']").set("design.d.replicas", 2).set("design.d.failover", "'1s'"))
                .outages.at(0);
        QCOMPARE(byId.keysLost, 0.0);
        QCOMPARE(byId.tenantsHit, 1.0);
        QCOMPARE(byId.namedTenantsHit, (std::vector<std::string>{"Acme", "Globex"}));
    }

    void roundsGoOverTheNodesAFewAtATime()
    {
        // Each of four nodes leads 25 GB, and holds 50.
        const OperationsResult operations = run(brief()
                                                    .set("node_type.n.backup_rate", "'100MB/s'")
                                                    .set("node_type.n.restore_rate", "'50MB/s'")
                                                    .set("design.d.nodes", 4)
                                                    .append("replicas = 2\nmaintenance_parallel = 2"))
                                                .operations;
        QCOMPARE(operations.backup, 500s);
        QCOMPARE(operations.restoreLag, 750s);
        QCOMPARE(operations.restore, 2000s);
        QVERIFY(!operations.schemaChange);
    }

    void connectionsMultiplyAsAtNotion()
    {
        // 100 poolers with 6 connections to each of a host's 15 shards.
        const DesignResult result = run(brief()
                                            .set("clients.c.instances", 100)
                                            .set("node_type.n.connections", 5000)
                                            .set("design.d.nodes", 32)
                                            .append("shards = 480\npool_size = 6"));
        QCOMPARE(result.operations.connections, 9000.0);
        QCOMPARE(result.operations.connectionsUsed, 1.8);
        QVERIFY(result.findings.at(0).evidence.find("9,000 connections") != std::string::npos);
    }

    void aKeyFromAnAncestorMeansBackfillsAndRewrites()
    {
        const OperationsResult operations =
            run(brief()
                    .set("table.t.columns.project", "{ kind = 'reference', table = 'projects' }")
                    .set("table.t.columns.author", "{ kind = 'reference', table = 'users' }")
                    .set("design.d.nodes", 4)
                    .append(R"(table.t.key = ["project.tenant"]
table.projects.key = ["tenant"]
[table.projects]
rows = 100_000
columns.tenant = { kind = "integer", distinct = 1000 }
[table.users]
rows = 100_000
columns.id = { kind = "sequence" })"))
                .operations;
        QCOMPARE(operations.crossShardKeys, std::vector<std::string>{"t.author → users"});
        QCOMPARE(operations.backfills, std::vector<std::string>{"t.tenant"});
        QCOMPARE(operations.rewrites, std::vector<std::string>{"q: add project.tenant to its filter"});
    }
};

QTEST_APPLESS_MAIN(OperatingTest)
#include "tst_operating.moc"
