#include "sim/study/findings.h"
#include "sim/study/heir.h"
#include "tests/support/run.h"

#include <QDir>
#include <QTemporaryDir>

#include <fmt/format.h>

#include <fstream>

using namespace shardlab;

namespace {

/// Lower is better.
using Score = std::function<double(const DesignResult&)>;

/// A design with one fault, what its finding must say, and what each of its remedies must improve by a tenth or more.
struct Fault {
    Draft draft;
    FindingKind kind = FindingKind::HotKey;
    std::string words;
    std::vector<std::string> remedies; ///< Their tags.
    Score score;
};

/// Eight nodes of four workers, at a quarter of their capacity.
Draft cluster()
{
    return Draft{}
        .set("run.duration", "'12s'")
        .set("run.warmup", "'2s'")
        .set("clients.c.rate", 8000)
        .set("node_type.n.workers", 4)
        .set("design.d.nodes", 8);
}

Draft tenants(std::string_view column = "{ kind = 'integer', distinct = 10_000 }")
{
    return cluster()
        .set("table.t.columns.tenant", column)
        .set("query.q.where", "['tenant', 'id']")
        .set("design.d.key", "['tenant']");
}

Draft whale(std::string_view shares)
{
    return tenants(fmt::format("{{ kind = 'integer', distinct = 10_000, heavy = {{ 4812 = {{ {} }} }} }}", shares));
}

Draft twoRegions()
{
    return cluster()
        .set("network.between", "[{ regions = ['us', 'eu'], rtt = '80ms' }]")
        .set("table.t.columns.country", "{ kind = 'category', values = { DE = 1, US = 1 } }")
        .set("query.q.knows", "['country']");
}

/// A table `p` of which every row of `t` has a parent, each sharded by its own id.
Draft withParent(double rows)
{
    return cluster()
        .set("table.p.rows", rows)
        .set("table.p.columns.id", "{ kind = 'sequence' }")
        .set("table.t.columns.parent", "{ kind = 'reference', table = 'p' }");
}

std::string eventOf(std::string_view lines)
{
    return fmt::format("[[event]]\nat = '3s'\n{}", lines);
}

double busiest(const DesignResult& result)
{
    return std::ranges::max(result.nodes, {}, &NodeResult::offeredLoad).offeredLoad;
}

double fullest(const DesignResult& result)
{
    return std::ranges::max(result.nodes, {}, &NodeResult::bytes).bytes.count;
}

double largestShard(const DesignResult& result)
{
    return std::ranges::max(result.shards, {}, &ShardResult::bytes).bytes.count;
}

double operations(const DesignResult& result)
{
    return result.overall.operationsPerRequest;
}

double latency(const DesignResult& result)
{
    return meanOf(result.overall);
}

double errors(const DesignResult& result)
{
    return failedShare(result.overall);
}

double moved(const DesignResult& result)
{
    return result.rebalance.shareMoved;
}

double brokenRules(const DesignResult& result)
{
    return static_cast<double>(std::ranges::count(result.rules, false, &RuleResult::met));
}

const Finding* findingOf(const DesignResult& result, FindingKind kind)
{
    const auto found = std::ranges::find(result.findings, kind, &Finding::kind);
    return found != result.findings.end() ? &*found : nullptr;
}

std::string titlesOf(const DesignResult& result)
{
    std::string titles = "Found:";
    for (const Finding& finding : result.findings)
        titles += fmt::format(" {}: {}", finding.title, finding.evidence);
    return titles;
}

void add(const char* name, const Fault& fault)
{
    QTest::newRow(name) << fault;
}

} // namespace

Q_DECLARE_METATYPE(Fault)
Q_DECLARE_METATYPE(Draft)

class FindingsTest : public QObject {
    Q_OBJECT

    void addKeyFaults()
    {
        using enum FindingKind;
        add("a hot key that is read", {whale("traffic = '20%'"),
                                       HotKey,
                                       "tenant = 4812 alone brings 20% of the work",
                                       {"pinned", "balanced", "salted", "compound", "cached", "replicas"},
                                       busiest});
        add("a hot key that outruns a node with writes",
            {whale("traffic = '60%'").set("query.q", "{ table = 't', kind = 'insert' }"),
             HotKey,
             "More nodes cannot split one key",
             {"salted", "compound"},
             busiest});
        add("a key that turns hot",
            {whale("")
                 .set("query.q.where", "['tenant']")
                 .append(eventOf("action = 'heat_key'\nkey = { tenant = 4812 }\nshare = '70%'")),
             HotKey,
             "tenant = 4812",
             {"cached", "replicas"},
             busiest});
        add("a rising key", {tenants()
                                 .set("table.t.columns.at", "{ kind = 'timestamp', span = '1y' }")
                                 .set("query.w", "{ table = 't', kind = 'insert' }")
                                 .set("clients.c.mix", "{ q = 1, w = 30 }")
                                 .set("query.q.where", "['tenant']")
                                 .set("design.d.key", "['at']")
                                 .set("design.d.strategy", "'range'"),
                             RisingKey,
                             "every insert into t lands on shard 7",
                             {"ranged", "hashed"},
                             busiest});
        add("too few values", {tenants("{ kind = 'integer', distinct = 3 }"),
                               FewValues,
                               "only 3 values",
                               {"compound", "compound"},
                               fullest});
        add("a value that caps the shards", {whale("rows = '10%', traffic = '0.01%'").set("design.d.shards", 64),
                                             ShardCeiling,
                                             "Past 10 shards",
                                             {"compound", "compound"},
                                             largestShard});
        add("a key that is often empty", {cluster()
                                              .set("table.t", fmt::format("{{ sample = '{}' }}", sampleWithGaps()))
                                              .set("query.q.where", "['coupon', 'id']")
                                              .set("design.d.key", "['coupon']"),
                                          EmptyKey,
                                          "coupon is empty in 40% of the rows",
                                          {"compound", "compound"},
                                          fullest});
        add("neighbours that are busy", {cluster()
                                             .set("query.q.pick", "{ by = 'id', skew = 0.6, hottest = 'highest' }")
                                             .set("design.d.strategy", "'range'"),
                                         UnevenLoad,
                                         "Node 7 takes",
                                         {"balanced", "hashed"},
                                         busiest});
        add("large values that meet", {tenants("{ kind = 'integer', distinct = 40 }").set("clients.c.rate", 20),
                                       UnevenData,
                                       "times the average",
                                       {"balanced"},
                                       fullest});
    }

    void addQueryFaults()
    {
        using enum FindingKind;
        const auto second = [](std::string_view query) {
            return tenants().set("query.r", query).set("clients.c.rate", 2000);
        };
        add("a look-up by another column", {second("{ table = 't', where = ['id'] }")
                                                .set("query.w", "{ table = 't', kind = 'update', where = ['tenant'] }"),
                                            FanOut,
                                            "r touches 8 shards",
                                            {"indexed"},
                                            operations});
        add("a key that no query uses", {tenants().set("query.q.where", "['id']").set("clients.c.rate", 2000),
                                         FanOut,
                                         "does not fix the key of t",
                                         {"hashed", "indexed"},
                                         operations});
        add("a key that only the caller knows",
            {second("{ table = 't', where = ['id'], knows = ['tenant'] }").set("design.d.router", "'sql'"),
             FanOut,
             "r touches 8 shards",
             {"routed", "indexed"},
             operations});
        add("a report on every shard",
            {second("{ table = 't' }").set("design.d.shards", 32).set("clients.c.mix", "{ q = 9, r = 1 }"),
             FanOut,
             "r touches 32 shards",
             {"view", "8_shards"},
             operations});
        add("a join with a small table",
            {withParent(1000).set("query.q.join", "['p']").set("query.q.knows", "['parent']"),
             FanOut,
             "It joins p",
             {"copied", "colocated"},
             operations});
        add("a transaction across shards",
            {withParent(1e6)
                 .set("clients.c.rate", 2000)
                 .set("query.q", "{ transaction = true, steps = [{ table = 'p', kind = 'update', where = ['id'] }, { "
                                 "table = 't', kind = 'insert' }] }"),
             CrossShardTransactions,
             "commit on several shards",
             {"colocated", "eventual"},
             latency});
        add("a key that is updated",
            {tenants().set("clients.c.rate", 2000).set("query.q.kind", "'update'").set("query.q.sets", "['tenant']"),
             UpdatedKey,
             "q changes tenant",
             {"hashed"},
             latency});
        add("ids that would collide",
            {second("{ table = 't', where = ['id'] }").set("query.w", "{ table = 't', kind = 'insert' }"),
             CollidingIds,
             "r finds rows by it alone",
             {"indexed"},
             [](const DesignResult& result) { return findingOf(result, CollidingIds) != nullptr ? 1 : 0; }});
    }

    void addLayoutFaults()
    {
        using enum FindingKind;
        const std::string grow = eventOf("action = 'add_nodes'\ncount = 1");
        const std::string fail = eventOf("action = 'fail_node'\nnode = 0");
        const std::string rule = "[[goals.residency]]\nrows = { country = ['DE'] }\nregions = ['eu']";
        add("a modulo that is resized",
            {cluster().append(grow), ExcessMovement, "It moves 89% of the data", {"72_shards", "jump"}, moved});
        add("ranges that are resized", {cluster().set("design.d.strategy", "'range'").append(grow),
                                        ExcessMovement,
                                        "every boundary shifts",
                                        {"72_shards"},
                                        moved});
        add("ten shards on eight nodes",
            {cluster().set("design.d.shards", 10), FewShards, "1.6 times the average", {"64_shards"}, busiest});
        add("rows outside their region",
            {twoRegions().append(rule), Residency, "country = DE are in us", {"zoned", "in_eu"}, brokenRules});
        add("replicas outside their region",
            {twoRegions()
                 .set("design.d",
                      "{ key = ['country'], strategy = 'geo', nodes = { us = 4, eu = 4 }, zones = { eu = ['DE'], us = "
                      "['US'] }, within = { key = ['id'] }, replicas = 2, replica_regions = ['us'] }")
                 .append(rule),
             Residency,
             "replica",
             {"confined"},
             brokenRules});
        add("a tenant that must be alone",
            {whale("name = 'Acme'").set("goals.isolation", "[['Acme']]"), Isolation, "Acme", {"pinned"}, brokenRules});
        add("one copy",
            {cluster().append(fail), SinglePointOfFailure, "of the data is down with it", {"replicated"}, errors});
        add("no failover", {cluster().set("design.d.replicas", 2).append(fail),
                            SinglePointOfFailure,
                            "No replica takes over",
                            {"replicated"},
                            errors});
        add("one coordinator", {cluster().set("design.d.coordinator.nodes", 1).append(fail + "\ntier = 'coordinator'"),
                                SinglePointOfFailure,
                                "There is one coordinator",
                                {"spare"},
                                errors});
        add("one directory node", {tenants()
                                       .set("design.d.strategy", "'lookup'")
                                       .set("design.d.lookup", "{ cache_hit = '90%', service = '1ms', nodes = 1 }")
                                       .append(fail + "\ntier = 'directory'"),
                                   SinglePointOfFailure,
                                   "There is one directory node",
                                   {"spare"},
                                   errors});
    }

    void addSymptoms()
    {
        using enum FindingKind;
        add("too much work",
            {cluster().set("design.d.nodes", 1), Overload, "of the work it can do", {"3_nodes"}, busiest});
        add("too much data",
            {cluster().set("node_type.n.storage", "'10GB'"), Overfull, "125% of its storage", {"16_nodes"}, fullest});
        add("too little memory",
            {cluster().set("node_type.n.memory", "'1GB'"), Memory, "250% of its memory", {"21_nodes"}, latency});
        add("a quota", {cluster().set("design.d.quota.reads", 600), Failures, "over its quota", {"24_shards"}, errors});
        add("too many connections",
            {cluster().set("node_type.n.connections", 50).set("design.d.pool_size", 100),
             Connections,
             "200% of what a node allows",
             {"pooled"},
             [](const DesignResult& result) { return result.operations.connections.value_or(0); }});
        add("users far away",
            {twoRegions().set("clients.c.region", "'eu'"), Distance, "The data is far from c", {"nearby"}, latency});
    }

    /// Two rows in five have no coupon.
    std::string sampleWithGaps()
    {
        const std::string path = m_folder.filePath("gaps.csv").toStdString();
        std::ofstream file{path};
        file << "id,coupon\n";
        for (int row = 1; row <= 2000; ++row)
            file << row << ',' << (row % 5 < 2 ? "" : fmt::format("c{}", row)) << '\n';
        return path;
    }

    QTemporaryDir m_folder;

private slots:
    void eachRemedyImprovesWhatItClaims_data()
    {
        QTest::addColumn<Fault>("fault");
        addKeyFaults();
        addQueryFaults();
        addLayoutFaults();
        addSymptoms();
    }

    void eachRemedyImprovesWhatItClaims()
    {
        QFETCH(Fault, fault);
        const DesignResult before = run(fault.draft);
        const Finding* finding = findingOf(before, fault.kind);
        QVERIFY2(finding != nullptr && finding->evidence.find(fault.words) != std::string::npos,
                 titlesOf(before).c_str());
        QStringList offered;
        for (const Remedy& remedy : finding->remedies) {
            offered.append(remedy.tag.c_str());
            const AddedDesign added = withRemedy(fault.draft.text(), "d", remedy);
            const DesignResult after =
                compare(readScenario(added.text, "draft.toml"), {.designs = {1}})->designs.front();
            QCOMPARE(after.name, "d_" + remedy.tag);
            QVERIFY2(fault.score(after) < 0.9 * fault.score(before),
                     fmt::format("{}: {} after {}", remedy.label, fault.score(after), fault.score(before)).c_str());
        }
        QCOMPARE(offered.join(' '), QString::fromStdString(fmt::format("{}", fmt::join(fault.remedies, " "))));
    }

    void aSoundDesignGetsNone_data()
    {
        QTest::addColumn<Draft>("draft");
        const Draft writing = tenants().set("query.w", "{ table = 't', kind = 'insert' }");
        QTest::newRow("one server") << cluster().set("design.d.nodes", 1).set("clients.c.rate", 1000);
        QTest::newRow("a hash of the id") << cluster();
        QTest::newRow("a thousand nodes, each with few requests") << cluster().set("design.d.nodes", 1000);
        QTest::newRow("tenants, with inserts") << Draft{writing}.set("design.d.shards", 64);
        QTest::newRow("ranges of tenants") << Draft{writing}.set("design.d.strategy", "'range'");
        QTest::newRow("a mild skew") << cluster().set("query.q.pick", "{ by = 'id', skew = 0.7 }");
        QTest::newRow("a rare report")
            << cluster().set("query.r", "{ table = 't' }").set("clients.c.mix", "{ q = 999, r = 1 }");
        QTest::newRow("replicas that take over")
            << cluster().set("design.d.replicas", 3).set("design.d.failover", "'5s'").set("goals.errors", "'0.1%'");
        QTest::newRow("standbys in another region") << twoRegions()
                                                           .set("design.d.nodes", "{ us = 4, eu = 4 }")
                                                           .set("design.d.shards", 8)
                                                           .set("design.d.replicas", 2)
                                                           .set("design.d.primary_region", "'us'");
        QTest::newRow("virtual shards that are resized")
            << cluster().set("design.d.shards", 72).append(eventOf("action = 'add_nodes'\ncount = 1"));
    }

    void aSoundDesignGetsNone()
    {
        QFETCH(Draft, draft);
        const DesignResult result = run(draft);
        QVERIFY2(result.findings.empty(), titlesOf(result).c_str());
    }

    void theCauseComesBeforeItsSymptomsAndNamesItsValues()
    {
        const DesignResult result = run(whale("traffic = '60%'").set("goals.p99", "'20ms'"));
        QVERIFY(std::ranges::is_sorted(result.findings, {}, &Finding::severity));
        QCOMPARE(nameOf(result.findings.at(0).kind), "hot_key");
        QCOMPARE(result.findings.at(0).severity, Severity::Critical);
        QCOMPARE(result.findings.at(0).keyValues, std::vector<std::string>{"4812"});
        QCOMPARE(result.findings.at(1).kind, FindingKind::Overload);
        QVERIFY(findingOf(result, FindingKind::UnevenLoad) == nullptr);
    }

    void aKeysShareOfTheWorkCountsTheFanOutsOfOthers()
    {
        // Half of the requests ask all 8 shards, so the key has 0.5 × 0.6 of 0.5 + 0.5 × 8 operations.
        const DesignResult result = run(whale("traffic = '60%'")
                                            .set("clients.c.rate", 2000)
                                            .set("query.q.service", "'1ms'")
                                            .set("query.r", "{ table = 't', where = ['id'], service = '1ms' }"));
        const Finding* hot = findingOf(result, FindingKind::HotKey);
        QVERIFY2(hot != nullptr && hot->evidence.find("brings 6.7% of the work") != std::string::npos,
                 titlesOf(result).c_str());
        QVERIFY(hot->evidence.find("More nodes cannot") == std::string::npos);
    }

    void aRemedyMeetsTheEventsOfItsDesignAndGetsAFreeName()
    {
        const Draft draft = cluster().append(eventOf("action = 'add_nodes'\ncount = 1\ndesigns = ['d']"));
        const Remedy remedy = run(draft).findings.at(0).remedies.at(0);
        const AddedDesign again = withRemedy(withRemedy(draft.text(), "d", remedy).text, "d", remedy);
        QCOMPARE(again.name, "d_72_shards_2");
        QCOMPARE(readScenario(again.text, "draft.toml").designs.at(2).laterNodes.size(), 1U);
    }

    void everyRemedyInTheBundledScenariosCanBeAdded()
    {
        std::size_t remedies = 0;
        for (const QFileInfo& info : QDir(SHARDLAB_SOURCE_DIR "/scenarios").entryInfoList({"*.toml"})) {
            const std::filesystem::path file = info.filesystemFilePath();
            const std::string text = loadScenarioText(file);
            Scenario scenario = readScenario(text, file);
            // A tenth of the run, which is enough for most findings, where no event needs the rest.
            if (text.find("[[event]]") == std::string::npos)
                scenario.run.duration = scenario.run.warmup + scenario.run.duration / 10;
            const Results results = runAll(scenario);
            for (const DesignResult& design : results.designs) {
                for (const Finding& finding : design.findings) {
                    for (const Remedy& remedy : finding.remedies) {
                        const AddedDesign added = withRemedy(text, design.name, remedy);
                        QCOMPARE(readScenario(added.text, file).designs.back().name, added.name);
                        ++remedies;
                    }
                }
            }
        }
        QCOMPARE_GT(remedies, 10U);
    }

    void noWinnerIsNamedWhileAMissingLimitCouldReverseIt()
    {
        // 2 TB on two nodes or on eight, with nothing said of their disks or memory.
        Draft draft = cluster()
                          .set("table.t.row_size", "'20kB'")
                          .set("query.q.transfer", "'1kB'")
                          .set("clients.c.rate", 1000)
                          .set("goals.p99", "'50ms'")
                          .append("[design.small]\nextends = 'd'\nnodes = 2");
        const Verdict open = runAll(draft.read()).verdict;
        QVERIFY(!open.best);
        QCOMPARE(open.askFor, (std::vector<std::string>{"node_type.n.storage", "node_type.n.memory"}));
        QVERIFY2(open.text.find("small puts 1 TB of data on one node, against 250 GB") != std::string::npos,
                 open.text.c_str());
        QCOMPARE(runAll(Draft{draft}.set("node_type.n.storage", "'2TB'").set("node_type.n.memory", "'256GB'").read())
                     .verdict.best,
                 1U);
        QCOMPARE(runAll(Draft{draft}.set("node_type.n.storage", "'500GB'").set("node_type.n.memory", "'256GB'").read())
                     .verdict.best,
                 0U);
        // Any server holds 10 GB, and designs that need the same share their fate.
        QCOMPARE(runAll(Draft{draft}.set("table.t.row_size", "'200B'").read()).verdict.best, 1U);
        QVERIFY(runAll(draft.set("design.small.nodes", 8).read()).verdict.best);
    }
};

QTEST_APPLESS_MAIN(FindingsTest)
#include "tst_findings.moc"
