#include "tests/support/shop_files.h"
#include "ui/controls/wording.h"
#include "ui/document/document.h"
#include "ui/import/import_dialog.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QComboBox>
#include <QDropEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QPushButton>
#include <QTabWidget>
#include <QTableView>
#include <QTest>

using namespace shardlab;
using namespace shardlab::ui;

namespace {

constexpr int patience = 120'000;

QString cell(const QTableView* view, int row, int column)
{
    return view->model()->index(row, column).data().toString();
}

void click(QTableView* view, int row, int column, Qt::KeyboardModifiers modifiers = {})
{
    QTest::mouseClick(view->viewport(), Qt::LeftButton, modifiers,
                      view->visualRect(view->model()->index(row, column)).center());
}

} // namespace

class ImportDialogTest : public QObject {
    Q_OBJECT

    template <class Widget = QPushButton>
    Widget* control(const QString& name)
    {
        const QList<Widget*> all = m_dialog->findChildren<Widget*>();
        const auto found = std::ranges::find(all, name, &QWidget::accessibleName);
        if (found == all.end())
            throw std::logic_error("no control is named " + name.toStdString());
        return *found;
    }

    void drop(const std::vector<std::string>& files)
    {
        QList<QUrl> urls;
        for (const std::string& file : files)
            urls.append(QUrl::fromLocalFile(qt(file)));
        QMimeData data;
        data.setUrls(urls);
        QDragEnterEvent enter({20, 20}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(m_dialog.get(), &enter);
        QDropEvent event({20, 20}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(m_dialog.get(), &event);
        QApplication::sendPostedEvents();
    }

    bool settles()
    {
        return QTest::qWaitFor([this] { return !m_dialog->session().isBusy(); }, patience);
    }

    void showTab(const QString& name) { m_dialog->findChild<QTabWidget*>()->setCurrentWidget(control<QWidget>(name)); }
    QString problem() { return control<QLabel>("Problem")->text(); }

    test::Folder m_folder;
    std::string m_orders = m_folder.write("orders.csv", test::shopOrders());
    std::unique_ptr<Document> m_document;
    std::unique_ptr<ImportDialog> m_dialog;

private slots:
    void init()
    {
        m_dialog.reset();
        m_document = std::make_unique<Document>();
        m_dialog = std::make_unique<ImportDialog>(*m_document, nullptr);
        for (const QTableView* view : m_dialog->findChildren<QTableView*>())
            new QAbstractItemModelTester(view->model(), m_dialog.get()); // NOLINT(bugprone-unused-raii)
        m_dialog->importFiles({});
        QVERIFY(QTest::qWaitForWindowActive(m_dialog.get()));
    }

    void filesBecomeComparedDesigns()
    {
        QVERIFY(!control("Compare designs")->isEnabled());
        m_folder.write("orders.toml", "# Someone's work.");
        drop({m_orders, m_folder.write("order_lines.csv", test::shopLines()),
              m_folder.write("calls.csv", test::shopStatements)});
        QVERIFY(settles());
        const auto* preview = control<QTableView>("Preview of the file");
        QCOMPARE(preview->model()->headerData(1, Qt::Horizontal).toString(), "placed_at\ntime");
        QCOMPARE(cell(preview, 1, 0), "A7001");
        QCOMPARE(cell(control<QTableView>("Files"), 2, 1), "Queries");

        showTab("Statements");
        auto* statements = control<QTableView>("List of statements");
        QCOMPARE(cell(statements, 6, 3), "Set aside: transaction control");
        click(statements, 4, 0);
        click(statements, 3, 0, Qt::ControlModifier);
        QTest::mouseClick(control("Group as a transaction"), Qt::LeftButton);
        QVERIFY(settles());
        QCOMPARE(cell(statements, 3, 3), "insert_orders_transaction");

        showTab("Tables");
        click(control<QTableView>("List of tables"), 0, 1);
        QTest::keyClicks(QApplication::focusWidget(), "3M");
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
        QTRY_COMPARE_WITH_TIMEOUT(cell(control<QTableView>("List of tables"), 1, 1), "9,000,000", patience);
        QTest::keyClicks(control<QLineEdit>("Requests a second"), "200");
        QVERIFY(settles());

        QTest::mouseClick(control("Compare designs"), Qt::LeftButton);
        QVERIFY(!m_dialog->isVisible());
        QVERIFY(m_document->isNew());
        QCOMPARE(m_document->file(), m_folder.path("orders-2.toml"));
        QTRY_VERIFY_WITH_TIMEOUT(m_document->runner().results() != nullptr, patience);
        QCOMPARE(m_document->designs().size(), 5U);
        QVERIFY(qt(m_document->text()).contains("rate = 200 "));
    }

    void newQueriesLoseTheirGroupsButNoTableItsSize()
    {
        ImportSession session;
        const auto idle = [&] { return QTest::qWaitFor([&] { return !session.isBusy(); }, patience); };
        const std::string calls = m_folder.write("calls.csv", test::shopStatements);
        session.add({m_orders, m_folder.write("order_lines.csv", test::shopLines()), calls});
        QVERIFY(idle());
        session.group({3, 4});
        session.setRows("orders", "3M");
        QVERIFY(session.isGrouped(3));
        session.add({calls});
        QVERIFY(!session.isGrouped(3));
        QVERIFY(idle());
        session.remove(2);
        QCOMPARE(session.arguments().rows, std::vector<std::string>{"orders=3M"});
    }

    void problemsShowInPlaceAndCanBeMended()
    {
        drop({m_folder.write("broken.csv", "a,b\n1,2\n3,4\n5,6,7\n"), m_orders});
        QVERIFY(settles());
        QVERIFY2(problem().startsWith("broken.csv:4:"), qPrintable(problem()));
        QVERIFY(!control("Compare designs")->isEnabled());
        QTest::mouseClick(control("Remove"), Qt::LeftButton);
        QTest::keyClicks(control<QLineEdit>("Requests a second"), "5x");
        QVERIFY(settles());
        QVERIFY2(problem().contains("\"5x\" is not a number"), qPrintable(problem()));
        QTest::keyClick(control<QLineEdit>("Requests a second"), Qt::Key_Backspace);
        QVERIFY(settles());
        QVERIFY(problem().isEmpty() && control("Compare designs")->isEnabled());
    }

    void ambiguousDatesAreSettled()
    {
        drop({m_folder.write("visits.csv", "id,day\n1,01/02/2025\n2,03/04/2025\n3,05/06/2025\n")});
        QVERIFY(settles());
        const QAbstractItemModel* preview = control<QTableView>("Preview of the file")->model();
        QVERIFY(preview->headerData(1, Qt::Horizontal).toString().contains("not usable"));
        QTest::keyClick(control<QComboBox>("Dates"), Qt::Key_Down);
        QVERIFY(settles());
        QCOMPARE(preview->headerData(1, Qt::Horizontal).toString(), "day\ntime");
        QVERIFY(qt(m_dialog->session().imported()->text).contains("dates = \"dmy\""));
    }

    void readingCanBeStoppedAndTheDialogCancelled()
    {
        drop({m_orders});
        QVERIFY(control("Stop reading")->isVisible());
        control("Stop reading")->click();
        QVERIFY(m_dialog->session().files().empty() && !m_dialog->session().isBusy());
        drop({m_orders});
        QTest::keyClick(m_dialog.get(), Qt::Key_Escape);
        QVERIFY(!m_dialog->isVisible() && m_dialog->session().files().empty());
        QVERIFY(m_document->text().empty());
    }
};

QTEST_MAIN(ImportDialogTest)
#include "tst_import_dialog.moc"
