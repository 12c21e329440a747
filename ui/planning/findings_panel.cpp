#include "ui/planning/findings_panel.h"

#include "models/core/format.h"
#include "models/scenario/document.h"
#include "ui/controls/containers.h"
#include "ui/controls/plain_text.h"
#include "ui/controls/wording.h"
#include "ui/document/document.h"
#include "ui/figures/score.h"
#include "ui/text/cautions.h"

#include <QApplication>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include <map>

namespace shardlab::ui {
namespace {

constexpr std::size_t hotKeysListed = 5;
constexpr std::size_t remediesListed = 4;

/// Text that never changes, and takes the width that it is given. A QLabel would lay it out anew for every question
/// about its size, which is most of what selecting a design takes.
class Prose : public QLabel {
public:
    [[nodiscard]] QSize sizeHint() const override { return minimumSizeHint(); }
    [[nodiscard]] QSize minimumSizeHint() const override { return {1, fontMetrics().height()}; }

    [[nodiscard]] int heightForWidth(int width) const override
    {
        ensurePolished();
        const std::pair key{width, font()};
        if (!m_heights.contains(key))
            m_heights[key] = QLabel::heightForWidth(width);
        return m_heights[key];
    }

private:
    mutable std::map<std::pair<int, QFont>, int> m_heights;
};

QLabel* selectable(const QString& text, const char* role = "")
{
    auto* label = new Prose;
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setProperty("role", role);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setText(text);
    return label;
}

struct Mark {
    QString sign;
    const char* role;
    QString meaning;
};

/// The shapes differ too, for those who cannot tell the colours apart.
Mark markOf(Severity severity)
{
    const std::array marks{Mark{"●", "bad", Ui::tr("Critical")}, Mark{"▲", "caution", Ui::tr("Warning")},
                           Mark{"○", "muted", Ui::tr("Note")}};
    return marks.at(indexOf(severity));
}

Mark markOf(bool met)
{
    return met ? Mark{"✓", "good", Ui::tr("Met")} : Mark{"✗", "bad", Ui::tr("Missed")};
}

/// Returns the column beside the mark.
QVBoxLayout* addMarked(QVBoxLayout& column, const Mark& mark)
{
    auto* row = new QHBoxLayout;
    column.addLayout(row);
    QLabel* marker = plainLabel(mark.sign, mark.role);
    marker->setFixedWidth(13);
    marker->setAccessibleName(mark.meaning);
    marker->setToolTip(mark.meaning);
    row->setSpacing(4);
    row->addWidget(marker, 0, Qt::AlignTop);
    auto* beside = new QVBoxLayout;
    beside->setSpacing(5);
    row->addLayout(beside, 1);
    return beside;
}

} // namespace

FindingsPanel::FindingsPanel(Document& document) : m_document(document), m_proposals(document)
{
    setObjectName("findings");
    setAccessibleName(Ui::tr("Findings"));
}

void FindingsPanel::present(const Shown& shown)
{
    const bool same = widget() != nullptr && shown.sameContent(m_shown);
    m_shown = shown;
    if (isAncestorOf(QApplication::focusWidget()) && (!same || shown.isStale(shown.selected)))
        setFocus(); // The button that has it is about to go, or to be disabled.
    if (!same) {
        m_column = new QVBoxLayout(scrollingContent(*this));
        widget()->hide(); // Or all that is there would be laid out again as each label appears.
        m_column->setContentsMargins(14, 12, 14, 12);
        m_column->setSpacing(7);
        if (shown.results)
            fill(*shown.results);
        m_column->addStretch();
        widget()->show();
    }
    widget()->setEnabled(!shown.isStale(shown.selected));
}

void FindingsPanel::fill(const Results& results)
{
    addVerdict(results.verdict);
    if (const auto index = m_shown.selectedIndex()) {
        const DesignResult& design = results.designs[*index];
        addFindings(design);
        if (design.hasGoals())
            addGoals(design);
        if (!design.hotKeys.empty())
            addHotKeys(design);
        if (const auto cautions = text::cautionsOf(design); !cautions.empty() && !m_shown.isStale(design.name)) {
            addHeading(Ui::tr("Cautions"));
            for (const std::string& caution : cautions)
                m_column->addWidget(selectable(qt(caution)));
        }
    }
    QStringList omitted;
    for (const std::string& phrase : results.notModelled)
        omitted.append(qt(phrase));
    if (!omitted.empty()) {
        addHeading(Ui::tr("Not modelled"));
        m_column->addWidget(selectable(asHeading(omitted.join(", ").toStdString()) + '.', "muted"));
    }
}

void FindingsPanel::addHeading(const QString& text)
{
    if (m_column->count() > 0) {
        m_column->addSpacing(4);
        m_column->addWidget(divider());
        m_column->addSpacing(4);
    }
    m_column->addWidget(plainLabel(text, "strong"));
}

void FindingsPanel::addVerdict(const Verdict& verdict)
{
    addHeading(Ui::tr("Verdict"));
    m_column->addWidget(selectable(qt(verdict.text)));
    for (const std::string& setting : verdict.askFor) {
        const KeyPath path = parseKeyPath(setting);
        QPushButton* button = offerButton(Ui::tr("Give the %1 of %2").arg(qt(path.back()), qt(path.at(1))));
        connect(button, &QPushButton::clicked, this, [this, path] { emit m_document.pointedAt(path); });
        m_column->addWidget(button);
    }
}

void FindingsPanel::addFindings(const DesignResult& design)
{
    addHeading(Ui::tr("Findings on %1").arg(qt(design.name)));
    m_column->addWidget(selectable(qt(design.summary), "muted"));
    if (design.findings.empty())
        addMarked(*m_column, markOf(true))
            ->addWidget(selectable(Ui::tr("Nothing to find in its keys, queries or layout.")));
    for (const Finding& finding : design.findings) {
        m_column->addSpacing(3);
        QVBoxLayout* lines = addMarked(*m_column, markOf(finding.severity));
        lines->addWidget(selectable(qt(finding.title), "strong"));
        lines->addWidget(selectable(qt(finding.evidence), "muted"));
        for (const Remedy& remedy :
             std::span{finding.remedies}.first(std::min(finding.remedies.size(), remediesListed)))
            lines->addWidget(m_proposals.buttonFor(design.name, remedy));
    }
}

void FindingsPanel::addGoals(const DesignResult& design)
{
    addHeading(Ui::tr("Goals"));
    for (const GoalResult& goal : design.goals)
        addMarked(*m_column, markOf(goal.met))->addWidget(selectable(describeGoal(goal, design.overloaded)));
    for (const RuleResult& rule : design.rules)
        addMarked(*m_column, markOf(rule.met))->addWidget(selectable(qt(rule.label)));
}

void FindingsPanel::addHotKeys(const DesignResult& design)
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
