#include "tests/support/draft.h"
#include "tests/ui/small_scenario.h"
#include "ui/document/document.h"
#include "ui/pages/figure_view.h"
#include "ui/planning/capacity_page.h"
#include "ui/planning/findings_panel.h"

#include <QLabel>
#include <QPushButton>
#include <QSignalSpy>

using namespace shardlab;
using namespace shardlab::ui;

namespace {

constexpr int patience = 60'000;

/// Ten shards on eight nodes.
Draft lopsided()
{
    return Draft{}
        .set("run.duration", "'12s'")
        .set("run.warmup", "'2s'")
        .set("clients.c.rate", 2000)
        .set("design.d.nodes", 8)
        .set("design.d.shards", 10)
        .set("goals.utilization", "'70%'");
}

QPushButton* buttonOf(const QWidget& widget, const QString& start)
{
    for (QPushButton* button : widget.findChildren<QPushButton*>()) {
        if ((button->accessibleName() + button->text()).startsWith(start))
            return button;
    }
    return nullptr;
}

bool settles(Document& document)
{
    return QTest::qWaitFor([&] { return document.runner().state() == Runner::State::UpToDate; }, patience);
}

Shown shownOf(Document& document)
{
    return {document.runner().results(), document.selectedDesign()};
}

QStringList titlesOn(const CapacityPage& page)
{
    QStringList titles;
    for (const QWidget* child : page.widget()->findChildren<QWidget*>()) {
        if (const auto* view = dynamic_cast<const FigureView*>(child); view != nullptr && view->isVisible())
            titles.append(view->figure().title);
    }
    return titles;
}

} // namespace

class PlanningTest : public QObject {
    Q_OBJECT

private slots:
    void oneClickAddsARemedyAndSimulatesIt()
    {
        Document document;
        FindingsPanel panel(document);
        document.openText(lopsided().text(), "draft.toml");
        QVERIFY(settles(document));
        panel.present(shownOf(document));
        QPushButton* remedy = buttonOf(panel, "Use 64 virtual shards");
        QVERIFY(remedy != nullptr);
        QTest::keyClick(remedy, Qt::Key_Space);
        QTRY_COMPARE_WITH_TIMEOUT(document.selectedDesign(), "d_64_shards", patience);
        QVERIFY(settles(document));
        QVERIFY(document.runner().results()->designs.at(1).findings.empty());
        panel.present(shownOf(document));
        QVERIFY(buttonOf(panel, "Use") == nullptr);
        document.history().undo();
        QCOMPARE(document.text(), lopsided().text());
    }

    void aDesignThatCannotBeReadIsNotAdded()
    {
        Document document;
        document.openText(lopsided().text(), "draft.toml");
        Proposals proposals(document);
        const QSignalSpy refusals(&document, &Document::editRefused);
        const std::unique_ptr<QPushButton> button{
            proposals.buttonFor("d", {"Copy it", "copied", {{{"replicas"}, "9"}}})};
        button->click();
        QTRY_COMPARE_WITH_TIMEOUT(refusals.size(), 1, patience);
        QVERIFY(refusals[0][0].toString().contains("9 copies"));
        QCOMPARE(document.text(), lopsided().text());
    }

    void usersTextStaysText()
    {
        Document document;
        FindingsPanel panel(document);
        auto results = std::make_shared<Results>();
        results->designs.push_back(
            {.name = "d", .findings = {{.title = "<b>a</b>", .evidence = "<i>b</i>", .remedies = {{"<u>c</u>"}}}}});
        panel.present({results, "d"});
        int markup = 0;
        for (const QLabel* label : panel.findChildren<QLabel*>())
            markup += label->text().startsWith('<') && label->textFormat() == Qt::PlainText ? 1 : 0;
        QCOMPARE(markup, 3);
    }

    void thePagePlansOnlyWhileShownAndFollowsEdits()
    {
        Document document;
        CapacityPage page(document);
        document.openText(lopsided().text(), "draft.toml");
        QVERIFY(settles(document));
        QVERIFY(buttonOf(page, "Cancel") == nullptr);
        page.show();
        QTRY_VERIFY_WITH_TIMEOUT(page.isUpToDate(), patience);
        QCOMPARE(titlesOn(page), QStringList({"Latency against load", "What gives out first", "Capacity"}));

        document.edit("Grow", [](const std::string& text) { return withValue(text, {"growth", "traffic"}, "'5%'"); });
        QVERIFY(!page.isUpToDate());
        QTRY_VERIFY_WITH_TIMEOUT(page.isUpToDate(), patience);
        QVERIFY(titlesOn(page).contains("Capacity over time: d") && titlesOn(page).contains("Growth"));

        buttonOf(page, "Try it on 4 nodes")->click(); // Three shards of 200 requests a second on the busiest.
        QTRY_COMPARE_WITH_TIMEOUT(document.selectedDesign(), "d_4_nodes", patience);
        QTRY_VERIFY_WITH_TIMEOUT(page.isUpToDate(), patience);
        QVERIFY(page.plan()->designs.at(1).holds);
    }

    void aPlanFollowsItsDataFile()
    {
        const Folder folder;
        folder.write("rows.csv", "id,tenant\n1,7\n2,8\n");
        const std::string columns =
            smallScenario.substr(0, smallScenario.find("\n[query")).substr(smallScenario.find("columns.id"));
        Document document;
        CapacityPage page(document);
        document.open(folder.write("shop.toml", replaced(smallScenario, columns, "sample = 'rows.csv'\n")));
        page.show();
        QTRY_VERIFY_WITH_TIMEOUT(page.isUpToDate(), patience);
        folder.write("rows.csv", "id,tenant\n1,7\n2,8\n3,9\n");
        QVERIFY(!page.isUpToDate());
        QTRY_VERIFY_WITH_TIMEOUT(page.isUpToDate(), patience);
    }

    void aPlanIsCancelledAndTakenUpAgain()
    {
        Document document;
        CapacityPage page(document);
        document.openText(lopsided().text(), "draft.toml");
        QVERIFY(settles(document));
        page.show();
        buttonOf(page, "Cancel")->click();
        QVERIFY(!page.plan());
        buttonOf(page, "Plan")->click();
        QTRY_VERIFY_WITH_TIMEOUT(page.isUpToDate(), patience);
    }
};

QTEST_MAIN(PlanningTest)
#include "tst_planning.moc"
