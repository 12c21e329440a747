#include "models/scenario/read.h"
#include "tests/ui/window_driver.h"
#include "ui/document/examples.h"
#include "ui/document/sketch.h"

#include <QAccessible>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QMenuBar>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>
#include <QTextBlock>
#include <QTextBrowser>

#include <set>

using namespace shardlab;
using namespace shardlab::ui;
namespace fs = std::filesystem;

namespace {

void collectActions(const QList<QAction*>& actions, QList<QAction*>& all)
{
    for (QAction* action : actions) {
        all.append(action);
        if (action->menu() != nullptr)
            collectActions(action->menu()->actions(), all);
    }
}

/// The controls that Tab reaches and that a screen reader could not name.
QStringList namelessIn(const QWidget& window)
{
    QStringList nameless;
    for (QWidget* widget : window.findChildren<QWidget*>()) {
        const bool part = widget->focusProxy() != nullptr || widget->parentWidget()->focusProxy() == widget;
        if (widget->isVisible() && (widget->focusPolicy() & Qt::TabFocus) != 0 && !part &&
            QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty()) {
            const QWidget* owner = widget;
            while (owner->accessibleName().isEmpty() && !owner->isWindow())
                owner = owner->parentWidget();
            nameless.append(widget->metaObject()->className() + (" in " + owner->accessibleName()));
        }
    }
    return nameless;
}

} // namespace

/// From the start page to a saved file, and all that may go wrong on the way.
class JourneysTest : public WindowDriver {
    Q_OBJECT

    void startWithRecovery()
    {
        startWindow();
        m_window->keepRecoveryCopies(recoveryFolder());
    }

    void openShop()
    {
        document().open(m_folder.write("shop.toml", smallScenario));
        settle();
    }

    void append(const std::string& more)
    {
        document().edit("more", [&](const std::string& text) { return text + more; });
    }

    /// As editors do it.
    void replaceOnDisk(const std::string& text) { fs::rename(m_folder.write("new", text), m_folder / "shop.toml"); }

    QString recoveryFolder() { return QString::fromStdString((m_folder / "recovery").string()); }
    QFileInfoList copies() { return QDir(recoveryFolder()).entryInfoList({"*.toml"}); }

    bool isCopied(const std::string& text)
    {
        return std::ranges::any_of(copies(), [&](const QFileInfo& copy) {
            return loadScenarioText(copy.filesystemFilePath()).ends_with(text);
        });
    }

    void drop(QWidget* target, const fs::path& file)
    {
        QMimeData dragged;
        dragged.setUrls({QUrl::fromLocalFile(file.c_str())});
        QDragEnterEvent enter({5, 5}, Qt::CopyAction | Qt::MoveAction, &dragged, Qt::LeftButton, {});
        QDropEvent release({5, 5}, Qt::CopyAction | Qt::MoveAction, &dragged, Qt::LeftButton, Qt::ShiftModifier);
        QApplication::sendEvent(target, &enter);
        QApplication::sendEvent(target, &release);
        QCOMPARE(release.dropAction(), Qt::CopyAction);
    }

    QTabWidget& editors() { return *named<QTabWidget>("Editors"); }

private slots:
    void init()
    {
        QSettings().clear();
        QDir(recoveryFolder()).removeRecursively();
        startWithRecovery();
    }

    void cleanup() { m_window.reset(); }

    void theFirstMinute()
    {
        QCOMPARE(QApplication::focusWidget(), named("Orders by month"));
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
        QVERIFY(notices().contains("order_id"));
        settle();
        QVERIFY(result(0).loadImbalance > 3);
        QCOMPARE_LT(result(0).queries[1].operationsPerRequest, 3);

        click("Hash");
        chooseFrom("Key part month(created_at)", "order_id");
        settle();
        QCOMPARE_LT(result(0).loadImbalance, 1.05);
        QCOMPARE(result(0).queries[1].operationsPerRequest, 24);

        chooseFile(m_folder / "mine.toml");
        press(QKeySequence::Save);
        QVERIFY(!document().isModified());
        const std::string saved = document().text();
        QVERIFY(m_window->close());
        startWindow();
        click((m_folder / "mine.toml").c_str());
        QCOMPARE(document().text(), saved);
    }

    void everyExampleSaysWhatItTeaches()
    {
        for (const Example& example : examples()) {
            QVERIFY2(example.lesson.ends_with('.') && example.lesson.size() < 140, example.title.c_str());
            QVERIFY(named(example.title.c_str())->accessibleDescription().contains(example.lesson.c_str()));
        }
    }

    void theGuideWritesAScenarioThatRuns()
    {
        whenShown<QDialog>([this](QDialog& guide) {
            enter<QLineEdit>("Each row belongs to a", "big shop");
            enter<QDoubleSpinBox>("Insert a row", "0");
            enter<QDoubleSpinBox>("Requests", "100");
            enter<QDoubleSpinBox>("Copies of each shard", "5");
            QVERIFY(guide.isVisible()); // There are only four nodes.
            QCOMPARE(namelessIn(guide), QStringList());
            enter<QDoubleSpinBox>("Nodes", "6");
        });
        press(QKeySequence::New);
        settle();
        QCOMPARE(result(0).name, "hash_by_big_shop");
        QCOMPARE(result(0).nodes.size(), 6U);
        QCOMPARE(result(0).queries.size(), 4U);
        QVERIFY(document().runner().scenario()->nodeTypes[0].memory);
        QVERIFY(m_window->isWindowModified());

        chooseFile(m_folder / "guided.toml");
        press(QKeySequence::Save);
        QCOMPARE(loadScenarioText(m_folder / "guided.toml"), document().text());
    }

    void theGuidesExtremesAreValid_data()
    {
        QTest::addColumn<std::string>("text");
        QTest::newRow("least") << scenarioText({"t",
                                                "o",
                                                0.001,
                                                0.01,
                                                2,
                                                0,
                                                1,
                                                {{{0, 1}, {0, 1}, {0, 1}, {0, 1}, {0.01, 0.01}}},
                                                1,
                                                0,
                                                0.1,
                                                1,
                                                1,
                                                1,
                                                1,
                                                1,
                                                0});
        QTest::newRow("most") << scenarioText({"t",
                                               "o",
                                               1e6,
                                               1e5,
                                               1e11,
                                               90,
                                               1200,
                                               {{{1e5, 1e5}, {1, 1}}},
                                               1e7,
                                               100,
                                               1e5,
                                               1e4,
                                               9,
                                               4096,
                                               1e5,
                                               999'999,
                                               1e6});
        QTest::newRow("more owners than rows") << scenarioText({.millionRows = 0.001});
        QTest::newRow("a largest owner below the mean") << scenarioText({.owners = 10});
        QTest::newRow("names outside ASCII") << scenarioText({.table = "aufträge", .owner = "顧客"});
    }

    void theGuidesExtremesAreValid()
    {
        QFETCH(std::string, text);
        try {
            QCOMPARE(readScenario(text, "new.toml").designs.size(), 3U);
        } catch (const InputError& error) {
            QFAIL(error.what());
        }
    }

    void aDroppedScenarioOpensEvenOverTheText()
    {
        drop(m_window.get(), m_folder.write("shop.toml", smallScenario));
        QTRY_COMPARE(document().text(), smallScenario);
        editors().setCurrentIndex(editors().count() - 1);
        drop(named<QPlainTextEdit>("Scenario text")->viewport(), m_folder.write("Other.TOML", smallScenario + "#\n"));
        QTRY_COMPARE(document().file(), m_folder / "Other.TOML");
        QCOMPARE(document().text(), smallScenario + "#\n");
    }

    void aDroppedDataFileBecomesAScenario()
    {
        std::string rows = "id,customer\n";
        for (int row = 0; row < 500; ++row)
            rows += std::to_string(row) + ',' + std::to_string(row * 7 % 60) + '\n';
        drop(m_window.get(), m_folder.write("sales.csv", rows));
        QTRY_VERIFY(QApplication::activeModalWidget() != nullptr);
        drop(QApplication::activeModalWidget(), m_folder.write("returns.csv", rows));
        QApplication::sendPostedEvents();
        QTRY_VERIFY_WITH_TIMEOUT(named("Compare designs")->isEnabled(), patience);
        click("Compare designs");
        settle();
        QVERIFY(document().isModified());
        QVERIFY(document().outline()["table"]["sales"] && document().outline()["table"]["returns"]);
    }

    void aDropAsksAboutUnsavedWork()
    {
        openShop();
        append("# Mine\n");
        answer(QMessageBox::Cancel);
        drop(m_window.get(), m_folder.write("other.toml", smallScenario));
        QApplication::sendPostedEvents();
        QCOMPARE(document().text(), smallScenario + "# Mine\n");
    }

    void aFileChangedOnDiskIsOfferedForReload()
    {
        openShop();
        for (const std::string more : {"# Once\n", "# Twice\n"}) {
            const std::string before = document().text();
            replaceOnDisk(smallScenario + more);
            QTRY_VERIFY_WITH_TIMEOUT(notices().contains("has changed on disk"), patience);
            QCOMPARE(document().text(), before);
            click("Reload");
            QTRY_COMPARE(document().text(), smallScenario + more);
            QVERIFY(!document().isModified());
        }
        press(QKeySequence::Undo);
        QCOMPARE(document().text(), smallScenario + "# Once\n");
        press(QKeySequence::Save);
        QCOMPARE(document().checkDisk(), Document::Disk::Same);
        QCOMPARE(notices(), "");

        fs::remove(m_folder / "shop.toml");
        QTRY_VERIFY_WITH_TIMEOUT(notices().contains("no longer on disk"), patience);
        QVERIFY(document().isModified());
    }

    void savingOverAnotherProgramsChangeAsksFirst()
    {
        openShop();
        append("# Mine\n");
        replaceOnDisk("# Theirs\n");
        answer(QMessageBox::Cancel);
        press(QKeySequence::Save);
        QCOMPARE(loadScenarioText(m_folder / "shop.toml"), "# Theirs\n");
        answer(QMessageBox::Save);
        press(QKeySequence::Save);
        QCOMPARE(loadScenarioText(m_folder / "shop.toml"), document().text());
    }

    void aFailedSaveSaysWhyAndKeepsTheWindow()
    {
        fs::create_directory(m_folder / "gone");
        document().open(m_folder.write("gone/shop.toml", smallScenario));
        append("# Mine\n");
        fs::remove_all(m_folder / "gone");
        QString said;
        whenShown<QMessageBox>([&](QMessageBox& question) {
            whenShown<QMessageBox>([&](QMessageBox& problem) {
                said = problem.text();
                problem.accept();
            });
            question.button(QMessageBox::Save)->click();
        });
        QVERIFY(!m_window->close());
        QVERIFY2(said.contains("could not be saved") && said.contains("No such file"), qPrintable(said));
        QVERIFY(document().isModified());
    }

    void aCrashLeavesACopyThatTheNextStartOffers()
    {
        openShop();
        append("not even TOML \xff\r\n");
        const std::string unsaved = document().text();
        QTRY_VERIFY_WITH_TIMEOUT(isCopied(unsaved), patience);
        const auto others = QFile::ReadGroup | QFile::ReadOther;
        QVERIFY(!(copies().front().permissions() & others) && !(QFileInfo(recoveryFolder()).permissions() & others));

        startWithRecovery();
        click("Not now");
        QVERIFY(m_window->close());
        startWithRecovery();
        QVERIFY(notices().contains("shop.toml"));
        click("Recover");
        QTRY_COMPARE(document().text(), unsaved);
        QCOMPARE(document().file(), m_folder / "shop.toml");
        QCOMPARE(loadScenarioText(m_folder / "shop.toml"), smallScenario);
        QCOMPARE(copies().size(), 1); // A second crash would lose nothing either.

        answer(QMessageBox::Discard);
        QVERIFY(m_window->close());
        QVERIFY(QDir(recoveryFolder()).isEmpty());
    }

    void eachOfTwoWindowsKeepsItsOwnCopy()
    {
        document().openText(smallScenario + "# Never saved\n", m_folder / "fresh.toml");
        QTRY_VERIFY_WITH_TIMEOUT(isCopied("# Never saved\n"), patience);
        {
            MainWindow other;
            other.keepRecoveryCopies(recoveryFolder());
            QCOMPARE(noticesOf(other), ""); // Its owner is alive.
            other.document().openText(smallScenario + "# Other\n", m_folder / "other.toml");
            QTRY_VERIFY_WITH_TIMEOUT(isCopied("# Other\n"), patience);
        }
        startWithRecovery();
        QVERIFY(notices().contains("other.toml"));
        click("Discard");
        QTRY_VERIFY(notices().contains("fresh.toml"));
        click("Recover");
        QTRY_VERIFY(document().text().ends_with("# Never saved\n"));
        QVERIFY(document().isNew() && document().isModified());

        chooseFile(m_folder / "fresh.toml");
        press(QKeySequence::Save);
        QTRY_VERIFY_WITH_TIMEOUT(copies().isEmpty(), patience);
    }

    void theLayoutIsRemembered()
    {
        openShop();
        named<QTabBar>("Pages")->setCurrentIndex(2);
        press(Qt::CTRL | Qt::Key_PageDown);
        auto* splitter = m_window->findChild<QSplitter*>();
        splitter->setSizes({380, splitter->width() - 381});
        press(Qt::Key_F9);
        QVERIFY(m_window->close());

        startWindow();
        openShop();
        QCOMPARE(named<QTabBar>("Pages")->currentIndex(), 3);
        QCOMPARE(m_window->findChild<QSplitter*>()->sizes().front(), 380);
        QVERIFY(m_window->findChild<QSplitter*>("gap")->widget(1)->isHidden());
    }

    void everyControlHasANameAndFitsASmallScreen()
    {
        QStringList nameless = namelessIn(*m_window);
        document().open(SHARDLAB_SOURCE_DIR "/tests/ui/changing.toml");
        settle();
        for (QTabBar* tabs : {named<QTabBar>("Pages"), editors().tabBar()}) {
            for (int index = 0; index < tabs->count(); ++index) {
                tabs->setCurrentIndex(index);
                QApplication::processEvents();
                nameless += namelessIn(*m_window);
                QCOMPARE(m_window->size(), QSize(1280, 720));
            }
        }
        nameless.removeDuplicates();
        QCOMPARE(nameless.join(", "), "");
    }

    void noTwoActionsShareAShortcut()
    {
        QList<QAction*> actions;
        collectActions(m_window->menuBar()->actions(), actions);
        std::set<QKeySequence> taken;
        for (const QAction* action : actions) {
            for (const QKeySequence& keys : action->shortcuts())
                QVERIFY2(taken.insert(keys).second, qPrintable(keys.toString()));
        }
        QVERIFY(taken.contains(QKeySequence::Save));
    }

    void helpShowsTheManual()
    {
        press(Qt::Key_F1);
        auto* reader = named<QTextBrowser>("Manual");
        QVERIFY(reader->toPlainText().startsWith("The window"));
        const auto topLine = [reader] { return reader->cursorForPosition({40, 12}).block().text(); };
        reader->setSource(QUrl("#the-timeline"));
        QTRY_COMPARE_WITH_TIMEOUT(topLine(), "The timeline", patience);
        reader->setSource(QUrl("scenario.md#events"));
        QTRY_COMPARE_WITH_TIMEOUT(topLine(), "Events", patience);
    }
};

QTEST_MAIN(JourneysTest)
#include "tst_journeys.moc"
