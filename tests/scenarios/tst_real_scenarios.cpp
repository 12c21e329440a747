#include "models/core/zipf.h"
#include "models/workload/workload.h"
#include "tests/scenarios/bundled.h"

#include <set>

using namespace shardlab;

/// The bundled scenarios of real workloads and engines teach what their opening comments say.
class RealScenariosTest : public QObject {
    Q_OBJECT

private slots:
    void ycsbHasItsPublishedProportionsAndDistributions()
    {
        const std::filesystem::path file = SHARDLAB_SOURCE_DIR "/scenarios/ycsb.toml";
        const Scenario scenario = readScenario(loadScenarioText(file), file);
        const Workload workload{scenario};
        std::string mixes;
        std::map<std::string, double> hottest;
        for (const Stream& stream : workload.streams()) {
            const std::string& query = scenario.queries[indexOf(stream.query)].name;
            mixes += fmt::format("{} {} {}; ", scenario.clients[indexOf(stream.clients)].name, query, stream.share);
            stream.rows.front()->slice({{&workload.data().column({}, {ColumnId{1}})}}, 1e-3, [&](const Slice& slice) {
                hottest[query] = std::max(hottest[query], slice.fixed == 1 ? slice.weight : 0);
            });
        }
        QCOMPARE(mixes.c_str(), "a read 0.5; a update 0.5; b read 0.95; b update 0.05; c read 1; d read_latest 0.95; "
                                "d insert 0.05; e scan 0.95; e insert 0.05; f read 0.5; f read_modify_write 0.5; ");
        for (const char* query : {"read", "update", "scan", "read_modify_write"})
            VERIFY_NEAR(hottest[query], 1 / 26.46902820178302, 1e-3); // YCSB's own constant.
        VERIFY_NEAR(hottest["read_latest"], 1 / zipfSum(1, 10'000'000, 0.99), 1e-3);

        const Step& scan = workload.steps(QueryId{4}).front();
        Dice dice{1};
        std::map<std::int64_t, int> starts;
        std::set<double> lengths;
        for (int draw = 0; draw < 100'000; ++draw) {
            const Run run = scan.drawInterval(dice);
            ++starts[run.low];
            lengths.insert(run.size());
        }
        QCOMPARE(lengths.size(), 100U);
        QCOMPARE(*lengths.rbegin(), 100.0);
        VERIFY_NEAR(std::ranges::max_element(starts, {}, [](const auto& start) { return start.second; })->second, 3778,
                    0.065);
    }

    void onlyYcsbsScansTellAHashFromARange()
    {
        const Results results = runBundled("ycsb");
        const DesignResult& hashed = results.designs.at(0);
        const DesignResult& ranged = results.designs.at(1);
        for (const std::size_t group : {0, 1, 2, 3, 5}) {
            VERIFY_NEAR(hashed.clients[group].requests.offered, 50'000, 0.02);
            VERIFY_NEAR(meanOf(hashed.clients[group]), meanOf(ranged.clients[group]), 0.03);
        }
        QCOMPARE(hashed.queries[4].operationsPerRequest, 6.0);
        VERIFY_NEAR(ranged.queries[4].operationsPerRequest, 1, 0.001);
        QCOMPARE_GT(meanOf(hashed.clients[4]), 1.3 * meanOf(ranged.clients[4]));
    }

    void oneKeyFaresDifferentlyOnEachEngine()
    {
        const Results results = runBundled("engines");
        const DesignResult& mongo = results.designs.at(0);
        const DesignResult& vitess = results.designs.at(4);
        QCOMPARE_LT(mongo.dataImbalance, 1.02);
        QCOMPARE(results.designs.at(1).shards.size(), 32U);
        for (const std::size_t even : {2, 3})
            QCOMPARE_GT(results.designs.at(even).dataImbalance, 1.3);
        QCOMPARE(vitess.rebalance.moveCount, 1U);
        QVERIFY(!results.designs.at(5).goalsMet && !results.designs.at(5).rules.empty());
        QVERIFY(results.designs.at(6).goalsMet);
    }

    void aTraceShowsTheBurstThatItsAverageHides()
    {
        const Results results = runBundled("replayed-trace");
        for (const DesignResult& design : results.designs) {
            QCOMPARE(design.overall.requests.offered, 8000U);
            QCOMPARE_LT(design[Metric::Utilization]->value, 0.5);
            QCOMPARE(design.goalsMet, design.name == "cached");
        }
        QCOMPARE(results.designs.front().hotKeys.at(0).key, "product_id = 4812");
    }
};

QTEST_APPLESS_MAIN(RealScenariosTest)
#include "tst_real_scenarios.moc"
