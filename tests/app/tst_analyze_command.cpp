#include "tests/models/data/data_files.h"
#include "tests/support/program.h"

#include <QJsonArray>
#include <QJsonObject>

class AnalyzeCommandTest : public shardlab::ProgramDriver {
    Q_OBJECT

    shardlab::ProgramOutcome m_last;

    int analyze(const QString& arguments) { return (m_last = call("analyze " + arguments)).status; }

    [[nodiscard]] QJsonValue bestKey() const { return m_last.json()["keys"][0]; }

private slots:
    void initTestCase()
    {
        const auto order = [](int row) {
            return fmt::format("{},{},01/02/2025,\x1b[2J", row, row % 4 == 0 ? "" : std::to_string(row % 100));
        };
        save("orders.csv", table("id,shop,day,note", 1'000, order));
        save("calls.sql", "SELECT * FROM orders WHERE shop = 3;");
    }

    void jsonHasTheCounts()
    {
        QCOMPARE(analyze("orders.csv --key shop --json"), 0);
        QCOMPARE(m_last.json()["rows"], 1'000);
        QCOMPARE(bestKey()["key"].toArray(), QJsonArray{"shop"});
        QCOMPARE(bestKey()["distinct"], 75);
        QCOMPARE(bestKey()["empty_share"], 0.25);
        QCOMPARE(bestKey()["most_common"][0].toObject(), (QJsonObject{{"value", "1"}, {"count", 10}}));
    }

    void queriesChangeTheRanking()
    {
        QCOMPARE(analyze("orders.csv --json"), 0);
        QCOMPARE(bestKey()["key"][0], "id");
        QCOMPARE(analyze("orders.csv --queries calls.sql --json"), 0);
        QCOMPARE(bestKey()["key"][0], "shop");
        QCOMPARE(bestKey()["queries"]["all_shards"], 0);
    }

    void textGivesReasonsAndKeepsValuesHarmless()
    {
        QCOMPARE(analyze("orders.csv"), 0);
        QVERIFY2(m_last.out.contains("The empty value has 25% of the rows") && !m_last.out.contains('\x1b'),
                 qPrintable(m_last.out));
        QVERIFY2(m_last.err.startsWith("orders.csv:2: column \"day\": not ranked"), qPrintable(m_last.err));
    }

    void aDoubtfulKeyIsRefusedUntilItIsSettled()
    {
        QCOMPARE(analyze("orders.csv --key day"), 2);
        QVERIFY2(m_last.out.isEmpty() && m_last.err.startsWith("orders.csv:2:") &&
                     m_last.err.contains("--dates dmy or mdy"),
                 qPrintable(m_last.err));
        QCOMPARE(analyze("orders.csv --key day --dates european"), 2);
        QCOMPARE(analyze("orders.csv --key day --dates dmy --json"), 0);
        QCOMPARE(bestKey()["most_common"][0]["value"], "2025-02-01");
    }
};

QTEST_GUILESS_MAIN(AnalyzeCommandTest)
#include "tst_analyze_command.moc"
