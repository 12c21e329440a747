#include "ui/search/study_panel.h"

#include "ui/controls/containers.h"
#include "ui/controls/plain_text.h"
#include "ui/controls/wording.h"
#include "ui/document/document.h"
#include "ui/document/edition.h"
#include "ui/pages/figure_view.h"
#include "ui/search/grid_view.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QStyle>

namespace shardlab::ui {
namespace {

constexpr int spacing = 8;
constexpr int progressSteps = 1000;

/// Without the file's folder, or the option that the command line would have had.
QString describe(Diagnostic problem)
{
    std::string& file = problem.origin.file;
    file = file.starts_with("--") ? file.substr(std::min(file.find(' '), file.size() - 1) + 1)
                                  : std::filesystem::path(file).filename().string();
    return qt(problem.text());
}

} // namespace

StudyPanel::StudyPanel(Document& document, const QString& title, QString action, QString purpose)
    : m_document(document),
      m_action(std::move(action)),
      m_purpose(std::move(purpose)),
      m_controls(new QHBoxLayout),
      m_button(new QPushButton(m_action)),
      m_progress(new QProgressBar),
      m_message(plainLabel()),
      m_staleNote(plainLabel(Ui::tr("The scenario has changed since these results."), "muted")),
      m_results(new QWidget),
      m_resultRows(new QVBoxLayout(m_results))
{
    setAccessibleName(title);
    m_button->setObjectName("startStudy");
    m_message->setObjectName("studyMessage");
    m_message->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_progress->setAccessibleName(Ui::tr("Progress"));
    m_progress->setRange(0, progressSteps);
    m_progress->setTextVisible(false);
    m_progress->setFixedHeight(6);
    m_progress->hide();
    m_resultRows->setContentsMargins({});
    m_resultRows->setSpacing(spacing);

    auto* top = new QHBoxLayout;
    top->addLayout(m_controls, 1);
    top->addWidget(m_button, 0, Qt::AlignBottom);
    auto* column = new QVBoxLayout(scrollingContent(*this));
    column->setContentsMargins(0, spacing, 0, 0);
    column->setSpacing(spacing);
    column->addLayout(top);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_progress, m_message, m_staleNote})
        column->addWidget(widget);
    column->addWidget(m_results, 100);
    column->addStretch(1);
    reset();

    connect(m_button, &QPushButton::clicked, this, [this] { isRunning() ? m_task.cancel() : start(); });
    connect(&m_task, &Task::runningChanged, this, [this](bool running) {
        m_button->setText(running ? Ui::tr("Cancel") : m_action);
        m_progress->setVisible(running);
        showStanding();
    });
    connect(&m_task, &Task::progressed, this,
            [this](double share) { m_progress->setValue(static_cast<int>(share * progressSteps)); });
    connect(&m_task, &Task::failed, this, [this](const std::vector<Diagnostic>& problems) {
        reset();
        say(describe(problems.front()), "bad");
    });
    connect(&document.runner(), &Runner::changed, this, &StudyPanel::showStanding);
    connect(&document, &Document::replaced, this, &StudyPanel::reset);
}

std::vector<FigureView*> StudyPanel::addFigures(std::size_t count, int height)
{
    auto* row = new QHBoxLayout;
    m_resultRows->addLayout(row, 1);
    std::vector<FigureView*> views(count);
    for (FigureView*& view : views) {
        view = m_figures.emplace_back(new FigureView);
        view->setMinimumHeight(height);
        row->addWidget(view, 1);
    }
    return views;
}

GridView* StudyPanel::addGrid(const QString& name)
{
    auto* view = new GridView(name);
    view->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    m_resultRows->addWidget(view);
    return view;
}

QPushButton* StudyPanel::newAction(const QString& text)
{
    QPushButton* button = m_actions.emplace_back(new QPushButton(text));
    button->setAutoDefault(false);
    button->setEnabled(false);
    return button;
}

void StudyPanel::reset()
{
    m_task.cancel();
    m_shownText.reset();
    say(m_purpose, "muted");
    showStanding();
}

ScenarioSource StudyPanel::begin()
{
    m_progress->setValue(0);
    if (!m_shownText)
        say(m_purpose, "muted");
    m_startedText = editionOf(m_document);
    return {m_document.text(), m_document.file()};
}

void StudyPanel::finish(const QString& message)
{
    m_shownText = m_startedText;
    say(message, "");
    showStanding();
}

void StudyPanel::say(const QString& message, const char* role)
{
    m_message->setText(message);
    m_message->setVisible(!message.isEmpty());
    m_message->setProperty("role", role);
    m_message->style()->polish(m_message);
}

void StudyPanel::showStanding()
{
    const bool current = m_shownText == editionOf(m_document);
    m_results->setVisible(m_shownText.has_value());
    m_staleNote->setVisible(m_shownText && !current && !isRunning());
    for (FigureView* view : m_figures)
        view->setStale(!current || isRunning());
    for (QPushButton* button : m_actions)
        button->setEnabled(current && !isRunning());
}

} // namespace shardlab::ui
