#include "models/scenario/read.h"
#include "tests/ui/window_driver.h"
#include "ui/document/examples.h"
#include "ui/pages/figure_view.h"

#include <QLabel>
#include <QPlainTextEdit>
#include <QSlider>
#include <QSpinBox>
#include <QTabBar>
#include <QTextBrowser>

using namespace shardlab;
using namespace shardlab::ui;
using State = Runner::State;

class WindowTest : public WindowDriver {
    Q_OBJECT

    /// What the Compare page says that the query touches under the first design.
    double shardsTouched()
    {
        return std::get<BarChart>(named<FigureView>("Shards a query touches")->figure().chart).sets[0].values[0];
    }

private slots:
    void init() { openSmallScenario(); }

    void cleanup() { m_window.reset(); }

    void changeUndoSaveAndReopen()
    {
        QCOMPARE(shardsTouched(), 1);
        chooseFrom("Key part tenant", "id");
        settle();
        QCOMPARE(shardsTouched(), 8); // The query does not fix the new key, so it goes to every shard.
        enter<QSpinBox>("Shards", "12");
        QTest::keyClick(named<QSlider>("Nodes"), Qt::Key_Right);
        click("Range");
        settle();
        QCOMPARE(shardsTouched(), 12);
        QCOMPARE(result(0).nodes.size(), 5U);
        QVERIFY(result(0).summary.starts_with("range"));
        QCOMPARE(result(1).shards.size(), 8U);

        press(QKeySequence::Undo);
        QVERIFY(named("Hash")->isChecked());
        QVERIFY(m_window->isWindowModified());
        press(QKeySequence::Save);
        QVERIFY(!m_window->isWindowModified());
        QVERIFY(loadScenarioText(m_folder / "shop.toml").find("shards = 12 # Two for each node.") != std::string::npos);

        click("Lookup");
        answer(QMessageBox::Discard);
        chooseFile(m_folder / "shop.toml");
        press(QKeySequence::Open);
        settle();
        QVERIFY(named("Hash")->isChecked());
        QCOMPARE(named<QSpinBox>("Nodes")->value(), 5);
        QCOMPARE(shardsTouched(), 12);
    }

    void anInvalidEditKeepsTheTextAndTheResults()
    {
        press(Qt::ALT | Qt::Key_6);
        auto* text = named<QPlainTextEdit>("Scenario text");
        QVERIFY(text->find("nodes"));
        QTest::keyClicks(text, "nodez");
        QTRY_COMPARE(document().runner().state(), State::Invalid);
        QCOMPARE(document().text(), replaced(smallScenario, "nodes = 4", "nodez = 4"));
        auto* problems = named<QTextBrowser>("Problems");
        QVERIFY(problems->toPlainText().startsWith("Line 32: design.first.nodez"));
        text->moveCursor(QTextCursor::Start);
        QTest::mouseClick(problems->viewport(), Qt::LeftButton, {}, problems->cursorRect().center() + QPoint(8, 0));
        QCOMPARE(text->textCursor().blockNumber() + 1, 32);
        QVERIFY(m_window->findChild<QLabel*>("status")->text().contains("last good results"));
        QCOMPARE(shardsTouched(), 1);

        while (document().isModified())
            QTest::keySequence(text, QKeySequence::Undo);
        QCOMPARE(text->toPlainText().toStdString(), smallScenario);
        settle();
    }

    void theTextAndTheFormStayInStepAndKeepLineEnds()
    {
        const auto windows = [](const std::string& text) {
            return QString::fromStdString(text).replace("\n", "\r\n").toStdString();
        };
        document().open(m_folder.write("windows.toml", windows(smallScenario)));
        settle();
        press(Qt::ALT | Qt::Key_6);
        auto* text = named<QPlainTextEdit>("Scenario text");
        QVERIFY(text->find("nodes = 4"));
        QTest::keyClicks(text, "nodes = 3");
        QCOMPARE(document().text(), windows(replaced(smallScenario, "nodes = 4", "nodes = 3")));
        press(Qt::ALT | Qt::Key_1);
        QCOMPARE(named<QSpinBox>("Nodes")->value(), 3);
        enter<QSpinBox>("Nodes", "6");
        QVERIFY(text->toPlainText().contains("nodes = 6"));
    }

    void designsAreSelectedDuplicatedAndRemoved()
    {
        named("first")->setFocus();
        QTest::keyClick(named("first"), Qt::Key_Right);
        QVERIFY(named("Range")->isChecked());
        click("Duplicate the selected design");
        QTRY_VERIFY(named("second_2")->isChecked());
        click("first");
        chooseFrom("More for this design", "Remove");
        settle();
        QCOMPARE(document().runner().results()->designs.size(), 2U);
        QCOMPARE(result(0).name, "second");
        QCOMPARE(result(0).summary, result(1).summary);
        QCOMPARE((*result(0).overall.latency)[Metric::P99], (*result(1).overall.latency)[Metric::P99]);
    }

    void aPageComesAndGoesWithWhatItHasToSay()
    {
        const auto pages = [tabs = named<QTabBar>("Pages")] {
            QStringList titles;
            for (int index = 0; index < tabs->count(); ++index) {
                if (tabs->isTabVisible(index))
                    titles.append(tabs->tabText(index));
            }
            return titles;
        };
        QVERIFY(!pages().contains("Failures"));
        document().edit("event", [](const std::string& text) {
            return text + "[[event]]\nat = \"2s\"\naction = \"fail_node\"\nnode = 0\n";
        });
        settle();
        QVERIFY(pages().contains("Failures") && !pages().contains("Rebalance"));
        named<QTabBar>("Pages")->setCurrentIndex(6);
        QVERIFY(named<FigureView>("Outage: node 0 fails"));
        document().history().undo();
        settle();
        QVERIFY(!pages().contains("Failures"));
        QVERIFY(named<FigureView>("Latency by percentile"));
    }

    void closingAsksAboutUnsavedWork()
    {
        click("Range");
        answer(QMessageBox::Cancel);
        QVERIFY(!m_window->close());
        answer(QMessageBox::Save);
        QVERIFY(m_window->close());
        QCOMPARE(loadScenarioText(m_folder / "shop.toml"), document().text());
    }

    void anExampleIsSavedAsACopy()
    {
        const std::filesystem::path example = examples().front().file;
        const std::string original = loadScenarioText(example);
        document().open(example);
        press(Qt::CTRL | Qt::Key_D);
        chooseFile(m_folder / "mine.toml");
        press(QKeySequence::Save);
        QCOMPARE(loadScenarioText(m_folder / "mine.toml"), document().text());
        QCOMPARE(loadScenarioText(example), original);
    }

    void everyPageShowsEveryExample()
    {
        QVERIFY(examples().size() >= 4);
        for (const Example& example : examples()) {
            document().open(example.file);
            settle();
            for (const auto& [key, figure] : {std::pair{Qt::Key_2, "Data by node"},
                                              {Qt::Key_3, "Shards over time"},
                                              {Qt::Key_4, "Latency over time"},
                                              {Qt::Key_1, "Where the load lands"}}) {
                press(Qt::CTRL | key);
                m_window->repaint();
                QVERIFY(!std::holds_alternative<Notice>(named<FigureView>(figure)->figure().chart));
            }
            QCOMPARE(m_window->size(), QSize(1280, 720));
        }
    }
};

QTEST_MAIN(WindowTest)
#include "tst_window.moc"
