#include "models/scenario/read.h"
#include "tests/ui/small_scenario.h"
#include "ui/document/design_draft.h"
#include "ui/document/design_text.h"

#include <QDir>
#include <QTest>

#include <random>

using namespace shardlab;
using namespace shardlab::ui;

namespace {

std::string changed(const std::string& text, const std::string& design, const std::function<void(DesignDraft&)>& change)
{
    const Scenario scenario = readScenario(text, "a.toml");
    DesignDraft draft(scenario, Outline::parse(text), design);
    change(draft);
    return withDesign(text, design, draft.settings());
}

bool sameSharding(const Sharding& a, const Sharding& b)
{
    return a.spreading == b.spreading && a.zones == b.zones && a.defaultZone == b.defaultZone && a.copied == b.copied &&
           a.shards == b.shards && std::ranges::equal(a.key, b.key, {}, &Expression::text, &Expression::text);
}

bool sameDesign(const Design& a, const Design& b)
{
    return a.shardNodes == b.shardNodes && a.router == b.router && a.replication.copies == b.replication.copies &&
           a.replication.write == b.replication.write && a.commit == b.commit &&
           a.rebalancing.mode == b.rebalancing.mode && a.rebalancing.splitSize == b.rebalancing.splitSize &&
           a.outages.size() == b.outages.size() && a.reshapes.size() == b.reshapes.size() &&
           std::ranges::is_permutation(a.sideStores, b.sideStores, {}, &SideStore::name, &SideStore::name) &&
           std::ranges::equal(a.nodes, b.nodes, {}, &Node::type, &Node::type) &&
           std::ranges::equal(a.nodes, b.nodes, {}, &Node::region, &Node::region) &&
           std::ranges::equal(a.tables, b.tables, sameSharding);
}

/// Does what one of the form's controls could do.
void useAControl(DesignDraft& draft, const Scenario& scenario, std::mt19937& dice)
{
    const auto oneOf = [&](const auto& list) { return list[dice() % list.size()]; };
    const auto count = [&](std::int64_t least) {
        return std::max<std::int64_t>(least, oneOf(std::array{1, 2, 3, 7, 64}));
    };
    const std::vector<Outline> regions = draft.settings()["nodes"].entries;
    const std::vector<Outline> tables = draft.settings()["table"].entries;
    const std::string region = regions.empty() ? "" : oneOf(regions).key;
    const std::string table = tables.empty() || dice() % 2 == 0 ? "" : oneOf(tables).key;
    const std::vector<KeyChoice> choices = draft.choicesForKey(table);
    const Setting& setting = *oneOf(settingsOf(Section::Design));
    switch (dice() % 7) {
    case 0: draft.setShards(count(draft.fewestShards())); break;
    case 1: draft.setNodes(count(draft.fewestNodes(region)), region); break;
    case 2:
        if (!choices.empty())
            draft.setKey({oneOf(choices).text}, table);
        break;
    case 3:
        if (const char* strategy =
                std::array{"lookup", "range", "hash", "geo"}.at(dice() % (proposeZonings(scenario).empty() ? 3 : 4));
            engineHas(choiceIn(draft.settings(), "engine"), strategy))
            draft.setStrategy(strategy);
        break;
    case 4: draft.set({}, "replicas", Outline::ofInteger(std::min(count(1), draft.mostReplicas()))); break;
    case 5: draft.set("rebalance", "mode", Outline::ofText(oneOf(std::array{"online", "offline", "shutdown"}))); break;
    default:
        if (setting.type == SettingType::Choice && setting.key != "strategy" && hasUse(draft.settings(), setting))
            draft.set({}, std::string(setting.key), Outline::ofText(std::string(oneOf(setting.choices))));
    }
}

} // namespace

class DesignEditsTest : public QObject {
    Q_OBJECT

private slots:
    void aChangeIsOneLineAndKeepsItsComment()
    {
        const std::string text = replaced(smallScenario, "extends = \"first\"", "key = [\"tenant\"]\nnodes = 4");
        QCOMPARE(changed(text, "first", [](DesignDraft& draft) { draft.setShards(12); }),
                 replaced(text, "shards = 8", "shards = 12"));
    }

    void aDesignThatExtendsTheChangedOneKeepsItsSettings()
    {
        const std::string text = changed(smallScenario, "first", [](DesignDraft& draft) { draft.setNodes(2); });
        const Scenario scenario = readScenario(text, "a.toml");
        QCOMPARE(scenario.designs[0].nodes.size(), 2U);
        QCOMPARE(scenario.designs[1].nodes.size(), 4U);
        QCOMPARE(Outline::parse(text)["design"]["second"]["extends"].text, "first");
    }

    void boundariesGoWithTheKeyOrTheShardCountAndNotWithTheNodes()
    {
        const auto boundariesAfter = [](const std::function<void(DesignDraft&)>& change) {
            return readScenario(changed(smallScenario, "second", change), "a.toml")
                .designs[1]
                .tables[0]
                .spreading.boundaries.size();
        };
        QCOMPARE(boundariesAfter([](DesignDraft& draft) { draft.setNodes(2); }), 7U);
        QCOMPARE(boundariesAfter([](DesignDraft& draft) { draft.setShards(5); }), 0U);
        QCOMPARE(boundariesAfter([](DesignDraft& draft) { draft.setKey({"id"}); }), 0U);
    }

    void eventsFollowADesignThatIsCopiedOrRemoved()
    {
        const std::string text = std::string(smallScenario) + R"(
[[event]]
at = "1s"
action = "fail_node"
node = 3
designs = ["second"]
)";
        const Scenario scenario = readScenario(text, "a.toml");
        QCOMPARE(DesignDraft(scenario, Outline::parse(text), "first").fewestNodes(), 1);
        QCOMPARE(DesignDraft(scenario, Outline::parse(text), "second").fewestNodes(), 4);
        QCOMPARE(readScenario(withCopy(text, "second", "third"), "a.toml").designs.at(2).outages.size(), 1U);
        QVERIFY(readScenario(withoutDesign(text, "second"), "a.toml").designs.at(0).outages.empty());
    }

    void geoTakesItsZonesFromWhereTheClientsAre()
    {
        QVERIFY(proposeZonings(readScenario(smallScenario, "a.toml")).empty());
        const std::string text = replaced(smallScenario, "[clients.web]", R"([network]
between = [{ regions = ["eu", "us"], rtt = "80ms" }]
[clients.west]
region = "us"
only = { tenant = [3] }
rate = 10
mix = { by_tenant = 1 }
[clients.east]
region = "eu"
only = { tenant = [1, 2] })");
        const std::string geo = changed(text, "first", [](DesignDraft& draft) { draft.setStrategy("geo"); });
        const Outline settings = settingsOfDesign(Outline::parse(geo), "first");
        QCOMPARE(settings["zones"].toml(), "{ us = [3], eu = [1, 2] }");
        QCOMPARE(settings["nodes"].toml(), "{ us = 2, eu = 2 }");
        QCOMPARE(readScenario(geo, "a.toml").designs[0].strategy, StrategyKind::Geo);
    }

    void anyUseOfTheControlsKeepsAScenarioValid_data()
    {
        QTest::addColumn<QString>("file");
        QTest::newRow("tangled") << SHARDLAB_SOURCE_DIR "/tests/ui/tangled.toml";
        QTest::newRow("changing") << SHARDLAB_SOURCE_DIR "/tests/ui/changing.toml";
        for (const QFileInfo& file : QDir(SHARDLAB_SOURCE_DIR "/scenarios").entryInfoList({"*.toml"}))
            QTest::newRow(qPrintable(file.baseName())) << file.filePath();
    }

    void anyUseOfTheControlsKeepsAScenarioValid()
    {
        QFETCH(QString, file);
        const std::filesystem::path path = file.toStdString();
        std::mt19937 dice(1);
        std::string text;
        Scenario before;
        for (int step = 0; step < 100; ++step) {
            if (step % 10 == 0) {
                text = loadScenarioText(path);
                before = readScenario(text, path);
            }
            const std::string name = before.designs[dice() % before.designs.size()].name;
            const Outline outline = Outline::parse(text);
            DesignDraft draft(before, outline, name);
            const std::string copy = nameForCopy(outline, name);
            if (dice() % 8 == 0) {
                text = withoutDesign(withCopy(text, name, copy), name);
            } else {
                useAControl(draft, before, dice);
                text = withDesign(text, name, draft.settings());
            }
            Scenario after;
            try {
                after = readScenario(text, path);
            } catch (const InputError& error) {
                QFAIL((error.what() + ("\nfrom " + settingsOfDesign(outline, name).toml()) + "\nto " +
                       draft.settings().toml())
                          .c_str());
            }
            for (const Design& design : after.designs) {
                const auto old =
                    std::ranges::find(before.designs, design.name == copy ? name : design.name, &Design::name);
                QVERIFY2(design.name == name || sameDesign(design, *old),
                         (design.name + " changed with " + name + ", from " + settingsOfDesign(outline, name).toml() +
                          " to " + draft.settings().toml())
                             .c_str());
            }
            before = std::move(after);
        }
    }
};

QTEST_GUILESS_MAIN(DesignEditsTest)
#include "tst_design_edits.moc"
