#include "models/scenario/read.h"
#include "tests/ui/small_scenario.h"
#include "ui/document/document.h"

#include <QSignalSpy>
#include <QTest>

using namespace shardlab;
using namespace shardlab::ui;
using State = Runner::State;

namespace {

/// Long enough that it is certain to be running when it is stopped.
const std::string endless = replaced(replaced(smallScenario, "\"4s\"", "\"24h\""), "rate = 200", "rate = 10000");

void replaceText(Document& document, const std::string& text)
{
    document.edit({}, [&](const std::string&) { return text; });
}

} // namespace

class DocumentTest : public QObject {
    Q_OBJECT

private slots:
    void onlyTheLastOfSeveralEditsIsReported()
    {
        const Folder folder;
        Document document;
        document.open(folder.write("a.toml", endless));
        const Runner& runner = document.runner();
        QTRY_VERIFY(runner.scenario());
        replaceText(document, "not TOML");
        replaceText(document, replaced(smallScenario, "nodes = 4", "nodes = 2"));
        QTRY_COMPARE(runner.state(), State::UpToDate);
        QCOMPARE(runner.results()->designs[0].nodes.size(), 2U);
        QVERIFY(runner.diagnostics().empty());
    }

    void cancellingKeepsTheLastResults()
    {
        const Folder folder;
        Document document;
        document.open(folder.write("a.toml", smallScenario));
        Runner& runner = document.runner();
        QTRY_COMPARE(runner.state(), State::UpToDate);
        replaceText(document, endless);
        const QSignalSpy progress(&runner, &Runner::progressed);
        QTRY_VERIFY(!progress.empty());
        // They are the old ones, or by now a preview.
        const auto results = runner.results();
        QVERIFY(results != nullptr);
        runner.cancel();
        QCOMPARE(runner.state(), State::Cancelled);
        QCOMPARE(runner.results(), results);
    }

    void savingElsewhereKeepsTheSampleEvenAfterUndo()
    {
        const Folder here;
        const Folder there;
        here.write("orders.csv", "id,tenant\n1,1\n2,60\n3,400\n");
        const std::size_t columns = smallScenario.find("columns.id");
        const std::string sampled = smallScenario.substr(0, columns) + "sample = \"orders.csv\"\n" +
                                    smallScenario.substr(smallScenario.find("\n[query", columns));
        Document document;
        document.open(here.write("a.toml", sampled));
        replaceText(document, replaced(sampled, "nodes = 4", "nodes = 2"));
        QVERIFY(document.saveAs(here / "orders.csv").has_value());
        QCOMPARE(document.saveAs(there / "b.toml"), std::nullopt);
        QVERIFY(!document.isModified());
        QVERIFY(readScenario(loadScenarioText(there / "b.toml"), there / "b.toml").tables[0].sample);

        document.history().undo();
        QVERIFY(document.isModified());
        QTRY_COMPARE(document.runner().state(), State::UpToDate);
        QCOMPARE(document.runner().results()->designs[0].nodes.size(), 4U);
    }

    void aFailedSaveOrOpenLosesNothing()
    {
        const Folder folder;
        Document document;
        document.open(folder.write("a.toml", smallScenario));
        replaceText(document, "# Changed");
        QVERIFY(document.saveAs(folder / "missing/b.toml").has_value());
        QVERIFY_THROWS_EXCEPTION(InputError, document.open(folder / "missing.toml"));
        QVERIFY(document.isModified());
        QCOMPARE(document.text(), "# Changed");
        QCOMPARE(document.file(), folder / "a.toml");
    }
};

QTEST_MAIN(DocumentTest)
#include "tst_document.moc"
