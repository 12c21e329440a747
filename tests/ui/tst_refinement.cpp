#include "models/scenario/read.h"
#include "models/workload/workload.h"
#include "sim/study/compare.h"
#include "tests/ui/small_scenario.h"
#include "ui/document/document.h"
#include "ui/document/refinement.h"
#include "ui/text/json.h"

#include <QTest>

using namespace shardlab;
using namespace shardlab::ui;
using Basis = Standing::Basis;

namespace {

constexpr int patience = 120'000;

const std::string third = "[design.third]\nkey = [\"id\"]\nstrategy = \"hash\"\nshards = 8\nnodes = 4\n";

std::string jsonOf(const Results& results)
{
    return text::toJson(results, {.series = true});
}

/// Refines one text after another, as the window does.
struct Session {
    void edit(const std::string& text, const std::stop_token& stop = {})
    {
        scenario = readScenario(text, "shop.toml");
        steps.clear();
        picture = refine(picture, scenario, runKeysOf(scenario, Outline::parse(text), {}), cache,
                         {stop, [](double) {}, [this](const Picture& step) { steps.push_back(step); }});
    }

    /// The designs that the last edit sent to be simulated.
    [[nodiscard]] QString rerun() const
    {
        QStringList names;
        for (const auto& [name, standing] : steps.empty() ? Standings{} : steps.front().standings) {
            if (standing.basis != Basis::Final)
                names.append(QString::fromStdString(name));
        }
        return names.join(' ');
    }

    Scenario scenario;
    ResultCache cache;
    Picture picture;
    std::vector<Picture> steps;
};

} // namespace

class RefinementTest : public QObject {
    Q_OBJECT

private slots:
    void onlyChangedDesignsRunAgain_data()
    {
        QTest::addColumn<std::string>("before");
        QTest::addColumn<std::string>("after");
        QTest::addColumn<QString>("rerun");
        const std::string base = smallScenario + third;
        const auto row = [](const char* name, const std::string& text, const char* from, const char* to,
                            const char* rerun) {
            QTest::newRow(name) << text << replaced(text, from, to) << QString(rerun);
        };
        row("a comment", base, "The one in use", "Ours", "");
        row("the title", base, "Small", "Large", "");
        row("how a number is written", base, "100_000", "100000", "");
        row("the order of settings", base, "shards = 8\nnodes = 4", "nodes = 4\nshards = 8", "");
        row("an inherited value written out", base, "extends = \"first\"", "extends = \"first\"\nnodes = 4", "");
        row("an heir", base, "[50,", "[40,", "second");
        row("what an heir inherits", base, "nodes = 4", "nodes = 2", "first second");
        row("what an heir overrides", base, "strategy = \"hash\"", "strategy = \"lookup\"", "first");
        row("the traffic", base, "rate = 200", "rate = 300", "first second third");
        row("a goal", base, "50ms", "2ms", "first second third");
        row("a removal", base, third.c_str(), "", "");
        QTest::newRow("an addition") << smallScenario << base << "third";

        const std::string failing =
            base + "[[event]]\nat = \"2s\"\naction = \"fail_node\"\nnode = 0\ndesigns = [\"first\"]\n";
        row("one design's event", failing, "node = 0", "node = 1", "first");
        row("whom an event befalls", failing, R"(["first"])", R"(["first", "third"])", "third");
        const std::string resharding =
            base + "[[event]]\nat = \"2s\"\naction = \"reshard\"\nto = \"third\"\ndesigns = [\"first\"]\n";
        row("the target of a reshard", resharding, "shards = 8\nnodes = 4", "shards = 12\nnodes = 4", "first third");

        const std::string texts = replaced(
            replaced(base, "columns.id",
                     "columns.city = { kind = \"category\", values = [\"Ayr\", \"Bath\", \"Bern\"] }\ncolumns.id"),
            "key = [\"id\"]\nstrategy = \"hash\"", "key = [\"city\"]\nstrategy = \"range\"");
        row("a key that adds to the texts", texts, "key = [\"tenant\"]\nstrategy = \"hash\"",
            "key = [\"tenant\"]\nstrategy = \"hash\"\nindex.by_city = { table = \"orders\", key = [\"prefix(city, "
            "1)\"] }",
            "first second");
    }

    void onlyChangedDesignsRunAgain()
    {
        QFETCH(std::string, before);
        QFETCH(std::string, after);
        Session session;
        session.edit(before);
        const std::string first = jsonOf(*session.picture.results);
        session.edit(after);
        QTEST(session.rerun(), "rerun");
        QCOMPARE(jsonOf(*session.picture.results), jsonOf(*compare(session.scenario)));

        session.edit(before);
        QCOMPARE(session.rerun(), "");
        QCOMPARE(jsonOf(*session.picture.results), first);
    }

    void aCommentRedrawsNothing()
    {
        Session session;
        session.edit(smallScenario);
        const auto results = session.picture.results;
        session.edit(smallScenario + "# More\n");
        QCOMPARE(session.picture.results, results);
    }

    void aLongRunIsEstimatedThenPreviewedThenFinished()
    {
        const std::string busy = replaced(replaced(smallScenario, "\"4s\"", "\"2min\""), "rate = 200", "rate = 16_000");
        Session session;
        session.edit(replaced(busy, "[50,", "[40,"));
        session.edit(busy);
        QCOMPARE(session.rerun(), "second");
        QVERIFY(std::ranges::all_of(
            session.steps, [](const Picture& step) { return step.standings.at("first").basis == Basis::Final; }));

        // Node 3 has tenants 150 to 199 and 350 to 500 of 500: 40% of 16,000 requests of 1 ms, on 8 workers.
        const double busiest = 201.0 / 500 * 16 / 8;
        const Standing estimated = session.steps.at(1).standings.at("second");
        QCOMPARE(estimated.basis, Basis::Stale);
        QCOMPARE_LT(std::abs(estimated.glance->utilization - busiest), 0.01);

        const Picture& preview = session.steps.at(2);
        QCOMPARE(preview.standings.at("second").basis, Basis::Partial);
        // The header tells a long wait by this: 16,000 requests a second for two minutes, each to one shard.
        QCOMPARE(std::round(preview.standings.at("second").glance->operations), 16'000.0 * 120);
        QCOMPARE_LT(preview.standings.at("second").covered, session.scenario.run.duration / 4);
        QCOMPARE_LT(std::abs(preview.results->designs[1][Metric::Utilization]->value - busiest), 0.02);

        QCOMPARE(session.picture.standings.at("second").basis, Basis::Final);
        QCOMPARE(jsonOf(*session.picture.results), jsonOf(*compare(session.scenario)));
    }

    /// Its events then lie past its end.
    void everyExampleCanBeEstimatedAndCutShort()
    {
        for (const QFileInfo& file : QDir(SHARDLAB_SOURCE_DIR "/scenarios").entryInfoList({"*.toml"})) {
            const std::filesystem::path path = file.filesystemFilePath();
            const Scenario scenario = readScenario(loadScenarioText(path), path);
            const Workload workload{scenario};
            const Results results = *compare(shortened(scenario, 0.005), {.detail = true});
            for (std::size_t design = 0; design < scenario.designs.size(); ++design) {
                QVERIFY2(results.designs[design].overall.requests.offered > 0, path.c_str());
                QVERIFY2(glanceAt(workload, scenario.designs[design]).operations > 0, path.c_str());
            }
        }
    }

    void aChangedSampleRunsAgainByItself()
    {
        const Folder folder;
        folder.write("orders.csv", "id,tenant\n1,1\n2,60\n3,400\n");
        const std::string columns =
            "columns.id = { kind = \"sequence\" }\ncolumns.tenant = { kind = \"integer\", distinct = 500 }";
        Document document;
        document.open(folder.write(
            "a.toml", replaced(replaced(smallScenario, columns, "sample = \"orders.csv\""), "rows = 100_000\n", "")));
        const auto shardsAsked = [&] {
            const Runner& runner = document.runner();
            return runner.state() != Runner::State::UpToDate
                       ? 0
                       : std::ranges::count_if(runner.results()->designs[1].shards,
                                               [](const ShardResult& shard) { return shard.operations > 0; });
        };
        QTRY_COMPARE_WITH_TIMEOUT(shardsAsked(), 3, patience);
        folder.write("orders.csv", "id,tenant\n1,1\n2,10\n3,400\n");
        QTRY_COMPARE_WITH_TIMEOUT(shardsAsked(), 2, patience);
    }

    void aMistakeMakesEveryDesignStale()
    {
        const Folder folder;
        Document document;
        document.open(folder.write("a.toml", smallScenario));
        const Runner& runner = document.runner();
        QTRY_COMPARE_WITH_TIMEOUT(runner.state(), Runner::State::UpToDate, patience);
        const auto results = runner.results();
        document.type(smallScenario + "nonsense");
        QTRY_COMPARE_WITH_TIMEOUT(runner.state(), Runner::State::Invalid, patience);
        QVERIFY(runner.standings().empty());
        document.history().undo();
        QTRY_COMPARE_WITH_TIMEOUT(runner.state(), Runner::State::UpToDate, patience);
        QCOMPARE(runner.results(), results);
        QCOMPARE(runner.standings().at("first").basis, Basis::Final);
    }
};

QTEST_MAIN(RefinementTest)
#include "tst_refinement.moc"
