#include "tests/ui/window_driver.h"
#include "ui/controls/field.h"
#include "ui/inspector/timeline.h"

#include <QComboBox>
#include <QInputDialog>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QTabWidget>
#include <QTextBrowser>
#include <QTreeWidget>

using namespace shardlab;
using namespace shardlab::ui;
using namespace std::chrono_literals;

class InspectorTest : public WindowDriver {
    Q_OBJECT

    void showTab(const QString& title)
    {
        QTabBar* bar = named<QTabWidget>("Editors")->tabBar();
        for (int index = 0; index < bar->count(); ++index) {
            if (bar->tabText(index) == title)
                QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(index).center());
        }
    }

    Field* fieldFor(const QString& dotted)
    {
        const QList<QWidget*> all = m_window->findChildren<QWidget*>(dotted);
        const auto shown = std::ranges::find_if(all, &QWidget::isVisible);
        return shown == all.end() ? nullptr : dynamic_cast<Field*>(*shown);
    }

    /// Into the first field for a setting or an entry.
    void type(const QString& dotted, const QString& text)
    {
        auto* line = fieldFor(dotted)->findChild<QLineEdit*>();
        line->setFocus();
        line->selectAll();
        QTest::keyClicks(line, text);
        QTest::keyClick(line, Qt::Key_Return);
    }

    QString verdicts()
    {
        QStringList lines;
        for (const QLabel* line : m_window->findChildren<QLabel*>("verdict"))
            lines.append(line->accessibleDescription() + ": " + line->text());
        return lines.join('\n');
    }

    const Scenario& scenario() { return *document().runner().scenario(); }
    std::string firstEvent() { return document().outline().at({"event", "0"}).toml(); }
    TimelinePanel& timeline() { return *named<TimelinePanel>("Timeline"); }

    void drag(Duration from, Duration to)
    {
        QTest::mousePress(&timeline(), Qt::LeftButton, {}, timeline().pointAt(from));
        QTest::mouseMove(&timeline(), timeline().pointAt((from + to) / 2));
        QTest::mouseMove(&timeline(), timeline().pointAt(to));
        QTest::mouseRelease(&timeline(), Qt::LeftButton, {}, timeline().pointAt(to));
    }

private slots:
    void init() { openSmallScenario(); }

    void cleanup() { m_window.reset(); }

    void theVerdictsFollowTheKey()
    {
        // 500 even tenants have 0.2% of the rows each.
        QTRY_COMPARE_WITH_TIMEOUT(verdicts(),
                                  "Good: 500 distinct values\nGood: Does not rise with time\n"
                                  "Good: 100% of requests reach one shard\nGood: Largest value holds 0.2% of rows",
                                  patience);
        whenShown<QInputDialog>([](QInputDialog& dialog) {
            auto* line = dialog.findChild<QLineEdit*>();
            QTest::keyClicks(line, "mod(id, 2)");
            QTest::keyClick(line, Qt::Key_Return);
        });
        chooseFrom("Key part tenant", "Type an expression…");
        QTRY_COMPARE_WITH_TIMEOUT(verdicts(),
                                  "Bad: 2 distinct values: too few for 8 shards\nGood: Does not rise with time\n"
                                  "Bad: 0% of requests reach one shard\nBad: Largest value holds 50% of rows",
                                  patience);
    }

    void aProblemShowsAtItsFieldAndWhatWasTypedStays()
    {
        showTab("Data");
        type("table.orders.row_size", "2 bananas");
        QTRY_VERIFY_WITH_TIMEOUT(fieldFor("table.orders.row_size")->problem().contains("the units are B, kB"),
                                 patience);
        auto* line = named<QLineEdit>("Row size");
        QCOMPARE(line->text(), "2 bananas");
        QVERIFY(line->hasFocus());
        QVERIFY(m_window->findChild<QLabel*>("help")->text().contains("Default: 1kB"));

        showTab("Goals");
        auto* problems = named<QTextBrowser>("Problems");
        QVERIFY(problems->find("row_size"));
        QTest::mouseClick(problems->viewport(), Qt::LeftButton, {}, problems->cursorRect().center() - QPoint(12, 0));
        QVERIFY(line->hasFocus());
        QTest::keySequence(line, QKeySequence::Undo);
        QCOMPARE(document().text(), smallScenario);
        QTRY_COMPARE_WITH_TIMEOUT(fieldFor("table.orders.row_size")->problem(), "", patience);
    }

    void aTableIsAddedRenamedQueriedAndUndone()
    {
        showTab("Data");
        click("Add table");
        type("table.table_2", "users");
        click("Add column");
        type("table.users.columns.column_2", "team");
        type("table.users.columns.team.distinct", "25,000");
        showTab("Workload");
        click("Add query");
        QTest::keyClicks(named<QComboBox>("Table"), "u");
        chooseFrom("Add to Filters by", "team");
        settle();
        QCOMPARE(scenario().tables.at(1).columns.at(1).distinct, 25'000);
        QCOMPARE(scenario().queries.at(1).steps[0].where.at(1).text, "team");
        QCOMPARE(scenario().clients[0].mix.size(), 2U);

        while (document().isModified())
            press(QKeySequence::Undo);
        QCOMPARE(document().text(), smallScenario);
        QCOMPARE(named<QTreeWidget>("Queries")->topLevelItemCount(), 1);
        press(QKeySequence::Redo);
        QVERIFY(document().outline()["table"]["table_2"]);
    }

    void aNameThatIsTakenIsRefusedInPlace()
    {
        showTab("Data");
        type("table.orders.columns.id", "tenant");
        QCOMPARE(document().text(), smallScenario);
        const auto labels = fieldFor("table.orders.columns.id")->findChildren<QLabel*>();
        QVERIFY(std::ranges::any_of(
            labels, [](const QLabel* label) { return label->isVisible() && label->text().contains("is taken"); }));
    }

    void removingSaysWhatStillRefersToIt()
    {
        showTab("Data");
        auto* columns = named<QTreeWidget>("Columns");
        QTest::keyClick(columns, Qt::Key_Down);
        QString question;
        whenShown<QMessageBox>([&](QMessageBox& box) {
            question = box.text();
            QTest::keyClick(&box, Qt::Key_Escape);
        });
        QTest::keyClick(columns, Qt::Key_Delete);
        QVERIFY(question.contains("query.by_tenant.where") && question.contains("design.first.key"));
        QCOMPARE(document().text(), smallScenario);

        QTest::keyClick(columns, Qt::Key_Up);
        click("Remove column"); // Nothing names the id, so nothing is asked.
        QCOMPARE(document().text(), replaced(smallScenario, "columns.id = { kind = \"sequence\" }\n", ""));
    }

    void aDesignIsRenamedWithItsHeirs()
    {
        enter<QLineEdit>("Name of the design", "in use");
        QCOMPARE(document().text(),
                 replaced(replaced(smallScenario, "design.first", "design.\"in use\""), "\"first\"", "\"in use\""));
        QCOMPARE(document().selectedDesign(), "in use");
        chooseFrom("More for this design", "Duplicate");
        QCOMPARE(named<QLineEdit>("Name of the design")->text(), "in use_2");

        document().select("second");
        const auto labels = fieldFor("design.second.nodes")->findChildren<QLabel*>();
        QCOMPARE(std::ranges::count(labels, "from in use", &QLabel::text), 1);
    }

    void aRegionOpensTheWayToNodesByRegion()
    {
        QVERIFY(!named("Geo")->isEnabled());
        showTab("Setup");
        click("Regions");
        click("Add region");
        enter<QLineEdit>("Name", "us");
        showTab("Design");
        chooseFrom("More for Nodes", "One for each region");
        enter<QSpinBox>("Nodes in us", "3");
        settle();
        QCOMPARE(document().outline()["design"]["first"]["nodes"].toml(), "{ region_1 = 2, us = 3 }");
    }

    void aFoldOpensOnItsSettings()
    {
        click("Rebalancing");
        auto* rate = named<QLineEdit>("Rate of each move");
        QCOMPARE(rate->placeholderText(), "50MB/s");
        enter<QLineEdit>("Rate of each move", "200");
        settle();
        QCOMPARE(scenario().designs[0].rebalancing.rate.count, 200e6);
        QCOMPARE(scenario().designs[1].rebalancing.rate.count, 50e6);
        click("Rebalancing");
        QVERIFY(!rate->isVisible());
    }

    void savingTakesWhatIsStillBeingTyped()
    {
        showTab("Goals");
        auto* line = named<QLineEdit>("Failed requests");
        line->setFocus();
        QTest::keyClicks(line, "1");
        QTest::keySequence(line, QKeySequence::Save);
        QCOMPARE(document().outline()["goals"]["errors"].text, "1%");
        QVERIFY(!document().isModified());
    }

    void tabReachesTheFormInOrder()
    {
        named("Key part tenant")->setFocus();
        QStringList visited;
        while (!visited.contains("Placement") && visited.size() < 30) {
            QTest::keyClick(QApplication::focusWidget(), Qt::Key_Tab);
            visited.append(QApplication::focusWidget()->accessibleName());
        }
        visited.removeIf([](const QString& name) { return name.startsWith("More for"); });
        QCOMPARE(visited.join(", "),
                 "Add a column to the key, Hash, Behaves like, Node type, Shards, Shards, Nodes, Nodes, "
                 "Copies of each shard, Copies of each shard, Placement");
        named("Hash")->setFocus();
        QTest::keyClick(named("Hash"), Qt::Key_Left);
        QCOMPARE(document().outline()["design"]["first"]["strategy"].text, "range");
    }

    void anEventIsAddedDraggedResizedAndEditedWithTheMouse()
    {
        chooseFrom("Add an event", "Fail node");
        QCOMPARE(firstEvent(), R"({ at = "2s", action = "fail_node", for = "800ms", node = 0 })");
        const int edits = document().history().count();
        drag(2s, 1s);
        QCOMPARE(document().history().count(), edits + 1);
        drag(1800ms, 3s);
        QCOMPARE(firstEvent(), R"({ at = "1s", action = "fail_node", for = "2s", node = 0 })");

        showTab("Design");
        QTest::mouseDClick(&timeline(), Qt::LeftButton, {}, timeline().pointAt(2s));
        enter<QLineEdit>("Node", "3");
        settle();
        QCOMPARE(scenario().designs[0].outages.at(0).nodes, std::vector{NodeId{3}});
        QCOMPARE(scenario().designs[0].outages.at(0).until, 3s);
    }

    void anEventIsMovedResizedAndDeletedWithTheKeyboard()
    {
        timeline().setFocus();
        whenShown<QMenu>([](QMenu& menu) {
            QTest::keyClick(&menu, Qt::Key_Down);
            QTest::keyClick(&menu, Qt::Key_Return);
        });
        QTest::keyClick(&timeline(), Qt::Key_Insert);
        QTest::keyClick(&timeline(), Qt::Key_Left, Qt::ControlModifier);
        QTest::keyClick(&timeline(), Qt::Key_Right, Qt::ShiftModifier);
        QCOMPARE(firstEvent(), R"({ at = "1500ms", action = "scale_traffic", for = "850ms", factor = 2 })");
        QVERIFY(timeline().accessibleDescription().startsWith("Traffic × 2, at 1.5"));
        QTest::keyClick(&timeline(), Qt::Key_Return);
        QCOMPARE(m_window->focusWidget(), named<QComboBox>("Action"));
        QTest::keyClick(&timeline(), Qt::Key_Delete);
        QCOMPARE(document().text(), smallScenario);
    }

    void textThatIsNotTomlIsKeptAndTheFormsWait()
    {
        showTab("Text");
        auto* text = named<QPlainTextEdit>("Scenario text");
        QTest::keyClicks(text, "[oops");
        QTRY_COMPARE_WITH_TIMEOUT(text->extraSelections().size(), 1, patience);
        showTab("Design");
        QVERIFY(!named("Hash")->isEnabled() && !timeline().isEnabled());
        QCOMPARE(document().text(), "[oops" + smallScenario);
    }
};

QTEST_MAIN(InspectorTest)
#include "tst_inspector.moc"
