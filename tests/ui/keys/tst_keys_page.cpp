#include "models/scenario/read.h"
#include "models/workload/workload.h"
#include "tests/ui/small_scenario.h"
#include "ui/document/document.h"
#include "ui/keys/key_table.h"
#include "ui/keys/keyed_design.h"
#include "ui/keys/keys_page.h"

#include <QAbstractItemModelTester>
#include <QDir>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QSignalSpy>
#include <QTest>
#include <QTreeWidget>

using namespace shardlab;
using namespace shardlab::ui;

namespace {

constexpr int patience = 120'000;

TableKeys firstTablesKeys(const Scenario& scenario)
{
    return rankTableKeys(Workload(scenario), TableId{}, scenario.designs.front()).value();
}

std::string sampled(std::string_view settings)
{
    const std::size_t from = smallScenario.find("rows =");
    return std::string(smallScenario).replace(from, smallScenario.find("[query") - from, settings);
}

} // namespace

class KeysPageTest : public QObject {
    Q_OBJECT

    Folder m_folder;

private slots:
    void declaredColumnsAreJudgedAsTheWholeTable()
    {
        std::string text = replaced(smallScenario, "100_000", "1_000_000_000");
        text = replaced(text, "distinct = 500",
                        R"(distinct = 2_000_000, heavy = { "7" = { rows = "9%", traffic = "30%" } })");
        const TableKeys keys = firstTablesKeys(readScenario(text, "test.toml"));
        const auto tenant = std::ranges::find(keys.ranking.keys, std::vector<std::string>{"tenant"}, &KeyReport::names);
        QCOMPARE(tenant->counts.distinct, 2'000'000);
        QCOMPARE(tenant->data.largest, "7");
        QCOMPARE_LT(std::abs(tenant->data.largestShare - 0.09), 1e-6);
        QCOMPARE_LT(std::abs(tenant->traffic->largestShare - 0.3), 0.01); // Five standard errors.
        QCOMPARE(tenant->routing->total.one, 1.0);
        QVERIFY(keys.ranking.keys.back().unique);
        QCOMPARE(keys.ranking.keys.back().routing->total.all, 1.0);
    }

    void aSamplesDoubtfulColumnIsSetAsideUntilItIsSettled()
    {
        m_folder.write("rows.csv", "tenant,day\n1,01/02/2025\n1,01/03/2025\n2,01/04/2025\n");
        const TableKeys keys = firstTablesKeys(readScenario(sampled("sample = 'rows.csv'\n"), m_folder / "test.toml"));
        QCOMPARE(keys.ranking.keys.at(0).counts.distinct, 2);
        QCOMPARE(keys.ranking.setAside.at(0).origin.line, 2);
        const TableKeys settled =
            firstTablesKeys(readScenario(sampled("sample = 'rows.csv'\ndates = 'mdy'\n"), m_folder / "test.toml"));
        QVERIFY(settled.ranking.setAside.empty());
        QCOMPARE(formatValue(settled.profile.columns[1].highest, ValueType::Time), "2025-01-04");
    }

    void aJoinFavoursTheReferenceThatItFollows()
    {
        std::string text = replaced(smallScenario, "[table.orders]", R"([table.lines]
rows = 500_000
columns.id = { kind = "sequence" }
columns.order = { kind = "reference", table = "orders" }
[table.orders])");
        text = replaced(replaced(text, "service =", "join = [\"lines\"]\nservice ="), "nodes = 4",
                        "nodes = 4\ntable.lines.key = ['order.tenant']");
        const TableKeys keys = firstTablesKeys(readScenario(text, "test.toml"));
        QCOMPARE(keys.ranking.keys.front().names.front().substr(0, 5), "order");
        QCOMPARE(keys.ranking.keys.back().names, std::vector<std::string>{"id"});
        QCOMPARE(keys.ranking.keys.back().routing->total.all, 1.0);
    }

    void theCopiesOfAGrownSampleAreNoBurst()
    {
        std::string rows = "tenant\n";
        for (int row = 0; row < 500; ++row)
            rows += std::to_string(row % 50) + '\n';
        m_folder.write("few.csv", rows);
        const TableKeys keys =
            firstTablesKeys(readScenario(sampled("sample = 'few.csv'\nrows = 1_000_000\n"), m_folder / "test.toml"));
        QCOMPARE(keys.profile.rows, 1'000'000);
        QCOMPARE(keys.ranking.keys.at(0).moment.valueShare, 0.02);
    }

    void everyKeyOfTheExamplesMakesASoundDesign_data()
    {
        QTest::addColumn<QString>("file");
        for (const QFileInfo& file : QDir(SHARDLAB_SOURCE_DIR "/scenarios").entryInfoList({"*.toml"}))
            QTest::newRow(qPrintable(file.baseName())) << file.filePath();
    }

    void everyKeyOfTheExamplesMakesASoundDesign()
    {
        QFETCH(QString, file);
        const std::string text = loadScenarioText(file.toStdString());
        const Scenario scenario = readScenario(text, file.toStdString());
        const Workload workload(scenario);
        for (std::size_t table = 0; table < scenario.tables.size(); ++table) {
            const TableKeys keys = rankTableKeys(workload, idAt<TableId>(table), scenario.designs.back()).value();
            for (std::size_t index = 0; index < keys.ranking.keys.size(); ++index) {
                const KeyReport& key = keys.ranking.keys[index];
                const std::string& base = scenario.designs[index % scenario.designs.size()].name;
                const KeyedDesign added =
                    withKeyedDesign(text, file.toStdString(), base, scenario.tables[table].name, key);
                const Scenario changed = readScenario(added.text, file.toStdString());
                const auto design = std::ranges::find(changed.designs, added.name, &Design::name);
                QVERIFY2(std::ranges::equal(design->tables[table].key, key.names, {}, &Expression::text),
                         added.text.c_str());
            }
        }
    }

    void theTableComesToRestAtEveryWidth()
    {
        KeyAnalysis ranking = firstTablesKeys(readScenario(smallScenario, "test.toml")).ranking;
        ranking.keys.resize(12, ranking.keys.front()); // So many that it scrolls.
        KeyTable table;
        table.present(ranking);
        table.show();
        const int needed = table.header()->length() - table.columnWidth(0);
        for (int width = needed + 250; width > needed; width -= 3) {
            table.resize(width, table.sizeHint().height());
            QApplication::processEvents();
            const QSignalSpy changes(table.header(), &QHeaderView::sectionResized);
            QApplication::processEvents();
            QCOMPARE(changes.count(), 0);
        }
    }

    void thePageAddsTheChosenKeyAsADesign()
    {
        Document document;
        KeysPage page(document);
        auto* keys = page.findChild<QTreeWidget*>();
        auto* add = page.findChild<QPushButton*>();
        const QAbstractItemModelTester tester(keys->model());
        QVERIFY(!add->isEnabled());
        document.open(m_folder.write("shop.toml", smallScenario));
        page.show();
        QTRY_VERIFY_WITH_TIMEOUT(keys->topLevelItemCount() > 1, patience);
        QCOMPARE(keys->currentItem()->text(0), "tenant");

        QTest::keyClick(keys, Qt::Key_End);
        QVERIFY(std::ranges::any_of(page.findChildren<QLabel*>(),
                                    [](QLabel* label) { return label->text().contains("100% go to all"); }));
        QTest::mouseClick(add, Qt::LeftButton);
        QTRY_COMPARE_WITH_TIMEOUT(document.selectedDesign(), "by_id", patience);
        QCOMPARE(document.outline()["design"]["by_id"]["key"].texts(), std::vector<std::string>{"id"});
        document.history().undo();
        QCOMPARE(document.text(), smallScenario);
    }
};

QTEST_MAIN(KeysPageTest)
#include "tst_keys_page.moc"
