#include "ui/planning/capacity_page.h"

#include "models/core/format.h"
#include "ui/controls/containers.h"
#include "ui/controls/plain_text.h"
#include "ui/controls/wording.h"
#include "ui/document/document.h"
#include "ui/document/edition.h"
#include "ui/figures/capacity_figures.h"
#include "ui/pages/figure_view.h"
#include "ui/text/capacity_text.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace shardlab::ui {
namespace {

constexpr int lineChartHeight = 250;
constexpr int progressSteps = 1000;

Remedy resizing(const Sizing& sizing, const QString& label, const char* tag)
{
    return {label.toStdString(), QString("%1_%2").arg(*sizing.nodes).arg(tag).toStdString(), sizing.settings};
}

QLayout* headlineOf(const DesignCapacity& design)
{
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(0);
    int column = 0;
    for (const auto& [label, cells] : text::capacityHeadline(design)) {
        QLabel* figure = plainLabel(qt(cells.front().text), cells.front().tone == text::Tone::Bad ? "bad" : "");
        figure->setObjectName("figure");
        figure->setWordWrap(false);
        grid->addWidget(figure, 0, column);
        grid->addWidget(plainLabel(qt(label), "muted"), 1, column++);
    }
    return grid;
}

} // namespace

CapacityPage::CapacityPage(Document& document) : m_document(document), m_proposals(document), m_answers(new QFrame)
{
    setAccessibleName(Ui::tr("Capacity"));
    auto* rows = new QVBoxLayout(scrollingContent(*this));
    rows->setContentsMargins({});
    rows->setSpacing(10);
    rows->addWidget(makeStatusBar());
    m_answers->setObjectName("answers");
    rows->addWidget(m_answers);
    addRow(*rows, {loadCurveFigure, [](const CapacityPlan& plan, std::size_t) { return resourcesFigure(plan); }});
    addRow(*rows, {capacityOverTimeFigure, costOverTimeFigure});
    for (const auto sheet : {text::capacitySheet, text::scheduleSheet})
        addRow(*rows, {[sheet](const CapacityPlan& plan, std::size_t) { return sheetFigure(plan, sheet(plan)); }});
    rows->addStretch();

    connect(&document.runner(), &Runner::changed, this, &CapacityPage::follow);
    connect(&document, &Document::selectionChanged, this, &CapacityPage::showPlan);
    connect(&document, &Document::replaced, this, [this] {
        m_plan.reset();
        m_askedText.reset();
        m_task.cancel();
        showPlan();
        follow();
    });
    connect(&m_task, &Task::runningChanged, this, &CapacityPage::showStatus);
    connect(&m_task, &Task::progressed, this,
            [this](double share) { m_progress->setValue(qRound(share * progressSteps)); });
    connect(&m_task, &Task::failed, this, [this](const std::vector<Diagnostic>& mistakes) {
        m_problem = qt(mistakes.front().text());
        showStatus();
    });
    showPlan();
}

QWidget* CapacityPage::makeStatusBar()
{
    m_statusBar = new QWidget;
    m_status = plainLabel({}, "muted");
    m_progress = new QProgressBar;
    m_progress->setAccessibleName(Ui::tr("Progress of the plan"));
    m_progress->setRange(0, progressSteps);
    m_progress->setTextVisible(false);
    m_progress->setFixedSize(160, 6);
    m_control = new QPushButton;
    connect(m_control, &QPushButton::clicked, this, [this] { m_task.isRunning() ? m_task.cancel() : start(); });
    auto* row = new QHBoxLayout(m_statusBar);
    row->setContentsMargins(4, 0, 0, 0);
    row->setSpacing(12);
    row->addWidget(m_status, 1);
    row->addWidget(m_progress);
    row->addWidget(m_control);
    return m_statusBar;
}

void CapacityPage::addRow(QVBoxLayout& rows, const std::vector<Describe>& figures)
{
    auto* row = new QHBoxLayout;
    rows.addLayout(row);
    for (const Describe& describe : figures)
        row->addWidget(m_figures.emplace_back(new FigureView, describe).first, 1);
}

bool CapacityPage::isUpToDate() const
{
    return m_plan && m_plannedText == editionOf(m_document);
}

void CapacityPage::showEvent(QShowEvent* event)
{
    showPlan();
    follow();
    QScrollArea::showEvent(event);
}

void CapacityPage::hideEvent(QHideEvent* event)
{
    if (m_task.isRunning())
        m_askedText.reset();
    m_task.cancel();
    QScrollArea::hideEvent(event);
}

void CapacityPage::follow()
{
    if (m_askedText != editionOf(m_document)) {
        m_askedText.reset();
        m_problem.clear();
        m_task.cancel();
        if (isVisible() && !isUpToDate() && m_document.runner().state() == Runner::State::UpToDate)
            start();
    }
    showStatus();
}

void CapacityPage::start()
{
    m_askedText = editionOf(m_document);
    m_problem.clear();
    m_progress->setValue(0);
    const ScenarioSource source{m_document.text(), m_document.file()};
    m_task.start(
        [source](const TaskControl& control) {
            return planCapacity(source, {.stop = control.stop, .progress = control.progress});
        },
        [this, edition = *m_askedText](std::optional<CapacityPlan> plan) {
            m_plan = std::make_shared<const CapacityPlan>(std::move(plan).value());
            m_plannedText = edition;
            showPlan();
            showStatus();
        });
}

void CapacityPage::showStatus()
{
    const Runner::State state = m_document.runner().state();
    const bool running = m_task.isRunning();
    m_statusBar->setVisible(!isUpToDate());
    m_progress->setVisible(running);
    m_control->setVisible(running || (state != Runner::State::Invalid && state != Runner::State::Running));
    m_control->setText(running ? Ui::tr("Cancel") : Ui::tr("Plan"));
    m_status->setText(running                           ? Ui::tr("Trying other loads and sizes…")
                      : !m_problem.isEmpty()            ? m_problem
                      : state == Runner::State::Invalid ? Ui::tr("The scenario has mistakes, so it cannot be planned.")
                      : state == Runner::State::Running ? Ui::tr("Waiting for the simulation…")
                                                        : Ui::tr("The plan was cancelled."));
    m_answers->setEnabled(isUpToDate());
    for (const auto& [view, describe] : m_figures)
        view->setStale(!isUpToDate());
}

void CapacityPage::showPlan()
{
    if (m_plan && !isVisible())
        return;
    std::size_t selected = 0;
    if (m_plan) {
        const auto found = std::ranges::find(m_plan->designs, m_document.selectedDesign(), &DesignCapacity::name);
        selected = found != m_plan->designs.end() ? found - m_plan->designs.begin() : 0;
        showAnswers(m_plan->designs[selected]);
    }
    m_answers->setVisible(m_plan != nullptr);
    for (const auto& [view, describe] : m_figures) {
        std::optional<Figure> figure = m_plan ? describe(*m_plan, selected) : std::nullopt;
        view->setVisible(figure.has_value());
        view->setFigure(std::move(figure).value_or(Figure{}));
        // The page scrolls, so nothing stretches a line chart past the least that it can be drawn in.
        if (std::holds_alternative<LineChart>(view->figure().chart))
            view->setMinimumHeight(std::max(lineChartHeight, view->minimumSizeHint().height()));
    }
}

void CapacityPage::showAnswers(const DesignCapacity& design)
{
    qDeleteAll(m_answers->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    delete m_answers->layout();
    auto* column = new QVBoxLayout(m_answers);
    column->setContentsMargins(14, 12, 14, 12);
    column->setSpacing(7);
    column->addWidget(plainLabel(qt(design.name), "strong"));
    column->addLayout(headlineOf(design));
    for (const std::string& remark : text::capacityRemarks(design))
        column->addWidget(plainLabel(qt(remark), "muted"));
    if (m_plan->unsharded) {
        column->addWidget(divider());
        column->addWidget(plainLabel(qt(m_plan->unsharded->text)));
    }

    auto* offers = new QHBoxLayout;
    column->addLayout(offers);
    if (const Sizing& fewest = design.fewest; fewest.nodes && fewest.nodes != design.nodes)
        offers->addWidget(m_proposals.buttonFor(
            design.name, resizing(fewest, Ui::tr("Try it on %1").arg(qt(counted(*fewest.nodes, "node"))), "nodes")));
    if (const Sizing& safe = design.withNodeDown; safe.nodes && (safe.nodes != design.nodes || !safe.proviso.empty()))
        offers->addWidget(m_proposals.buttonFor(
            design.name, resizing(safe, Ui::tr("Survive a node down, on %1").arg(*safe.nodes), "nodes_safe")));
    if (m_plan->unsharded)
        offers->addWidget(m_proposals.buttonFor(
            {}, {Ui::tr("Try it unsharded").toStdString(), "unsharded", m_plan->unsharded->settings}));
    if (!design.growth) {
        QPushButton* growth = offerButton(Ui::tr("Give growth, for the runway"));
        connect(growth, &QPushButton::clicked, this, [this] { emit m_document.pointedAt({"growth"}); });
        offers->addWidget(growth);
    }
    offers->addStretch();
}

} // namespace shardlab::ui
