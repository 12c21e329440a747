#include "ui/search/sweep_panel.h"

#include "models/scenario/metric.h"
#include "sim/search/inputs.h"
#include "ui/controls/plain_text.h"
#include "ui/controls/wording.h"
#include "ui/document/document.h"
#include "ui/document/files.h"
#include "ui/document/run_keys.h"
#include "ui/figures/goals.h"
#include "ui/pages/figure_view.h"
#include "ui/search/grid_view.h"
#include "ui/search/study_figures.h"
#include "ui/search/sweep_folder.h"
#include "ui/text/studies.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>

namespace shardlab::ui {
namespace {

constexpr int mostPaths = 300;

/// The usual ones, and then every number in the text.
QStringList pathsIn(const std::string& text)
{
    QStringList paths;
    try {
        const auto root = parseDocument(text, {});
        const bool open = !itemsAt(root, KeyPath{"clients", "*", "rate"}).empty();
        paths = {open ? "clients.*.rate" : "clients.*.users", "design.*.nodes", "design.*.shards"};
        for (const auto& amount : amountsIn(root)) {
            if (amount.path != "format" && paths.size() < mostPaths)
                paths.append(qt(amount.path));
        }
    } catch (const InputError&) {
        return {}; // The window shows the mistake.
    }
    return paths;
}

} // namespace

SweepPanel::SweepPanel(Document& document)
    : StudyPanel(
          document, Ui::tr("Sweep"), Ui::tr("Sweep"),
          Ui::tr("Simulates every design at each value. List values, as in 4, 8, 12; or give a range, as in 4..16:2 or "
                 "1ms..8ms:x2. 1.5x is one and a half times the scenario's own. A cancelled sweep goes on where it "
                 "stopped.")),
      m_metric(new QComboBox)
{
    addAxes();
    m_figure = addFigures(1, 250).front();
    m_metric->setAccessibleName(Ui::tr("Figure to draw"));
    for (const MetricInfo& info : metrics)
        m_metric->addItem(qt(info.label));
    m_metric->setCurrentIndex(static_cast<int>(Metric::P99));
    auto* save = new QPushButton(Ui::tr("Export CSV…"));
    auto* row = new QHBoxLayout;
    row->addWidget(plainLabel(Ui::tr("Draw"), "muted"));
    row->addWidget(m_metric);
    row->addStretch();
    row->addWidget(save);
    results()->addLayout(row);
    m_grid = addGrid(Ui::tr("Results of the sweep"));

    connect(m_metric, &QComboBox::currentIndexChanged, this, &SweepPanel::draw);
    connect(save, &QPushButton::clicked, this, &SweepPanel::exportCsv);
    connect(&document.runner(), &Runner::changed, this, &SweepPanel::listPaths);
    connect(&document, &Document::replaced, this, [this] {
        for (const AxisFields& axis : m_axes) {
            axis.path->clear();
            axis.values->clear();
        }
    });
}

void SweepPanel::addAxes()
{
    auto* grid = new QGridLayout;
    controls()->addLayout(grid);
    for (int row = 0; row < 2; ++row) {
        const AxisFields& axis = m_axes.at(row) = {new QComboBox, new QLineEdit};
        axis.path->setEditable(true);
        axis.path->setInsertPolicy(QComboBox::NoInsert);
        axis.path->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        axis.path->setMaxVisibleItems(16);
        axis.path->setAccessibleName(row == 0 ? Ui::tr("Setting to vary") : Ui::tr("Second setting to vary"));
        axis.path->lineEdit()->setPlaceholderText(row == 0 ? Ui::tr("a setting") : Ui::tr("nothing else"));
        axis.values->setObjectName("studyField");
        axis.values->setAccessibleName(row == 0 ? Ui::tr("Its values") : Ui::tr("Values of the second setting"));
        grid->addWidget(plainLabel(row == 0 ? Ui::tr("Vary") : Ui::tr("and"), "muted"), row, 0);
        grid->addWidget(axis.path, row, 1);
        grid->addWidget(plainLabel(Ui::tr("over"), "muted"), row, 2);
        grid->addWidget(axis.values, row, 3);
        connect(axis.path, &QComboBox::activated, this, [this, &axis] { suggestValues(axis); });
        connect(axis.values, &QLineEdit::returnPressed, this, &SweepPanel::start);
    }
    grid->setColumnStretch(1, 3);
    grid->setColumnStretch(3, 2);
}

void SweepPanel::showEvent(QShowEvent* event)
{
    StudyPanel::showEvent(event);
    listPaths();
}

void SweepPanel::listPaths()
{
    const QStringList paths = isVisible() ? pathsIn(document().text()) : QStringList();
    if (paths.empty())
        return;
    for (const AxisFields& axis : m_axes) {
        const bool first = &axis == m_axes.data();
        const QString chosen = axis.path->currentText();
        if (axis.path->count() > 0 && axis.path->hasFocus())
            continue;
        axis.path->clear();
        axis.path->addItems(first ? paths : QStringList{QString()} + paths);
        if (first && chosen.isEmpty())
            suggestValues(axis);
        else
            axis.path->setCurrentText(chosen);
    }
}

void SweepPanel::suggestValues(const AxisFields& axis)
{
    const QString path = axis.path->currentText();
    axis.values->setText(path.isEmpty()               ? ""
                         : path.endsWith(".shards")   ? "16..256:x2"
                         : path.endsWith(".replicas") ? "1..3"
                         : path.endsWith(".seed")     ? "1..10"
                                                      : "0.5x..2x:0.25x");
}

void SweepPanel::start()
{
    std::vector<std::string> arguments;
    for (const AxisFields& axis : m_axes) {
        if (&axis == m_axes.data() || !axis.path->currentText().trimmed().isEmpty())
            arguments.push_back((axis.path->currentText() + '=' + axis.values->text()).toStdString());
    }
    run(
        [arguments](const ScenarioSource& source, const JobOptions& options) {
            SweepRequest request{.scratchFolder = sweepFolder()};
            std::ranges::transform(arguments, std::back_inserter(request.axes), parseAxis);
            auto sweep = runSweep(source, request, options);
            return sweep ? std::optional{std::pair{*sweep, text::sweepGrid(*sweep)}} : std::nullopt;
        },
        [this](std::pair<Sweep, text::Grid> result) {
            m_sweep = std::move(result.first);
            m_grid->setGrid(std::move(result.second));
            draw();
            const auto refused =
                std::ranges::find_if(m_sweep.points, [](const auto& point) { return !point->problem.empty(); });
            return refused == m_sweep.points.end()
                       ? QString()
                       : Ui::tr("Some points make no scenario: %1.").arg(qt((*refused)->problem));
        });
}

void SweepPanel::draw()
{
    const auto metric = static_cast<Metric>(m_metric->currentIndex());
    const auto& shown = document().runner().results();
    const bool goalVaries =
        std::ranges::any_of(m_sweep.axes, [](const SweepAxis& axis) { return axis.path.starts_with("goals"); });
    if (!m_sweep.axes.empty())
        m_figure->setFigure(
            sweepFigure(m_sweep, metric,
                        shown && !shown->designs.empty() && !goalVaries ? limitFor(*shown, metric) : std::nullopt));
}

void SweepPanel::exportCsv()
{
    const std::filesystem::path suggested =
        document().file().parent_path() / (document().file().stem().string() + "-sweep.csv");
    const QString file =
        QFileDialog::getSaveFileName(this, Ui::tr("Export the sweep"), qt(suggested.string()), Ui::tr("CSV (*.csv)"));
    try {
        if (file.isEmpty())
            return;
        refuseToOverwrite(file.toStdString(), filesOf(document().text(), document().file()));
        writeAtomically(file.toStdString(), text::toCsv(m_sweep));
    } catch (const std::runtime_error& error) {
        QMessageBox box(QMessageBox::Warning, Ui::tr("Export the sweep"), qt(error.what()), QMessageBox::Ok, this);
        box.setTextFormat(Qt::PlainText);
        box.exec();
    }
}

} // namespace shardlab::ui
