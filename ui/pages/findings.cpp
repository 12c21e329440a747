#include "ui/pages/findings.h"

#include "models/core/format.h"
#include "ui/controls/containers.h"
#include "ui/controls/plain_text.h"
#include "ui/controls/wording.h"
#include "ui/figures/score.h"

#include <QBoxLayout>
#include <QLabel>

namespace shardlab::ui {
namespace {

constexpr std::size_t hotKeysListed = 5;

QLabel* selectable(const QString& text, const char* role = "")
{
    QLabel* label = plainLabel(text, role);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

void addMarked(QVBoxLayout& column, const QString& mark, const char* role, const QString& text)
{
    auto* row = new QHBoxLayout;
    column.addLayout(row);
    QLabel* marker = plainLabel(mark, role);
    marker->setFixedWidth(12);
    row->setSpacing(4);
    row->addWidget(marker, 0, Qt::AlignTop);
    row->addWidget(selectable(text), 1);
}

} // namespace

Findings::Findings()
{
    setObjectName("findings");
    setAccessibleName(Ui::tr("Findings"));
}

void Findings::present(const Shown& shown)
{
    const bool same = widget() != nullptr && shown.sameContent(m_shown);
    m_shown = shown;
    if (!same) {
        m_column = new QVBoxLayout(scrollingContent(*this));
        m_column->setContentsMargins(14, 12, 14, 12);
        m_column->setSpacing(7);
        if (shown.results) {
            addHeading(Ui::tr("Verdict"));
            m_column->addWidget(selectable(qt(shown.results->verdict.text)));
            if (const auto index = shown.selectedIndex())
                addDesign(shown.results->designs[*index]);
            QStringList omitted;
            for (const std::string& phrase : shown.results->notModelled)
                omitted.append(qt(phrase));
            if (!omitted.empty()) {
                addHeading(Ui::tr("Not modelled"));
                m_column->addWidget(selectable(asHeading(omitted.join(", ").toStdString()) + '.', "muted"));
            }
        }
        m_column->addStretch();
    }
    widget()->setEnabled(!shown.stale);
}

void Findings::addHeading(const QString& text)
{
    if (m_column->count() > 0) {
        m_column->addSpacing(4);
        m_column->addWidget(divider());
        m_column->addSpacing(4);
    }
    m_column->addWidget(plainLabel(text, "strong"));
}

void Findings::addDesign(const DesignResult& design)
{
    addHeading(qt(design.name));
    m_column->addWidget(selectable(qt(design.summary), "muted"));
    for (const GoalResult& goal : design.goals)
        addMarked(*m_column, goal.met ? "✓" : "✗", goal.met ? "good" : "bad", describeGoal(goal, design.overloaded));
    for (const RuleResult& rule : design.rules) {
        QString words = qt(rule.label) + (rule.breaches.empty() ? "" : ":");
        for (const std::string& breach : rule.breaches)
            words += '\n' + qt(breach);
        addMarked(*m_column, rule.met ? "✓" : "✗", rule.met ? "good" : "bad", words);
    }
    for (const Finding& finding : design.findings)
        addMarked(*m_column, "•", "muted", qt(finding.evidence));
    if (!design.hotKeys.empty())
        addHotKeys(design);
}

void Findings::addHotKeys(const DesignResult& design)
{
    addHeading(Ui::tr("Hottest keys"));
    for (std::size_t index = 0; index < std::min(design.hotKeys.size(), hotKeysListed); ++index) {
        const HotKey& key = design.hotKeys[index];
        auto* row = new QHBoxLayout;
        m_column->addLayout(row);
        row->addWidget(selectable(qt(key.key)), 1);
        QLabel* share = plainLabel(qt(formatShare(key.share)), "muted");
        share->setWordWrap(false);
        row->addWidget(share, 0, Qt::AlignTop);
    }
}

} // namespace shardlab::ui
