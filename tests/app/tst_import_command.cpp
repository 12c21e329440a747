#include "tests/support/program.h"
#include "tests/support/shop_files.h"

#include <QJsonArray>
#include <QJsonObject>

class ImportCommandTest : public shardlab::ProgramDriver {
    Q_OBJECT

    shardlab::ProgramOutcome m_last;

    int shardlab(const QString& arguments) { return (m_last = call(arguments)).status; }

private slots:
    void initTestCase()
    {
        save("orders.csv", QByteArray::fromStdString(shardlab::test::shopOrders()));
        save("calls.csv", QByteArray::fromStdString(std::string{shardlab::test::shopStatements}));
    }

    void theScenarioRunsAsItIs()
    {
        QCOMPARE(shardlab("import orders.csv --queries calls.csv --rate 100 -o shop.toml"), 0);
        QVERIFY2(m_last.out.contains("6 kept, 2 set aside") && m_last.out.contains("--transaction 5,4"),
                 qPrintable(m_last.out));
        QCOMPARE(shardlab("run shop.toml --json"), 0);
        QCOMPARE_GE(m_last.json()["designs"].toArray().size(), 3);
    }

    void withoutAnOutputItOnlyReports()
    {
        QCOMPARE(shardlab("import calls.csv --json"), 0);
        const QJsonDocument report = m_last.json();
        QVERIFY(report["scenario"].isNull());
        QCOMPARE(report["statements"][6]["set_aside"].toString(), "transaction control");
    }

    void nothingIsLost()
    {
        QCOMPARE(shardlab("import orders.csv -o ./orders.csv --force"), 2);
        QCOMPARE(load("orders.csv").toStdString(), shardlab::test::shopOrders());

        QCOMPARE(shardlab("import orders.csv -o mine.toml"), 0);
        QCOMPARE(shardlab("import orders.csv -o mine.toml"), 0);
        const QByteArray edited = load("mine.toml") + "# Checked.\n";
        save("mine.toml", edited);
        QCOMPARE(shardlab("import orders.csv -o mine.toml"), 2);
        QVERIFY2(m_last.err.contains("--force"), qPrintable(m_last.err));
        QCOMPARE(shardlab("import missing.csv -o mine.toml --force"), 2);
        QCOMPARE(load("mine.toml"), edited);
        QCOMPARE(shardlab("import orders.csv -o mine.toml --force"), 0);
        QVERIFY(load("mine.toml") != edited);
    }
};

QTEST_GUILESS_MAIN(ImportCommandTest)
#include "tst_import_command.moc"
