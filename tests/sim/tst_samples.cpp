#include "models/data/extrapolation.h"
#include "models/workload/dice.h"
#include "tests/support/run.h"

#include <QTemporaryDir>

#include <fstream>
#include <set>

using namespace shardlab;

namespace {

constexpr int fullRows = 200'000;
constexpr int customers = 3'000;
constexpr std::int64_t start = 1'700'000'000'000'000;
constexpr std::int64_t minute = 60'000'000;

/// An order a minute. Tenants are as common as one over their rank; a customer has one company and one country.
std::string orderLine(int id)
{
    Dice dice{mix(id)};
    const auto tenant = static_cast<int>(std::pow(20'000.0, dice.fraction()));
    const std::int64_t customer = 7 * dice.below(customers);
    return fmt::format("{},{},{},{},co{},land{},{:x}@mail.test\n", id,
                       formatValue(start + id * minute, ValueType::Time), tenant, customer, customer / 14, customer % 5,
                       dice());
}

double spreadOf(const std::vector<double>& shares)
{
    double squares = 0;
    for (const double share : shares)
        squares += std::pow(share * static_cast<double>(shares.size()) - 1, 2);
    return std::sqrt(squares / static_cast<double>(shares.size()));
}

const SampleColumn& columnOf(const Sample& sample, std::string_view name)
{
    return *std::ranges::find(sample.columns, name, &SampleColumn::name);
}

} // namespace

class SamplesTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    [[nodiscard]] std::string path(const char* name) const { return m_folder.filePath(name).toStdString(); }

    void writeOrders(const char* name, const std::function<bool(int)>& keeps) const
    {
        std::ofstream file{path(name)};
        file << "id,at,tenant,customer,company,country,email\n";
        for (int id = 1; id <= fullRows; ++id)
            file << (keeps(id) ? orderLine(id) : "");
    }

    [[nodiscard]] Draft sampled(const char* name, int rows, const std::string& key) const
    {
        Draft draft;
        draft.remove("table.t.columns").set("table.t.sample", tomlString(path(name))).set("table.t.rows", rows);
        draft.set("query.q.where", tomlString(key)).set("design.d.key", tomlString(key));
        return draft.set("design.d.nodes", 64).set("run.duration", "'11s'");
    }

    [[nodiscard]] Draft withLines() const
    {
        Draft draft = sampled("sample.csv", fullRows, "id");
        draft.append(fmt::format("[table.lines]\nsample = {}\nrows = 600_000\nreferences = {{ order = 't' }}",
                                 tomlString(path("lines.csv"))));
        return draft.set("query.q.join", "[{ table = 'lines' }]");
    }

private slots:
    void initTestCase()
    {
        writeOrders("full.csv", [](int) { return true; });
        writeOrders("sample.csv", [](int id) { return mix(id, 1) % 100 == 0; });
        writeOrders("head.csv", [](int id) { return id <= 2'000; });
        std::ofstream lines{path("lines.csv")};
        lines << "order,product\n";
        for (int line = 0; line < 6'000; ++line)
            lines << fmt::format("{},p{}\n", 1 + mix(line) % fullRows, line % 50);
    }

    void aHundredthPredictsTheBalance_data()
    {
        QTest::addColumn<QString>("key");
        for (const char* key : {"id", "at", "tenant", "customer", "company", "email"})
            QTest::newRow(key) << key;
    }

    void aHundredthPredictsTheBalance()
    {
        QFETCH(QString, key);
        const auto spread = [&](const char* file) {
            return spreadOf(sharesOf(run(sampled(file, fullRows, key.toStdString())).shards, byBytes));
        };
        // The spread of 64 shards is itself known only to 1/sqrt(128), in each of the two: three such errors.
        const double full = spread("full.csv");
        VERIFY_NEAR(spread("sample.csv") / full, 1, 0.38);
    }

    void theRowsAloneWouldInventHotspots()
    {
        // 2,000 rows over 64 shards differ by sqrt(64 / 2,000) by chance, ten times as much as 200,000 do.
        const auto rows = static_cast<int>(readSample(path("sample.csv")).rows);
        QCOMPARE_GT(spreadOf(sharesOf(run(sampled("sample.csv", rows, "email")).shards, byBytes)), 0.12);
        QCOMPARE_LT(spreadOf(sharesOf(run(sampled("sample.csv", fullRows, "email")).shards, byBytes)), 0.03);
    }

    void distinctCountsAreEstimated()
    {
        const Sample sample = readSample(path("sample.csv"));
        VERIFY_NEAR(static_cast<double>(estimateDistinct(columnOf(sample, "email"), fullRows)), fullRows, 0.001);
        VERIFY_NEAR(static_cast<double>(estimateDistinct(columnOf(sample, "customer"), fullRows)), customers, 0.15);
        QCOMPARE(estimateDistinct(columnOf(sample, "country"), fullRows), 5);
        const Sample grown = extrapolate(sample, fullRows);
        VERIFY_NEAR(static_cast<double>(columnOf(grown, "customer").values.size()), customers, 0.15);
        VERIFY_NEAR(static_cast<double>(columnOf(grown, "id").values.size()), fullRows, 0.02);
    }

    void heavyValuesAndTiesAreKept()
    {
        const Sample sample = readSample(path("sample.csv"));
        const Sample grown = extrapolate(sample, fullRows);
        const auto firstShare = [](const Sample& rows) {
            return static_cast<double>(std::ranges::count(columnOf(rows, "tenant").cells, 0)) /
                   static_cast<double>(rows.rows);
        };
        VERIFY_NEAR(firstShare(grown), firstShare(sample), 0.01);
        const SampleColumn& customer = columnOf(grown, "customer");
        for (const char* follower : {"company", "country"}) {
            const SampleColumn& column = columnOf(grown, follower);
            std::set<std::pair<std::uint32_t, std::uint32_t>> pairs;
            for (std::size_t row = 0; row < customer.cells.size(); ++row)
                pairs.emplace(customer.cells[row], column.cells[row]);
            QCOMPARE(pairs.size(), customer.values.size());
        }
    }

    void theHeadOfATableIsCarriedForward()
    {
        const Sample grown = extrapolate(readSample(path("head.csv")), fullRows);
        const auto last = [&](const char* name) { return std::get<std::int64_t>(columnOf(grown, name).values.back()); };
        VERIFY_NEAR(static_cast<double>(last("id")), fullRows, 0.01);
        VERIFY_NEAR(static_cast<double>(last("at") - start) / minute, fullRows, 0.01);
        QCOMPARE_LT(spreadOf(sharesOf(run(sampled("head.csv", 100'000'000, "id")
                                              .set("design.d.key", "'mod(id, 64)'")
                                              .set("design.d.strategy", "'range'"))
                                          .shards,
                                      byBytes)),
                    0.05);
    }

    void insertsStillRise()
    {
        Draft draft = sampled("sample.csv", fullRows, "id");
        draft.remove("query.q.where").set("query.q.kind", "'insert'").set("design.d.strategy", "'range'");
        QCOMPARE(sharesOf(run(draft).shards, byOperations).back(), 1.0);
    }

    void childrenShardedByTheirParentsKeyLiveWithIt()
    {
        const auto operations = [&](const char* key) {
            return run(withLines().set("design.d.table.lines.key", key)).overall.operationsPerRequest;
        };
        QCOMPARE(operations("'order'"), 1.0);
        QCOMPARE_GT(operations("'product'"), 2.0);
        QCOMPARE(run(withLines()
                         .set("design.d.key", "'tenant'")
                         .set("query.q.where", "'tenant'")
                         .set("design.d.table.lines.key", "'order.tenant'"))
                     .overall.operationsPerRequest,
                 1.0);
    }

    void emptyReferencesLieTogetherUnderTheirOwnName()
    {
        std::ofstream visits{path("visits.csv")};
        visits << "id,page\n";
        for (int row = 0; row < 900; ++row)
            visits << fmt::format("{},p\n", row % 3 == 0 ? "" : std::to_string(row));
        visits.close();
        Draft draft = Draft{}.set("query.q.table", "'visits'").set("design.d.nodes", 8).set("run.duration", "'30s'");
        draft.append(
            fmt::format("[table.visits]\nsample = {}\nreferences = {{ id = 't' }}", tomlString(path("visits.csv"))));
        const HotKey hottest = run(draft).hotKeys.at(0);
        QCOMPARE(hottest.key, "id = (empty)");
        VERIFY_NEAR(hottest.share, 1.0 / 3, 0.06);
    }

    void aBadReferenceIsNamed_data()
    {
        QTest::addColumn<QString>("references");
        QTest::addColumn<QString>("message");
        QTest::newRow("column") << "{ ordre = 't' }" << "ordre";
        QTest::newRow("table") << "{ order = 'tt' }" << "tt";
        QTest::newRow("parent's column") << "{ order = 't.di' }" << "has no column \"di\"";
        QTest::newRow("cycle") << "{ order = 'lines.order' }" << "its own ancestor";
    }

    void aBadReferenceIsNamed()
    {
        QFETCH(QString, references);
        QFETCH(QString, message);
        const Draft draft = withLines()
                                .set("design.d.table.lines.key", "'product'")
                                .set("table.lines.references", references.toStdString());
        try {
            std::ignore = readScenario(draft.text(), "draft.toml");
            QFAIL("It was accepted");
        } catch (const InputError& error) {
            QVERIFY2(QString(error.what()).contains(message), error.what());
        }
    }
};

QTEST_GUILESS_MAIN(SamplesTest)
#include "tst_samples.moc"
