#include "tests/ui/small_scenario.h"
#include "ui/document/document.h"
#include "ui/pages/figure_view.h"
#include "ui/search/search_dialog.h"
#include "ui/search/study_panel.h"
#include "ui/search/what_if_page.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTabWidget>
#include <QTableView>
#include <QTest>

using namespace shardlab;
using namespace shardlab::ui;

namespace {

constexpr int patience = 120'000;

/// By its accessible name or, for a button, its text.
template <class Widget>
Widget& find(const QWidget& parent, const QString& name)
{
    for (Widget* widget : parent.findChildren<Widget*>()) {
        if (widget->accessibleName() == name || widget->property("text") == name)
            return *widget;
    }
    qFatal("No widget is named %s", qPrintable(name));
}

template <class Chart>
const Chart& chartOf(const QWidget& panel, int index = 0)
{
    for (QWidget* child : panel.findChildren<QWidget*>()) {
        const auto* view = dynamic_cast<FigureView*>(child);
        if (view != nullptr && index == 0)
            return std::get<Chart>(view->figure().chart);
        index -= view != nullptr ? 1 : 0;
    }
    qFatal("There is no such figure");
}

QString messageOf(const QWidget& panel)
{
    return panel.findChild<QLabel*>("studyMessage")->text();
}

[[nodiscard]] bool finishes(const StudyPanel& panel)
{
    return QTest::qWaitFor([&] { return !panel.isRunning(); }, patience);
}

[[nodiscard]] bool runs(StudyPanel& panel)
{
    panel.findChild<QPushButton*>("startStudy")->click();
    return finishes(panel);
}

} // namespace

class StudiesTest : public QObject {
    Q_OBJECT

    Folder m_folder;
    std::unique_ptr<Document> m_document;
    std::unique_ptr<QWidget> m_page;

    StudyPanel& open(int tab)
    {
        auto& tabs = dynamic_cast<QTabWidget&>(*m_page);
        tabs.setCurrentIndex(tab);
        return dynamic_cast<StudyPanel&>(*tabs.currentWidget());
    }

private slots:
    void init()
    {
        qputenv("XDG_CACHE_HOME", (m_folder / "cache").c_str());
        m_document = std::make_unique<Document>();
        m_document->open(m_folder.write("shop.toml", smallScenario));
        m_page.reset(makeWhatIfPage(*m_document));
        m_page->resize(800, 600);
        m_page->show();
        for (QTableView* view : m_page->findChildren<QTableView*>())
            new QAbstractItemModelTester(view->model(), view);
    }

    void cleanup() { m_page.reset(); }

    void aSweepIsDrawnOverOneAxisOrTwo()
    {
        StudyPanel& panel = open(0);
        QVERIFY(runs(panel));
        const LineChart lines = chartOf<LineChart>(panel);
        QCOMPARE(lines.lines.size(), 2U);
        QCOMPARE(lines.lines[0].points.back().x(), 2.0);

        find<QComboBox>(panel, "Second setting to vary").setCurrentText("design.*.nodes");
        find<QLineEdit>(panel, "Values of the second setting").setText("2, 4");
        QVERIFY(runs(panel));
        find<QComboBox>(panel, "Figure to draw").setCurrentIndex(static_cast<int>(Metric::Cost));
        QCOMPARE(chartOf<GridChart>(panel).panels[1].cells[1].value, 400.0);
        QCOMPARE(panel.findChild<QTableView*>()->model()->rowCount(), 7 * 2 * 2);

        find<QLineEdit>(panel, "Its values").setText("9..1");
        QVERIFY(runs(panel));
        QVERIFY(messageOf(panel).contains("does not rise"));
    }

    void aStudyCanBeCancelled()
    {
        m_document->type(replaced(smallScenario, "\"4s\"", "\"100d\""));
        StudyPanel& panel = open(1);
        panel.start();
        find<QPushButton>(panel, "Cancel").click();
        QVERIFY(!panel.isRunning());
    }

    void resultsSayWhenTheyAreOutOfDate()
    {
        StudyPanel& panel = open(2);
        QVERIFY(runs(panel));
        QCOMPARE(chartOf<LineChart>(panel).lines[0].points.size(), 100U);
        const QLabel& note = find<QLabel>(panel, "The scenario has changed since these results.");
        QVERIFY(!note.isVisible());
        m_document->type(replaced(smallScenario, "rate = 200", "rate = 300"));
        QVERIFY(note.isVisible());
    }

    void sensitivityListsTheAssumptions()
    {
        StudyPanel& panel = open(1);
        QVERIFY(runs(panel));
        // Load is traffic times work, so these two matter alike.
        const std::vector<QString>& names = chartOf<BarChart>(panel, 1).categories;
        QStringList foremost{names.at(0), names.at(1)};
        foremost.sort();
        QCOMPARE(foremost.join(", "), "traffic of web, work of by_tenant");
    }

    void calibrationWritesTheTimesAsOneEdit()
    {
        // Four nodes of eight workers, and 4 ms a request.
        m_folder.write("day.csv", "by_tenant,utilization\n800,10%\n1600,20%\n4000,50%\n3200,40%\n");
        StudyPanel& panel = open(3);
        find<QLineEdit>(panel, "Measurements").setText("day.csv");
        QVERIFY(runs(panel));
        QCOMPARE(chartOf<LineChart>(panel, 1).lines[0].points.size(), 4U);
        find<QPushButton>(panel, "Write times into the scenario").click();
        QVERIFY(m_document->text().find("service = \"4ms\" # measured") != std::string::npos);
        m_document->history().undo();
        QCOMPARE(m_document->text(), smallScenario);
    }

    void theSearchAddsTheBestDesignsWithinItsLimits()
    {
        SearchDialog dialog(*m_document, nullptr);
        find<QLineEdit>(dialog, "Min nodes").setText("2");
        find<QLineEdit>(dialog, "Max nodes").setText("3");
        find<QLineEdit>(dialog, "Keys").setText("tenant, tenant + mod(id, 4)");
        dialog.show();
        auto& panel = dynamic_cast<StudyPanel&>(find<QScrollArea>(dialog, "Search"));
        QVERIFY(finishes(panel));
        QVERIFY2(messageOf(panel).contains("$200"), qPrintable(messageOf(panel)));
        QVERIFY(chartOf<ScatterChart>(panel).points.front().emphasized);
        find<QPushButton>(dialog, "Add best designs").click();
        QCOMPARE(m_document->designs().size(), 5U);
        QCOMPARE(m_document->selectedDesign(), m_document->designs().front());
        QVERIFY(m_document->text().find(R"x(keys = ["tenant", ["tenant", "mod(id, 4)"]])x") != std::string::npos);
    }
};

QTEST_MAIN(StudiesTest)
#include "tst_studies.moc"
