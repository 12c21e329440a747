#include "tests/scenarios/bundled.h"

using namespace shardlab;

namespace {

bool observes(const DesignResult& design, std::string_view words)
{
    return std::ranges::any_of(
        design.findings, [&](const Finding& finding) { return finding.evidence.find(words) != std::string::npos; });
}

} // namespace

/// Each bundled scenario teaches what its opening comment says.
class ScenariosTest : public QObject {
    Q_OBJECT

private slots:
    void anIsbn13LeavesShardTenEmpty()
    {
        const Results results = runBundled("book-catalogue");
        const DesignResult& ten = results.designs.at(0);
        const DesignResult& thirteen = results.designs.at(1);
        // Check digits of 5,000 books: four binomial standard errors are under 10% of each share.
        for (std::size_t node = 0; node < 3; ++node) {
            VERIFY_NEAR(sharesOf(ten.nodes, byBytes)[node], node < 2 ? 4.0 / 11 : 3.0 / 11, 0.1);
            VERIFY_NEAR(sharesOf(thirteen.nodes, byBytes)[node], node == 0 ? 0.4 : 0.3, 0.1);
        }
        QCOMPARE_GT(ten.shards[10].operations, 0U);
        QCOMPARE(thirteen.shards[10].operations, 0U);
        QCOMPARE(thirteen.shards[10].bytes.count, 0.0);
        QVERIFY(observes(thirteen, "Shard 10 holds no data"));
        QVERIFY(ten.goalsMet && !thirteen.goalsMet);
    }

    void theNewestTenantsOverloadARangeAndOnlyLookupEvensThemOut()
    {
        const Results results = runBundled("multi-tenant");
        const DesignResult& range = results.designs.at(0);
        const DesignResult& hash = results.designs.at(1);
        const DesignResult& geo = results.designs.at(2);
        const DesignResult& lookup = results.designs.at(3);
        QVERIFY(range.overloaded && range.nodes.back().overloaded);
        QCOMPARE_LT(range.dataImbalance, 1.01);
        QCOMPARE(hash.hotKeys.at(0).key, "tenant_id = 20000");
        VERIFY_NEAR(hash.hotKeys.at(0).share, 0.07, 0.03);
        QCOMPARE_GT(hash.loadImbalance, 1.25);
        QCOMPARE_GT(latencyOf(geo.overall).parts.network, 3.0);
        QCOMPARE_LT(lookup.loadImbalance, 1.02);
        QVERIFY(!hash.goalsMet && !geo.goalsMet && lookup.goalsMet);
        QCOMPARE(results.verdict.best, 3U);
    }

    void rangeIsGoodForScansAndBadForInserts()
    {
        const Results results = runBundled("orders-by-month");
        const DesignResult& byMonth = results.designs.at(0);
        const DesignResult& byOrder = results.designs.at(1);
        VERIFY_NEAR(byMonth.queries[1].operationsPerRequest, 1 + 23 * 30.0 / 700, 0.01);
        QCOMPARE(byOrder.queries[1].operationsPerRequest, 24.0);
        QCOMPARE_LT(latencyOf(byMonth.queries[1])[Metric::P50], latencyOf(byOrder.queries[1])[Metric::P50]);
        QCOMPARE_GE(byMonth.shards.back().operations, byMonth.queries[0].requests.offered);
        QVERIFY(observes(byMonth, "every insert into orders lands on shard 23"));
        QVERIFY(!byMonth.goalsMet && byOrder.goalsMet);
    }

    void zonesKeepUsersNearTheirRows()
    {
        const Results results = runBundled("three-continents");
        const auto network = [&](std::size_t design, std::size_t clients) {
            return latencyOf(results.designs.at(design).clients.at(clients)).parts.network;
        };
        VERIFY_NEAR(network(0, 2), 210, 0.01);
        VERIFY_NEAR(network(1, 0), (1 + 90 + 160) / 3.0, 0.01);
        // A round trip, and a row of 64 kilobits at 3,125 a millisecond.
        for (std::size_t continent = 0; continent < 3; ++continent)
            VERIFY_NEAR(network(2, continent), 1 + 64.0 / 3125, 0.01);
        QCOMPARE_GT(meanOf(results.designs.at(2).clients.at(3)), 160.0);
        QCOMPARE(results.verdict.best, 2U);
    }
};

QTEST_APPLESS_MAIN(ScenariosTest)
#include "tst_scenarios.moc"
