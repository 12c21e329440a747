#include "models/data/file_analysis.h"
#include "models/data/key_skew.h"
#include "tests/models/data/data_files.h"

#include <QTest>

#include <cmath>
#include <random>

using namespace shardlab;

namespace {

using Kind = QueryShape::Kind;

/// A fifth of the orders have no customer, and nine in ten are from DE. Each campaign runs for 1,000 orders.
QByteArray orders()
{
    std::mt19937 dice(1);
    return table("order_id,at,customer_id,country,campaign,total,views", 20'000, [&](int row) {
        const std::string customer = row % 5 == 0 ? "" : std::to_string(1 + dice() % 2'000);
        return fmt::format("{},{},{},{},c{},{}.25,{}", row + 1,
                           formatValue(std::int64_t{row} / 10 * 60'000'000, ValueType::Time), customer,
                           row % 10 == 0 ? "FR" : "DE", row / 1'000 * 7 % 20, dice() % 100'000, row == 6 ? 19'999 : 1);
    });
}

const KeyReport& keyNamed(const FileAnalysis& analysis, const std::vector<std::string>& names)
{
    return analysis.ranking.keys.at(std::ranges::find(analysis.ranking.keys, names, &KeyReport::names) -
                                    analysis.ranking.keys.begin());
}

bool says(const KeyReport& key, const char* words)
{
    return std::ranges::any_of(key.reasons,
                               [&](const KeyReason& reason) { return reason.text.find(words) != std::string::npos; });
}

ValueShares sharesOf(const std::vector<std::int64_t>& sizes)
{
    ValueCounts counts{.distinct = std::ssize(sizes)};
    std::int64_t rows = 0;
    for (const std::int64_t size : sizes) {
        if (counts.commonest.size() < commonValuesKept)
            counts.commonest.push_back({{rows}, size});
        rows += size;
    }
    return {counts, rows};
}

} // namespace

class KeyAnalysisTest : public QObject {
    Q_OBJECT

    DataFiles m_files;
    std::filesystem::path m_orders = m_files.save(orders(), "orders.csv");

    static QString refusal(const AnalysisRequest& request)
    {
        try {
            std::ignore = analyzeFile(request);
        } catch (const InputError& error) {
            return error.what();
        }
        return {};
    }

private slots:
    void theDataAloneRanksKeysWithReasons()
    {
        const FileAnalysis found = analyzeFile({.file = m_orders}).value();
        const KeyReport& best = found.ranking.keys.front();
        QCOMPARE(best.names, std::vector<std::string>{"order_id"});
        QVERIFY(best.unique && says(best, "rises with time") && says(best, "Hash it"));
        QCOMPARE(best.moment.rangeShare, 1.0);

        const KeyReport& customer = keyNamed(found, {"customer_id"});
        QVERIFY(says(customer, "The empty value has 20% of the rows"));
        QCOMPARE(customer.evenShards, 6);
        QCOMPARE(customer.data.imbalance, 16 * 0.2 + 0.8);
        QCOMPARE_GT(keyNamed(found, {"customer_id", "order_id"}).score, 3 * customer.score);
        QCOMPARE(keyNamed(found, {"country"}).evenShards, 1);
        QVERIFY(says(keyNamed(found, {"at"}), "all writes of one minute"));
        QCOMPARE_LT(keyNamed(found, {"total"}).score, customer.score);
    }

    void aKeyCanBeEvenOverTimeAndHotAtEachMoment()
    {
        const KeyReport campaign = analyzeFile({.file = m_orders, .keys = {"campaign"}})->ranking.keys.at(0);
        QCOMPARE(campaign.evenShards, 20);
        QCOMPARE(campaign.moment.valueShare, 1.0);
        QVERIFY(says(campaign, "hotter at each moment"));
    }

    void aTimeColumnOverridesTheFilesOrder()
    {
        const auto file = m_files.save(table("shop,at", 4'000, [](int row) {
            return fmt::format("{},{}", row / 1'000,
                               formatValue(std::int64_t{row} % 1'000 * 1'000'000, ValueType::Time));
        }));
        const FileAnalysis sorted = analyzeFile({.file = file, .keys = {"shop"}}).value();
        QCOMPARE(sorted.ranking.keys[0].moment.valueShare, 1.0);
        QVERIFY(sorted.profile.notes.at(0).remedy.ends_with("--time"));
        const KeyReport shop = analyzeFile({.file = file, .keys = {"shop"}, .timeColumn = "at"})->ranking.keys[0];
        QCOMPARE_LT(shop.moment.valueShare, 0.26);
        QCOMPARE_LT(std::abs(shop.monotonicity), 0.01);
    }

    void queriesReachOneSeveralOrAllShards()
    {
        const std::vector<QueryShape> queries{{50, Kind::Read, {"customer_id"}},
                                              {10, Kind::Read, {"customer_id", "order_id"}},
                                              {20, Kind::Read, {}, "at"},
                                              {10, Kind::Insert},
                                              {6, Kind::Update, {"order_id"}, {}, {"customer_id"}},
                                              {4, Kind::Delete, {"country"}}};
        const FileAnalysis found = analyzeFile({.file = m_orders, .queries = queries}).value();
        const KeyRouting customer = keyNamed(found, {"customer_id"}).routing.value();
        QCOMPARE(customer.total.one, 0.7);
        QCOMPARE(customer.reads->all, 0.25);
        QCOMPARE(customer.keyUpdates, 0.3);
        QCOMPARE(customer.singleWritesWithoutKey, 0.3);
        QCOMPARE(customer.multiWritesWithoutKey, 0.2);

        const KeyReport& compound = keyNamed(found, {"customer_id", "order_id"});
        QCOMPARE(compound.dealing, Dealing::Range);
        // The empty customer spans four ranges, and at most twelve of 2,000 others lie on a boundary.
        QVERIFY(compound.routing->total.several >= 0.5 * 0.2 && compound.routing->total.several < 0.5 * 0.21);
        QCOMPARE(compound.routing->total.all, 0.3);
        QCOMPARE(compound.routing->readsByRange.at(3), 0.25 + 0.75 / 16);
        QCOMPARE(found.ranking.keys.front().names.front(), "customer_id");
        // Inserts, and the deletes that go everywhere, and a sixteenth of the updates.
        QCOMPARE(keyNamed(found, {"order_id"}).routing->writesByRange.back(), 0.5 + 0.2 + 0.3 / 16);
    }

    void weightsGiveTheTraffic()
    {
        const KeyReport id =
            analyzeFile({.file = m_orders, .keys = {"order_id"}, .weightColumn = "views"})->ranking.keys[0];
        QCOMPARE(id.traffic->largest, "7");
        QCOMPARE(id.traffic->largestShare, 0.5);
        QCOMPARE_LT(id.score, 0.2);
    }

    void aHotRowOfALargeFileIsNotMissed()
    {
        const auto file = m_files.save(
            table("id,n", 600'000, [](int row) { return fmt::format("{},{}", row, row == 9 ? 600'000 : 1); }));
        const KeyReport id = analyzeFile({.file = file, .keys = {"id"}, .weightColumn = "n"})->ranking.keys[0];
        QCOMPARE_LT(std::abs(id.traffic->largestShare - 0.5), 0.005);
    }

    void aTraceGivesTheTrafficOfOtherColumnsToo()
    {
        const auto trace = m_files.save("op,order_id\nget,1\nget,1.0\nget,11\nget,2\nget,99999\n", "trace.csv");
        const FileAnalysis found = analyzeFile({.file = m_orders, .trace = trace}).value();
        QCOMPARE(keyNamed(found, {"order_id"}).traffic->largestShare, 0.5);
        QCOMPARE(keyNamed(found, {"country"}).traffic->largest, "FR");
        QVERIFY(found.profile.notes.back().problem.starts_with("80% of the 5 requests"));
    }

    void evenShardsAllowForValuesThatCannotBeSplit()
    {
        QCOMPARE(sharesOf(std::vector<std::int64_t>(11, 5)).evenShardsPacked(), 11);
        QCOMPARE(sharesOf({6, 2, 2}).evenShardsPacked(), 2);
        QCOMPARE(sharesOf({13, 10, 10, 10, 10}).evenShardsPacked(), 3);
    }

    void hashedImbalanceAgreesWithThrowingDice()
    {
        std::vector<std::int64_t> sizes;
        for (int rank = 1; rank <= 1'000; ++rank)
            sizes.push_back(std::llround(1e4 / std::sqrt(rank)));
        std::mt19937 dice(1);
        double fullest = 0;
        double total = 0;
        for (int trial = 0; trial < 200; ++trial) {
            std::array<double, 16> shards{};
            for (const std::int64_t size : sizes) {
                shards[dice() % shards.size()] += static_cast<double>(size);
                total += static_cast<double>(size);
            }
            fullest += std::ranges::max(shards);
        }
        // The formula takes the tail as even, and the mean of the trials is itself good to about 1%.
        QCOMPARE_LT(std::abs(sharesOf(sizes).fullestHashed(16) / (fullest / total) - 1), 0.03);
    }

    void aRuinedIdIsNeverRanked()
    {
        const auto file = m_files.save("id,isbn\n1,9780439023481\n2,9.78e+12\n");
        const KeyAnalysis ranking = analyzeFile({.file = file})->ranking;
        QCOMPARE(ranking.keys.size(), 1U);
        QCOMPARE(ranking.setAside.at(0).origin.line, 3);
        QVERIFY(refusal({.file = file, .keys = {"id,isbn"}}).contains("data.csv:3: column \"isbn\""));
    }

    void mistakenRequestsAreExplained()
    {
        QVERIFY(refusal({.file = m_orders, .keys = {"custmer"}}).contains("\"customer_id\""));
        QVERIFY(refusal({.file = m_orders, .keys = {"at, at"}}).contains("twice"));
        QVERIFY(refusal({.file = m_orders, .weightColumn = "country"}).contains("must be numbers"));
        QVERIFY(refusal({.file = m_files.save("w\n1\n-1\n"), .weightColumn = "w"}).contains("data.csv:3:"));
        QVERIFY(refusal({.file = m_orders, .trace = m_files.save("key\n1\n")}).contains("shares no column"));
    }
};

QTEST_APPLESS_MAIN(KeyAnalysisTest)
#include "tst_key_analysis.moc"
