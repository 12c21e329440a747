// Prints how long each kind of edit keeps the GUI thread busy, in a scenario of 50 tables and 200 queries.

#include "ui/controls/theme.h"
#include "ui/document/document.h"
#include "ui/inspector/inspector.h"

#include <QAbstractButton>
#include <QApplication>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QSpinBox>
#include <QTabWidget>
#include <QTest>
#include <QTreeWidget>

#include <fmt/core.h>

#include <ctime>

using namespace shardlab::ui;

namespace {

std::string largeScenario()
{
    std::string text = "format = 1\n\n[run]\nduration = \"2s\"\n";
    for (int table = 0; table < 50; ++table) {
        text += fmt::format("\n[table.t{}]\nrows = 1_000_000\ncolumns.id = {{ kind = \"sequence\" }}\n"
                            "columns.tenant = {{ kind = \"integer\", distinct = 1000 }}\n",
                            table);
        for (int column = 0; column < 8; ++column)
            text += fmt::format("columns.t{}_{} = {{ kind = \"integer\", distinct = 100 }}\n", table, column);
    }
    std::string mix;
    for (int query = 0; query < 200; ++query) {
        text +=
            fmt::format("\n[query.q{}]\ntable = \"t{}\"\nwhere = [\"tenant\"]\nservice = \"1ms\"\n", query, query % 50);
        mix += fmt::format("mix.q{} = 1\n", query);
    }
    return text + "\n[clients.web]\nrate = 100\n" + mix +
           "\n[node_type.standard]\nworkers = 8\n\n[design.first]\nkey = [\"tenant\"]\nshards = 16\nnodes = 4\n"
           "\n[design.second]\nextends = \"first\"\nstrategy = \"range\"\n";
}

double threadMilliseconds()
{
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (1e3 * static_cast<double>(time.tv_sec)) + (1e-6 * static_cast<double>(time.tv_nsec));
}

class Bench {
public:
    Bench()
    {
        m_inspector.resize(320, 800);
        m_inspector.show();
        m_document.openText(largeScenario(), "large.toml");
        std::ignore = QTest::qWaitFor([this] { return m_document.runner().scenario() != nullptr; }, 60'000);
    }

    void measure()
    {
        fmt::print("| Edit | CPU time, ms |\n| --- | --: |\n");
        time("change the number of nodes", [this] { QTest::keyClick(named<QSpinBox>("Nodes"), Qt::Key_Up); });
        time("change the strategy", [this] { named<QAbstractButton>("Lookup")->click(); });
        for (const char* part : {"id", "t0_0"}) {
            auto* menu = m_inspector.findChild<QWidget*>("chips")->findChild<QMenu*>();
            time("list the key's choices", [menu] { emit menu->aboutToShow(); });
            const QList<QAction*> actions = menu->actions();
            time(fmt::format("change the key to {}", part),
                 [&] { (*std::ranges::find(actions, part, &QAction::text))->trigger(); });
        }
        const std::size_t apart = m_document.outline()["design"]["first"]["table"].entries.size();
        time(fmt::format("change the nodes, with {} tables set apart", apart),
             [this] { QTest::keyClick(named<QSpinBox>("Nodes"), Qt::Key_Up); });
        show("Data");
        time("choose a table", [this] { QTest::keyClick(named<QTreeWidget>("Tables"), Qt::Key_Down); });
        time("change its rows", [this] { type("Rows", "0"); });
        time("rename it", [this] { type("Name", "x"); });
        time("add a table", [this] { named<QAbstractButton>("Add table")->click(); });
        show("Workload");
        time("add a query", [this] { named<QAbstractButton>("Add query")->click(); });
        time("remove it", [this] { named<QAbstractButton>("Remove query")->click(); });
        time("undo", [this] { m_document.history().undo(); });
        time("show the clients", [this] { named<QAbstractButton>("Clients")->click(); });
        show("Text");
        time("type a letter", [this] { QTest::keyClick(named<QPlainTextEdit>("Scenario text"), Qt::Key_Space); });
    }

private:
    template <class Widget>
    Widget* named(const QString& name)
    {
        const QList<Widget*> all = m_inspector.findChildren<Widget*>();
        return *std::ranges::find_if(
            all, [&](const QWidget* one) { return one->isVisible() && one->accessibleName() == name; });
    }

    void type(const QString& name, const QString& text)
    {
        QTest::keyClick(named<QLineEdit>(name), Qt::Key_End);
        QTest::keyClicks(named<QLineEdit>(name), text);
        QTest::keyClick(named<QLineEdit>(name), Qt::Key_Return);
    }

    void show(const QString& title)
    {
        QTabWidget& tabs = m_inspector.tabs();
        for (int index = 0; index < tabs.count(); ++index) {
            if (tabs.tabText(index) == title)
                time("show " + title.toStdString(), [&] { tabs.setCurrentIndex(index); });
        }
    }

    /// With the layout and the painting that follow.
    void time(const std::string& step, const std::function<void()>& act)
    {
        QTest::qWait(50);
        const double start = threadMilliseconds();
        act();
        QApplication::processEvents();
        fmt::print("| {} | {:.0f} |\n", step, threadMilliseconds() - start);
        m_document.runner().cancel();
    }

    Document m_document;
    Inspector m_inspector{m_document};
};

} // namespace

int main(int argc, char** argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    applyAppearance(Appearance::Light);
    Bench().measure();
}
