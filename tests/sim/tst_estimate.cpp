#include "sim/rebalance/plan.h"
#include "tests/support/estimate_gap.h"
#include "tests/support/run.h"

#include <QDir>

using namespace shardlab;

namespace {

ClusterEstimate estimated(const Draft& draft)
{
    const Scenario scenario = draft.read();
    const Workload workload{scenario};
    return estimateRun(History::steady(workload, scenario.designs.front()));
}

/// In milliseconds, less the draft's round trip.
double atNode(std::optional<double> latency)
{
    return latency.value_or(0) - 1;
}

} // namespace

// Means are kept exactly; percentiles are read from a grid with steps of 6%.
class EstimateTest : public QObject {
    Q_OBJECT

private slots:
    void singleServer()
    {
        const ClusterEstimate result = estimated(Draft{});
        VERIFY_NEAR(result.nodes[0].utilization, 0.5, 1e-6);
        VERIFY_NEAR(result.nodes[0].bytes.count, 1e11, 1e-6);
        VERIFY_NEAR(atNode(result.mean), 2, 1e-3);
        VERIFY_NEAR(atNode(result.felt.p50), 2 * std::log(2), 0.01);
        VERIFY_NEAR(atNode(result.felt.p99), 2 * std::log(100), 0.01);
    }

    void pollaczekKhinchine() { VERIFY_NEAR(atNode(estimated(Draft{}.constant()).mean), 1.5, 1e-3); }

    void erlangC()
    {
        // Three erlangs on four servers wait with chance 27/53, for 1 ms on average.
        const auto result = estimated(Draft{}.set("node_type.n.workers", 4).set("clients.c.rate", 3000));
        VERIFY_NEAR(atNode(result.mean), 1 + 27.0 / 53, 1e-3);
    }

    void finiteQueue()
    {
        // M/M/1/3 is full with chance r³ / (1 + r + r² + r³).
        VERIFY_NEAR(estimated(Draft{}.set("node_type.n.queue_limit", 2)).felt.errors, 1.0 / 15, 1e-6);
        const auto result = estimated(Draft{}.set("node_type.n.queue_limit", 2).set("clients.c.rate", 2000));
        VERIFY_NEAR(result.felt.errors, 8.0 / 15, 1e-6);
        QVERIFY(result.overloaded && !result.mean);
    }

    void slowestOfAFanOut()
    {
        const auto result = estimated(Draft{}.idle().remove("query.q.where").set("design.d.nodes", 4));
        VERIFY_NEAR(atNode(result.mean), 1 + 1.0 / 2 + 1.0 / 3 + 1.0 / 4, 0.01);
        VERIFY_NEAR(atNode(result.felt.p99), -std::log(1 - std::pow(0.99, 0.25)), 0.01);
    }

    void closedLoop()
    {
        // A lone user thinks for 8 ms and waits for 2, of which the node works for 1.
        const auto result =
            estimated(Draft{}.remove("clients.c.rate").set("clients.c.users", 1).set("clients.c.think", "'8ms'"));
        VERIFY_NEAR(result.nodes[0].utilization, 0.1, 0.005);
    }

    void risingKeysGoToTheLastRange()
    {
        const auto result = estimated(Draft{}
                                          .remove("query.q.where")
                                          .set("query.q.kind", "'insert'")
                                          .set("design.d.strategy", "'range'")
                                          .set("design.d.nodes", 4));
        VERIFY_NEAR(result.nodes[3].utilization, 0.5, 1e-6);
        QCOMPARE(result.nodes[0].utilization, 0.0);
    }

    void growthCompounds()
    {
        const auto horizon = run(Draft{}
                                     .set("run.duration", "'11s'")
                                     .set("node_type.n.storage", "'1TB'")
                                     .append("[growth]\nrows = '10%'\ntraffic = '2%'\nhorizon = '12mo'"))
                                 .horizon.value_or(HorizonResult{});
        const double load = 0.5 * std::pow(1.02, 12);
        VERIFY_NEAR(horizon.utilization, load, 1e-3);
        VERIFY_NEAR(horizon.storage.value_or(0), 0.1 * std::pow(1.1, 12), 1e-3);
        VERIFY_NEAR(atNode(horizon.p99), std::log(100) / (1 - load), 0.01);
    }

    void agreesWithTheSimulator_data()
    {
        QTest::addColumn<QString>("path");
        for (const QFileInfo& file : QDir{SHARDLAB_SOURCE_DIR "/scenarios"}.entryInfoList({"*.toml"}))
            QTest::newRow(qPrintable(file.baseName())) << file.filePath();
    }

    void agreesWithTheSimulator()
    {
        QFETCH(const QString, path);
        const Scenario scenario = readScenario(loadScenarioText(path.toStdString()), path.toStdString());
        const Workload workload{scenario};
        const Results results = runAll(scenario);
        for (std::size_t index = 0; index < scenario.designs.size(); ++index) {
            const DesignResult& simulated = results.designs[index];
            const EstimateGap gap{estimateRun(planRebalancing(workload, scenario.designs[index]).history), simulated};
            const std::string gaps = fmt::format("{}: load {}, bytes {}", simulated.name, gap.load, gap.bytes);
            QVERIFY2(gap.bytes < 0.02, gaps.c_str());
            // The estimate has no memory, so it cannot follow a backlog that retries keep alive.
            const bool storm =
                failedShare(simulated.overall) > 0.1 &&
                std::ranges::any_of(scenario.clients, [](const Clients& each) { return each.retries > 0; }) &&
                !scenario.designs[index].outages.empty();
            // Three standard errors of the work of the busiest node's operations, which in a short trace are few.
            const auto operations = std::ranges::max(simulated.nodes, {}, &NodeResult::operations).operations;
            QVERIFY2(gap.load < 0.05 + 3 * std::sqrt(2 / static_cast<double>(operations)) || storm, gaps.c_str());
        }
    }
};

QTEST_GUILESS_MAIN(EstimateTest)
#include "tst_estimate.moc"
