#include "tests/support/run.h"

using namespace shardlab;

/// Runs that would otherwise exhaust the memory, or never end.
class RefusalsTest : public QObject {
    Q_OBJECT

private slots:
    void aRunPastALimitIsRefused_data()
    {
        QTest::addColumn<QString>("scenario");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const Draft& draft, const char* message) {
            QTest::newRow(name) << QString::fromStdString(draft.text()) << message;
        };
        const auto flood = [] { return Draft{}.set("clients.c.rate", "1_000_000").set("run.warmup", "'0s'"); };
        const auto scatter = [&] { return flood().remove("query.q.where").set("design.d.shards", "100_000"); };
        const auto far = "{ rtt = '1h', jitter = 0.001 }";
        const auto inFlight = "5,000,000 requests or 20,000,000 operations";

        row("a queue with no end", scatter().set("node_type.n.queue_limit", "1_000_000_000"), "30,000,000 operations");
        row("a long round trip", flood().set("network", far), inFlight);
        row("a wide scatter", scatter().set("network", far), inFlight);
        row("a wide scatter, one at a time", scatter().set("design.d.parallelism", 1), inFlight);
        row("a wide scatter, hedged", scatter().set("design.d.hedge", "'1ms'").set("network.rtt", "'1s'"),
            "5,000,000 operations");
        row("retries that wait", flood().set("clients.c.retries", 100).set("clients.c.backoff", "'1h'"), inFlight);
        row("many keys, each on every shard", scatter().set("query.q.scan", "'1s'").set("query.q.keys", "10_000"),
            "10,000,000 shards");
        row("users who are turned away in no time",
            Draft{}
                .set("clients.c", "{ users = 1000, think = '0s' }")
                .set("network.rtt", "'0s'")
                .set("node_type.n.queue_limit", 0),
            "100,000 times a second");
    }

    void aRunPastALimitIsRefused()
    {
        QFETCH(const QString, scenario);
        QFETCH(const QString, message);
        const Scenario read = readScenario(scenario.toStdString(), "draft.toml");
        try {
            runAll(read);
            QFAIL("It ran");
        } catch (const InputError& error) {
            QVERIFY2(QString{error.what()}.contains(message), error.what());
            QVERIFY(error.diagnostics().front().origin.line > 0);
        }
    }

    void usersWhoFailAtAnOrdinaryPaceAreNot()
    {
        // Each fails once a round trip.
        const DesignResult result = run(Draft{}
                                            .set("run", "{ duration = '5.5s', warmup = '0s' }")
                                            .set("clients.c", "{ users = 1000, think = '0s' }")
                                            .set("node_type.n.queue_limit", 0));
        VERIFY_NEAR(result.overall.requests.failed, 5.5e6, 0.01);
    }
};

QTEST_APPLESS_MAIN(RefusalsTest)
#include "tst_refusals.moc"
