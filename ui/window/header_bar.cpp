#include "ui/window/header_bar.h"

#include "models/core/format.h"
#include "sim/study/effort.h"
#include "ui/controls/wording.h"
#include "ui/document/document.h"
#include "ui/window/action_button.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QStylePainter>

namespace shardlab::ui {

/// One line of plain text, which ends in an ellipsis where there is too little room.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(Qt::Alignment alignment)
    {
        setTextFormat(Qt::PlainText);
        setAlignment(alignment | Qt::AlignVCenter);
        setMinimumWidth(60);
    }

    void setRole(const char* role)
    {
        if (property("role") == role)
            return;
        setProperty("role", role);
        style()->polish(this);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QStylePainter(this).drawItemText(rect(), alignment(), palette(), true,
                                         fontMetrics().elidedText(text(), Qt::ElideRight, width() + 1),
                                         foregroundRole());
    }
};

namespace {

constexpr int progressSteps = 1000;
constexpr int progressHeight = 3;
constexpr int titleWidth = 290; ///< So that the buttons start over the results.

QString statusWhileRunning(const Standings& standings)
{
    QStringList pending;
    std::optional<Duration> covered;
    for (const auto& [design, standing] : standings) {
        if (standing.basis != Standing::Basis::Final)
            pending.append(qt(design));
        if (standing.basis == Standing::Basis::Partial)
            covered = std::min(covered.value_or(never), standing.covered);
    }
    if (covered)
        return Ui::tr("Preview of the first %1 · simulating…").arg(qt(formatDuration(*covered)));
    if (pending.isEmpty())
        return Ui::tr("Simulating…");
    return pending.size() == 1 ? Ui::tr("Simulating %1…").arg(pending.front())
                               : Ui::tr("Simulating %1 designs…").arg(pending.size());
}

/// Empty unless the runs that are still to come are long.
QString waitWhileRunning(const Runner& runner)
{
    Effort effort;
    for (const auto& [design, standing] : runner.standings()) {
        if (standing.glance && runner.scenario())
            effort += {.operations = standing.glance->operations,
                       .jobs = static_cast<double>(runner.scenario()->run.replications)};
    }
    const std::string wait = describeWait(effort, 0);
    return wait.empty() ? QString() : Ui::tr("This takes %1: shorten the run to be done sooner · ").arg(qt(wait));
}

QString statusOf(const Runner& runner)
{
    const bool stale = runner.results() != nullptr;
    switch (runner.state()) {
    case Runner::State::Running: return waitWhileRunning(runner) + statusWhileRunning(runner.standings());
    case Runner::State::Cancelled: return stale ? Ui::tr("Cancelled · results are not final") : Ui::tr("Cancelled");
    case Runner::State::Invalid:
        return stale ? Ui::tr("Problems · showing the last good results") : Ui::tr("The scenario has problems");
    case Runner::State::UpToDate: break;
    }
    return Ui::tr("Up to date · %1 simulated").arg(qt(formatDuration(runner.results()->run.duration)));
}

} // namespace

HeaderBar::HeaderBar(Document& document, const Actions& actions)
    : m_document(document),
      m_title(new ElidedLabel(Qt::AlignLeft)),
      m_status(new ElidedLabel(Qt::AlignRight)),
      m_progress(new QProgressBar(this)),
      m_run(actionButton(actions.run)),
      m_cancel(actionButton(actions.cancel))
{
    setObjectName("header");
    m_title->setRole("heading");
    m_title->setMinimumWidth(titleWidth);
    m_status->setObjectName("status");
    // It takes what room is left, so that its changing text moves nothing.
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_status->setMinimumWidth(170);
    m_progress->setAccessibleName(Ui::tr("Progress of the simulation"));
    m_progress->setRange(0, progressSteps);
    m_progress->setTextVisible(false);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(16, 7, 12, 7);
    row->setSpacing(2);
    row->addWidget(m_title);
    row->addSpacing(18);
    for (QAction* action : actions.plain)
        row->addWidget(actionButton(action));
    row->addWidget(m_status, 1);
    row->addSpacing(6);
    row->addWidget(m_cancel);
    row->addWidget(m_run);
    for (QAction* action : actions.prominent) {
        row->addSpacing(6);
        row->addWidget(actionButton(action, action == actions.prominent.back() ? "filled" : "outlined"));
    }

    connect(&document.runner(), &Runner::changed, this, &HeaderBar::refresh);
    connect(&document.runner(), &Runner::progressed, this,
            [this](double share) { m_progress->setValue(qRound(share * progressSteps)); });
}

void HeaderBar::resizeEvent(QResizeEvent* /*event*/)
{
    m_progress->setGeometry(0, height() - progressHeight, width(), progressHeight);
}

void HeaderBar::refresh()
{
    const Runner& runner = m_document.runner();
    const Runner::State state = runner.state();
    m_title->setText(qt(runner.scenario() ? runner.scenario()->title : m_document.file().stem().string()).simplified());
    m_status->setText(statusOf(runner));
    m_status->setRole(state == Runner::State::Invalid ? "bad" : "muted");
    m_progress->setVisible(state == Runner::State::Running);
    m_cancel->setVisible(state == Runner::State::Running);
    m_run->setVisible(state == Runner::State::Cancelled);
}

} // namespace shardlab::ui
