#include "models/scenario/read.h"
#include "sim/study/compare.h"
#include "tests/ui/window_driver.h"
#include "ui/controls/theme.h"
#include "ui/figures/frame.h"
#include "ui/pages/figure_export.h"
#include "ui/pages/figure_view.h"
#include "ui/pages/pages.h"
#include "ui/pages/viewing.h"

#include <QClipboard>
#include <QComboBox>
#include <QMimeData>
#include <QPushButton>
#include <QSlider>
#include <QSvgRenderer>

using namespace shardlab;
using namespace shardlab::ui;

namespace {

/// Tenant 7 takes half of the requests from 20 s to 30 s, and shard 0 moves from eu to us at 10 s, in 6.25 s. The
/// first and third designs differ only in their price.
const std::string scenario = R"(format = 1
[run]
duration = "40s"
warmup = "0s"
[network]
between = [{ regions = ["eu", "us"], rtt = "80ms" }]
[table.orders]
rows = 1_000_000
row_size = "1kB"
columns.id = { kind = "sequence" }
columns.tenant = { kind = "integer", distinct = 4_000 }
[query.get]
table = "orders"
where = ["tenant"]
service = "1ms"
[query."=scan"]
table = "orders"
service = "1ms"
[clients.web]
region = "eu"
rate = 1_000
mix = { get = 19, "=scan" = 1 }
[node_type.standard]
workers = 8
price = 100
[node_type.dear]
workers = 8
price = 150
[design.ranged]
key = ["tenant"]
strategy = "range"
shards = 4
boundaries = [1001, 2001, 3001]
nodes = { eu = 1, us = 1 }
node_type = "standard"
rebalance = { rate = "40MB/s" }
[design.local]
key = ["tenant"]
shards = 4
nodes = { eu = 2 }
node_type = "standard"
[design.dear]
extends = "ranged"
node_type = "dear"
[[event]]
at = "10s"
action = "move_shard"
shard = 0
node = 1
designs = ["ranged", "dear"]
[[event]]
at = "20s"
for = "10s"
action = "heat_key"
key = { tenant = 7 }
share = "50%"
[[goals.residency]]
rows = { tenant = [7] }
regions = ["eu"]
)";

template <class Chart>
const Chart& chartOf(const FigureView* view)
{
    return std::get<Chart>(view->figure().chart);
}

QString contentsOf(const std::filesystem::path& path)
{
    QFile file(path);
    return file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

} // namespace

class PagesTest : public QObject {
    Q_OBJECT

    /// Shows one page, and hides the others.
    void turnTo(const QString& title)
    {
        for (const auto& page : m_pages) {
            page->setVisible(page->accessibleName() == title);
            if (page->isVisible())
                m_page = page.get();
        }
        QVERIFY(QTest::qWaitForWindowExposed(m_page));
    }

    template <class Widget = FigureView>
    Widget* named(const QString& start)
    {
        for (QWidget* any : m_page->findChildren<QWidget*>()) {
            if (auto* widget = dynamic_cast<Widget*>(any); widget && widget->accessibleName().startsWith(start))
                return widget;
        }
        qFatal("Nothing is named %s", qPrintable(start));
    }

    void choose(const QString& list, const QString& option)
    {
        auto* choice = named<QComboBox>(list);
        QTest::keyClick(choice, Qt::Key_Home);
        for (int step = choice->findText(option); step > 0; --step)
            QTest::keyClick(choice, Qt::Key_Down);
        QCOMPARE(choice->currentText(), option);
    }

    /// In the first panel: at a time of the whole run, and a share of the way down.
    static QPoint pointAt(FigureView* view, double seconds, double down)
    {
        const Plot plot = view->drawing().plots.front();
        return QPointF(xOf(plot.box, plot.time.value_or(Axis{}), seconds), plot.box.top() + (plot.box.height() * down))
            .toPoint();
    }

    [[nodiscard]] std::vector<std::uint32_t> shardsOnTheMap(std::size_t region)
    {
        std::vector<std::uint32_t> shards;
        for (const MapShard& shard :
             chartOf<ClusterMap>(named("Cluster map")).panels[0].regions.at(region).nodes[0].shards)
            shards.push_back(shard.shard);
        return shards;
    }

    Shown m_shown;
    std::shared_ptr<Viewing> m_viewing;
    std::vector<std::unique_ptr<Page>> m_pages;
    Page* m_page = nullptr;

private slots:
    void initTestCase()
    {
        QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        applyAppearance(Appearance::Light);
        m_shown = {std::make_shared<const Results>(*compare(readScenario(scenario, "pages.toml"), {.detail = true})),
                   "ranged"};
    }

    void init()
    {
        m_pages.clear();
        m_viewing = std::make_shared<Viewing>();
        for (Page* page : makePages(m_viewing)) {
            m_pages.emplace_back(page)->resize(900, 700);
            page->present(m_shown);
        }
    }

    void cleanupTestCase() { m_pages.clear(); }

    void differencesAreFromTheChosenBaseline()
    {
        turnTo("Compare");
        const auto asideOf = [this](const std::string& label, std::size_t design) {
            const auto& table = chartOf<SheetChart>(named("Differences from"));
            const auto row = std::ranges::find(table.sheet.rows, label, &text::Sheet::Row::label);
            return table.asides.at(row - table.sheet.rows.begin()).at(design).text;
        };
        QCOMPARE(asideOf("cost a month", 2), "▲ 50%");
        QCOMPARE(asideOf("p99", 2), "=");
        QVERIFY(asideOf("p99", 1).startsWith("▼"));
        choose("Baseline", "dear");
        QCOMPARE(named("Differences from")->figure().title, "Differences from dear");
        QCOMPARE(asideOf("cost a month", 0), "▼ 33%");
    }

    void aDesignKeepsItsColourWhenOthersAreHidden()
    {
        turnTo("Compare");
        QMenu* menu = named<QPushButton>("Designs in view")->menu();
        emit menu->aboutToShow();
        menu->actions().at(3)->trigger(); // The first design.
        turnTo("Latency");
        const std::vector<Line>& lines = chartOf<LineChart>(named("Latency by percentile")).lines;
        QCOMPARE(lines.size(), 2U);
        QCOMPARE(lines[1].label.text, "dear");
        QCOMPARE(lines[1].label.ink.index, 2U);

        m_viewing->showOnlySelected();
        m_page->present({m_shown.results, "local"});
        QCOMPARE(chartOf<LineChart>(named("Latency by percentile")).lines.size(), 1U);
        QCOMPARE(chartOf<LineChart>(named("Latency by percentile")).lines[0].label.ink.index, 1U);
    }

    void columnsAreStackedByShard()
    {
        turnTo("Balance");
        const std::vector<Piece> pieces = chartOf<ColumnPanels>(named("Data by node")).panels[0].stacks.at(1);
        QCOMPARE(pieces.size(), 3U); // Its own two, and the one that has moved.
        QVERIFY(qFuzzyCompare(static_cast<float>(pieces[0].value), 250e6F));
        QTest::keyClick(named("Data by node"), Qt::Key_Right);
        QCOMPARE(named("Data by node")->accessibleDescription(), "ranged\nNode 0: 250 MB\nShard 2: 250 MB");
    }

    void theMapPlaysAMove()
    {
        turnTo("Balance");
        QCOMPARE(shardsOnTheMap(0), std::vector{2U});
        auto* slider = named<QSlider>("Time");
        QTest::keyClick(slider, Qt::Key_Home);
        QCOMPARE(shardsOnTheMap(0), (std::vector{0U, 2U}));
        for (int step = 0; step < 3; ++step)
            QTest::keyClick(slider, Qt::Key_PageUp);
        QCOMPARE(m_viewing->cursor(), 12.0);
        const MapMove move = chartOf<ClusterMap>(named("Cluster map")).panels[0].moves.at(0);
        QCOMPARE(move.to, 1U);
        QCOMPARE_LT(std::abs(move.progress - (2 / 6.25)), 0.02);

        QTest::keyClick(named<QAbstractButton>("Play"), Qt::Key_Space);
        QTRY_COMPARE_WITH_TIMEOUT(shardsOnTheMap(0), std::vector{2U}, patience);
        turnTo("Compare");
        QVERIFY(!m_pages[1]->findChild<QAbstractButton*>("action")->isChecked());
    }

    void aClickOnAHotCellNamesItsKey()
    {
        turnTo("Hotspots");
        choose("Heat", "Reads");
        FigureView* map = named("Shards over time");
        QTest::mouseClick(map, Qt::LeftButton, {}, pointAt(map, 25, 0.1));
        QCOMPARE(named("Keys behind")->figure().title, "Keys behind shard 0");
        const auto& keys = chartOf<BarChart>(named("Keys behind"));
        QCOMPARE(keys.categories.front(), "tenant = 7");
        QCOMPARE_LT(std::abs(keys.sets[0].values.front() - 475), 62); // Four standard errors in 2 s.
        QCOMPARE(chartOf<BarChart>(named("Queries behind")).categories, (std::vector<QString>{"get", "=scan"}));

        QTest::mouseClick(map, Qt::LeftButton, {}, pointAt(map, 5, 0.6));
        QCOMPARE(chartOf<Notice>(named("Keys behind shard 2")).text,
                 "No single key stands out. It holds tenant from 2001 to 3001.");
        choose("Heat", "Writes");
        QCOMPARE(chartOf<Notice>(map).text, "Nothing is written.");
    }

    void theKeyboardReadsAndPicksCells()
    {
        turnTo("Hotspots");
        FigureView* map = named("Shards over time");
        for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Right, Qt::Key_Down, Qt::Key_Down})
            QTest::keyClick(map, key);
        QVERIFY2(map->accessibleDescription().startsWith("ranged, from 400 ms\ntenant from 2001 to 3001: "),
                 qPrintable(map->accessibleDescription()));
        QTest::keyClick(map, Qt::Key_Return);
        QCOMPARE(named("Keys behind")->figure().title, "Keys behind shard 2");
    }

    void zoomAndCursorAreShared()
    {
        turnTo("Hotspots");
        FigureView* map = named("Shards over time");
        const QPoint end = pointAt(map, 30, 0.45);
        QTest::mousePress(map, Qt::LeftButton, {}, pointAt(map, 20, 0.01));
        QTest::mouseRelease(map, Qt::LeftButton, {}, end);
        const Stretch time = m_viewing->zoom().time.value_or(Stretch{});
        QVERIFY(std::abs(time.from - 20) < 0.3 && std::abs(time.to - 30) < 0.3);
        QVERIFY(map->drawing().probe(pointAt(map, 20, 0.99)).value_or(Reading{}).text.contains("from 1001 to 2001"));

        turnTo("Latency");
        FigureView* latency = named("Latency over time");
        QTest::mouseClick(latency, Qt::LeftButton, {}, pointAt(latency, 20, 0.5)); // The middle of what is in view.
        QCOMPARE_LT(std::abs(m_viewing->cursor().value_or(0) - 25), 0.5);
        turnTo("Balance");
        QVERIFY(named("Cluster map")->figure().note.contains(QRegularExpression("at 2[45]")));

        QTest::keyClick(latency, Qt::Key_Right, Qt::ShiftModifier);
        QCOMPARE_LT(std::abs(m_viewing->zoom().time.value_or(Stretch{}).from - 22.5), 0.4);
        QTest::keyClick(latency, Qt::Key_0);
        QVERIFY(m_viewing->zoom() == Zoom{});
        QTest::keyClick(latency, Qt::Key_Plus);
        QCOMPARE(m_viewing->zoom().time.value_or(Stretch{}).length(), 20.0);
    }

    void latencyIsForTheChosenQuery()
    {
        turnTo("Latency");
        choose("Requests", "Query =scan");
        const Line& local = chartOf<LineChart>(named("Latency by shards touched")).lines.at(1);
        QCOMPARE(local.points.size(), 1U);
        QCOMPARE(local.points[0].x(), 4.0);
        const auto& lines = chartOf<LineChart>(named("Latency over time")).lines;
        QVERIFY(std::ranges::all_of(lines[0].points, [](QPointF point) { return point.y() > 80; }));
        QVERIFY(std::ranges::all_of(lines[1].points, [](QPointF point) { return point.y() < 20; }));
    }

    void aMoveShowsWhereAndWhen()
    {
        turnTo("Rebalance");
        QTest::keyClick(named("What moves"), Qt::Key_Down);
        QVERIFY(named("What moves")
                    ->accessibleDescription()
                    .contains("shard 0: node 0 → 1\n250 MB, copied from 10 s to 16."));
        const auto& flows = chartOf<GridChart>(named("From where to where"));
        QCOMPARE(flows.rows.front(), "0");
        QCOMPARE(flows.columns, std::vector<QString>{"1"}); // No other node takes any.
        QCOMPARE(qRound(flows.panels[0].cells.at(0).value / 1e6), 250);
    }

    void regionsShowTheirTrafficAndABreach()
    {
        turnTo("Regions");
        const auto& latency = chartOf<GridChart>(named("Latency between regions"));
        QCOMPARE(latency.rows, (std::vector<QString>{"eu", "us"}));
        QCOMPARE(qRound(latency.panels[0].cells[1].value), 81);
        const std::vector<GridCell>& local = chartOf<GridChart>(named("Traffic between regions")).panels[1].cells;
        QCOMPARE_LT(std::abs(local[0].value - (950 + (50 * 4))), 30);
        QVERIFY(qIsNaN(local[1].value));
        const text::Sheet& sheet = chartOf<SheetChart>(named("Residency")).sheet;
        QCOMPARE(sheet.rows[0].cells[0].text, "✗ breached");
        QCOMPARE(sheet.rows[0].cells[1].text, "✓ kept");
        QCOMPARE(sheet.rows[1].cells[0].text, "250"); // A four-thousandth of the rows.
    }

    void everyFigureIsSavedInEveryFormat()
    {
        const Folder folder;
        for (const auto& page : m_pages) {
            turnTo(page->accessibleName());
            for (QWidget* widget : page->findChildren<QWidget*>()) {
                const auto* view = dynamic_cast<FigureView*>(widget);
                if (view == nullptr || view->figure().title.isEmpty())
                    continue;
                const QSize size = view->size(); // A scroll bar may yet narrow it.
                for (const auto& [format, name] : {std::pair{FigureFormat::Png, "a.png"},
                                                   {FigureFormat::Svg, "a.svg"},
                                                   {FigureFormat::Csv, "a.csv"}}) {
                    std::filesystem::remove(folder / name);
                    view->exports().save(format, folder / name);
                }
                QVERIFY(QTest::qWaitFor(
                    [&] { return exists(folder / "a.png") && exists(folder / "a.svg") && exists(folder / "a.csv"); },
                    patience));
                QCOMPARE(QImage((folder / "a.png").c_str()).size(), size * 2);
                QCOMPARE(QSvgRenderer(QString((folder / "a.svg").c_str())).viewBox().size(), size);
                QCOMPARE_GE(contentsOf(folder / "a.csv").count('\n'), 2);
            }
        }
    }

    void theMenuSavesATableWithNamesAsText()
    {
        const Folder folder;
        turnTo("Compare");
        FigureView* view = named("Shards a query touches");
        QTest::mouseClick(view, Qt::LeftButton, {}, {view->width() - 18, 20});
        chooseFile(folder / "touched");
        QTest::keyClick(view->findChild<QMenu*>(), Qt::Key_A);
        QTRY_VERIFY_WITH_TIMEOUT(
            contentsOf(folder / "touched.csv")
                .endsWith(",ranged (count),local (count),dear (count)\r\nget,1,1,1\r\n\"'=scan\",4,4,4\r\n"),
            patience);
    }

    void aFigureIsCopied()
    {
        turnTo("Compare");
        FigureView* view = named("Shards a query touches");
        QTest::keyClick(view, Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QApplication::clipboard()->image().size(), view->size() * 2);
        view->exports().copy(FigureFormat::Svg);
        QVERIFY(QApplication::clipboard()->mimeData()->data("image/svg+xml").contains(">=scan<"));
        view->exports().copy(FigureFormat::Csv);
        QTRY_VERIFY_WITH_TIMEOUT(QApplication::clipboard()->text().contains("get\t1\t1\t1"), patience);
    }

    void aFailedSaveSaysWhyAndAnInputIsSpared()
    {
        const Folder folder;
        const std::filesystem::path sample = folder.write("orders.csv", "id\n1\n");
        turnTo("Compare");
        protectFromFigures(m_page, [sample] { return std::vector{sample}; });
        FigureView* view = named("Shards a query touches");
        for (const std::filesystem::path& file : {sample, folder / "missing/chart.csv"}) {
            view->exports().save(FigureFormat::Csv, file);
            QTRY_VERIFY_WITH_TIMEOUT(view->findChild<QMessageBox*>(), patience);
            QVERIFY(view->findChild<QMessageBox*>()->text().contains(file.filename().c_str()));
            delete view->findChild<QMessageBox*>();
        }
        QCOMPARE(contentsOf(sample), "id\n1\n");
    }
};

QTEST_MAIN(PagesTest)
#include "tst_pages.moc"
