#include "ui/keys/keys_page.h"

#include "models/core/format.h"
#include "models/workload/workload.h"
#include "ui/controls/containers.h"
#include "ui/controls/plain_text.h"
#include "ui/controls/wording.h"
#include "ui/document/document.h"
#include "ui/keys/key_charts.h"
#include "ui/keys/key_table.h"
#include "ui/keys/keyed_design.h"
#include "ui/pages/figure_view.h"
#include "ui/text/key_figures.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace shardlab::ui {
namespace {

QVBoxLayout* newCard()
{
    auto* card = new QFrame;
    card->setObjectName("keyCard");
    auto* column = new QVBoxLayout(card);
    column->setContentsMargins(14, 10, 14, 10);
    column->setSpacing(6);
    return column;
}

QWidget* reasonRow(const KeyReason& reason)
{
    using Tone = KeyReason::Tone;
    auto* widget = new QWidget;
    auto* row = new QHBoxLayout(widget);
    row->setContentsMargins({});
    row->setSpacing(4);
    QLabel* mark = reason.tone == Tone::Good  ? plainLabel("✓", "good")
                   : reason.tone == Tone::Bad ? plainLabel("✗", "bad")
                                              : plainLabel("!", "strong");
    mark->setFixedWidth(14);
    mark->setAlignment(Qt::AlignHCenter);
    QLabel* words = plainLabel(qt(reason.text));
    words->setTextInteractionFlags(Qt::TextSelectableByMouse);
    row->addWidget(mark, 0, Qt::AlignTop);
    row->addWidget(words, 1);
    return widget;
}

QString summaryOf(const TableKeys& keys)
{
    return (keys.statements > 0 ? Ui::tr("%1 and their queries, judged for %2")
                                : Ui::tr("%1 that no query uses, judged for %2"))
        .arg(qt(counted(keys.profile.rows, "row")), qt(counted(keys.shards, "shard")));
}

} // namespace

KeysPage::KeysPage(Document& document) : m_document(document)
{
    setAccessibleName(Ui::tr("Keys"));
    auto* column = new QVBoxLayout(scrollingContent(*this));
    column->setContentsMargins({});
    column->setSpacing(10);
    column->addWidget(makeRankingCard());

    m_details = new QWidget;
    auto* grid = new QGridLayout(m_details);
    grid->setContentsMargins({});
    grid->setSpacing(10);
    m_values = new FigureView;
    m_values->setMinimumSize(200, 160);
    m_ranges = new FigureView;
    m_ranges->setMinimumHeight(160);
    grid->addWidget(makeReasonsCard(), 0, 0);
    grid->addWidget(m_values, 0, 1);
    grid->addWidget(m_ranges, 1, 0, 1, 2);
    grid->setColumnStretch(0, 3);
    grid->setColumnStretch(1, 2);
    column->addWidget(m_details, 1);
    column->addStretch();
    present(std::nullopt);

    connect(&document.runner(), &Runner::changed, this, &KeysPage::refresh);
    connect(&document, &Document::selectionChanged, this, &KeysPage::refresh);
    connect(m_tables, &QComboBox::currentIndexChanged, this, &KeysPage::refresh);
    connect(m_table, &QTreeWidget::currentItemChanged, this, &KeysPage::showCurrentKey);
    connect(m_add, &QPushButton::clicked, this, &KeysPage::addDesign);
    connect(&m_adding, &Task::failed, this, [this](const std::vector<Diagnostic>& diagnostics) {
        emit m_document.editRefused(
            Ui::tr("The selected design cannot take this key: %1").arg(qt(diagnostics.front().problem)));
    });
    connect(&m_task, &Task::failed, this, [this](const std::vector<Diagnostic>& diagnostics) {
        present(std::nullopt);
        m_summary->setText(qt(diagnostics.front().text()));
    });
}

QWidget* KeysPage::makeRankingCard()
{
    QVBoxLayout* card = newCard();
    auto* top = new QHBoxLayout;
    card->addLayout(top);
    m_tables = new QComboBox;
    m_tables->setAccessibleName(Ui::tr("Table"));
    m_tables->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_tables->setMaximumWidth(240);
    QLabel* title = plainLabel(Ui::tr("Keys of"), "strong");
    title->setWordWrap(false);
    m_summary = plainLabel({}, "muted");
    m_summary->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    top->addWidget(title);
    top->addWidget(m_tables);
    top->addWidget(m_summary, 1);

    m_table = new KeyTable;
    card->addWidget(m_table);
    m_setAside = plainLabel({}, "bad");
    card->addWidget(m_setAside);
    return card->parentWidget();
}

QWidget* KeysPage::makeReasonsCard()
{
    QVBoxLayout* card = newCard();
    auto* top = new QHBoxLayout;
    card->addLayout(top);
    m_keyName = plainLabel({}, "strong");
    m_add = new QPushButton(Ui::tr("Add as design"));
    m_add->setAccessibleName(Ui::tr("Add as design"));
    m_add->setToolTip(Ui::tr("Adds a design with this key, and otherwise like the selected one"));
    top->addWidget(m_keyName, 1);
    top->addWidget(m_add, 0, Qt::AlignTop);
    m_reasons = new QVBoxLayout;
    card->addLayout(m_reasons);
    card->addStretch();
    return card->parentWidget();
}

void KeysPage::showEvent(QShowEvent* event)
{
    QScrollArea::showEvent(event);
    refresh();
}

void KeysPage::listTables(const Scenario& scenario)
{
    const QSignalBlocker quiet(m_tables);
    const QString current = m_tables->currentText();
    m_tables->clear();
    for (const Table& table : scenario.tables)
        m_tables->addItem(qt(table.name));
    m_tables->setCurrentIndex(std::max(m_tables->findText(current), 0));
}

void KeysPage::refresh()
{
    if (!isVisible())
        return;
    const std::shared_ptr<const Scenario> scenario = m_document.runner().scenario();
    if (!scenario) {
        m_task.cancel();
        m_asked = {};
        present(std::nullopt);
        return;
    }
    if (scenario != m_asked.scenario)
        listTables(*scenario);
    const auto table = idAt<TableId>(m_tables->currentIndex());
    const auto selected = std::ranges::find(scenario->designs, m_document.selectedDesign(), &Design::name);
    const Design* design = selected != scenario->designs.end() ? &*selected : &scenario->designs.front();
    const Question question{scenario, scenario->tables[indexOf(table)].name, design->name};
    if (question != m_asked) {
        if (question.table != m_asked.table)
            present(std::nullopt);
        m_asked = question;
        m_summary->setText(Ui::tr("Judging keys…"));
        m_task.start(
            [scenario, table, design](const TaskControl& control) {
                return rankTableKeys(Workload(*scenario), table, *design, control.stop);
            },
            [this](std::optional<TableKeys> keys) { present(std::move(keys)); });
    }
    updateButton();
}

void KeysPage::present(std::optional<TableKeys> keys)
{
    m_keys = std::move(keys);
    const KeyAnalysis none;
    const KeyAnalysis& ranking = m_keys ? m_keys->ranking : none;
    m_summary->setText(m_keys ? summaryOf(*m_keys) : Ui::tr("Keys are ranked once the scenario has no mistakes"));
    QStringList problems;
    for (Diagnostic problem : ranking.setAside) {
        problem.origin.file = std::filesystem::path(problem.origin.file).filename().string();
        problems.append(Ui::tr("Not ranked: %1").arg(qt(problem.text())));
    }
    m_setAside->setText(problems.join('\n'));
    m_setAside->setVisible(!problems.empty());
    {
        const QSignalBlocker quiet(m_table);
        m_table->present(ranking);
    }
    showCurrentKey();
}

const KeyReport* KeysPage::currentKey() const
{
    const int row = m_table->currentIndex().row();
    return m_keys && row >= 0 ? &m_keys->ranking.keys[row] : nullptr;
}

void KeysPage::showCurrentKey()
{
    while (const std::unique_ptr<QLayoutItem> item{m_reasons->takeAt(0)})
        delete item->widget();
    const KeyReport* key = currentKey();
    m_details->setVisible(key != nullptr);
    updateButton();
    if (key == nullptr)
        return;
    m_keyName->setText(
        (key->dealing == Dealing::Hash ? Ui::tr("Hash by %1") : Ui::tr("Range by %1")).arg(qt(text::keyName(*key))));
    for (const KeyReason& reason : key->reasons)
        m_reasons->addWidget(reasonRow(reason));
    m_values->setFigure(leadingValuesFigure(*key));
    m_ranges->setVisible(key->routing.has_value());
    if (key->routing)
        m_ranges->setFigure(rangesFigure(*key->routing));
}

void KeysPage::updateButton()
{
    m_add->setEnabled(currentKey() != nullptr && m_document.runner().state() != Runner::State::Invalid);
}

void KeysPage::addDesign()
{
    const std::string before = m_document.text();
    m_adding.start(
        [before, file = m_document.file(), base = m_document.selectedDesign(), table = m_asked.table,
         key = *currentKey()](const TaskControl&) { return withKeyedDesign(before, file, base, table, key); },
        [this, before](const KeyedDesign& added) {
            // An edit made meanwhile must not be lost.
            if (m_document.text() != before)
                return;
            m_document.edit(Ui::tr("new design"), [&](const std::string&) { return added.text; });
            m_document.select(added.name);
        });
}

} // namespace shardlab::ui
