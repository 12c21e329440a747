#include "tests/support/draft.h"
#include "tests/support/program.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QStringEncoder>

using namespace shardlab;

class DiffTest : public ProgramDriver {
    Q_OBJECT

    void record(const QString& name, const QString& options)
    {
        save(name, call("run q.toml --json " + options).out.toUtf8());
    }

private slots:
    void initTestCase()
    {
        save("q.toml",
             QByteArray::fromStdString(Draft{}.set("run.duration", "'210s'").set("goals.p99", "'15ms'").text()));
        record("half.json", "");
        record("reseeded.json", "--set run.seed=2");
        record("busier.json", "--set clients.c.rate=750");
    }

    void anotherSeedIsNoChange()
    {
        const ProgramOutcome outcome = call("diff half.json reseeded.json --check --json");
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.json()["unchanged"], QJsonArray{"d"});
    }

    void moreLoadBreaksTheGoal()
    {
        QMap<QString, QJsonValue> changes;
        for (const QJsonValue change : call("diff half.json busier.json --json").json()["changes"].toArray())
            changes[change["figure"].toString()] = change;
        // M/M/1 from half to three quarters of its load: 2 ms becomes 4, and the round trip stays 1.
        VERIFY_NEAR(changes["mean"]["ratio"].toDouble(), 5.0 / 3, 0.06);
        QCOMPARE(changes["busiest node"]["kind"], "worse");
        QVERIFY(changes["goal for p99"]["breaks"].toBool());
        QCOMPARE(call("diff half.json busier.json").status, 0);
        QCOMPARE(call("diff half.json busier.json --check").status, 1);
        QCOMPARE(call("diff busier.json half.json --check").status, 0);
        QVERIFY(
            call("diff half.json busier.json --markdown").out.contains("| d | goal for p99 | met | missed | worse |"));
    }

    void designsAreMatchedByName()
    {
        save("renamed.json", load("half.json").replace(R"("d")", R"("e")"));
        const QString text = call("diff half.json renamed.json").out;
        QVERIFY2(text.contains("Added: e.") && text.contains("Removed: d."), qPrintable(text));
    }

    void aFileSavedByPowerShellReadsTheSame()
    {
        save("wide.json",
             QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString(load("busier.json"))));
        QCOMPARE(call("diff half.json wide.json").out, call("diff half.json busier.json").out);
    }

    void otherFilesAreRefusedByName()
    {
        save("cut.json", load("half.json").left(500));
        save("other.json", R"({"format": 1, "designs": [{"name": 3}]})");
        for (const QString name : {"cut.json", "other.json", "q.toml", "absent.json"}) {
            const ProgramOutcome outcome = call("diff half.json " + name);
            QVERIFY2(outcome.status == 2 && outcome.err.startsWith(name), qPrintable(outcome.err));
        }
    }
};

QTEST_GUILESS_MAIN(DiffTest)
#include "tst_diff.moc"
