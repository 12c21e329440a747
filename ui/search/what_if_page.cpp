#include "ui/search/what_if_page.h"

#include "sim/search/inputs.h"
#include "sim/search/luck.h"
#include "sim/search/sensitivity.h"
#include "ui/controls/plain_text.h"
#include "ui/controls/wording.h"
#include "ui/pages/figure_view.h"
#include "ui/search/calibration_panel.h"
#include "ui/search/grid_view.h"
#include "ui/search/study_figures.h"
#include "ui/search/sweep_panel.h"
#include "ui/text/studies.h"

#include <QBoxLayout>
#include <QLabel>
#include <QTabWidget>

namespace shardlab::ui {
namespace {

class SensitivityPanel : public StudyPanel {
public:
    explicit SensitivityPanel(Document& document)
        : StudyPanel(document, Ui::tr("Sensitivity"), Ui::tr("Test assumptions"),
                     Ui::tr("Makes each number that is not marked as measured larger and smaller in turn, and "
                            "simulates the designs until another one wins.")),
          m_figures(addFigures(2, 270)),
          m_grid(addGrid(Ui::tr("Assumptions")))
    {
        controls()->addWidget(
            plainLabel(Ui::tr("How far must an assumption be off before the winner changes?"), "strong"));
    }

    void start() override
    {
        run([](const ScenarioSource& source,
               const JobOptions& options) { return studySensitivity(source, {}, options); },
            [this](const Sensitivity& result) {
                m_figures[0]->setFigure(marginFigure(result));
                m_figures[1]->setFigure(effectFigure(result));
                m_grid->setGrid(text::sensitivityGrid(result));
                return qt(result.summary);
            });
    }

private:
    std::vector<FigureView*> m_figures;
    GridView* m_grid;
};

class LuckPanel : public StudyPanel {
public:
    explicit LuckPanel(Document& document)
        : StudyPanel(document, Ui::tr("Hash luck"), Ui::tr("Deal again"),
                     Ui::tr("The scenario's key values are invented, so which big ones share a node is chance. This "
                            "deals them anew %n times.",
                            nullptr, usualDeals)),
          m_figure(addFigures(1, 250).front()),
          m_grid(addGrid(Ui::tr("Deals"))),
          m_remarks(plainLabel())
    {
        controls()->addWidget(plainLabel(Ui::tr("How much of the result is the luck of the hash?"), "strong"));
        results()->addWidget(m_remarks);
    }

    void start() override
    {
        run([](const ScenarioSource& source,
               const JobOptions& options) { return studyLuck(readVariant(source), {}, usualDeals, options); },
            [this](const Luck& result) {
                m_figure->setFigure(luckFigure(result));
                m_grid->setGrid(text::luckGrid(result));
                QStringList lines;
                for (const DesignLuck& design : result.designs)
                    lines.append(qt(design.name + ": " + design.summary));
                m_remarks->setText(lines.join('\n'));
                return QString();
            });
    }

private:
    FigureView* m_figure;
    GridView* m_grid;
    QLabel* m_remarks;
};

} // namespace

QWidget* makeWhatIfPage(Document& document)
{
    auto* tabs = new QTabWidget;
    tabs->setObjectName("studies");
    tabs->setAccessibleName(Ui::tr("What if"));
    for (StudyPanel* panel :
         std::initializer_list<StudyPanel*>{new SweepPanel(document), new SensitivityPanel(document),
                                            new LuckPanel(document), new CalibrationPanel(document)})
        tabs->addTab(panel, panel->accessibleName());
    return tabs;
}

} // namespace shardlab::ui
