#include "tests/support/run.h"

using namespace shardlab;

class ResultsTest : public QObject {
    Q_OBJECT

private slots:
    void intervalsHoldTheTrueValue_data()
    {
        QTest::addColumn<int>("replications");
        QTest::addColumn<QString>("duration");
        QTest::newRow("from stretches of one run") << 1 << "'101s'";
        QTest::newRow("from replications") << 5 << "'21s'";
    }

    void intervalsHoldTheTrueValue()
    {
        QFETCH(const int, replications);
        QFETCH(const QString, duration);
        const std::array<std::pair<Metric, double>, 4> truths{{{Metric::Mean, 3},
                                                               {Metric::P50, 1 + 2 * std::log(2)},
                                                               {Metric::P99, 1 + 2 * std::log(100)},
                                                               {Metric::Utilization, 0.5}}};
        Scenario scenario = Draft{}
                                .set("run.warmup", "'1s'")
                                .set("run.duration", duration.toStdString())
                                .set("run.replications", replications)
                                .read();
        std::array<int, 4> held{};
        std::array<double, 4> widths{};
        for (scenario.run.seed = 1; scenario.run.seed <= 100; ++scenario.run.seed) {
            const DesignResult result = runAll(scenario).designs.front();
            for (std::size_t index = 0; index < truths.size(); ++index) {
                const Estimate estimate = result[truths.at(index).first].value_or(Estimate{});
                held.at(index) +=
                    estimate.low <= truths.at(index).second && truths.at(index).second <= estimate.high ? 1 : 0;
                widths.at(index) += (estimate.high - estimate.low) / estimate.value / 100;
            }
        }
        // On average, since a run that meets one long queue has a wide interval for good reason.
        QCOMPARE_LT(std::ranges::max(widths), 0.3);
        QCOMPARE_GE(std::ranges::min(held), 87); // 95 less four binomial standard errors.
    }

    void overloadIsNamed_data()
    {
        QTest::addColumn<int>("rate");
        QTest::addColumn<int>("queueLimit");
        QTest::addColumn<bool>("overloaded");
        QTest::newRow("busy") << 950 << 1000 << false;
        QTest::newRow("barely over, with a long queue") << 1010 << 1'000'000 << true;
        QTest::newRow("rejecting quickly") << 2000 << 2 << true;
    }

    void overloadIsNamed()
    {
        QFETCH(const int, rate);
        QFETCH(const int, queueLimit);
        QFETCH(const bool, overloaded);
        const DesignResult result = run(Draft{}
                                            .set("clients.c.rate", rate)
                                            .set("node_type.n.queue_limit", queueLimit)
                                            .append("[goals]\np99 = '1h'"));
        QCOMPARE(result.overloaded, overloaded);
        QCOMPARE(result.goalsMet, !overloaded);
        VERIFY_NEAR(result.nodes[0].offeredLoad, rate / 1000.0, 0.006);
    }

    void usersWhoFillANodeDoNotOverloadItBesideATrickle()
    {
        Draft draft = Draft{}.set("run.duration", "'20s'").append("[clients.batch]\nusers = 50\nthink = '20ms'");
        Scenario scenario = draft.set("clients.c.rate", 1).read();
        for (scenario.run.seed = 1; scenario.run.seed <= 10; ++scenario.run.seed)
            QVERIFY(!runAll(scenario).designs.front().overloaded);
        QVERIFY(run(draft.set("clients.c.rate", 1100)).overloaded);
    }

    void aClosedLoopHasHotKeysHoweverLongItsUsersWait()
    {
        const DesignResult result = run(Draft{}
                                            .remove("clients.c.rate")
                                            .set("clients.c.users", 900)
                                            .set("clients.c.think", "'0s'")
                                            .set("query.q.pick", "{ by = 'id', skew = { top = 1, share = '2%' } }"));
        QVERIFY(!result.hotKeys.empty());
        VERIFY_NEAR(result.hotKeys[0].share, 0.02, 0.06);
    }

    void aStatementOfManyKeysCountsAHotOneOnce()
    {
        const DesignResult result = run(Draft{}
                                            .idle()
                                            .set("query.q.keys", 10)
                                            .set("query.q.pick", "{ by = 'id', skew = { top = 1, share = '20%' } }"));
        VERIFY_NEAR(result.hotKeys.at(0).share, 1 - std::pow(0.8, 10), 0.007);
    }

    void equalKeysOfTwoTablesAreOneHotKeyOnlyIfRelated()
    {
        Draft draft = Draft{}
                          .set("design.d.nodes", 4)
                          .set("query.q.pick", "{ by = 'id', skew = { top = 1, share = '20%' }, hottest = 'lowest' }")
                          .append(R"(
[table.u]
rows = 1000
columns.id = { kind = "sequence" }
[query.other]
table = "u"
where = ["id"]
pick = { by = "id", skew = { top = 1, share = "20%" }, hottest = "lowest" })");
        VERIFY_NEAR(run(draft).hotKeys.at(0).share, 0.1, 0.03);
        draft.set("table.u.columns.id", "{ kind = 'reference', table = 't' }");
        VERIFY_NEAR(run(draft).hotKeys.at(0).share, 0.2, 0.02);
    }

    void failedRequestsCountAsTooSlow()
    {
        // 2% fail, and the others take 2 ms.
        const DesignResult result =
            run(Draft{}.idle().constant().append("[goals]\np95 = '3ms'\np99 = '3ms'\nerrors = '3%'\n[[event]]\nat = "
                                                 "'50s'\naction = 'fail_node'\nnode = 0\nfor = '2s'"));
        QCOMPARE(latencyOf(result.overall)[Metric::P99], 2.0);
        for (const GoalResult& goal : result.goals)
            QCOMPARE(goal.met, goal.goal.metric != Metric::P99);
        QVERIFY(!result.goalsMet);
    }

    void groupsHaveTheirOwnFiguresAndGoals()
    {
        const DesignResult result =
            run(Draft{}
                    .idle()
                    .constant()
                    .set("clients.c.mix", "{ q = 1 }")
                    .set("table.t.columns.tenant",
                         "{ kind = 'integer', distinct = 100, heavy = { 7 = { traffic = '30%', name = 'Acme' } } }")
                    .append(R"(
[query.report]
table = "t"
service = "9ms"
distribution = "constant"
[clients.analysts]
rate = 500
mix = { report = 1 }
[goals.query.report]
p99 = "5ms"
[goals.clients.c]
p99 = "5ms"
[goals.tenant.Acme]
p99 = "5ms")"));
        QCOMPARE(meanOf(result.clients[1]), 10.0);
        // The report names no tenant, so it is nobody's.
        VERIFY_NEAR(result.tenants.at(0).requests.offered, 0.3 * 500 * 100, 0.035);
        QCOMPARE(result.goals.size(), 3U);
        for (const GoalResult& goal : result.goals)
            QCOMPARE(goal.met, goal.goal.scope != Scope::Query);
    }

    void seriesAddUpToTheTotals()
    {
        const DesignResult result =
            run(Draft{}.set("run.replications", 2).set("design.d.nodes", 2).set("design.d.shards", 7));
        const auto meanOfRow = [](const Series& series, std::size_t row) {
            double sum = 0;
            for (std::size_t step = 0; step < series.steps; ++step)
                sum += series.at(row, step);
            return sum / static_cast<double>(series.steps);
        };
        VERIFY_NEAR(meanOfRow(result.timeline.shards.operationsPerSecond, 3) * 2000, result.shards[3].operations, 1e-5);
        VERIFY_NEAR(meanOfRow(result.timeline.nodes.utilization, 0), 0.5 * 4 / 7, 0.01);
        VERIFY_NEAR(meanOfRow(result.timeline.regions.utilization, 0), 0.25, 0.01);
        VERIFY_NEAR(meanOfRow(result.timeline.regions.bytes, 0), 100e9, 1e-6);
        QCOMPARE(result[Metric::Cost].value_or(Estimate{}).value, 200.0);
    }

    void designsMeetTheSameRequestsWhateverTheThreads()
    {
        const Scenario scenario = Draft{}
                                      .idle()
                                      .set("network.jitter", 0.2)
                                      .set("run.replications", 3)
                                      .append("[design.e]\nextends = 'd'\nstrategy = 'range'\nnodes = 4")
                                      .read();
        const Results one = compare(scenario, {.threads = 1}).value_or(Results{});
        const Results many = compare(scenario, {.threads = 5}).value_or(Results{});
        QCOMPARE(latencyOf(one.designs.at(1).overall).figures, latencyOf(many.designs.at(1).overall).figures);
        // Nothing waits, so equal dice give equal latencies.
        QCOMPARE(latencyOf(one.designs.at(0).overall).figures, latencyOf(one.designs.at(1).overall).figures);
    }

    void aRunCanBeStopped()
    {
        std::stop_source stop;
        QVERIFY(!compare(Draft{}.set("run.duration", "'5y'").read(),
                         {.stop = stop.get_token(), .progress = [&](double) { stop.request_stop(); }}));
    }

    void theVerdictPrefersTheCheapestThatMeetsTheGoals()
    {
        Draft draft = Draft{}
                          .set("clients.c.rate", 1500)
                          .append("[design.two]\nextends = 'd'\nnodes = 2\n[design.four]\nextends = 'd'\nnodes = 4");
        QCOMPARE(runAll(draft.read()).verdict.best, 2U); // With no goals, the fastest.
        const Verdict loose = runAll(draft.set("goals.p99", "'50ms'").read()).verdict;
        QCOMPARE(loose.best, 1U);
        QCOMPARE(
            loose.text,
            "two is the cheapest design that meets the goals: $200 a month, against $400 for four. d is overloaded.");
        QVERIFY(!runAll(draft.set("goals.p99", "'1ms'").read()).verdict.best);
    }

    void aDesignThatFailsRequestsIsNotSaidToKeepUp()
    {
        const Verdict verdict = runAll(Draft{}.set("design.d.quota.reads", 100).read()).verdict;
        QVERIFY2(verdict.text.starts_with("d fails 80% of the requests"), verdict.text.c_str());
    }

    void lessDataMovedDecidesBetweenEquals()
    {
        const Verdict verdict = runAll(Draft{}
                                           .idle()
                                           .constant()
                                           .set("design.d.nodes", 4)
                                           .append("[design.jump]\nextends = 'd'\nplacement = 'jump'\n[[event]]\nat = "
                                                   "'20s'\naction = 'add_nodes'\ncount = 1")
                                           .read())
                                    .verdict;
        QCOMPARE(verdict.best, 1U);
        QVERIFY(verdict.text.ends_with("jump moves less data: 20% against 80%."));
    }

    void aSoundDesignDrawsNoRemarks()
    {
        QCOMPARE(run(Draft{}.set("design.d.nodes", 8)).findings.size(), 0U);
        QCOMPARE(run(Draft{}.set("design.d.nodes", 1000).set("run.duration", "'20s'")).findings.size(), 0U);
    }
};

QTEST_APPLESS_MAIN(ResultsTest)
#include "tst_results.moc"
