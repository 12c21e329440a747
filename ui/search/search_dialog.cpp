#include "ui/search/search_dialog.h"

#include "models/scenario/edit.h"
#include "sim/search/search.h"
#include "ui/controls/plain_text.h"
#include "ui/controls/wording.h"
#include "ui/document/document.h"
#include "ui/pages/figure_view.h"
#include "ui/search/grid_view.h"
#include "ui/search/limits_form.h"
#include "ui/search/study_figures.h"
#include "ui/search/study_panel.h"
#include "ui/text/studies.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QShowEvent>
#include <QTabWidget>

namespace shardlab::ui {
namespace {

class SearchPanel : public StudyPanel {
public:
    explicit SearchPanel(Document& document)
        : StudyPanel(document, Ui::tr("Search"), Ui::tr("Search"),
                     Ui::tr("Estimates every key, strategy, index and size within these limits, and then simulates "
                            "those that could be the cheapest to meet the goals.")),
          m_limits(new LimitsForm(document.text())),
          m_figure(addFigures(1, 230).front()),
          m_grids{new GridView(Ui::tr("Best designs")), new GridView(Ui::tr("What more money buys")),
                  new GridView(Ui::tr("Why the others lost"))},
          m_effort(plainLabel({}, "muted")),
          m_add(newAction(Ui::tr("Add best designs")))
    {
        controls()->addWidget(m_limits);
        auto* tabs = new QTabWidget;
        tabs->setObjectName("studies");
        tabs->setAccessibleName(Ui::tr("Designs"));
        tabs->setFixedHeight(220);
        for (GridView* grid : m_grids)
            tabs->addTab(grid, grid->accessibleName());
        results()->addWidget(tabs);
        results()->addWidget(m_effort);
        m_add->setToolTip(Ui::tr("Puts them in front of the scenario's own designs, and keeps these limits"));
        connect(m_add, &QPushButton::clicked, this, [this] {
            this->document().edit(Ui::tr("best designs"), [this](const std::string&) { return m_scenario; });
            this->document().select(m_first);
        });
    }

    [[nodiscard]] QPushButton* addButton() const { return m_add; }

    void start() override
    {
        run(
            [changes = m_limits->changes()](ScenarioSource source, const JobOptions& options) {
                for (const auto& [key, value] : changes)
                    source.text = value.empty() ? withoutKey(source.text, {"search", key})
                                                : withValue(source.text, {"search", key}, value);
                return searchDesigns(source, options);
            },
            [this](const SearchResult& result) { return present(result); });
    }

private:
    QString present(const SearchResult& result)
    {
        m_scenario = result.scenario;
        m_first = result.designs.empty() ? "" : result.designs.front().name;
        m_add->setVisible(!result.designs.empty());
        m_figure->setFigure(frontFigure(result));
        m_grids[0]->setGrid(text::candidateGrid(result, result.best));
        m_grids[1]->setGrid(text::candidateGrid(result, result.front));
        m_grids[2]->setGrid(text::standingGrid(result));
        findChild<QTabWidget*>()->setCurrentWidget(result.best.empty() ? m_grids[2] : m_grids[0]);
        QStringList notes{qt(text::describeEffort(result))};
        std::ranges::transform(result.notes, std::back_inserter(notes), qt);
        m_effort->setText(notes.join(' '));
        return qt(result.verdict);
    }

    LimitsForm* m_limits;
    FigureView* m_figure;
    std::array<GridView*, 3> m_grids;
    QLabel* m_effort;
    QPushButton* m_add;
    std::string m_scenario;
    std::string m_first;
};

} // namespace

SearchDialog::SearchDialog(Document& document, QWidget* parent) : QDialog(parent)
{
    setWindowTitle(Ui::tr("Find best design"));
    auto* panel = new SearchPanel(document);
    m_panel = panel;
    auto* close = new QPushButton(Ui::tr("Close"));
    close->setAutoDefault(false);
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(close);
    buttons->addWidget(panel->addButton());
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(16, 6, 16, 12);
    column->addWidget(panel, 1);
    column->addLayout(buttons);
    resize(1040, 670);
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(panel->addButton(), &QPushButton::clicked, this, &QDialog::accept);
}

void SearchDialog::showEvent(QShowEvent* event)
{
    QDialog::showEvent(event);
    if (!event->spontaneous())
        m_panel->start();
}

QAction* makeSearchAction(Document& document, QWidget* window)
{
    auto* action = new QAction(Ui::tr("Find &Best Design…"), window);
    action->setIconText(Ui::tr("Find best design"));
    action->setShortcut(Qt::CTRL | Qt::Key_B);
    QObject::connect(action, &QAction::triggered, window, [&document, window] {
        auto* dialog = new SearchDialog(document, window);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->open();
    });
    return action;
}

} // namespace shardlab::ui
