#include "models/placement/routes.h"
#include "sim/study/key_verdicts.h"
#include "tests/support/draft.h"

using namespace shardlab;

namespace {

/// Of ten requests, six read by tenant, three insert and one reads a day.
Draft shop(const char* key)
{
    Draft draft;
    draft.set("table.t.columns.tenant", "{ kind = 'integer', distinct = 1000, skew = 1, largest = 'scattered' }")
        .set("table.t.columns.wide", "{ kind = 'integer', distinct = 5_000_000 }")
        .set("table.t.columns.plan", "{ kind = 'category', values = { free = 3, paid = 1 } }")
        .set("table.t.columns.country", "{ kind = 'integer', distinct = 7, follows = 'tenant' }")
        .set("table.t.columns.at", "{ kind = 'timestamp', span = '365d' }")
        .set("query.q.where", "['tenant']")
        .set("query.add", "{ table = 't', kind = 'insert' }")
        .set("query.day", "{ table = 't', range = { column = 'at', width = '1d' } }")
        .set("clients.c.mix", "{ q = 6, add = 3, day = 1 }")
        .set("design.d.shards", 8)
        .set("design.d.key", key);
    return draft;
}

KeyVerdicts verdictsOf(const Draft& draft)
{
    const Scenario scenario = draft.read();
    return *judgeKey(Workload{scenario}, scenario.designs.front(), {});
}

double oneShardShareOf(const Draft& draft)
{
    const Scenario scenario = draft.read();
    const Workload workload{scenario};
    return oneShardShare(Routes{workload, scenario.designs.front()});
}

} // namespace

class KeyVerdictsTest : public QObject {
    Q_OBJECT

private slots:
    void countsValuesAndSeesThemRise_data()
    {
        QTest::addColumn<QString>("key");
        QTest::addColumn<double>("distinct");
        QTest::addColumn<bool>("rising");
        QTest::newRow("a sequence") << "['id']" << 1e8 << true;
        QTest::newRow("a skewed column") << "['tenant']" << 1000.0 << false;
        QTest::newRow("too many to list") << "['wide']" << 5e6 << false;
        QTest::newRow("the months of 2025") << "['month(at)']" << 12.0 << true;
        QTest::newRow("a remainder") << "['mod(id, 16)']" << 16.0 << false;
        QTest::newRow("independent parts multiply") << "['tenant', 'plan']" << 2000.0 << false;
        QTest::newRow("a part that follows adds none") << "['country', 'tenant']" << 1000.0 << false;
        QTest::newRow("a unique second part") << "['tenant', 'id']" << 1e8 << false;
    }

    void countsValuesAndSeesThemRise()
    {
        QFETCH(QString, key);
        const KeyVerdicts verdicts = verdictsOf(shop(qPrintable(key)));
        QTEST(verdicts.distinct, "distinct");
        QTEST(verdicts.rises, "rising");
    }

    void findsTheLargestAndTheBusiestValue()
    {
        // The first of 1,000 values under Zipf's law has 1 / H(1000) of the rows. The day's query fixes no tenant.
        const KeyVerdicts tenant = verdictsOf(shop("['tenant']"));
        VERIFY_NEAR(tenant.largest.share, 1 / 7.485470861, 1e-3);
        VERIFY_NEAR(tenant.busiest.share, 0.9 / 7.485470861, 1e-3);
        VERIFY_NEAR(*tenant.fixed, 0.9, 1e-9);

        const KeyVerdicts plan = verdictsOf(shop("['plan']"));
        QCOMPARE(plan.largest.value, "free");
        VERIFY_NEAR(plan.largest.share, 0.75, 1e-6);
        VERIFY_NEAR(verdictsOf(shop("['id']")).largest.share, 1e-8, 1e-3);
        // Every insert has this month.
        VERIFY_NEAR(verdictsOf(shop("['month(at)']")).busiest.share, 0.3, 1e-9);
    }

    void theStrategyDecidesWhatReachesOneShard()
    {
        VERIFY_NEAR(oneShardShareOf(shop("['tenant']")), 0.9, 1e-9);
        VERIFY_NEAR(oneShardShareOf(shop("['at']")), 0.3, 1e-9);
        // A day crosses one of seven boundaries in 7 of 364 cases; four standard errors of 256 trials are 0.0035.
        VERIFY_NEAR(oneShardShareOf(shop("['at']").set("design.d.strategy", "'range'")), 0.3 + 0.1 * 357 / 364, 0.009);
        VERIFY_NEAR(oneShardShareOf(shop("['at']").set("design.d.shards", 1)), 1, 1e-9);
    }
};

QTEST_APPLESS_MAIN(KeyVerdictsTest)
#include "tst_key_verdicts.moc"
