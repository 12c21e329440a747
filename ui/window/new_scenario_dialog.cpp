#include "ui/window/new_scenario_dialog.h"

#include "models/core/format.h"
#include "ui/controls/plain_text.h"
#include "ui/controls/wording.h"

#include <QDoubleSpinBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpressionValidator>
#include <QStackedWidget>
#include <QStyle>
#include <QTabBar>

#include <algorithm>

namespace shardlab::ui {
namespace {

constexpr int fieldWidth = 150;

/// Shows no zeros after the last digit that counts.
class NumberBox : public QDoubleSpinBox {
protected:
    QString textFromValue(double value) const override
    {
        return locale().toString(value, 'f', QLocale::FloatingPointShortest);
    }
};

} // namespace

NewScenarioDialog::NewScenarioDialog(QWidget* window)
    : QDialog(window),
      m_steps(new QTabBar),
      m_pages(new QStackedWidget),
      m_summary(plainLabel()),
      m_back(new QPushButton(Ui::tr("&Back"))),
      m_next(new QPushButton)
{
    setWindowTitle(Ui::tr("New scenario"));
    setObjectName("guide");
    m_steps->setAccessibleName(Ui::tr("Steps"));
    m_steps->setExpanding(false);
    m_steps->setDrawBase(false);
    auto* cancel = new QPushButton(Ui::tr("Cancel"));
    auto* buttons = new QHBoxLayout;
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(24, 14, 24, 18);
    column->setSpacing(14);
    column->addWidget(m_steps);
    column->addWidget(m_pages, 1);
    column->addLayout(buttons);
    addDataStep();
    addQueriesStep();
    addTrafficStep();
    addHardwareStep();
    buttons->setSpacing(8);
    buttons->addWidget(m_summary, 1);
    for (QPushButton* button : {cancel, m_back, m_next}) {
        button->setAutoDefault(false);
        buttons->addWidget(button);
    }
    m_next->setDefault(true);

    connect(m_steps, &QTabBar::currentChanged, this, [this](int step) {
        m_pages->setCurrentIndex(step);
        if (!m_steps->hasFocus())
            m_pages->currentWidget()->setFocus(Qt::TabFocusReason);
        refresh();
    });
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_back, &QPushButton::clicked, this, [this] { m_steps->setCurrentIndex(m_steps->currentIndex() - 1); });
    connect(m_next, &QPushButton::clicked, this, [this] {
        if (m_steps->currentIndex() + 1 == m_steps->count())
            accept();
        else
            m_steps->setCurrentIndex(m_steps->currentIndex() + 1);
    });
    refresh();
    m_pages->currentWidget()->setFocus(Qt::TabFocusReason);
    resize(740, sizeHint().height());
}

void NewScenarioDialog::addDataStep()
{
    addStep(Ui::tr("Data"), Ui::tr("What does your largest table hold?"));
    addRow(Ui::tr("Table"), nameField(m_sketch.table), Ui::tr("More tables and columns can be added afterwards"));
    addRow(Ui::tr("Rows"), numberField(m_sketch.millionRows, {0.001, 1e6, 3}, Ui::tr("million")), {});
    addRow(Ui::tr("Size of a row"), numberField(m_sketch.rowKilobytes, {0.01, 1e5, 2}, Ui::tr("kB")),
           Ui::tr("As stored, with its indexes"));
    addRow(Ui::tr("History"), numberField(m_sketch.months, {1, 1200}, Ui::tr("months")),
           Ui::tr("From the oldest row to the newest"));
    addRow(Ui::tr("Each row belongs to a"), nameField(m_sketch.owner), Ui::tr("Its owner: a tenant, user or device"));
    addRow(Ui::tr("Owners"), numberField(m_sketch.owners, {2, 1e11}), {});
    addRow(Ui::tr("The largest owner has"), numberField(m_sketch.largestPercent, {0, 90, 2}, "%"),
           Ui::tr("Of the rows and of the traffic; 0 if all are alike"));
}

void NewScenarioDialog::addQueriesStep()
{
    addStep(Ui::tr("Queries"), Ui::tr("What do you ask of it?"));
    const std::array labels{Ui::tr("Fetch one row by owner and id"), Ui::tr("List an owner's rows"),
                            Ui::tr("Insert a row"), Ui::tr("Update a row"), Ui::tr("Scan a day, over all owners")};
    m_grid->addWidget(plainLabel(Ui::tr("Weight in the mix"), "muted"), 1, 1);
    m_grid->addWidget(plainLabel(Ui::tr("Work on each shard asked"), "muted"), 1, 2);
    for (std::size_t index = 0; index < labels.size(); ++index) {
        Sketch::Query& query = m_sketch.queries.at(index);
        addRow(labels.at(index), numberField(query.weight, {0, 1e5, 2}), {});
        QDoubleSpinBox* service = numberField(query.service, {0.01, 1e5, 2}, Ui::tr("ms"));
        service->setAccessibleName(Ui::tr("Work of: %1").arg(labels.at(index)));
        m_grid->addWidget(service, m_grid->rowCount() - 1, 2, Qt::AlignLeft);
    }
    m_grid->addWidget(plainLabel(Ui::tr("A weight of 0 leaves a query out."), "muted"), m_grid->rowCount(), 1, 1, 2);
}

void NewScenarioDialog::addTrafficStep()
{
    addStep(Ui::tr("Traffic"), Ui::tr("How much traffic must it bear?"));
    addRow(Ui::tr("Requests"), numberField(m_sketch.rate, {1, 1e7}, Ui::tr("a second")), Ui::tr("At the busiest hour"));
    addRow(Ui::tr("Growth"), numberField(m_sketch.growthPercent, {0, 100, 1}, Ui::tr("% a month")),
           Ui::tr("Of rows and of traffic"));
    addRow(Ui::tr("Goal for p99"), numberField(m_sketch.p99, {0.1, 1e5, 1}, Ui::tr("ms")),
           Ui::tr("99 requests in 100 should be faster than this"));
}

void NewScenarioDialog::addHardwareStep()
{
    addStep(Ui::tr("Hardware"), Ui::tr("What will it run on?"));
    addRow(Ui::tr("Nodes"), numberField(m_sketch.nodes, {1, 10'000}), {});
    addRow(Ui::tr("Copies of each shard"), numberField(m_sketch.copies, {1, 9}), Ui::tr("The primary included"));
    addRow(Ui::tr("Workers of a node"), numberField(m_sketch.workers, {1, 4096}), Ui::tr("About one for each core"));
    addRow(Ui::tr("Memory of a node"), numberField(m_sketch.memoryGibibytes, {1, 1e5}, Ui::tr("GiB")),
           Ui::tr("Rows that do not fit are read from disk"));
    addRow(Ui::tr("Storage of a node"), numberField(m_sketch.storageGigabytes, {1, 999'999}, Ui::tr("GB")), {});
    addRow(Ui::tr("Price of a node"), numberField(m_sketch.price, {0, 1e6}, Ui::tr("$ a month")), {});
}

void NewScenarioDialog::addStep(const QString& title, const QString& question)
{
    m_steps->addTab(Ui::tr("%1. %2").arg(QString::number(m_steps->count() + 1), title));
    auto* page = new QWidget;
    m_pages->addWidget(page);
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins({});
    m_grid = new QGridLayout;
    column->addLayout(m_grid);
    column->addStretch();
    m_grid->setHorizontalSpacing(14);
    m_grid->setVerticalSpacing(10);
    m_grid->setColumnMinimumWidth(0, 200);
    m_grid->setColumnStretch(2, 1);
    m_grid->addWidget(plainLabel(question, "heading"), 0, 0, 1, 3);
    m_grid->setRowMinimumHeight(0, 32);
}

void NewScenarioDialog::addRow(const QString& label, QWidget* field, const QString& hint)
{
    const int row = m_grid->rowCount();
    field->setAccessibleName(label);
    field->setAccessibleDescription(hint);
    m_grid->addWidget(new QLabel(label), row, 0);
    m_grid->addWidget(field, row, 1);
    if (!hint.isEmpty())
        m_grid->addWidget(plainLabel(hint, "muted"), row, 2);
    if (QWidget* page = field->parentWidget(); page->focusProxy() == nullptr)
        page->setFocusProxy(field);
}

QDoubleSpinBox* NewScenarioDialog::numberField(double& value, Range range, const QString& unit)
{
    auto* field = new NumberBox;
    field->setFixedWidth(fieldWidth);
    field->setButtonSymbols(QAbstractSpinBox::NoButtons);
    field->setCorrectionMode(QAbstractSpinBox::CorrectToNearestValue);
    field->setDecimals(range.decimals);
    field->setRange(range.least, range.most);
    field->setSuffix(unit.isEmpty() ? unit : ' ' + unit);
    field->setValue(value);
    connect(field, &QDoubleSpinBox::valueChanged, this, [this, &value](double entered) {
        value = entered;
        refresh();
    });
    return field;
}

QLineEdit* NewScenarioDialog::nameField(std::string& name)
{
    auto* field = new QLineEdit(qt(name));
    field->setFixedWidth(fieldWidth);
    field->setValidator(new QRegularExpressionValidator(QRegularExpression(R"((\p{L}[\p{L}\d_ ]{0,39})?)"), field));
    connect(field, &QLineEdit::textChanged, this, [this, &name](const QString& entered) {
        name = entered.simplified().replace(' ', '_').toStdString();
        refresh();
    });
    return field;
}

QString NewScenarioDialog::problem() const
{
    if (m_sketch.table.empty() || m_sketch.owner.empty())
        return Ui::tr("Name the table and the owner of its rows.");
    if (std::ranges::all_of(m_sketch.queries, [](const Sketch::Query& query) { return query.weight == 0; }))
        return Ui::tr("Give at least one query a weight.");
    if (m_sketch.copies > m_sketch.nodes)
        return Ui::tr("Each copy needs a node of its own.");
    return {};
}

void NewScenarioDialog::refresh()
{
    const bool last = m_steps->currentIndex() + 1 == m_steps->count();
    const QString wrong = problem();
    m_back->setEnabled(m_steps->currentIndex() > 0);
    m_next->setText(last ? Ui::tr("&Compare designs") : Ui::tr("&Next"));
    m_next->setEnabled(!last || wrong.isEmpty());
    const double bytes = m_sketch.millionRows * m_sketch.rowKilobytes * 1e9;
    m_summary->setText(!wrong.isEmpty() ? wrong
                                        : Ui::tr("%1 of data · %2 on each node")
                                              .arg(qt(formatBytes({bytes})),
                                                   qt(formatBytes({bytes * m_sketch.copies / m_sketch.nodes}))));
    m_summary->setProperty("role", wrong.isEmpty() ? "muted" : "bad");
    m_summary->style()->polish(m_summary);
}

} // namespace shardlab::ui
