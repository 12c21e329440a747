#include "models/placement/routes.h"
#include "tests/support/draft.h"

using namespace shardlab;

namespace {

/// More rows than the slicer would go through one by one, and few enough that a test can.
Draft mixedColumns()
{
    return Draft{}
        .set("table.t.rows", "600_000")
        .set("table.t.columns.at", "{ kind = 'timestamp', span = '700d' }")
        .set("table.t.columns.token", "{ kind = 'uuid' }")
        .set("table.t.columns.tenant", "{ kind = 'integer', distinct = 300, skew = 1.1, largest = 'highest' }")
        .set("table.t.columns.user", "{ kind = 'integer', distinct = 200_000, skew = 0.7, largest = 'scattered' }")
        .set("table.t.columns.item",
             "{ kind = 'integer', distinct = 200_000, skew = 0.8, heavy = { 5000 = { rows = '20%' } } }")
        .set("table.t.columns.country",
             "{ kind = 'category', values = { DE = 2, FR = 1, US = 7 }, follows = 'tenant' }")
        .set("table.t.columns.project", "{ kind = 'reference', table = 'p', skew = 0.8 }")
        .set("design.d.nodes", 12);
}

constexpr auto parents = R"([table.p]
rows = 150_000
row_size = "1B"
columns.id = { kind = "sequence" }
columns.owner = { kind = "integer", distinct = 50, skew = 1 }
[design.d.table.p]
key = ["id"]
strategy = "hash"
)";

std::vector<double> tableShares(const Draft& draft)
{
    const Scenario scenario = draft.read();
    const Workload workload{scenario};
    const Layout layout{workload, scenario.designs.front()};
    const ShardWeights weights = layout.sharesOf({});
    std::vector<double> shares;
    shares.reserve(layout.shardCount());
    for (std::size_t shard = 0; shard < layout.shardCount(); ++shard)
        shares.push_back(weights[idAt<ShardId>(shard)]);
    return shares;
}

} // namespace

class LayoutTest : public QObject {
    Q_OBJECT

private slots:
    void sharesAgreeWithPlacingEveryRow_data()
    {
        QTest::addColumn<QString>("key");
        QTest::addColumn<QString>("settings");
        for (const char* key :
             {"'id'", "'token'", "'user'", "'item'", "'month(at)'", "'day(at)', 'id'", "'tenant', 'id'",
              "'country', 'tenant'", "'tenant', 'month(at)'", "'project.owner'", "'project.owner', 'project'",
              "'suffix(id, 2)'", "'prefix(id, 2)'", "'prefix(token, 2)'", "'mod(item, 50)'", "'div(item, 1000)'",
              "'hash(user, 30)', 'at'"}) {
            for (const char* strategy : {"hash", "range", "lookup"})
                QTest::addRow("%s by %s", strategy, key) << key << QString{"strategy = '%1'"}.arg(strategy);
        }
        for (const char* placement : {"ring", "jump", "rendezvous"})
            QTest::newRow(placement) << "'user'" << QString{"placement = '%1'"}.arg(placement);
        QTest::newRow("virtual shards") << "'item'" << "strategy = 'lookup'\nvirtual_shards = 40";
        QTest::newRow("geo, range within") << "'country'"
                                           << "strategy = 'geo'\nnodes = { eu = 5, us = 7 }\nzones = { eu = ['DE', "
                                              "'FR'], us = ['US'] }\nwithin = { strategy = 'range', key = ['at'] }";
        QTest::newRow("geo, light zone values")
            << "'user'"
            << "strategy = 'geo'\nnodes = { eu = 1, us = 7 }\nzones = { eu = [5, 6], us = [7] }\ndefault_zone = "
               "'us'\nwithin = { strategy = 'range', key = ['id'] }";
    }

    void sharesAgreeWithPlacingEveryRow()
    {
        QFETCH(const QString, key);
        QFETCH(const QString, settings);
        Draft draft = mixedColumns().set("design.d.key", QString{"[%1]"}.arg(key).toStdString());
        if (settings.contains("nodes"))
            draft.remove("design.d.nodes").set("network.between", "[{ regions = ['eu', 'us'], rtt = '80ms' }]");
        const Scenario scenario = draft.append(settings.toStdString()).append(parents).read();
        const Workload workload{scenario};
        const Routes routes{workload, scenario.designs.front()};
        const ShardWeights shares = routes.layout().sharesOf({});

        const std::int64_t rows = scenario.tables.front().rows;
        const Field& rowNumber = workload.data().rowNumber({});
        std::vector<double> counted(routes.layout().shardCount());
        for (std::int64_t row = 1; row <= rows; ++row)
            counted[indexOf(routes.planOf({}).routes.front().ownerOf({&rowNumber, row}))] +=
                1 / static_cast<double>(rows);
        // Light keys really fall at random: each under 10^-5, they move a twelfth by 0.0009 at most; allow four times
        // that.
        for (std::size_t shard = 0; shard < counted.size(); ++shard)
            QCOMPARE_LT(std::abs(shares[idAt<ShardId>(shard)] - counted[shard]), 0.0036);
    }

    void evenDataLooksEvenAtTheLargestSizes_data()
    {
        QTest::addColumn<QString>("settings");
        QTest::newRow("hash") << "key = ['id']";
        QTest::newRow("range") << "key = ['id']\nstrategy = 'range'";
        QTest::newRow("range within whales") << "key = ['tenant', 'id']\nstrategy = 'range'";
        QTest::newRow("lookup") << "key = ['id']\nstrategy = 'lookup'";
    }

    void evenDataLooksEvenAtTheLargestSizes()
    {
        QFETCH(const QString, settings);
        const auto shares =
            tableShares(Draft{}
                            .set("table.t.rows", "1_000_000_000_000")
                            .set("table.t.columns.tenant", "{ kind = 'integer', distinct = 5000, skew = 1 }")
                            .set("design.d.nodes", 10'000)
                            .set("design.d.shards", "100_000")
                            .remove("design.d.key")
                            .append(settings.toStdString()));
        VERIFY_NEAR(std::ranges::max(shares), 1e-5, 1e-3);
        VERIFY_NEAR(std::ranges::min(shares), 1e-5, 1e-3);
    }

    void aRingSpreadsAsLampingAndVeachMeasured()
    {
        const auto shares = tableShares(Draft{}.set("design.d.nodes", 2000).append("placement = 'ring'\npoints = 10"));
        double squares = 0;
        for (const double share : shares)
            squares += std::pow(share * 2000 - 1, 2);
        VERIFY_NEAR(std::sqrt(squares / 2000), 0.315, 0.07); // Four standard errors of a spread of 2,000.
    }

    void addingAShardMovesTheKnownShare_data()
    {
        QTest::addColumn<QString>("placement");
        QTest::addColumn<double>("moved");
        QTest::newRow("modulo") << "placement = 'modulo'" << 10.0 / 11;
        QTest::newRow("jump") << "placement = 'jump'" << 1.0 / 11;
        QTest::newRow("rendezvous") << "placement = 'rendezvous'" << 1.0 / 11;
        QTest::newRow("ring") << "placement = 'ring'\npoints = 50_000" << 1.0 / 11;
    }

    void addingAShardMovesTheKnownShare()
    {
        QFETCH(const QString, placement);
        QFETCH(const double, moved);
        const Scenario scenario = Draft{}
                                      .set("design.d.nodes", 10)
                                      .append(placement.toStdString())
                                      .append("[design.e]\nextends = 'd'\nnodes = 11")
                                      .read();
        const Workload workload{scenario};
        const Layout before{workload, scenario.designs[0]};
        const Layout after{workload, scenario.designs[1]};
        int changed = 0;
        for (std::int64_t id = 1; id <= 100'000; ++id)
            changed += before.table({}).placement->shardFor({id}) != after.table({}).placement->shardFor({id}) ? 1 : 0;
        VERIFY_NEAR(changed / 1e5, moved, 0.04); // Four binomial standard errors.
    }

    void rendezvousIsEvenAndMovesKeysOnlyToNewShards_data()
    {
        QTest::addColumn<int>("shards");
        for (const int shards : {2, 64, 65, 200, 1000})
            QTest::addRow("%d", shards) << shards;
    }

    void rendezvousIsEvenAndMovesKeysOnlyToNewShards()
    {
        QFETCH(const int, shards);
        const Scenario scenario = Draft{}
                                      .set("design.d.shards", shards)
                                      .append("placement = 'rendezvous'\n[design.e]\nextends = 'd'\nshards = 1024")
                                      .read();
        const Workload workload{scenario};
        const Layout before{workload, scenario.designs[0]};
        const Layout after{workload, scenario.designs[1]};
        constexpr int each = 500;
        std::vector<double> keys(shards);
        for (std::int64_t id = 1; id <= each * shards; ++id) {
            const ShardId first = before.table({}).placement->shardFor({id});
            const ShardId second = after.table({}).placement->shardFor({id});
            QVERIFY(first == second || indexOf(second) >= keys.size());
            ++keys.at(indexOf(first));
        }
        double chiSquared = 0;
        for (const double count : keys)
            chiSquared += std::pow(count - each, 2) / each;
        // Four standard deviations of it, and of the count of a shard that may be alone in its block.
        QCOMPARE_LT(chiSquared, shards - 1 + 4 * std::sqrt(2.0 * (shards - 1)));
        VERIFY_NEAR(keys.back(), each, 4 / std::sqrt(each));
    }

    void luckDealsWholeNumbersAnewUnderARealHash()
    {
        Draft draft = Draft{}.set("table.t.rows", 40).set("design.d.nodes", 12).append("hash = 'citus'");
        const auto first = tableShares(draft);
        QVERIFY(tableShares(draft.set("run.luck", 1)) != first);
    }

    void explicitBoundariesHoldTheirLowestKey()
    {
        const auto shares = tableShares(
            Draft{}.set("design.d.nodes", 3).append("strategy = 'range'\nboundaries = [10_000_001, 40_000_001]"));
        VERIFY_NEAR(shares[0], 0.1, 1e-12);
        VERIFY_NEAR(shares[1], 0.3, 1e-12);
    }

    void aKeyLargerThanAShardLeavesNoOtherEmpty()
    {
        const auto shares = tableShares(
            Draft{}
                .set("table.t.columns.id", "{ kind = 'integer', distinct = 901, heavy = { 901 = { rows = '55%' } } }")
                .set("design.d.nodes", 10)
                .append("strategy = 'range'"));
        VERIFY_NEAR(shares.back(), 0.55, 1e-9);
        VERIFY_NEAR(std::ranges::min(shares), 0.05, 1e-9);
    }

    void aPinnedKeyIsAloneHoweverLight()
    {
        const auto shares =
            tableShares(Draft{}.set("design.d.nodes", 5).append("strategy = 'lookup'\npin = { 77 = 'node' }"));
        VERIFY_NEAR(shares.back(), 1e-8, 1e-6);
        VERIFY_NEAR(shares.front(), 0.25, 1e-6);
    }

    void lookupFillsNodesByTheirStorage()
    {
        const auto shares =
            tableShares(Draft{}
                            .set("node_type.n.storage", "'1TB'")
                            .set("design.d.nodes", 2)
                            .append("strategy = 'lookup'\nnode_type = ['n', 'big']\n[node_type.big]\nstorage = '3TB'"));
        VERIFY_NEAR(shares[1], 0.75, 1e-9);
    }

    void equalKeysShareAShardAcrossTables_data()
    {
        QTest::addColumn<QString>("strategy");
        for (const char* strategy : {"hash", "range", "lookup"})
            QTest::newRow(strategy) << strategy;
    }

    void equalKeysShareAShardAcrossTables()
    {
        QFETCH(const QString, strategy);
        const Scenario scenario =
            Draft{}
                .set("table.t.columns.id", "{ kind = 'category', values = { b = 1, c = 5, d = 2, e = 2 } }")
                .set("design.d.nodes", 3)
                .set("design.d.strategy", tomlString(strategy.toStdString()))
                .append("[table.u]\nrows = 1000\nrow_size = '1kB'\ncolumns.id = { kind = 'category', values = ['a', "
                        "'c', 'e'] }\n[query.r]\ntable = 'u'\nwhere = ['id']")
                .read();
        const Workload workload{scenario};
        const Routes routes{workload, scenario.designs.front()};
        const auto owner = [&](std::size_t query, std::int64_t ordinal) {
            const Route& route = routes.planOf(idAt<QueryId>(query)).routes.front();
            return route.ownerOf({&route.step->where.front()->basis(), ordinal});
        };
        QCOMPARE(owner(0, 2), owner(1, 2));
        QCOMPARE(owner(0, 4), owner(1, 3));
    }
};

QTEST_APPLESS_MAIN(LayoutTest)
#include "tst_layout.moc"
