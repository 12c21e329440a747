#include "tests/support/program.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>

#include <cmath>
#include <csignal>

using namespace shardlab;

namespace {

/// `one` is an M/M/1 queue at half load: its mean is 2 ms and its p99 9.2 ms, plus the round trip.
constexpr auto scenario = R"(format = 1
title = "Queues"
[run]
duration = "200s"
warmup = "0s"
[network]
rtt = "1ms"
jitter = 0
[table.t]
rows = 1_000_000
row_size = "1kB"
columns.id = { kind = "sequence" }
[query.get]
table = "t"
where = ["id"]
service = "1ms"
distribution = "exponential"
[clients.web]
rate = 500
mix = { get = 1 }
[node_type.small]
workers = 1
price = 100
[design.one]
key = ["id"]
strategy = "hash"
nodes = 1
node_type = "small"
[design.four]
extends = "one"
nodes = 4
[goals]
p99 = "8ms"
)";

bool catchesInterrupt(const QProcess& process)
{
    const QString status = contentsOf(QString("/proc/%1/status").arg(process.processId()));
    const QString mask = QRegularExpression(R"(SigCgt:\s*(\w+))").match(status).captured(1);
    return (mask.toULongLong(nullptr, 16) & (1U << (SIGINT - 1))) != 0;
}

void collectKeys(const QJsonValue& value, QSet<QString>& keys)
{
    const QJsonObject object = value.toObject();
    for (auto member = object.begin(); member != object.end(); ++member) {
        keys.insert(member.key());
        collectKeys(member.value(), keys);
    }
    if (value.isArray())
        collectKeys(value[0], keys);
}

} // namespace

class ProgramTest : public ProgramDriver {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        save("q.toml", scenario);
        save("bad.toml", QByteArray(scenario).replace("rate = 500", "rate = -5").replace("price", "prise"));
        save("sampled.toml",
             QByteArray(scenario).replace("columns.id = { kind = \"sequence\" }", "sample = \"t.csv\""));
        save("t.csv", "id;isbn\n1;9780439023481\n2;9,78E+12\n");
    }

    void jsonAgreesWithQueueingTheory()
    {
        const ProgramOutcome outcome = call("run q.toml --json");
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.err, "");
        const QJsonValue one = outcome.json()["designs"][0];
        // Over 100,000 requests at half load, the mean's standard error is about 0.02 ms.
        QCOMPARE_LE(std::abs(one["latency_ms"]["mean"].toDouble() - 3), 0.1);
        QCOMPARE_LE(std::abs(one["nodes"][0]["utilization"].toDouble() - 0.5), 0.01);
        QCOMPARE(one["shards"][0]["bytes"].toInteger(), 1'000'000'000);
        QCOMPARE(one["queries"]["get"]["requests"], one["requests"]);
        QVERIFY(one["timeline"].isUndefined());
        QCOMPARE(outcome.json()["verdict"]["best"].toString(), "four");
    }

    void threadsDoNotChangeAByte()
    {
        const QString command = "run q.toml --json --series --set run.replications=3 --threads ";
        const ProgramOutcome alone = call(command + "1");
        QCOMPARE(alone.json()["designs"][1]["timeline"]["nodes"]["utilization"].toArray().size(), 4);
        QCOMPARE(call(command + "4").out, alone.out);
    }

    void everyJsonFieldIsDocumented()
    {
        QSet<QString> keys;
        collectKeys(call("run q.toml --json --series").json().object(), keys);
        QVERIFY(keys.remove("get") && keys.remove("web"));
        const QString manual = contentsOf(SHARDLAB_SOURCE_DIR "/docs/json.md");
        for (const QString& key : keys)
            QVERIFY2(manual.contains('`' + key + '`'), qPrintable(key));
    }

    void optionsRepeatAndMayPrecedeTheFile()
    {
        const QJsonValue designs = call("run --design four --design four --set design.four.nodes=3 "
                                        "--set design.four.shards=6 q.toml --json")
                                       .json()["designs"];
        QCOMPARE(designs.toArray().size(), 1);
        QCOMPARE(designs[0]["nodes"].toArray().size(), 3);
        QCOMPARE(designs[0]["shards"].toArray().size(), 6);
    }

    void theComparisonIsPlainInAPipe()
    {
        const ProgramOutcome outcome = call("run q.toml");
        QCOMPARE(outcome.status, 0);
        QVERIFY(outcome.out.startsWith("Queues\n") && outcome.out.contains("✗ one") && outcome.out.contains("✓ four"));
        QVERIFY(!outcome.out.contains('\x1b') && !outcome.out.contains("Details of"));
        QVERIFY(call("run q.toml --details").out.contains("Details of four"));
    }

    void checkFailsOnAMissedGoal()
    {
        const ProgramOutcome outcome = call("run q.toml --check --json");
        QCOMPARE(outcome.status, 1);
        QCOMPARE(outcome.err, "shardlab: one misses its goals: p99\n");
        QVERIFY(outcome.json().isObject());
        QCOMPARE(call("run q.toml --check --design four").status, 0);
    }

    void badInputExitsWithTwo_data()
    {
        QTest::addColumn<QString>("message");
        QTest::newRow("run bad.toml") << R"(^bad\.toml:19: .*\nbad\.toml:23: .*Did you mean .price)";
        QTest::newRow("run absent.toml") << R"(^absent\.toml: )";
        QTest::newRow("absent.toml") << R"((^|\n)absent\.toml: )";
        QTest::newRow("run") << "FILE is required";
        QTest::newRow("rnu q.toml") << "Did you mean .run";
        QTest::newRow("run q.toml --design fuor") << "Did you mean .four";
        QTest::newRow("run q.toml --x\x1b[2J") << "\ufffd\\[2J";
        QTest::newRow("run q.toml --jsno") << "Did you mean .--json";
        QTest::newRow("run q.toml --set design.one.ndoes=2") << "Did you mean .nodes";
        QTest::newRow("run q.toml --threads 0") << "--threads";
        QTest::newRow("run q.toml --series") << "requires --json";
        QTest::newRow("run q.toml bad.toml") << "one argument too many";
        QTest::newRow("q.toml --json") << "shardlab run FILE --json";
        QTest::newRow("run sampled.toml --set design.one.key=isbn") << R"(t\.csv:3: .*digits are lost)";
    }

    /// Each row is named for its arguments.
    void badInputExitsWithTwo()
    {
        QFETCH(QString, message);
        const ProgramOutcome outcome = call(QTest::currentDataTag(), {"QT_QPA_PLATFORM=offscreen"});
        QCOMPARE(outcome.status, 2);
        QCOMPARE(outcome.out, "");
        QVERIFY2(outcome.err.contains(QRegularExpression(message)), qPrintable(outcome.err));
    }

    void aDamagedColumnThatNothingUsesDoesNoHarm() { QCOMPARE(call("run sampled.toml").status, 0); }

    void versionAndHelpGoToStandardOutput()
    {
        QVERIFY(call("--version").out.contains(QRegularExpression(R"(^shardlab \d+\.\d+\.\d+\n$)")));
        QVERIFY(call("run --help").out.contains("--design NAME"));
    }

    void aFailedWriteIsAnError()
    {
        QProcess process;
        process.setStandardOutputFile("/dev/full");
        start(process, "run q.toml --json");
        const ProgramOutcome outcome = finish(process);
        QCOMPARE(outcome.status, 4);
        QVERIFY(outcome.err.contains("cannot write to standard output"));
    }

    void routeAnswersEachLineUpToABadOne()
    {
        QProcess process;
        start(process, "route --engine citus --shards 128 --type int32");
        process.write("123\r\n123\nabc\n");
        process.closeWriteChannel();
        const ProgramOutcome outcome = finish(process);
        QCOMPARE(outcome.out, "-205084363\t57\n-205084363\t57\n");
        QCOMPARE(outcome.status, 2);
        QVERIFY2(outcome.err.startsWith("standard input:3: "), qPrintable(outcome.err));
    }

    void aFittedScenarioRunsAndOverwritesNoInput()
    {
        save("requests.csv", "time,key,operation\n0,7,get\n50,8,get\n");
        save("traced.toml",
             QByteArray(scenario).replace("rate = 500\nmix = { get = 1 }", "trace.file = 'requests.csv'"));
        QCOMPARE(call("fit traced.toml -o requests.csv").status, 2);
        QCOMPARE(call("fit traced.toml -o fitted.toml").status, 0);
        QVERIFY(load("fitted.toml").contains("rate = 0.01 "));
        QCOMPARE(call("fit traced.toml").out, load("fitted.toml"));
        QCOMPARE(call("run fitted.toml").status, 0);
    }

    void controlCStopsALongRun()
    {
        QProcess process;
        start(process, "run q.toml --json --set run.duration=100d");
        QVERIFY(process.waitForStarted());
        QTRY_VERIFY_WITH_TIMEOUT(catchesInterrupt(process), 60'000);
        QCOMPARE(kill(static_cast<pid_t>(process.processId()), SIGINT), 0);
        const ProgramOutcome outcome = finish(process);
        QCOMPARE(outcome.status, 130);
        QCOMPARE(outcome.out, "");
    }

    void longWorkSaysSoBeforeItStarts_data()
    {
        QTest::addColumn<QString>("command");
        for (const char* command :
             {"run", "plan", "search", "sensitivity", "luck", "report -o long.html", "sweep --vary run.seed=1,2"})
            QTest::newRow(command) << command;
    }

    void longWorkSaysSoBeforeItStarts()
    {
        QFETCH(QString, command);
        QProcess process;
        start(process,
              command + " " SHARDLAB_SOURCE_DIR "/scenarios/retry-storm.toml --set run.duration=5y --threads 1");
        process.setReadChannel(QProcess::StandardError);
        QVERIFY(process.waitForReadyRead(120'000));
        const QByteArray said = process.readAll();
        process.kill();
        process.waitForFinished();
        QVERIFY2(said.startsWith("shardlab: this will take about ") && said.contains("run.duration"), said.constData());
    }

    void theWindowExplainsAMissingDisplay()
    {
        for (const QStringList& environment : {QStringList{}, QStringList{"QT_QPA_PLATFORM=xcb"}}) {
            const ProgramOutcome outcome = call("q.toml", environment);
            QCOMPARE(outcome.status, 4);
            QVERIFY2(outcome.err.contains("shardlab run FILE"), qPrintable(outcome.err));
        }
    }
};

QTEST_GUILESS_MAIN(ProgramTest)
#include "tst_program.moc"
