#include "models/workload/workload.h"
#include "tests/support/run.h"

using namespace shardlab;

namespace {

Draft orders()
{
    return Draft{}
        .idle()
        .constant()
        .set("table.t.columns.at", "{ kind = 'timestamp', span = '720d' }")
        .set("table.t.columns.tenant", "{ kind = 'integer', distinct = 50_000 }")
        .set("design.d.nodes", 12);
}

Draft byCountry()
{
    return orders()
        .set("network.between", "[{ regions = ['eu', 'us'], rtt = '80ms' }]")
        .set("table.t.columns.country", "{ kind = 'category', values = { DE = 2, FR = 1, US = 7 } }")
        .set("clients.c.region", "'eu'")
        .set("design.d.key", "['country']")
        .set("design.d.nodes", "{ us = 2, eu = 3 }")
        .append("strategy = 'geo'\nzones = { eu = ['DE', 'FR'], us = ['US'] }\nwithin = { key = ['id'] }");
}

} // namespace

class RoutingTest : public QObject {
    Q_OBJECT

private slots:
    void shardsTouched_data()
    {
        QTest::addColumn<QString>("strategy");
        QTest::addColumn<QString>("key");
        QTest::addColumn<QString>("where");
        QTest::addColumn<bool>("month");
        QTest::addColumn<double>("shards");
        const double scanned = 1 + 11 * 30.0 / (720 - 30);
        QTest::newRow("a prefix prunes a range") << "range" << "'tenant', 'id'" << "'tenant'" << false << 1.0;
        QTest::newRow("a second part does not") << "range" << "'tenant', 'id'" << "'id'" << false << 12.0;
        QTest::newRow("nor does a prefix of a hash") << "hash" << "'tenant', 'id'" << "'tenant'" << false << 12.0;
        QTest::newRow("nor of a lookup") << "lookup" << "'tenant', 'id'" << "'tenant'" << false << 12.0;
        QTest::newRow("a column fixes its expression") << "hash" << "'month(at)'" << "'at'" << false << 1.0;
        QTest::newRow("an expression does not fix its column") << "hash" << "'at'" << "'month(at)'" << false << 12.0;
        QTest::newRow("an interval prunes a range") << "range" << "'at'" << "" << true << scanned;
        QTest::newRow("also of days") << "range" << "'day(at)'" << "" << true << scanned;
        QTest::newRow("but not a hash") << "hash" << "'month(at)'" << "" << true << 12.0;
        QTest::newRow("nor a range of another column") << "range" << "'id'" << "" << true << 12.0;
    }

    void shardsTouched()
    {
        QFETCH(const QString, strategy);
        QFETCH(const QString, key);
        QFETCH(const QString, where);
        QFETCH(const bool, month);
        QFETCH(const double, shards);
        Draft draft = orders()
                          .set("design.d.key", fmt::format("[{}]", key.toStdString()))
                          .set("design.d.strategy", tomlString(strategy.toStdString()));
        draft.set("query.q.where", fmt::format("[{}]", where.toStdString()));
        if (month)
            draft.set("query.q.range", "{ column = 'at', width = '30d' }");
        VERIFY_NEAR(run(draft).overall.operationsPerRequest, shards, 0.007);
    }

    void manyKeysTouchManyShards()
    {
        VERIFY_NEAR(run(orders().set("query.q.keys", 10)).overall.operationsPerRequest,
                    12 * (1 - std::pow(11.0 / 12, 10)), 0.005);
    }

    void risingKeysPileUpUnderRangeAndTablesGrow()
    {
        Draft draft = orders().remove("query.q.where").set("query.q.kind", "'insert'").set("run.warmup", "'0s'");
        const DesignResult hashed = run(draft);
        VERIFY_NEAR(std::ranges::max(sharesOf(hashed.shards, byOperations)), 1.0 / 12, 0.06);
        const DesignResult ranged = run(draft.set("design.d.key", "['at']").set("design.d.strategy", "'range'"));
        QCOMPARE(ranged.shards.back().operations, ranged.overall.requests.offered);
        VERIFY_NEAR(ranged.shards.back().bytes.count - ranged.shards.front().bytes.count,
                    1000 * ranged.overall.requests.offered, 1e-4);
    }

    void hotKeysLandWhereTheyHash()
    {
        std::array<double, 12> weights{};
        double total = 0;
        for (std::uint64_t key = 1; key <= 30'000; ++key) {
            // The SplitMix64 finalizer, as Steele, Lea and Flood give it.
            std::uint64_t hash = (key ^ (key >> 30)) * 0xbf58476d1ce4e5b9;
            hash = (hash ^ (hash >> 27)) * 0x94d049bb133111eb;
            weights.at((hash ^ (hash >> 31)) % 12) += 1 / static_cast<double>(key);
            total += 1 / static_cast<double>(key);
        }
        const DesignResult result =
            run(orders()
                    .set("clients.c.rate", 10'000)
                    .set("table.t.rows", "1_000_000_000_000")
                    .set("table.t.columns.id", "{ kind = 'integer', distinct = 30_000, skew = 1 }"));
        for (std::size_t shard = 0; shard < weights.size(); ++shard) {
            VERIFY_NEAR(sharesOf(result.shards, byOperations)[shard], weights.at(shard) / total, 0.02);
            VERIFY_NEAR(sharesOf(result.shards, byBytes)[shard], weights.at(shard) / total, 0.02);
        }
        QCOMPARE(result.hotKeys.at(0).key, "id = 1");
        VERIFY_NEAR(result.hotKeys.at(0).share, 1 / total, 0.03);
        VERIFY_NEAR(result.hotKeys.at(1).share, 0.5 / total, 0.04);
    }

    void aScanIsDividedAsItsRowsLie_data()
    {
        QTest::addColumn<QString>("settings");
        QTest::addColumn<QString>("where");
        QTest::addColumn<double>("slowestShare");
        QTest::newRow("evenly over a hash") << "key = ['id']" << "'tenant'" << 1.0 / 12;
        QTest::newRow("evenly within a tenant") << "key = ['tenant', 'id']" << "'tenant'" << 1.0 / 12;
        QTest::newRow("on the one shard that has the row") << "key = ['tenant']" << "'id'" << 1.0;
        QTest::newRow("on the shard whose ids are of that time")
            << "key = ['id']\nstrategy = 'range'" << "'day(at)'" << 1.0;
    }

    void aScanIsDividedAsItsRowsLie()
    {
        QFETCH(const QString, settings);
        QFETCH(const QString, where);
        QFETCH(const double, slowestShare);
        const DesignResult result = run(orders()
                                            .set("query.q.scan", "'120ms'")
                                            .set("query.q.where", fmt::format("[{}]", where.toStdString()))
                                            .remove("design.d.key")
                                            .append(settings.toStdString()));
        QCOMPARE(result.overall.operationsPerRequest, 12.0);
        VERIFY_NEAR(meanOf(result.overall), 2 + 120 * slowestShare, 0.001);
    }

    void aHeavyValueOfALongCategoryWeighsOnOneShardAtATime()
    {
        std::string values = "{ big = 5000";
        for (int value = 0; value < 5000; ++value)
            values += fmt::format(", v{} = 1", value);
        const DesignResult result =
            run(orders()
                    .set("run.duration", "'20s'")
                    .set("table.t.columns.city", "{ kind = 'category', values = " + values + " } }")
                    .set("design.d.key", "['city', 'month(at)']")
                    .remove("query.q.where")
                    .set("query.q.range", "{ column = 'at', width = '1s' }")
                    .set("query.q.scan", "'120ms'"));
        // In any one month half of the rows have one key, and the others lie evenly.
        VERIFY_NEAR(meanOf(result.overall), 2 + 120 * (0.5 + 0.5 / 12), 0.003);
    }

    void aLongCategoryKeepsTheSkewOfWhatItFollows()
    {
        std::string values;
        for (int value = 0; value < 2000; ++value)
            values += fmt::format("'v{}', ", value);
        const DesignResult result =
            run(orders()
                    .set("run.duration", "'12s'")
                    .set("table.t.columns.owner", "{ kind = 'integer', distinct = 5000, heavy.7.rows = '60%' }")
                    .set("table.t.columns.city", "{ kind = 'category', follows = 'owner', values = [" + values + "] }")
                    .set("design.d.key", "['city', 'month(at)']")
                    .remove("query.q.where")
                    .set("query.q.range", "{ column = 'at', width = '1h' }")
                    .set("query.q.scan", "'120ms'"));
        // One owner's city has its rows, and about a twelfth of the rest.
        VERIFY_NEAR(meanOf(result.overall), 2 + 120 * (0.6 + 0.4 / 12), 0.03);
    }

    void confinedClientsKeepTheSkewOfWhatTheirColumnFollows()
    {
        Draft draft = orders()
                          .set("table.t.columns.tenant", "{ kind = 'integer', distinct = 2000, skew = 1 }")
                          .set("table.t.columns.plan", "{ kind = 'integer', distinct = 400, follows = 'tenant' }")
                          .set("design.d.key", "['tenant']")
                          .set("query.q.where", "['tenant']")
                          .set("clients.c.only.plan", "[7]");
        const Scenario scenario = draft.read();
        const Workload workload{scenario};
        const Field& tenant = *workload.steps({}).front().where.front();
        const auto& columns = scenario.tables.front().columns;
        const Field& plan = workload.data().column(
            {}, {idAt<ColumnId>(std::ranges::find(columns, "plan", &Column::name) - columns.begin())});
        std::map<std::int64_t, double> drawn;
        Dice dice{1};
        for (int draw = 0; draw < 100'000; ++draw) {
            const Row row = workload.streams().front().rows.front()->draw(dice);
            QCOMPARE(row.read(plan), 7);
            ++drawn[row.read(tenant)];
        }
        // Under Zipf's law with an exponent of 1, a tenant's share goes as one over its number.
        QCOMPARE(drawn.size(), 5U);
        const auto [first, count] = *drawn.begin();
        for (const auto& [number, own] : drawn)
            VERIFY_NEAR(own * static_cast<double>(number), count * static_cast<double>(first),
                        0.01 + 5 / std::sqrt(own));
    }

    void aScanOfMoreRowsCostsMore()
    {
        // Value 1 holds 75% of the rows and gets 75% of the requests, so the mean request matches 62.5%.
        const DesignResult result =
            run(orders()
                    .set("table.t.columns.id",
                         "{ kind = 'integer', distinct = 2, heavy = { 1 = { rows = '75%' }, 2 = {} } }")
                    .set("query.q.scan", "'10ms'"));
        VERIFY_NEAR(meanOf(result.overall), 12, 0.01);
        VERIFY_NEAR(meanOf(result.tenants.at(0)), 2 + 12, 0.01);
        VERIFY_NEAR(meanOf(result.tenants.at(1)), 2 + 4, 0.01);
    }

    void mergingCostsTimeForEachReply()
    {
        VERIFY_NEAR(meanOf(run(orders().remove("query.q.where").set("query.q.merge", "'250us'")).overall), 2 + 3, 1e-9);
    }

    void stepsRouteByWhatTheCallerKnows()
    {
        Draft draft = orders()
                          .remove("query.q")
                          .set("table.t.columns.project", "{ kind = 'reference', table = 'projects' }")
                          .set("design.d.key", "['project.tenant']")
                          .append(R"(table.projects.key = ["tenant"]
[table.projects]
rows = 1_000_000
row_size = "1kB"
columns.id = { kind = "sequence" }
columns.tenant = { kind = "integer", distinct = 1000 }
[query.page]
steps = [{ table = "t", where = ["id"], knows = ["project.tenant"], distribution = "constant" },
         { table = "projects", where = ["tenant"], distribution = "constant" }])");
        const DesignResult application = run(draft);
        QCOMPARE(application.overall.operationsPerRequest, 2.0);
        VERIFY_NEAR(meanOf(application.overall), 4, 1e-9);
        for (const ShardResult& shard : application.shards)
            QCOMPARE(shard.operations % 2, 0U); // Both steps of a request went to one shard.
        QCOMPARE(run(draft.set("design.d.router", "'sql'")).overall.operationsPerRequest, 13.0);
    }

    void aDirectoryMissCostsARoundTrip()
    {
        VERIFY_NEAR(
            meanOf(
                run(orders().append("strategy = 'lookup'\nlookup = { cache_hit = '70%', service = '3ms' }")).overall),
            2 + 4 * 0.3, 0.01);
    }

    void lookupEvensOutLoadWhenAsked()
    {
        Draft draft = orders()
                          .set("clients.c.rate", 10'000)
                          .set("query.q.pick", "{ by = 'id', skew = { top = 1, share = '7%' } }")
                          .append("strategy = 'lookup'");
        QCOMPARE_GT(run(draft).loadImbalance, 1.5);
        QCOMPARE_LT(run(draft.set("design.d.balance", "'load'")).loadImbalance, 1.02);
    }

    void aWhaleWeighsOnlyOnTheScansOfItsOwnCountry_data()
    {
        QTest::addColumn<bool>("zoned");
        QTest::newRow("hashed") << false;
        QTest::newRow("within a zone") << true;
    }

    void aWhaleWeighsOnlyOnTheScansOfItsOwnCountry()
    {
        Draft draft =
            orders()
                .set("run.duration", "'11s'")
                .set("table.t.columns.tenant.heavy", "{ 7 = { rows = '50%' } }")
                .set("table.t.columns.country", "{ kind = 'category', values = ['A', 'B'], follows = 'tenant' }")
                .set("design.d.key", "['tenant']")
                .set("query.q.where", "['country']")
                .set("query.q.range", "{ column = 'at', width = '30d' }")
                .set("query.q.scan", "'120ms'");
        QFETCH(const bool, zoned);
        if (zoned) {
            draft.set("network.between", "[{ regions = ['eu', 'us'], rtt = '80ms' }]")
                .set("design.d.key", "['country']")
                .append("strategy = 'geo'\nzones = { eu = ['A', 'B'] }\nwithin = { key = ['tenant'] }");
        }
        const double first = meanOf(run(draft.set("clients.c.only.country", "['A']")).overall);
        const double second = meanOf(run(draft.set("clients.c.only.country", "['B']")).overall);
        // Its country has three quarters of the rows, two thirds of them its own.
        VERIFY_NEAR(std::min(first, second), 2 + 120 / 12.0, 0.001);
        VERIFY_NEAR(std::max(first, second), 2 + 120 * (2 / 3.0 + 1 / 3.0 / 12), 0.001);
    }

    void aScanFollowsTheColumnsOfAParentThatIsASample()
    {
        // A book's two numbers decide each other, so all the loans that match are on one shard.
        Draft draft = orders()
                          .set("run.duration", "'11s'")
                          .set("table.books.sample", "'data/books.csv'")
                          .set("table.t.columns.book", "{ kind = 'reference', table = 'books' }")
                          .set("design.d.key", "['book.isbn13']")
                          .set("design.d.table.books.key", "['isbn13']")
                          .set("query.q.where", "['book.isbn10']")
                          .set("query.q.scan", "'120ms'");
        VERIFY_NEAR(meanOf(run(draft).overall), 2 + 120, 0.001);
        draft.set("table.t.columns.tenant", "{ kind = 'integer', distinct = 1, follows = 'book' }");
        VERIFY_NEAR(meanOf(run(draft.set("query.q.where", "['book.isbn10', 'tenant']")).overall), 2 + 120, 0.001);
    }

    void geoIsNearForLocalsAndFarForReports()
    {
        Draft draft =
            byCountry().set("query.q.where", "['country', 'id']").set("clients.c.only", "{ country = ['DE', 'FR'] }");
        const DesignResult local = run(draft);
        VERIFY_NEAR(meanOf(local.overall), 2, 1e-9);
        VERIFY_NEAR(sharesOf(local.nodes, byBytes)[0], 0.35, 1e-6);
        VERIFY_NEAR(sharesOf(local.nodes, byBytes)[4], 0.1, 1e-6);
        QCOMPARE(run(draft.set("query.q.where", "['country']")).overall.operationsPerRequest, 3.0);
        const DesignResult everywhere = run(draft.set("query.q.where", "['id']"));
        QCOMPARE(everywhere.overall.operationsPerRequest, 2.0); // One shard in each zone.
        VERIFY_NEAR(meanOf(everywhere.overall), 81, 1e-9);
    }
};

QTEST_APPLESS_MAIN(RoutingTest)
#include "tst_routing.moc"
