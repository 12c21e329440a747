#include "tests/support/shop_files.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTest>

class ImportCommandTest : public QObject {
    Q_OBJECT

    /// Returns the exit status, and keeps both outputs.
    int shardlab(const QString& arguments)
    {
        QProcess process;
        process.setWorkingDirectory(QString::fromStdString(m_folder.path("").string()));
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.start(SHARDLAB_PROGRAM, arguments.split(' '));
        const bool finished = process.waitForFinished(120'000);
        m_said = process.readAll();
        return finished && process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
    }

    QByteArray contentOf(const std::string& name) const
    {
        QFile file(m_folder.path(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    shardlab::test::Folder m_folder;
    QByteArray m_said;

private slots:
    void initTestCase()
    {
        m_folder.write("orders.csv", shardlab::test::shopOrders());
        m_folder.write("calls.csv", shardlab::test::shopStatements);
    }

    void theScenarioRunsAsItIs()
    {
        QCOMPARE(shardlab("import orders.csv --queries calls.csv --rate 100 -o shop.toml"), 0);
        QVERIFY2(m_said.contains("6 kept, 2 set aside") && m_said.contains("--transaction 5,4"), m_said);
        QCOMPARE(shardlab("run shop.toml --json"), 0);
        QCOMPARE_GE(QJsonDocument::fromJson(m_said)["designs"].toArray().size(), 3);
    }

    void withoutAnOutputItOnlyReports()
    {
        QCOMPARE(shardlab("import calls.csv --json"), 0);
        const QJsonDocument report = QJsonDocument::fromJson(m_said);
        QVERIFY(report["scenario"].isNull());
        QCOMPARE(report["statements"][6]["set_aside"].toString(), "transaction control");
    }

    void nothingIsLost()
    {
        QCOMPARE(shardlab("import orders.csv -o ./orders.csv --force"), 2);
        QCOMPARE(contentOf("orders.csv").toStdString(), shardlab::test::shopOrders());

        QCOMPARE(shardlab("import orders.csv -o mine.toml"), 0);
        QCOMPARE(shardlab("import orders.csv -o mine.toml"), 0);
        const QByteArray edited = contentOf("mine.toml") + "# Checked.\n";
        m_folder.write("mine.toml", edited.toStdString());
        QCOMPARE(shardlab("import orders.csv -o mine.toml"), 2);
        QVERIFY2(m_said.contains("--force"), m_said);
        QCOMPARE(shardlab("import missing.csv -o mine.toml --force"), 2);
        QCOMPARE(contentOf("mine.toml"), edited);
        QCOMPARE(shardlab("import orders.csv -o mine.toml --force"), 0);
        QVERIFY(contentOf("mine.toml") != edited);
    }
};

QTEST_GUILESS_MAIN(ImportCommandTest)
#include "tst_import_command.moc"
