#include "models/scenario/read.h"
#include "tests/ui/small_scenario.h"
#include "ui/document/event_times.h"
#include "ui/document/form_edits.h"
#include "ui/document/references.h"
#include "ui/document/starters.h"
#include "ui/document/typed_values.h"

#include <QDir>
#include <QTest>

using namespace shardlab;
using namespace shardlab::ui;
using namespace std::chrono_literals;

Q_DECLARE_METATYPE(SettingType)

namespace {

/// A scenario's text and its reading.
struct Loaded {
    std::filesystem::path file;
    std::string text = loadScenarioText(file);
    Scenario scenario = readScenario(text, file);
    Outline outline = Outline::parse(text);

    /// Empty if there are none.
    [[nodiscard]] QString mistakesIn(const std::string& changed) const
    {
        try {
            std::ignore = readScenario(changed, file);
            return changed == text ? "nothing changed" : "";
        } catch (const InputError& error) {
            return error.what();
        }
    }
};

void addScenarios()
{
    QTest::addColumn<QString>("file");
    QTest::newRow("tangled") << SHARDLAB_SOURCE_DIR "/tests/ui/tangled.toml";
    QTest::newRow("changing") << SHARDLAB_SOURCE_DIR "/tests/ui/changing.toml";
    for (const QFileInfo& file : QDir(SHARDLAB_SOURCE_DIR "/scenarios").entryInfoList({"*.toml"}))
        QTest::newRow(qPrintable(file.baseName())) << file.filePath();
}

Loaded fetched()
{
    QFETCH(QString, file);
    return {file.toStdString()};
}

std::string set(const std::string& text, const KeyPath& path, const char* value)
{
    return withSetting(text, readScenario(text, "a.toml"), path, Outline::parseValue(value));
}

} // namespace

class FormEditsTest : public QObject {
    Q_OBJECT

private slots:
    void readsWhatIsTyped_data()
    {
        QTest::addColumn<SettingType>("type");
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("toml");
        QTest::newRow("grouped digits") << SettingType::Integer << "1,200,000" << "1_200_000";
        QTest::newRow("a decimal comma is no group") << SettingType::Number << "0,500" << R"("0,500")";
        QTest::newRow("a fraction") << SettingType::Number << ".1" << "0.1";
        QTest::newRow("a slip is kept") << SettingType::Integer << "12o" << R"("12o")";
        QTest::newRow("the unit of the old value") << SettingType::TimeSpan << "5" << R"("5min")";
        QTest::newRow("a unit of its own") << SettingType::TimeSpan << " 5 s " << R"("5 s")";
        QTest::newRow("a bare share") << SettingType::Share << "70" << R"("70%")";
        QTest::newRow("a number as a name") << SettingType::Text << "007" << R"("007")";
    }

    void readsWhatIsTyped()
    {
        QFETCH(SettingType, type);
        QFETCH(QString, typed);
        QTEST(QString::fromStdString(typedValue(typed.toStdString(), type, "1.5e1min").toml()), "toml");
    }

    void aListComesBackAsItWasShown()
    {
        const Outline list = Outline::parseValue("[1000000, '12', 'a, b', \"O'Neil\", 'DE', [1, 'x'], '', 2025-03-01]");
        QCOMPARE(typedList(shownValue(list), SettingType::Any).toml(), list.toml());
        QCOMPARE(typedList("DE, O'Neil,7x ,", SettingType::Any).toml(),
                 tomlStrings(std::vector<std::string>{"DE", "O'Neil", "7x"}));
    }

    void aChoiceDropsAndBringsWhatDependsOnIt()
    {
        QCOMPARE(set(smallScenario, {"table", "orders", "columns", "tenant", "kind"}, "'timestamp'"),
                 replaced(smallScenario, R"("integer", distinct = 500)", R"("timestamp", span = "365d")"));
        QCOMPARE(set(smallScenario, {"clients", "web", "users"}, "5"),
                 replaced(smallScenario, "rate = 200\nmix = { by_tenant = 1 }", "mix = { by_tenant = 1 }\nusers = 5"));
    }

    void boundariesDecideTheNumberOfShards()
    {
        const std::string text = set(smallScenario, {"design", "second", "boundaries"}, "[100, 200]");
        QCOMPARE(readScenario(text, "a.toml").designs[1].shardNodes.size(), 3U);
    }

    void whatIsAddedIsValid_data() { addScenarios(); }
    void whatIsAddedIsValid()
    {
        const Loaded loaded = fetched();
        const auto first = [&](const char* section) { return loaded.outline[section].entries.front().key; };
        std::vector<KeyPath> lists{{"table"},
                                   {"query"},
                                   {"clients"},
                                   {"node_type"},
                                   {"event"},
                                   {"goals", "query"},
                                   {"goals", "clients"},
                                   {"query", first("query"), "steps"},
                                   {"design", first("design"), "index"},
                                   {"design", first("design"), "view"},
                                   {"design", first("design"), "fragment"}};
        if (loaded.outline["table"].entries.front()["columns"])
            lists.push_back({"table", first("table"), "columns"});
        for (const KeyPath& list : lists) {
            // No view can answer where nothing reads.
            if (list.back() == "view" &&
                keyForNewEntry(*Slot::at(loaded.outline, list), {loaded.outline, loaded.scenario}).empty())
                continue;
            const QString mistakes = loaded.mistakesIn(withNewEntry(loaded.text, loaded.scenario, list));
            QVERIFY2(mistakes.isEmpty(), qPrintable(QString::fromStdString(list.back()) + ": " + mistakes));
        }
        QCOMPARE(loaded.mistakesIn(withNewRegion(loaded.text)), "");
    }

    void anEventOfEachKindIsValid_data() { addScenarios(); }
    void anEventOfEachKindIsValid()
    {
        const Loaded loaded = fetched();
        for (const std::string_view action : findSetting(Section::Event, "action")->choices) {
            // Whether one design can turn into another is for the user to choose, and the reader to judge.
            if (designsOpenTo(action, loaded.scenario).empty() || action == "reshard")
                continue;
            const QString mistakes = loaded.mistakesIn(
                withNewEvent(loaded.text, loaded.scenario, action, loaded.scenario.run.duration - 1ms));
            QVERIFY2(mistakes.isEmpty(), qPrintable(QString::fromStdString(std::string(action)) + ": " + mistakes));
        }
    }

    void aNewNameReachesEveryReference_data() { addScenarios(); }
    void aNewNameReachesEveryReference()
    {
        const Loaded loaded = fetched();
        std::vector<NamedThing> subjects;
        for (const Reference& reference : referencesIn(loaded.outline)) {
            if (reference.defines)
                subjects.push_back({reference.noun, reference.text, reference.table});
        }
        for (const std::string& region : regionsIn(loaded.outline))
            subjects.push_back({Noun::Region, region});
        for (const NamedThing& subject : subjects) {
            const std::string renamed = withRenamed(loaded.text, subject, "new name");
            const QString mistakes = loaded.mistakesIn(renamed);
            QVERIFY2(mistakes.isEmpty(), qPrintable(QString::fromStdString(subject.name) + ": " + mistakes));
            QCOMPARE(withRenamed(renamed, {subject.noun, "new name", subject.table}, subject.name), loaded.text);
        }
    }

    void aColumnIsRenamedInPathsAndExpressionsButNotInOtherTables()
    {
        const std::string text = R"x(table.a.columns.id = { kind = "sequence" }
table.b.columns = { id = { kind = "sequence" }, up = { kind = "reference", table = "a" } }
query.q = { table = "b", where = ["id", "mod( up.id , 4)"] }
)x";
        QCOMPARE(withRenamed(text, {Noun::Column, "id", "a"}, "no"),
                 replaced(replaced(text, "columns.id", "columns.no"), "up.id", "up.no"));
        QVERIFY_THROWS_EXCEPTION(InputError, std::ignore = withRenamed(text, {Noun::Column, "id", "b"}, "up"));
        QVERIFY_THROWS_EXCEPTION(InputError, std::ignore = withRenamed(text, {Noun::Table, "a"}, ""));
    }

    void removingTakesWhatOnlyConcernsItAndNamesTheRest()
    {
        const Scenario scenario = readScenario(smallScenario, "a.toml");
        const std::string grown = withNewEntry(smallScenario, scenario, {"query"});
        QVERIFY(Outline::parse(grown)["clients"]["web"]["mix"]["query_2"]);
        QVERIFY(usersOf(Outline::parse(grown), {Noun::Query, "query_2"}).empty());
        QCOMPARE(withRemoved(grown, {Noun::Query, "query_2"}), smallScenario);

        const std::vector<KeyPath> users{{"query", "by_tenant", "where", "0"}, {"design", "first", "key", "0"}};
        QCOMPARE(usersOf(Outline::parse(smallScenario), {Noun::Column, "tenant", "orders"}), users);
    }

    void aRampIsCutToFitItsEvent()
    {
        const std::string text = "[[event]]\nat = '10s'\naction = 'scale_traffic'\nramp = '20s'\n";
        QCOMPARE(withEventTimes(text, 0, {30s, 1min}), replaced(text, "'10s'", R"("30s")"));
        QCOMPARE(withEventTimes(text, 0, {10s, 15s}), replaced(text, "'20s'", "\"5s\"\nfor = \"5s\""));
    }
};

QTEST_GUILESS_MAIN(FormEditsTest)
#include "tst_form_edits.moc"
