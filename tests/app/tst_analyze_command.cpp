#include "tests/models/data/data_files.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTest>

class AnalyzeCommandTest : public QObject {
    Q_OBJECT

    DataFiles m_files;
    QByteArray m_out;
    QByteArray m_err;

    int analyze(const QString& arguments)
    {
        QProcess process;
        process.setWorkingDirectory(m_files.folder.path());
        process.start(SHARDLAB_PROGRAM, ("analyze " + arguments).split(' '));
        process.waitForFinished(120'000);
        m_out = process.readAllStandardOutput();
        m_err = process.readAllStandardError();
        return process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
    }

    [[nodiscard]] QJsonValue bestKey() const { return QJsonDocument::fromJson(m_out)["keys"][0]; }

private slots:
    void initTestCase()
    {
        const auto order = [](int row) {
            return fmt::format("{},{},01/02/2025,\x1b[2J", row, row % 4 == 0 ? "" : std::to_string(row % 100));
        };
        m_files.save(table("id,shop,day,note", 1'000, order), "orders.csv");
        m_files.save("SELECT * FROM orders WHERE shop = 3;", "calls.sql");
    }

    void jsonHasTheCounts()
    {
        QCOMPARE(analyze("orders.csv --key shop --json"), 0);
        QCOMPARE(QJsonDocument::fromJson(m_out)["rows"], 1'000);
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
        QVERIFY2(m_out.contains("The empty value has 25% of the rows") && !m_out.contains('\x1b'), m_out);
        QVERIFY2(m_err.startsWith("orders.csv:2: column \"day\": not ranked"), m_err);
    }

    void aDoubtfulKeyIsRefusedUntilItIsSettled()
    {
        QCOMPARE(analyze("orders.csv --key day"), 2);
        QVERIFY2(m_out.isEmpty() && m_err.startsWith("orders.csv:2:") && m_err.contains("--dates dmy or mdy"), m_err);
        QCOMPARE(analyze("orders.csv --key day --dates european"), 2);
        QCOMPARE(analyze("orders.csv --key day --dates dmy --json"), 0);
        QCOMPARE(bestKey()["most_common"][0]["value"], "2025-02-01");
    }
};

QTEST_GUILESS_MAIN(AnalyzeCommandTest)
#include "tst_analyze_command.moc"
