#include "sim/search/search.h"
#include "tests/sim/search/source.h"
#include "tests/support/run.h"
#include "ui/text/studies.h"

using namespace shardlab;

namespace {

/// One-worker nodes, and reads by `tenant` while the design is keyed by `id`.
Draft shop()
{
    Draft draft;
    draft.set("run.duration", "'14s'").set("run.warmup", "'2s'").set("table.t.rows", 1e6);
    draft.set("table.t.columns.tenant", "{ kind = 'integer', distinct = 5000 }").set("query.q.where", "['tenant']");
    draft.set("clients.c.rate", 1500).set("design.d.nodes", 2).set("goals.p99", "'14ms'");
    return draft.set("search.max_nodes", 6).set("search.shards", "[12]");
}

SearchResult search(const Draft& draft, Pruning pruning = Pruning::ByEstimate)
{
    return searchDesigns(sourceOf(draft), {}, pruning).value();
}

Scenario written(const SearchResult& result)
{
    return readScenario(result.scenario, "best.toml");
}

} // namespace

class SearchTest : public QObject {
    Q_OBJECT

private slots:
    void findsTheKeyAndTheSizeThatTheoryGives()
    {
        // An M/M/1 node's p99 is ln(100) / (1000 - rate) s, plus 1 ms: 19.4 ms on two nodes, and 10.2 ms on three.
        const SearchResult result = search(shop());
        QCOMPARE(result.winner()->nodes, 3U);
        QVERIFY(result.familyLabels[result.winner()->family].ends_with("by tenant"));
        VERIFY_NEAR(*result.winner()->p99(), 10.2, 0.1);
        const auto byId = std::ranges::find(result.standings, "hash by id", &FamilyStanding::label);
        QVERIFY2(byId->why.starts_with("No size will do"), byId->why.c_str());
    }

    void equalsSimulatingEveryCandidate_data()
    {
        QTest::addColumn<QString>("text");
        const auto row = [](const char* name, const Draft& draft) {
            QTest::newRow(name) << QString::fromStdString(draft.text());
        };
        const auto event = [](const std::string& lines) { return shop().append("[[event]]\nat = '5s'\n" + lines); };
        row("steady", shop());
        row("a whale, and two node types", shop()
                                               .set("table.t.columns.tenant.skew", 1.1)
                                               .set("design.d.node_type", "'n'")
                                               .set("node_type.big", "{ workers = 2, price = 230 }")
                                               .set("search.max_nodes", 4));
        row("utilization and storage",
            shop().set("goals", "{ utilization = '45%', storage = '80%' }").set("node_type.n.storage", "'300MB'"));
        row("a closed loop", shop().set("clients.c", "{ users = 12, think = '5ms' }").set("goals.p99", "'9ms'"));
        row("a short overload", event("action = 'scale_traffic'\nfactor = 3\nfor = '30ms'").set("goals.p99", "'30ms'"));
        row("a retry storm", event("action = 'scale_traffic'\nfactor = 3\nfor = '300ms'")
                                 .set("clients.c.timeout", "'40ms'")
                                 .set("clients.c.retries", 3)
                                 .set("goals", "{ errors = '5%' }")
                                 .set("search.keys", "['tenant']"));
        row("a move", event("action = 'add_nodes'\ncount = 1")
                          .set("node_type.n.copy_rate", "'150MB/s'")
                          .set("goals.p99", "'18ms'"));
        row("an outage", event("action = 'fail_node'\nnode = 0\nfor = '1s'").set("goals", "{ errors = '2.4%' }"));
        row("no goals", shop().remove("goals"));
    }

    void equalsSimulatingEveryCandidate()
    {
        QFETCH(QString, text);
        const ScenarioSource source{text.toStdString(), "draft.toml"};
        const SearchResult pruned = searchDesigns(source).value();
        const SearchResult whole = searchDesigns(source, {}, Pruning::None).value();
        QVERIFY(whole.winner() != nullptr && pruned.winner() != nullptr);
        QCOMPARE(pruned.winner()->name, whole.winner()->name);
        QCOMPARE(pruned.unsettled, 0U);
        for (const Candidate& each : whole.candidates)
            QVERIFY2(!each.forecast.certain || !each.confirmed(), (each.name + ": " + each.forecast.reason).c_str());
    }

    void everyRecommendationIsSimulated()
    {
        const SearchResult result = search(shop());
        QCOMPARE_LT(result.simulatedCount(), result.judgedCount() / 2);
        QCOMPARE_GE(result.front.size(), 2U);
        for (const auto* list : {&result.best, &result.front}) {
            for (const std::size_t index : *list)
                QVERIFY(result.candidates[index].confirmed());
        }
    }

    void theFrontCountsWhatGrowingMoves()
    {
        // From three nodes to four, a modulo moves three quarters of the gigabyte, and twelve shards a quarter.
        const SearchResult result = search(shop().set("search.strategies", "'hash'").set("search.keys", "['tenant']"));
        for (const auto& [name, share] : {std::pair{"hash_tenant_on_3", 0.75}, {"hash_tenant_12_on_3", 0.25}})
            VERIFY_NEAR(std::ranges::find(result.candidates, name, &Candidate::name)->movedToGrow->count, share * 1e9,
                        0.1);
        QVERIFY(std::ranges::any_of(
            result.front, [&](std::size_t index) { return result.candidates[index].name == "hash_tenant_12_on_3"; }));
    }

    void threadsChangeNothing()
    {
        const ScenarioSource source = sourceOf(shop());
        const SearchResult one = searchDesigns(source, {.threads = 1}).value();
        const SearchResult many = searchDesigns(source, {.threads = 11}).value();
        QCOMPARE(text::toJson(one) + one.scenario, text::toJson(many) + many.scenario);
    }

    void addsAnIndexWhereItPays()
    {
        Draft draft = shop().set("query.by_id", "{ table = 't', where = ['id'] }").set("clients.c.rate", 1200);
        const SearchResult result = search(draft.set("search.keys", "['tenant']").set("search.strategies", "'hash'"));
        QCOMPARE(result.familyLabels[result.winner()->family], "hash by tenant, index on id");
        QCOMPARE(search(draft.set("search.indexes", 0)).familyLabels.size(), 1U);
    }

    void aDesignThatItWouldHaveInventedIsListedOnce()
    {
        Draft draft = shop().set("query.by_id", "{ table = 't', where = ['id'] }").set("design.d.key", "['tenant']");
        draft.set("search.keys", "['tenant']").set("search.strategies", "'hash'").set("search.simulations", 1);
        const SearchResult result = search(draft.set("design.d.index.mine", "{ key = ['id'], table = 't' }"));
        QCOMPARE(result.familyLabels, (std::vector<std::string>{"hash by tenant", "hash by tenant, index on id"}));
    }

    void childTablesFollowTheKeyAndSmallOnesAreCopied()
    {
        Draft draft = shop().set("design.d.table.lines.key", "['line']").set("design.d.table.plans.key", "['plan']");
        draft.set("table.lines", "{ rows = 2_000_000, columns = { line = { kind = 'sequence' }, parent = { kind = "
                                 "'reference', table = 't' } } }");
        draft.set("table.plans", "{ rows = 10, columns.plan.kind = 'sequence' }");
        const Design best = written(search(draft.set("search.keys", "['tenant']"))).designs.front();
        QCOMPARE(best.tables[1].key.front().text, "parent.tenant");
        QVERIFY(best.tables[2].copied);
    }

    void findsACountBetweenTheRungsOfALongLadder()
    {
        // A gigabyte on nodes that may hold 8.1 MB each, evenly split, needs 124 of them.
        Draft draft = shop()
                          .set("goals", "{ storage = '81%' }")
                          .set("node_type.n.storage", "'10MB'")
                          .set("query.q.where", "['id']");
        draft.set("search", "{ keys = ['id'], strategies = 'range', shards = [], max_nodes = 1000 }");
        QCOMPARE(search(draft).winner()->nodes, 124U);
    }

    void whatItWritesKeepsCommentsAndEventsAndRuns()
    {
        Draft draft = shop().append("\n# The heir.\n[design.e]\nextends = 'd' # as today\nshards = 8");
        draft.append("[[event]]\nat = '4s'\naction = 'slow_node'\nnode = 0\nfactor = 1.1\ndesigns = ['d']");
        const SearchResult result =
            search(draft.append("[[event]]\nat = '6s'\naction = 'move_shard'\nshard = 1\nnode = 0"));
        QVERIFY(result.scenario.find("# The heir.\n[design.e]\nextends = 'd' # as today") != std::string::npos);
        const Scenario scenario = written(result);
        QCOMPARE(scenario.designs.size(), result.best.size() + 2);
        QCOMPARE(scenario.designs.front().outages.size(), 1U);
        QVERIFY(scenario.designs.front().reshapes.empty());
        QCOMPARE(scenario.designs.back().reshapes.size(), 1U);
        const DesignResult first = runAll(scenario).designs.front();
        QVERIFY(first.goalsMet);
        QCOMPARE(first[Metric::P99]->value, *result.winner()->p99());

        const SearchResult again = searchDesigns({result.scenario, "best.toml"}).value();
        QCOMPARE(again.winner()->p99(), result.winner()->p99());
        QCOMPARE(written(again).designs.size(), scenario.designs.size() + again.best.size());
    }

    void designsAtTheTopOfTheFileMakeWay()
    {
        std::string text = shop().remove("design").text();
        text.insert(text.find('\n'), "\ndesign.d = { key = ['id'], nodes = 2 }");
        const Scenario scenario = written(searchDesigns({text, "draft.toml", {"clients.c.rate=1400"}}).value());
        QCOMPARE(scenario.designs.front().keyText, std::vector<std::string>{"tenant"});
        QCOMPARE(scenario.designs.back().name, "d");
        QCOMPARE(scenario.clients.front().rate, 1400);
    }

    void asksForALimitThatCouldReverseTheWinner()
    {
        Draft draft = shop().set("table.t.row_size", "'600kB'").set("query.q.transfer", "'1kB'");
        const SearchResult open = search(draft);
        QVERIFY(open.winner() == nullptr);
        QCOMPARE(open.openLimits.front().setting, "node_type.n.memory");
        QVERIFY(search(draft.set("node_type.n.memory", "'64GB'")).winner() != nullptr);
    }

    void saysSoWhenNothingWillDo()
    {
        const SearchResult result = search(shop().set("goals.p99", "'2ms'"));
        QVERIFY(result.best.empty() && result.scenario.empty());
        QVERIFY(result.verdict.starts_with("No design"));
    }

    void admitsToRunningOutOfSimulations()
    {
        const SearchResult result = search(shop().set("search.simulations", 1));
        QCOMPARE(result.simulatedCount(), 1U);
        QCOMPARE_GT(result.unsettled, 0U);
    }

    void refusesLimitsThatMakeNoSense()
    {
        QVERIFY(refusalOf([] { return search(shop().set("search.keys", "['tenat']")); }).contains("tenant"));
        QVERIFY(refusalOf([] { return search(shop().set("search.strategies", "'geo'")); }).contains("nothing to try"));
        QVERIFY(refusalOf([] { return search(shop().set("search.min_nodes", 7)); }).contains("below min_nodes"));
    }

    void stopsWhenAsked()
    {
        std::stop_source stop;
        QVERIFY(!searchDesigns(sourceOf(shop()), {0, stop.get_token(), [&](double) { stop.request_stop(); }}));
    }
};

QTEST_APPLESS_MAIN(SearchTest)
#include "tst_search.moc"
