#include "models/data/cell.h"
#include "models/data/scatter.h"
#include "models/data/value_tally.h"
#include "tests/models/data/data_files.h"

#include <QTest>

#include <cmath>
#include <random>

using namespace shardlab;

class ProfileTest : public QObject {
    Q_OBJECT

    DataFiles m_files;

    DataProfile profile(const QByteArray& bytes, const ProfileOptions& options = {})
    {
        return profileFile(m_files.save(bytes), options).value();
    }

private slots:
    void aSmallFileIsProfiledExactly()
    {
        const DataProfile found =
            profile("n,t\n7,b\n7.0,\n,a\n3,b\nNA,ccc\n", {.compounds = {{1, 0}}, .previewRows = 2});
        QCOMPARE(found.rows, 5);
        QCOMPARE(found.preview, (std::vector<std::vector<std::string>>{{"7", "b"}, {"7.0", ""}}));
        const ColumnProfile& numbers = found.columns[0];
        QCOMPARE(numbers.counts.distinct, 2);
        QCOMPARE(numbers.counts.empty, 2);
        QCOMPARE(numbers.counts.commonest[0].parts[0], Value(7));
        QCOMPARE(numbers.counts.commonest[0].count, 2);
        QCOMPARE(numbers.lowest, Value(3));
        QCOMPARE(found.columns[1].lowest, Value("a"));
        QCOMPARE(found.columns[1].highest, Value("ccc"));
        QCOMPARE(found.columns[1].meanWidth, 6.0 / 5);
        QCOMPARE(found.compounds[0].counts.distinct, 5);
        QVERIFY(found.sampleIsWhole());
    }

    void monotonicityAveragesTies()
    {
        // Ranks 1.5, 1.5, 3, 4 against 1 to 4: 4.5 / sqrt(4.5 * 5).
        const DataProfile found = profile("a,b,c\n1,9,5\n1,8,5\n,,5\n2,7,5\n3,6,5\n");
        QCOMPARE(found.columns[0].monotonicity, std::sqrt(0.9));
        QCOMPARE(found.columns[1].monotonicity, -1.0);
        QCOMPARE(found.columns[2].monotonicity, 0.0);
    }

    void aLateCellChangesHowEarlierOnesRead()
    {
        const QByteArray rows = QByteArray("7,1,01/02/2025\n7.0,1.0,01/02/2025\n").repeated(10'000);
        const DataProfile found = profile("a,b,c\n" + rows + "x,1.5,01/13/2025\n", {.compounds = {{0, 1}}});
        QCOMPARE(found.columns[0].counts.distinct, 3);
        QCOMPARE(found.columns[1].counts.distinct, 2);
        QCOMPARE(found.describe({1}, found.columns[1].counts.commonest[0].parts), "1");
        QCOMPARE(found.describe({2}, found.columns[2].counts.commonest[0].parts), "2025-01-02");
        QCOMPARE(found.compounds[0].counts.distinct, 3);
    }

    void anotherColumnChangesHowOneReads() { QCOMPARE(profile("a;b\n1.234;2,5\n").columns[0].highest, Value(1234)); }

    void aStrayCellAmongNumbersIsNoted()
    {
        const DataProfile found = profile("n,code\n" + QByteArray("1,A1\n2,7\n").repeated(50) + "about 3,8\n");
        QCOMPARE(found.notes.size(), 1U);
        QCOMPARE(found.notes[0].origin.line, 102);
    }

    void aLateFieldIsEmptyAbove()
    {
        const DataProfile found =
            profile(QByteArray("{\"a\":1}\n").repeated(30'000) + "{\"b\":2}\n", {.compounds = {{0, 1}}});
        QCOMPARE(found.columns[1].counts.empty, 30'000);
        QCOMPARE(found.compounds[0].counts.distinct, 2);
        QCOMPARE(found.describe({0, 1}, found.compounds[0].counts.commonest[0].parts), "1, ");
    }

    void documentsWithoutFieldsAreRefused() { QVERIFY_THROWS_EXCEPTION(InputError, profile("{}\n{}\n")); }

    void bytesThatAreNoTextAreAbridgedToo()
    {
        QCOMPARE_LE(abridged(std::string(200, '\xa3')).size(), longestUnabridged);
    }

    void twentyDigitsDoNotWrapAround() { QVERIFY(!readNumber("7794444444444444850.444440", DecimalMark::Point)); }

    void longTextsStayApart()
    {
        const QByteArray start = QByteArray("é").repeated(500);
        const DataProfile found = profile("t\n" + start + "a\n" + start + "b\n" + start + "a\n");
        QCOMPARE(found.columns[0].counts.distinct, 2);
        QCOMPARE(found.sample.columns[0].values.size(), 2U);
    }

    void idsThatRepeatLateAreCountedExactly_data()
    {
        QTest::addColumn<int>("firstWidth");
        QTest::newRow("rows of one length") << 1;
        QTest::newRow("a file that is longer than it seems") << 100;
    }

    void idsThatRepeatLateAreCountedExactly()
    {
        QFETCH(int, firstWidth);
        const auto row = [&](int index) {
            return fmt::format("{},{}", index > 50'000 && index % 1'000 == 0 ? 7 : 1'000'000 + index,
                               std::string(index < 20'000 ? firstWidth : 1, 'x'));
        };
        const ValueCounts counts = profile(table("id,note", 100'000, row)).columns[0].counts;
        QVERIFY(counts.exact());
        QCOMPARE(counts.distinct, 100'000 - 48);
        QCOMPARE(counts.commonest[0].parts, std::vector<Value>{7});
        QCOMPARE(counts.commonest[0].count, 49);
    }

    void aMillionRowsAreCountedExactly()
    {
        const DataProfile found =
            profile(table("id,pair", 1'000'000, [](int row) { return fmt::format("{},{}", row, row / 2); }));
        QVERIFY(found.columns[0].counts.exact() && found.columns[1].counts.exact());
        QCOMPARE(found.columns[0].counts.distinct, 1'000'000);
        QCOMPARE(found.columns[1].counts.distinct, 500'000);
        QCOMPARE_LT(found.sample.rows, 200'000);
        QCOMPARE_GT(found.columns[1].monotonicity, 0.999);
        QCOMPARE(found.runs.rows % runRows, 0);
    }

    void aSketchKeepsToItsStatedError()
    {
        // Value k has a share near 1/k, and one value only sets in near the end.
        std::mt19937_64 dice(1);
        std::vector<std::int64_t> values(1'500'000);
        std::vector<std::int64_t> truth(1'000'001);
        for (std::size_t row = 0; row < values.size(); ++row) {
            const double drawn = std::pow(1e6, std::ldexp(static_cast<double>(dice() >> 11), -53));
            values[row] = row > 1'400'000 && row % 5 == 0 ? 1'000'000 : static_cast<std::int64_t>(drawn);
            ++truth[values[row]];
        }
        std::vector<std::uint64_t> codes(values.size());
        std::ranges::transform(values, codes.begin(), [](std::uint64_t value) { return scattered(value); });
        TallyRoom room{.sketchSlots = 32'768};
        ValueTally tally;
        tally.add(codes, [&](std::size_t row) { return std::vector<Value>{values[row]}; }, room);

        const ValueCounts counts = tally.counts();
        const auto distinct = static_cast<double>(std::ssize(truth) - std::ranges::count(truth, 0));
        QVERIFY(counts.distinctError > 0 && counts.distinctError < 0.015);
        QCOMPARE_LE(std::abs(static_cast<double>(counts.distinct) / distinct - 1), 4 * counts.distinctError);
        QCOMPARE_LE(counts.countError, std::ssize(values) / 2'000);
        for (const CommonValue& value : counts.commonest) {
            const std::int64_t missed = truth[std::get<std::int64_t>(value.parts[0])] - value.count;
            QVERIFY(missed >= 0 && missed <= counts.countError);
        }
        QCOMPARE(std::ranges::count(counts.commonest, std::vector<Value>{1'000'000}, &CommonValue::parts), 1);
    }

    void aSampleInMemoryGivesTheSameProfile()
    {
        const auto file =
            m_files.save(table("n,t", 500, [](int row) { return fmt::format("{},x{}", row * row % 37, row % 7); }));
        const DataProfile streamed = profileFile(file).value();
        const DataProfile held = profileSample(readSample(file));
        for (const std::size_t index : {0, 1}) {
            QCOMPARE(held.columns[index].counts.distinct, streamed.columns[index].counts.distinct);
            QCOMPARE(held.columns[index].counts.commonest[3].parts, streamed.columns[index].counts.commonest[3].parts);
            QCOMPARE(held.columns[index].highest, streamed.columns[index].highest);
            QCOMPARE(held.columns[index].meanWidth, streamed.columns[index].meanWidth);
        }
    }

    void itReportsProgressAndStops()
    {
        const auto file = m_files.save("a\n" + QByteArray("1234\n").repeated(200'000));
        std::stop_source stop;
        double share = 0;
        const auto watch = [&](double now) {
            share = now;
            if (share > 0.5)
                stop.request_stop();
        };
        QVERIFY(!profileFile(file, {.stop = stop.get_token(), .progress = watch}));
        QVERIFY(share > 0.5 && share < 0.7);
        QCOMPARE_LT(profileFile(file, {.firstRows = 100})->rows, 20'000);
    }
};

QTEST_APPLESS_MAIN(ProfileTest)
#include "tst_profile.moc"
