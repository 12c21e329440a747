#include "ui/search/calibration_panel.h"

#include "models/core/format.h"
#include "sim/search/inputs.h"
#include "ui/controls/plain_text.h"
#include "ui/controls/wording.h"
#include "ui/document/document.h"
#include "ui/pages/figure_view.h"
#include "ui/search/grid_view.h"
#include "ui/search/study_figures.h"
#include "ui/text/studies.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace shardlab::ui {

CalibrationPanel::CalibrationPanel(Document& document)
    : StudyPanel(document, Ui::tr("Calibrate"), Ui::tr("Fit"),
                 Ui::tr("Fits the service times to today's system. Select the design that it has, and give a table "
                        "with a row for each period: "
                        "requests a second under each query's name, the nodes' mean “utilization”, and if you have "
                        "them “latency” or “QUERY latency”.")),
      m_file(new QLineEdit),
      m_column(new QComboBox),
      m_apply(newAction(Ui::tr("Write times into the scenario")))
{
    m_file->setObjectName("studyField");
    m_file->setAccessibleName(Ui::tr("Measurements"));
    m_file->setPlaceholderText(Ui::tr("A CSV file of measurements"));
    auto* choose = new QPushButton(Ui::tr("Choose…"));
    controls()->addWidget(m_file, 1);
    controls()->addWidget(choose);

    m_times = addGrid(Ui::tr("Service times"));
    m_column->setAccessibleName(Ui::tr("Column to draw"));
    m_column->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_column->setMaximumWidth(260);
    m_apply->setToolTip(Ui::tr("Sets the times that are settled, and marks them as measured"));
    auto* row = new QHBoxLayout;
    row->addWidget(plainLabel(Ui::tr("Draw"), "muted"));
    row->addWidget(m_column);
    row->addStretch();
    row->addWidget(m_apply);
    results()->addLayout(row);
    m_figures = addFigures(2, 210);

    connect(choose, &QPushButton::clicked, this, [this] {
        if (browse())
            start();
    });
    connect(m_file, &QLineEdit::returnPressed, this, &CalibrationPanel::start);
    connect(m_column, &QComboBox::currentIndexChanged, this, &CalibrationPanel::draw);
    connect(m_apply, &QPushButton::clicked, this, [this] {
        this->document().edit(Ui::tr("calibration"),
                              [this](const std::string& text) { return withCalibration(text, m_calibration); });
        start();
    });
}

bool CalibrationPanel::browse()
{
    const QString file =
        QFileDialog::getOpenFileName(this, Ui::tr("Measurements"), qt(document().file().parent_path().string()),
                                     Ui::tr("Tables (*.csv *.tsv *.txt *.jsonl *.gz *.zst);;All files (*)"));
    if (!file.isEmpty())
        m_file->setText(file);
    return !file.isEmpty();
}

void CalibrationPanel::start()
{
    if (m_file->text().isEmpty() && !browse())
        return;
    run(
        [file = m_file->text().toStdString(), name = document().selectedDesign()](const ScenarioSource& source,
                                                                                  const JobOptions& options) {
            const Scenario scenario = readVariant(source);
            const auto design = static_cast<std::size_t>(std::ranges::find(scenario.designs, name, &Design::name) -
                                                         scenario.designs.begin());
            return calibrate(source, design < scenario.designs.size() ? design : 0, source.file.parent_path() / file,
                             options);
        },
        [this](Calibration calibration) { return present(std::move(calibration)); });
}

QString CalibrationPanel::present(Calibration calibration)
{
    m_column->clear();
    m_calibration = std::move(calibration);
    m_times->setGrid(text::timesGrid(m_calibration));
    m_apply->setVisible(m_calibration.settledCount() > 0);
    for (const FitSeries& series : m_calibration.series)
        m_column->addItem(qt(series.name));
    QStringList lines{
        Ui::tr("Fitted to %1, as measured on design %2. Background load: %3 of each node.")
            .arg(qt(m_calibration.source), qt(m_calibration.design), qt(formatShare(m_calibration.background)))};
    std::ranges::transform(m_calibration.notes, std::back_inserter(lines), qt);
    return lines.join('\n');
}

void CalibrationPanel::draw()
{
    if (m_column->currentIndex() < 0)
        return;
    const FitSeries& series = m_calibration.series[m_column->currentIndex()];
    m_figures[0]->setFigure(fitFigure(series));
    m_figures[1]->setFigure(residualFigure(series));
}

} // namespace shardlab::ui
