#include "ui/import/import_pages.h"

#include "models/core/format.h"
#include "models/scenario/settings.h"
#include "ui/controls/plain_text.h"
#include "ui/controls/wording.h"
#include "ui/import/listings.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFontDatabase>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace shardlab::ui {
namespace {

QVBoxLayout* pageLayout(QWidget* page, const QString& name)
{
    page->setAccessibleName(name);
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(0, 12, 0, 0);
    column->setSpacing(10);
    return column;
}

/// Index 0 of a list leaves the matter to the file; the others follow the type's values.
template <class Choice>
std::optional<Choice> chosenIn(const QComboBox* list)
{
    return list->currentIndex() > 0 ? std::optional{static_cast<Choice>(list->currentIndex() - 1)} : std::nullopt;
}

template <class Choice>
void showChoice(QComboBox* list, std::optional<Choice> choice)
{
    list->setCurrentIndex(choice ? static_cast<int>(*choice) + 1 : 0);
}

/// Calls `present` whenever the session has another scenario.
void followImports(ImportSession& session, QWidget* page, std::function<void()> present)
{
    QObject::connect(&session, &ImportSession::changed, page,
                     [&session, present = std::move(present), shown = std::shared_ptr<const Imported>()]() mutable {
                         if (std::exchange(shown, session.imported()) != session.imported())
                             present();
                     });
}

class OptionsForm : public QWidget {
public:
    explicit OptionsForm(ImportSession& session) : m_session(session), m_form(new QFormLayout(this))
    {
        m_form->setContentsMargins({});
        m_form->setVerticalSpacing(6);
        QLineEdit* rate = addLine(Ui::tr("Requests a second"), &ImportArguments::rate);
        followImports(session, this, [&session, rate] {
            const auto& imported = session.imported();
            const QString shown = !session.arguments().period.empty() ? Ui::tr("%1, measured") : Ui::tr("%1, assumed");
            rate->setPlaceholderText(imported ? shown.arg(qt(formatCount(imported->rate))) : QString());
        });
        QLineEdit* period = addLine(Ui::tr("Or calls counted over"), &ImportArguments::period);
        period->setPlaceholderText(Ui::tr("such as 24h"));
        period->setToolTip(Ui::tr("The time since pg_stat_statements was reset. It turns the calls into a rate."));
        addList(Ui::tr("Engine"), *findSetting(Section::Design, "engine"), "none", &ImportArguments::engine);
        addList(Ui::tr("Node type"), *findSetting(Section::NodeType, "preset"), "medium", &ImportArguments::nodeType);

        auto* use = new QComboBox;
        use->setAccessibleName(Ui::tr("Of data files, use"));
        use->addItems({Ui::tr("the rows"), Ui::tr("only statistics")});
        use->setToolTip(Ui::tr("With only statistics, the scenario can be shared without the files."));
        m_form->addRow(use->accessibleName(), use);
        connect(use, &QComboBox::activated, this, [this](int index) {
            m_session.choose([index](ImportArguments& arguments) { arguments.noSamples = index == 1; });
        });
        connect(&session, &ImportSession::changed, this,
                [&session, use] { use->setCurrentIndex(session.arguments().noSamples ? 1 : 0); });
    }

private:
    using Argument = std::string ImportArguments::*;

    void set(Argument argument, const QString& text)
    {
        m_session.choose([&](ImportArguments& arguments) { arguments.*argument = text.trimmed().toStdString(); });
    }

    QLineEdit* addLine(const QString& caption, Argument argument)
    {
        auto* line = new QLineEdit;
        line->setAccessibleName(caption);
        m_form->addRow(caption, line);
        connect(line, &QLineEdit::textEdited, this, [this, argument](const QString& text) { set(argument, text); });
        connect(&m_session, &ImportSession::changed, this, [this, line, argument] {
            if (const QString text = qt(m_session.arguments().*argument); text != line->text().trimmed())
                line->setText(text);
        });
        return line;
    }

    void addList(const QString& caption, const Setting& setting, const QString& usual, Argument argument)
    {
        auto* list = new QComboBox;
        list->setAccessibleName(caption);
        for (const std::string_view choice : setting.choices) {
            if (choice != "router")
                list->addItem(qt(choice));
        }
        list->setCurrentText(usual);
        m_form->addRow(caption, list);
        connect(list, &QComboBox::textActivated, this,
                [this, argument, usual](const QString& text) { set(argument, text == usual ? QString() : text); });
        connect(&m_session, &ImportSession::changed, this, [this, list, argument, usual] {
            const std::string& chosen = m_session.arguments().*argument;
            list->setCurrentText(chosen.empty() ? usual : qt(chosen));
        });
    }

    ImportSession& m_session;
    QFormLayout* m_form;
};

} // namespace

PreviewPage::PreviewPage(ImportSession& session)
    : m_session(session),
      m_summary(plainLabel()),
      m_choices(new QWidget),
      m_table(new QLineEdit),
      m_rows(new ListingView(Ui::tr("Preview of the file")))
{
    auto* row = new QHBoxLayout(m_choices);
    row->setContentsMargins({});
    row->addWidget(new QLabel(Ui::tr("Table")));
    row->addWidget(m_table, 1);
    m_table->setAccessibleName(Ui::tr("Table name"));
    m_header = addChoice(Ui::tr("Header"), {Ui::tr("Header: automatic"), Ui::tr("No header"), Ui::tr("Has a header")});
    m_dates = addChoice(Ui::tr("Dates"),
                        {Ui::tr("Dates: automatic"), Ui::tr("Day first"), Ui::tr("Month first"), Ui::tr("Year first")});
    m_decimals = addChoice(Ui::tr("Decimal mark"),
                           {Ui::tr("Decimals: automatic"), Ui::tr("Decimal point"), Ui::tr("Decimal comma")});
    connect(m_table, &QLineEdit::textEdited, this,
            [this](const QString& name) { m_session.nameTable(m_file, name.trimmed().toStdString()); });

    QVBoxLayout* column = pageLayout(this, Ui::tr("Preview"));
    column->addWidget(m_summary);
    column->addWidget(m_choices);
    column->addWidget(m_rows, 1);
}

QComboBox* PreviewPage::addChoice(const QString& name, const QStringList& options)
{
    auto* list = new QComboBox;
    list->setAccessibleName(name);
    list->addItems(options);
    m_choices->layout()->addWidget(list);
    connect(list, &QComboBox::activated, this, &PreviewPage::readAsChosen);
    return list;
}

void PreviewPage::readAsChosen()
{
    m_session.readAs(m_file,
                     {chosenIn<DateOrder>(m_dates), chosenIn<DecimalMark>(m_decimals), chosenIn<bool>(m_header)});
}

void PreviewPage::present(std::size_t file)
{
    m_file = file;
    const ImportSession::File entry = file < m_session.files().size() ? m_session.files()[file] : ImportSession::File{};
    m_summary->setText(entry.source              ? describeSource(*entry.source)
                       : entry.problem.isEmpty() ? Ui::tr("Reading…")
                                                 : entry.problem);
    m_choices->setVisible(!entry.source || entry.source->kind() == SourceKind::Rows);
    showChoice(m_header, entry.request.reading.header);
    showChoice(m_dates, entry.request.reading.dates);
    showChoice(m_decimals, entry.request.reading.decimalMark);
    if (m_table->text().trimmed() != qt(entry.table))
        m_table->setText(qt(entry.table));
    m_table->setPlaceholderText({});
    if (const auto& imported = m_session.imported()) {
        const auto table = std::ranges::find(imported->tables, entry.request.path, &ImportedTable::file);
        m_table->setPlaceholderText(table != imported->tables.end() ? qt(table->name) : QString());
    }
    if (std::exchange(m_shown, entry.source) != entry.source)
        m_rows->present(entry.source ? previewListing(entry.source) : Listing{});
}

StatementsPage::StatementsPage(ImportSession& session)
    : m_session(session),
      m_summary(plainLabel()),
      m_list(new ListingView(Ui::tr("List of statements"))),
      m_group(plainButton(Ui::tr("&Group as a transaction"))),
      m_ungroup(plainButton(Ui::tr("&Ungroup"))),
      m_suggestion(plainButton(Ui::tr("Group the writes that match COMMIT")))
{
    m_list->setTextElideMode(Qt::ElideMiddle); // The filter is at the end.
    m_group->setToolTip(Ui::tr("Select two or more statements with Ctrl, in the order in which they run."));
    m_suggestion->setProperty("role", "link");
    m_suggestion->hide();
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(m_group);
    buttons->addWidget(m_ungroup);
    buttons->addStretch();
    buttons->addWidget(m_suggestion);
    QVBoxLayout* column = pageLayout(this, Ui::tr("Statements"));
    column->addWidget(m_summary);
    column->addWidget(m_list, 1);
    column->addLayout(buttons);

    connect(m_group, &QPushButton::clicked, this, [this] { m_session.group(m_list->selectedRows()); });
    connect(m_ungroup, &QPushButton::clicked, this, [this] { m_session.ungroup(m_list->selectedRows()); });
    connect(m_suggestion, &QPushButton::clicked, this,
            [this] { m_session.group(m_session.imported()->likelyTransaction); });
    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this, &StatementsPage::enableButtons);
    connect(&session, &ImportSession::changed, this, &StatementsPage::enableButtons);
    followImports(session, this, [this] { present(); });
}

void StatementsPage::present()
{
    const std::shared_ptr<const Imported>& imported = m_session.imported();
    m_summary->setText(imported ? describeStatements(*imported) : QString());
    m_list->present(statementsListing(imported));
    const bool suggests = imported && !imported->likelyTransaction.empty();
    m_suggestion->setVisible(suggests);
    if (suggests) {
        m_suggestion->setText(Ui::tr("Group %1, which ran as often as &COMMIT")
                                  .arg(qt(statementNumbers(imported->likelyTransaction)).replace(",", ", ")));
    }
    enableButtons();
}

void StatementsPage::enableButtons()
{
    const std::vector<std::size_t> rows = m_list->selectedRows();
    m_group->setEnabled(m_session.isReady() && rows.size() > 1);
    m_suggestion->setEnabled(m_session.isReady());
    m_ungroup->setEnabled(std::ranges::any_of(rows, [this](std::size_t row) { return m_session.isGrouped(row); }));
}

QWidget* makeTablesPage(ImportSession& session)
{
    auto* page = new QWidget;
    auto* list = new ListingView(Ui::tr("List of tables"));
    list->setSelectionMode(QAbstractItemView::SingleSelection);
    list->setSelectionBehavior(QAbstractItemView::SelectItems);
    list->setEditTriggers(QAbstractItemView::AllEditTriggers);
    QVBoxLayout* column = pageLayout(page, Ui::tr("Tables"));
    column->addWidget(plainLabel(
        Ui::tr("A file is only a sample. Click a number of rows to give the table's true size, such as 200M.")));
    column->addWidget(list, 1);
    followImports(session, page, [&session, list] { list->present(tablesListing(session)); });
    return page;
}

QWidget* makeScenarioPage(ImportSession& session)
{
    auto* page = new QWidget;
    auto* text = new QPlainTextEdit;
    text->setObjectName("listing");
    text->setAccessibleName(Ui::tr("Text of the scenario"));
    text->setReadOnly(true);
    text->setTabChangesFocus(true);
    text->setLineWrapMode(QPlainTextEdit::NoWrap);
    text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    pageLayout(page, Ui::tr("Scenario"))->addWidget(text);
    followImports(session, page, [&session, text] {
        text->setPlainText(session.imported() ? qt(session.imported()->text) : QString());
    });
    return page;
}

QWidget* makeOptionsForm(ImportSession& session)
{
    return new OptionsForm(session);
}

QPushButton* plainButton(const QString& text)
{
    auto* button = new QPushButton(text);
    button->setAccessibleName(QString(text).remove('&'));
    button->setAutoDefault(false);
    return button;
}

} // namespace shardlab::ui
